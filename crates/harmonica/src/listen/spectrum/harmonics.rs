//! How much of a spectrum belongs to pitches that are already known.

use super::{BIN_HERTZ, BINS, RUMBLE_HERTZ, Spectrum};

/// A pitch's level is that of this many harmonics, which hold nearly all of a reed's power.
const LEVEL_HARMONICS: u8 = 8;
/// The window spreads nearly all of a sine's power over this much each way.
const LOBE_HERTZ: f32 = 40.0;
/// A harmonic may lie further off by this share of its frequency, since a tremolo's two reeds are tuned apart.
const SPREAD_SHARE: f32 = 0.004;

impl Spectrum {
    /// The amplitude of a pitch's harmonics together.
    pub fn level_of(&self, hertz: f32) -> f32 {
        (1..=LEVEL_HARMONICS).map(|number| self.at(f32::from(number) * hertz).powi(2)).sum::<f32>().sqrt()
    }

    /// The part of the power that these pitches hold, from 0 to 1. What lies between their harmonics is not theirs.
    pub fn purity_of(&self, pitches: impl Iterator<Item = f32>) -> f32 {
        let mut is_covered = [false; BINS];
        let bin = |hertz: f32| ((hertz / BIN_HERTZ).ceil() as usize).min(BINS);
        for hertz in pitches {
            for harmonic in (1..=u8::MAX).map(|number| f32::from(number) * hertz).take_while(|&at| bin(at) < BINS) {
                let reach = LOBE_HERTZ + SPREAD_SHARE * harmonic;
                is_covered[bin(harmonic - reach)..bin(harmonic + reach)].fill(true);
            }
        }
        let lowest = (RUMBLE_HERTZ / BIN_HERTZ) as usize;
        let between =
            self.amplitudes[lowest..].iter().zip(&is_covered[lowest..]).filter(|&(_, &is_covered)| !is_covered);
        let power_between: f32 = between.map(|(amplitude, _)| amplitude * amplitude).sum();
        (1.0 - power_between / self.power.max(f32::MIN_POSITIVE)).max(0.0)
    }
}
