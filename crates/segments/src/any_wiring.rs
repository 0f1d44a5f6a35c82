//! A wiring of either kind.

use alloc::{string::String, vec, vec::Vec};
use core::{fmt, str::FromStr};

use crate::{
    Cell, FrameWiring, Language, LengthError, Segment, Wiring, WiringError,
    frame::{Bit, Led, is_set},
};

/// Whatever a wiring string may describe.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyWiring {
    /// One byte for each digit, perhaps transposed.
    Plain(Wiring),
    /// Each segment anywhere in a frame.
    Frame(FrameWiring),
}

impl Default for AnyWiring {
    fn default() -> Self {
        Self::Plain(Wiring::STANDARD)
    }
}

impl AnyWiring {
    /// The wiring, if it is a plain one.
    pub fn as_plain(&self) -> Option<&Wiring> {
        if let Self::Plain(wiring) = self { Some(wiring) } else { None }
    }

    /// The wiring, if it is a frame's.
    pub fn as_frame(&self) -> Option<&FrameWiring> {
        if let Self::Frame(wiring) = self { Some(wiring) } else { None }
    }

    /// How many digits the display has, if the wiring says.
    pub fn digit_count(&self) -> Option<usize> {
        match self {
            Self::Plain(wiring) => wiring.digit_count(),
            Self::Frame(wiring) => Some(wiring.digit_count()),
        }
    }

    /// How many bytes fill the display, if the wiring says.
    pub(crate) fn byte_count(&self) -> Option<usize> {
        match self {
            Self::Plain(wiring) if wiring.transpose => Some(8),
            Self::Plain(wiring) => wiring.digit_count(),
            Self::Frame(wiring) => Some(wiring.byte_count()),
        }
    }

    /// The bytes that show `cells`.
    ///
    /// # Errors
    /// If the display has too few digits.
    pub fn encode(&self, cells: &[Cell]) -> Result<Vec<u8>, LengthError> {
        match self {
            Self::Plain(wiring) => wiring.encode(cells).map(Iterator::collect),
            Self::Frame(wiring) => wiring.encode(cells),
        }
    }

    /// The cells that `bytes` show, from the left.
    ///
    /// # Errors
    /// If the wiring takes another number of bytes.
    pub fn decode(&self, bytes: &[u8]) -> Result<Vec<Cell>, LengthError> {
        match self {
            Self::Plain(wiring) => wiring.decode(bytes).map(Iterator::collect),
            Self::Frame(wiring) => wiring.decode(bytes),
        }
    }

    /// `bytes` cut into the lots that each fill the display, or whole if they do not divide so.
    pub fn frames<'a>(&self, bytes: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let size = self.byte_count().filter(|&size| bytes.len().is_multiple_of(size));
        bytes.chunks(size.unwrap_or(bytes.len()).max(1))
    }

    /// What the wiring means, in sentences.
    pub fn describe_in(&self, language: Language) -> Vec<String> {
        match self {
            Self::Plain(wiring) => wiring.describe_in(language),
            Self::Frame(wiring) => wiring.describe_in(language),
        }
    }

    /// The same wiring, spelt out bit by bit. It has `digits` digits, from 1 to 64, unless it says how many itself.
    pub fn to_frame(&self, digits: usize) -> FrameWiring {
        let wiring = match self {
            Self::Plain(wiring) => wiring,
            Self::Frame(wiring) => return wiring.clone(),
        };
        let digits = wiring.digit_count().unwrap_or(digits.clamp(1, FrameWiring::MAX_DIGITS));
        let encode = |cells: &[Cell]| self.encode(cells).unwrap_or_default();
        let mut cells = vec![Cell::DARK; digits];
        let dark = encode(&cells);
        let mut bits: Vec<Bit> = (0..8 * dark.len()).map(|bit| Bit::Fixed(is_set(&dark, bit))).collect();
        for digit in 0..digits {
            for segment in Segment::ALL {
                cells[digit] = Cell::DARK.with(segment);
                let lit = encode(&cells);
                if let Some(bit) = (0..bits.len()).find(|&bit| is_set(&lit, bit) != is_set(&dark, bit)) {
                    bits[bit] = Bit::Lights(Led { digit, segment });
                }
            }
            cells[digit] = Cell::DARK;
        }
        FrameWiring { bits, checksum: None, always_lit: Vec::new(), invert: wiring.invert }
    }
}

impl FromStr for AnyWiring {
    type Err = WiringError;

    fn from_str(text: &str) -> Result<Self, WiringError> {
        if FrameWiring::is_meant(text) { text.parse().map(Self::Frame) } else { text.parse().map(Self::Plain) }
    }
}

impl fmt::Display for AnyWiring {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(wiring) => wiring.fmt(out),
            Self::Frame(wiring) => wiring.fmt(out),
        }
    }
}
