//! Finding a wiring from what some bytes were seen to show.

mod conflict;
mod likeliest;
mod probes;
mod search;
mod words;

use alloc::{format, string::String, vec::Vec};

pub use conflict::Conflict;
use likeliest::Ranking;
use search::{Evidence, Family, MAX_DIGITS};

use crate::{Cell, Segment, Wiring};

/// Bytes, and the digits that they lit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    cells: Vec<Cell>,
    bytes: Vec<u8>,
}

impl Observation {
    /// Any digits to the right of `cells` were dark.
    pub fn new(cells: Vec<Cell>, bytes: Vec<u8>) -> Self {
        Self { cells, bytes }
    }
}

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
    wiring: Wiring,
    count: u64,
    likeliest: Family,
    families: Vec<Family>,
    evidence: Vec<Evidence>,
}

/// The shape of the display that is solved for.
#[derive(Clone, Copy)]
struct Puzzle {
    /// `None` if the observations differ in length, which only a display with no order of digits allows.
    width: Option<usize>,
    lines: usize,
}

impl Puzzle {
    fn evidence<'a>(&self, observations: impl IntoIterator<Item = &'a Observation>) -> Vec<Evidence> {
        let width = self.width.unwrap_or(1);
        let mut modes = Evidence::blank(width, self.lines);
        for Observation { cells, bytes } in observations {
            let cells = cells.chunks(width).chain(core::iter::repeat(&[][..]));
            for (cells, bytes) in cells.zip(bytes.chunks(width)) {
                modes.iter_mut().for_each(|evidence| evidence.observe(cells, bytes));
            }
        }
        modes
    }

    fn solve<'a>(&self, observations: impl IntoIterator<Item = &'a Observation>) -> Option<Solution> {
        let (mut evidence, mut families) = (self.evidence(observations), Vec::new());
        evidence.retain(|evidence| {
            let before = families.len();
            evidence.search(&mut |family| {
                families.push(*family);
                true
            });
            families.len() > before
        });
        let ranking = Ranking::new(self.width.unwrap_or(1));
        let likeliest = *families.iter().min_by_key(|family| ranking.oddness(family))?;
        let count = families.iter().map(Family::size).sum();
        Some(Solution { wiring: ranking.wiring(&likeliest), count, likeliest, families, evidence })
    }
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
        for (index, Observation { cells, bytes }) in observations.iter().enumerate() {
            let (digits, sent) = (cells.len(), bytes.len());
            if digits > sent || sent == 0 {
                let problem = format!("observation {} has {digits} digits but {sent} bytes", index + 1);
                return Err(Conflict::new(
                    index,
                    problem,
                    "write what was shown, then =, then one byte for each digit",
                ));
            }
            if width > Some(MAX_DIGITS) {
                let problem = format!("{sent} bytes are over the limit of {MAX_DIGITS}");
                return Err(Conflict::new(index, problem, "solve for one chip at a time"));
            }
        }
        let is_pointless = |Observation { cells, bytes }: &Observation| {
            bytes.iter().all(|&byte| byte < 0x80) && !cells.iter().any(|cell| cell.has(Segment::Point))
        };
        let puzzle = Puzzle { width, lines: 8 };
        let seven_lines =
            || observations.iter().all(is_pointless).then(|| Puzzle { width, lines: 7 }.solve(observations))?;
        puzzle.solve(observations).or_else(seven_lines).ok_or_else(|| conflict::blame(&puzzle, observations))
    }

    /// Every wiring of a display that has not been observed yet. `None` unless it has from 1 to 16 digits.
    pub fn unobserved(digits: usize) -> Option<Self> {
        (1..=MAX_DIGITS).contains(&digits).then(|| Puzzle { width: Some(digits), lines: 8 }.solve([]))?
    }

    /// The likeliest wiring: that of a known board, if one fits.
    pub fn wiring(&self) -> Wiring {
        self.wiring
    }

    /// How many wirings fit. One with `flip` sends the same bytes as one without, and is not counted again.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// How many digits the display has, or 1 if the observations differ in length.
    pub fn width(&self) -> usize {
        self.likeliest.mode.width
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
            && self.families.iter().any(|family| is_alike(family) && family.allows(&digits))
    }

    /// What is undecided, in sentences.
    pub fn open(&self) -> Vec<String> {
        words::open(&self.families, &self.likeliest)
    }

    /// Bytes to send next. What they all show leaves one wiring, and the first settles the most.
    pub fn probes(&self) -> Vec<Vec<u8>> {
        let width = self.width();
        let (ranking, mut stand_ins) = (Ranking::new(width), alloc::vec![self.wiring]);
        let other_modes =
            self.families.chunk_by(|a, b| a.mode == b.mode).filter(|same| same[0].mode != self.likeliest.mode);
        stand_ins.extend(other_modes.map(|same| ranking.wiring(&same[0])));
        probes::plan(&self.evidence, &stand_ins, width)
    }
}

impl core::fmt::Debug for Solution {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(out, "{}, one of {}", self.wiring, self.count)
    }
}
