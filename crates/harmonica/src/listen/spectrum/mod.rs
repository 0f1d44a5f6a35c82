//! Stage 1: samples to one spectrum a frame, of which the last half second is kept.

mod dot;
mod harmonics;
mod resample;
mod transform;

use dot::dot;
use resample::{RATE, Resampler};
use transform::Transform;

/// Samples, 36 ms. That is long enough to part the harmonics of C3, and short enough to see the gap before a repeat.
const WINDOW: usize = 794;
/// Samples from one frame to the next, 8 ms.
const HOP: usize = 176;
/// The window is padded with silence to this length, so that bins lie closer and place a peak better.
const PADDED: usize = 1024;
/// Bins up to 10 kHz.
pub(crate) const BINS: usize = 464;
pub(crate) const BIN_HERTZ: f32 = RATE as f32 / PADDED as f32;
pub(crate) const WINDOW_SECONDS: f32 = WINDOW as f32 / RATE as f32;
pub(crate) const HOP_SECONDS: f64 = HOP as f64 / RATE as f64;
/// A Hann window spreads a sine's power over 1.5 bins, and padding makes more of them.
pub(crate) const BINS_OF_A_SINE: f32 = 1.5 / (WINDOW_SECONDS * BIN_HERTZ);
/// How many spectra are kept. No stage may look further back.
pub(crate) const HISTORY_FRAMES: usize = 64;
/// Samples that are resampled at a time, which bounds the memory however many are given at once.
const PIECE: usize = 4096;
/// Sound below this is hum and handling noise, and is left out of a frame's loudness.
const RUMBLE_HERTZ: f32 = 150.0;

/// What one window of sound holds.
#[derive(Clone)]
pub(crate) struct Spectrum {
    pub amplitudes: [f32; BINS],
    /// The amplitude of the loudest bin above the rumble.
    pub loudest: f32,
    /// The sum of the squares of those bins.
    pub power: f32,
}

impl Spectrum {
    /// The amplitude of one sine that would have all its power.
    pub fn level(&self) -> f32 {
        (self.power / BINS_OF_A_SINE).sqrt()
    }

    /// The amplitude at a frequency, which is that of the louder bin beside it, or 0 if it is out of range.
    #[inline]
    pub fn at(&self, hertz: f32) -> f32 {
        let bin = (hertz / BIN_HERTZ) as usize;
        match self.amplitudes.get(bin..bin + 2) {
            Some(&[below, above]) if below > above => below,
            Some(&[_, above]) => above,
            _ => 0.0,
        }
    }
}

/// The latest spectra of a stream of sound. A frame is named by how many frames `ago` it was, and the latest is 0.
pub(crate) struct Spectra {
    resampler: Resampler,
    transform: Transform,
    /// Resampled sound, in which the next window starts at `next`.
    waiting: Vec<f32>,
    next: usize,
    /// A ring.
    history: Vec<Spectrum>,
    frame_count: usize,
}

impl Spectra {
    pub fn new(rate: u32) -> Self {
        Self {
            resampler: Resampler::new(rate),
            transform: Transform::new(WINDOW, PADDED),
            // Half a window of silence puts the middle of the first frame at the first sample.
            waiting: vec![0.0; WINDOW / 2],
            next: 0,
            history: vec![Spectrum { amplitudes: [0.0; BINS], loudest: 0.0, power: 0.0 }; HISTORY_FRAMES],
            frame_count: 0,
        }
    }

    /// Makes the next frame, taking what it needs from the front of `samples`. It fails once those have run out.
    pub fn advance(&mut self, samples: &mut &[f32]) -> bool {
        while self.waiting.len() < self.next + WINDOW {
            if samples.is_empty() {
                return false;
            }
            let (piece, rest) = samples.split_at(PIECE.min(samples.len()));
            *samples = rest;
            self.waiting.drain(..self.next);
            self.next = 0;
            self.resampler.push(piece, &mut self.waiting);
        }
        self.frame_count += 1;
        let spectrum = &mut self.history[self.frame_count % HISTORY_FRAMES];
        self.transform.apply(&self.waiting[self.next..], &mut spectrum.amplitudes);
        let above_rumble = &spectrum.amplitudes[(RUMBLE_HERTZ / BIN_HERTZ) as usize..];
        // Floats that are not negative sort as their bits do, and integers can be compared several at a time.
        spectrum.loudest = f32::from_bits(above_rumble.iter().map(|amplitude| amplitude.to_bits()).fold(0, u32::max));
        spectrum.power = dot(above_rumble, above_rumble);
        self.next += HOP;
        true
    }

    #[inline]
    pub fn ago(&self, frames: usize) -> &Spectrum {
        &self.history[(self.frame_count + HISTORY_FRAMES - frames) % HISTORY_FRAMES]
    }

    pub fn frame_count(&self) -> usize {
        self.frame_count
    }

    /// Seconds from the first sample to the middle of the latest frame.
    pub fn now(&self) -> f64 {
        self.frame_count.saturating_sub(1) as f64 * HOP_SECONDS
    }
}
