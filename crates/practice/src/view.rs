//! All that the page shows of a song. Here the harmonica's hole meets the seven-segment readout.

use std::{collections::BTreeMap, ops::RangeInclusive};

use reedout_harmonica::{Arrangement, Breath, Fonts, Geometry, Harp, Hole, Lang, Named, Paper, Sheet, Song, Technique};
use reedout_scan::Piece;
use reedout_segments::{Cell, Font, Panel};
use serde::Serialize;

use crate::{Engine, Report, SongRequest, Way, grade::grade_of};

/// The sheet's width in points. Less holds no whole bar, and more makes a line too long to follow.
const WIDTHS: RangeInclusive<u16> = 220..=1400;
/// The page's own colours for the two breaths.
const BLOW_COLOUR: [u8; 3] = [255, 116, 76];
const DRAW_COLOUR: [u8; 3] = [96, 176, 255];

/// A song as the page shows it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The song's title.
    pub title: Option<String>,
    /// How many songs the text has.
    pub tunes: usize,
    /// The instrument's id.
    pub harp: String,
    /// The instrument's key.
    pub key: String,
    /// The name of the format that it was read as.
    pub format: &'static str,
    /// Whether the song's own text names a fit.
    pub has_own_fit: bool,
    /// How hard it is to play, from 1 to 5.
    pub grade: u8,
    /// The song's parts.
    #[serde(flatten)]
    pub parts: Parts,
    /// The sheet.
    #[serde(flatten)]
    pub drawing: Drawing,
    /// If a layout was given and still suits the song: the part of its pages that goes with each line after the first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<Piece>,
    /// The notes in playing order. Everywhere else, a note is an index into these.
    pub notes: Vec<Note>,
    /// The bars in playing order.
    pub bars: Vec<Bar>,
    /// The number that each hole sounds when blown and when drawn.
    pub holes: Vec<[Option<String>; 2]>,
    /// An SVG of the readout for each breath and hole, as `blow9`, and a dark one under the empty name.
    pub readouts: BTreeMap<String, String>,
    /// Notices and warnings.
    pub messages: Vec<Report>,
}

/// A sheet, with a picture for each line.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Drawing {
    /// With the glyphs, sizes and notes' places as data.
    Geometry {
        /// Each of its pages is a line.
        sheet: Geometry,
    },
    /// As SVGs alone, in which the box round each note has a `data-note`.
    Pictures {
        /// Defines the glyphs.
        glyphs: String,
        /// Each refers to the glyphs.
        lines: Vec<String>,
    },
}

/// One note as it is played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// The id of its box on the sheet. The passes of a repeat share one.
    pub id: usize,
    /// How to play it.
    #[serde(flatten)]
    pub way: Way,
}

/// One playing of a bar. In JSON it is an array of these three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "[usize; 3]")]
#[non_exhaustive]
pub struct Bar {
    /// Its number, where a pickup is 0.
    pub number: u32,
    /// Its first note.
    pub first: usize,
    /// The note after its last.
    pub end: usize,
}

impl From<Bar> for [usize; 3] {
    fn from(bar: Bar) -> Self {
        [bar.number as usize, bar.first, bar.end]
    }
}

/// The parts, voices or tracks of a file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Parts {
    /// Their names, if there are several.
    pub parts: Vec<String>,
    /// The one that was read, from 1.
    pub part: usize,
}

impl Parts {
    pub(crate) fn of(song: &Song, lang: Lang) -> Self {
        Self { parts: song.parts_in(lang).to_vec(), part: song.part() }
    }
}

impl Engine {
    /// Reads, fits and lays out a song.
    ///
    /// # Errors
    /// If the song cannot be read, or is too long for the page.
    pub fn view(&self, request: &SongRequest, fonts: &mut Fonts) -> Result<View, Report> {
        let book = self.book(request)?;
        let fitted = self.fitted_from(&book, request)?;
        let width = request.width.clamp(*WIDTHS.start(), *WIDTHS.end());
        let options = request.sheet_options(Paper::Lines(width));
        let layout = request.layout.as_ref().filter(|_| request.geometry);
        let pieces = layout.map(|layout| layout.pieces(fitted.song(), book.source().text(), width.into())).transpose();
        let mismatch = pieces.as_ref().err().map(|error| Report::of_picture(error, request.lang));
        let pieces = pieces.ok().flatten().unwrap_or_default();
        let sheet = if pieces.is_empty() {
            Sheet::new(std::slice::from_ref(&fitted), &options, fonts)
        } else {
            let rows: Vec<_> = pieces.iter().map(|piece| piece.hole_row(width.into())).collect();
            Sheet::hole_rows(&fitted, &rows, &options, fonts)
        };
        let drawing = if request.geometry {
            let [first, end] = request.lines.unwrap_or([0, usize::MAX]);
            Drawing::Geometry { sheet: sheet.geometry_of(first..end) }
        } else {
            let (glyphs, lines) = sheet.inline_svgs();
            Drawing::Pictures { glyphs, lines }
        };
        let notes = fitted
            .notes()
            .map(|note| Note { id: note.sheet_id(), way: Way::new(note.jianpu(), note.hole(), request.lang) });
        let bars = fitted.bars().map(|(number, notes)| Bar { number, first: notes.start, end: notes.end });
        let messages = fitted.song().notices().iter().chain(fitted.warnings()).chain(sheet.warnings());
        Ok(View {
            title: fitted.song().title().map(str::to_owned),
            tunes: book.count(),
            harp: fitted.harp().id().to_owned(),
            key: fitted.harp().key().to_string(),
            format: fitted.song().format().name(),
            has_own_fit: fitted.song().own_fit().is_some(),
            grade: grade_of(&fitted),
            parts: Parts::of(fitted.song(), request.lang),
            drawing,
            pieces,
            notes: notes.collect(),
            bars: bars.collect(),
            holes: holes(fitted.harp()),
            readouts: readouts(&fitted),
            messages: mismatch.into_iter().chain(Report::all(messages, request.lang)).collect(),
        })
    }
}

fn holes(harp: &Harp) -> Vec<[Option<String>; 2]> {
    let mut holes = Vec::new();
    for hole in harp.holes().filter(|hole| hole.technique() == Technique::Plain) {
        let number = usize::from(hole.number());
        holes.resize(holes.len().max(number), [None, None]);
        let [blown, drawn] = &mut holes[number - 1];
        let sounded = if hole.breath() == Breath::Blow { blown } else { drawn };
        *sounded = Some(harp.jianpu(hole.midi()));
    }
    holes
}

fn readouts(fitted: &Arrangement) -> BTreeMap<String, String> {
    let mut readouts = BTreeMap::from([(String::new(), readout(None))]);
    for hole in fitted.notes().filter_map(|note| note.hole()) {
        let name = format!("{}{}", hole.breath().name(), hole.number());
        readouts.entry(name).or_insert_with(|| readout(Some(hole)));
    }
    readouts
}

fn readout(hole: Option<Hole>) -> String {
    let text = hole.map_or("  ".to_owned(), |hole| format!("{:2}", hole.number()));
    let cells: Vec<Cell> = Font::STANDARD.cells(&text).flatten().collect();
    let is_drawn = hole.is_some_and(|hole| hole.breath() == Breath::Draw);
    Panel::new(&cells).colour(if is_drawn { DRAW_COLOUR } else { BLOW_COLOUR }).svg(1).to_string()
}
