//! From a file's bytes to songs.

mod cursor;
mod lyrics;
mod typed;

use std::{fmt, ops::Range, sync::Arc};

use crate::{
    Encoding, Song, Source,
    message::{Message, counted, words},
};

/// A way of writing songs down. It displays as its name for `--from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Our own jianpu, and what people type unprompted.
    Plain,
    /// Jianpu with `(low)` and `[high]` notes and no rhythm.
    Je,
}

impl Format {
    pub(crate) fn is_staff(self) -> bool {
        false
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Plain => "plain",
            Self::Je => "je",
        })
    }
}

/// What a dash attached to a note, as in `5-`, means in plain notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dash {
    /// An octave down.
    Octave,
    /// One more beat.
    Hold,
}

/// What to read a file as. Whatever is left as `None` is told from the content.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format.
    pub format: Option<Format>,
    /// The encoding of a text format.
    pub encoding: Option<Encoding>,
    /// The part, voice or track that holds the melody, from 1.
    pub part: Option<usize>,
    /// What an attached dash means in plain notation.
    pub dash: Option<Dash>,
}

/// A file of one or more songs. Each is read when it is asked for, so a bad one does not stop the rest.
#[derive(Debug)]
pub struct Book {
    source: Arc<Source>,
    tunes: Vec<Range<usize>>,
    options: ReadOptions,
}

impl Book {
    /// The largest file that is read, in bytes.
    pub const MAX_BYTES: usize = 32 << 20;

    /// Tells the format and finds the songs.
    ///
    /// # Errors
    /// If the bytes are not a song file, or are more than [`MAX_BYTES`](Self::MAX_BYTES).
    pub fn open(bytes: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Self, Message> {
        let bytes = bytes.into();
        if bytes.len() > Self::MAX_BYTES {
            return Err(Message::new(
                "too-big",
                words!("the file is over the limit of 32 MiB", "文件超过了 32 MiB 的上限"),
            )
            .with_hint(words!("split it into smaller files", "请拆成较小的文件")));
        }
        let source = Source::decode(bytes, options.encoding)?;
        Ok(Self { tunes: typed::split(source.text()), source: Arc::new(source), options: options.clone() })
    }

    /// How many songs it has: at least one.
    pub fn count(&self) -> usize {
        self.tunes.len()
    }

    /// Reads a song by its position, from 1.
    ///
    /// # Errors
    /// If there is no such song, or it cannot be read.
    pub fn song(&self, number: usize) -> Result<Song, Message> {
        let range = self.tunes.get(number.wrapping_sub(1)).cloned().ok_or_else(|| {
            let (count, songs) = (self.count(), counted(self.count(), "song"));
            Message::new(
                "no-such-tune",
                words!("there is no song {number}: the file has {songs}", "没有第 {number} 首：文件里共有 {count} 首"),
            )
            .with_hint(words!("give --tune a number from 1 to {count}", "--tune 请填 1 到 {count}"))
        })?;
        typed::read(&self.source, range, &self.options)
    }
}
