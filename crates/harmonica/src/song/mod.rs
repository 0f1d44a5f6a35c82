//! The melody model: one line of notes as printed, in bars, with what is needed to play it out.

mod bar;
mod builder;
mod form;
mod numbering;
mod pitch;
mod time;

use std::{ops::Range, sync::Arc};

pub(crate) use bar::{Bar, BarLine, Passes, Sign};
pub(crate) use builder::{Builder, Sound};
pub(crate) use form::Visit;
pub(crate) use pitch::{Degree, Key, MAJOR, Pitch, letter_number};
pub(crate) use time::{Beats, Metre, Tuplet, Value, gcd};

use crate::{
    FitOptions, Format, Place, Source,
    message::{Message, words},
};

/// The most notes that a song may have once its repeats are played out.
pub(crate) const MAX_NOTES: usize = 1_000_000;
/// The same for everything that takes time to go through: rests, tied notes, dashes and bars too.
pub(crate) const MAX_SYMBOLS: usize = 4 * MAX_NOTES;
pub(crate) const MAX_DEPTH: usize = 64;
pub(crate) const MAX_VERSES: u8 = 32;

pub(crate) fn too_long() -> Message {
    let problem = words!(
        "played out, the song is over the limit of 1,000,000 notes, or 4,000,000 with rests and ties",
        "展开反复后，曲子超过了 1,000,000 个音（连同休止符和延音为 4,000,000 个）的上限"
    );
    Message::new("too-long", problem)
        .with_hint(words!("check its repeat counts, or split it", "请检查反复次数，或把曲子拆开"))
}

pub(crate) fn too_deep() -> Message {
    Message::new("too-deep", words!("this is nested more than {MAX_DEPTH} deep", "嵌套超过了 {MAX_DEPTH} 层"))
        .with_hint(words!("close each bracket or repeat before opening so many more", "请先闭合前面的括号或反复记号"))
}

/// Bytes of the source text. Empty for a format that is not text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Both, and what lies between them. They may come in either order.
    pub fn through(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

/// One printed number. A length that one number cannot show is several, tied.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Note {
    /// `None` for a rest.
    pub pitch: Option<Pitch>,
    pub value: Value,
    /// What `value` comes to in its tuplet.
    length: Beats,
    pub tuplet: Tuplet,
    pub starts_tuplet: bool,
    /// Held into the next note played, if that has the same pitch.
    pub tied: bool,
    /// Printed as the far end of a tie, so not struck.
    pub held: bool,
    /// A slur runs on to the next note.
    pub slurred: bool,
    /// Begins a phrase, in a song with no rhythm.
    pub after_gap: bool,
    pub span: Span,
}

impl Note {
    pub fn length(&self) -> Beats {
        self.length
    }

    pub fn midi(&self) -> Option<i32> {
        self.pitch.map(Pitch::midi)
    }

    pub fn is_struck(&self) -> bool {
        self.pitch.is_some() && !self.held
    }

