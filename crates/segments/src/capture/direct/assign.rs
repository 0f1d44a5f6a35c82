//! Which line is which segment: the choice that shows the known reading, and makes the most of the rest digits.

use crate::{Cell, Font, capture::bits};

/// Gives up on a capture with so many busy lines that nothing narrows the search.
const MOST_STEPS: u32 = 200_000;

/// Patterns of lines, and how much of the time each was on a digit. The shares add up to 1.
pub(super) type Patterns = [(u64, f64)];

pub(super) struct Assignment {
    pub segments: [Option<usize>; 8],
    /// The share of the time for which the patterns were digits.
    pub score: f64,
    /// Whether another choice does as well.
    pub is_tied: bool,
}

struct Search<'a> {
    first: &'a [u64],
    shown: &'a [Cell],
    patterns: &'a Patterns,
    /// For each number of segments chosen and what they show, the worth of the best glyph that it may yet become.
    promise: [[f64; 128]; 8],
    best: Option<Assignment>,
    steps: u32,
}

/// `first` is the pattern of each digit, in any order, while `shown` was. `points` are the lines that may be the point.
pub(super) fn assign(
    lines: u64,
    points: u64,
    first: &[u64],
    shown: &[Cell],
    patterns: &Patterns,
) -> Option<Assignment> {
    let mut promise = [[0.0f64; 128]; 8];
    let font = Font::STANDARD;
    let fonts = [(font, 1.0), (font.hooked_seven().tailless_nine().tailless_six(), 0.9)];
    let kinds = [("0123456789 ", 1.0), ("-", 0.8), ("AbCdEF", 0.6), ("HLPUnort", 0.4)];
    for ((font, usual), (characters, worth)) in fonts.into_iter().flat_map(|font| kinds.map(|kind| (font, kind))) {
        for (chosen, glyph) in characters
            .chars()
            .filter_map(|any| font.glyph(any))
            .flat_map(|glyph| (0..8).map(move |chosen| (chosen, glyph)))
        {
            let slot = &mut promise[chosen][usize::from(glyph.bits()) % (1 << chosen)];
            *slot = slot.max(usual * worth);
        }
    }
    let mut search = Search { first, shown, patterns, promise, best: None, steps: 0 };
    search.extend([None; 8], 0, lines, points);
    search.best
}

pub(super) fn project(pattern: u64, segments: &[Option<usize>]) -> u8 {
    segments.iter().rev().fold(0, |byte, line| byte << 1 | line.map_or(0, |line| pattern >> line & 1) as u8)
}

impl Search<'_> {
    /// Whether the first reading's digits have, on the segments so far, the shapes that they were said to.
    fn agrees(&self, segments: &[Option<usize>]) -> bool {
        let mut balance = [0i8; 256];
        self.first.iter().for_each(|&pattern| balance[usize::from(project(pattern, segments))] += 1);
        self.shown.iter().for_each(|cell| balance[usize::from(cell.bits()) % (1 << segments.len())] -= 1);
        balance == [0; 256]
    }

    fn extend(&mut self, mut segments: [Option<usize>; 8], chosen: usize, free: u64, points: u64) {
        self.steps += 1;
        if self.steps > MOST_STEPS || !self.agrees(&segments[..chosen]) {
            return;
        }
        let worth = |&(pattern, share): &(u64, f64)| {
            share * self.promise[chosen][usize::from(project(pattern, &segments[..chosen]))]
        };
        let score: f64 = self.patterns.iter().map(worth).sum();
        let to_beat = self.best.as_ref().map_or(0.5, |best| best.score + if best.is_tied { 1e-9 } else { -1e-9 });
        if score < to_beat {
            return;
        }
        if chosen < 7 {
            for line in bits(free) {
                segments[chosen] = Some(line);
                self.extend(segments, chosen + 1, free ^ 1 << line, points);
            }
            return;
        }
        // A point is seldom lit, so of several lines that would do, the darkest is it.
        let lit = |line: &usize| {
            self.patterns.iter().filter(|(pattern, _)| pattern >> line & 1 == 1).map(|(_, share)| share).sum::<f64>()
        };
        let mut lines: Vec<usize> = bits(free)
            .filter(|line| points >> line & 1 == 1 || self.shown.iter().any(|cell| cell.bits() > 127))
            .collect();
        lines.sort_by(|a, b| lit(a).total_cmp(&lit(b)));
        let mut choices = lines
            .into_iter()
            .map(Some)
            .chain([None])
            .map(|point| std::array::from_fn(|bit| if bit == 7 { point } else { segments[bit] }));
        let Some(segments): Option<[_; 8]> = choices.find(|segments| self.agrees(segments)) else { return };
        match &mut self.best {
            Some(best) if score < best.score + 1e-9 => best.is_tied = true,
            best => *best = Some(Assignment { segments, score, is_tied: false }),
        }
    }
}
