//! The wiring string. Parsing is `const`, so it is written with plain loops.

use core::{fmt, str::FromStr};

use super::{
    Wiring,
    errors::{Fault, WiringError},
    presets,
};
use crate::Segment;

/// A stretch of the wiring string that knows where it starts.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub text: &'a [u8],
    pub start: usize,
}

impl Piece<'_> {
    pub const fn split_at(self, index: usize) -> (Self, Self) {
        let (head, tail) = self.text.split_at(index);
        (Piece { text: head, start: self.start }, Piece { text: tail, start: self.start + index })
    }

    /// What comes before the first `separator`, trimmed, and what comes after it.
    pub const fn cut(self, separator: u8) -> (Self, Option<Self>) {
        let mut index = 0;
        while index < self.text.len() && self.text[index] != separator {
            index += 1;
        }
        let (head, tail) = self.split_at(index);
        let start = head.start + head.text.len() - head.text.trim_ascii_start().len();
        (
            Piece { text: head.text.trim_ascii(), start },
            if tail.text.is_empty() { None } else { Some(tail.split_at(1).1) },
        )
    }

    pub const fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word.as_bytes())
    }

    pub const fn fault<T>(self, fault: Fault) -> Result<T, WiringError> {
        Err(WiringError { start: self.start, end: self.start + self.text.len(), fault })
    }
}

impl Wiring {
    /// The wiring that `text` describes, for use in a `const`.
    ///
    /// # Panics
    /// If `text` is not a wiring. In a `const` that stops the build; for text from a user, call [`str::parse`].
    pub const fn of(text: &str) -> Self {
        match Self::parse(text) {
            Ok(wiring) => wiring,
            Err(error) => panic!("{}", error.hint()),
        }
    }

    /// The names that may stand for a bit order, such as `max7219`.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        presets::CHIP_PRESETS.iter().chain([&presets::LCD]).map(|preset| preset.name)
    }

    const fn parse(text: &str) -> Result<Self, WiringError> {
        let mut wiring = Self::STANDARD;
        let mut rest = Some(Piece { text: text.as_bytes(), start: 0 });
        while let Some(remaining) = rest {
            let (part, next) = remaining.cut(b',');
            if let Err(error) = wiring.apply(part, remaining.start == 0) {
                return Err(error);
            }
            if wiring.transpose && wiring.digit_count > 8 {
                return part.fault(Fault::TransposedTooWide);
            }
            rest = next;
        }
        Ok(wiring)
    }

    const fn apply(&mut self, part: Piece<'_>, first: bool) -> Result<(), WiringError> {
        let switch = match part.cut(b'=') {
            (name, Some(list)) if name.is("digits") => {
                return if self.digit_count > 0 { part.fault(Fault::PartTwice) } else { self.read_digits(list) };
            }
            _ if part.is("flip") => &mut self.flip,
            _ if part.is("transpose") => &mut self.transpose,
            _ if part.is("invert") => &mut self.invert,
            _ if first => return self.read_order(part),
            _ => return part.fault(Fault::UnknownPart),
        };
        if *switch {
            return part.fault(Fault::PartTwice);
        }
        *switch = true;
        Ok(())
    }

    const fn read_order(&mut self, mut part: Piece<'_>) -> Result<(), WiringError> {
        if let Some(order) = presets::order_called(part.text) {
            part.text = order.as_bytes();
        }
        let count = part.text.len();
        let mut seen = 0u8;
        let mut index = 0;
        while index < count {
            let Some(segment) = Segment::from_letter(part.text[index]) else { return part.fault(Fault::UnknownOrder) };
            if seen >> segment as u8 & 1 == 1 {
                return part.split_at(index).1.split_at(1).0.fault(Fault::SegmentTwice);
            }
            seen |= 1 << segment as u8;
            if count <= 8 {
                self.order[count - 1 - index] = segment;
            }
            index += 1;
        }
        if seen & 0x7F != 0x7F {
            return part.fault(Fault::SegmentMissing(Segment::ALL[seen.trailing_ones() as usize]));
        }
        self.has_point = count == 8;
        Ok(())
    }

    const fn read_digits(&mut self, list: Piece<'_>) -> Result<(), WiringError> {
        let mut rest = Some(list);
        let mut seen = 0u64;
        while let Some(remaining) = rest {
            let (number, next) = remaining.cut(b'-');
            let place = match *number.text {
                [ones @ b'0'..=b'9'] => ones - b'0',
                [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => (tens - b'0') * 10 + ones - b'0',
                _ => 0,
            };
            if place == 0 || place as usize > Self::MAX_DIGITS {
                return number.fault(Fault::BadDigit { most: Self::MAX_DIGITS });
            }
            if seen >> (place - 1) & 1 == 1 {
                return number.fault(Fault::DigitTwice);
            }
            seen |= 1 << (place - 1);
            self.digits[self.digit_count] = place - 1;
            self.digit_count += 1;
            rest = next;
        }
        match seen.trailing_ones() as usize {
            complete if complete == self.digit_count => Ok(()),
            complete => list.fault(Fault::DigitMissing(complete + 1)),
        }
    }
}

impl FromStr for Wiring {
    type Err = WiringError;

    fn from_str(text: &str) -> Result<Self, WiringError> {
        Self::parse(text)
    }
}

impl fmt::Display for Wiring {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for segment in self.order[..self.lines()].iter().rev() {
            write!(out, "{}", segment.letter())?;
        }
        out.write_str(if self.flip { ",flip" } else { "" })?;
        for (index, place) in self.digits[..self.digit_count].iter().enumerate() {
            write!(out, "{}{}", if index == 0 { ",digits=" } else { "-" }, place + 1)?;
        }
        out.write_str(if self.transpose { ",transpose" } else { "" })?;
        out.write_str(if self.invert { ",invert" } else { "" })
    }
}
