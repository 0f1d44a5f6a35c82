//! The `lcd` contest format: a scale and some bits.

use alloc::{
    borrow::{Cow, ToOwned},
    format,
    vec::Vec,
};
use core::{fmt::Display, ops::Range};

use crate::{Blocks, Cell, Diagnostic, Font, Language, Wiring};

const WIRING: Wiring = Wiring::of("lcd");
const HEX_DIGITS: [u8; 16] = WIRING.table(Font::STANDARD, b"0123456789AbCdEF");

/// An input that is not a scale and some bits.
#[derive(Clone, Debug)]
pub struct LcdError {
    span: Option<Range<usize>>,
    fault: Fault,
}

impl LcdError {
    /// The bytes of the text that are at fault, unless there is nothing to point at.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }
}

#[derive(Clone, Copy, Debug)]
enum Fault {
    Empty,
    Scale,
    NotABit(char),
    NoBits,
}

impl Fault {
    fn at(self, span: Range<usize>) -> LcdError {
        LcdError { span: Some(span), fault: self }
    }
}

impl Diagnostic for LcdError {
    fn code(&self) -> &'static str {
        match self.fault {
            Fault::Empty => "empty",
            Fault::Scale => "bad-scale",
            Fault::NotABit(_) => "bad-bit",
            Fault::NoBits => "no-bits",
        }
    }

    fn text_in(&self, language: Language) -> impl Display {
        match self.fault {
            Fault::Empty => language.pick("the input is empty", "输入是空的").to_owned(),
            Fault::Scale => language.pick("the scale must be from 1 to 8", "放大倍数必须在 1 到 8 之间").to_owned(),
            Fault::NotABit(found) => language.pick(format!("`{found}` is not a bit"), format!("`{found}` 不是 0 或 1")),
            Fault::NoBits => language.pick("no bits follow the scale", "放大倍数后面没有比特").to_owned(),
        }
    }

    fn hint_in(&self, language: Language) -> Option<&str> {
        Some(language.pick(
            "write a scale from 1 to 8, a space and some bits: `1 110111111011`",
            "请写一个 1 到 8 的放大倍数，空一格，再写若干比特，例如 `1 110111111011`",
        ))
    }
}

/// A scale and some bits, as the `lcd` contest has them. It is checked whole, so that an error draws nothing.
#[derive(Clone, Debug)]
pub struct LcdInput<'a> {
    blocks: Blocks,
    /// Each is `0` or `1`.
    bits: Cow<'a, [u8]>,
}

impl<'a> LcdInput<'a> {
    /// `fold` gives the plain form of a character, such as `1` for a full-width one.
    ///
    /// # Errors
    /// If `text` is not a scale from 1 to 8 and then bits.
    pub fn parse(text: &'a str, fold: impl Fn(char) -> char + Copy) -> Result<Self, LcdError> {
        let is_space = |character| fold(character).is_ascii_whitespace();
        let start = text.find(|character| !is_space(character)).ok_or(LcdError { span: None, fault: Fault::Empty })?;
        let end = text[start..].find(is_space).map_or(text.len(), |length| start + length);
        let scale = text[start..end]
            .chars()
            .try_fold(0u32, |scale, digit| scale.checked_mul(10)?.checked_add(fold(digit).to_digit(10)?));
        let blocks = scale.and_then(|scale| Blocks::new(scale as usize));
        let blocks = blocks.ok_or(Fault::Scale.at(start..end))?;
        let bare = text[end..].trim_ascii().as_bytes();
        // Nearly every input is bare bits, and a test that does not stop early is done many bytes at a time.
        let mut bits = Cow::from(bare);
        if !bare.iter().fold(true, |are_bits, byte| are_bits & matches!(byte, b'0' | b'1')) {
            let bit = |(at, character): (usize, char)| match fold(character) {
                bit @ ('0' | '1') => Ok(bit as u8),
                _ => Err(Fault::NotABit(character).at(end + at..end + at + character.len_utf8())),
            };
            bits = text[end..]
                .char_indices()
                .filter(|&(_, character)| !is_space(character))
                .map(bit)
                .collect::<Result<Vec<u8>, _>>()?
                .into();
        }
        if bits.is_empty() {
            return Err(Fault::NoBits.at(start..end));
        }
        Ok(Self { blocks, bits })
    }

    /// Hands each line of the drawing to `write`, with its newline.
    ///
    /// # Errors
    /// The first that `write` returns.
    pub fn draw<Error>(&self, write: impl FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
        let mut cells = [Cell::DARK; 128];
        for code in HEX_DIGITS {
            cells[usize::from(code)] = WIRING.cell(code);
        }
        // The first digit may lack its high bits.
        let (first, rest) = self.bits.as_rchunks::<7>();
        let cell = |bits: &[u8]| cells[bits.iter().fold(0, |code, bit| code << 1 | usize::from(bit & 1))];
        let all = (!first.is_empty()).then(|| cell(first)).into_iter().chain(rest.iter().map(|bits| cell(bits)));
        self.blocks.draw(all, write)
    }
}
