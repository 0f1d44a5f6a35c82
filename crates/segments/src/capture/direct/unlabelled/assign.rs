//! Which line is which segment: the choice that shows the known reading, and makes the most of the rest digits.
//!
//! Lines are chosen for the segments from `a` on. A branch ends as soon as the first reading contradicts it, or the
//! glyphs that its patterns may yet become could not beat the best choice so far.

use std::collections::BTreeMap;

use super::{
    flashes::Usual,
    views::{View, Views},
};
use crate::{
    Cell, Font, Segment,
    capture::{
        bits::{LineSet, bits, has},
        direct::rig::byte_of,
        plan::SegmentLines,
    },
};

/// Scores that differ by less are equal, but for rounding.
pub(super) const SCORE_TOLERANCE: f64 = 1e-9;
/// The score that a choice needs at all: the patterns must be digits for half of the time.
const LOWEST_SCORE: f64 = 0.5;
/// How many lit views may be the user's first reading, since a display may flash something at power-up.
const FIRST_VIEWS: usize = 3;
/// How many of the commonest patterns are scored. A real digit has no more than this, so the rest are noise.
const MOST_PATTERNS: usize = 256;
/// Steps after which a search gives up, on a capture with so many busy lines that nothing narrows it.
const MOST_STEPS: u32 = 200_000;

/// The segments `a` to `g`, which are searched for. The point comes after them, and is chosen by itself.
const STROKES: usize = 7;
const POINT: usize = Segment::Point as usize;

/// Characters, and what they are worth as a sign that a choice is right: the more usual on a display, the more.
struct Kind {
    characters: &'static str,
    worth: f64,
}

const KINDS: [Kind; 4] = [
    Kind { characters: "0123456789 ", worth: 1.0 },
    Kind { characters: "-", worth: 0.8 },
    Kind { characters: "AbCdEF", worth: 0.6 },
    Kind { characters: "HLPUnort", worth: 0.4 },
];
/// The fraction of its worth that a 6, 7 or 9 keeps in its less usual shape.
const OTHER_SHAPE: f64 = 0.9;

pub(super) struct Assignment {
    pub segments: SegmentLines,
    /// The pattern on each digit while it showed the first reading.
    pub first_patterns: Vec<LineSet>,
    /// The mean worth of the patterns over time, which is 1 if they were always digits.
    pub score: f64,
    /// Whether another choice does as well.
    pub is_tied: bool,
}

/// A pattern, and its share of the time that all patterns were on a digit.
struct Share {
    pattern: LineSet,
    share: f64,
}

/// `shown` has a cell for each digit of the views, in any order. `None` if no choice shows it and then digits.
pub(super) fn best(views: &Views, shown: &[Cell]) -> Option<Assignment> {
    let usual = Usual::of(views.views.iter().map(|view| view.length));
    let shares = shares(&views.views, usual);
    let promise = Promise::new();
    let has_point = shown.iter().any(|cell| cell.has(Segment::Point));
    let points = if has_point { views.segments } else { views.points };
    let could_be_seen =
        |view: &&View| !usual.is_flash(view.length) && view.patterns.iter().any(|&pattern| pattern != 0);

    let mut best: Option<Assignment> = None;
    for view in views.views.iter().filter(could_be_seen).take(FIRST_VIEWS) {
        let first_patterns = &view.patterns;
        let mut search =
            Search { first_patterns, shown, shares: &shares, promise: &promise, points, best: None, steps: 0 };
        search.extend([None; 8], 0, views.segments);
        let Some(found) = search.best else { continue };
        if best.as_ref().is_none_or(|best| found.score > best.score + SCORE_TOLERANCE) {
            best = Some(found);
        }
    }
    best
}

/// The commonest patterns. Their shares add up to 1.
fn shares(views: &[View], usual: Usual) -> Vec<Share> {
    let mut times: BTreeMap<LineSet, f64> = BTreeMap::new();
    for view in views {
        // A reading that stays long says no more than a usual one.
        let time = view.length.min(usual.ticks).max(1) as f64;
        for &pattern in &view.patterns {
            *times.entry(pattern).or_default() += time;
        }
    }
    let mut shares: Vec<Share> = times.into_iter().map(|(pattern, time)| Share { pattern, share: time }).collect();
    shares.sort_by(|a, b| b.share.total_cmp(&a.share));
    shares.truncate(MOST_PATTERNS);
    let total: f64 = shares.iter().map(|each| each.share).sum();
    for each in &mut shares {
        each.share /= total;
    }
    shares
}

