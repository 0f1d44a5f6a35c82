//! The way out that a message offers.

use super::Words;
use crate::{Allow, Dash, Fit, Format, HarpKey};

/// A change of settings that a [`Message`](crate::Message) suggests.
///
/// A command line words it as an option, and a page as a button. The message's hint makes sense without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Read the song in this format, if the guess was wrong.
    ReadAs(Format),
    /// Give an attached dash this meaning, if the guess was wrong.
    ReadDashAs(Dash),
    /// Change those of these settings that are given, and every note has a hole.
    #[non_exhaustive]
    Refit {
        /// The [id](crate::Harp::id) of a built-in instrument.
        harp: Option<&'static str>,
        /// The techniques to allow.
        allow: Option<Allow>,
        /// The fit to ask for.
        fit: Option<Fit>,
    },
    /// Say that the instrument is in this key.
    UseKey(HarpKey),
    /// Play each bar once, as printed.
    IgnoreRepeats,
    /// Name the file's format.
    ChooseFormat,
    /// Name the file's encoding.
    ChooseEncoding,
    /// Choose another song of the book.
    ChooseTune,
    /// Choose another part, voice or track.
    ChoosePart,
    /// Name the instrument and its key.
    ChooseHarp,
    /// Move the song by a number of semitones.
    ChooseShift,
    /// Supply a font file.
    ChooseFont,
    /// Supply an instrument file.
    LoadHarp,
    /// Look through [`Song::candidates`](crate::Song::candidates) for an instrument that suits the song better.
    CompareHarps,
    /// Give the file to a [`Listener`](crate::Listener), since it is a recording.
    Listen,
    /// Name the instrument that a hole tab was written for, and its key.
    NameTabHarp,
    /// Give the file to the `reedout-scan` crate, since it is a picture.
    Scan,
}

/// What to do about a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    pub words: Words,
    pub remedy: Option<Remedy>,
}

impl From<Words> for Hint {
    fn from(words: Words) -> Self {
        Self { words, remedy: None }
    }
}

impl Words {
    /// These words as a hint that comes with a remedy.
    pub fn offering(self, remedy: Remedy) -> Hint {
        Hint { words: self, remedy: Some(remedy) }
    }
}
