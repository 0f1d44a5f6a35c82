//! All that the page shows of a song. Here the harmonica's hole meets the seven-segment readout.

use std::{collections::BTreeMap, sync::PoisonError};

use reedout_harmonica::{Arrangement, Breath, Hole, Paper, Sheet, Song, Style, Technique};
use reedout_segments::{Cell, Font, Panel};
use serde::Serialize;

use super::{App, SongRequest};
use crate::{json, report::Report};

#[derive(Serialize)]
pub struct View {
    title: Option<String>,
    tunes: usize,
    harp: String,
    key: String,
    #[serde(flatten)]
    parts: Parts,
    /// SVGs: the sheet's glyphs, and its lines.
    glyphs: String,
    lines: Vec<String>,
    notes: Vec<Note>,
    /// In playing order: each one's number, its first note, and the one after its last.
    bars: Vec<(u32, usize, usize)>,
    /// The number that each hole sounds when blown and when drawn.
    holes: Vec<[Option<String>; 2]>,
    /// By breath and hole, as `blow9`, and dark under the empty name.
    readouts: BTreeMap<String, String>,
    messages: Vec<Report>,
}

#[derive(Serialize)]
struct Note {
    id: usize,
    #[serde(flatten)]
    way: Way,
}

/// A file's parts by name, and the one that was read, from 1.
#[derive(Serialize)]
pub struct Parts {
    parts: Vec<String>,
    part: usize,
}

impl Parts {
    pub fn of(song: &Song) -> Self {
        Self { parts: song.parts().to_vec(), part: song.part() }
    }
}

/// A note as the player knows it.
#[derive(Serialize)]
pub struct Way {
    jianpu: String,
    label: Option<String>,
    #[serde(flatten)]
    hole: json::Way,
}

impl Way {
    pub fn new(jianpu: String, hole: Option<Hole>, style: Style) -> Self {
        Self { jianpu, label: hole.map(|hole| hole.label(style)), hole: hole.into() }
    }
}

impl View {
    pub fn new(request: &SongRequest, app: &App) -> Result<Self, Report> {
        let (book, lang) = (request.book(&app.opening)?, request.lang());
        let songs = [request.fit_from(&book, &app.opening)?];
        let (fitted, mut fonts) = (&songs[0], app.fonts.lock().unwrap_or_else(PoisonError::into_inner));
        let sheet = Sheet::new(&songs, &request.sheet(Paper::Lines(request.width.clamp(260, 1400))), &mut fonts);
        let messages = [fitted.song().notices(), fitted.warnings(), sheet.warnings()].concat();
        let note = |note: reedout_harmonica::PlayedNote| Note {
            id: note.sheet_id(),
            way: Way::new(note.jianpu(), note.hole(), Style::for_lang(lang)),
        };
        let (glyphs, lines) = sheet.inline_svgs();
        let mut readouts = BTreeMap::from([(String::new(), readout(None))]);
        for hole in fitted.notes().filter_map(|note| note.hole()) {
            readouts.entry(format!("{}{}", hole.breath().name(), hole.number())).or_insert_with(|| readout(Some(hole)));
        }
        Ok(Self {
            title: fitted.song().title().map(str::to_owned),
            tunes: book.count(),
            harp: fitted.harp().id().to_owned(),
            key: fitted.harp().key().to_string(),
            parts: Parts::of(fitted.song()),
            glyphs,
            lines,
            notes: fitted.notes().map(note).collect(),
            bars: fitted.bars().map(|(number, notes)| (number, notes.start, notes.end)).collect(),
            holes: holes(fitted),
            readouts,
            messages: json::messages(&messages, lang),
        })
    }
}

fn holes(fitted: &Arrangement) -> Vec<[Option<String>; 2]> {
    let (harp, mut holes) = (fitted.harp(), Vec::new());
    for hole in harp.holes().filter(|hole| hole.technique() == Technique::Plain) {
        holes.resize(holes.len().max(hole.number().into()), [None, None]);
        holes[usize::from(hole.number()) - 1][usize::from(hole.breath() == Breath::Draw)] =
            Some(harp.jianpu(hole.midi()));
    }
    holes
}

fn readout(hole: Option<Hole>) -> String {
    let text = hole.map_or("  ".to_owned(), |hole| format!("{:2}", hole.number()));
    let cells: Vec<Cell> = Font::STANDARD.cells(&text).flatten().collect();
    let colour = if hole.is_some_and(|hole| hole.breath() == Breath::Draw) { [96, 176, 255] } else { [255, 116, 76] };
    Panel::new(&cells).colour(colour).svg(1).to_string()
}
