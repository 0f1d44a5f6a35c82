//! The metre, and where its bars start.

use super::{file::File, grid::Grid};
use crate::song::{Beats, Metre};

/// Accents are gathered on twelfths of a beat, which hold both sixteenths and triplets.
const SLOTS: i64 = 12;

pub(super) struct Bars {
    /// Each starts on a bar line. The first holds before its time too.
    pub metres: Vec<(Beats, Metre)>,
    pub inferred: bool,
}

/// Long notes, low notes and thick chords mark strong beats.
fn accents(file: &File, grid: &Grid) -> Vec<(i64, f64)> {
    let accent =
        |note: &super::file::Note| (note.end - note.start).clamp(0.1, 2.0) * if note.midi < 55 { 2.0 } else { 1.0 };
    let slot =
        |beats: f64| if grid.exact { (beats * SLOTS as f64).round() as i64 } else { (beats * 4.0).round() as i64 * 3 };
    file.notes().take(20_000).map(|note| (slot(grid.beats(note.start).min(1e9)), accent(note))).collect()
}

/// For each place at which bars might start, how well the accents agree.
fn fits(accents: &[(i64, f64)], metre: Metre) -> Vec<f64> {
    let [bar, pulse] = [metre.length(), metre.pulse()].map(|length| length.count(Beats::new(1, SLOTS)).max(1));
    let mut folded = vec![0.0; bar as usize];
    accents.iter().for_each(|&(slot, accent)| folded[slot.rem_euclid(bar) as usize] += accent);
    let strength = |slot: i64| {
        [bar, if bar % (4 * pulse) == 0 { bar / 2 } else { bar }, pulse, SLOTS / 2]
            .iter()
            .filter(|&&unit| slot % unit == 0)
            .count() as f64
    };
    let weights: Vec<(i64, f64)> =
        (0..bar).map(|slot| (slot, strength(slot))).filter(|&(_, weight)| weight > 0.0).collect();
    (0..bar)
        .map(|start| weights.iter().map(|(slot, weight)| weight * folded[((start + slot) % bar) as usize]).sum())
        .collect()
}

/// How unevenly the accents fall in a bar of so many beats, against chance.
fn contrast(accents: &[(i64, f64)], beats: i64) -> f64 {
    let by_offset = (0..SLOTS).step_by(3).map(|offset| {
        let on_beat = |beat: i64| {
            accents
                .iter()
                .filter(|(slot, _)| (slot - offset).rem_euclid(beats * SLOTS) == beat * SLOTS)
                .map(|(_, accent)| accent)
                .sum::<f64>()
        };
        let sums: Vec<f64> = (0..beats).map(on_beat).collect();
        sums.iter().fold(0.0, |most: f64, sum| most.max(*sum)) * beats as f64 - sums.iter().sum::<f64>()
    });
    by_offset.fold(0.0, f64::max) / (beats - 1) as f64
}

pub(super) fn find(file: &File, grid: &Grid) -> Bars {
    let mut metres: Vec<(Beats, Metre)> =
        file.metres.iter().map(|&(at, metre)| (Beats::new((at * 64.0).round() as i64, 64), metre)).collect();
    metres.dedup_by(|next, kept| (next.0 == kept.0).then(|| kept.1 = next.1).is_some() || next.1 == kept.1);
    // A pickup is often given a metre of its own.
    if let [(start, first), (at, second), ..] = metres[..]
        && start + first.length() == at
        && first.length() < second.length()
    {
        metres.remove(0);
    }
    let declared = metres.first().copied().filter(|(_, metre)| metre.count > 1);
    if file.notated && !metres.is_empty() || (declared.is_some() && grid.keeps_to_the_file() && metres.len() > 1) {
        return Bars { metres, inferred: false };
    }
    let accents = accents(file, grid);
    let waltzes = contrast(&accents, 3) > 1.5 * contrast(&accents, 4).max(contrast(&accents, 2));
    let found = if waltzes { Metre { count: 3, unit: 4 } } else { Metre::COMMON };
    // Sequencers write 4/4 unless told otherwise.
    let believed = declared.filter(|&(_, metre)| {
        (grid.keeps_to_the_file() || metre.count != 2) && !(metre == Metre::COMMON && waltzes && accents.len() > 48)
    });
    let (given, metre) = believed.unwrap_or((Beats::ZERO, found));
    let fits = fits(&accents, metre);
    let given_slot = (given % metre.length()).count(Beats::new(1, SLOTS)) as usize;
    let trust = if grid.keeps_to_the_file() { 1.12 } else { 1.0 };
    let best = (0..fits.len())
        .rev()
        .max_by(|&a, &b| fits[a].total_cmp(&fits[b]))
        .filter(|&best| fits[best] > trust * fits.get(given_slot).unwrap_or(&0.0));
    Bars {
        metres: vec![(best.map_or(given, |slot| Beats::new(slot as i64, SLOTS)), metre)],
        inferred: believed.is_none(),
    }
}

impl Bars {
    /// The last bar line at or before `time`.
    pub fn line_before(&self, time: Beats) -> Beats {
        let (start, metre) = self.metres[self.metres.partition_point(|(at, _)| *at <= time).saturating_sub(1)];
        time - (time - start) % metre.length()
    }
}
