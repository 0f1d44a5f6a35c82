//! Which note of the instrument is sounding, and how true it is.

use std::collections::VecDeque;

use reedout_harmonica::{Harp, Hole, Lang, Technique};

use super::News;
use crate::Way;

/// Frames, half a second. That spans the beat of a tremolo's two reeds, and shows that a bend is under control.
const HELD_FRAMES: usize = 32;
/// There is a reading for every so many frames, 64 ms. A number that changes faster cannot be read.
const FRAMES_A_READING: usize = 4;
/// A held note keeps this share of its frames within so many cents of its middle.
const STEADY_SHARE: f32 = 0.8;
const STEADY_CENTS: f32 = 20.0;
/// A note within this is true. Makers tune up to 20 cents over A440, and breath lowers a reed by as much.
const TRUE_CENTS: i32 = 25;
/// A sound further off than this is rather a note that the instrument lacks, as from a harmonica in another key.
const FURTHEST_CENTS: i32 = 80;
/// A pitch that leaps this many semitones is another note.
const LEAP: f32 = 0.8;

pub(super) struct Tuner {
    harp: Harp,
    holes: Vec<Hole>,
    lang: Lang,
    /// The latest pitches of this note, and how many it has had.
    pitches: VecDeque<f32>,
    frames: usize,
}

impl Tuner {
    pub fn new(harp: &Harp, with_bends: bool, lang: Lang) -> Self {
        let is_wanted = |hole: &Hole| match hole.technique() {
            Technique::Bend(_) => with_bends,
            technique => technique != Technique::Over,
        };
        let holes = harp.holes().filter(is_wanted).collect();
        Self { harp: harp.clone(), holes, lang, pitches: VecDeque::new(), frames: 0 }
    }

    /// Takes a frame's pitch, as a MIDI note with its fraction.
    pub fn hear(&mut self, pitch: Option<f32>) -> Option<News> {
        let pitch = pitch?;
        if self.pitches.back().is_some_and(|last| (last - pitch).abs() > LEAP) {
            self.rest();
        }
        if self.pitches.len() == HELD_FRAMES {
            self.pitches.pop_front();
        }
        self.pitches.push_back(pitch);
        self.frames += 1;
        self.frames.is_multiple_of(FRAMES_A_READING).then(|| self.reading())?
    }

    /// The note has ended.
    pub fn rest(&mut self) {
        self.pitches.clear();
        self.frames = 0;
    }

    fn reading(&self) -> Option<News> {
        let mut pitches = Vec::from(self.pitches.clone());
        pitches.sort_unstable_by(f32::total_cmp);
        let middle = pitches[pitches.len() / 2];
        let steady = pitches.iter().filter(|&&pitch| 100.0 * (pitch - middle).abs() < STEADY_CENTS).count();
        let cents_from = |midi: i32| (100.0 * (middle - midi as f32)).round() as i32;
        let midi = self.holes.iter().map(|hole| hole.midi()).min_by_key(|&midi| cents_from(midi).abs())?;
        let cents = cents_from(midi);
        let verdict = match cents {
            _ if cents.abs() > FURTHEST_CENTS => "other",
            _ if cents.abs() <= TRUE_CENTS => "true",
            ..0 => "flat",
            _ => "sharp",
        };
        let way = Way::new(self.harp.jianpu(midi), self.harp.hole_near(midi, None), self.lang);
        let held = steady as f32 >= STEADY_SHARE * HELD_FRAMES as f32;
        Some(News::Tuning { way, midi, cents, verdict, held })
    }
}
