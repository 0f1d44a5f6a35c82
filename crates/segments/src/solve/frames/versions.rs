//! The ways in which observations can be taken: with either polarity, with short readings at either end of the display,
//! and with the other shapes of 6, 7 and 9.

use alloc::{collections::BTreeSet, vec::Vec};

use super::histories::{self, Histories};
use crate::{Font, solve::observation::Observation};

/// One way to take the observations.
pub(super) struct Version {
    pub observations: Vec<Observation>,
    pub histories: Histories,
    pub font: Font,
}

/// How many different readings there are.
pub(super) fn distinct<'a>(observations: impl Iterator<Item = &'a Observation>) -> usize {
    observations.map(|each| &each.cells).collect::<BTreeSet<_>>().len()
}

/// The likeliest first.
pub(super) fn versions(observations: &[Observation], width: usize) -> Vec<Version> {
    let checksum = histories::checksum(observations);
    let mut taken: Vec<(Vec<Observation>, Font)> = Vec::new();
    for font in Font::all() {
        for on_the_left in [true, false] {
            let mut padded = histories::padded(observations, width, on_the_left);
            padded.iter_mut().flat_map(|each| &mut each.cells).for_each(|cell| *cell = font.restyled(*cell));
            if taken.iter().all(|(other, _)| *other != padded) {
                taken.push((padded, font));
            }
        }
    }
    let mut versions = Vec::new();
    for (observations, font) in taken {
        // A digit that always equals the one before it passes for a checksum.
        for checksum in checksum.map(Some).into_iter().chain([None]) {
            for invert in [false, true] {
                let histories = Histories::of(&observations, invert, checksum);
                versions.push(Version { observations: observations.clone(), histories, font });
            }
        }
    }
    versions
}
