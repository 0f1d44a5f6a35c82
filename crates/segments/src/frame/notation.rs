//! A frame's wiring as a string.

use alloc::vec::Vec;
use core::{
    fmt::{self, Write},
    str::FromStr,
};

use super::{Bit, Checksum, FrameWiring, Led, Method};
use crate::{
    Segment, WiringError,
    wiring::{errors::Fault, notation::Piece},
};

/// Each stretch between two `separator`s.
fn parts(whole: Piece<'_>, separator: u8) -> impl Iterator<Item = Piece<'_>> {
    let mut rest = Some(whole);
    core::iter::from_fn(move || {
        let (part, next) = rest?.cut(separator);
        rest = next;
        Some(part)
    })
}

fn hex(text: &[u8]) -> Option<u8> {
    let &[high, low] = text else { return None };
    let value = |digit: u8| char::from(digit).to_digit(16);
    Some((value(high)? << 4 | value(low)?) as u8)
}

fn checksum(part: Piece<'_>, byte: usize) -> Option<Checksum> {
    let (name, constant) = part.cut(b'+');
    let constant = constant.map_or(Some(0), |constant| hex(constant.text.trim_ascii()))?;
    let method = match name.text.to_ascii_lowercase().as_slice() {
        b"sum" => Method::Sum,
        b"neg" => Method::NegatedSum,
        b"xor" => Method::Xor,
        [b'c', b'r', b'c', polynomial @ ..] => Method::Crc(hex(polynomial)?),
        [b'r', b'c', b'r', b'c', polynomial @ ..] => Method::ReflectedCrc(hex(polynomial)?),
        _ => return None,
    };
    Some(Checksum { byte, method, constant })
}

#[derive(Default)]
struct Parser {
    /// The one that was named last.
    digit: Option<usize>,
    named: Vec<Led>,
}

impl Parser {
    /// In the order written.
    fn bits(&mut self, mut rest: Piece<'_>) -> Result<Vec<Bit>, WiringError> {
        let mut bits = Vec::new();
        while let Some(&letter) = rest.text.first() {
            let numerals = rest.text.iter().take_while(|byte| byte.is_ascii_digit()).count();
            // A character beyond ASCII is marked whole.
            let beyond_ascii = rest.text.iter().take_while(|byte| !byte.is_ascii()).count();
            let (token, after) = rest.split_at(numerals.max(beyond_ascii).max(1));
            rest = after;
            if numerals > 0 {
                let push =
                    |number: usize, numeral: &u8| number.saturating_mul(10).saturating_add(usize::from(numeral - b'0'));
                match token.text.iter().fold(0, push) {
                    number @ 1..=FrameWiring::MAX_DIGITS => self.digit = Some(number - 1),
                    _ => return token.fault(Fault::BadDigit { most: FrameWiring::MAX_DIGITS }),
                }
                continue;
            }
            bits.push(match (letter.to_ascii_lowercase(), Segment::from_letter(letter), self.digit) {
                (b'x', ..) => Bit::Other,
                (level @ (b'h' | b'l'), ..) => Bit::Fixed(level == b'h'),
                (_, Some(segment), Some(digit)) if self.named.contains(&Led { digit, segment }) => {
                    return token.fault(Fault::LedTwice);
                }
                (_, Some(segment), Some(digit)) => {
                    self.named.push(Led { digit, segment });
                    Bit::Lights(Led { digit, segment })
                }
                (_, Some(_), None) => return token.fault(Fault::NoDigit),
                (_, None, _) => return token.fault(Fault::BadByte),
            });
        }
        Ok(bits)
    }

    fn add_byte(&mut self, wiring: &mut FrameWiring, part: Piece<'_>) -> Result<(), WiringError> {
        if wiring.byte_count() == FrameWiring::MAX_BYTES {
            return part.fault(Fault::FrameTooLong { most: FrameWiring::MAX_BYTES });
        }
        let checksum = checksum(part, wiring.byte_count());
        if let Some(value) = hex(part.text) {
            wiring.bits.extend((0..8).map(|bit| Bit::Fixed(value >> bit & 1 == 1)));
        } else if checksum.is_some() && wiring.checksum.is_some() {
            return part.fault(Fault::ChecksumTwice);
        } else if checksum.is_some() || part.is("xx") {
            wiring.checksum = wiring.checksum.or(checksum);
            wiring.bits.extend([Bit::Other; 8]);
        } else {
            let bits = self.bits(part)?;
            if bits.len() != 8 {
                return part.fault(Fault::BadByte);
            }
            wiring.bits.extend(bits.into_iter().rev());
        }
        Ok(())
    }
}

impl FrameWiring {
    /// Whether `text` is meant as one, and not as a [`Wiring`](crate::Wiring).
    pub(crate) fn is_meant(text: &str) -> bool {
        parts(Piece { text: text.as_bytes(), start: 0 }, b',').any(|part| part.cut(b'=').0.is("frame"))
    }
}

impl FromStr for FrameWiring {
    type Err = WiringError;

    fn from_str(text: &str) -> Result<Self, WiringError> {
        let whole = Piece { text: text.as_bytes(), start: 0 };
        let mut wiring = Self { bits: Vec::new(), checksum: None, always_lit: Vec::new(), invert: false };
        let mut parser = Parser::default();
        for part in parts(whole, b',') {
            match part.cut(b'=') {
                (name, Some(bytes)) if name.is("frame") && wiring.bits.is_empty() => {
                    parts(bytes, b'-').try_for_each(|byte| parser.add_byte(&mut wiring, byte))?;
                }
                (name, Some(leds)) if name.is("lit") && wiring.always_lit.is_empty() => {
                    for bit in parser.bits(leds)? {
                        let Bit::Lights(led) = bit else { return leds.fault(Fault::UnknownFramePart) };
                        wiring.always_lit.push(led);
                    }
                }
                _ if part.is("invert") && !wiring.invert => wiring.invert = true,
                _ => return part.fault(Fault::UnknownFramePart),
            }
        }
        if wiring.leds().next().is_none() { whole.fault(Fault::NoSegments) } else { Ok(wiring) }
    }
}

fn write_bits(bits: impl Iterator<Item = Bit>, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut last_digit = None;
    for bit in bits {
        match bit {
            Bit::Lights(Led { digit, segment }) => {
                if last_digit.replace(digit) != Some(digit) {
                    write!(out, "{}", digit + 1)?;
                }
                out.write_char(segment.letter())?;
            }
            Bit::Fixed(is_set) => out.write_char(if is_set { 'H' } else { 'L' })?,
            Bit::Other => out.write_char('x')?,
        }
    }
    Ok(())
}

impl fmt::Display for FrameWiring {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for byte in 0..self.byte_count() {
            out.write_str(if byte == 0 { "frame=" } else { "-" })?;
            if let Some(checksum) = self.checksum.filter(|checksum| checksum.byte == byte) {
                write!(out, "{checksum}")?;
            } else if let Some(value) = self.fixed_byte(byte) {
                write!(out, "{value:02X}")?;
            } else if self.byte_bits(byte) == [Bit::Other; 8] {
                out.write_str("xx")?;
            } else {
                write_bits(self.byte_bits(byte).iter().rev().copied(), out)?;
            }
        }
        if !self.always_lit.is_empty() {
            out.write_str(",lit=")?;
            write_bits(self.always_lit.iter().copied().map(Bit::Lights), out)?;
        }
        out.write_str(if self.invert { ",invert" } else { "" })
    }
}
