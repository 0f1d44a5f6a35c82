//! The page's sound on its way to the listener.
//!
//! A browser that falls behind fills in with zeros, which would break a held note in two. No reed stops dead, so zeros
//! that follow straight on a loud sound are left out.

use reedout_harmonica::{Heard, Listener, PitchFrame};

/// The level, of a full scale of 1, from which no real sound falls straight to nothing.
const LOUD: f32 = 0.005;
/// Seconds in which a peak is forgotten, so that a note which fades out is quiet by the time its zeros come.
const PEAK_LIFE: f32 = 0.001;
/// Seconds. What is longer is a microphone that has been muted.
const LONGEST_DROPOUT: f64 = 0.15;

pub(super) struct Microphone {
    listener: Listener,
    rate: f64,
    /// The recent peak, and the share of it that outlasts a sample.
    peak: f32,
    decay: f32,
    /// Counts of samples: the zeros just now, all so far, and those left out.
    zeros: u64,
    given: u64,
    dropped: u64,
}

impl Microphone {
    pub fn new(rate: u32) -> Option<Self> {
        let listener = Listener::new(rate)?;
        let decay = (-1.0 / (PEAK_LIFE * rate as f32)).exp();
        Some(Self { listener, rate: rate.into(), peak: 0.0, decay, zeros: 0, given: 0, dropped: 0 })
    }

    /// Seconds of sound so far, with the dropouts.
    pub fn now(&self) -> f64 {
        self.given as f64 / self.rate
    }

    /// Takes the next samples, and tells what was heard by the clock of [`Self::now`].
    pub fn push(
        &mut self,
        samples: impl Iterator<Item = f32>,
        mut tell: impl FnMut(Heard),
        mut show: impl FnMut(PitchFrame),
    ) {
        let sound: Vec<f32> = samples.filter(|&sample| self.admit(sample)).collect();
        let lost = self.dropped as f64 / self.rate;
        let tell = |mut heard| {
            match &mut heard {
                Heard::Start { time, .. } => *time += lost,
                Heard::End(Some(note)) => {
                    note.start += lost;
                    note.end += lost;
                }
                _ => {}
            }
            tell(heard);
        };
        self.listener.push_with_frames(&sound, tell, |mut frame| {
            frame.time += lost;
            show(frame);
        });
    }

    fn admit(&mut self, sample: f32) -> bool {
        self.zeros = if sample == 0.0 { self.zeros + 1 } else { 0 };
        // A lone zero is a wave that crosses it.
        let is_dropout = self.peak > LOUD && (2..(LONGEST_DROPOUT * self.rate) as u64).contains(&self.zeros);
        if !is_dropout {
            self.peak = (self.peak * self.decay).max(sample.abs().min(1.0));
        }
        self.given += 1;
        self.dropped += u64::from(is_dropout);
        !is_dropout
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: u32 = 48_000;

    /// When notes start in a second of A4 at that level, which is followed by silence, and how many end.
    fn heard(level: impl Fn(f32) -> f32) -> (Vec<f64>, usize) {
        let sample =
            |time: f32| if time < 1.0 { level(time) * (time * 440.0 * std::f32::consts::TAU).sin() } else { 0.0 };
        let sound: Vec<f32> = (0..RATE * 3 / 2).map(|at| sample(at as f32 / RATE as f32)).collect();
        let mut microphone = Microphone::new(RATE).expect("a usual rate");
        let mut starts = Vec::new();
        let mut ends = 0;
        for block in sound.chunks(256) {
            let tell = |heard| match heard {
                Heard::Start { time, .. } => starts.push(time),
                _ => ends += 1,
            };
            microphone.push(block.iter().copied(), tell, |_| {});
        }
        assert_eq!(microphone.now(), 1.5);
        (starts, ends)
    }

    #[test]
    fn a_held_note_is_one_note_across_a_dropout() {
        for length in [0.01, 0.03, 0.12] {
            let (starts, ends) = heard(|time| if (0.4..0.4 + length).contains(&time) { 0.0 } else { 0.3 });
            assert_eq!((starts.len(), ends), (1, 1), "{length}");
        }
    }

    #[test]
    fn a_note_that_fades_to_silence_is_struck_again_on_time_after_a_dropout() {
        let breath = |time: f32| (((time - 0.68).abs() - 0.02) * 10.0).clamp(0.0, 0.3);
        let (starts, _) = heard(|time| if (0.3..0.4).contains(&time) { 0.0 } else { breath(time) });
        assert!(matches!(starts[..], [_, again] if (again - 0.7).abs() < 0.03), "{starts:?}");
    }
}
