//! The peaks of a spectrum.

use crate::listen::spectrum::{BIN_HERTZ, Spectrum};

/// A little below the lowest reed of any harmonica.
pub(super) const LOWEST_HERTZ: f32 = 120.0;
/// Enough for the strong harmonics of a chord and its accompaniment. Each one more slows the search for pitches.
const MOST_PEAKS: usize = 32;
/// A peak needs this share of the loudest bin, 44 dB down, which leaves out most of the window's side lobes.
const LEAST_SHARE: f32 = 0.006;
/// A peak needs this amplitude, which is a little under one step of 16-bit sound.
const LEAST_AMPLITUDE: f32 = 2e-5;
/// How far from a peak its valleys are looked for. The window spreads a sine about so far each way.
const LOBE_BINS: usize = 3;
/// A peak is this many times as high as the mean of its two valleys, which a ripple on broad noise is not.
const PROMINENCE: f32 = 1.7;
/// Noise and accompaniment are loudest low down, so a peak under this counts for less the lower it is.
const BASS_HERTZ: f32 = 500.0;
/// An amplitude that stands for 0 in a logarithm.
const TINY_AMPLITUDE: f32 = 1e-9;
/// The curvature that a flat top is given, so as not to divide by 0.
const FLATTEST_CURVATURE: f32 = -1e-6;

#[derive(Clone, Copy)]
pub(super) struct Peak {
    pub hertz: f32,
    pub amplitude: f32,
    /// Its say in the search. It goes with the root of the amplitude, so that faint harmonics count too.
    pub weight: f32,
}

/// Fills `peaks`, with the weightiest first.
pub(super) fn find(spectrum: &Spectrum, peaks: &mut Vec<Peak>) {
    let amplitudes = &spectrum.amplitudes;
    let least = (spectrum.loudest * LEAST_SHARE).max(LEAST_AMPLITUDE);
    peaks.clear();
    for bin in (LOWEST_HERTZ / BIN_HERTZ) as usize..amplitudes.len() - LOBE_BINS {
        let amplitude = amplitudes[bin];
        if amplitude >= least && is_summit(amplitudes, bin) && is_prominent(amplitudes, bin) {
            let hertz = summit_hertz(amplitudes, bin);
            let weight = (amplitude * (hertz / BASS_HERTZ).min(1.0)).sqrt();
            peaks.push(Peak { hertz, amplitude, weight });
        }
    }
    peaks.sort_unstable_by(|a, b| b.weight.total_cmp(&a.weight));
    peaks.truncate(MOST_PEAKS);
}

/// The frequency of the summit that is within about a bin of `hertz`, if there is one.
pub(crate) fn summit_near(spectrum: &Spectrum, hertz: f32) -> Option<f32> {
    let amplitudes = &spectrum.amplitudes;
    let nearest = (hertz / BIN_HERTZ + 0.5) as usize;
    if nearest < 2 || nearest + 2 >= amplitudes.len() {
        return None;
    }
    let bin = [nearest, nearest - 1, nearest + 1].into_iter().find(|&bin| is_summit(amplitudes, bin))?;
    Some(summit_hertz(amplitudes, bin))
}

fn is_summit(amplitudes: &[f32], bin: usize) -> bool {
    amplitudes[bin] > amplitudes[bin - 1] && amplitudes[bin] >= amplitudes[bin + 1]
}

fn is_prominent(amplitudes: &[f32], bin: usize) -> bool {
    let valley_below = quietest(&amplitudes[bin - LOBE_BINS..bin]);
    let valley_above = quietest(&amplitudes[bin + 1..=bin + LOBE_BINS]);
    amplitudes[bin] > PROMINENCE * (valley_below + valley_above) / 2.0
}

/// The top of the parabola through the logarithms of `bin` and its neighbours.
fn summit_hertz(amplitudes: &[f32], bin: usize) -> f32 {
    let below = (amplitudes[bin - 1].max(TINY_AMPLITUDE) / amplitudes[bin]).ln();
    let above = (amplitudes[bin + 1].max(TINY_AMPLITUDE) / amplitudes[bin]).ln();
    let curvature = (below + above).min(FLATTEST_CURVATURE);
    (bin as f32 + (0.5 * (below - above) / curvature).clamp(-1.0, 1.0)) * BIN_HERTZ
}

/// `f32::min` spends time on NaN, which no spectrum holds.
fn quietest(amplitudes: &[f32]) -> f32 {
    amplitudes.iter().fold(f32::MAX, |least, &amplitude| if amplitude < least { amplitude } else { least })
}
