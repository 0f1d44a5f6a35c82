//! Noticing a segment that is stuck on or dead, from the patterns that a display has shown.

use super::{remark::Remark, timeline::Reading};
use crate::{Cell, Font, Segment, broken::Broken};

/// How many readings are looked at. Every numeral has come by then, if it ever does.
pub(super) const MOST_READINGS: usize = 2000;
/// How many different patterns have to be wrong in just that segment. One alone may be a sign of the display's own.
const FEWEST_WITNESSES: usize = 2;

/// Bit `n` stands for the pattern `n` of the seven strokes.
type Patterns = u128;

#[derive(Default)]
pub(super) struct Health {
    /// For each digit from the left, what it has shown.
    shown: Vec<Patterns>,
    readings: usize,
}

fn strokes(cell: Cell) -> u8 {
    cell.bits() & 0x7F
}

fn patterns_of(characters: &str) -> Patterns {
    let glyphs =
        Font::all().into_iter().flat_map(|font| characters.chars().filter_map(move |character| font.glyph(character)));
    glyphs.fold(0, |set, glyph| set | 1 << strokes(glyph))
}

fn members(set: Patterns) -> impl Iterator<Item = u8> {
    (0..0x80).filter(move |pattern| set >> pattern & 1 == 1)
}

impl Health {
    pub fn see(&mut self, readings: &[Reading]) {
        for reading in readings.iter().take(MOST_READINGS - self.readings) {
            self.readings += 1;
            let cells = reading.cells();
            // A display that is switched off has no current for a stuck segment either.
            if cells.iter().any(|&cell| cell != Cell::DARK) {
                self.shown.resize(self.shown.len().max(cells.len()), 0);
                self.shown.iter_mut().zip(cells).for_each(|(shown, &cell)| *shown |= 1 << strokes(cell));
            }
        }
    }

    /// A fault in a segment's line affects every digit, and is tried before that of one LED.
    pub fn warning(&self) -> Option<Remark> {
        let every_digit = self.shown.iter().fold(0, |all, shown| all | shown);
        let one_digit = || self.shown.iter().enumerate().find_map(|(digit, &shown)| broken(shown, Some(digit)));
        broken(every_digit, None).or_else(one_digit).map(|broken| Remark::of_caution(broken.caution()))
    }
}

/// The fault under which all that was `shown` is what numbers look like.
fn broken(shown: Patterns, digit: Option<usize>) -> Option<Broken> {
    let sound = patterns_of("0123456789- ");
    let witnesses = shown & !patterns_of("0123456789AbCdEF- ");
    let has_no_name = |pattern: u8| Cell::from_bits(pattern).character().is_none();
    if (witnesses.count_ones() as usize) < FEWEST_WITNESSES || !members(witnesses).any(has_no_name) {
        return None;
    }
    let strokes = Segment::ALL.into_iter().filter(|&segment| segment != Segment::Point);
    let mut faults =
        strokes.flat_map(|segment| [false, true].map(|is_stuck_on| Broken { digit, segment, is_stuck_on }));
    faults.find(|fault| {
        let mask = 1 << fault.segment as u8;
        let spoilt = |pattern: u8| if fault.is_stuck_on { pattern | mask } else { pattern & !mask };
        // A digit that is never selected stays dark.
        let possible = members(sound).fold(1, |set: Patterns, pattern| set | 1 << spoilt(pattern));
        shown & !possible == 0
    })
}
