//! Finding a wiring where a digit is not simply one byte, or where a segment is broken.
//!
//! 1. [`histories`] says which bits changed with which LEDs, in each of the [`versions`] of the observations.
//! 2. [`regular`] looks for a layout in which all digits are alike, and [`suspicion`] for one with a broken segment.
//! 3. [`placing`] gives each LED a bit, scattered if there is no such layout, and says what is still open.

mod answer;
mod blame;
mod histories;
mod placing;
mod regular;
mod suspicion;
mod versions;

pub use answer::FrameSolution;
use blame::blame;
use histories::is_constant;
use suspicion::Suspicion;
use versions::{Version, distinct, versions};

use super::{conflict::Conflict, observation::Observation, solution::Solution};
use crate::{Cell, Font, FrameWiring, Segment, caution::Caution, frame::Led, words::words};

/// With fewer different readings, nearly any bytes fit some scattering of the segments.
const READINGS_FOR_SCATTERED: usize = 8;
/// A segment is believed to be broken if this many readings show it. One alone may be a slip of the pen.
const READINGS_FOR_BROKEN: usize = 2;

impl FrameSolution {
    /// Solves for frames of one length.
    ///
    /// # Errors
    /// If no wiring fits. Where the bytes are one for each digit, it is the conflict that [`Solution::find`] gives.
    pub fn find(observations: &[Observation]) -> Result<Self, Conflict> {
        let width = observations.iter().map(|each| each.cells.len()).max().unwrap_or_default();
        let length = observations.first().map_or(0, |first| first.bytes.len());
        let plain_conflict = || Solution::find(observations).err().unwrap_or_else(Conflict::nothing_lit);
        if let Some(index) = observations.iter().position(|each| each.bytes.len() != length) {
            let is_framed = observations.iter().all(|each| each.bytes.len() > each.cells.len());
            return Err(if is_framed { Conflict::other_length(index, observations) } else { plain_conflict() });
        }
        if length > FrameWiring::MAX_BYTES {
            return Err(Conflict::too_long(length));
        }
        let is_lit = |each: &Observation| each.cells.iter().any(|&cell| cell != Cell::DARK);
        if length == 0 || width > FrameWiring::MAX_DIGITS || !observations.iter().any(is_lit) {
            return Err(plain_conflict());
        }
        let versions = versions(observations, width);
        let has_spare_bytes = length > width;
        let is_well_observed = distinct(observations.iter()) >= READINGS_FOR_SCATTERED;
        let found = alike(&versions, &|_| false, has_spare_bytes || is_well_observed)
            .or_else(|| alike(&versions, &|led| led.segment == Segment::Point, has_spare_bytes || is_well_observed));
        if let Some(solution) = found {
            return Ok(solution);
        }
        let broken = versions.iter().filter(|version| version.font == Font::STANDARD).filter_map(Suspicion::of);
        let suspicion = broken.min_by_key(|suspicion| suspicion.layout.oddness);
        if let Some(suspicion) = suspicion.as_ref().filter(|suspicion| suspicion.witnesses() >= READINGS_FOR_BROKEN) {
            return Ok(suspicion.solution());
        }
        let may_be_scattered = is_well_observed || (has_spare_bytes && suspicion.is_none());
        if let Some(solution) = versions.iter().filter(|_| may_be_scattered).find_map(scattered) {
            return Ok(solution);
        }
        let conflict = if has_spare_bytes { blame(&versions) } else { None }.unwrap_or_else(plain_conflict);
        Err(match suspicion {
            Some(suspicion) => conflict.or_broken(&suspicion.broken.text(), &suspicion.solution().wiring),
            None => conflict,
        })
    }
}

/// A layout in which all digits are alike, but for the LEDs that `may_be_elsewhere`.
fn alike(versions: &[Version], may_be_elsewhere: &dyn Fn(Led) -> bool, is_allowed: bool) -> Option<FrameSolution> {
    let layouts = |versions: &'_ [Version]| {
        let possible =
            versions.iter().enumerate().filter(|(_, version)| is_allowed && version.histories.orphan().is_none());
        let layouts =
            possible.filter_map(|(index, version)| Some((index, regular::find(&version.histories, may_be_elsewhere)?)));
        let (index, layout) =
            layouts.min_by_key(|(index, layout)| layout.oddness + usize::from(versions[*index].histories.invert))?;
        let version = &versions[index];
        Some(FrameSolution::new(version, placing::wiring(&version.histories, Some(&layout), &|_| false)))
    };
    versions.chunk_by(|one, next| one.font == next.font).find_map(layouts)
}

fn scattered(version: &Version) -> Option<FrameSolution> {
    let histories = &version.histories;
    let has_changed = histories.leds().any(|led| !is_constant(histories.of_led(led)));
    if !has_changed || histories.orphan().is_some() {
        return None;
    }
    let mut solution = FrameSolution::new(version, placing::wiring(histories, None, &|_| false));
    if distinct(version.observations.iter()) < READINGS_FOR_SCATTERED {
        let text = words!(
            "the digits are not laid out alike, and there are too few readings to place each segment",
            "各位的排法并不相同，而读数太少，还无法确定每一段的位置"
        );
        let hint = words!("check the observations, and add more", "请核对已有的观测，并再多加几条");
        solution.doubts.push(Caution::new("few-observations", text, hint));
    }
    Some(solution)
}
