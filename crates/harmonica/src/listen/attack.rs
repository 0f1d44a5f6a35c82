//! Whether a pitch has just been struck.
//!
//! Two beating reeds take each harmonic through its dips at its own rate, so the harmonics are never all low at once.
//! A break in the breath silences them together. Each is measured against its own recent height, and the mean of
//! those dips for a break and hardly for a beat.

use super::spectrum::{HISTORY, Spectra};

const HARMONICS: usize = 12;
/// A harmonic that is weaker than this share of the strongest counts for less.
const FAINT: f32 = 0.07;
/// A sound starts where it has risen this share of the way from the bottom.
const START: f32 = 0.2;

/// The harmonics of one pitch, with their heights over some frames.
pub(super) struct Series<'a> {
    spectra: &'a Spectra,
    hertz: f32,
    /// For each harmonic, its share of the mean, divided by its squared height.
    scales: [f32; HARMONICS],
    heights: [f32; HARMONICS],
}

pub(super) struct Rise {
    /// The level at the bottom, where the present one is 1.
    pub from: f32,
    /// Frames since the bottom, and since the start.
    pub bottom: usize,
    pub start: f32,
}

impl<'a> Series<'a> {
    /// Measured against the last `frames`. Harmonics that the pitch `beside` has too count for little.
    pub fn new(spectra: &'a Spectra, hertz: f32, frames: usize, beside: Option<f32>) -> Self {
        let height =
            |index: usize| (0..frames).map(|ago| spectra.near(ago, hertz * (index + 1) as f32)).fold(1e-9, f32::max);
        let heights: [f32; HARMONICS] = std::array::from_fn(height);
        let faint = FAINT * heights.iter().copied().fold(0.0, f32::max);
        let is_shared = |own: f32| beside.is_some_and(|other| (own - (own / other).round() * other).abs() < 35.0);
        let share = |index: usize| {
            let power = heights[index].powi(2);
            power / (power + faint * faint) * if is_shared(hertz * (index + 1) as f32) { 0.05 } else { 1.0 }
        };
        let shares: [f32; HARMONICS] = std::array::from_fn(share);
        let total: f32 = shares.iter().sum();
        Self {
            spectra,
            hertz,
            scales: std::array::from_fn(|index| shares[index] / total / heights[index].powi(2)),
            heights,
        }
    }

    /// From 0 to 1.
    pub fn level(&self, ago: usize) -> f32 {
        let power = |index: usize| {
            self.spectra.near(ago, self.hertz * (index + 1) as f32).min(self.heights[index]).powi(2)
                * self.scales[index]
        };
        (0..HARMONICS).map(power).sum::<f32>().sqrt()
    }

    /// The rise from the lowest of the last `frames`.
    pub fn rise(&self, frames: usize) -> Rise {
        let mut levels = [0.0; HISTORY];
        let levels = &mut levels[..frames.clamp(2, HISTORY)];
        levels.iter_mut().enumerate().for_each(|(ago, level)| *level = self.level(ago));
        let (bottom, lowest) = levels
            .iter()
            .copied()
            .enumerate()
            .fold((0, f32::MAX), |least, next| if next.1 < least.1 { next } else { least });
        let top = levels[..=bottom].iter().copied().fold(1e-9, f32::max);
        let mark = lowest + START * (top - lowest);
        let start = levels.iter().position(|&level| level <= mark).unwrap_or(bottom);
        Rise { from: lowest / top, bottom, start: start as f32 + 0.5 }
    }
}
