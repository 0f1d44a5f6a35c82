//! Hearing a player: samples to notes, and notes against a song.

mod attack;
mod detector;
mod pitch;
mod spectrum;
mod track;

use detector::Detector;
use spectrum::Spectra;

/// A note in a recording.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeardNote {
    /// Seconds from the first sample.
    pub start: f64,
    /// Seconds from the first sample.
    pub end: f64,
    /// Its MIDI pitch.
    pub midi: i32,
    /// How sharp it is of that, at A440.
    pub cents: i32,
    /// The MIDI pitch of a second hole that sounded with it.
    pub second: Option<i32>,
}

/// What a [`Listener`] has just made out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Heard {
    /// A note has started. If another start comes before its end, that one corrects it.
    Start {
        /// Seconds from the first sample.
        time: f64,
        /// Its MIDI pitch so far.
        midi: i32,
    },
    /// It has ended. `None` if it turned out to be no note, such as a syllable of speech.
    End(Option<HeardNote>),
}

/// Finds the notes in a stream of sound. They do not depend on how the samples are cut into blocks.
///
/// ```
/// use reedout_harmonica::{Heard, Listener};
///
/// let tone: Vec<f32> = (0..8000).map(|at| (at as f32 * 440.0 * std::f32::consts::TAU / 16_000.0).sin()).collect();
/// let (mut listener, mut heard) = (Listener::new(16_000).expect("a usual rate"), Vec::new());
/// listener.push(&tone, |event| heard.push(event));
/// listener.finish(|event| heard.push(event));
/// assert!(matches!(heard[..], [Heard::Start { midi: 69, .. }, Heard::End(Some(_))]));
/// ```
pub struct Listener {
    spectra: Spectra,
    detector: Detector,
}

impl Listener {
    /// For mono sound at `rate` samples a second. `None` unless that is from 8,000 to 384,000.
    pub fn new(rate: u32) -> Option<Self> {
        let spectra = (8_000..=384_000).contains(&rate).then(|| Spectra::new(rate))?;
        Some(Self { detector: Detector::new(&spectra), spectra })
    }

    /// Takes the next samples, with full scale at 1.
    pub fn push(&mut self, mut samples: &[f32], mut tell: impl FnMut(Heard)) {
        while self.spectra.take(&mut samples) {
            self.detector.step(&self.spectra, &mut tell);
        }
    }

    /// Ends the sound, and the note that may still be sounding.
    pub fn finish(mut self, mut tell: impl FnMut(Heard)) {
        self.push(&self.spectra.tail(), &mut tell);
        self.detector.close(f64::MAX, &mut tell);
    }
}
