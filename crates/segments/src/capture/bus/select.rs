//! Telling a chip's select from a line that only happens to change during its traffic.

use crate::capture::{
    bits::has,
    levels::Span,
    quantile::{MEDIAN, quantile},
};

/// A select that rises within this many of its clock's changes belongs to the write before, however it jitters.
const PROMPT_CHANGES: u64 = 32;
/// A later one rises after about the same delay each time: within one part in this many.
const DELAY_PARTS: u64 = 4;

/// Whether `select` mostly rises when the firmware has finished with `clock`.
pub(super) fn is_in_step(clock: usize, select: usize, spans: &[Span]) -> bool {
    let mut clock_waits = Vec::new();
    let mut delays = Vec::new();
    let mut last_clock = None;
    for [span, next] in spans.array_windows() {
        if has(span.levels.low ^ next.levels.low, clock) {
            clock_waits.extend(last_clock.replace(next.start).map(|last| next.start - last));
        }
        if has(span.levels.low & !next.levels.low, select) {
            delays.extend(last_clock.map(|last| next.start - last));
        }
    }
    let prompt = quantile(clock_waits.into_iter(), MEDIAN).unwrap_or_default().saturating_mul(PROMPT_CHANGES);
    let usual = quantile(delays.iter().copied(), MEDIAN).unwrap_or_default();
    let is_due = |&&delay: &&u64| delay <= prompt || delay.abs_diff(usual) <= usual / DELAY_PARTS;
    3 * delays.iter().filter(is_due).count() > 2 * delays.len()
}
