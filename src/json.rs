//! The shapes that `--json` prints. Programs depend on these names, so fields are only ever added.

use std::io::{self, Write};

use reedout_harmonica::{Arrangement, Hole, Lang, Message, PlayedNote};
use serde::{Serialize, Serializer};

use crate::report::Report;

pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

pub fn messages(messages: &[Message], lang: Lang) -> Vec<Report> {
    messages.iter().map(|message| Report::of(message, lang)).collect()
}

#[derive(Serialize)]
pub struct FailedSong<'a> {
    pub file: &'a str,
    pub tune: usize,
    pub error: &'a Report,
}

#[derive(Serialize)]
pub struct Song<'a> {
    file: &'a str,
    tune: usize,
    title: Option<&'a str>,
    format: String,
    song_key: String,
    metre: Option<String>,
    tempo: Option<u16>,
    harp: &'a str,
    harp_key: String,
    transpose: i32,
    unplayable: usize,
    warnings: Vec<Report>,
    notices: Vec<Report>,
    #[serde(serialize_with = "notes")]
    notes: &'a Arrangement,
}

impl<'a> Song<'a> {
    pub fn new(file: &'a str, tune: usize, fitted: &'a Arrangement, lang: Lang) -> Self {
        let song = fitted.song();
        Self {
            file,
            tune,
            title: song.title(),
            format: song.format().to_string(),
            song_key: song.key(),
            metre: song.metre(),
            tempo: song.tempo(),
            harp: fitted.harp().id(),
            harp_key: fitted.harp().key().to_string(),
            transpose: fitted.transpose(),
            unplayable: fitted.unplayable(),
            warnings: messages(fitted.warnings(), lang),
            notices: messages(song.notices(), lang),
            notes: fitted,
        }
    }
}

/// One at a time, so that a long song is never held twice.
fn notes<S: Serializer>(fitted: &&Arrangement, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(fitted.notes().map(Note::from))
}

#[derive(Serialize)]
pub struct Note<'a> {
    bar: Option<u32>,
    start: Option<f64>,
    beats: Option<f64>,
    written: i32,
    midi: i32,
    shift: i32,
    substitute: bool,
    jianpu: String,
    #[serde(flatten)]
    way: Way,
    lyric: Option<&'a str>,
}

impl<'a> From<PlayedNote<'a>> for Note<'a> {
    fn from(note: PlayedNote<'a>) -> Self {
        Self {
            bar: note.bar(),
            start: note.start(),
            beats: note.beats(),
            written: note.written(),
            midi: note.midi(),
            shift: note.shift(),
            substitute: note.stands_for().is_some(),
            jianpu: note.jianpu(),
            way: note.hole().into(),
            lyric: note.lyric(),
        }
    }
}

/// How a note is played, or nulls if it cannot be.
#[derive(Serialize)]
pub struct Way {
    hole: Option<u8>,
    breath: Option<&'static str>,
    technique: Option<&'static str>,
}

impl From<Option<Hole>> for Way {
    fn from(hole: Option<Hole>) -> Self {
        Self {
            hole: hole.map(Hole::number),
            breath: hole.map(|hole| hole.breath().name()),
            technique: hole.map(|hole| hole.technique().name()),
        }
    }
}
