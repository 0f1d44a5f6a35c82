//! From visits to images.
//!
//! Each visit paints its lines' part of an image. The image counts only once the scan has come round without changing
//! it, so a reading that changes in mid-scan is never mixed with the one before.

use super::{
    brightness::{Brightness, Evidence},
    measures::Measures,
    pace::Pace,
    visit::{Handovers, Strays, Visit, is_dwarfed},
};
use crate::capture::{
    bits::{LineSet, MAX_LINES, bits, set_of},
    direct::drive::{Drive, Matrix},
    rate::Rate,
};

/// For each scanned line, the data lines that are lit with it.
pub type Image = [LineSet; MAX_LINES];

pub const DARK: Image = [0; MAX_LINES];

/// Takes the time from which an image holds, or from which none does.
pub type Sink<'a> = dyn FnMut(u64, Option<&Image>) + 'a;

/// A visit that is this many times shorter than is usual may have been cut short, and so be mostly ghosts.
const CUT_VISIT_RATIO: u64 = 2;

/// The last visit of a line that still seems lit.
#[derive(Clone, Copy)]
struct Glow {
    start: u64,
    brightness: Brightness,
}

/// Changes to the image that are not yet known to be complete.
#[derive(Clone, Copy)]
struct Change {
    /// The times of the earliest and the latest.
    first: u64,
    last: u64,
    /// The lines that have been visited since the image was last changed.
    visited: LineSet,
    /// The lines that have been plainly changed, and whether the last change was a blurred one.
    painted: LineSet,
    is_blurred: bool,
    /// Whether a line has been changed twice, so that a reading came and went unconfirmed.
    is_torn: bool,
}

impl Change {
    fn at(time: u64) -> Self {
        Self { first: time, last: time, visited: 0, painted: 0, is_blurred: false, is_torn: false }
    }

    fn extended_to(self, time: u64) -> Self {
        Self { first: self.first.min(time), last: self.last.max(time), visited: 0, ..self }
    }

    fn length(self) -> u64 {
        self.last - self.first
    }
}

pub struct Scanner {
    lines: LineSet,
    pace: Pace,
    strays: Strays,
    handovers: Handovers,
    /// The ticks of the turn that is going on which a late line has shared.
    shared: u64,
    /// The visit that is going on.
    visit: Visit,
    /// The lines of the visit before it, unless the scan is only starting.
    last_visited: Option<LineSet>,
    glows: [Option<Glow>; MAX_LINES],
    image: Image,
    change: Option<Change>,
    measures: Measures,
}

impl Scanner {
    /// The pace is learnt from `first_drives`, which still have to be pushed.
    pub fn new(matrix: &Matrix, first_drives: &[Drive], rate: Rate) -> Self {
        let pace = Pace::of(first_drives, rate);
        Self {
            lines: matrix.scanned_or_stand_in(),
            strays: Strays::new(pace.first_dwell),
            handovers: Handovers::AT_START,
            shared: 0,
            pace,
            visit: Visit::NOT_BEGUN,
            last_visited: None,
            glows: [None; MAX_LINES],
            image: DARK,
            change: None,
            measures: Measures::new(),
        }
    }

    pub fn measures(&self) -> &Measures {
        &self.measures
    }

    pub fn push(&mut self, drive: &Drive, sink: &mut Sink) {
        if drive.length() > self.pace.afterglow() {
            return self.stand_still(drive, sink);
        }
        if self.visit.is_ended_by(drive, self.pace.longest_visit()) {
            self.end_visit(sink);
        }
        self.visit.add(drive);
    }

    /// Ends the scan. A change that it never came round to confirm counts if every line has been visited since. If not,
    /// it is half of a reading, and is left out.
    pub fn stop(&mut self, sink: &mut Sink) {
        self.end_visit(sink);
        if let Some(change) = self.change.take() {
            if self.was_several(change) {
                self.show_unsteady(change, sink);
            } else if self.takes_turns() && change.visited == self.lines {
                self.show(change, sink);
            }
        }
        self.image = DARK;
        self.glows = [None; MAX_LINES];
        self.last_visited = None;
    }

    /// Whether so many ticks are too few to be anyone's turn.
    pub fn is_fleeting(&self, ticks: u64) -> bool {
        is_dwarfed(ticks, self.pace.first_dwell)
    }

    /// Whether there are several lines, as opposed to one that pulses.
    fn takes_turns(&self) -> bool {
        !self.lines.is_power_of_two()
    }

    /// The scan has stopped at `drive`, so what that lights is all there is.
    fn stand_still(&mut self, drive: &Drive, sink: &mut Sink) {
        self.stop(sink);
        let mut still = DARK;
        for line in bits(drive.scanned) {
            still[line] = drive.data;
        }
        sink(drive.start, Some(&still));
    }

    fn end_visit(&mut self, sink: &mut Sink) {
        let is_shorter_than_a_scan = self.visit.dwell < self.pace.period;
        let turn = self.shared + self.visit.dwell;
        let late_lines = self.handovers.late_lines(&self.visit).filter(|_| is_shorter_than_a_scan);
        match late_lines {
            Some(late) => self.measures.add_handover(late.trailing_zeros() as usize, self.visit.dwell),
            None if self.visit.dwell > 0 && !self.strays.is_stray(turn) => self.take_visit(sink),
            None => {}
        }
        self.shared = late_lines.map_or(0, |_| self.visit.dwell);
        self.visit.clear();
    }

