//! Which LEDs of a visit are lit, and which are only ghosts of the visits before and after it.

use super::visit::Visit;
use crate::capture::bits::{LineSet, bits, set_of};

/// The share of its visit below which an LED is a ghost, however faint the rest of the display is.
const FAINTEST_SHARE: f64 = 0.02;
/// The fraction of the brightest visit's share that a lit one has. It is under a half to allow for uneven dimming.
const LIT_FRACTION: f64 = 0.4;
/// An LED that has current for this many times fewer ticks than another is a ghost beside it. Ghosts last only while
/// the lines switch, which is far less than half of a turn.
const GHOST_RATIO: u64 = 2;

/// Between these fractions of the brightest LED's time, an LED is neither plainly lit nor plainly a ghost.
const HALF_LIT: std::ops::Range<f64> = 0.25..0.75;

/// How long the brightest LED of a visit has current.
#[derive(Clone, Copy)]
pub(super) struct Brightness {
    ticks: u64,
    /// Of the visit's dwell.
    share: f64,
}

impl Brightness {
    pub const FULL: Self = Self { ticks: u64::MAX, share: 1.0 };

    pub fn of(visit: &Visit) -> Self {
        let ticks = bits(visit.touched).map(|line| visit.data_time[line]).max().unwrap_or_default();
        Self { ticks, share: ticks as f64 / visit.dwell as f64 }
    }

    /// The greater by each measure.
    pub fn max(self, other: Self) -> Self {
        Self { ticks: self.ticks.max(other.ticks), share: self.share.max(other.share) }
    }
}

pub(super) struct Evidence<'a> {
    pub visit: &'a Visit,
    pub own: Brightness,
    /// Among the last visits of all the lines that still glow, with this one.
    pub brightest: Brightness,
}

impl Evidence<'_> {
    /// The data lines whose LEDs are lit: none if the whole visit is faint, and otherwise those that are no ghosts
    /// beside its brightest.
    pub fn lit_pattern(&self) -> LineSet {
        if self.is_faint() {
            return 0;
        }
        let longest_ghost = self.own.ticks / GHOST_RATIO;
        set_of(bits(self.visit.touched).filter(|&line| self.visit.data_time[line] > longest_ghost))
    }

    /// Whether the data may have changed in mid-visit, which can give a pattern that is neither the old nor the new.
    pub fn is_blurred(&self) -> bool {
        let is_half_lit = |line: usize| HALF_LIT.contains(&(self.visit.data_time[line] as f64 / self.own.ticks as f64));
        bits(self.visit.touched).any(is_half_lit) || HALF_LIT.contains(&(self.own.share / self.brightest.share))
    }

    /// Whether the visit has nothing but ghosts, as a dark digit does. It has to fall behind the brightest by both
    /// measures, since a short turn has few ticks, and a turn that lingers in the dark has a small share.
    fn is_faint(&self) -> bool {
        let is_negligible = self.own.share < FAINTEST_SHARE;
        let has_small_share = self.own.share < LIT_FRACTION * self.brightest.share;
        let has_few_ticks = self.own.ticks < self.brightest.ticks / GHOST_RATIO;
        is_negligible || (has_small_share && has_few_ticks)
    }
}
