//! Where the rows and notes are on the user's own pages, and how they go with the song's text.
//!
//! The k-th note that is typed in the text is the k-th on the pages, so the text may be edited as long as it keeps
//! their number. A page stores layouts, so their fields are only ever added to.

use std::ops::Range;

use reedout_harmonica::{HoleRow, Song};
use serde::{Deserialize, Serialize};

use crate::{remark::Remark, spelling::Spelling};

/// The least and the most height of a digit on a screen, in points. A row that would be smaller is cut into pieces.
const SMALLEST_DIGIT: f32 = 7.5;
const LARGEST_DIGIT: f32 = 13.0;
/// Digit heights past a bar line at which a row is cut, which clears a repeat sign's dots.
const PAST_BAR: f32 = 0.4;

/// The straightened pages of a song. Lengths are in their pixels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Layout {
    /// In order. A picture of an open book makes two.
    pub(crate) pages: Vec<PageLayout>,
}

/// One straightened page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PageLayout {
    pub width: u32,
    pub height: u32,
    pub rows: Vec<RowLayout>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RowLayout {
    /// The height of a digit.
    pub size: f32,
    pub left: f32,
    pub right: f32,
    /// Over its arcs and chords.
    pub top: f32,
    pub middle: f32,
    /// Between its notes and its words, where the holes go.
    pub cut: f32,
    /// Under its words.
    pub bottom: f32,
    pub bars: Vec<f32>,
    pub notes: Vec<Place>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Place {
    pub x: f32,
    pub doubtful: bool,
}

/// A row of a page, or as much of it as fits across a screen. Lengths are in the page's pixels.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// Its page, from 0.
    pub page: usize,
    /// Points on the screen for each pixel.
    pub scale: f32,
    /// Its left and right edges.
    pub across: [f32; 2],
    /// Its top, where it is cut for the holes, and its bottom.
    pub down: [f32; 3],
    /// The y of its digits' middle.
    pub middle: f32,
    /// The height of a digit.
    pub size: f32,
    /// Its notes and rests.
    pub notes: Vec<PieceNote>,
}

/// A note or a rest of a [`Piece`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PieceNote {
    /// Its place among all that are printed, from 0.
    pub index: usize,
    /// Its id on a sheet.
    pub id: usize,
    /// The x of its middle.
    pub x: f32,
    /// Whether it has yet to be checked.
    pub doubtful: bool,
    /// What the text says it is.
    pub spelling: Spelling,
}

impl Piece {
    /// What a sheet needs to set its holes, on a page of this many points.
    pub fn hole_row(&self, width: f32) -> HoleRow {
        let [top, cut, bottom] = self.down;
        let mut row = HoleRow::default();
        row.width = width;
        row.above = (cut - top) * self.scale;
        row.below = (bottom - cut) * self.scale;
        row.digit_height = self.size * self.scale;
        row.digit_middle = (self.middle - top) * self.scale;
        row.notes = self.notes.iter().map(|note| (note.id, (note.x - self.across[0]) * self.scale)).collect();
        row
    }
}

/// A correction of one printed note.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Mend {
    /// Its [`index`](PieceNote::index).
    pub index: usize,
    /// What it should be: one note, or none to remove it, or two where the second was missed.
    pub notes: Vec<Spelling>,
}

/// A note where it stands in the text.
struct Typed {
    id: usize,
    bytes: Range<usize>,
    spelling: Spelling,
}

impl Layout {
    fn rows(&self) -> impl Iterator<Item = &RowLayout> {
        self.pages.iter().flat_map(|page| &page.rows)
    }

    fn typed(&self, song: &Song, text: &str) -> Result<Vec<Typed>, Remark> {
        let typed = song.note_offsets().enumerate().filter_map(|(id, start)| {
            let (spelling, length) = Spelling::parse(text.get(start..)?)?;
            Some(Typed { id, bytes: start..start + length, spelling })
        });
        let mut typed: Vec<Typed> = typed.collect();
        // A length that no one number has is held as several.
        typed.dedup_by_key(|note| note.bytes.start);
        let printed: usize = self.rows().map(|row| row.notes.len()).sum();
        if typed.len() == printed {
            Ok(typed)
        } else {
            Err(Remark::OtherNotes(typed.len() as isize - printed as isize))
        }
    }

    /// Each row whole, at one point to the pixel.
    pub(crate) fn whole_rows(&self, song: &Song, text: &str) -> Result<Vec<Piece>, Remark> {
        let mut typed = self.typed(song, text)?.into_iter().enumerate();
        let mut pieces = Vec::new();
        for (page, row) in
            (0..).zip(&self.pages).flat_map(|(number, page)| page.rows.iter().map(move |row| (number, row)))
        {
            let notes = row.notes.iter().zip(&mut typed).map(|(&Place { x, doubtful }, (index, typed))| PieceNote {
                index,
                id: typed.id,
                x,
                doubtful,
                spelling: typed.spelling,
            });
            pieces.push(Piece {
                page,
                scale: 1.0,
                across: [row.left, row.right],
                down: [row.top, row.cut, row.bottom],
                middle: row.middle,
                size: row.size.max(1.0),
                notes: notes.collect(),
            });
        }
        Ok(pieces)
    }

