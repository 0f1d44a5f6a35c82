//! Hearing a player: samples to notes.
//!
//! Every 8 ms the sound gives one *frame*, and every second frame is a *step*, which goes through these stages.
//!
//! 1. [`spectrum`] turns samples into the frame's spectrum, and keeps the last half second of them.
//! 2. [`pitch`] finds the few series of harmonics that the spectrum may hold.
//! 3. [`network`] says of each whether it is a reed that is being played, and whether it has just started.
//! 4. [`track`] follows each reed from step to step, and decides when it is on and when it is struck again.
//! 5. [`detector`] chooses which reed is the note, and [`sounding`] follows that note through its bends.
//! 6. [`judge`] decides whether it was a note after all, and names it.
//!
//! | What goes wrong | Where it is decided |
//! |---|---|
//! | A reed is not even considered | `pitch/mod.rs`, `PitchFinder::find` |
//! | A pitch is an octave out, or speech or an accompaniment is heard | The network; add such sound to `train/listen` |
//! | A held note is split, or a repeat merges | The network, and then `track.rs`, `Track::follow` |
//! | A chord is heard as several notes, or a slur as a chord | `detector.rs`, `Newcomer::role` |
//! | A note starts a little early or late | `onset.rs` |
//! | A quick note is absorbed by the next | `detector.rs`, `is_lead_in` |
//! | A bend is heard as one pitch, or a second hole goes unnoticed | `sounding.rs` |
//! | A note is dropped, or a blip is kept | `judge/sift.rs`, `Candidate::is_note` |
//! | A note is named a semitone out | `judge/tuning.rs`, `Tuning::name` |
//!
//! Levels are amplitudes, with full scale at 1, and a *share* is one level divided by another. A threshold's comment
//! says what it is for. Measure any change as `docs/performance.md` describes.

mod detector;
mod heard;
mod interval;
mod judge;
mod network;
mod onset;
mod pitch;
mod sounding;
mod spectrum;
mod track;

use std::ops::RangeInclusive;

use detector::Detector;
pub use heard::{Heard, HeardNote, PitchFrame};
use network::{Assessor, FRAMES_A_STEP, Opinion};
use pitch::PitchFinder;
use spectrum::{Spectra, WINDOW_SECONDS};
use track::Tracks;

/// Samples a second, from a telephone's to the fastest recorder's.
const RATES: RangeInclusive<u32> = 8_000..=384_000;

/// Finds the notes in a stream of sound. They do not depend on how the samples are cut into blocks.
///
/// ```
/// use reedout_harmonica::{Heard, Listener};
///
/// let tone: Vec<f32> = (0..8000).map(|at| (at as f32 * 440.0 * std::f32::consts::TAU / 16_000.0).sin()).collect();
/// let mut listener = Listener::new(16_000).expect("a usual rate");
/// let mut heard = Vec::new();
/// listener.push(&tone, |event| heard.push(event));
/// listener.finish(|event| heard.push(event));
/// assert!(matches!(heard[..], [Heard::Start { midi: 69, .. }, Heard::End(Some(_))]));
/// ```
pub struct Listener {
    rate: u32,
    spectra: Spectra,
    pitch_finder: PitchFinder,
    assessor: Assessor,
    /// Kept between steps only to save allocating it.
    opinions: Vec<Opinion>,
    tracks: Tracks,
    detector: Detector,
}

impl Listener {
    /// For mono sound at `rate` samples a second. `None` unless that is from 8,000 to 384,000.
    pub fn new(rate: u32) -> Option<Self> {
        RATES.contains(&rate).then(|| Self {
            rate,
            spectra: Spectra::new(rate),
            pitch_finder: PitchFinder::default(),
            assessor: Assessor::default(),
            opinions: Vec::new(),
            tracks: Tracks::default(),
            detector: Detector::default(),
        })
    }

    /// Takes the next samples, with full scale at 1.
    pub fn push(&mut self, mut samples: &[f32], mut tell: impl FnMut(Heard)) {
        while self.step(&mut samples, &mut tell) {}
    }

    /// The same, and `show` gets the pitch of each moment.
    pub fn push_with_frames(
        &mut self,
        mut samples: &[f32],
        mut tell: impl FnMut(Heard),
        mut show: impl FnMut(PitchFrame),
    ) {
        while self.step(&mut samples, &mut tell) {
            show(self.frame());
        }
    }

    /// Ends the sound, and the note that may still be sounding.
    pub fn finish(mut self, mut tell: impl FnMut(Heard)) {
        self.push(&vec![0.0; (WINDOW_SECONDS * self.rate as f32) as usize], &mut tell);
        self.detector.finish(&mut tell);
    }

    /// Takes what one step needs from the front of `samples`. It fails once those have run out.
    fn step(&mut self, samples: &mut &[f32], tell: &mut dyn FnMut(Heard)) -> bool {
        while self.spectra.advance(samples) {
            if self.spectra.frame_count().is_multiple_of(FRAMES_A_STEP) {
                self.hear_frame(tell);
                return true;
            }
        }
        false
    }

    fn hear_frame(&mut self, tell: &mut dyn FnMut(Heard)) {
        let now = self.spectra.now();
        let pitches = self.pitch_finder.find(self.spectra.ago(0));
        self.assessor.step(&self.spectra);
        self.assessor.assess(&self.spectra, pitches, &mut self.opinions);
        self.tracks.follow(&mut self.opinions, self.spectra.ago(0), now);
        self.detector.step(&mut self.tracks, &self.spectra, tell);
    }

    fn frame(&self) -> PitchFrame {
        let lead = self.tracks.sounding().find(|track| Some(track.id) == self.detector.lead());
        let pitch = lead.or_else(|| self.tracks.sounding().next()).map(|track| track.pitch);
        PitchFrame {
            time: self.spectra.now(),
            midi: pitch.map(|pitch| pitch.midi),
            level: self.spectra.ago(0).level(),
            purity: pitch.map_or(0.0, |pitch| self.spectra.ago(0).purity_of([pitch.hertz].into_iter())),
        }
    }
}
