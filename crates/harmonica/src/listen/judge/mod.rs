//! Stage 6: whether a sound that has ended was a note, and which.

mod contour;
mod sift;
mod tuning;

use contour::Contour;
use sift::{Candidate, Previous};
use tuning::Tuning;

use super::{heard::HeardNote, sounding::Sounding};

/// What the notes so far have shown, by which the next is judged.
#[derive(Default)]
pub(crate) struct Judge {
    tuning: Tuning,
    last_note: Option<LastNote>,
}

#[derive(Clone, Copy)]
struct LastNote {
    contour: Contour,
    end: f64,
}

impl Judge {
    /// The note that `sounding` was, if it was one. It ends at the time `latest` if not before.
    pub fn note(&mut self, sounding: &Sounding, latest: f64) -> Option<HeardNote> {
        let start = sounding.start;
        let end = sounding.end.min(latest);
        let contour = Contour::of(sounding.pitches());
        let candidate = Candidate {
            contour,
            seconds: (end - start) as f32,
            previous: self.last_note.map(|last| Previous { contour: last.contour, gap_seconds: start - last.end }),
            has_clear_start: sounding.has_clear_start,
        };
        if !candidate.is_note() {
            return None;
        }

        let name = self.tuning.name(&contour, candidate.seconds);
        self.tuning.learn(&contour, name);
        self.last_note = Some(LastNote { contour, end });
        let mut others = sounding.other_holes(name.midi);
        Some(HeardNote {
            start,
            end,
            midi: name.midi,
            cents: name.cents(),
            second: others.next(),
            third: others.next(),
            dip: contour.dip_cents(),
            purity: sounding.purity(),
        })
    }

    /// The nearest note of this instrument to a MIDI note with its fraction.
    pub fn nearest(&self, midi: f32) -> i32 {
        self.tuning.nearest(midi)
    }

    /// Whether a MIDI note with its fraction has the name of the last note.
    pub fn is_last_note(&self, midi: f32) -> bool {
        self.last_note.is_some_and(|last| self.nearest(last.contour.middle) == self.nearest(midi))
    }

    /// The time at which the last note ended.
    pub fn last_end(&self) -> Option<f64> {
        self.last_note.map(|last| last.end)
    }
}
