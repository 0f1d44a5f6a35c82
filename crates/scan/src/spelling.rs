//! One note as it is printed, and as plain notation spells it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// No printed note has more of these, so a larger number is cut down to them.
const MOST_OCTAVES: i8 = 3;
const MOST_UNDERLINES: u8 = 4;
const MOST_DOTS: u8 = 2;
const MOST_DASHES: u8 = 15;

/// A note or a rest, by its marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Spelling {
    /// From 1 to 7, or 0 for a rest.
    pub digit: u8,
    /// Dots above it, or below it if this is negative.
    pub octave: i8,
    /// 1 for a sharp, and -1 for a flat.
    pub accidental: i8,
    /// Each halves its length.
    pub underlines: u8,
    /// Dots after it.
    pub dots: u8,
    /// Each adds a beat.
    pub dashes: u8,
}

impl Spelling {
    /// The note that a text starts with, and its length in bytes.
    pub(crate) fn parse(text: &str) -> Option<(Self, usize)> {
        let mut rest = text;
        let sharps = take(&mut rest, "#");
        let flats = take(&mut rest, "b");
        let digit = rest.chars().next()?.to_digit(8)? as u8;
        rest = &rest[1..];
        let ups = take(&mut rest, "'");
        let downs = take(&mut rest, ",");
        let spelling = Self {
            digit,
            octave: ups as i8 - downs as i8,
            accidental: sharps as i8 - flats as i8,
            underlines: take(&mut rest, "_"),
            dots: take(&mut rest, "."),
            dashes: take(&mut rest, " -"),
        };
        Some((spelling, text.len() - rest.len()))
    }

    /// Such as `#4'`.
    pub(crate) fn pitch(self) -> String {
        if self.digit == 0 {
            return "0".to_owned();
        }
        let signed =
            |count: i8, up: &str, down: &str| if count > 0 { up } else { down }.repeat(count.unsigned_abs().into());
        let accidental = signed(self.accidental.clamp(-2, 2), "#", "b");
        let octave = signed(self.octave.clamp(-MOST_OCTAVES, MOST_OCTAVES), "'", ",");
        format!("{accidental}{}{octave}", self.digit.min(7))
    }

    /// In quarter notes.
    pub(crate) fn beats(self) -> f64 {
        let dotted = 2.0 - 0.5f64.powi(self.dots.min(MOST_DOTS).into());
        0.5f64.powi(self.underlines.into()) * dotted + f64::from(self.dashes)
    }
}

/// Removes as many of a mark as the text starts with, and counts them.
fn take(text: &mut &str, mark: &str) -> u8 {
    let rest = text.trim_start_matches(mark);
    let count = (text.len() - rest.len()) / mark.len();
    *text = rest;
    count.min(i8::MAX as usize) as u8
}

/// As plain notation, such as `#4'_.` or `5, - -`.
impl fmt::Display for Spelling {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.pitch())?;
        let marks =
            [("_", self.underlines, MOST_UNDERLINES), (".", self.dots, MOST_DOTS), (" -", self.dashes, MOST_DASHES)];
        marks.into_iter().try_for_each(|(mark, count, most)| out.write_str(&mark.repeat(count.min(most).into())))
    }
}
