//! The wirings with one byte for each digit that fit.

use alloc::{string::String, vec::Vec};

use super::{
    conflict::{self, Conflict},
    likeliest::Ranking,
    observation::Observation,
    probes,
    puzzle::{Fits, Puzzle},
    search::{Family, MAX_DIGITS},
    sentences,
};
use crate::{Cell, Language, Wiring};

/// The wirings that fit some observations.
///
/// ```
/// use reedout_segments::{Font, Observation, Solution};
///
/// let seen = Font::STANDARD.cells("321654").collect::<Result<_, _>>()?;
/// let solution = Solution::find(&[Observation::new(seen, vec![0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D])])?;
/// assert_eq!(solution.wiring().to_string(), "pgfedcba,digits=3-2-1-6-5-4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solution {
    pub(super) fits: Fits,
}

impl Solution {
    /// The most digits that can be solved for at once.
    pub const MAX_DIGITS: usize = MAX_DIGITS;

    /// Solves for a display with as many digits as each observation has bytes. If their lengths differ, bytes are
    /// taken to go from left to right. Seven-letter orders are tried only if no eight-letter one fits.
    ///
    /// # Errors
    /// If no wiring fits.
    pub fn find(observations: &[Observation]) -> Result<Self, Conflict> {
        let first = observations.first().map_or(1, |first| first.bytes.len());
        let width = observations.iter().all(|other| other.bytes.len() == first).then_some(first);
        for (index, observation) in observations.iter().enumerate() {
            if observation.bytes.is_empty() || observation.cells.len() > observation.bytes.len() {
                return Err(Conflict::too_few_bytes(index, observation));
            }
            if width > Some(MAX_DIGITS) {
                return Err(Conflict::too_wide(index, observation));
            }
        }
        let puzzle = Puzzle { width, lines: 8 };
        let mut fits = puzzle.solve(observations);
        if fits.is_none() && observations.iter().all(Observation::fits_seven_lines) {
            fits = Puzzle { width, lines: 7 }.solve(observations);
        }
        fits.map(|fits| Self { fits }).ok_or_else(|| conflict::blame(&puzzle, observations))
    }

    /// Every wiring of a display that has not been observed yet. `None` unless it has from 1 to 16 digits.
    pub fn unobserved(digits: usize) -> Option<Self> {
        if !(1..=MAX_DIGITS).contains(&digits) {
            return None;
        }
        Puzzle { width: Some(digits), lines: 8 }.solve([]).map(|fits| Self { fits })
    }

    /// The likeliest wiring: that of a known board, if one fits.
    pub fn wiring(&self) -> Wiring {
        self.fits.wiring
    }

    /// How many wirings fit. One with `flip` sends the same bytes as one without, and is not counted again.
    pub fn count(&self) -> u64 {
        self.fits.count
    }

    /// How many digits the display has, or 1 if the observations differ in length.
    pub fn width(&self) -> usize {
        self.fits.likeliest.mode.width
    }

    /// Whether `wiring` is one of them.
    pub fn allows(&self, wiring: &Wiring) -> bool {
        let width = self.width();
        let digits: Vec<u8> =
            (0..width).map(|index| wiring.place(index, wiring.digit_count().unwrap_or(width)) as u8).collect();
        let lights = |bit: usize| wiring.cell(wiring.byte(Cell::DARK) ^ 1 << bit);
        let is_alike = |family: &Family| {
            (family.mode.transpose, family.mode.invert) == (wiring.transpose, wiring.invert)
                && (0..wiring.lines()).all(|bit| lights(bit).has(family.order[bit]))
        };
        wiring.digit_count().is_none_or(|count| count == width)
            && self.fits.families.iter().any(|family| is_alike(family) && family.allows(&digits))
    }

    /// What is undecided, in sentences of English.
    pub fn open(&self) -> Vec<String> {
        self.open_in(Language::English)
    }

    /// What is undecided, in sentences.
    pub fn open_in(&self, language: Language) -> Vec<String> {
        let sentences = sentences::open(&self.fits.families, &self.fits.likeliest);
        sentences.iter().map(|sentence| sentence.get(language).into()).collect()
    }

    /// Bytes to send next. What they all show leaves one wiring, and the first settles the most.
    pub fn probes(&self) -> Vec<Vec<u8>> {
        let Fits { wiring, likeliest, families, evidence, .. } = &self.fits;
        let ranking = Ranking::new(self.width());
        let mut stand_ins = alloc::vec![*wiring];
        let other_modes = families.chunk_by(|a, b| a.mode == b.mode).filter(|same| same[0].mode != likeliest.mode);
        stand_ins.extend(other_modes.map(|same| ranking.wiring(&same[0])));
        probes::plan(evidence, &stand_ins, self.width())
    }
}

impl core::fmt::Debug for Solution {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(out, "{}, one of {}", self.fits.wiring, self.fits.count)
    }
}
