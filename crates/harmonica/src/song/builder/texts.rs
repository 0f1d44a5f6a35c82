//! Titles, lyrics and other words, each made safe to print.

use super::Builder;
use crate::{
    Lang,
    message::{Words, words},
    song::{MAX_VERSES, Span, Syllable},
    text::tidy,
};

impl Builder {
    pub fn current_title(&self) -> Option<&str> {
        self.song.title()
    }

    /// Words that the source itself calls the title. What was taken for the title so far becomes a subtitle.
    pub fn declared_title(&mut self, text: &str) {
        self.song.subtitles.extend(self.song.title.take());
        self.title(text);
    }

    pub fn subtitle(&mut self, text: &str) {
        self.song.subtitles.push(tidy(text));
    }

    /// The names of the file's parts, and the index of the one that is being read.
    pub fn parts(&mut self, names: &[Words], chosen: usize) {
        let names_in = |lang| names.iter().map(|name| tidy(name.get(lang))).collect();
        self.song.parts = names_in(Lang::English);
        self.song.parts_in_chinese = names_in(Lang::Chinese);
        self.song.part = chosen;
    }

    /// The names of the sections in the order of play.
    pub fn order(&mut self, names: impl IntoIterator<Item = impl AsRef<str>>) {
        self.song.order = names.into_iter().map(|name| tidy(name.as_ref())).filter(|name| !name.is_empty()).collect();
    }

    /// The first is the title, and any others are subtitles.
    pub fn title(&mut self, text: &str) {
        match tidy(text) {
            text if text.is_empty() => {}
            text if self.song.title.is_none() => self.song.title = Some(text),
            text => self.song.subtitles.push(text),
        }
    }

    pub fn credit(&mut self, text: &str) {
        self.song.credits.extend(Some(tidy(text)).filter(|text| !text.is_empty()));
    }

    pub fn section(&mut self, name: &str) {
        let name = tidy(name);
        match &mut self.starting_bar().marks_mut().section {
            _ if name.is_empty() => {}
            Some(earlier) => earlier.extend([" ", &name]),
            none => *none = Some(name),
        }
    }

    /// Words to show as they are, after the notes so far.
    pub fn text(&mut self, text: &str) {
        let text = Some(tidy(text)).filter(|text| !text.is_empty());
        match self.ended_bar() {
            Some(bar) => bar.marks_mut().text.extend(text),
            None => self.song.subtitles.extend(text),
        }
    }

    pub fn sing(&mut self, note: usize, verse: usize, text: &str, joined: bool) {
        let text = tidy(text);
        if verse >= MAX_VERSES.into() {
            self.warn("too-many-verses", Span::default(), || {
                (
                    words!("only {MAX_VERSES} verses are kept", "只保留前 {MAX_VERSES} 段歌词"),
                    words!("split the song", "请把曲子拆开"),
                )
            });
        } else if !text.is_empty() && note < self.count() {
            self.song.lyrics.push(Syllable { note: note as u32, verse: verse as u8, text: text.into(), joined });
        }
    }
}
