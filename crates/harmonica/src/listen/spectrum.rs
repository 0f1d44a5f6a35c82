//! Samples to short spectra, of which the last half second is kept.

use std::sync::Arc;

use realfft::{RealFftPlanner, RealToComplex, num_complex::Complex};

/// Seconds. Long enough to part the harmonics of C3, and short enough to see the gap before a repeated note.
pub(super) const WINDOW: f32 = 0.036;
pub(super) const HOP: f32 = 0.008;
pub(super) const HISTORY: usize = 64;
/// Hertz. Little of a reed lies above, and lossy formats are not to be trusted there.
const TOP: f32 = 10_600.0;
/// Faster sound is first thinned to about this rate.
const ENOUGH: u32 = 22_050;

pub(super) struct Spectra {
    fft: Arc<dyn RealToComplex<f32>>,
    window: Vec<f32>,
    hop: usize,
    rate: f64,
    thinner: Thinner,
    /// The samples of the next window, as far as they have come.
    waiting: Vec<f32>,
    input: Vec<f32>,
    output: Vec<Complex<f32>>,
    scratch: Vec<Complex<f32>>,
    /// Amplitudes, a frame after another, in a ring.
    frames: Vec<f32>,
    bins: usize,
    count: usize,
    pub bin_hertz: f32,
}

/// Keeps one sample in `factor`, after smoothing them with a triangle.
#[derive(Default)]
struct Thinner {
    factor: u32,
    count: u32,
    /// This group's sum, the sum of its sums, and the last group's share of the next output.
    sums: [f32; 3],
}

impl Thinner {
    #[inline]
    fn take(&mut self, sample: f32) -> Option<f32> {
        let [all, ramp, before] = self.sums;
        let sample = if sample.abs() < 1e6 { sample } else { 0.0 };
        let (all, ramp) = (all + sample, ramp + all);
        self.count += 1;
        if self.count < self.factor {
            self.sums = [all, ramp, before];
            return None;
        }
        (self.count, self.sums) = (0, [0.0, 0.0, self.factor as f32 * all - ramp - all]);
        Some(before + ramp + all)
    }
}

impl Spectra {
    pub fn new(rate: u32) -> Self {
        let factor = (rate / ENOUGH).max(1);
        let rate = f64::from(rate) / f64::from(factor);
        let length = (WINDOW * rate as f32) as usize;
        let size = (length + length / 8).next_power_of_two();
        let hann = |at: usize| (std::f32::consts::PI * (at as f32 + 0.5) / length as f32).sin().powi(2);
        let (fft, bin_hertz) = (RealFftPlanner::new().plan_fft_forward(size), rate as f32 / size as f32);
        let bins = ((TOP / bin_hertz) as usize).min(size / 2);
        Self {
            window: (0..length).map(|at| hann(at) * 4.0 / (length as u32 * factor * factor) as f32).collect(),
            hop: (HOP * rate as f32).round() as usize,
            rate,
            thinner: Thinner { factor, ..Thinner::default() },
            waiting: vec![0.0; length / 2],
            input: fft.make_input_vec(),
            output: fft.make_output_vec(),
            scratch: fft.make_scratch_vec(),
            fft,
            frames: vec![0.0; bins * HISTORY],
            bins,
            count: 0,
            bin_hertz,
        }
    }

    /// Takes samples up to the end of the next window, and says whether that made a frame.
    pub fn take(&mut self, samples: &mut &[f32]) -> bool {
        let wanted =
            (self.window.len() - self.waiting.len()) * self.thinner.factor as usize - self.thinner.count as usize;
        let (taken, rest) = samples.split_at(samples.len().min(wanted));
        self.waiting.extend(taken.iter().filter_map(|&sample| self.thinner.take(sample)));
        *samples = rest;
        if self.waiting.len() < self.window.len() {
            return false;
        }
        let (windowed, padding) = self.input.split_at_mut(self.window.len());
        windowed
            .iter_mut()
            .zip(self.waiting.iter().zip(&self.window))
            .for_each(|(slot, (sample, weight))| *slot = sample * weight);
        padding.fill(0.0);
        self.waiting.drain(..self.hop);
        // It fails only if the buffers are not those that it made.
        let _ = self.fft.process_with_scratch(&mut self.input, &mut self.output, &mut self.scratch);
        self.count += 1;
        let frame = &mut self.frames[self.count % HISTORY * self.bins..][..self.bins];
        frame.iter_mut().zip(&self.output).for_each(|(slot, value)| *slot = value.norm_sqr().sqrt());
        true
    }

    /// The frame of so many hops ago.
    pub fn frame(&self, ago: usize) -> &[f32] {
        &self.frames[(self.count + HISTORY - ago % HISTORY) % HISTORY * self.bins..][..self.bins]
    }

    /// The seconds at the middle of that frame.
    pub fn time(&self, ago: f32) -> f64 {
        ((self.count as f64 - 1.0 - f64::from(ago)) * self.hop as f64 / self.rate).max(0.0)
    }

    /// The amplitude near a frequency, or 0 if that is out of range.
    #[inline]
    pub fn near(&self, ago: usize, hertz: f32) -> f32 {
        let below = (hertz / self.bin_hertz) as usize;
        self.frame(ago).get(below..below + 2).map_or(0.0, |pair| pair[0].max(pair[1]))
    }

    /// Samples of silence that push the last of the sound through.
    pub fn tail(&self) -> Vec<f32> {
        vec![0.0; self.window.len() * self.thinner.factor as usize]
    }
}
