//! A tone that can only be blown, whatever the network says. The network is apt to take a dull, low reed for a piano.

use crate::listen::pitch::Pitch;

/// A tone has to hold for this many steps, 0.16 s. In that time a struck string fades, and a voice drifts.
const HELD_STEPS: usize = 10;
/// It keeps this share of its greatest level, which is 0.3 dB down.
const KEPT_SHARE: f32 = 0.97;
const STILL_SEMITONES: f32 = 0.06;
/// It is this part of all the sound, which no note of an accompaniment is for long.
const LEAST_PURITY: f32 = 0.75;

/// The pitch that has been alone, still and undimmed since some step.
#[derive(Default)]
pub(super) struct Drone {
    first: Option<Pitch>,
    steps: usize,
}

impl Drone {
    /// Takes each step's most salient pitch, and says whether it has held for long enough.
    pub fn holds(&mut self, pitch: Option<&Pitch>) -> bool {
        let pitch = pitch.filter(|pitch| pitch.purity > LEAST_PURITY);
        let goes_on = pitch.zip(self.first).is_some_and(|(pitch, first)| {
            (pitch.midi - first.midi).abs() < STILL_SEMITONES && pitch.level > KEPT_SHARE * first.level
        });
        match &mut self.first {
            Some(first) if goes_on => {
                first.level = pitch.map_or(first.level, |pitch| pitch.level.max(first.level));
                self.steps += 1;
            }
            _ => *self = Self { first: pitch.copied(), steps: 0 },
        }
        self.steps >= HELD_STEPS
    }
}
