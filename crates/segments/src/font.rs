//! A choice of shapes for the digits.

use crate::{
    Cell,
    glyphs::{HOOKED_SEVEN, TAILLESS_NINE, TAILLESS_SIX, listed},
};

/// Glyphs for digits, letters and signs, with a choice of shapes for 6, 7 and 9.
///
/// A letter with a glyph in one case only takes it in both. `K`, `M`, `V`, `W` and `X` have none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Font {
    tailless_six: bool,
    hooked_seven: bool,
    tailless_nine: bool,
}

impl Font {
    /// 6 and 9 with tails, 7 without a hook.
    pub const STANDARD: Self = Self { tailless_six: false, hooked_seven: false, tailless_nine: false };

    /// Draws 6 without segment `a`, which makes it a `b`.
    #[must_use]
    pub const fn tailless_six(self) -> Self {
        Self { tailless_six: true, ..self }
    }

    /// Draws 7 with segment `f`.
    #[must_use]
    pub const fn hooked_seven(self) -> Self {
        Self { hooked_seven: true, ..self }
    }

    /// Draws 9 without segment `d`.
    #[must_use]
    pub const fn tailless_nine(self) -> Self {
        Self { tailless_nine: true, ..self }
    }

    /// Every choice of shapes, with those that have the fewest unusual ones first.
    #[cfg(feature = "solve")]
    pub(crate) fn all() -> [Self; 8] {
        let font =
            |bits: u8| Self { tailless_six: bits & 1 != 0, hooked_seven: bits & 2 != 0, tailless_nine: bits & 4 != 0 };
        [0, 2, 4, 1, 3, 5, 6, 7].map(font)
    }

    /// A cell of the standard font as this one draws it.
    #[cfg(feature = "solve")]
    pub(crate) fn restyled(self, cell: Cell) -> Cell {
        let point = cell.bits() & 0x80;
        let is_standard = |numeral: &char| Self::STANDARD.glyph(*numeral) == Some(Cell::from_bits(cell.bits() ^ point));
        let glyph = ['6', '7', '9'].into_iter().find(is_standard).and_then(|numeral| self.glyph(numeral));
        glyph.map_or(cell, |glyph| Cell::from_bits(glyph.bits() | point))
    }

    /// The glyph for `character`, if it has one.
    pub const fn glyph(self, character: char) -> Option<Cell> {
        let bits = match character {
            '6' if self.tailless_six => TAILLESS_SIX,
            '7' if self.hooked_seven => HOOKED_SEVEN,
            '9' if self.tailless_nine => TAILLESS_NINE,
            _ => {
                let other_case = match character {
                    'a'..='z' => character.to_ascii_uppercase(),
                    _ => character.to_ascii_lowercase(),
                };
                match (listed(character), listed(other_case)) {
                    (Some(bits), _) | (None, Some(bits)) => bits,
                    (None, None) => return None,
                }
            }
        };
        Some(Cell::from_bits(bits))
    }
}
