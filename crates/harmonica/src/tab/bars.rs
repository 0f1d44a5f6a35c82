//! The columns of a bar and of its notes.

use std::io;

use super::{Grid, Paint, markings};
use crate::{
    Arrangement,
    song::{Bar, Marked, Note},
    write::{NoteMarks, spelling},
};

impl Arrangement {
    /// `marked` are the bar's own markings.
    pub(super) fn add_bar(
        &self,
        bar: &Bar,
        marked: &[Marked],
        grid: &mut Grid,
        annotate: &mut dyn FnMut(usize, &mut Grid),
    ) -> io::Result<()> {
        (0..bar.opens).for_each(|_| grid.rule("|:"));
        if bar.starts_ending {
            grid.word(&format!("[{}.", bar.ending.list()));
        }
        if bar.has_signs() || bar.has_marks() {
            spelling::opening_words(bar).for_each(|word| grid.word(&word));
        }
        let mut syllables = self.song.syllables(bar.range());
        let mut unprinted = marked;
        for (index, note) in bar.range().zip(&self.song.notes[bar.range()]) {
            let marks = NoteMarks::take(&self.song, Some(self), index, &mut unprinted);
            // Most markings are chords, which leave the row of numbers as it is.
            let is_ornamented = marks.iter().any(|marking| !marking.is_chord());
            if is_ornamented || !self.is_bare(index, note) {
                self.add_signed_note(index, &marks, grid)?;
            } else {
                grid.bare_note(self.number(index), note.value, self.holes[index]);
            }
            if !marks.is_empty() {
                markings::add_chords(&marks, note, 0, grid);
            }
            while let Some((syllable, rest)) = syllables.split_first()
                && syllable.note as usize == index
            {
                let hyphen = if syllable.joined { "-" } else { "" };
                grid.cell(Grid::LYRICS + syllable.verse, Paint::Plain, |text| text.extend([&syllable.text, hyphen]));
                syllables = rest;
            }
            if note.is_struck() {
                annotate(index, grid);
            }
            if note.value.dashes > 0 {
                self.add_dashes(index, &marks, grid);
            }
            if is_ornamented {
                markings::add_after(&marks, grid);
            }
        }
        Ok(())
    }

    /// Whether the note's column follows from its number, its length and its hole alone.
    #[inline]
    fn is_bare(&self, index: usize, note: &Note) -> bool {
        let is_joined = note.held || note.slurred || note.tuplet.is_some() || self.song.ends_slur(index);
        !is_joined && !note.after_gap && self.placing.detour(index) == 0 && self.new_key_at(index).is_none()
    }

    /// The column of any note, and the columns of whatever stands before it.
    fn add_signed_note(&self, index: usize, marks: &NoteMarks, grid: &mut Grid) -> io::Result<()> {
        let note = &self.song.notes[index];
        if note.after_gap {
            grid.gap()?;
        }
        if let Some(key) = self.new_key_at(index) {
            grid.word(&format!("1={key}"));
        }
        if note.starts_tuplet {
            grid.word(&spelling::tuplet_opening(note.tuplet));
        }
        markings::add_before(marks, grid);
        grid.column();
        grid.cell(Grid::NUMBERS, Paint::Number, |text| {
            markings::push_around(marks, text, |text| {
                text.extend(note.held.then_some('~'));
                spelling::push_number(&self.song, self.number(index), index, text);
            });
            if note.value.dashes == 0 {
                spelling::push_closings(&self.song, index, text);
            }
        });
        if note.is_struck() {
            match self.holes[index].zip(self.replaced(index)) {
                Some((hole, replaced)) => grid.substitute(hole, replaced),
                None => grid.hole(self.holes[index]),
            }
        }
        Ok(())
    }

    fn add_dashes(&self, index: usize, marks: &NoteMarks, grid: &mut Grid) {
        let note = &self.song.notes[index];
        for dash in 1..=note.value.dashes {
            grid.column();
            grid.cell(Grid::NUMBERS, Paint::Number, |text| {
                text.push(if note.pitch.is_some() { '-' } else { '0' });
                if dash == note.value.dashes {
                    spelling::push_closings(&self.song, index, text);
                }
            });
            if !marks.is_empty() {
                markings::add_chords(marks, note, dash.into(), grid);
            }
        }
    }
}
