//! Which of the lines that are not scanned belong to the display, and which are strangers, such as a clock or a UART.

use std::{cmp::Reverse, ops::Range};

use crate::capture::{
    bits::{LineSet, MAX_LINES, bits, has, set_of},
    direct::{
        drive::{Matrix, Side},
        scan::{Strays, each_visit, usual_dwell},
    },
    levels::Span,
    quantile::{MEDIAN, quantile},
};

/// The place, among the busiest lines, of one that is surely a segment: a digit that changes has about so many that do.
const SURE_SEGMENT_RANK: usize = 6;
/// How many times as often as that one a stranger changes. The busiest segment changes only a few times as often.
const STRANGER_RATIO: usize = 8;

/// The quantiles of a line's percentages that stand for its dimmest and brightest. They pass over a few broken visits.
const DIMMEST_QUANTILE: f64 = 0.01;
const BRIGHTEST_QUANTILE: f64 = 0.99;
/// A line is lit only sometimes if its brightest is over this many times its dimmest, with the margin below.
const SWING_RATIO: u64 = 2;
/// In percent of a visit. It keeps a line that has only ghosts from counting as lit sometimes.
const SWING_MARGIN: u64 = 2;
/// In tenths of a lit LED's brightness: too bright for a ghost, and too dim to be lit.
const HALF_LIT: Range<u64> = 3..7;
/// In the same tenths: brighter than the display's dimming lets an LED be.
const OVERLIT: u64 = 15;
/// A data line is odd in at most one visit of this many. It is odd once for each digit whose reading changes.
const VISITS_PER_ODDITY: usize = 6;

pub(super) struct Survey {
    /// Without the strangers.
    pub matrix: Matrix,
    /// The scanned lines, in the order of their first turns.
    pub turns: Vec<usize>,
}

/// What the data lines did in one turn of one scanned line.
struct Sample {
    scanned_line: usize,
    /// For each data line, the percentage of the visit for which it was active.
    percents: [u8; MAX_LINES],
}

pub(super) fn survey(matrix: Matrix, spans: &[Span]) -> Survey {
    let with_data = |lines| Matrix { data: Side { lines, ..matrix.data }, ..matrix };
    if matrix.scanned.lines == 0 {
        return Survey { matrix: with_data(calm_lines(matrix.data.lines, spans)), turns: Vec::new() };
    }
    let samples = samples(matrix, spans);
    let full = full_percent(matrix.data.lines, &samples);
    let steady = bits(matrix.data.lines).filter(|&line| is_steady(line, &samples, full));
    let mut turns: Vec<usize> = bits(matrix.scanned.lines).collect();
    turns.sort_by_key(|&line| samples.iter().position(|sample| sample.scanned_line == line));
    Survey { matrix: with_data(set_of(steady)), turns }
}

/// With no scan to go by, the display's lines are those that do not change far more often than a segment.
fn calm_lines(lines: LineSet, spans: &[Span]) -> LineSet {
    let changes = |line: usize| {
        spans.array_windows().filter(|[span, next]| has(span.levels.high ^ next.levels.high, line)).count()
    };
    let mut counts: Vec<usize> = bits(lines).map(changes).collect();
    counts.sort_unstable_by_key(|&count| Reverse(count));
    let Some(segment_changes) = counts.get(SURE_SEGMENT_RANK - 1) else { return lines };
    // One is added, since that segment may never change in a short capture.
    let most_changes = STRANGER_RATIO * (segment_changes + 1);
    set_of(bits(lines).filter(|&line| changes(line) <= most_changes))
}

/// One for each visit to a single line that is no stray.
fn samples(matrix: Matrix, spans: &[Span]) -> Vec<Sample> {
    let drives = matrix.drives(spans);
    let mut strays = Strays::new(usual_dwell(&drives));
    let mut samples = Vec::new();
    each_visit(&drives, |visit| {
        if strays.is_stray(visit.dwell) || visit.scanned.count_ones() > 1 || visit.dwell == 0 {
            return;
        }
        let mut percents = [0; MAX_LINES];
        for line in bits(visit.touched) {
            percents[line] = (100.0 * visit.data_time[line] as f64 / visit.dwell as f64) as u8;
        }
        samples.push(Sample { scanned_line: visit.line(), percents });
    });
    samples
}

/// The percentage of a visit for which a lit LED has current. The display may be dimmed, so it comes from the lines
/// that are lit only sometimes.
fn full_percent(lines: LineSet, samples: &[Sample]) -> u64 {
    let percent_when_lit = |line: usize| {
        let percents = || samples.iter().map(|sample| u64::from(sample.percents[line]));
        let dimmest = quantile(percents(), DIMMEST_QUANTILE)?;
        let brightest = quantile(percents(), BRIGHTEST_QUANTILE)?;
        (brightest > SWING_RATIO * dimmest + SWING_MARGIN).then_some(brightest)
    };
    quantile(bits(lines).filter_map(percent_when_lit), MEDIAN).unwrap_or(100)
}

/// Whether a line behaves like a data line: in most visits it is plainly lit or dark, and as it was a scan before.
fn is_steady(line: usize, samples: &[Sample], full_percent: u64) -> bool {
    let mut lit_in_last_turn = [None; MAX_LINES];
    let mut oddities = 0;
    for sample in samples {
        let percent = u64::from(sample.percents[line]);
        let is_lit = percent > full_percent / 2;
        let was_lit = lit_in_last_turn[sample.scanned_line].replace(is_lit);
        let has_flipped = was_lit.is_some_and(|was_lit| was_lit != is_lit);
        let tenths = 10 * percent / full_percent;
        if has_flipped || HALF_LIT.contains(&tenths) || tenths >= OVERLIT {
            oddities += 1;
        }
    }
    oddities <= samples.len() / VISITS_PER_ODDITY
}
