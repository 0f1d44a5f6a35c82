//! One window of samples to its spectrum.

use std::{f32::consts::PI, sync::Arc};

use realfft::{RealFftPlanner, RealToComplex, num_complex::Complex};

/// Makes a sine's peak as high as its amplitude: a Hann window halves it, and half of it is at the negative frequency.
const HANN_SCALE: f32 = 4.0;

/// A Fourier transform under a Hann window.
pub(super) struct Transform {
    fft: Arc<dyn RealToComplex<f32>>,
    window: Vec<f32>,
    input: Vec<f32>,
    output: Vec<Complex<f32>>,
    scratch: Vec<Complex<f32>>,
}

impl Transform {
    /// For windows of `length` samples, which are padded to `size`.
    pub fn new(length: usize, size: usize) -> Self {
        let fft = RealFftPlanner::new().plan_fft_forward(size);
        let weight = |at: usize| {
            let hann = (PI * (at as f32 + 0.5) / length as f32).sin().powi(2);
            hann * HANN_SCALE / length as f32
        };
        Self {
            window: (0..length).map(weight).collect(),
            input: fft.make_input_vec(),
            output: fft.make_output_vec(),
            scratch: fft.make_scratch_vec(),
            fft,
        }
    }

    /// Fills `spectrum` with the amplitudes of the lowest bins of a window of `samples`.
    pub fn apply(&mut self, samples: &[f32], spectrum: &mut [f32]) {
        let (windowed, padding) = self.input.split_at_mut(self.window.len());
        for ((slot, sample), weight) in windowed.iter_mut().zip(samples).zip(&self.window) {
            *slot = sample * weight;
        }
        padding.fill(0.0);
        // It fails only if the buffers are not those that it made.
        let _ = self.fft.process_with_scratch(&mut self.input, &mut self.output, &mut self.scratch);
        for (amplitude, bin) in spectrum.iter_mut().zip(&self.output) {
            *amplitude = bin.norm_sqr().sqrt();
        }
    }
}
