//! Which unlabelled lines may be the scanned ones: those that are active one at a time, and about equally often.

use std::{cmp::Reverse, collections::BTreeMap};

use super::flashes::Usual;
use crate::capture::{
    bits::{LineSet, MAX_LINES, bits},
    direct::drive::Side,
    levels::Span,
    quantile::quantile,
};

/// How many groups are returned. Each costs several passes over the capture.
const MOST_GROUPS: usize = 16;
/// The quantile of the spans' lengths above which one is a pause. Nearly all spans may be flashes.
const PAUSE_QUANTILE: f64 = 0.99;
/// Two lines are apart if each is active this many times as long as both are. It leaves room for turns that overlap.
const APART_RATIO: u64 = 5;
/// A line that shares one tick in this many with the rest of its group may be a stranger that is seldom active.
const TICKS_PER_SHARED: u64 = 20;
/// By how many turns the lines of one scan may differ, since the capture may begin and end in mid-scan.
const SPARE_TURNS: usize = 2;
/// They may also differ by one turn in this many, as when some turns are too faint to count.
const TURNS_PER_MISS: usize = 4;

/// What the lines do at one polarity.
struct Evidence {
    lines: LineSet,
    /// How often each line becomes active, not counting flashes.
    turns: Vec<usize>,
    /// For each two lines, the ticks for which both are active.
    together: Vec<[u64; MAX_LINES]>,
}

/// Sets of lines that take turns. The largest come first, and of those the ones that the most lines lead to.
pub fn taking_turns(side: Side, spans: &[Span]) -> Vec<LineSet> {
    let evidence =
        Evidence { lines: side.lines, turns: turn_counts(side, spans), together: time_together(side, spans) };
    let mut votes: BTreeMap<LineSet, usize> = BTreeMap::new();
    for seed in bits(side.lines).filter(|&seed| evidence.takes_turns(seed)) {
        for group in evidence.groups_around(seed) {
            *votes.entry(group).or_default() += 1;
        }
    }
    let mut groups: Vec<LineSet> = votes.keys().copied().filter(|group| group.count_ones() > 1).collect();
    groups.sort_by_key(|group| Reverse((group.count_ones(), votes[group])));
    groups.truncate(MOST_GROUPS);
    groups
}

impl Evidence {
    fn takes_turns(&self, line: usize) -> bool {
        self.turns[line] > 1
    }

    fn time_active(&self, line: usize) -> u64 {
        self.together[line][line]
    }

    fn are_apart(&self, line: usize, other: usize) -> bool {
        self.together[line][other] < self.time_active(line).min(self.time_active(other)) / APART_RATIO
    }

    /// The group of `seed` and the lines with about as many turns. Firmware that skips dark digits gives them fewer
    /// turns, so there is a second group that has those too, and a third without the strangers that this lets in.
    fn groups_around(&self, seed: usize) -> [LineSet; 3] {
        let turns_off = |other: usize| self.turns[seed].abs_diff(self.turns[other]);
        let time_off = |other: usize| self.time_active(seed).abs_diff(self.time_active(other));
        let mut others: Vec<usize> =
            bits(self.lines).filter(|&other| self.takes_turns(other) && self.are_apart(seed, other)).collect();
        // The lines that are most like the seed get to join first.
        others.sort_by_key(|&other| (turns_off(other) / SPARE_TURNS, time_off(other)));
        let most_turns_off = SPARE_TURNS + self.turns[seed] / TURNS_PER_MISS;
        let as_frequent = others.iter().copied().filter(|&other| turns_off(other) <= most_turns_off);
        let widest = self.grow(seed, others.iter().copied());
        [self.grow(seed, as_frequent), widest, self.without_strangers(widest)]
    }

    /// A stranger overlaps each line of a scan only a little, but all of them together for much of its time.
    fn without_strangers(&self, group: LineSet) -> LineSet {
        let shared = |line: usize| bits(group & !(1 << line)).map(|other| self.together[line][other]).sum::<u64>();
        let ticks_per_shared = |&line: &usize| self.time_active(line) / shared(line).max(1);
        let suspects = bits(group).filter(|line| shared(*line) > 0 && ticks_per_shared(line) < TICKS_PER_SHARED);
        match suspects.min_by_key(ticks_per_shared) {
            Some(stranger) => self.without_strangers(group & !(1 << stranger)),
            None => group,
        }
    }

    /// `seed`, and each of `others` that is apart from all that joined before it.
    fn grow(&self, seed: usize, others: impl Iterator<Item = usize>) -> LineSet {
        let mut group = 1 << seed;
        for other in others {
            if bits(group).all(|member| self.are_apart(member, other)) {
                group |= 1 << other;
            }
        }
        group
    }
}

fn time_together(side: Side, spans: &[Span]) -> Vec<[u64; MAX_LINES]> {
    // A pause counts like one step of the scan.
    let longest_step = quantile(spans.iter().map(Span::length), PAUSE_QUANTILE).unwrap_or_default();
    // The same few sets of lines come again and again, so each is added up before its pairs are.
    let mut time_by_set: BTreeMap<LineSet, u64> = BTreeMap::new();
    for span in spans {
        *time_by_set.entry(side.active_in(span)).or_default() += span.length().min(longest_step);
    }
    let mut together = vec![[0; MAX_LINES]; MAX_LINES];
    for (active, time) in time_by_set {
        for line in bits(active) {
            for other in bits(active) {
                together[line][other] += time;
            }
        }
    }
    together
}

fn turn_counts(side: Side, spans: &[Span]) -> Vec<usize> {
    let mut pulse_lengths = vec![Vec::new(); MAX_LINES];
    let mut active_since = [0; MAX_LINES];
    let mut active_before = 0;
    for span in spans {
        let active = side.active_in(span);
        for line in bits(active & !active_before) {
            active_since[line] = span.start;
        }
        for line in bits(active_before & !active) {
            pulse_lengths[line].push(span.start - active_since[line]);
        }
        active_before = active;
    }
    let lasting = |lengths: &Vec<u64>| {
        let usual = Usual::of(lengths.iter().copied());
        lengths.iter().filter(|&&length| !usual.is_flash(length)).count()
    };
    pulse_lengths.iter().map(lasting).collect()
}
