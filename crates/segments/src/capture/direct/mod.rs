//! A display whose segment and digit lines were probed directly.

mod assign;
mod guess;
mod rig;
mod scanner;
mod selects;
mod unlabelled;
mod visits;

use rig::{Lines, Rig, Scan};
use scanner::{Image, Measures, Scanner};
use visits::{Drive, Pace};

use super::{
    Remark, Span, bits,
    rate::Rate,
    session::{Decoder, Setting},
    timeline::Timeline,
};
use crate::{Cell, Segment};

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
        if let Some(drive) = self.current.take() {
            self.take(&drive, timeline);
        }
        let Some(mut scanner) = self.scanner.take() else { return Vec::new() };
        scanner.finish(&mut sink(&self.rig, timeline));
        self.report(&scanner.measures)
    }
}
