//! A display behind a driver chip: edges to bytes, bytes to the chip's memory, and memory to readings.

mod framing;
mod ht16k33;
mod max7219;
mod titan;

use std::{collections::BTreeSet, fmt};

use framing::{Framer, Protocol, Token};

use super::{
    Remark, Span,
    direct::quoted,
    remark::{Rate, Tally},
    session::{Decoder, Setting},
    timeline::{Face, Timeline},
};
use crate::{Cell, Observation, Solution, Text, Wiring};

/// Writes that are closer than this many seconds are one update.
const UPDATE_GAP: f64 = 0.005;

/// A driver chip. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bus {
    /// Two wires, like I²C with no address.
    Tm1637,
    /// A clock, data and a strobe.
    Tm1638,
    /// SPI, perhaps with several in a chain.
    Max7219,
    /// I²C, at 70 to 77.
    Ht16k33,
}

const CLOCK: &[&str] = &["clk", "sck", "sclk", "scl", "clock"];
const DATA: &[&str] = &["dio", "din", "mosi", "sda", "data", "sdi", "copi"];

impl Bus {
    /// In the order in which they are recognised by their pins.
    pub(super) const ALL: [Self; 4] = [Self::Tm1638, Self::Max7219, Self::Ht16k33, Self::Tm1637];

    /// The names of its clock, data and select, the data sheet's first.
    pub(super) fn pins(self) -> &'static [&'static [&'static str]] {
        match self {
            Self::Tm1637 => &[CLOCK, DATA],
            Self::Tm1638 => &[CLOCK, DATA, &["stb", "strobe", "cs", "ncs", "csn", "ss"]],
            Self::Max7219 => &[
                CLOCK,
                &["din", "mosi", "data", "sdi", "copi", "dio"],
                &["cs", "load", "ncs", "csn", "ss", "nss", "latch", "enable"],
            ],
            Self::Ht16k33 => &[&["scl", "clk", "sck", "sclk", "clock"], &["sda", "data", "dio"]],
        }
    }

    /// The names that set it apart from the others.
    pub(super) fn telltales(self) -> &'static [&'static [&'static str]] {
        match self {
            Self::Tm1637 => &[&["dio"]],
            Self::Tm1638 => &[&["stb", "strobe"]],
            Self::Max7219 => &[&["din", "mosi"]],
            Self::Ht16k33 => &[&["scl"], &["sda"]],
        }
    }

    fn parts(self, chips: Option<usize>) -> (Protocol, Box<dyn Chip>, Wiring) {
        match self {
            Self::Tm1637 => (Protocol::Tm1637, Box::new(titan::Titan::TM1637), Wiring::STANDARD),
            Self::Tm1638 => (Protocol::Strobed, Box::new(titan::Titan::TM1638), Wiring::STANDARD),
            Self::Max7219 => (Protocol::Latched, Box::new(max7219::Chain::new(chips)), Wiring::of("max7219")),
            Self::Ht16k33 => (Protocol::I2c, Box::<ht16k33::Boards>::default(), Wiring::STANDARD),
        }
    }
}

impl fmt::Display for Bus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_ascii_lowercase())
    }
}

/// What one chip sends to its digits, from the left.
struct Module {
    bytes: Vec<u8>,
    is_on: bool,
    colon: bool,
}

/// The registers of the chips on a bus. It tells the context before it changes what they show.
trait Chip {
    fn take(&mut self, token: Token, context: &mut Context);
    /// From the left. `width` is the bytes that the wiring takes from each, if it says.
    fn modules(&self, width: Option<usize>) -> Vec<Module>;
    /// What is taken for granted because no command has set it.
    fn assumed(&self) -> Option<String>;
    /// As at the start of the capture, but knowing what this one has learnt about the board.
    fn restarted(&self) -> Box<dyn Chip>;
    fn options(&self) -> String {
        String::new()
    }
}

