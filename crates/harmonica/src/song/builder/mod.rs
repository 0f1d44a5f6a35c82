//! The one way in which every reader makes a [`Song`], so that limits and notation rules hold for all.

mod borrowing;
mod holes;
mod markings;
mod messages;
mod notes;
mod repeats;
mod texts;

use std::{ops::Range, sync::Arc};

pub(crate) use notes::Sound;

use super::{Bar, BarLine, Beats, Metre, Note, Playback, Song, form};
use crate::{
    FitOptions, Format, Remedy, Source,
    message::{Message, Warnings, words},
    pitch::{Key, Pitch},
};

/// Takes a song in the order in which it is printed. The song is private until [`finish`](Self::finish).
pub(crate) struct Builder {
    song: Song,
    warnings: Warnings,
    /// Draws bar lines by the metre, for formats that need not write them.
    auto_bars: bool,
    /// The bar being filled.
    open: Bar,
    key: Key,
    metre: Option<Metre>,
    tempo: Option<u16>,
    /// Time since the last bar line.
    position: Beats,
    /// The position and the note from which the current endings branch.
    fork: (Beats, Option<Note>),
    /// The note that a tie into the next one would come from.
    previous: Option<Note>,
    /// What the tuplet under way has filled.
    tuplet_length: Beats,
    open_repeats: usize,
    open_slurs: Vec<usize>,
    last_sound: Option<usize>,
    /// The notes of each introduction or interlude.
    interludes: Vec<Range<usize>>,
    struck: usize,
    symbols: usize,
}

impl Builder {
    pub fn new(format: Format, source: Arc<Source>) -> Self {
        let mut warnings = Warnings::default();
        if let Some(guess) = source.warning() {
            warnings.push(guess.clone());
        }
        let song = Song {
            title: None,
            subtitles: Vec::new(),
            credits: Vec::new(),
            format,
            key: Key::default(),
            one: Key::default().one(),
            tonic: 0,
            metre: None,
            tempo: None,
            expression: None,
            has_rhythm: true,
            notes: Vec::with_capacity(256),
            bars: Vec::with_capacity(64),
            lyrics: Vec::new(),
            markings: Vec::new(),
            written_holes: Vec::new(),
            written_for: None,
            order: Vec::new(),
            playback: Playback::default(),
            parts: Vec::new(),
            parts_in_chinese: Vec::new(),
            part: 0,
            defaults: FitOptions::default(),
            warnings: Vec::new(),
            notices: Vec::new(),
            source,
        };
        Self {
            song,
            warnings,
            auto_bars: false,
            open: Bar::default(),
            key: Key::default(),
            metre: None,
            tempo: None,
            position: Beats::ZERO,
            fork: (Beats::ZERO, None),
            previous: None,
            tuplet_length: Beats::ZERO,
            open_repeats: 0,
            open_slurs: Vec::new(),
            last_sound: None,
            interludes: Vec::new(),
            struck: 0,
            symbols: 0,
        }
    }

    pub fn format(&self) -> Format {
        self.song.format
    }

    /// For a reader that can tell its dialect only from the whole text.
    pub fn set_format(&mut self, format: Format) {
        self.song.format = format;
    }

    pub fn has_rhythm(&self) -> bool {
        self.song.has_rhythm
    }

    /// The source gives only the order of its notes.
    pub fn drop_rhythm(&mut self) {
        self.song.has_rhythm = false;
    }

    /// From now on, bar lines are drawn by the metre.
    pub fn bar_by_metre(&mut self) {
        self.auto_bars = true;
    }

    pub fn is_barred_by_metre(&self) -> bool {
        self.auto_bars
    }

    /// How the song itself asks to be fitted.
    pub fn defaults(&mut self, defaults: FitOptions) {
        self.song.defaults = defaults;
    }

    /// How many notes and rests there are so far, which is the index of the next.
    pub fn count(&self) -> usize {
        self.song.notes.len()
    }

    /// How long the notes with these indexes last.
    pub fn length_of(&self, notes: Range<usize>) -> Beats {
        self.song.notes[notes].iter().map(Note::length).sum()
    }

    pub fn position(&self) -> Beats {
        self.position
    }

