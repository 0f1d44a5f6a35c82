//! The polarities and the kind of scan, for lines whose roles are known.
//!
//! Every rig that the user has not ruled out is a candidate. Those whose scanned lines take turns are short-listed,
//! and of those the one whose readings look most like numbers wins.

use super::{
    dimming,
    drive::{Drive, Matrix, Side},
    rig::{Rig, Scan},
    trial::plausibility,
};
use crate::{
    Wiring,
    capture::{
        decoder::Setting,
        levels::{Level, Span},
        plan::Layout,
        quantile::quantile,
        remark::Remark,
        remedy::Remedy,
    },
    words::words,
};

/// The crowding below which lines take turns. It leaves room for turns that overlap as one hands over to the next.
const CROWDED: f64 = 0.6;
/// The quantile of the drives' lengths that stands for one step of the scan. Shorter drives come from lines that do not
/// switch together, and longer ones are pauses.
const STEP_QUANTILE: f64 = 0.8;

/// How much more like numbers the readings must look for a vector to be taken the other way round.
const REVERSAL_MARGIN: f64 = 0.15;

/// A wait of one part in this many of a turn is more than switching the lines one by one takes.
const TURN_PARTS: u64 = 50;

struct Candidate {
    rig: Rig,
    /// Of the time for which any scanned line is active, the share for which several are.
    crowding: f64,
}

/// The rig under which the scanned lines take turns and the readings look most like numbers.
pub(super) fn rig(layout: &Layout, setting: &Setting) -> Result<Option<Rig>, Remark> {
    check_width(layout, setting)?;
    let mut candidates = Vec::new();
    for rig in possible_rigs(layout, setting) {
        let crowding = crowding(rig.matrix(), setting.spans);
        candidates.push(Candidate { rig: dimming::allow_for(rig, setting), crowding });
    }
    let mut best = None;
    let mut best_score = f64::NEG_INFINITY;
    for candidate in short_list(&candidates) {
        let score = plausibility(&candidate.rig, setting) - candidate.crowding;
        if score > best_score {
            best = Some(&candidate.rig);
            best_score = score;
        }
    }
    Ok(best.map(
        |rig| if setting.plan.may_be_reversed { either_way_round(rig, &candidates, setting) } else { rig.clone() },
    ))
}

/// Designs put segment `a` at either end of a vector, with the point beyond it or at the other end.
fn either_way_round(forwards: &Rig, candidates: &[Candidate], setting: &Setting) -> Rig {
    let mut best = forwards.clone();
    let mut score_to_beat = plausibility(forwards, setting) + REVERSAL_MARGIN;
    if score_to_beat > 1.0 {
        return best;
    }
    let has_points = forwards.layout.segments.iter().all(|set| set[7].is_some());
    for candidate in short_list(candidates) {
        for length in if has_points { &[7, 8][..] } else { &[7] } {
            let mut rig = candidate.rig.clone();
            rig.layout.segments.iter_mut().for_each(|set| set[..*length].reverse());
            let score = plausibility(&rig, setting);
            if score > score_to_beat {
                best = rig;
                score_to_beat = score;
            }
        }
    }
    best
}

fn check_width(layout: &Layout, setting: &Setting) -> Result<(), Remark> {
    let width = layout.width();
    match setting.capture.wiring.and_then(|wiring| wiring.digit_count()) {
        Some(count) if count != width => {
            let text = words!(
                "the wiring is for {count} digits, and the lines for {width}",
                "接线是 {count} 位的，而这些线对应 {width} 位"
            );
            Err(Remark::new("wiring-width", text).with_remedy(Remedy::OrderSelects))
        }
        _ => Ok(()),
    }
}

/// Every rig that agrees with what the user said. Of two that do equally well, the earlier is taken.
fn possible_rigs(layout: &Layout, setting: &Setting) -> Vec<Rig> {
    let capture = setting.capture;
    let given_wiring = capture.wiring.unwrap_or_default();
    // Inversion is the polarity of the segments, which is applied before the wiring.
    let wiring = Wiring { invert: false, ..given_wiring };
    let segment_levels = match capture.segments_high {
        None if given_wiring.invert => &[Level::Low],
        given => possible_levels(given),
    };
    let digit_levels = match capture.digits_high {
        // With no selects their level makes no difference.
        None if layout.digits.is_empty() => &[Level::High],
        given => possible_levels(given),
    };
    let scans: &[Scan] = if layout.digits.len() > 1 { &[Scan::ByDigit, Scan::BySegment] } else { &[Scan::None] };

    let mut rigs = Vec::new();
    for &scan in scans {
        for &segments_active in segment_levels {
            for &digits_active in digit_levels {
                rigs.push(Rig { layout: layout.clone(), wiring, segments_active, digits_active, scan });
            }
        }
    }
    rigs
}

