//! Which MIDI note a pitch is, on an instrument that may be out of tune.

use super::contour::Contour;

/// A bend is on its way somewhere. An unsteady note that stays between two names for this long is a choked reed.
const CHOKE_SECONDS: f32 = 0.7;
/// That is named from this far above its middle. Any more, and a bend that is held a little high would lose its name.
const LIFT_SEMITONES: f32 = 0.15;
/// The part of a note's sharpness that is put down to the whole instrument. The rest may be that one reed's.
const INSTRUMENT_PART: f32 = 0.6;
/// The part of the way that the tuning moves with each note, so that no single note decides it.
const LEARNING_RATE: f32 = 0.3;
const CENTS_IN_A_SEMITONE: f32 = 100.0;

#[derive(Default)]
pub(super) struct Tuning {
    /// Semitones by which the instrument is taken to be sharp.
    sharp: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Name {
    pub midi: i32,
    /// Semitones by which the note's middle is sharp of that, at A440.
    sharp: f32,
}

impl Name {
    pub fn cents(self) -> i32 {
        (CENTS_IN_A_SEMITONE * self.sharp).round() as i32
    }
}

impl Tuning {
    /// Breath can only pull a reed flat, so a choked note belongs rather to the name above.
    pub fn name(&self, contour: &Contour, seconds: f32) -> Name {
        let lift = if contour.is_still() || seconds < CHOKE_SECONDS { 0.0 } else { LIFT_SEMITONES };
        let midi = self.nearest(contour.middle + lift);
        Name { midi, sharp: contour.middle - midi as f32 }
    }

    /// The nearest note of this instrument to a MIDI note with its fraction.
    pub fn nearest(&self, midi: f32) -> i32 {
        (midi - self.sharp).round() as i32
    }

    /// Takes a note that has been named. Only a still one shows how the instrument is tuned.
    pub fn learn(&mut self, contour: &Contour, name: Name) {
        if contour.is_still() {
            self.sharp += LEARNING_RATE * (INSTRUMENT_PART * name.sharp - self.sharp);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contour(middle: f32, top: f32) -> Contour {
        Contour { middle, top, wander: top - middle, level: 1.0 }
    }

    #[test]
    fn a_choked_note_is_named_by_the_upper_and_a_bend_by_the_nearest() {
        let between = Tuning::default().name(&contour(71.4, 72.0), 1.0);
        assert_eq!(between.midi, 72);
        assert_eq!(between.cents(), -60);
        assert_eq!(Tuning::default().name(&contour(71.0, 72.0), 1.0).midi, 71);
        assert_eq!(Tuning::default().name(&contour(71.4, 72.0), 0.3).midi, 71);
    }

    #[test]
    fn still_notes_teach_the_tuning() {
        let mut tuning = Tuning::default();
        assert_eq!(tuning.nearest(74.55), 75);
        let sharp = contour(72.4, 72.4);
        for _ in 0..3 {
            tuning.learn(&sharp, tuning.name(&sharp, 1.0));
        }
        assert_eq!(tuning.nearest(74.55), 74);
    }
}
