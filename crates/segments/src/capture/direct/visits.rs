//! A scan as a series of visits: the time from selecting some lines to selecting others.

use crate::capture::bits;

/// How many times shorter than is usual a visit is if it comes from lines that did not switch together.
const STRAY: u64 = 12;

/// A time during which the same LEDs are lit: those on both a line of `key` and a line of `data`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drive {
    pub start: u64,
    pub end: u64,
    pub key: u64,
    pub data: u64,
}

impl Drive {
    pub fn length(&self) -> u64 {
        self.end - self.start
    }

    /// Lengthens `current` by this, or replaces it and returns it.
    #[inline]
    pub fn follow(self, current: &mut Option<Self>) -> Option<Self> {
        match current {
            Some(current) if (current.key, current.data) == (self.key, self.data) => {
                current.end = self.end;
                None
            }
            _ => current.replace(self),
        }
    }
}

#[derive(Clone)]
pub(super) struct Visit {
    pub key: u64,
    pub start: u64,
    /// Ticks for which it was selected. A dimmed select pulses within a visit.
    pub on: u64,
    /// The data lines that were ever active, and for how long.
    pub touched: u64,
    pub lit: [u64; 64],
}

impl Visit {
    pub const NONE: Self = Self { key: 0, start: 0, on: 0, touched: 0, lit: [0; 64] };

    /// Whether `drive` begins another visit. One that outlasts `longest` is several.
    pub fn is_ended_by(&self, drive: &Drive, longest: u64) -> bool {
        self.key != 0 && drive.key != 0 && (drive.key != self.key || drive.start - self.start > longest)
    }

    pub fn add(&mut self, drive: &Drive) {
        if self.key == 0 {
            (self.key, self.start) = (drive.key, drive.start);
        }
        if drive.key != 0 {
            (self.on, self.touched) = (self.on + drive.length(), self.touched | drive.data);
            bits(drive.data).for_each(|line| self.lit[line] += drive.length());
        }
    }

    pub fn clear(&mut self) {
        bits(self.touched).for_each(|line| self.lit[line] = 0);
        (self.key, self.on, self.touched) = (0, 0, 0);
    }

    pub fn peak(&self) -> u64 {
        bits(self.touched).map(|line| self.lit[line]).max().unwrap_or_default()
    }

    /// The lines that were lit for more than half of `full`.
    pub fn pattern(&self, full: u64) -> u64 {
        bits(self.touched).filter(|&line| self.lit[line] > full / 2).fold(0, |pattern, line| pattern | 1 << line)
    }
}

/// The lengths of the last visits, which tell a stray one even when the brightness changes.
#[derive(Clone)]
pub(super) struct Strays([u64; 16]);

impl Strays {
    pub fn new(usual: u64) -> Self {
        Self([usual; 16])
    }

    pub fn includes(&mut self, visit: &Visit) -> bool {
        self.0.rotate_left(1);
        self.0[15] = visit.on;
        self.0.iter().filter(|&&other| other / STRAY > visit.on).count() >= 6
    }
}

/// Calls `found` with each visit, strays too.
pub(super) fn each_visit(drives: &[Drive], mut found: impl FnMut(&Visit)) {
    let mut visit = Visit::NONE;
    for drive in drives {
        if visit.is_ended_by(drive, u64::MAX) {
            found(&visit);
            visit.clear();
        }
        visit.add(drive);
    }
    if visit.key != 0 {
        found(&visit);
    }
}

/// The usual ticks of a whole scan and of one visit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    pub period: u64,
    pub dwell: u64,
}

impl Pace {
    pub fn of(drives: &[Drive]) -> Self {
        let mut visits = Vec::new();
        each_visit(drives, |visit| visits.push((visit.key, visit.start, visit.on)));
        // Up to two visits in three may be strays.
        let dwell = quantile(visits.iter().map(|&(.., on)| on), 0.7).unwrap_or_default();
        visits.retain(|&(.., on)| on >= dwell / STRAY);
        visits.dedup_by_key(|(key, ..)| *key);
        let mut last_start = [None; 64];
        let cycles = visits
            .iter()
            .filter_map(|&(key, start, _)| Some(start - last_start[key.trailing_zeros() as usize].replace(start)?));
        if visits.len() > 1 {
            return Self { period: quantile(cycles, 0.5).unwrap_or(dwell.saturating_mul(visits.len() as u64)), dwell };
        }
        // One select alone can only pulse.
        let rises: Vec<u64> = drives.windows(2).filter(|pair| pair[0].key == 0).map(|pair| pair[1].start).collect();
        Self { period: quantile(rises.windows(2).map(|pair| pair[1] - pair[0]), 0.5).unwrap_or_default(), dwell: 0 }
    }
}

pub(super) fn quantile(values: impl Iterator<Item = u64>, share: f64) -> Option<u64> {
    let mut values: Vec<u64> = values.collect();
    let rank = (values.len().checked_sub(1)? as f64 * share).round() as usize;
    Some(*values.select_nth_unstable(rank).1)
}
