//! Simulated boards, and reading what they dump.

use std::{fmt::Write, io::Cursor, ops::ControlFlow};

use reedout_segments::{Capture, Diagnostic, Event, Language, Remark};

use crate::cells;

/// Pins that are set one after another, as firmware does. Time is in microseconds.
pub struct Probe {
    pub names: Vec<String>,
    pub now: u64,
    changes: Vec<(u64, usize, char)>,
}

impl Probe {
    pub fn new(names: &str) -> Self {
        Self { names: names.split(' ').map(str::to_owned).collect(), now: 0, changes: Vec::new() }
    }

    pub fn put(&mut self, pin: usize, level: char, wait: u64) {
        self.changes.push((self.now, pin, level));
        self.now += wait;
    }

    pub fn set(&mut self, pin: usize, high: bool, wait: u64) {
        self.put(pin, if high { '1' } else { '0' }, wait);
    }

    /// Another channel, which toggles at these intervals over and over.
    pub fn add_unrelated(&mut self, intervals: &[u64]) {
        let pin = self.names.len();
        let mut time = 0;
        self.names.push(format!("other{pin}"));
        for (index, interval) in intervals.iter().cycle().enumerate() {
            self.changes.push((time, pin, ['0', '1'][index % 2]));
            time += interval;
            if time >= self.now {
                break;
            }
        }
        self.changes.sort_by_key(|change| change.0);
    }

    /// A change at any time, where signals overlap.
    pub fn set_at(&mut self, time: u64, pin: usize, high: bool) {
        let place = self.changes.partition_point(|change| change.0 <= time);
        self.changes.insert(place, (time, pin, if high { '1' } else { '0' }));
    }

    pub fn vcd(&self) -> String {
        let code = |pin: usize| char::from(b'A' + pin as u8);
        let mut text = "$timescale 1us $end\n".to_owned();
        self.names
            .iter()
            .enumerate()
            .for_each(|(pin, name)| _ = writeln!(text, "$var wire 1 {} {name} $end", code(pin)));
        text += "$enddefinitions $end\n";
        self.changes.iter().for_each(|&(time, pin, level)| _ = writeln!(text, "#{time} {level}{}", code(pin)));
        text + &format!("#{}\n", self.now)
    }
}

/// The habits that scanning firmware has.
#[derive(Clone, Debug)]
pub struct Habits {
    pub by_segment: bool,
    pub segments_high: bool,
    pub digits_high: bool,
    pub dwell: u64,
    /// Microseconds that setting one pin takes.
    pub skew: u64,
    /// Whether all goes dark between two steps. If not, there are ghosts.
    pub blanks: bool,
    pub skips_dark: bool,
    pub floats: bool,
    /// Dims by pulsing the select, or the other lines.
    pub dims: Option<bool>,
    /// How many times as long the last step is, as when the rest of the program runs there.
    pub lingers: u64,
    /// A decoder chip flashes the first select at every step.
    pub ripples: bool,
    /// Steps for which each text is shown. It changes in mid-scan.
    pub steps: usize,
}

pub fn scanned(texts: &[String], habits: &Habits) -> Probe {
    let width = cells(&texts[0]).len();
    let mut probe =
        Probe::new(&(1..=width).fold("a b c d e f g dp".to_owned(), |names, digit| format!("{names} dig{digit}")));
    let (selects, data) = if habits.by_segment { (0..8, 8..8 + width) } else { (8..8 + width, 0..8) };
    let drive = |probe: &mut Probe, pin: usize, on: bool, wait| match if pin < 8 {
        habits.segments_high
    } else {
        habits.digits_high
    } {
        _ if !on && habits.floats && pin >= 8 => probe.put(pin, 'z', wait),
        high => probe.set(pin, on == high, wait),
    };
    (0..8 + width).for_each(|pin| drive(&mut probe, pin, false, 0));
    probe.now += 30_000;
    let mut before = selects.start;
    for step in 0..texts.len() * habits.steps {
        let shown = cells(&texts[step / habits.steps]);
        let turn = step % selects.len();
        let is_lit = |pin: usize| if habits.by_segment { shown[pin - 8].bits() >> turn } else { shown[turn].bits() >> pin } & 1 == 1;
        let (select, lit): (usize, Vec<usize>) =
            (selects.start + turn, data.clone().filter(|&pin| is_lit(pin)).collect());
        drive(&mut probe, before, false, habits.skew);
        if habits.skips_dark && lit.is_empty() {
            probe.now += habits.dwell;
            continue;
        }
        if habits.ripples && turn > 0 {
            [(true, 1), (false, 0)].into_iter().for_each(|(on, wait)| drive(&mut probe, selects.start, on, wait));
        }
        drive(&mut probe, select, !habits.blanks, 0);
        data.clone().for_each(|pin| drive(&mut probe, pin, lit.contains(&pin), habits.skew));
        drive(&mut probe, select, true, 0);
        let dwell = habits.dwell * if turn + 1 == selects.len() { habits.lingers } else { 1 };
        let pulsed = habits.dims.map_or(vec![], |by_select| if by_select { vec![select] } else { lit });
        for (on, eighths) in [(true, 1), (false, 3), (true, 1), (false, 3)] {
            pulsed.iter().for_each(|&pin| drive(&mut probe, pin, on, 0));
            probe.now += dwell * eighths / 8;
        }
        before = select;
    }
    probe
}

