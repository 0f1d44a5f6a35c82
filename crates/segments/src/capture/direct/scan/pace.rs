//! How fast a display is scanned, and the times that follow from that.

use super::visit::{Handovers, each_visit, is_dwarfed};
use crate::capture::{
    bits::{LineSet, MAX_LINES},
    direct::drive::Drive,
    quantile::{MEDIAN, quantile},
    rate::Rate,
};

/// The quantile of the visits' dwells that is the usual one. Up to two visits in three may be strays.
const USUAL_DWELL_QUANTILE: f64 = 0.7;
/// For how many scans an LED seems lit after its last visit, so that a late or missed turn does not put it out.
const AFTERGLOW_SCANS: u64 = 3;
/// Seconds for which the eye bridges a pause in the scan.
const PERSISTENCE: f64 = 0.025;
/// A scan that takes fewer seconds than this is a simulation's. Its readings are as brief, so it gets no persistence.
const FASTEST_REAL_SCAN: f64 = 0.0002;
/// Over about how many visits the period follows a change, so that one late turn hardly moves it.
const SMOOTHING_VISITS: u64 = 8;
/// A scan counts as at most this many periods, since a longer one is a pause and no change of pace.
const SLOWEST_SCAN_PERIODS: u64 = 4;

/// Times are in ticks.
pub(super) struct Pace {
    /// The usual time of a whole scan.
    pub period: u64,
    /// The usual dwell of a visit at the start of the capture, or 0 if no lines take turns.
    pub first_dwell: u64,
    rate: Rate,
    persistence: u64,
}

/// What the pace needs to know of a visit.
struct Turn {
    scanned: LineSet,
    start: u64,
    dwell: u64,
}

/// The visits that are no strays or handovers, without those that go on where the one before left off.
struct Turns {
    turns: Vec<Turn>,
    usual_dwell: u64,
}

impl Turns {
    fn of(drives: &[Drive]) -> Self {
        let mut turns = Vec::new();
        let mut handovers = Handovers::AT_START;
        each_visit(drives, |visit| {
            if handovers.late_lines(visit).is_none() {
                turns.push(Turn { scanned: visit.scanned, start: visit.start, dwell: visit.dwell });
            }
        });
        let usual_dwell = quantile(turns.iter().map(|turn| turn.dwell), USUAL_DWELL_QUANTILE).unwrap_or_default();
        turns.retain(|turn| !is_dwarfed(turn.dwell, usual_dwell));
        turns.dedup_by_key(|turn| turn.scanned);
        if turns.len() < 2 {
            return Self { turns: Vec::new(), usual_dwell: 0 };
        }
        Self { turns, usual_dwell }
    }

    /// The usual time from a line's turn to its next. If no line has two, the capture is taken to be one scan.
    fn period(&self) -> u64 {
        let mut last_starts = [None; MAX_LINES];
        let mut scans = Vec::new();
        for turn in &self.turns {
            if let Some(last_start) = last_starts[turn.scanned.trailing_zeros() as usize].replace(turn.start) {
                scans.push(turn.start - last_start);
            }
        }
        quantile(scans.into_iter(), MEDIAN).unwrap_or(self.usual_dwell.saturating_mul(self.turns.len() as u64))
    }
}

/// The usual dwell of a visit in ticks, or 0 if no lines take turns.
pub fn usual_dwell(drives: &[Drive]) -> u64 {
    Turns::of(drives).usual_dwell
}

/// The usual time from the end of one gap to the end of the next.
fn pulse_period(drives: &[Drive]) -> u64 {
    let rises: Vec<u64> =
        drives.array_windows().filter(|[before, _]| before.is_gap()).map(|[_, after]| after.start).collect();
    quantile(rises.array_windows().map(|[rise, next]| next - rise), MEDIAN).unwrap_or_default()
}

impl Pace {
    pub fn of(drives: &[Drive], rate: Rate) -> Self {
        let turns = Turns::of(drives);
        // One scanned line alone takes no turns, and can only pulse.
        let period = if turns.turns.is_empty() { pulse_period(drives) } else { turns.period() };
        Self { period, first_dwell: turns.usual_dwell, rate, persistence: rate.ticks(PERSISTENCE) }
    }

    /// Moves the period towards a scan that was just seen, since the pace may drift, or change for good.
    pub fn follow(&mut self, scan: u64) {
        let scan = scan.min(self.period.saturating_mul(SLOWEST_SCAN_PERIODS));
        self.period = self.period - self.period / SMOOTHING_VISITS + scan / SMOOTHING_VISITS;
    }

    /// How long an LED seems lit after its last visit.
    pub fn afterglow(&self) -> u64 {
        let scans = self.period.saturating_mul(AFTERGLOW_SCANS);
        let is_simulated = self.rate.seconds(self.period) < FASTEST_REAL_SCAN;
        if is_simulated { scans } else { scans.max(self.persistence) }
    }

    /// A scan and a half. A line that is active again after that has had another turn, though no other line has.
    pub fn longest_visit(&self) -> u64 {
        self.period.saturating_add(self.period / 2)
    }
}
