//! One note while it sounds, and what to make of it when it ends.

use super::{
    pitch::{Pitch, midi_of},
    spectrum::{HOP, Spectra},
};

/// Semitones from a note at which a pitch is another.
pub(super) const APART: f32 = 0.7;
/// A note has ended when it has been under this share of its peak for so many frames.
const ENDED: f32 = 0.1;
const ENDED_FRAMES: usize = 6;
const MOST_FRAMES: usize = 250;

pub(super) struct Track {
    pub start: f64,
    /// When it was last clearly heard.
    pub end: f64,
    pub hertz: f32,
    /// The MIDI pitch and level of each frame in which it led, up to a limit.
    frames: Vec<(f32, f32)>,
    pub peak: f32,
    quiet: usize,
    /// Other MIDI notes that sounded beside it, with a count of frames.
    others: Vec<(i32, usize)>,
}

/// The pitch of a note where it is loud, in MIDI notes.
#[derive(Clone, Copy, Default)]
pub(super) struct Contour {
    pub middle: f32,
    /// Near its highest. Breath can only pull a reed flat, so a bent note is named from here.
    pub top: f32,
    /// How far it ranges, and how far it typically moves from one frame to the next.
    pub wander: f32,
    pub roughness: f32,
    pub level: f32,
}

fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_unstable_by(f32::total_cmp);
    values.get((values.len() as f32 * share) as usize).copied().unwrap_or_default()
}

impl Track {
    pub fn new(start: f64, hertz: f32, frames: Vec<(f32, f32)>) -> Self {
        Self { start, end: start, hertz, frames, peak: 0.0, quiet: 0, others: Vec::new() }
    }

    /// Semitones up from this note.
    pub fn interval(&self, hertz: f32) -> f32 {
        12.0 * (hertz / self.hertz).log2()
    }

    /// Takes a frame, and returns the note's level in it.
    pub fn follow(&mut self, spectra: &Spectra, pitch: Option<Pitch>) -> f32 {
        let level = (1..=8u8).map(|number| spectra.near(0, self.hertz * f32::from(number)).powi(2)).sum::<f32>().sqrt();
        let is_own = |hertz: f32| self.interval(hertz).abs() < APART;
        let leading = pitch.filter(|pitch| is_own(pitch.hertz));
        let other = pitch.and_then(|pitch| {
            pitch
                .second
                .filter(|&second| leading.is_some() || is_own(second))
                .map(|second| leading.map_or(pitch.hertz, |_| second))
        });
        if let Some(midi) = other.map(|hertz| midi_of(hertz).round() as i32) {
            match self.others.iter_mut().find(|(known, _)| *known == midi) {
                Some((_, count)) => *count += 1,
                None => self.others.push((midi, 1)),
            }
        }
        if let Some(pitch) = leading.filter(|_| self.frames.len() < MOST_FRAMES) {
            self.frames.push((midi_of(pitch.hertz), pitch.level));
            self.hertz += (pitch.hertz - self.hertz) / self.frames.len().min(48) as f32;
        }
        self.peak = level.max(self.peak * 0.998);
        self.quiet =
            if level > ENDED * self.peak && (pitch.is_some() || level > 0.5 * self.peak) { 0 } else { self.quiet + 1 };
        if (leading.is_some() || other.is_some()) && level > 2.0 * ENDED * self.peak {
            self.end = spectra.time(0.0);
        }
        level
    }

    pub fn has_ended(&self, now: f64) -> bool {
        self.quiet >= ENDED_FRAMES || now - self.end > 0.5
    }

    pub fn contour(&self) -> Contour {
        let level = self.frames.iter().map(|(_, level)| *level).fold(0.0, f32::max);
        let loud = || self.frames.iter().filter(|frame| frame.1 >= 0.4 * level).map(|(midi, _)| *midi);
        let [bottom, middle, top] = [0.15, 0.5, 0.85].map(|share| quantile(loud(), share));
        let roughness = quantile(loud().zip(loud().skip(1)).map(|(a, b)| (a - b).abs()), 0.5);
        Contour { middle, top: top.min(middle + 0.25), wander: top - bottom, roughness, level }
    }

    /// A nearby note that sounded for most of this one, and for longer than an echo would.
    pub fn second(&self, midi: i32) -> Option<i32> {
        let frames = ((self.end - self.start) as f32 / HOP) as usize;
        let is_second = |(other, count): &&(i32, usize)| {
            3 * count > 2 * frames && *count > 20 && (2..=9).contains(&other.abs_diff(midi))
        };
        self.others.iter().find(is_second).map(|(other, _)| *other)
    }
}
