//! A scan as a series of visits: the time from making some scanned lines active to making others so.

use crate::capture::{
    bits::{LineSet, MAX_LINES, bits},
    direct::drive::Drive,
};

/// How many times shorter than is usual a stray visit is. It leaves room for digits that are dimmed unevenly.
const STRAY_RATIO: u64 = 12;
/// How many of the last visits one is compared with. So few follow a change of brightness within a scan or two.
const RECENT_VISITS: usize = 16;
/// How many of those must dwarf a stray. It is about a third, since up to two visits in three may be strays.
const DWARFING_VISITS: usize = 6;

/// Times are in ticks.
#[derive(Clone)]
pub struct Visit {
    /// The scanned lines that are active. There are none until the visit has begun.
    pub scanned: LineSet,
    pub start: u64,
    /// How long they were active. A dimmed line pulses within its visit.
    pub dwell: u64,
    /// The data lines that were ever active.
    pub touched: LineSet,
    /// How long each data line was.
    pub data_time: [u64; MAX_LINES],
}

impl Visit {
    pub const NOT_BEGUN: Self = Self { scanned: 0, start: 0, dwell: 0, touched: 0, data_time: [0; MAX_LINES] };

    fn has_begun(&self) -> bool {
        self.scanned != 0
    }

    /// The scanned line that it is counted under.
    pub fn line(&self) -> usize {
        self.scanned.trailing_zeros() as usize
    }

    /// Whether `drive` begins another visit. One that outlasts `longest` ticks is several.
    pub fn is_ended_by(&self, drive: &Drive, longest: u64) -> bool {
        if !self.has_begun() || drive.is_gap() {
            return false;
        }
        drive.scanned != self.scanned || drive.start - self.start > longest
    }

    pub fn add(&mut self, drive: &Drive) {
        if drive.is_gap() {
            return;
        }
        if !self.has_begun() {
            self.scanned = drive.scanned;
            self.start = drive.start;
        }
        self.dwell += drive.length();
        self.touched |= drive.data;
        for line in bits(drive.data) {
            self.data_time[line] += drive.length();
        }
    }

    /// Makes way for the next visit, with less work than making a new one.
    pub fn clear(&mut self) {
        for line in bits(self.touched) {
            self.data_time[line] = 0;
        }
        self.scanned = 0;
        self.dwell = 0;
        self.touched = 0;
    }
}

/// Calls `found` with each visit, strays too.
pub fn each_visit(drives: &[Drive], mut found: impl FnMut(&Visit)) {
    let mut visit = Visit::NOT_BEGUN;
    for drive in drives {
        if visit.is_ended_by(drive, u64::MAX) {
            found(&visit);
            visit.clear();
        }
        visit.add(drive);
    }
    if visit.has_begun() {
        found(&visit);
    }
}

/// Whether a visit of `dwell` ticks is too short to be a turn, beside one of `other`.
pub(super) fn is_dwarfed(dwell: u64, other: u64) -> bool {
    dwell < other / STRAY_RATIO
}

/// Tells stray visits, which come from scanned lines that do not switch together and are nobody's turn.
pub struct Strays {
    /// In no order.
    recent_dwells: [u64; RECENT_VISITS],
    oldest: usize,
}

impl Strays {
    pub fn new(usual_dwell: u64) -> Self {
        Self { recent_dwells: [usual_dwell; RECENT_VISITS], oldest: 0 }
    }

    /// Takes the dwell of each visit in its turn, and says whether it is a stray: one that enough recent visits dwarf.
    pub fn is_stray(&mut self, dwell: u64) -> bool {
        self.recent_dwells[self.oldest] = dwell;
        self.oldest = (self.oldest + 1) % RECENT_VISITS;
        self.recent_dwells.iter().filter(|&&other| is_dwarfed(dwell, other)).count() >= DWARFING_VISITS
    }
}

/// Tells handovers, in which one line's turn has begun before the line before it has let go.
pub struct Handovers {
    /// The lines of the last visit. At the start any may have been.
    before: LineSet,
}

impl Handovers {
    pub const AT_START: Self = Self { before: LineSet::MAX };

    /// Takes each visit in its turn. If it is a handover, returns the line that is late, or both if that is not known.
    pub fn late_lines(&mut self, visit: &Visit) -> Option<LineSet> {
        let before = std::mem::replace(&mut self.before, visit.scanned);
        Some(before & visit.scanned)
            .filter(|&late| late != 0 && before != visit.scanned && visit.scanned.count_ones() == 2)
    }
}
