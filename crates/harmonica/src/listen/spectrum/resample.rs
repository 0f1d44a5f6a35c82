//! Brings sound of any rate to the one rate that the later stages work at, so that a take gives the same notes at each.

use std::f64::consts::PI;

use super::dot::{LANES, dot};

/// Samples a second. It keeps all up to 10 kHz, and little of a reed lies above.
pub(super) const RATE: u32 = 22_050;
/// The filter reaches this many samples of the slower rate each way, which puts what it folds back about 60 dB down.
const REACH: f64 = 12.0;
/// It passes this share of what the slower rate can hold.
const PASSED_SHARE: f64 = 0.94;
/// A new sample is placed to this part of an old one.
const PHASES: usize = 256;
/// Times full scale. A sample that is not below this is no sound and would overflow the sums, so it counts as silence.
const ABSURD_SAMPLE: f32 = 1e6;

pub(super) struct Resampler {
    from_rate: u64,
    /// A windowed sinc for each phase, of `taps` weights each.
    filters: Vec<f32>,
    taps: usize,
    /// The samples that are still needed, from the first tap of the next new one.
    waiting: Vec<f32>,
    /// How far that new one lies past an old one, in parts of which `RATE` make one old sample.
    offset: u64,
}

impl Resampler {
    pub fn new(rate: u32) -> Self {
        let stretch = (f64::from(rate) / f64::from(RATE)).max(1.0);
        let taps = ((2.0 * REACH * stretch) as usize).next_multiple_of(LANES);
        let before = taps / 2 - 1;
        let cutoff = PASSED_SHARE / stretch;
        let weight = |at: usize| {
            let distance = (at % taps) as f64 - before as f64 - (at / taps) as f64 / PHASES as f64;
            let window = (PI * distance / taps as f64).cos().powi(3);
            let sinc = if distance == 0.0 { cutoff } else { (PI * cutoff * distance).sin() / (PI * distance) };
            (window * sinc) as f32
        };
        let filters = (0..PHASES * taps).map(weight).collect();
        Self { from_rate: rate.into(), filters, taps, waiting: vec![0.0; before], offset: 0 }
    }

    /// Adds to `out` all the new samples that these complete.
    pub fn push(&mut self, samples: &[f32], out: &mut Vec<f32>) {
        self.waiting.extend(samples.iter().map(|&sample| if sample.abs() < ABSURD_SAMPLE { sample } else { 0.0 }));
        let rate = u64::from(RATE);
        let mut first = 0;
        while let Some(window) = self.waiting.get(first..first + self.taps) {
            let phase = (self.offset * PHASES as u64 / rate) as usize;
            out.push(dot(window, &self.filters[phase * self.taps..][..self.taps]));
            self.offset += self.from_rate;
            first += (self.offset / rate) as usize;
            self.offset %= rate;
        }
        self.waiting.drain(..first);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tone(hertz: f64, rate: u32) -> Vec<f32> {
        (0..rate / 10).map(|at| (2.0 * PI * hertz * f64::from(at) / f64::from(rate)).sin() as f32).collect()
    }

    fn resampled(hertz: f64, rate: u32) -> Vec<f32> {
        let mut out = Vec::new();
        Resampler::new(rate).push(&tone(hertz, rate), &mut out);
        out
    }

    #[test]
    fn a_tone_keeps_its_level_and_its_time_and_one_that_is_too_high_is_stopped() {
        for rate in [8_000, 22_050, 44_100, 48_000, 384_000] {
            let errors = resampled(1000.0, rate).into_iter().zip(tone(1000.0, RATE)).map(|(got, want)| got - want);
            assert!(errors.skip(100).all(|error| error.abs() < 0.01), "{rate}");
        }
        assert!(resampled(15_000.0, 48_000)[100..].iter().all(|sample| sample.abs() < 0.003));
    }
}
