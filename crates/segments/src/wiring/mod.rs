//! How a board turns bytes into lit segments.

pub(crate) mod errors;
pub(crate) mod notation;
mod presets;

use crate::{Cell, Font, Segment};
use errors::Counted;
pub use errors::{LengthError, WiringError};
#[cfg(feature = "solve")]
pub(crate) use presets::CHIP_PRESETS;

/// How bytes reach a display's LEDs: the order of bits and of digits, transposition, inversion and flip.
///
/// It is written as a bit order, high bit first, or a preset, and then any of `flip`, `digits=`, `transpose` and
/// `invert`, which apply in that order:
///
/// ```
/// use reedout_segments::{Cell, Font, Wiring};
///
/// let wiring: Wiring = "tm1637,digits=3-2-1".parse()?;
/// let cells: Vec<Cell> = Font::STANDARD.cells("12.3").collect::<Result<_, _>>()?;
/// assert!(wiring.encode(&cells)?.eq([0x4F, 0xDB, 0x06]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wiring {
    /// The segment on each bit, from the lowest. Without a point line, the last is unused.
    pub(crate) order: [Segment; 8],
    pub(crate) has_point: bool,
    /// The digit, from 0 at the left, that each byte drives.
    pub(crate) digits: [u8; Self::MAX_DIGITS],
    /// How many of `digits` are given. With none, any number of bytes go from left to right.
    pub(crate) digit_count: usize,
    pub(crate) flip: bool,
    pub(crate) transpose: bool,
    pub(crate) invert: bool,
}

impl Default for Wiring {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl Wiring {
    pub(crate) const MAX_DIGITS: usize = 64;

    /// `pgfedcba`: segment `a` on the lowest bit, a 1 lights it, and bytes go from left to right.
    pub const STANDARD: Self = Self {
        order: Segment::ALL,
        has_point: true,
        digits: [0; Self::MAX_DIGITS],
        digit_count: 0,
        flip: false,
        transpose: false,
        invert: false,
    };

    /// Whether the display is mounted upside down, which puts its points at the top.
    pub const fn is_flipped(&self) -> bool {
        self.flip
    }

    /// Whether each byte is one segment of every digit.
    pub const fn is_transposed(&self) -> bool {
        self.transpose
    }

    /// Whether any line drives the point.
    pub const fn has_point(&self) -> bool {
        self.has_point
    }

    /// How many digits the display has, if the wiring says.
    pub const fn digit_count(&self) -> Option<usize> {
        match self.digit_count {
            0 if self.transpose => Some(8),
            0 => None,
            count => Some(count),
        }
    }

    /// The byte that shows `cell` on one digit. Digit order and transposition need [`encode`](Self::encode).
    pub const fn byte(&self, cell: Cell) -> u8 {
        let cell = if self.flip { cell.turned() } else { cell };
        let mut byte = 0;
        let mut bit = 0;
        while bit < self.lines() {
            byte |= ((cell.has(self.order[bit]) != self.invert) as u8) << bit;
            bit += 1;
        }
        byte
    }

    /// What `byte` shows on one digit: the reverse of [`byte`](Self::byte).
    pub const fn cell(&self, byte: u8) -> Cell {
        let lit = if self.invert { !byte } else { byte } & if self.has_point { 0xFF } else { 0x7F };
        let mut bits = 0;
        let mut bit = 0;
        while bit < 8 {
            bits |= (lit >> bit & 1) << self.order[bit] as u8;
            bit += 1;
        }
        let cell = Cell::from_bits(bits);
        if self.flip { cell.turned() } else { cell }
    }

    /// The [`byte`](Self::byte) for each of `characters`, for use in a `const`.
    ///
    /// # Panics
    /// If a character has no glyph. In a `const` that stops the build.
    pub const fn table<const N: usize>(&self, font: Font, characters: &[u8; N]) -> [u8; N] {
        let mut table = [0; N];
        let mut index = 0;
        while index < N {
            table[index] = self.byte(font.glyph(characters[index] as char).expect("a character has no glyph"));
            index += 1;
        }
        table
    }

    /// The bytes to send to show `cells`, which are padded on the right with dark digits to fill the display.
    ///
    /// # Errors
    /// If the display has too few digits.
    pub fn encode<'a>(&'a self, cells: &'a [Cell]) -> Result<impl ExactSizeIterator<Item = u8> + 'a, LengthError> {
        let width = self.digit_count().unwrap_or(cells.len());
        if cells.len() > width {
            return Err(LengthError { counted: Counted::Digits, given: cells.len(), room: width });
        }
        let byte_at = move |index: usize| {
            let cell = (index < width).then(|| cells.get(self.place(index, width))).flatten();
            self.byte(cell.copied().unwrap_or_default())
        };
        Ok((0..if self.transpose { 8 } else { width }).map(move |index| match index {
            _ if !self.transpose => byte_at(index),
            7 if !self.has_point => u8::from(self.invert) * 0xFF,
            _ => gather(index, byte_at),
        }))
    }

    /// The cells that `bytes` show, from the left.
    ///
    /// # Errors
    /// If the wiring takes another number of bytes.
    pub fn decode<'a>(&'a self, bytes: &'a [u8]) -> Result<impl ExactSizeIterator<Item = Cell> + 'a, LengthError> {
        let width = self.digit_count().unwrap_or(bytes.len());
        let room = if self.transpose { 8 } else { width };
        if bytes.len() != room {
            return Err(LengthError { counted: Counted::Bytes, given: bytes.len(), room });
        }
        Ok((0..width).map(move |place| {
            let index = match self.digit_count {
                0 => self.place(place, width),
                _ => (0..width).find(|&index| self.place(index, width) == place).unwrap_or(place),
            };
            self.cell(if self.transpose { gather(index, |row| bytes[row]) } else { bytes[index] })
        }))
    }

    /// The digit that byte `index` drives before any transposition, from 0 at the reader's left, on a display of `width`.
    pub const fn place(&self, index: usize, width: usize) -> usize {
        let place = if index < self.digit_count { self.digits[index] as usize } else { index };
        if self.flip { width.saturating_sub(place.saturating_add(1)) } else { place }
    }

    pub(crate) const fn lines(&self) -> usize {
        if self.has_point { 8 } else { 7 }
    }
}

/// One byte of a transposition: bit `bit` of each of eight bytes.
pub(crate) fn gather(bit: usize, byte_at: impl Fn(usize) -> u8) -> u8 {
    (0..8).fold(0, |byte, index| byte | (byte_at(index) >> bit & 1) << index)
}
