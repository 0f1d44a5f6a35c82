//! Wirings that place each segment anywhere in a frame of bytes.

mod checksum;
mod mismatch;
mod notation;
mod sentences;

use alloc::{vec, vec::Vec};

pub use checksum::{Checksum, Method};
pub use mismatch::Mismatch;

use crate::{Cell, LengthError, Segment, wiring::errors::Counted};

/// One segment of one digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Led {
    /// From 0 at the left.
    pub digit: usize,
    pub segment: Segment,
}

/// What one bit of a frame does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bit {
    Lights(Led),
    Fixed(bool),
    /// It is passed over, and sent as 0.
    Other,
}

/// A wiring for frames in which a digit is not simply one byte.
///
/// It is written as `frame=` and then each byte, with hyphens between. A byte is two hex digits if it is fixed, `xx` if
/// it is passed over, a checksum such as `sum`, or its eight bits from the highest. A bit is a segment's letter, `H` or
/// `L` if it is fixed, or `x`; a number names the digit of the letters after it.
///
/// ```
/// use reedout_segments::{FrameWiring, Text};
///
/// let wiring: FrameWiring = "frame=AA-1dcbaxxxx-2dcba1pgfe-LLLL2pgfe-sum".parse()?;
/// let frame = [0xAA, 0x60, 0xB8, 0x05, 0xC7];
/// assert_eq!(Text(&wiring.decode(&frame)?).to_string(), "1.2");
/// assert_eq!(wiring.mismatch(&frame), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FrameWiring {
    /// Eight for each byte, from its lowest.
    pub(crate) bits: Vec<Bit>,
    pub(crate) checksum: Option<Checksum>,
    /// The LEDs that are lit whatever the frame holds.
    pub(crate) always_lit: Vec<Led>,
    pub(crate) invert: bool,
}

impl FrameWiring {
    /// The most bytes in a frame.
    pub(crate) const MAX_BYTES: usize = 128;
    pub(crate) const MAX_DIGITS: usize = 64;

    /// How many bytes a frame has.
    pub fn byte_count(&self) -> usize {
        self.bits.len() / 8
    }

    /// How many digits the display has.
    pub fn digit_count(&self) -> usize {
        let leds = self.leds().map(|(_, led)| led).chain(self.always_lit.iter().copied());
        leds.map(|led| led.digit + 1).max().unwrap_or_default()
    }

    /// Whether a 0 lights a segment.
    pub fn is_inverted(&self) -> bool {
        self.invert
    }

    /// The bit that lights `segment` of a digit, which counts from 0 at the left. Bit 8 is the lowest of the second byte.
    pub fn bit_of(&self, digit: usize, segment: Segment) -> Option<usize> {
        self.leds().find(|&(_, led)| led == Led { digit, segment }).map(|(bit, _)| bit)
    }

    /// The fixed bytes with which every frame starts.
    pub fn header(&self) -> Vec<u8> {
        (0..self.byte_count()).map_while(|byte| self.fixed_byte(byte)).collect()
    }

    /// Its checksum, if it has one.
    pub fn checksum(&self) -> Option<Checksum> {
        self.checksum
    }

    /// The frame that shows `cells`, which are padded on the right with dark digits. A segment with no bit is left out.
    ///
    /// # Errors
    /// If the display has too few digits.
    pub fn encode(&self, cells: &[Cell]) -> Result<Vec<u8>, LengthError> {
        if cells.len() > self.digit_count() {
            return Err(LengthError { counted: Counted::FrameDigits, given: cells.len(), room: self.digit_count() });
        }
        let mut frame = vec![0; self.byte_count()];
        for (index, bit) in self.bits.iter().enumerate() {
            let is_set = match *bit {
                Bit::Lights(led) => cells.get(led.digit).is_some_and(|cell| cell.has(led.segment)) != self.invert,
                Bit::Fixed(is_set) => is_set,
                Bit::Other => false,
            };
            frame[index / 8] |= u8::from(is_set) << (index % 8);
        }
        if let Some(checksum) = self.checksum {
            frame[checksum.byte] = checksum.due(&frame);
        }
        Ok(frame)
    }

    /// The cells that `frame` shows, from the left, even if it has a [`mismatch`](Self::mismatch).
    ///
    /// # Errors
    /// If it has another length.
    pub fn decode(&self, frame: &[u8]) -> Result<Vec<Cell>, LengthError> {
        if frame.len() != self.byte_count() {
            return Err(LengthError { counted: Counted::FrameBytes, given: frame.len(), room: self.byte_count() });
        }
        let lit = self.leds().filter(|&(bit, _)| is_set(frame, bit) != self.invert).map(|(_, led)| led);
        let mut cells = vec![Cell::DARK; self.digit_count()];
        for Led { digit, segment } in lit.chain(self.always_lit.iter().copied()) {
            cells[digit] = cells[digit].with(segment);
        }
        Ok(cells)
    }

    /// What is wrong with the header or the checksum of `frame`. `None` if nothing is, or if it has another length.
    /// Fixed bits after the header may be lamps that were never seen to change, so they can differ.
    pub fn mismatch(&self, frame: &[u8]) -> Option<Mismatch> {
        if frame.len() != self.byte_count() {
            return None;
        }
        let header = (0..frame.len()).map_while(|byte| Some((byte, self.fixed_byte(byte)?)));
        let mut dues = header.chain(self.checksum.map(|checksum| (checksum.byte, checksum.due(frame))));
        let (byte, due) = dues.find(|&(byte, due)| frame[byte] != due)?;
        let is_checksum = self.checksum.is_some_and(|checksum| checksum.byte == byte);
        Some(Mismatch { byte, found: frame[byte], due, is_checksum })
    }

    /// Passes over the bits that are fixed here and different in `frame`.
    #[cfg(feature = "capture")]
    pub(crate) fn allow(&mut self, frame: &[u8]) {
        for (index, bit) in self.bits.iter_mut().enumerate().take(8 * frame.len()) {
            if *bit == Bit::Fixed(!is_set(frame, index)) {
                *bit = Bit::Other;
            }
        }
    }

    fn leds(&self) -> impl Iterator<Item = (usize, Led)> {
        self.bits
            .iter()
            .enumerate()
            .filter_map(|(index, bit)| if let Bit::Lights(led) = bit { Some((index, *led)) } else { None })
    }

    fn byte_bits(&self, byte: usize) -> &[Bit] {
        &self.bits[8 * byte..][..8]
    }

    fn fixed_byte(&self, byte: usize) -> Option<u8> {
        let push = |value: u8, bit: &Bit| {
            if let Bit::Fixed(is_set) = bit { Some(value << 1 | u8::from(*is_set)) } else { None }
        };
        self.byte_bits(byte).iter().rev().try_fold(0, push)
    }
}

pub(crate) fn is_set(frame: &[u8], bit: usize) -> bool {
    frame[bit / 8] >> (bit % 8) & 1 == 1
}