    /// The rows for a screen this many points wide, cut at bar lines where they would be too small to read.
    ///
    /// # Errors
    /// If `song`, which was read from `text`, has another number of notes than the pages.
    pub fn pieces(&self, song: &Song, text: &str, width: f32) -> Result<Vec<Piece>, Remark> {
        let widest = self.rows().map(|row| (row.right - row.left) / row.size.max(1.0)).fold(1.0, f32::max);
        // Once rows have to be cut, their pieces may as well fill the screen.
        let parts = (widest * SMALLEST_DIGIT / width).ceil();
        let slack = if parts > 1.0 { 0.85 } else { 1.0 };
        let digit = (slack * parts * width / widest).clamp(SMALLEST_DIGIT, LARGEST_DIGIT);
        let mut pieces = Vec::new();
        for (mut rest, row) in self.whole_rows(song, text)?.into_iter().zip(self.rows()) {
            rest.scale = digit / rest.size;
            while let Some(cut) = next_cut(&rest, &row.bars, width / rest.scale) {
                let later = rest.notes.split_off(rest.notes.partition_point(|note| note.x < cut));
                let notes = std::mem::replace(&mut rest.notes, later);
                pieces.push(Piece { across: [rest.across[0], cut], notes, ..rest });
                rest.across[0] = cut;
            }
            pieces.push(rest);
        }
        Ok(pieces)
    }

    /// Returns the text with a note corrected, and takes the doubt off it.
    ///
    /// # Errors
    /// If `song`, which was read from `text`, has another number of notes than the pages, or no such note.
    pub fn mend(&mut self, song: &Song, text: &str, mend: &Mend) -> Result<String, Remark> {
        let typed = self.typed(song, text)?;
        let old = typed.get(mend.index).ok_or(Remark::OtherNotes(-1))?;
        let mut index = mend.index;
        for row in self.pages.iter_mut().flat_map(|page| &mut page.rows) {
            let Some(&Place { x, .. }) = row.notes.get(index) else {
                index -= row.notes.len();
                continue;
            };
            let next = row.notes.iter().map(|note| note.x).chain(row.bars.iter().copied()).filter(|&other| other > x);
            let step = (next.fold(row.right, f32::min) - x) / mend.notes.len().max(1) as f32;
            let places = (0..mend.notes.len()).map(|at| Place { x: x + step * at as f32, doubtful: false });
            row.notes.splice(index..=index, places);
            break;
        }
        let notes: Vec<String> = mend.notes.iter().map(Spelling::to_string).collect();
        let changes = |note: Option<&Spelling>| note.is_none_or(|note| note.pitch() != old.spelling.pitch());
        let previous_end = mend.index.checked_sub(1).map_or(old.bytes.start, |previous| typed[previous].bytes.end);
        let next_start = typed.get(mend.index + 1).map_or(old.bytes.end, |next| next.bytes.start);
        // A tie joins only notes of one pitch.
        let between = |bytes: Range<usize>, is_untied: bool| {
            let marks = text.get(bytes).unwrap_or_default();
            if is_untied { marks.replace(" ~", "") } else { marks.to_owned() }
        };
        let before = between(previous_end..old.bytes.start, changes(mend.notes.first()));
        let after = between(old.bytes.end..next_start, changes(mend.notes.last()));
        let before = before.strip_suffix(' ').filter(|_| notes.is_empty() && after.starts_with(' ')).unwrap_or(&before);
        Ok([&text[..previous_end], before, &notes.join(" "), &after, &text[next_start..]].concat())
    }
}

/// Where to cut a piece that is wider than `room`: at the bar line that makes its parts most alike, or between notes.
fn next_cut(piece: &Piece, bars: &[f32], room: f32) -> Option<f32> {
    let [left, right] = piece.across;
    let (first, last) = piece.notes.first().zip(piece.notes.last()).filter(|_| right - left > room + 0.5)?;
    let ideal = left + (right - left) / ((right - left) / room).ceil();
    let best = |cuts: &mut dyn Iterator<Item = f32>, end: f32| {
        let cuts = cuts.filter(|&cut| cut > first.x && cut <= end.min(left + room));
        cuts.min_by(|one, other| (one - ideal).abs().total_cmp(&(other - ideal).abs()))
    };
    let at_bar = best(&mut bars.iter().map(|bar| bar + PAST_BAR * piece.size), last.x);
    at_bar.or_else(|| best(&mut piece.notes.iter().map(|note| note.x - 0.55 * piece.size), last.x))
}
