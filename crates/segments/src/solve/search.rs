//! Every wiring that agrees with some observations, found without trying them all.
//!
//! Bits are matched to segments one at a time. Each match narrows down which digits each byte may drive, and a branch
//! ends as soon as some byte has none. Digit orders are never listed, only counted.

use alloc::vec::Vec;

use crate::{Cell, Segment, Wiring, wiring::gather};

/// With more, the count of wirings would not fit in 64 bits.
pub(super) const MAX_DIGITS: usize = 16;

/// For each byte, the set of digits that it may drive.
pub(super) type Places = [u16; MAX_DIGITS];

/// What a wiring does besides ordering bits and digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mode {
    pub width: usize,
    pub lines: usize,
    pub transpose: bool,
    pub invert: bool,
}

impl Mode {
    pub fn wiring(self, order: [Segment; 8], places: &[u8]) -> Wiring {
        let Self { transpose, invert, .. } = self;
        let mut wiring = Wiring { order, has_point: self.lines == 8, transpose, invert, ..Wiring::STANDARD };
        if !places.is_sorted() {
            wiring.digits[..places.len()].copy_from_slice(places);
            wiring.digit_count = places.len();
        }
        wiring
    }
}

/// The wirings that share a mode and a bit order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Family {
    pub mode: Mode,
    pub order: [Segment; 8],
    pub places: Places,
}

impl Family {
    /// Bytes that may drive the same digits do so in any order.
    pub fn size(&self) -> u64 {
        let mut takers = [0; MAX_DIGITS];
        let choices = |set: &u16| {
            let count = &mut takers[set.trailing_zeros() as usize];
            *count += 1;
            *count
        };
        self.places[..self.mode.width].iter().map(choices).product()
    }

    pub fn allows(&self, digits: &[u8]) -> bool {
        digits.iter().zip(self.places).all(|(digit, places)| places >> digit & 1 == 1)
    }
}

/// What the observations so far leave possible in one mode.
#[derive(Clone)]
pub(super) struct Evidence {
    pub mode: Mode,
    /// By bit, then by the segment that it is supposed to light.
    places: [[Places; 8]; 8],
}

impl Evidence {
    /// Nothing observed yet, in each mode that a display of this size can have.
    pub fn blank(width: usize, lines: usize) -> Vec<Self> {
        let any = core::array::from_fn(|byte| if byte < width { ((1u32 << width) - 1) as u16 } else { 0 });
        [(false, false), (false, true), (true, false), (true, true)]
            .into_iter()
            .filter(|&(transpose, _)| !transpose || (width, lines) == (8, 8))
            .map(|(transpose, invert)| Self { mode: Mode { width, lines, transpose, invert }, places: [[any; 8]; 8] })
            .collect()
    }

    /// Digits beyond `cells` were dark.
    pub fn observe(&mut self, cells: &[Cell], bytes: &[u8]) {
        let lit = Segment::ALL
            .map(|segment| cells.iter().rev().fold(0u16, |digits, cell| digits << 1 | u16::from(cell.has(segment))));
        for index in 0..self.mode.width {
            let byte = if self.mode.transpose { gather(index, |row| bytes[row]) } else { bytes[index] };
            for (bit, by_segment) in self.places.iter_mut().enumerate() {
                let on = (byte >> bit & 1 == 1) != self.mode.invert;
                for (places, lit) in by_segment.iter_mut().zip(lit) {
                    places[index] &= if on { lit } else { !lit };
                }
            }
        }
    }

    /// Hands each family to `found`, until that returns false.
    pub fn search(&self, found: &mut impl FnMut(&Family) -> bool) -> bool {
        self.extend(Family { mode: self.mode, order: Segment::ALL, places: [u16::MAX; MAX_DIGITS] }, 0, found)
    }

    fn extend(&self, family: Family, bit: usize, found: &mut impl FnMut(&Family) -> bool) -> bool {
        if bit == self.mode.lines {
            return !pairs_off(&family.places, self.mode.width) || found(&family);
        }
        (bit..self.mode.lines).all(|choice| {
            let mut next = family;
            next.order.swap(bit, choice);
            let allowed = &self.places[bit][next.order[bit] as usize];
            next.places = core::array::from_fn(|byte| family.places[byte] & allowed[byte]);
            next.places[..self.mode.width].contains(&0) || self.extend(next, bit + 1, found)
        })
    }
}

/// Two bytes' sets of digits are equal or disjoint, so any choice of a free digit is as good as another.
fn pairs_off(places: &Places, width: usize) -> bool {
    let take_one =
        |free: u16, set: &u16| Some(set & free).filter(|&left| left != 0).map(|left| free ^ 1 << left.trailing_zeros());
    places[..width].iter().try_fold(u16::MAX, take_one).is_some()
}

/// How many wirings fit, or any number from `enough` up if that many do.
pub(super) fn count(evidence: &[Evidence], enough: u64) -> u64 {
    let mut total = 0;
    evidence.iter().all(|evidence| {
        evidence.search(&mut |family| {
            total += family.size();
            total < enough
        })
    });
    total
}
