//! Telling what lasts from the flashes that come of lines switching one after another.

use crate::capture::quantile::quantile;

/// The quantile of some lengths that is their usual one. It is high, since each real change may bring several flashes.
const USUAL_QUANTILE: f64 = 0.9;
/// How many times shorter than is usual a flash is. Switching a line takes microseconds, and a turn far longer.
const FLASH_RATIO: u64 = 50;

/// How long some things usually last.
#[derive(Clone, Copy)]
pub(super) struct Usual {
    pub ticks: u64,
}

impl Usual {
    pub fn of(lengths: impl Iterator<Item = u64>) -> Self {
        Self { ticks: quantile(lengths, USUAL_QUANTILE).unwrap_or_default() }
    }

    pub fn is_flash(self, length: u64) -> bool {
        length < self.ticks / FLASH_RATIO
    }
}
