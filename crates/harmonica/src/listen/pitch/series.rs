//! How well a series of harmonics explains some peaks. Harmonics are numbered from 1, which is the fundamental.

use super::peaks::Peak;

/// The highest harmonic that adds to a series' salience. Far up, a low series lies near any peak.
const HIGHEST_HARMONIC: usize = 10;
/// What each harmonic counts for, by its number. It falls, or half the pitch would always explain as much.
const WORTH: [f32; HIGHEST_HARMONIC + 1] = [0.0, 1.0, 0.85, 0.72, 0.62, 0.55, 0.49, 0.44, 0.4, 0.36, 0.33];
/// The share of its salience that a series keeps if it has no fundamental, since it may be two notes' common root.
const ROOTLESS_SHARE: f32 = 0.65;
/// A higher harmonic gives the pitch more finely, and has more say in it, up to this number.
const FINEST_HARMONIC: f32 = 6.0;

/// How far any peak may lie from its harmonic, since it is placed only to a part of a bin.
const LEEWAY_HERTZ: f32 = 6.0;
/// It may lie further by this share of its frequency, about 20 cents, since a tremolo's two reeds are tuned apart.
const LEEWAY_SHARE: f32 = 0.012;

#[derive(Clone, Copy)]
pub(super) struct Series {
    /// Its fundamental, averaged over all its peaks.
    pub hertz: f32,
    /// The amplitude of all its harmonics together.
    pub level: f32,
    /// How much of the peaks' weight it explains.
    pub salience: f32,
}

impl Series {
    /// The series of a guessed fundamental, among `peaks` that come weightiest first. One peak counts for each harmonic.
    pub fn of(peaks: &[Peak], guess: f32) -> Option<Self> {
        let mut is_present = [false; HIGHEST_HARMONIC + 1];
        let mut salience = 0.0;
        let mut weighted_hertz = 0.0;
        let mut total_say = 0.0;
        let mut power: f32 = 0.0;
        for peak in peaks {
            let Some(number) = harmonic_number(peak.hertz, guess).filter(|&number| !is_present[number]) else {
                continue;
            };
            let say = peak.amplitude * (number as f32).min(FINEST_HARMONIC);
            is_present[number] = true;
            salience += peak.weight * WORTH[number];
            weighted_hertz += say * peak.hertz / number as f32;
            total_say += say;
            power += peak.amplitude * peak.amplitude;
        }
        // With neither of these it would only be another name for a higher series.
        let has_odd_harmonic = is_present[1] || (is_present[3] && (is_present[2] || is_present[4]));
        let share = if is_present[1] { 1.0 } else { ROOTLESS_SHARE };
        has_odd_harmonic.then(|| Self {
            hertz: weighted_hertz / total_say,
            level: power.sqrt(),
            salience: share * salience,
        })
    }
}

/// Which harmonic of `fundamental` a frequency is, if any.
#[inline]
fn harmonic_number(hertz: f32, fundamental: f32) -> Option<usize> {
    let nearest = (hertz / fundamental + 0.5) as usize;
    let distance = (hertz - nearest as f32 * fundamental).abs();
    ((1..=HIGHEST_HARMONIC).contains(&nearest) && distance < LEEWAY_HERTZ + LEEWAY_SHARE * hertz).then_some(nearest)
}
