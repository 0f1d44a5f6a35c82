//! A display whose segment and digit lines were probed directly.

mod assign;
mod guess;
mod scanner;
mod selects;
mod unlabelled;
mod visits;

use scanner::{Image, Measures, Scanner};
use visits::{Drive, Pace};

use super::{
    Remark, Span, bits, mask_of,
    pins::Layout,
    remark::Rate,
    session::{Decoder, Setting},
    timeline::{Face, Timeline},
};
use crate::{Cell, Segment, Wiring};

/// How the LEDs take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scan {
    /// They do not: what is lit stays lit.
    None,
    /// All pulse together, with no select to show when.
    Dimmed,
    ByDigit,
    BySegment,
}

/// Everything that turns levels into a face.
#[derive(Clone, Debug)]
struct Rig {
    layout: Layout,
    wiring: Wiring,
    segments_high: bool,
    digits_high: bool,
    scan: Scan,
}

/// The part of a rig that turns levels into drives.
#[derive(Clone, Copy, Debug)]
struct Lines {
    selects: u64,
    selects_high: bool,
    data: u64,
    data_high: bool,
}

impl Lines {
    #[inline]
    fn drive(&self, span: &Span) -> Drive {
        let (key, data) =
            (span.levels.at(self.selects_high) & self.selects, span.levels.at(self.data_high) & self.data);
        let key = if self.selects == 0 { u64::from(data != 0) } else { key };
        Drive { start: span.start, end: span.end, key, data: if key == 0 { 0 } else { data } }
    }

    fn drives(&self, spans: &[Span]) -> Vec<Drive> {
        let mut current = None;
        let mut drives: Vec<Drive> = spans.iter().filter_map(|span| self.drive(span).follow(&mut current)).collect();
        drives.extend(current);
        drives
    }
}

impl Rig {
    fn lines(&self) -> Lines {
        let segments = (mask_of(self.layout.segments.iter().flatten().flatten().copied()), self.segments_high);
        let digits = (mask_of(self.layout.digits.iter().copied()), self.digits_high);
        let ((selects, selects_high), (data, data_high)) =
            if self.scan == Scan::BySegment { (segments, digits) } else { (digits, segments) };
        Lines { selects, selects_high, data, data_high }
    }

    /// `lit` gives the data lines that are lit with a select.
    fn face(&self, lit: impl Fn(usize) -> u64) -> Face {
        let (Layout { segments, digits }, mut bytes) = (&self.layout, [0; 64]);
        let width = segments.len().max(digits.len()).min(64);
        for (place, byte) in bytes[..width].iter_mut().enumerate() {
            let digit = digits.get(place).copied().unwrap_or_default();
            let set = &segments[place.min(segments.len() - 1)];
            *byte = match self.scan {
                Scan::BySegment => set
                    .iter()
                    .rev()
                    .fold(0, |byte, line| byte << 1 | line.map_or(0, |line| lit(line) >> digit & 1) as u8),
                _ => assign::project(lit(digit), set),
            };
        }
        let mut face = Face::default();
        face.add(&self.wiring, &bytes[..width]);
        face
    }

    /// The options that say the same.
    fn options(&self, Setting { header, plan, .. }: &Setting) -> String {
        let level = |high| if high { "high" } else { "low" };
        let set = |set: &[Option<usize>; 8]| {
            let lines: Vec<_> = set[..if set[7].is_some() { 8 } else { 7 }]
                .iter()
                .map(|line| line.map(|line| plan.lines[line]))
                .collect();
            header.labels(&lines, true)
        };
        let segments = quoted(&self.layout.segments.iter().map(set).collect::<Vec<_>>().join(","));
        let digits: Vec<_> = self.layout.digits.iter().map(|&line| Some(plan.lines[line])).collect();
        let selects = (!digits.is_empty()).then(|| {
            format!(" --digits {} --digits-active {}", quoted(&header.labels(&digits, false)), level(self.digits_high))
        });
        format!("--segments {segments} --segments-active {}{}", level(self.segments_high), selects.unwrap_or_default())
    }
}

