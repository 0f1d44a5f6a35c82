//! One note that a coach has heard and placed.

use serde::{Deserialize, Serialize};

use crate::{HeardNote, Verdict};

/// One note that a [`Coach`](crate::Coach) has heard, and what it made of it.
///
/// It is only for handing to another coach, perhaps by way of JSON, so that a run outlasts an interruption.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The note of the song that it was a try at, or for an extra one, the note that was due.
    pub(super) note: usize,
    pub(super) role: Role,
    /// Milliseconds after the beat.
    late: Option<i32>,
    /// As in a [`HeardNote`], but in types that are too small to overflow a sum, and with the purity in percent.
    midi: u8,
    cents: i16,
    second: Option<u8>,
    third: Option<u8>,
    dip: i16,
    purity: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    /// The first try at a note, which is the one that counts.
    Right,
    Wrong,
    /// A later try, which neither mends the mark nor makes it worse.
    Retry,
    Extra,
}

impl Role {
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Right => Some(Verdict::Right),
            Self::Wrong => Some(Verdict::Wrong),
            Self::Retry | Self::Extra => None,
        }
    }
}

impl Attempt {
    /// `late` is in seconds.
    pub(super) fn new(note: usize, role: Role, heard: &HeardNote, late: Option<f64>) -> Self {
        Self {
            note,
            role,
            late: late.map(|late| (1000.0 * late).round() as i32),
            midi: heard.midi as u8,
            cents: heard.cents as i16,
            second: heard.second.map(|midi| midi as u8),
            third: heard.third.map(|midi| midi as u8),
            dip: heard.dip as i16,
            purity: (100.0 * heard.purity).round() as u8,
        }
    }

    pub(super) fn late(&self) -> Option<f64> {
        self.late.map(|late| f64::from(late) / 1000.0)
    }

    /// With no times.
    pub(super) fn heard(&self) -> HeardNote {
        HeardNote {
            cents: self.cents.into(),
            second: self.second.map(i32::from),
            third: self.third.map(i32::from),
            dip: self.dip.into(),
            purity: f32::from(self.purity) / 100.0,
            ..HeardNote::begun(0.0, self.midi.into())
        }
    }
}

/// Cents. A coach does not know the instrument's tuning yet, so it forgives less than a finished take's marks do.
const DEEPEST_CHOKE: i32 = 70;

/// Whether a sound was on the hole of that MIDI note, though perhaps choked or with other holes.
pub(super) fn is_right(heard: &HeardNote, midi: i32) -> bool {
    heard.has(midi) || (heard.midi + 1 == midi && 100 - heard.cents <= DEEPEST_CHOKE)
}
