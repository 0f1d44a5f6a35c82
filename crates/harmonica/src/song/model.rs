//! A song, and what can be asked of it.

use std::{ops::Range, sync::Arc};

use super::{Bar, BarLine, Beats, Marked, Marking, Metre, Note, Playback, Span, Syllable};
use crate::{
    Fit, FitOptions, Format, Hole, Lang, Message, Place, Source,
    pitch::{Key, Pitch, Scale, Spelling},
    text::tidy,
};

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
    /// Words for the pace or mood of the whole, such as `Andante`, which stand by the tempo.
    pub(crate) expression: Option<String>,
    pub(crate) has_rhythm: bool,
    pub(crate) notes: Vec<Note>,
    pub(crate) bars: Vec<Bar>,
    /// Sorted by note, then verse.
    pub(crate) lyrics: Vec<Syllable>,
    /// Sorted by note.
    pub(crate) markings: Vec<Marked>,
    /// By note, the holes of a song that came as hole tab. It may be shorter than the notes.
    pub(crate) written_holes: Vec<Option<Hole>>,
    /// The built-in instrument that those holes are on.
    pub(crate) written_for: Option<&'static str>,
    /// Sections by name in the order of play, if that is not the order printed.
    pub(crate) order: Vec<String>,
    /// Empty unless it changes the order of play.
    pub(super) playback: Playback,
    /// The names of the file's parts, if it has several.
    pub(crate) parts: Vec<String>,
    pub(crate) parts_in_chinese: Vec<String>,
    /// The index of the part that was read.
    pub(crate) part: usize,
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

    /// Gives it another title.
    pub fn set_title(&mut self, title: &str) {
        self.title = Some(tidy(title));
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

    /// Where each printed note or rest starts in its book's [text](crate::Source::text), in bytes. A note's place
    /// here is its [`sheet_id`](crate::PlayedNote::sheet_id).
    pub fn note_offsets(&self) -> impl ExactSizeIterator<Item = usize> {
        self.notes.iter().map(|note| note.span.range().start)
    }

    /// False if it gives only the order of its notes.
    pub fn has_rhythm(&self) -> bool {
        self.has_rhythm
    }

    /// The names of the parts, voices or tracks that [`ReadOptions::part`](crate::ReadOptions::part) chooses among.
    /// Empty if there is only one.
    pub fn parts(&self) -> &[String] {
        &self.parts
    }

    /// The same, with our own part of each name, such as "channel 2", in that language.
    pub fn parts_in(&self, lang: Lang) -> &[String] {
        lang.pick(&self.parts, &self.parts_in_chinese)
    }

    /// The one of those that was read, from 1.
    pub fn part(&self) -> usize {
        self.part + 1
    }

    /// The fit that its own text asks for, which [`fit`](Self::fit) takes unless it is given another.
    pub fn own_fit(&self) -> Option<Fit> {
        self.defaults.fit
    }

    /// What was doubtful in reading it.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// Choices that were made in reading it, such as which track is the melody.
    pub fn notices(&self) -> &[Message] {
        &self.notices
    }

    /// Numbers its notes as its source does.
    pub(crate) fn scale(&self) -> Scale {
        Scale { one: self.one.midi(), spelling: Spelling::AsWrittenIn(self.key) }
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

    pub(crate) fn has_chords(&self) -> bool {
        self.markings.iter().any(|marked| marked.marking.is_chord())
    }

    pub(crate) fn syllables(&self, notes: Range<usize>) -> &[Syllable] {
        let before = |note: usize| self.lyrics.partition_point(|syllable| (syllable.note as usize) < note);
        &self.lyrics[before(notes.start)..before(notes.end)]
    }

    /// The markings of these notes, in order.
    pub(crate) fn marked(&self, notes: Range<usize>) -> &[Marked] {
        let before = |note: usize| self.markings.partition_point(|marked| (marked.note as usize) < note);
        &self.markings[before(notes.start)..before(notes.end)]
    }

    /// Each bar with the markings of its notes, which spares a search for each.
    pub(crate) fn marked_bars(&self) -> impl Iterator<Item = (&Bar, &[Marked])> {
        let mut rest = &self.markings[..];
        self.bars.iter().map(move |bar| {
            let count = rest.iter().take_while(|marked| marked.note < bar.notes.end).count();
            (bar, rest.split_off(..count).unwrap_or_default())
        })
    }

    pub(crate) fn markings_of(&self, note: usize) -> impl Iterator<Item = &Marking> + Clone {
        self.marked(note..note + 1).iter().map(|marked| &marked.marking)
    }

    pub(crate) fn is_marked(&self, note: usize, marking: &Marking) -> bool {
        self.markings_of(note).any(|found| found == marking)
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
