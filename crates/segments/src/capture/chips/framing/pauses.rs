//! How long a line has to be idle for a frame to be over.

use crate::capture::{
    quantile::{MEDIAN, quantile},
    rate::Rate,
};

/// Seconds. No sender waits longer between two bytes of one frame.
const LONGEST_WAIT: f64 = 0.02;

/// The shortest pause, from `least` up, that leaves at least `wanted` of those `times` in the usual frame. A sender
/// may wait after each byte, though not as long as after each frame.
pub(super) fn pause(times: &[u64], least: u64, wanted: usize, rate: Rate) -> u64 {
    let longest = rate.ticks(LONGEST_WAIT).max(least);
    let mut pauses =
        std::iter::successors(Some(least.max(1)), |pause| pause.checked_mul(2)).take_while(|&pause| pause <= longest);
    let usual_length = |pause: u64| {
        let frames = times.chunk_by(|time, next| next - time <= pause);
        quantile(frames.map(|frame| frame.len() as u64), MEDIAN).unwrap_or_default()
    };
    pauses.find(|&pause| usual_length(pause) >= wanted as u64).unwrap_or(least)
}
