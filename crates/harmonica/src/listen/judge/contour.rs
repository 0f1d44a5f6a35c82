//! How a note's pitch lay and moved while it was loud.

use crate::listen::pitch::Pitch;

/// Only frames with this share of the loudest count, 8 dB down, since a reed is off pitch as it comes and goes.
const LOUD_SHARE: f32 = 0.4;
/// The quantile that stands for the lowest pitch, so that a few stray frames do not.
const BOTTOM_QUANTILE: f32 = 0.15;
/// The quantile that stands for the highest pitch, likewise.
const TOP_QUANTILE: f32 = 0.85;
const MEDIAN: f32 = 0.5;
/// An unbent reed wanders less than this, and a voice seldom does.
const STILL_SEMITONES: f32 = 0.1;
/// A sound that wanders more than this is sliding, as a reed does when it is bent or let go.
const SLIDING_SEMITONES: f32 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Contour {
    /// The median pitch, as a MIDI note.
    pub middle: f32,
    /// Near the highest pitch, as a MIDI note.
    pub top: f32,
    /// Semitones from near the lowest pitch to near the highest.
    pub wander: f32,
    /// The level of the loudest frame.
    pub level: f32,
}

impl Contour {
    pub fn of(pitches: &[Pitch]) -> Self {
        let level = pitches.iter().map(|pitch| pitch.level).fold(0.0, f32::max);
        let loud = pitches.iter().filter(|pitch| pitch.level >= LOUD_SHARE * level);
        let mut midis: Vec<f32> = loud.map(|pitch| pitch.midi).collect();
        midis.sort_unstable_by(f32::total_cmp);
        let top = quantile(&midis, TOP_QUANTILE);
        Self { middle: quantile(&midis, MEDIAN), top, wander: top - quantile(&midis, BOTTOM_QUANTILE), level }
    }

    /// From the middle down to near the lowest pitch.
    pub fn dip_cents(&self) -> i32 {
        (100.0 * (self.middle - (self.top - self.wander))).round() as i32
    }

    pub fn is_still(&self) -> bool {
        self.wander < STILL_SEMITONES
    }

    pub fn is_sliding(&self) -> bool {
        self.wander > SLIDING_SEMITONES
    }
}

/// The value that `part` of the `sorted` ones lie below, or 0 if there are none.
fn quantile(sorted: &[f32], part: f32) -> f32 {
    sorted.get((sorted.len() as f32 * part) as usize).copied().unwrap_or_default()
}
