//! Telling a chip and its pins from what passes on the lines.
//!
//! Each chip is run on each likely choice of the busiest lines. It fits if it takes many bytes for its digits, and
//! finds few faults.

use std::cmp::Reverse;

use super::{run::Lesson, select::is_in_step};
use crate::capture::{
    bits::set_of,
    chips::{Bus, Family},
    decoder::Setting,
    levels::{Span, change_counts, narrowed},
    plan::Hookup,
};

/// How many of the busiest lines are tried, which is all that a cheap analyser has.
const MOST_LINES: usize = 8;
/// How many changes of its pins each choice is run on. They hold a set-up and dozens of digits.
const CHANGES_TRIED: usize = 12_000;
/// A select changes at most once in this many changes of its clock, since a write has at least eight bits.
const CLOCKS_PER_SELECT: usize = 6;
/// A chip fits if it takes this many bytes for each fault that it finds.
const TAKEN_PER_DOUBT: u64 = 2;
/// Fewer bytes than this may be chance, among so many choices.
const FEWEST_TAKEN: u64 = 3;
/// How many bytes a fault outweighs, between two chips that fit.
const DOUBT_WEIGHT: i64 = 3;

/// What came of running a chip on some lines.
pub(in crate::capture) struct Trial {
    pub hookup: Hookup,
    taken: u64,
    numerals: u64,
    doubts: u64,
    /// Whether its select may be a line that has nothing to do with its clock.
    has_stray_select: bool,
}

impl Trial {
    pub fn of(hookup: Hookup, setting: &Setting) -> Self {
        Self::on(&own_spans(&hookup.pins, setting), hookup, setting)
    }

    fn on(spans: &[Span], hookup: Hookup, setting: &Setting) -> Self {
        let tally = Lesson::learn(&hookup, spans, setting).start().through(spans).tally;
        let has_stray_select = matches!(hookup.pins[..], [clock, _, select] if !is_in_step(clock, select, spans));
        Self { hookup, taken: tally.taken, numerals: tally.numerals, doubts: tally.doubts(), has_stray_select }
    }

    pub fn fits(&self) -> bool {
        self.taken > 0 && TAKEN_PER_DOUBT * self.doubts <= self.taken
    }

    pub fn is_faultless(&self) -> bool {
        self.fits() && self.doubts == 0
    }

    /// Whether there is nothing to go by, as when the capture has only a set-up.
    pub fn is_blank(&self) -> bool {
        self.taken == 0 && self.doubts == 0
    }

    pub fn family(&self) -> Family {
        self.hookup.bus.model().family
    }

    /// Lower is likelier.
    pub fn rank(&self) -> impl Ord + use<> {
        let score = (self.taken + self.numerals) as i64 - DOUBT_WEIGHT * self.doubts as i64;
        // Commands that all make sense are no chance, even if the firmware is slow to let go of the select.
        let is_chance = self.has_stray_select && !(self.family() == Family::Driver && self.is_faultless());
        (!self.fits(), is_chance, self.family(), Reverse(score))
    }
}

fn own_spans(pins: &[usize], setting: &Setting) -> Vec<Span> {
    narrowed(setting.spans, set_of(pins.iter().copied())).take(CHANGES_TRIED).collect()
}

/// Every chip and choice of pins that `is_allowed` and fits, with the likeliest first.
pub(in crate::capture) fn search(setting: &Setting, is_allowed: impl Fn(&Hookup) -> bool) -> Vec<Trial> {
    let mut trials = Vec::new();
    for pins in choices(setting.spans) {
        let buses = Bus::all().filter(|bus| bus.model().pins.len() == pins.len());
        let hookups: Vec<Hookup> = buses.map(|bus| Hookup { bus, pins: pins.clone() }).filter(&is_allowed).collect();
        if !hookups.is_empty() {
            let spans = own_spans(&pins, setting);
            trials.extend(hookups.into_iter().map(|hookup| Trial::on(&spans, hookup, setting)));
        }
    }
    trials.retain(|trial| trial.fits() && trial.taken >= FEWEST_TAKEN);
    trials.sort_by_key(|trial| (trial.rank(), trial.hookup.bus as usize));
    trials
}

/// One line alone; a clock and its data; or those and a select. Data never changes more often than its clock.
fn choices(spans: &[Span]) -> Vec<Vec<usize>> {
    let changes = change_counts(spans);
    let mut lines: Vec<usize> = (0..changes.len()).filter(|&line| changes[line] > 1).collect();
    lines.sort_by_key(|&line| Reverse(changes[line]));
    lines.truncate(MOST_LINES);
    let mut choices = Vec::new();
    for (rank, &clock) in lines.iter().enumerate() {
        choices.push(vec![clock]);
        for &data in &lines[rank + 1..] {
            choices.push(vec![clock, data]);
            let may_select =
                |select: &&usize| **select != data && CLOCKS_PER_SELECT * changes[**select] <= changes[clock];
            choices.extend(lines.iter().filter(may_select).map(|&select| vec![clock, data, select]));
        }
    }
    choices
}
