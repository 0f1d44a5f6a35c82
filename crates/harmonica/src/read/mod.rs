//! From a file's bytes to songs.

mod abc;
mod cursor;
mod detect;
mod fanqie;
mod jianpu_ly;
pub(crate) mod lyrics;
mod midi;
mod musicxml;
mod parts;
mod typed;

use std::{fmt, ops::Range, sync::Arc};

use detect::Container;
pub(crate) use midi::NOTATED;

use crate::{
    Encoding, Song, Source,
    message::{Message, counted, words},
    song::Builder,
};

/// A way of writing songs down. It displays as its name for `--from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Our own jianpu, and what people type unprompted.
    Plain,
    /// Jianpu with `(low)` and `[high]` notes and no rhythm.
    Je,
    /// Fanqie script (番茄简谱).
    Fanqie,
    /// The input of jianpu-ly.
    JianpuLy,
    /// ABC.
    Abc,
    /// MusicXML, plain or compressed.
    MusicXml,
    /// A standard MIDI file.
    Midi,
}

impl Format {
    /// Whether it gives pitches, not numbers.
    pub(crate) fn is_staff(self) -> bool {
        matches!(self, Self::Abc | Self::MusicXml | Self::Midi)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Plain => "plain",
            Self::Je => "je",
            Self::Fanqie => "fanqie",
            Self::JianpuLy => "jianpu-ly",
            Self::Abc => "abc",
            Self::MusicXml => "musicxml",
            Self::Midi => "midi",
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
    format: Format,
    source: Arc<Source>,
    /// The file itself, if it is not text.
    binary: Vec<u8>,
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
        let (format, source, binary) = match detect::container(&bytes, options.format)? {
            Container::Midi => (Format::Midi, Source::default(), bytes),
            Container::Zip => {
                (Format::MusicXml, musicxml::decode(musicxml::unpack(&bytes)?, options.encoding)?, Vec::new())
            }
            Container::Xml => (Format::MusicXml, musicxml::decode(bytes, options.encoding)?, Vec::new()),
            Container::Text => {
                let source = Source::decode(bytes, options.encoding)?;
                (options.format.map_or_else(|| detect::text_format(source.text()), Ok)?, source, Vec::new())
            }
        };
        let text = source.text();
        let tunes = match format {
            Format::Plain | Format::Je => typed::split(text),
            Format::Abc => abc::split(text),
            Format::JianpuLy => jianpu_ly::split(text),
            Format::Fanqie | Format::MusicXml | Format::Midi => std::iter::once(0..text.len()).collect(),
        };
        Ok(Self { format, source: Arc::new(source), binary, tunes, options: options.clone() })
    }

    /// The format that it appears to be in. Typed jianpu is [`Format::Plain`] until a song of it turns out to be JE.
    pub fn format(&self) -> Format {
        self.format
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
        let (builder, part) = (Builder::new(self.format, Arc::clone(&self.source)), self.options.part);
        let text = self.source.text();
        match self.format {
            Format::Plain | Format::Je => {
                parts::choose(part, 1, 0)?;
                typed::read(&self.source, range, &self.options, builder)
            }
            Format::Fanqie => fanqie::read(text, part, builder),
            Format::JianpuLy => jianpu_ly::read(text, range, part, builder),
            Format::Abc => abc::read(text, 0..self.tunes[0].start, range, part, builder),
            Format::MusicXml => musicxml::read(part, builder),
            Format::Midi => midi::read(&self.binary, &self.options, builder),
        }
    }
}
