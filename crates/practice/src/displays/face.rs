//! A row of digits, as the page draws it.

use reedout_segments::{Cell, Font, Text};
use serde::Serialize;

#[derive(Serialize)]
pub struct Face {
    text: String,
    /// The lit segments of each digit, with `a` lowest and the point highest.
    cells: Vec<u8>,
    /// Whether each digit's point is drawn as a colon.
    colons: Vec<bool>,
}

impl Face {
    pub fn of(cells: &[Cell]) -> Self {
        Self::with_text(cells, Text(cells).to_string())
    }

    /// Only the text says where the colons are.
    pub fn with_text(cells: &[Cell], text: String) -> Self {
        let mut spelt = Font::STANDARD.cells(&text);
        let colons = cells.iter().map(|_| spelt.next().is_some() && spelt.had_colon()).collect();
        Self { cells: cells.iter().map(|cell| cell.bits()).collect(), colons, text }
    }
}
