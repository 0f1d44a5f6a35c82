//! Stage 2: the few pitches that a frame may hold. It errs towards too many, since the network sorts them out.

mod peaks;
mod series;

pub(crate) use peaks::summit_near;
use peaks::{LOWEST_HERTZ, Peak};
use series::Series;

use super::{
    interval::midi_of,
    spectrum::{BINS_OF_A_SINE, Spectrum},
};

/// A7, a little above any harmonica.
const HIGHEST_HERTZ: f32 = 3_620.0;
/// Fundamentals are guessed from this many of the weightiest peaks. One of them is nearly always the note's.
const SEED_PEAKS: usize = 8;
/// Each of those is tried as every harmonic up to this, since a low reed's loudest may be far up its series.
const HIGHEST_SEED_HARMONIC: usize = 5;
/// Two guesses within this share of their frequency, about 10 cents, would claim the same peaks. Only one is tried.
const SAME_GUESS_SHARE: f32 = 0.006;
/// Two pitches within this share of their frequency, about half a semitone, are one.
const SAME_PITCH_SHARE: f32 = 0.03;
/// Room for three holes and what is mistaken for them. Each costs a run of the network.
const MOST_PITCHES: usize = 6;
/// A pitch needs this share of the best one's salience. A new note soon has, though the last still rings.
const LEAST_SALIENCE_SHARE: f32 = 0.3;
/// A pitch that holds less than this part of its frame's power is lost in the rest.
const LEAST_PURITY: f32 = 0.01;

/// A series of harmonics in one frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pitch {
    pub hertz: f32,
    /// The same as a MIDI note, with its fraction.
    pub midi: f32,
    /// The amplitude of all its harmonics together.
    pub level: f32,
    /// Their part of the frame's power, from 0 to 1.
    pub purity: f32,
    /// How well it explains the frame, as a share of how well the best pitch does.
    pub salience: f32,
}

/// Its lists are kept between frames only to save allocating them.
#[derive(Default)]
pub(crate) struct PitchFinder {
    peaks: Vec<Peak>,
    guesses: Vec<f32>,
    series: Vec<Series>,
    pitches: Vec<Pitch>,
}

impl PitchFinder {
    /// The most salient first.
    pub fn find(&mut self, spectrum: &Spectrum) -> &[Pitch] {
        peaks::find(spectrum, &mut self.peaks);
        self.guess();
        self.series.clear();
        self.series.extend(self.guesses.iter().filter_map(|&guess| Series::of(&self.peaks, guess)));
        self.series.sort_unstable_by(|a, b| b.salience.total_cmp(&a.salience));

        self.pitches.clear();
        let best = self.series.first().map_or(0.0, |series| series.salience);
        for &Series { hertz, level, salience } in &self.series {
            if self.pitches.len() == MOST_PITCHES || salience < LEAST_SALIENCE_SHARE * best {
                break;
            }
            let purity = (level * level * BINS_OF_A_SINE / spectrum.power).min(1.0);
            let is_new = self.pitches.iter().all(|pitch| (pitch.hertz - hertz).abs() > SAME_PITCH_SHARE * hertz);
            if is_new && purity > LEAST_PURITY {
                self.pitches.push(Pitch { hertz, midi: midi_of(hertz), level, purity, salience: salience / best });
            }
        }
        &self.pitches
    }

    fn guess(&mut self) {
        self.guesses.clear();
        for peak in self.peaks.iter().take(SEED_PEAKS) {
            for number in 1..=HIGHEST_SEED_HARMONIC {
                let hertz = peak.hertz / number as f32;
                let is_new = || self.guesses.iter().all(|guess| (hertz - guess).abs() > SAME_GUESS_SHARE * hertz);
                if (LOWEST_HERTZ..HIGHEST_HERTZ).contains(&hertz) && is_new() {
                    self.guesses.push(hertz);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;
    use crate::listen::spectrum::Spectra;

    /// The pitches after a tenth of a second of equally loud sines, to the nearest hertz.
    fn pitches_of(sines: &[f32]) -> Vec<f32> {
        const RATE: u32 = 16_000;
        let sample = |at: u32| sines.iter().map(|hertz| 0.1 * (TAU * hertz * at as f32 / RATE as f32).sin()).sum();
        let samples: Vec<f32> = (0..RATE / 10).map(sample).collect();
        let mut rest = &samples[..];
        let mut spectra = Spectra::new(RATE);
        while spectra.advance(&mut rest) {}
        PitchFinder::default().find(spectra.ago(0)).iter().map(|pitch| pitch.hertz.round()).collect()
    }

    #[test]
    fn a_low_note_is_found_without_its_fundamental() {
        assert!(pitches_of(&[392.0, 588.0, 784.0, 980.0]).contains(&196.0));
    }

    #[test]
    fn both_notes_of_a_third_are_found() {
        let pitches = pitches_of(&[523.0, 1046.0, 1569.0, 659.0, 1318.0, 1977.0]);
        assert!(pitches.contains(&523.0) && pitches.contains(&659.0), "{pitches:?}");
    }
}
