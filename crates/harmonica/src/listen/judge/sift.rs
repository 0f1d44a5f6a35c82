//! Whether a sound was a note, or a blip, a syllable, a stray harmonic or the slide at the edge of a note.

use super::contour::Contour;
use crate::listen::interval::is_harmonic;

/// Anything shorter is a click, or a hole that was brushed on the way to another.
const SHORTEST_NOTE_SECONDS: f32 = 0.06;
/// A sound with no attack must last this long. A shorter one is the network wavering over an echo or an accompaniment.
const SHORTEST_UNSTRUCK_SECONDS: f32 = 0.16;
/// One that lies on a harmonic of a note that ended this short a time before is what is left of that note.
const REMNANT_GAP_SECONDS: f64 = 0.6;

/// E♭4. Speech seldom goes so high, so only a sound below it may be a syllable that has fooled the network.
const VOICE_TOP_MIDI: f32 = 63.0;
/// A syllable may hold its pitch as well as a reed for about this long.
const SYLLABLE_SECONDS: f32 = 0.17;
/// For this long after a note the player is taken to be playing still, and not talking.
const PLAYING_SECONDS: f64 = 1.5;

/// A reed's slide as it is let go, or comes in, is over within this. A longer one is played on purpose.
const LONGEST_SLIDE_SECONDS: f32 = 0.224;
/// Such a slide follows the note before within this.
const SLIDE_GAP_SECONDS: f64 = 0.15;
/// It is under this share of that note's level, about 9 dB down, since it is not being blown.
const SLIDE_SHARE: f32 = 0.36;

/// As the breath turns after a note it may sound the hole's other reed, as faintly, for up to this long.
const TURNING_SECONDS: f32 = 0.1;

/// A sound that has ended, and what came before it.
pub(super) struct Candidate {
    pub contour: Contour,
    /// How long it lasted.
    pub seconds: f32,
    /// Whether it began with an attack or out of a bend, and did not just come to be heard.
    pub has_clear_start: bool,
    pub previous: Option<Previous>,
}

/// The last note before a candidate.
pub(super) struct Previous {
    pub contour: Contour,
    /// From its end to the candidate's start.
    pub gap_seconds: f64,
}

impl Candidate {
    pub fn is_note(&self) -> bool {
        let shortest = if self.has_clear_start { SHORTEST_NOTE_SECONDS } else { SHORTEST_UNSTRUCK_SECONDS };
        self.seconds >= shortest && !self.is_syllable() && !self.is_remnant() && !self.is_letting_go()
    }

    fn is_syllable(&self) -> bool {
        let is_amid_playing = self.previous.as_ref().is_some_and(|previous| previous.gap_seconds < PLAYING_SECONDS);
        let is_like_speech = self.seconds < SYLLABLE_SECONDS || self.contour.is_sliding();
        self.contour.middle < VOICE_TOP_MIDI && is_like_speech && !is_amid_playing
    }

    fn is_remnant(&self) -> bool {
        let Some(previous) = &self.previous else { return false };
        let is_above = is_harmonic(self.contour.middle - previous.contour.middle);
        !self.has_clear_start && is_above && previous.gap_seconds < REMNANT_GAP_SECONDS
    }

    /// A short, faint sound just after a note is a reed that is dying away or coming in, or the breath turning.
    fn is_letting_go(&self) -> bool {
        let Some(previous) = &self.previous else { return false };
        let longest = if self.contour.is_sliding() { LONGEST_SLIDE_SECONDS } else { TURNING_SECONDS };
        let is_faint = self.contour.level < SLIDE_SHARE * previous.contour.level;
        let is_just_after = previous.gap_seconds < SLIDE_GAP_SECONDS;
        self.seconds < longest && is_faint && is_just_after
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STILL: Contour = Contour { middle: 72.0, top: 72.0, wander: 0.02, level: 1.0 };

    fn after_a_note(contour: Contour, seconds: f32) -> Candidate {
        Candidate {
            contour,
            seconds,
            has_clear_start: true,
            previous: Some(Previous { contour: STILL, gap_seconds: 0.02 }),
        }
    }

    #[test]
    fn a_blip_is_no_note_and_one_with_no_attack_must_last_longer() {
        assert!(!after_a_note(STILL, 0.05).is_note());
        assert!(after_a_note(STILL, 0.07).is_note());
        assert!(!Candidate { has_clear_start: false, ..after_a_note(STILL, 0.1) }.is_note());
        assert!(Candidate { has_clear_start: false, ..after_a_note(STILL, 0.2) }.is_note());
    }

    #[test]
    fn a_short_low_sound_counts_only_soon_after_a_note() {
        let low = || after_a_note(Contour { middle: 55.0, ..STILL }, 0.15);
        assert!(low().is_note());
        assert!(!Candidate { previous: None, ..low() }.is_note());
        assert!(Candidate { previous: None, seconds: 0.5, ..low() }.is_note());
    }

    #[test]
    fn a_harmonic_of_the_last_note_needs_an_attack() {
        let octave = || after_a_note(Contour { middle: 84.0, ..STILL }, 0.5);
        assert!(octave().is_note());
        assert!(!Candidate { has_clear_start: false, ..octave() }.is_note());
    }

    #[test]
    fn a_slide_after_a_note_is_dropped_if_it_is_faint() {
        let slide = |level: f32| after_a_note(Contour { middle: 71.0, wander: 0.5, level, ..STILL }, 0.1);
        assert!(!slide(0.2).is_note());
        assert!(slide(0.6).is_note());
    }

    #[test]
    fn a_faint_touch_of_the_other_reed_is_dropped_and_a_soft_note_is_kept() {
        let faint = Contour { middle: 74.0, level: 0.2, ..STILL };
        assert!(!after_a_note(faint, 0.08).is_note());
        assert!(after_a_note(faint, 0.15).is_note());
    }
}
