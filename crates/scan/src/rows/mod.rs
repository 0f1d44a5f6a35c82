//! The rows of one page, as it lies: finding them, and reading the symbols on each.

mod curve;
mod finder;
mod order;
mod reader;
mod symbol;

pub(crate) use curve::{Curve, Point, Zoom};
pub(crate) use finder::{Found, find};
pub(crate) use order::in_reading_order;
pub(crate) use reader::{overturned_strip, read, strip};
pub(crate) use symbol::{BarKind, Kind, Question, Symbol};

/// A row that has been read.
#[derive(Clone)]
pub(crate) struct Row {
    pub curve: Curve,
    /// From left to right, with those that are probably not there.
    pub symbols: Vec<Symbol>,
}

impl Row {
    pub fn present(&self) -> impl Iterator<Item = &Symbol> {
        self.symbols.iter().filter(|symbol| symbol.is_there)
    }

    pub fn notes(&self) -> impl Iterator<Item = &Symbol> {
        self.present().filter(|symbol| symbol.is_note())
    }

    pub fn left(&self) -> f32 {
        self.present().next().map_or(self.curve.left(), |symbol| symbol.place.x)
    }

    pub fn right(&self) -> f32 {
        self.present().last().map_or(self.curve.right(), |symbol| symbol.place.x)
    }
}