    pub fn ties_into(&self, next: &Self) -> bool {
        self.tied && self.pitch.is_some() && self.midi() == next.midi()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Syllable {
    pub note: u32,
    /// From 0.
    pub verse: u8,
    pub text: Box<str>,
    /// The word goes on, so a hyphen follows.
    pub joined: bool,
}

/// A melody, as read from a file.
#[derive(Clone, Debug)]
pub struct Song {
    pub(crate) title: Option<String>,
    pub(crate) subtitles: Vec<String>,
    pub(crate) credits: Vec<String>,
    pub(crate) format: Format,
    pub(crate) key: Key,
    /// The written pitch of undotted 1.
    pub(crate) one: Pitch,
    /// The degree that the tune comes home to, from 0: 5 in a minor key.
    pub(crate) tonic: usize,
    pub(crate) metre: Option<Metre>,
    pub(crate) tempo: Option<u16>,
    pub(crate) has_rhythm: bool,
    pub(crate) notes: Vec<Note>,
    pub(crate) bars: Vec<Bar>,
    /// Sorted by note, then verse.
    pub(crate) lyrics: Vec<Syllable>,
    /// Sections by name in the order of play, if that is not the order printed.
    pub(crate) order: Vec<String>,
    /// The names of the file's parts, if it has several, and the index of the one that was read.
    pub(crate) parts: (Vec<String>, usize),
    /// How the song itself asks to be fitted.
    pub(crate) defaults: FitOptions,
    pub(crate) warnings: Vec<Message>,
    pub(crate) notices: Vec<Message>,
    pub(crate) source: Arc<Source>,
}

impl Song {
    /// Its title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The format that it was read as.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The note that is called 1 at its start, such as `Bb`.
    pub fn key(&self) -> String {
        self.key.to_string()
    }

    /// Its first time signature, such as `3/4`.
    pub fn metre(&self) -> Option<String> {
        self.metre.map(|metre| metre.to_string())
    }

    /// Its first tempo, in quarter notes a minute.
    pub fn tempo(&self) -> Option<u16> {
        self.tempo
    }

    /// False if it gives only the order of its notes.
    pub fn has_rhythm(&self) -> bool {
        self.has_rhythm
    }

    /// The names of the parts, voices or tracks that [`ReadOptions::part`](crate::ReadOptions::part) chooses among.
    /// Empty if there is only one.
    pub fn parts(&self) -> &[String] {
        &self.parts.0
    }

    /// The one of those that was read, from 1.
    pub fn part(&self) -> usize {
        self.parts.1 + 1
    }

    /// What was doubtful in reading it.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// Choices that were made in reading it, such as which track is the melody.
    pub fn notices(&self) -> &[Message] {
        &self.notices
    }

    pub(crate) fn place(&self, span: Span) -> Option<Place> {
        (span.end > span.start).then(|| self.source.place(span.range()))
    }

    /// Whether plain bar lines divide it. If not, its lines stand in for bars.
    pub(crate) fn is_barred(&self) -> bool {
        self.bars.iter().any(|bar| bar.line == BarLine::Single)
    }

    /// Whether it is shown line by line as it was typed, since it has no bars to break at.
    pub(crate) fn keeps_lines(&self) -> bool {
        !self.has_rhythm || !self.is_barred()
    }

    pub(crate) fn length_of(&self, bar: &Bar) -> Beats {
        self.notes[bar.range()].iter().map(Note::length).sum()
    }

    pub(crate) fn syllables(&self, notes: Range<usize>) -> &[Syllable] {
        let before = |note: usize| self.lyrics.partition_point(|syllable| (syllable.note as usize) < note);
        &self.lyrics[before(notes.start)..before(notes.end)]
    }

    /// The verse that is sung on one playing of a bar. A refrain has one line of words for every pass.
    pub(crate) fn verse_of(&self, visit: Visit) -> u8 {
        let verses = self.syllables(self.bars[visit.bar as usize].range()).iter().map(|syllable| syllable.verse);
        verses.clone().filter(|&verse| u32::from(verse) < visit.pass).max().or(verses.min()).unwrap_or(0)
    }

    pub(crate) fn starts_slur(&self, note: usize) -> bool {
        self.notes[note].slurred && !(note > 0 && self.notes[note - 1].slurred)
    }

    pub(crate) fn ends_slur(&self, note: usize) -> bool {
        !self.notes[note].slurred && note > 0 && self.notes[note - 1].slurred
    }

    pub(crate) fn ends_tuplet(&self, note: usize) -> bool {
        let tuplet = self.notes[note].tuplet;
        tuplet.is_some() && self.notes.get(note + 1).is_none_or(|next| next.starts_tuplet || next.tuplet != tuplet)
    }

    pub(crate) fn ends_ending(&self, bar: usize) -> bool {
        self.bars[bar].ending.is_some()
            && self.bars.get(bar + 1).is_none_or(|next| next.starts_ending || !next.ending.is_some())
    }
}