/// For each number of strokes chosen and what they show, the worth of the best glyph that this may yet become.
struct Promise([[f64; 1 << STROKES]; STROKES + 1]);

impl Promise {
    fn new() -> Self {
        let other_shapes = Font::STANDARD.hooked_seven().tailless_nine().tailless_six();
        let mut promise = Self([[0.0; 1 << STROKES]; STROKES + 1]);
        for Kind { characters, worth } in KINDS {
            promise.add(Font::STANDARD, characters, worth);
            promise.add(other_shapes, characters, OTHER_SHAPE * worth);
        }
        promise
    }

    fn add(&mut self, font: Font, characters: &str, worth: f64) {
        for glyph in characters.chars().filter_map(|character| font.glyph(character)) {
            for (chosen, worths) in self.0.iter_mut().enumerate() {
                let best = &mut worths[first_segments(glyph, chosen)];
                *best = best.max(worth);
            }
        }
    }

    fn of(&self, pattern: LineSet, strokes: &[Option<usize>]) -> f64 {
        self.0[strokes.len()][usize::from(byte_of(pattern, strokes))]
    }
}

/// The bits of `cell` for its first `count` segments.
fn first_segments(cell: Cell, count: usize) -> usize {
    usize::from(cell.bits()) % (1 << count)
}

/// The search for one view as the first reading.
struct Search<'a> {
    first_patterns: &'a [LineSet],
    shown: &'a [Cell],
    shares: &'a [Share],
    promise: &'a Promise,
    /// The lines that may be the point.
    points: LineSet,
    best: Option<Assignment>,
    steps: u32,
}

impl Search<'_> {
    /// Tries every way to go on from the first `chosen` of `segments`, with the lines that are still `free`.
    fn extend(&mut self, mut segments: SegmentLines, chosen: usize, free: LineSet) {
        self.steps += 1;
        let strokes = &segments[..chosen];
        if self.steps > MOST_STEPS || !self.shows_first_reading(strokes) {
            return;
        }
        let score: f64 = self.shares.iter().map(|each| each.share * self.promise.of(each.pattern, strokes)).sum();
        if score < self.score_to_reach() {
            return;
        }
        if chosen < STROKES {
            for line in bits(free) {
                segments[chosen] = Some(line);
                self.extend(segments, chosen + 1, free & !(1 << line));
            }
        } else if let Some(segments) = self.with_point(segments, free) {
            self.record(segments, score);
        }
    }

    /// Whether the first patterns have, on these segments, the shapes of the first reading's digits in some order.
    fn shows_first_reading(&self, segments: &[Option<usize>]) -> bool {
        let mut surplus = [0i8; 256];
        for &pattern in self.first_patterns {
            surplus[usize::from(byte_of(pattern, segments))] += 1;
        }
        for &cell in self.shown {
            surplus[first_segments(cell, segments.len())] -= 1;
        }
        surplus == [0; 256]
    }

    /// A choice that only equals the best is worth finding once, to know that there is a tie.
    fn score_to_reach(&self) -> f64 {
        match &self.best {
            None => LOWEST_SCORE,
            Some(best) if best.is_tied => best.score + SCORE_TOLERANCE,
            Some(best) => best.score - SCORE_TOLERANCE,
        }
    }

    /// Adds the point to the strokes. A point is seldom lit, so of several lines that would do, the darkest is it. If
    /// none does, the point was not probed.
    fn with_point(&self, mut segments: SegmentLines, free: LineSet) -> Option<SegmentLines> {
        let share_lit = |line: usize| -> f64 {
            self.shares.iter().filter(|each| has(each.pattern, line)).map(|each| each.share).sum()
        };
        let mut lines: Vec<usize> = bits(free & self.points).collect();
        lines.sort_by(|&a, &b| share_lit(a).total_cmp(&share_lit(b)));
        for point in lines.into_iter().map(Some).chain([None]) {
            segments[POINT] = point;
            if self.shows_first_reading(&segments) {
                return Some(segments);
            }
        }
        None
    }

    fn record(&mut self, segments: SegmentLines, score: f64) {
        match &mut self.best {
            Some(best) if score < best.score + SCORE_TOLERANCE => best.is_tied = true,
            _ => {
                let first_patterns = self.first_patterns.to_vec();
                self.best = Some(Assignment { segments, first_patterns, score, is_tied: false });
            }
        }
    }
}
