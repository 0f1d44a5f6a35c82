//! Totals over the visits that changed nothing: the refresh rate, the duty and the ghosts.

use super::visit::Visit;
use crate::capture::{
    bits::{LineSet, MAX_LINES, bits},
    direct::drive::Matrix,
    rate::Rate,
};

/// Times are in ticks.
pub struct Measures {
    /// For each scanned line.
    totals: Vec<Totals>,
    /// How many visits were added, each with the scan that it ended.
    scans: u64,
    /// The time for which no image held.
    pub unsteady: u64,
}

#[derive(Clone)]
struct Totals {
    dwell: u64,
    /// How long its turns had begun while another line was late.
    shared: u64,
    /// From each of its visits to the next.
    scan_time: u64,
    /// How many turns it has had.
    turns: u64,
    /// How often it was still active when the next line's turn began, and for how long in all.
    handovers: u64,
    handover_time: u64,
    /// For each data line, how long its LED had current while it counted as dark.
    ghost_time: [u64; MAX_LINES],
}

/// An LED that has some current while it counts as dark.
pub struct Ghost {
    pub scanned_line: usize,
    pub data_line: usize,
    /// Of a lit LED's brightness.
    pub percent: f64,
}

/// A line that is still active when the next one's turn has begun.
pub struct Overlap {
    pub line: usize,
    /// The mean over its turns.
    pub ticks: u64,
    /// Of the time that it has to itself.
    pub percent: f64,
}

impl Measures {
    pub(super) fn new() -> Self {
        let nothing = Totals {
            dwell: 0,
            shared: 0,
            scan_time: 0,
            turns: 0,
            handovers: 0,
            handover_time: 0,
            ghost_time: [0; MAX_LINES],
        };
        Self { totals: vec![nothing; MAX_LINES], scans: 0, unsteady: 0 }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.scans == 0
    }

    /// Adds a visit that lit `pattern`, came `scan` ticks after its line's last, and followed a handover of `shared`.
    pub(super) fn add(&mut self, visit: &Visit, pattern: LineSet, scan: u64, shared: u64) {
        self.scans += 1;
        let totals = &mut self.totals[visit.line()];
        totals.turns += 1;
        totals.dwell += visit.dwell;
        totals.shared += shared;
        totals.scan_time = totals.scan_time.saturating_add(scan);
        for line in bits(visit.touched & !pattern) {
            totals.ghost_time[line] += visit.data_time[line];
        }
    }

    /// Adds a handover in which `line` was the one to let go.
    pub(super) fn add_handover(&mut self, line: usize, dwell: u64) {
        self.totals[line].handovers += 1;
        self.totals[line].handover_time += dwell;
    }

    /// The lines that overlap the next in most of their turns.
    pub fn overlaps(&self) -> impl Iterator<Item = Overlap> {
        let usually_late = self
            .totals
            .iter()
            .enumerate()
            .filter(|(_, totals)| totals.turns > 0 && 2 * totals.handovers > totals.turns);
        usually_late.map(|(line, totals)| {
            let ticks = totals.handover_time / totals.handovers;
            Overlap { line, ticks, percent: percent(ticks, totals.dwell / totals.turns) }
        })
    }

    /// `None` if no whole scan was seen.
    pub fn scans_a_second(&self, rate: Rate) -> Option<f64> {
        let seconds: f64 = self.totals.iter().map(|totals| rate.seconds(totals.scan_time)).sum();
        (seconds > 0.0).then(|| self.scans as f64 / seconds)
    }

    pub fn time_active(&self, scanned_line: usize) -> u64 {
        self.totals[scanned_line].dwell
    }

    /// The percentage of the time that a scanned line's turns take.
    pub fn duty(&self, scanned_line: usize) -> f64 {
        let totals = &self.totals[scanned_line];
        percent(totals.dwell + totals.shared, totals.scan_time)
    }

    pub fn brightest_ghost(&self, matrix: &Matrix) -> Option<Ghost> {
        let mut ghosts = Vec::new();
        for scanned_line in bits(matrix.scanned.lines) {
            let totals = &self.totals[scanned_line];
            for data_line in bits(matrix.data.lines) {
                let percent = percent(totals.ghost_time[data_line], totals.dwell);
                ghosts.push(Ghost { scanned_line, data_line, percent });
            }
        }
        ghosts.into_iter().max_by(|a, b| a.percent.total_cmp(&b.percent))
    }
}

fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}