#[derive(Debug, Default)]
pub struct Told {
    /// Without dark digits at the ends, and without dark readings.
    pub texts: Vec<String>,
    /// Of every reading.
    pub bytes: Vec<Vec<u8>>,
    pub times: Vec<(f64, f64)>,
    pub remarks: Vec<Remark>,
    /// How many of those are warnings.
    pub warnings: usize,
    pub error: Option<Remark>,
}

impl Told {
    /// The remarks in English, one a line.
    pub fn said(&self) -> String {
        self.remarks.iter().map(|remark| format!("{remark}\n")).collect()
    }

    #[track_caller]
    pub fn remark(&self, code: &str) -> &Remark {
        let found = self.remarks.iter().chain(&self.error).find(|remark| remark.code() == code);
        found.unwrap_or_else(|| panic!("no remark has the code {code}: {self:?}"))
    }
}

/// Reads a file that may be refused. Every remark that any test brings about is checked for its words here.
pub fn attempt(file: impl AsRef<[u8]>, choose: impl FnOnce(&mut Capture)) -> Told {
    let mut capture = Capture::default();
    choose(&mut capture);
    let mut told = Told::default();
    let outcome = capture.read(Cursor::new(file.as_ref()), |event| {
        match event {
            Event::Reading(reading) => {
                told.bytes.push(reading.bytes());
                told.times.push((reading.start(), reading.end()));
                told.texts.extend(Some(reading.to_string().trim().to_owned()).filter(|text| !text.is_empty()));
            }
            Event::Notice(remark) => told.remarks.push(remark),
            Event::Warning(remark) => {
                told.warnings += 1;
                told.remarks.push(remark);
            }
            _ => {}
        }
        ControlFlow::Continue(())
    });
    told.error = outcome.err();
    told.remarks.iter().chain(&told.error).for_each(check_words);
    told
}

/// A message is in both languages, and names no option or command of the program.
pub fn check_words(message: &impl Diagnostic) {
    let parts = |language| [Some(message.text_in(language).to_string()), message.hint_in(language).map(str::to_owned)];
    for (english, chinese) in parts(Language::English).into_iter().zip(parts(Language::Chinese)) {
        let Some(english) = english else { continue };
        let chinese = chinese.expect("what is said in English is said in Chinese");
        assert!(chinese.contains(|any| ('一'..='鿿').contains(&any)), "{chinese}");
        for words in [english, chinese] {
            let has_flag = words
                .split("--")
                .skip(1)
                .any(|after| after.bytes().take(3).filter(u8::is_ascii_lowercase).count() == 3);
            assert!(!has_flag && !words.contains("reedout"), "{words}");
        }
    }
}

/// Fails if the file is refused, even after some readings.
#[track_caller]
pub fn read_with(file: impl AsRef<[u8]>, choose: impl FnOnce(&mut Capture)) -> Told {
    let told = attempt(file, choose);
    assert_eq!(told.error, None);
    told
}

#[track_caller]
pub fn read(file: impl AsRef<[u8]>) -> Told {
    read_with(file, |_| ())
}

#[track_caller]
pub fn refusal(file: impl AsRef<[u8]>) -> Remark {
    attempt(file, |_| ()).error.expect("the file is refused")
}
