//! Which unlabelled lines may be selects.

use std::collections::BTreeMap;

use super::visits::quantile;
use crate::capture::{Span, bits};

const MOST_GROUPS: usize = 16;

/// Sets of lines that are active one at a time and equally often, the largest first.
pub(super) fn groups(spans: &[Span], all: u64, high: bool) -> Vec<u64> {
    // A pause counts like one step of the scan.
    let cap = quantile(spans.iter().map(|span| span.end - span.start), 0.99).unwrap_or_default();
    let mut time_of: BTreeMap<u64, u64> = BTreeMap::new();
    spans
        .iter()
        .for_each(|span| *time_of.entry(span.levels.at(high) & all).or_default() += (span.end - span.start).min(cap));
    let mut together = vec![[0u64; 64]; 64];
    time_of
        .iter()
        .for_each(|(&active, time)| bits(active).for_each(|a| bits(active).for_each(|b| together[a][b] += time)));
    let turns = turn_counts(spans, all, high);
    let gap = |a: usize, b: usize| turns[a].abs_diff(turns[b]);
    let is_apart = |a: usize, b: usize| turns[b] > 1 && together[a][b] < together[a][a].min(together[b][b]) / 5;
    let mut groups = Vec::new();
    for seed in bits(all).filter(|&seed| turns[seed] > 1) {
        let mut others: Vec<usize> = bits(all).filter(|&other| is_apart(seed, other)).collect();
        others.sort_by_key(|&other| (gap(seed, other) / 2, together[seed][seed].abs_diff(together[other][other])));
        let join =
            |group: u64, other: &usize| group | u64::from(bits(group).all(|member| is_apart(member, *other))) << other;
        // Firmware that skips dark digits gives them fewer turns, so the group is also tried with those.
        groups.push(others.iter().filter(|&&other| gap(seed, other) <= 2 + turns[seed] / 4).fold(1 << seed, join));
        groups.push(others.iter().fold(1 << seed, join));
    }
    groups.retain(|group| group.count_ones() > 1);
    let votes = |group: u64| groups.iter().filter(|&&other| other == group).count();
    let mut ranked = groups.clone();
    ranked.sort_by_key(|&group| (std::cmp::Reverse((group.count_ones(), votes(group))), group));
    ranked.dedup();
    ranked.truncate(MOST_GROUPS);
    ranked
}

/// How often each line is active, not counting flashes.
fn turn_counts(spans: &[Span], all: u64, high: bool) -> Vec<usize> {
    let (mut pulses, mut since, mut before) = (vec![Vec::new(); 64], [0; 64], 0);
    for span in spans {
        let active = span.levels.at(high) & all;
        bits(active & !before).for_each(|line| since[line] = span.start);
        bits(before & !active).for_each(|line| pulses[line].push(span.start - since[line]));
        before = active;
    }
    let count = |lengths: &Vec<u64>| {
        let long = quantile(lengths.iter().copied(), 0.9).unwrap_or_default();
        lengths.iter().filter(|&&length| length >= long / 50).count()
    };
    pulses.iter().map(count).collect()
}