/// Gathers writes into updates, since a display that is half rewritten is no reading.
#[derive(Default)]
struct Updates {
    gap: u64,
    width: Option<usize>,
    last_write: Option<u64>,
    written: BTreeSet<usize>,
    last_digit: usize,
    /// Whether the last update ended with no pause, so that the capture may have begun in mid-update.
    is_continuous: bool,
    finished: Vec<(u64, Vec<Module>)>,
    assumed: Option<String>,
}

impl Updates {
    fn finish(&mut self, chip: &dyn Chip) {
        if let Some(time) = self.last_write.take() {
            let modules = chip.modules(self.width);
            if self.assumed.is_none() && modules.iter().any(|module| module.bytes.iter().any(|&byte| byte != 0)) {
                self.assumed = Some(chip.assumed().unwrap_or_default());
            }
            self.finished.push((time, modules));
        }
        self.written.clear();
    }
}

struct Context<'a> {
    time: u64,
    updates: &'a mut Updates,
    faults: &'a mut Tally,
}

impl Context<'_> {
    fn fault(&mut self, what: &'static str) {
        self.faults.add(what, self.time);
    }

    fn before_setting(&mut self, chip: &dyn Chip) {
        if self.updates.last_write.is_some_and(|last| self.time - last >= self.updates.gap) {
            self.updates.finish(chip);
            self.updates.is_continuous = false;
        }
        self.updates.last_write = Some(self.time);
    }

    /// `width` is the number of digits of a chip that may be written one by one.
    fn before_digit(&mut self, chip: &dyn Chip, digit: usize, width: usize) {
        let updates = &mut *self.updates;
        let wraps = updates.is_continuous
            && width > 2
            && updates.last_digit.abs_diff(digit) == width - 1
            && updates.written.len() > 1;
        if wraps || updates.written.contains(&digit) {
            updates.is_continuous = updates.last_write.is_some_and(|last| self.time - last < updates.gap);
            updates.finish(chip);
        }
        self.before_setting(chip);
        self.updates.written.insert(digit);
        self.updates.last_digit = digit;
    }
}

struct Driver {
    framer: Framer,
    chip: Box<dyn Chip>,
    wiring: Wiring,
    rate: Rate,
    updates: Updates,
    faults: Tally,
    now: u64,
}

pub(super) fn decoder(
    bus: Bus,
    pins: &[usize],
    setting: &Setting,
    remarks: &mut Vec<Remark>,
) -> Result<Box<dyn Decoder>, Remark> {
    let (Setting { capture, header, plan, spans }, rate) = (setting, setting.header.rate);
    let (protocol, chip, usual) = bus.parts(capture.chips);
    let driver = |chip: Box<dyn Chip>, wiring: Wiring| {
        let width = wiring.digit_count().map(|count| if wiring.transpose { 8 } else { count });
        let updates = Updates { gap: rate.ticks(UPDATE_GAP).max(1), width, ..Updates::default() };
        Driver { framer: Framer::new(protocol, pins), chip, wiring, rate, updates, faults: Tally::default(), now: 0 }
    };
    let mut learner = driver(chip, usual);
    for span in *spans {
        learner.feed(span);
        learner.updates.finished.clear();
    }
    let mut wiring = capture.wiring.unwrap_or(usual);
    if let Some(shown) = &capture.shows {
        wiring = solve(driver(learner.chip.restarted(), wiring), shown, spans, remarks)?;
    }
    let driver = driver(learner.chip.restarted(), wiring);
    let names =
        bus.pins().iter().zip(pins).map(|(names, &pin)| format!("{}={}", names[0], header.label(plan.lines[pin])));
    let (names, chips) = (quoted(&names.collect::<Vec<_>>().join(",")), driver.chip.options());
    let found = if capture.shows.is_some() { format!(" --wiring {wiring}") } else { String::new() };
    remarks.insert(0, Remark::new(format!("reading with --bus {bus} --pins {names}{chips}{found}")));
    Ok(Box::new(driver))
}