/// As a shell needs it.
pub(super) fn quoted(text: &str) -> String {
    let is_plain = text.chars().all(|any| any.is_alphanumeric() || "_-,.=#".contains(any));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

struct Direct {
    rig: Rig,
    lines: Lines,
    rate: Rate,
    current: Option<Drive>,
    scanner: Option<Scanner>,
}

pub(super) fn decoder(setting: &Setting, remarks: &mut Vec<Remark>) -> Result<Box<dyn Decoder>, Remark> {
    let named = setting.plan.layout.as_ref().map(|layout| guess::rig(layout, setting)).transpose()?;
    let rig = match (named, &setting.capture.shows) {
        (Some(rig), Some(shown)) if guess::starts_with(&rig, shown, setting) => rig,
        (_, Some(shown)) => unlabelled::rig(shown, setting, remarks)?,
        (rig, None) => rig.ok_or_else(|| Remark::new("no lines were named"))?,
    };
    remarks.insert(0, Remark::new(format!("reading with {}", rig.options(setting))));
    remarks.extend(guess::doubt(&rig, setting));
    Ok(Box::new(Direct::new(rig, setting)))
}

impl Direct {
    fn new(rig: Rig, setting: &Setting) -> Self {
        let (lines, rate) = (rig.lines(), setting.header.rate);
        let scanner = (rig.scan != Scan::None)
            .then(|| Scanner::new(lines.selects.max(1), Pace::of(&lines.drives(setting.spans)), rate));
        Self { rig, lines, rate, current: None, scanner }
    }

    fn take(&mut self, drive: &Drive, timeline: &mut Timeline) {
        match &mut self.scanner {
            Some(scanner) => scanner.push(drive, &mut sink(&self.rig, timeline)),
            None => timeline.show(drive.start, self.rig.face(|_| drive.data)),
        }
    }

    fn report(&self, measures: &Measures) -> Vec<Remark> {
        let share = |part: u64, whole: u64| 100.0 * part as f64 / whole.max(1) as f64;
        let total: f64 = measures.scanned.iter().map(|&ticks| self.rate.seconds(ticks)).sum();
        let duty = |line: usize| format!("{:.1}%", share(measures.on[line], measures.scanned[line]));
        let (how, duties) = match self.rig.scan {
            Scan::BySegment => (
                "scanned by segment",
                format!(
                    "an LED is lit {} of the time",
                    bits(self.lines.selects).max_by_key(|&line| measures.on[line]).map(duty).unwrap_or_default()
                ),
            ),
            _ if self.lines.selects.count_ones() < 2 => ("pulsed", "the pulses are read as one".to_owned()),
            _ => (
                "scanned by digit",
                format!(
                    "duty from the left {}",
                    self.rig.layout.digits.iter().copied().map(duty).collect::<Vec<_>>().join(" ")
                ),
            ),
        };
        let mut remarks = Vec::new();
        remarks.extend(
            (total > 0.0).then(|| Remark::new(format!("{how} at {:.1} Hz; {duties}", measures.scans as f64 / total))),
        );
        let leds = bits(self.lines.selects).flat_map(|line| bits(self.lines.data).map(move |data| (line, data)));
        let ghosts = leds.map(|(line, data)| (share(measures.ghosts[line][data], measures.on[line]), line, data));
        if let Some((brightness, line, data)) = ghosts.filter(|ghost| ghost.0 >= 0.1).max_by(|a, b| a.0.total_cmp(&b.0))
        {
            let face = self.rig.face(|select| u64::from(select == line) << data);
            let (place, cell) =
                face.cells.iter().enumerate().find(|(_, cell)| **cell != Cell::DARK).unwrap_or((0, &Cell::DARK));
            let segment = Segment::ALL.into_iter().find(|&segment| cell.has(segment)).map_or('?', Segment::letter);
            let text = format!(
                "left out ghosts of up to {brightness:.1}% of a lit LED, on segment {segment} of digit {}",
                place + 1
            );
            remarks.push(Remark::new(text).with_hint("to be rid of them, switch all off before selecting the next"));
        }
        let unsteady = format!(
            "for {} the display changed faster than it was scanned, and has no reading",
            self.rate.spelt(measures.unsteady)
        );
        remarks.extend(
            (measures.unsteady > 0)
                .then(|| Remark::warning(unsteady).with_hint("if it did not, check --digits and --digits-active")),
        );
        remarks
    }
}

fn sink(rig: &Rig, timeline: &mut Timeline) -> impl FnMut(u64, Option<&Image>) {
    |time, image| timeline.show(time, image.map(|image| rig.face(|select| image[select])).unwrap_or_default())
}

impl Decoder for Direct {
    fn push(&mut self, span: Span, timeline: &mut Timeline) {
        if let Some(drive) = self.lines.drive(&span).follow(&mut self.current) {
            self.take(&drive, timeline);
        }
    }

    fn finish(&mut self, timeline: &mut Timeline) -> Vec<Remark> {
        self.current.take().into_iter().for_each(|drive| self.take(&drive, timeline));
        self.scanner.iter_mut().for_each(|scanner| scanner.finish(&mut sink(&self.rig, timeline)));
        self.scanner.iter().flat_map(|scanner| self.report(&scanner.measures)).collect()
    }
}
