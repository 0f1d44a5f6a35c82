//! What a listener tells its caller.

/// A note in a recording.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeardNote {
    /// Seconds from the first sample.
    pub start: f64,
    /// Seconds from the first sample.
    pub end: f64,
    /// Its MIDI pitch.
    pub midi: i32,
    /// How sharp it is of that, at A440.
    pub cents: i32,
    /// The MIDI pitch of a second hole that sounded with it.
    pub second: Option<i32>,
    /// That of a third.
    pub third: Option<i32>,
    /// How far below `cents` it dipped, as in a bend that was too shallow to be a note of its own.
    pub(crate) dip: i32,
    /// The part of the sound that was the harmonica's while it lasted, from 0 to 1.
    pub purity: f32,
}

impl HeardNote {
    /// A note of which only the start is known.
    pub(crate) fn begun(time: f64, midi: i32) -> Self {
        Self { start: time, end: time, midi, cents: 0, second: None, third: None, dip: 0, purity: 1.0 }
    }

    /// So many semitones higher.
    pub(crate) fn moved(&self, semitones: i32) -> Self {
        let moved = |midi: i32| midi + semitones;
        Self { midi: moved(self.midi), second: self.second.map(moved), third: self.third.map(moved), ..*self }
    }

    /// The MIDI pitches of all the holes that sounded, with its own first.
    pub(crate) fn holes(&self) -> impl Iterator<Item = i32> {
        [Some(self.midi), self.second, self.third].into_iter().flatten()
    }

    /// Whether that pitch sounded, alone or among others.
    pub(crate) fn has(&self, midi: i32) -> bool {
        self.holes().any(|hole| hole == midi)
    }
}

/// The sound at one moment, for a tuner or a bend trainer. There is one every 16 ms.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PitchFrame {
    /// Seconds from the first sample.
    pub time: f64,
    /// The MIDI pitch of the reed that is being played, with its fraction, at A440.
    pub midi: Option<f32>,
    /// The amplitude of the whole sound above 150 Hz, with that of a sine at full scale as 1.
    pub level: f32,
    /// The part of that sound's power which is this reed's, from 0 to 1. A second hole lowers it, and so does noise.
    pub purity: f32,
}

/// What a [`Listener`](crate::Listener) has just made out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Heard {
    /// A note has started. If another start comes before its end, that one corrects it.
    Start {
        /// Seconds from the first sample.
        time: f64,
        /// Its MIDI pitch so far.
        midi: i32,
    },
    /// It has ended. `None` if it turned out to be no note, such as a syllable of speech.
    End(Option<HeardNote>),
}
