//! The bytes to send next.
//!
//! How many wirings a probe leaves depends on the display's mode but not on its order of bits or digits, since
//! reordering maps the wirings that fit onto each other. So one stand-in for each mode tries a probe for all of them.

use alloc::vec::Vec;

use super::search::{Evidence, count};
use crate::{Cell, Font, Segment, Wiring};

/// One wiring that may be the true one, and what would be known by now if it were.
#[derive(Clone)]
struct StandIn {
    wiring: Wiring,
    evidence: Vec<Evidence>,
}

impl StandIn {
    fn after(&self, probe: &[u8]) -> Self {
        let seen: Vec<Cell> = self.wiring.decode(probe).into_iter().flatten().collect();
        let mut next = self.clone();
        next.evidence.iter_mut().for_each(|evidence| evidence.observe(&seen, probe));
        next
    }
}

/// Probes that together leave one wiring, each settling the most of those tried. `stand_ins` has the likeliest first.
pub(super) fn plan(evidence: &[Evidence], stand_ins: &[Wiring], width: usize) -> Vec<Vec<u8>> {
    let candidates = stand_ins.first().map(|likeliest| candidates(likeliest, width)).unwrap_or_default();
    let mut open: Vec<StandIn> =
        stand_ins.iter().map(|&wiring| StandIn { wiring, evidence: evidence.into() }).collect();
    let mut probes = Vec::new();
    loop {
        open.retain(|stand_in| count(&stand_in.evidence, 2) > 1);
        let mut best = (u64::MAX, None);
        for probe in candidates.iter().filter(|probe| !open.is_empty() && !probes.contains(*probe)) {
            let add = |left: u64, stand_in: &StandIn| {
                Some(left + count(&stand_in.after(probe).evidence, best.0 - left)).filter(|&left| left < best.0)
            };
            best = open.iter().try_fold(0, add).map_or(best, |left| (left, Some(probe)));
            if best.0 == open.len() as u64 {
                break;
            }
        }
        let Some(probe) = best.1 else { return probes };
        open = open.iter().map(|stand_in| stand_in.after(probe)).collect();
        probes.push(probe.clone());
    }
}

/// First those that are easy to read if `likeliest` is right, then arbitrary ones, which have fewer symmetries.
fn candidates(likeliest: &Wiring, width: usize) -> Vec<Vec<u8>> {
    let glyph = |value: usize| Font::STANDARD.glyph(b"0123456789AbCdEF"[value % 16].into());
    let counting = (1..=16).flat_map(|first| {
        let plain: Vec<Cell> = (first..first + width).filter_map(glyph).collect();
        let pointed =
            plain.iter().enumerate().map(|(at, cell)| if at == 0 { cell.with(Segment::Point) } else { *cell });
        [plain.clone(), pointed.collect()]
    });
    let mut seed = 1u32;
    let mut arbitrary = move || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        Cell::from_bits((seed >> 24) as u8)
    };
    let texts = counting.chain((0..64).map(|_| (0..width).map(|_| arbitrary()).collect()));
    texts.filter_map(|cells: Vec<Cell>| Some(likeliest.encode(&cells).ok()?.collect())).collect()
}
