//! Text to cells and back.

use core::{fmt, ops::Range};

use crate::{Cell, Font, Segment};

/// Cells, displayed as the text that they show.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a>(pub &'a [Cell]);

impl fmt::Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|cell| cell.fmt(out))
    }
}

/// The cells of a text, from [`Font::cells`].
#[derive(Clone, Debug)]
pub struct Cells<'a> {
    font: Font,
    text: &'a str,
    at: usize,
    colon: bool,
}

impl<'a> Cells<'a> {
    pub(crate) const fn new(font: Font, text: &'a str) -> Self {
        Self { font, text, at: 0, colon: false }
    }

    /// Whether the point of the cell just returned was written as a colon. Only a drawing can tell them apart.
    pub const fn had_colon(&self) -> bool {
        self.colon
    }

    fn peek(&self) -> Option<char> {
        self.text[self.at..].chars().next()
    }

    fn take(&mut self) -> Option<(Range<usize>, char)> {
        let (start, character) = (self.at, self.peek()?);
        self.at += character.len_utf8();
        Some((start..self.at, character))
    }

    fn bracketed(&mut self, opening: Range<usize>) -> Result<Cell, TextError> {
        let mut cell = Cell::DARK;
        loop {
            match self.take() {
                None => return Err(TextError { span: opening, fault: Fault::Unclosed }),
                Some((_, ']')) => return Ok(cell),
                Some((span, letter)) => match u8::try_from(letter).ok().and_then(Segment::from_letter) {
                    Some(segment) => cell = cell.with(segment),
                    None => return Err(TextError { span, fault: Fault::NoSegment(letter) }),
                },
            }
        }
    }
}

impl Iterator for Cells<'_> {
    type Item = Result<Cell, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        // A point with no digit before it stands on a dark digit of its own.
        let cell = if matches!(self.peek()?, '.' | ':') {
            Ok(Cell::DARK)
        } else {
            match self.take()? {
                (span, '[') => self.bracketed(span),
                (span, other) => self.font.glyph(other).ok_or(TextError { span, fault: Fault::NoGlyph(other) }),
            }
        };
        self.colon = self.peek() == Some(':');
        if matches!(self.peek(), Some('.' | ':')) {
            self.at += 1;
            return Some(cell.map(|cell| cell.with(Segment::Point)));
        }
        Some(cell)
    }
}

/// Text that a display cannot show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    span: Range<usize>,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    NoGlyph(char),
    NoSegment(char),
    Unclosed,
}

impl TextError {
    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What to do about it.
    pub const fn hint(&self) -> &'static str {
        match self.fault {
            Fault::NoGlyph(_) => "draw your own by naming its segments in brackets, such as [ace]",
            Fault::NoSegment(_) => "segments are a (top), then clockwise to f, g (middle) and p (point)",
            Fault::Unclosed => "end the list of segments with ], as in [abg]",
        }
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fault {
            Fault::NoGlyph(character) => write!(out, "seven segments cannot show {character:?}"),
            Fault::NoSegment(letter) => write!(out, "no segment is called {letter:?}"),
            Fault::Unclosed => out.write_str("this bracket is never closed"),
        }
    }
}

impl core::error::Error for TextError {}
