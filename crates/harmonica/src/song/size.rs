//! How much a song comes to, measured before any work is done on it.

use std::ops::AddAssign;

use super::{Bar, Marked, Song, Visit};
use crate::{FitOptions, Message};

/// How much some songs come to, in symbols: notes, rests, dashes, bars, and the characters of their words.
///
/// A few bytes can stand for millions of symbols, so this says better than a file's length what an output will cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Size {
    /// How many songs.
    pub songs: usize,
    /// The symbols as they are printed.
    pub printed: usize,
    /// The symbols once the repeats are played out.
    pub played: usize,
}

impl AddAssign for Size {
    fn add_assign(&mut self, other: Self) {
        self.songs = self.songs.saturating_add(other.songs);
        self.printed = self.printed.saturating_add(other.printed);
        self.played = self.played.saturating_add(other.played);
    }
}

fn characters<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| text.chars().count()).sum()
}

impl Song {
    /// How much it comes to, with its repeats followed unless `options` say otherwise.
    ///
    /// # Errors
    /// If its repeats take it over a limit.
    pub fn size(&self, options: &FitOptions) -> Result<Size, Message> {
        Ok(self.size_in(&self.visits(!options.no_repeats)?))
    }

    pub(crate) fn size_in(&self, visits: &[Visit]) -> Size {
        let heading = characters(
            self.title.iter().chain(&self.subtitles).chain(&self.credits).chain(&self.expression).chain(&self.order),
        );
        let mut printed = heading;
        let mut played_once = Vec::with_capacity(self.bars.len());
        for (bar, marked) in self.marked_bars() {
            let mut symbols = self.symbols_of(bar, marked);
            printed += symbols;
            for verses in self.syllables(bar.range()).chunk_by(|a, b| a.note == b.note) {
                // Every verse is printed, but only one is sung at a time.
                let lengths = verses.iter().map(|syllable| syllable.text.chars().count());
                printed += lengths.clone().sum::<usize>();
                symbols += lengths.max().unwrap_or(0);
            }
            played_once.push(symbols);
        }
        let played = visits.iter().map(|visit| played_once[visit.bar as usize]).fold(heading, usize::saturating_add);
        Size { songs: 1, printed, played }
    }

    /// The bar itself and all in it but its lyrics.
    fn symbols_of(&self, bar: &Bar, marked: &[Marked]) -> usize {
        let notes: usize = self.notes[bar.range()].iter().map(|note| note.value.symbols()).sum();
        let marks = bar.marks();
        let markings: usize = marked.iter().map(|marked| marked.marking.symbols()).sum();
        1 + notes + markings + characters(marks.section.iter().chain(&marks.text))
    }
}
