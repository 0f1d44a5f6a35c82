//! What the page asks of the listener.

use reedout_harmonica::Attempt;
use serde::Deserialize;

use crate::SongRequest;

/// What the page tells [`Live`](crate::Live) to do.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// Starts listening anew.
    Rate {
        /// Samples a second.
        rate: u32,
    },
    /// Names the instrument on which to find what is heard, and the language of the news.
    Song {
        /// The song on the page.
        song: SongRequest,
    },
    /// Starts a round that waits for each note. It gives only the brief news: `Mark`, `Next` and `Done`. A note that is
    /// corrected is then marked again as right, though the score is by the first try.
    Wait {
        /// The song, and which notes of it.
        song: SongRequest,
    },
    /// Starts a round that is played in time, with the same brief news.
    Timed {
        /// The song, with the settings of its sound.
        song: SongRequest,
        /// Seconds until that sound starts.
        delay: f64,
    },
    /// Ends the round.
    Stop,
    /// Starts or stops the [`News::Pitch`](crate::News::Pitch) of each moment.
    Pitches {
        /// Whether they are wanted.
        on: bool,
    },
    /// Starts a round of either kind, which may take up an earlier one, and in a loop is followed by the next.
    Round(RoundOrder),
    /// Starts the tuner, which gives [`News::Tuning`](crate::News::Tuning).
    Tune {
        /// Names the instrument. Its text is not read.
        song: SongRequest,
        /// Whether a pitch is measured against the bends too, and not only the reeds.
        bends: bool,
    },
    /// Starts working out which harmonica is being played, which gives [`News::Guess`](crate::News::Guess).
    Identify,
}

/// How a round is to go.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RoundOrder {
    /// The song, with the notes to play and the settings of its sound.
    pub song: SongRequest,
    /// Seconds until that sound is heard. With none, the song waits for each note.
    pub delay: Option<f64>,
    /// The note at which the run began, if that was before [`SongRequest::from`].
    pub begun: Option<usize>,
    /// What [`News::Attempts`](crate::News::Attempts) has told of the run so far.
    pub attempts: Vec<Attempt>,
    /// The id of the lesson whose exercise this is.
    pub lesson: String,
    /// Whether it stands for an [`Order::Wait`] or an [`Order::Timed`].
    #[serde(skip)]
    pub(super) is_brief: bool,
}

impl RoundOrder {
    pub(super) fn brief(song: SongRequest, delay: Option<f64>) -> Self {
        Self { song, delay, is_brief: true, ..Self::default() }
    }
}
