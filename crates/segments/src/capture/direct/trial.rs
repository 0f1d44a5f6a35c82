//! Reading the start of a capture under a rig, to see what comes of it.

use super::{display::Display, rig::Rig};
use crate::{
    Cell, Segment,
    capture::{
        decoder::{Decoder, Setting},
        timeline::{Reading, Timeline},
    },
};

/// A trial stops after this many readings, which are plenty to tell numbers from noise.
const ENOUGH_READINGS: usize = 300;
/// How many lit readings may be the user's first, since a display may flash something at power-up.
const FIRST_READINGS: usize = 2;

// What a cell is worth as a sign that the rig is right, from 0 to 1. Some patterns are each other's inverses: 1 and E,
// 0 and -, 8 and a dark digit. Of each pair, the one that displays show more often is worth more.
const NUMERAL: f64 = 1.0;
/// Less than the other numerals, since it is also what the wrong polarity makes of every dark digit.
const EIGHT: f64 = 0.75;
/// What stands in and around numbers: a dark digit, a minus, or a hex letter.
const PART_OF_A_NUMBER: f64 = 0.7;
const OTHER_LETTER: f64 = 0.4;
const OTHER_SIGN: f64 = 0.2;
const NO_CHARACTER: f64 = 0.0;
/// What a lit point takes off. Most points are dark, so the wrong polarity lights most.
const POINT_PENALTY: f64 = 0.1;
/// What it takes off if all of several digits have one, as no number does.
const EVERY_POINT_PENALTY: f64 = 0.4;

/// How much the readings under `rig` look like numbers: the mean worth of their cells.
pub(super) fn plausibility(rig: &Rig, setting: &Setting) -> f64 {
    let mut total = 0.0;
    let mut count = 0;
    for cells in readings(rig, setting).iter().map(Reading::cells) {
        let points = cells.iter().filter(|cell| cell.has(Segment::Point)).count();
        let penalty = if points > 1 && points == cells.len() { EVERY_POINT_PENALTY } else { POINT_PENALTY };
        total += cells.iter().copied().map(worth).sum::<f64>() - penalty * points as f64;
        count += cells.len();
    }
    total / count.max(1) as f64
}

fn worth(cell: Cell) -> f64 {
    match cell.character() {
        Some('8') => EIGHT,
        Some('0'..='9') => NUMERAL,
        Some(' ' | '-' | 'A' | 'b' | 'C' | 'd' | 'E' | 'F') => PART_OF_A_NUMBER,
        Some(letter) if letter.is_alphabetic() => OTHER_LETTER,
        Some(_) => OTHER_SIGN,
        None => NO_CHARACTER,
    }
}

/// Whether `shown` is among the first readings under `rig` that are not dark.
pub(super) fn starts_with(rig: &Rig, shown: &[Cell], setting: &Setting) -> bool {
    let readings = readings(rig, setting);
    let lit = readings.iter().map(|reading| trimmed(reading.cells())).filter(|cells| !cells.is_empty());
    lit.take(FIRST_READINGS).any(|cells| cells == trimmed(shown))
}

/// How many of the first readings under `rig` are not dark.
pub(super) fn lit_readings(rig: &Rig, setting: &Setting) -> usize {
    readings(rig, setting).iter().filter(|reading| !trimmed(reading.cells()).is_empty()).count()
}

/// Whether a trial under `rig` has all the readings that it wants.
pub(super) fn is_complete(rig: &Rig, setting: &Setting) -> bool {
    readings(rig, setting).len() >= ENOUGH_READINGS
}

/// Without the dark digits at either end.
fn trimmed(mut cells: &[Cell]) -> &[Cell] {
    while let [Cell::DARK, rest @ ..] | [rest @ .., Cell::DARK] = cells {
        cells = rest;
    }
    cells
}

fn readings(rig: &Rig, setting: &Setting) -> Vec<Reading> {
    let mut display = Display::new(rig.clone(), setting);
    let mut timeline = Timeline::new(setting.header.rate, setting.capture.min_time);
    for span in setting.spans {
        display.push(*span, &mut timeline);
        if timeline.ready.len() >= ENOUGH_READINGS {
            return timeline.ready;
        }
    }
    display.finish(&mut timeline);
    timeline.finish(setting.spans.last().map_or(0, |last| last.end));
    timeline.ready
}
