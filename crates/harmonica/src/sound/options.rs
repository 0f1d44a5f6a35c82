//! What to play, and how.

use std::ops::Range;

/// What to play, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SoundOptions {
    /// Quarter notes a minute at the start; later changes keep their proportion. By default the song's, or 90.
    pub tempo: Option<f64>,
    /// A share of that tempo, such as 0.6 to practise slowly.
    pub speed: Option<f64>,
    /// Starts with a bar of clicks.
    pub count_in: bool,
    /// Clicks on every beat, if the song has a rhythm.
    pub metronome: bool,
    /// Leaves the melody to the player.
    pub mute: bool,
    /// Only these of [`Arrangement::notes`](crate::Arrangement::notes).
    pub notes: Option<Range<usize>>,
    /// Starts at this one of those notes. The earlier ones keep their times, which are before the sound's first note.
    pub from: Option<usize>,
    /// Goes round their bars for ever, with the rests at either end. A file gets only the first round.
    pub looped: bool,
}
