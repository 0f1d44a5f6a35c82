//! The moment at which a note began, to a few milliseconds. The network only knows it to about twenty.

use super::spectrum::{HISTORY_FRAMES, HOP_SECONDS, Spectra};
use crate::statistics::median;

/// The rise is looked for from this many frames, 40 ms, before the network's estimate, and must be as near to it.
const LEEWAY_FRAMES: usize = 5;
/// This many harmonics are followed. Some may be the last note's too, and do not rise.
const HARMONICS: u8 = 6;
/// A harmonic counts if it has this share of the strongest, 20 dB down, and has risen from under this share of itself.
const FAINT_SHARE: f32 = 0.1;
const RISE_SHARE: f32 = 0.4;
/// A rise starts this part of the way up from its bottom, which may itself lie anywhere in the silence before.
const START_OF_RISE: f32 = 0.2;
/// A window shows so much of a sound when its middle is about this many frames past the sound's start.
const LAG_FRAMES: f32 = 1.25;

/// When the harmonics of `hertz` rose, near the time `estimate`. If they did not, that stands.
pub(crate) fn refine(spectra: &Spectra, hertz: f32, estimate: f64) -> f64 {
    let estimate_ago = ((spectra.now() - estimate) / HOP_SECONDS) as f32;
    let frames = estimate_ago as usize + LEEWAY_FRAMES + 1;
    if frames > HISTORY_FRAMES {
        return estimate;
    }
    let faint = FAINT_SHARE * spectra.ago(0).level_of(hertz);
    let rise_of = |number: u8| {
        let curve: Vec<f32> = (0..frames).map(|ago| spectra.ago(ago).at(f32::from(number) * hertz)).collect();
        rise_ago(&curve, faint).filter(|ago| (ago - estimate_ago).abs() < LEEWAY_FRAMES as f32)
    };
    let Some(ago) = median((1..=HARMONICS).filter_map(rise_of)) else { return estimate };
    // It is not known more finely than to half a frame, and the last digits would only follow the noise.
    let ago = (2.0 * ago).round() / 2.0;
    (spectra.now() - f64::from(ago) * HOP_SECONDS).max(0.0)
}

/// Frames since a harmonic rose, from its amplitudes with the latest first.
fn rise_ago(curve: &[f32], faint: f32) -> Option<f32> {
    let (bottom_ago, &bottom) = curve.iter().enumerate().min_by(|a, b| a.1.total_cmp(b.1))?;
    let top = curve[..bottom_ago].iter().copied().fold(0.0, f32::max);
    if top <= faint || bottom > RISE_SHARE * top {
        return None;
    }
    let mark = bottom + START_OF_RISE * (top - bottom);
    let high_ago = curve[..bottom_ago].iter().rposition(|&amplitude| amplitude > mark)?;
    let past_high = (curve[high_ago] - mark) / (curve[high_ago] - curve[high_ago + 1]);
    Some(high_ago as f32 + past_high + LAG_FRAMES)
}