    pub fn current_key(&self) -> Key {
        self.key
    }

    pub fn current_metre(&self) -> Option<Metre> {
        self.metre
    }

    /// `tonic` is the degree that the tune comes home to, from 0.
    pub fn key(&mut self, key: Key, tonic: usize) {
        if self.struck == 0 {
            (self.song.key, self.song.one, self.song.tonic) = (key, key.one(), tonic);
        } else if key != self.key {
            self.starting_bar().marks_mut().key = Some(key);
        }
        self.key = key;
    }

    pub fn metre(&mut self, metre: Metre) {
        if self.count() == 0 {
            self.song.metre = Some(metre);
        } else if self.metre != Some(metre) {
            if self.auto_bars {
                self.bar_line(BarLine::Single);
            }
            self.starting_bar().marks_mut().metre = Some(metre);
        }
        self.metre = Some(metre);
    }

    /// Ignores a number that no music has.
    pub fn tempo(&mut self, quarters_a_minute: f64) {
        let tempo = Some(quarters_a_minute.round() as u16);
        if !(10.0..=1000.0).contains(&quarters_a_minute) {
            return;
        } else if self.struck == 0 {
            self.song.tempo = tempo;
        } else if tempo != self.tempo {
            self.starting_bar().marks_mut().tempo = tempo;
        }
        self.tempo = tempo;
    }

    /// The first bar lacks all but `length`.
    pub fn pickup(&mut self, length: Beats) {
        self.position = self.metre.map_or(Beats::ZERO, |metre| (metre.length() - length) % metre.length());
    }

    pub fn bar_line(&mut self, line: BarLine) {
        self.position = Beats::ZERO;
        if let Some(bar) = self.ended_bar() {
            bar.line = bar.line.max(line);
        }
    }

    pub fn line_break(&mut self) {
        if let Some(bar) = self.ended_bar() {
            bar.breaks = true;
        }
    }

    /// Cuts the bar here, and returns the index that the next will have.
    pub fn cut(&mut self) -> usize {
        if self.open.range().start < self.count() {
            self.close_open_bar();
        }
        self.song.bars.len()
    }

    fn close_open_bar(&mut self) {
        let end = self.count() as u32;
        self.open.notes.end = end;
        self.song.bars.push(std::mem::replace(&mut self.open, Bar { notes: end..end, ..Bar::default() }));
    }

    fn starting_bar(&mut self) -> &mut Bar {
        self.cut();
        &mut self.open
    }

    fn ended_bar(&mut self) -> Option<&mut Bar> {
        self.cut();
        self.song.bars.last_mut()
    }

    pub fn finish(mut self) -> Result<Song, Message> {
        if let Some(name) = self.starting_bar().marks().section.clone().filter(|_| self.song.order.is_empty()) {
            self.text(&name);
        }
        if self.struck == 0 {
            let hint =
                words!("write notes as the numbers 1 to 7", "请用数字 1 到 7 写音符").offering(Remedy::ChooseFormat);
            return Err(Message::new("no-notes", words!("no notes were found", "没有找到音符")).with_hint(hint));
        }
        self.settle_markings();
        let Self { mut song, mut warnings, .. } = self;
        song.lyrics.sort_by_key(|syllable| (syllable.note, syllable.verse));
        song.lyrics.dedup_by_key(|syllable| (syllable.note, syllable.verse));
        if let Some(last) = song.notes.last_mut() {
            last.slurred = false;
        }
        if song.format.is_staff() {
            song.one = fewest_dots(&song);
        }
        form::settle(&mut song, &mut warnings);
        song.warnings = warnings.finish();
        Ok(song)
    }
}

/// The octave of undotted 1 in which the song needs the fewest octave dots.
fn fewest_dots(song: &Song) -> Pitch {
    let mut counts = [0; 13];
    for midi in song.notes.iter().filter_map(Note::midi) {
        counts[(midi - song.one.midi() + 6 * 12) as usize / 12] += 1;
    }
    let dots = |octave: &i32| (0..).zip(counts).map(|(other, count)| count * (other - 6 - octave).abs()).sum::<i32>();
    song.one.octaves_up((-6..=6).rev().min_by_key(dots).unwrap_or_default())
}
