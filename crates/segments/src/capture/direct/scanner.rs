//! What the eye makes of a scanned display.
//!
//! Each visit sets its lines' part of an image. The image counts only once a whole scan has passed without changing it,
//! so a reading that changes in mid-scan is never mixed with the one before.

use super::visits::{Drive, Pace, Strays, Visit};
use crate::capture::{bits, rate::Rate};

/// For each scanned line, the data lines that are lit with it.
pub(super) type Image = [u64; 64];

/// Takes the time from which an image holds, or from which none does.
pub(super) type Sink<'a> = dyn FnMut(u64, Option<&Image>) + 'a;

/// Seconds for which the eye bridges a pause in the scan. A simulation's far faster scan gets no such grace.
const PERSISTENCE: f64 = 0.025;
const SIMULATED_PERIOD: f64 = 0.0002;

/// Totals over the visits that changed nothing.
pub(super) struct Measures {
    pub on: [u64; 64],
    /// By scanned line and data line, the time lit of LEDs that count as dark.
    pub ghosts: Box<[[u64; 64]; 64]>,
    /// The sum of the scans' lengths as each line saw them, and their number.
    pub scanned: [u64; 64],
    pub scans: u64,
    pub unsteady: u64,
}

#[derive(Clone, Copy)]
struct Seen {
    start: u64,
    /// The longest that one of its LEDs was lit, in ticks and as a share of the visit.
    peak: u64,
    share: f64,
}

/// Changes that are not yet known to be complete.
#[derive(Clone, Copy)]
struct Change {
    first: u64,
    last: u64,
    visited_since: u64,
}

pub(super) struct Scanner {
    pub measures: Measures,
    lines: u64,
    rate: Rate,
    period: u64,
    visit: Visit,
    last_key: u64,
    strays: Strays,
    image: Image,
    seen: [Option<Seen>; 64],
    change: Option<Change>,
}

impl Scanner {
    pub fn new(lines: u64, pace: Pace, rate: Rate) -> Self {
        let measures =
            Measures { on: [0; 64], ghosts: Box::new([[0; 64]; 64]), scanned: [0; 64], scans: 0, unsteady: 0 };
        let strays = Strays::new(pace.dwell);
        Self {
            measures,
            lines,
            rate,
            period: pace.period,
            visit: Visit::NONE,
            last_key: 0,
            strays,
            image: [0; 64],
            seen: [None; 64],
            change: None,
        }
    }

    /// How long an LED seems lit after its last visit.
    fn afterglow(&self) -> u64 {
        let is_real = self.rate.seconds(self.period) >= SIMULATED_PERIOD;
        self.period.saturating_mul(3).max(if is_real { self.rate.ticks(PERSISTENCE) } else { 0 })
    }

    pub fn push(&mut self, drive: &Drive, sink: &mut Sink) {
        if drive.length() > self.afterglow() {
            // The scan has stopped, so what is lit is all there is.
            self.finish(sink);
            self.image = std::array::from_fn(|line| if drive.key >> line & 1 == 1 { drive.data } else { 0 });
            sink(drive.start, Some(&self.image));
            (self.image, self.seen, self.last_key) = ([0; 64], [None; 64], 0);
            return;
        }
        if self.visit.is_ended_by(drive, self.period.saturating_add(self.period / 2)) {
            self.end_visit(sink);
        }
        self.visit.add(drive);
    }

    pub fn finish(&mut self, sink: &mut Sink) {
        self.end_visit(sink);
        match self.change {
            Some(change) if change.visited_since == self.lines && self.lines.count_ones() > 1 => {
                self.confirm(change, sink)
            }
            Some(change) if change.last - change.first > self.period.saturating_mul(2) => {
                self.measures.unsteady += change.last - change.first;
                sink(change.first, None);
            }
            _ => {}
        }
        self.change = None;
    }

    fn end_visit(&mut self, sink: &mut Sink) {
        if self.visit.on > 0 && !self.strays.includes(&self.visit) {
            self.take_visit(sink);
        }
        self.visit.clear();
    }

    fn take_visit(&mut self, sink: &mut Sink) {
        let Visit { key, start, on, .. } = self.visit;
        let (peak, is_first) = (self.visit.peak(), self.last_key == 0);
        let now = Seen { start, peak, share: peak as f64 / on as f64 };
        let before =
            self.seen[key.trailing_zeros() as usize].filter(|_| key != self.last_key).map(|seen| start - seen.start);
        if is_first {
            // Until every line has had its turn, a faint one is measured against full brightness.
            bits(self.lines).for_each(|line| self.seen[line] = Some(Seen { start, peak: u64::MAX, share: 1.0 }));
            self.change = Some(Change { first: start, last: start, visited_since: 0 });
        }
        bits(key).for_each(|line| self.seen[line] = Some(now));
        let (mut brightest, mut lit_lines, afterglow) = (now, 0, self.afterglow());
        for line in bits(self.lines) {
            match self.seen[line] {
                Some(seen) if start - seen.start > afterglow => {
                    self.seen[line] = None;
                    self.paint(1 << line, 0, seen.start.saturating_add(self.period).min(start));
                }
                Some(seen) => {
                    (brightest.peak, brightest.share) = (brightest.peak.max(seen.peak), brightest.share.max(seen.share))
                }
                None => {}
            }
            lit_lines |= u64::from(self.image[line] != 0) << line;
        }
        let is_lit =
            now.share >= (0.4 * brightest.share).max(0.02) || (peak >= brightest.peak / 2 && now.share >= 0.02);
        let pattern = if is_lit { self.visit.pattern(peak) } else { 0 };
        if !self.paint(key, pattern, start) {
            self.measure(pattern, before);
        }
        self.last_key = key;
        if let Some(change) = &mut self.change {
            let is_round = change.visited_since & key != 0;
            change.visited_since |= key;
            if is_round && lit_lines & !change.visited_since == 0 {
                let change = *change;
                self.confirm(change, sink);
            }
        }
    }

    /// Whether that changed the image.
    fn paint(&mut self, lines: u64, pattern: u64, time: u64) -> bool {
        let changed = bits(lines)
            .fold(false, |changed, line| (std::mem::replace(&mut self.image[line], pattern) != pattern) | changed);
        if changed {
            let (first, last) =
                self.change.map_or((time, time), |change| (change.first.min(time), change.last.max(time)));
            self.change = Some(Change { first, last, visited_since: 0 });
        }
        changed
    }

    fn measure(&mut self, pattern: u64, scan: Option<u64>) {
        let (line, visit) = (self.visit.key.trailing_zeros() as usize, &self.visit);
        let scan = scan.or((self.lines.count_ones() == 1).then_some(self.period));
        let Some(scan) = scan.filter(|_| self.change.is_none() || self.measures.scans > 0) else { return };
        if self.lines.count_ones() > 1 {
            // The pace may drift, or change for good.
            self.period = self.period - self.period / 8 + scan.min(self.period.saturating_mul(4)) / 8;
        }
        self.measures.scans += 1;
        self.measures.scanned[line] = self.measures.scanned[line].saturating_add(scan);
        self.measures.on[line] += visit.on;
        bits(visit.touched & !pattern).for_each(|data| self.measures.ghosts[line][data] += visit.lit[data]);
    }

    fn confirm(&mut self, change: Change, sink: &mut Sink) {
        let was_unsteady = change.last - change.first > self.afterglow().saturating_add(self.period);
        if was_unsteady {
            self.measures.unsteady += change.last - change.first;
            sink(change.first, None);
        }
        sink(if was_unsteady { change.last } else { change.first }, Some(&self.image));
        self.change = None;
    }
}
