//! What the listener tells the page.

use std::collections::BTreeMap;

use reedout_harmonica::{Attempt, PitchFrame};
use serde::Serialize;

use crate::{Offer, Way};

/// Stands for no sound at all, whose level has no bottom.
const SILENCE_DECIBELS: f32 = -120.0;

/// What [`Live`](crate::Live) tells the page. A note is an index into [`View::notes`](crate::View::notes).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum News {
    /// A note has begun to sound.
    Heard(Way),
    /// It has stopped.
    Quiet,
    /// The sound at one moment, if it has been asked for.
    #[non_exhaustive]
    Pitch {
        /// Milliseconds since listening began.
        time: u64,
        /// The pitch in cents, which is 100 times its MIDI note, if a reed is played.
        cents: Option<i32>,
        /// Decibels against full scale.
        level: i32,
        /// The percentage of the sound that is that reed's.
        purity: u8,
    },
    /// A note of the song was played, or went by.
    Mark {
        /// The note.
        note: usize,
        /// The [name](reedout_harmonica::Verdict::name) of how it stands. In an [`Order::Round`](crate::Order::Round)
        /// that is by the first try.
        verdict: &'static str,
    },
    /// The song waits on another note.
    Next {
        /// The note.
        note: usize,
    },
    /// The round is over.
    #[non_exhaustive]
    Done {
        /// Whether it reached its last note.
        finished: bool,
        /// From 0 to 100.
        score: u8,
        /// How many notes that is for.
        played: usize,
        /// How many the round had.
        notes: usize,
        /// The counts in a sentence.
        summary: String,
        /// The same, without the score or the bars to practise.
        counts: String,
        /// What to do better, a line each.
        advice: Vec<String>,
        /// A button for the last line of the advice.
        offer: Option<Offer>,
        /// The first note of the bars to practise, and the note after their last.
        weakest: Option<[usize; 2]>,
        /// The same for each place that wants practice, in the order of the song.
        spots: Vec<[usize; 2]>,
        /// Whether any note was heard.
        heard: bool,
        /// Whether all of the round was played, with next to no fault.
        clean: bool,
        /// Whether that passes the lesson, if it was a lesson's exercise.
        passed: Option<bool>,
        /// Milliseconds by which most notes came after the beat.
        lag: Option<i32>,
        /// For each step between two numbers, as `5>1'`, how often its second note was wrong and how often it was tried.
        steps: BTreeMap<String, [u32; 2]>,
        /// Whether the next round of a loop has begun.
        again: bool,
    },
    /// A note's mark is taken back.
    #[non_exhaustive]
    Unmark {
        /// The note.
        note: usize,
    },
    /// A right note turns out to be less than good, or good after all. This follows its mark.
    #[non_exhaustive]
    Flaw {
        /// The note.
        note: usize,
        /// Whether it was with another hole, off its pitch, off the beat or too short for the lesson.
        flawed: bool,
    },
    /// The run's attempts have changed. A page that keeps them can have a later round take the run up.
    #[non_exhaustive]
    Attempts {
        /// How many stay as they were.
        kept: usize,
        /// Those that follow.
        attempts: Vec<Attempt>,
    },
    /// What to tell the player about the note that they are playing, or have just played.
    #[non_exhaustive]
    Guidance {
        /// A sentence, or none if all is well.
        text: Option<String>,
    },
    /// The tuner's reading.
    #[non_exhaustive]
    Tuning {
        /// The nearest note of the instrument.
        way: Way,
        /// That note's MIDI pitch.
        midi: i32,
        /// How sharp the sound is of it, at A440.
        cents: i32,
        /// `flat`, `true` or `sharp`, or `other` if it is too far off to be that note at all.
        verdict: &'static str,
        /// Whether it has been held steady for long enough to be believed.
        held: bool,
    },
    /// Which harmonica is being played.
    #[non_exhaustive]
    Guess {
        /// How many different notes have been heard.
        notes: usize,
        /// The id and key of those that fit, with the likeliest first. There are none until enough has been heard.
        harps: Vec<[String; 2]>,
    },
}

impl News {
    pub(super) fn pitch(frame: PitchFrame) -> Self {
        Self::Pitch {
            time: (1000.0 * frame.time) as u64,
            cents: frame.midi.map(|midi| (100.0 * midi).round() as i32),
            level: (20.0 * frame.level.log10()).max(SILENCE_DECIBELS).round() as i32,
            purity: (100.0 * frame.purity).round() as u8,
        }
    }
}
