//! Which observation keeps any frame from fitting.

use alloc::vec::Vec;

use super::versions::Version;
use crate::{
    Font,
    frame::is_set,
    solve::{conflict::Conflict, observation::Observation},
};

/// How many of the observations are used to tell which is wrong.
const MOST_SUSPECTS: usize = 256;

/// Finds an LED that no bit follows, and the observation in which the nearest bit first fails to.
pub(super) fn blame(versions: &[Version]) -> Option<Conflict> {
    let slips = |version: &Version| {
        let led = version.histories.orphan()?;
        let observations = &version.observations[..version.observations.len().min(MOST_SUSPECTS)];
        let differs = |bit: usize, each: &Observation| {
            (is_set(&each.bytes, bit) != version.histories.invert) != each.cells[led.digit].has(led.segment)
        };
        let slips = |bit: usize| {
            (0..observations.len()).filter(|&index| differs(bit, &observations[index])).collect::<Vec<_>>()
        };
        let nearest = (0..version.histories.bits.len()).map(slips).min_by_key(Vec::len)?;
        Some((led, nearest))
    };
    let standard = versions.iter().filter(|version| version.font == Font::STANDARD);
    let (led, slips) = standard.filter_map(slips).min_by_key(|(_, slips)| slips.len())?;
    let index = slips.first().copied().unwrap_or_default();
    Some(Conflict::unfollowed(index, led, slips.len() == 1))
}