fn possible_levels(is_high: Option<bool>) -> &'static [Level] {
    match is_high {
        Some(true) => &[Level::High],
        Some(false) => &[Level::Low],
        None => &Level::BOTH,
    }
}

/// From 0, if the scanned lines are only ever active one at a time, to 1, if they never are.
fn crowding(matrix: Matrix, spans: &[Span]) -> f64 {
    if matrix.scanned.lines.count_ones() < 2 {
        return 0.0;
    }
    let without_data = Matrix { data: Side { lines: 0, ..matrix.data }, ..matrix };
    let drives = without_data.drives(spans);
    let step = quantile(drives.iter().map(Drive::length), STEP_QUANTILE).unwrap_or_default();
    let mut time_with_any = 0.0;
    let mut time_with_several = 0.0;
    for drive in drives.iter().filter(|drive| !drive.is_gap()) {
        // A long pause counts like one step of the scan.
        let length = drive.length().min(step) as f64;
        time_with_any += length;
        if drive.scanned.count_ones() > 1 {
            time_with_several += length;
        }
    }
    if time_with_any > 0.0 { time_with_several / time_with_any } else { 1.0 }
}

/// The candidates whose lines take turns, and do so best for their kind of scan. If there are none, the digits may all
/// be on at once, so every candidate stays but those that scan by segment.
fn short_list(candidates: &[Candidate]) -> Vec<&Candidate> {
    let takes_turns_best = |candidate: &&Candidate| {
        let mut rivals = candidates.iter().filter(|rival| rival.rig.scan == candidate.rig.scan);
        candidate.crowding < CROWDED && rivals.all(|rival| candidate.crowding <= rival.crowding)
    };
    let taking_turns: Vec<&Candidate> = candidates.iter().filter(takes_turns_best).collect();
    if taking_turns.is_empty() {
        return candidates.iter().filter(|candidate| candidate.rig.scan != Scan::BySegment).collect();
    }
    taking_turns
}

/// A warning if nothing tells which level selects a digit. Two selects that only alternate take turns at either level.
pub(super) fn doubt_about_selects(rig: &Rig, setting: &Setting) -> Option<Remark> {
    let selects = rig.matrix().scanned.lines;
    let has_two_selects = rig.scan == Scan::ByDigit && selects.count_ones() == 2;
    let user_tells = setting.capture.digits_high.is_some() || setting.capture.shows.is_some();
    let span_tells = |span: &Span| {
        let high = span.levels.high & selects;
        let low = span.levels.low & selects;
        // Both selects can only be off together, and one that floats is off. At time 0 they may just be unknown yet.
        let share_a_level = high == selects || low == selects;
        let one_floats = (high | low) != selects && span.start > 0;
        share_a_level || one_floats
    };
    let text = if !has_two_selects || user_tells {
        return None;
    } else if !setting.spans.iter().any(span_tells) {
        words!(
            "the two selects only ever alternate, so the digits may be the wrong way round",
            "两根位选线始终只是交替变化，因此左右两位可能是反的"
        )
    } else if gaps_may_be_overlaps(rig.matrix(), setting.spans) {
        words!(
            "the two selects either pause between their turns or let go late, so the digits may be the wrong way round",
            "两根位选线可能是轮流之间有停顿，也可能是关断得太晚，因此左右两位可能是反的"
        )
    } else {
        return None;
    };
    Some(Remark::warning("select-level-guessed", text).with_remedy(Remedy::GiveSelectLevel))
}

/// Whether the segments are mostly ready long before their turn, as they would seem to be if the level were the other.
fn gaps_may_be_overlaps(matrix: Matrix, spans: &[Span]) -> bool {
    let mut turns = 0;
    let mut waits = 0;
    for [gap, turn] in spans.array_windows() {
        let lit = matrix.data.active_in(turn);
        if matrix.scanned.active_in(gap) == 0 && matrix.scanned.active_in(turn) != 0 && lit != 0 {
            turns += 1;
            waits += usize::from(matrix.data.active_in(gap) == lit && gap.length() > turn.length() / TURN_PARTS);
        }
    }
    2 * waits > turns
}
