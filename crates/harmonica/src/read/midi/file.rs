//! What a MIDI file holds: lines of notes, and what they share. Times are in the file's own quarter notes.

use crate::{
    lyrics::Sung,
    message::{Words, counted, words},
    pitch::{Key, Pitch},
    song::Metre,
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub start: f64,
    pub end: f64,
    pub midi: i32,
    pub velocity: u8,
}

/// The notes of one channel of one track, in order.
#[derive(Default)]
pub(super) struct Line {
    pub track: usize,
    pub channel: u8,
    pub name: String,
    pub program: u8,
    pub notes: Vec<Note>,
    /// How many of its notes had lost their release.
    pub stuck: usize,
    /// How many the pitch wheel takes to another pitch.
    pub bent: usize,
}

impl Line {
    /// By the instruments' numbers in General MIDI.
    pub fn is_bass_or_effect(&self) -> bool {
        matches!(self.program, 32..=39 | 112..)
    }

    pub fn describe(&self) -> Words {
        let pitches = || self.notes.iter().map(|note| Pitch::from_midi(note.midi, Key::default()));
        let [low, high] = [pitches().min_by_key(|pitch| pitch.midi()), pitches().max_by_key(|pitch| pitch.midi())]
            .map(|pitch| pitch.map(|pitch| pitch.to_string()).unwrap_or_default());
        let channel = self.channel + 1;
        let count = self.notes.len();
        let notes = counted(count, "note");
        match self.name.trim() {
            "" => {
                words!("channel {channel}: {notes}, {low} to {high}", "通道 {channel}：{count} 个音，{low} 至 {high}")
            }
            name => words!("{name}: {notes}, {low} to {high}", "{name}：{count} 个音，{low} 至 {high}"),
        }
    }
}

/// A fault in a file that could still be read.
pub(super) enum Damage {
    /// Tracks count from 1.
    Garbled {
        track: usize,
    },
    TracksMissing {
        found: usize,
        announced: usize,
    },
    Sequel,
}

impl Damage {
    pub fn describe(&self) -> Words {
        match self {
            Self::Garbled { track } => words!("some of track {track} cannot be read", "第 {track} 轨有一部分无法读取"),
            Self::TracksMissing { found, announced } => words!(
                "the file should have {announced} tracks, but has only {found}",
                "文件应有 {announced} 轨，但只找到 {found} 轨"
            ),
            Self::Sequel => words!(
                "a second MIDI file is joined on to this one, and is not read",
                "文件后面还接着另一个 MIDI 文件，没有读取"
            ),
        }
    }
}

#[derive(Default)]
pub(super) struct File {
    pub lines: Vec<Line>,
    /// The length of a tick.
    pub tick: f64,
    /// Quarter notes a minute.
    pub tempos: Vec<(f64, f64)>,
    pub metres: Vec<(f64, Metre)>,
    /// Each with whether it is minor.
    pub keys: Vec<(f64, Key, bool)>,
    pub lyrics: Vec<(f64, Sung)>,
    pub notated: bool,
    pub damage: Vec<Damage>,
}

impl File {
    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.lines.iter().flat_map(|line| &line.notes)
    }

    /// The tempos that last, leaving out those that only shape a phrase.
    pub fn steady_tempos(&self) -> Vec<(f64, f64)> {
        let ends = self
            .tempos
            .iter()
            .skip(1)
            .map(|(at, _)| *at)
            .chain([self.notes().map(|note| note.end).fold(0.0, f64::max)]);
        let mut kept: Vec<(f64, f64)> = Vec::new();
        for (&(at, tempo), end) in self.tempos.iter().zip(ends) {
            if self.notated
                || (end - at >= 16.0 && kept.last().is_none_or(|(_, last)| (tempo / last - 1.0).abs() > 0.08))
            {
                kept.push((if kept.is_empty() { f64::MIN } else { at }, tempo));
            }
        }
        if kept.is_empty() {
            self.tempos.get(self.tempos.len() / 2).map(|&(_, tempo)| (f64::MIN, tempo)).into_iter().collect()
        } else {
            kept
        }
    }
}
