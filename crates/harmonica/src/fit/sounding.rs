//! The keys, pitches and chords of a song as the harmonica sounds them.

use super::{Arrangement, shift::Reason};
use crate::{
    pitch::{Key, Pitch},
    song::Chord,
};

impl Arrangement {
    /// The key in which the harmonica sounds the note with this index, where the source has `key`.
    pub(crate) fn sounding_key(&self, note: usize, key: Key) -> Key {
        let shift = self.placing.stretch(note).shift;
        if self.reason == Reason::Easy {
            self.harp.key().key
        } else if shift % 12 == 0 {
            key
        } else {
            key.moved(shift)
        }
    }

    /// The key from which the note with this index is moved.
    fn written_key(&self, note: usize) -> Key {
        if self.reason == Reason::Easy { self.placing.stretch(note).key } else { self.song.key }
    }

    /// A pitch that is written at the note with this index, moved by the shift and spelt as the source spells it.
    pub(crate) fn sounding(&self, note: usize, written: Pitch) -> Pitch {
        let stretch = self.placing.stretch(note);
        let key = self.written_key(note);
        let from = key.one();
        let to = self.sounding_key(note, key).one();
        let octaves = (from.midi() + stretch.shift - to.midi()) / 12;
        let steps = to.letter() as i32 - from.letter() as i32 + 7 * (to.octave() - from.octave() + octaves);
        written.moved(steps, stretch.shift).simplified()
    }

    /// A chord at the note with this index, as someone who accompanies the harmonica plays it.
    pub(crate) fn sounding_chord(&self, note: usize, chord: &Chord) -> Chord {
        /// Nobody reads a chord on F flat or B sharp, or beyond them on the line of fifths.
        const READABLE: std::ops::RangeInclusive<i32> = -6..=10;
        let key = self.written_key(note);
        let fifths = self.sounding_key(note, key).fifths() - key.fifths();
        chord.clone().moved(|written| {
            let pitch = Pitch::from_fifths(written.fifths() + fifths);
            let is_readable = fifths == 0 || READABLE.contains(&pitch.fifths());
            if is_readable { pitch } else { Pitch::from_midi(pitch.midi(), Key::default()) }
        })
    }
}
