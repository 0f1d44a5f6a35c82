//! Running a chip over a capture, and showing what it holds.

use super::{
    Bus,
    chip::{Chip, Context, Module, Updates},
    framing::Framer,
};
use crate::{
    Cell, Observation, Solution, Text, Wiring,
    capture::{
        Remark, Span,
        rate::Rate,
        remark::Tally,
        session::{Decoder, Setting},
        signals::quoted,
        timeline::{Face, Timeline},
    },
};

/// Writes that are closer than this many seconds are one update.
const UPDATE_GAP: f64 = 0.005;

struct Driver {
    framer: Framer,
    chip: Box<dyn Chip>,
    wiring: Wiring,
    rate: Rate,
    updates: Updates,
    faults: Tally,
    now: u64,
}

pub(in crate::capture) fn decoder(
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
    let mut firsts = trial.updates.finished.iter().filter_map(|(_, modules)| modules.iter().find(is_lit)).take(3);
    let observed = |module: &Module| {
        let padded = [&vec![Cell::DARK; module.bytes.len().checked_sub(shown.len())?], shown].concat();
        [padded, shown.to_vec()]
            .map(|cells| Solution::find(&[Observation::new(cells, module.bytes.clone())]).ok())
            .into_iter()
            .flatten()
            .min_by_key(|solution| solution.wiring().digit_count)
    };
    let solution = firsts.find_map(observed).ok_or_else(|| {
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