/// The wiring under which the first chip's first bytes show `shown`.
fn solve(mut trial: Driver, shown: &[Cell], spans: &[Span], remarks: &mut Vec<Remark>) -> Result<Wiring, Remark> {
    spans.iter().for_each(|span| trial.feed(span));
    trial.updates.finish(&*trial.chip);
    let is_lit = |module: &&Module| module.is_on && module.bytes.iter().any(|&byte| byte != 0);
    let firsts = trial.updates.finished.iter().filter_map(|(_, modules)| modules.iter().find(is_lit)).take(3);
    let observed = |module: &Module| {
        let padded = [&vec![Cell::DARK; module.bytes.len().checked_sub(shown.len())?], shown].concat();
        [padded, shown.to_vec()]
            .map(|cells| Solution::find(&[Observation::new(cells, module.bytes.clone())]).ok())
            .into_iter()
            .flatten()
            .min_by_key(|solution| solution.wiring().digit_count)
    };
    let solution = { firsts }.find_map(observed).ok_or_else(|| {
        Remark::new(format!("under no wiring do the first bytes show \"{}\"", Text(shown)))
            .with_hint("give the very first reading of one chip, with its point and a space for each dark digit")
    })?;
    if solution.allows(&trial.wiring) {
        return Ok(trial.wiring);
    }
    let doubt = format!("the first reading leaves {} wirings, and the likeliest is taken", solution.count());
    remarks.extend(
        (solution.count() > 1)
            .then(|| Remark::warning(doubt).with_hint("`reedout seg solve` can take several readings")),
    );
    Ok(solution.wiring())
}

impl Driver {
    fn feed(&mut self, span: &Span) {
        self.now = span.start;
        let (chip, updates, time) = (&mut self.chip, &mut self.updates, span.start);
        self.framer.push(time, span.levels, &mut self.faults, |token, faults| {
            chip.take(token, &mut Context { time, updates, faults })
        });
    }

    fn show(&mut self, timeline: &mut Timeline) {
        for (time, modules) in self.updates.finished.drain(..) {
            let mut face = Face::default();
            for Module { bytes, is_on, colon } in modules {
                let first = face.cells.len();
                face.add(&self.wiring, &bytes);
                face.colons |= u64::from(colon && is_on) << ((first + 1) % 64);
                face.cells[first..].iter_mut().filter(|_| !is_on).for_each(|cell| *cell = Cell::DARK);
            }
            timeline.show(time, face);
        }
    }
}

impl Decoder for Driver {
    fn push(&mut self, span: Span, timeline: &mut Timeline) {
        self.feed(&span);
        self.show(timeline);
    }

    fn finish(&mut self, timeline: &mut Timeline) -> Vec<Remark> {
        let is_cut = self.framer.is_in_write();
        let is_recent = self.updates.last_write.is_some_and(|last| self.now - last < self.updates.gap);
        // An update that is cut off would mix with the reading before it.
        let is_partial = is_cut && is_recent && !self.updates.written.is_empty() && self.updates.assumed.is_some();
        let is_complete =
            |modules: Vec<Module>| self.updates.written.len() >= modules.iter().map(|module| module.bytes.len()).sum();
        if !is_partial || is_complete(self.chip.modules(self.updates.width)) {
            self.updates.finish(&*self.chip);
        }
        self.show(timeline);
        let assumed = self.updates.assumed.iter().filter(|assumed| !assumed.is_empty());
        let mut remarks: Vec<Remark> = assumed
            .map(|assumed| {
                Remark::new(format!("the capture starts after the set-up commands; assuming that {assumed}"))
            })
            .collect();
        remarks.extend(self.faults.warnings(self.rate));
        remarks.extend(is_cut.then(|| Remark::warning("the capture is cut off in the middle of a write")));
        remarks
    }
}
