//! The levels of the lines over time, which is all that a file gives the decoders.

use super::bits::{LineSet, MAX_LINES, bits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    High,
    Low,
}

impl Level {
    /// In the order in which they are tried.
    pub const BOTH: [Self; 2] = [Self::High, Self::Low];
}

/// A line that is in no set is floating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Levels {
    pub high: LineSet,
    pub low: LineSet,
    /// A simulator's `x`.
    pub unknown: LineSet,
}

impl Levels {
    pub const UNKNOWN: Self = Self { high: 0, low: 0, unknown: LineSet::MAX };

    pub fn only(self, lines: LineSet) -> Self {
        Self { high: self.high & lines, low: self.low & lines, unknown: self.unknown & lines }
    }

    pub fn at(self, level: Level) -> LineSet {
        match level {
            Level::High => self.high,
            Level::Low => self.low,
        }
    }
}

/// A time, in ticks, during which no line changes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub start: u64,
    pub end: u64,
    pub levels: Levels,
}

impl Span {
    pub fn length(&self) -> u64 {
        self.end - self.start
    }
}

/// The spans as they would be if there were only these `lines`.
pub(super) fn narrowed(spans: &[Span], lines: LineSet) -> impl Iterator<Item = Span> {
    let runs = spans.chunk_by(move |span, next| span.levels.only(lines) == next.levels.only(lines));
    runs.map(move |run| Span { start: run[0].start, end: run[run.len() - 1].end, levels: run[0].levels.only(lines) })
}

/// The same in place, since the spans that are held back take megabytes.
pub(super) fn narrow(spans: &mut Vec<Span>, lines: LineSet) {
    spans.iter_mut().for_each(|span| span.levels = span.levels.only(lines));
    spans.dedup_by(|next, span| {
        let is_same = span.levels == next.levels;
        if is_same {
            span.end = next.end;
        }
        is_same
    });
}

/// How often each line goes low or stops being so.
pub(super) fn change_counts(spans: &[Span]) -> [usize; MAX_LINES] {
    let mut counts = [0; MAX_LINES];
    for [span, next] in spans.array_windows() {
        bits(span.levels.low ^ next.levels.low).for_each(|line| counts[line] += 1);
    }
    counts
}