    fn take_visit(&mut self, sink: &mut Sink) {
        let Visit { scanned, start, .. } = self.visit;
        let scan = self.scan_ended_by_visit();
        if self.last_visited.is_none() {
            self.start_scan(start);
        }
        self.last_visited = Some(scanned);

        let own = Brightness::of(&self.visit);
        for line in bits(scanned) {
            self.glows[line] = Some(Glow { start, brightness: own });
        }
        self.fade(start);
        let glows = bits(self.lines).filter_map(|line| self.glows[line]);
        let brightest = glows.fold(own, |brightest, glow| brightest.max(glow.brightness));
        let evidence = Evidence { visit: &self.visit, own, brightest };
        let pattern = evidence.lit_pattern();

        if bits(scanned).any(|line| self.image[line] != pattern) {
            let is_blurred = evidence.is_blurred() || self.visit.dwell < self.pace.first_dwell / CUT_VISIT_RATIO;
            self.repaint(pattern, is_blurred, sink);
        } else if let Some(scan) = scan {
            self.measure(pattern, scan);
        }
        self.confirm(scanned, sink);
    }

    /// The ticks since the visit's line last had its turn, if the scan has gone round since then.
    fn scan_ended_by_visit(&self) -> Option<u64> {
        let has_gone_round = self.last_visited != Some(self.visit.scanned);
        match self.glows[self.visit.line()] {
            Some(glow) if has_gone_round => Some(self.visit.start - glow.start),
            _ if self.takes_turns() => None,
            _ => Some(self.pace.period),
        }
    }

    fn start_scan(&mut self, time: u64) {
        // Until every line has had its turn, a faint one is measured against full brightness.
        for line in bits(self.lines) {
            self.glows[line] = Some(Glow { start: time, brightness: Brightness::FULL });
        }
        self.change = Some(Change::at(time));
    }

    /// Puts out the lines whose afterglow is over, as when firmware skips a dark digit.
    fn fade(&mut self, now: u64) {
        let afterglow = self.pace.afterglow();
        for line in bits(self.lines) {
            let Some(glow) = self.glows[line].take_if(|glow| now - glow.start > afterglow) else { continue };
            if self.image[line] != 0 {
                let missed_turn = glow.start.saturating_add(self.pace.period).min(now);
                self.paint(1 << line, 0, missed_turn);
            }
        }
    }

    /// Paints the visit's `pattern`. A reading that lasted only one scan is shown first, if the scan has confirmed it.
    fn repaint(&mut self, pattern: LineSet, is_blurred: bool, sink: &mut Sink) {
        let Visit { scanned, start, .. } = self.visit;
        if self.takes_turns() && self.change.is_some_and(|change| !change.is_blurred && change.visited & scanned != 0) {
            self.confirm(scanned, sink);
        }
        self.paint(scanned, pattern, start);
        if let Some(change) = &mut self.change {
            change.is_blurred = is_blurred;
            change.is_torn |= !is_blurred && change.painted & scanned != 0;
            change.painted |= if is_blurred { 0 } else { scanned };
        }
    }

    /// Changes the image.
    fn paint(&mut self, lines: LineSet, pattern: LineSet, time: u64) {
        for line in bits(lines) {
            self.image[line] = pattern;
        }
        self.change = Some(self.change.unwrap_or(Change::at(time)).extended_to(time));
    }

    fn measure(&mut self, pattern: LineSet, scan: u64) {
        // The very first scan is timed from the start, and not from each line's own turn.
        let is_before_first_image = self.change.is_some() && self.measures.is_empty();
        if is_before_first_image {
            return;
        }
        if self.takes_turns() {
            self.pace.follow(scan);
        }
        self.measures.add(&self.visit, pattern, scan, self.shared);
    }

    /// Counts a visit to `scanned`. A change is complete once the scan has come round again, and has visited every lit
    /// line on the way.
    fn confirm(&mut self, scanned: LineSet, sink: &mut Sink) {
        let Some(change) = &mut self.change else { return };
        let has_come_round = change.visited & scanned != 0;
        change.visited |= scanned;
        let change = *change;
        if has_come_round && self.lit_lines() & !change.visited == 0 {
            self.change = None;
            self.show(change, sink);
        }
    }

    fn lit_lines(&self) -> LineSet {
        set_of(bits(self.lines).filter(|&line| self.image[line] != 0))
    }

    /// One new reading changes each line once, and takes at most a scan to be painted and an afterglow to fade.
    fn was_several(&self, change: Change) -> bool {
        change.is_torn || change.length() > self.pace.afterglow().saturating_add(self.pace.period)
    }

    /// Shows the image from when it began to change, or from when it ceased to if other readings came between.
    fn show(&mut self, change: Change, sink: &mut Sink) {
        if self.was_several(change) {
            self.show_unsteady(change, sink);
            sink(change.last, Some(&self.image));
        } else {
            sink(change.first, Some(&self.image));
        }
    }

    fn show_unsteady(&mut self, change: Change, sink: &mut Sink) {
        self.measures.unsteady += change.length();
        sink(change.first, None);
    }
}
