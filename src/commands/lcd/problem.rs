//! The `lcd` contest format: a scale and some bits.

use std::{
    borrow::Cow,
    io::{self, Write},
    ops::Range,
};

use reedout_harmonica::fold;
use reedout_segments::{Blocks, Cell, Font, Wiring};

const WIRING: Wiring = Wiring::of("lcd");
const HEX_DIGITS: [u8; 16] = WIRING.table(Font::STANDARD, b"0123456789AbCdEF");

/// An input that has been checked whole, so that an error prints nothing.
pub struct Problem<'a> {
    blocks: Blocks,
    /// Each is `0` or `1`.
    bits: Cow<'a, [u8]>,
}

impl<'a> Problem<'a> {
    /// An error is the place, if there is one, and what is wrong there.
    pub fn parse(text: &'a str) -> Result<Self, (Option<Range<usize>>, String)> {
        let is_space = |character| fold(character).is_ascii_whitespace();
        let start = text.find(|character| !is_space(character)).ok_or_else(|| (None, "the input is empty".into()))?;
        let end = text[start..].find(is_space).map_or(text.len(), |length| start + length);
        let scale = text[start..end]
            .chars()
            .try_fold(0u32, |scale, digit| scale.checked_mul(10)?.checked_add(fold(digit).to_digit(10)?));
        let blocks = scale.and_then(|scale| Blocks::new(scale as usize));
        let blocks = blocks.ok_or_else(|| (Some(start..end), "the scale must be from 1 to 8".into()))?;
        let bare = text[end..].trim_ascii().as_bytes();
        // Nearly every input is bare bits, and a test that does not stop early is done many bytes at a time.
        let mut bits = Cow::from(bare);
        if !bare.iter().fold(true, |are_bits, byte| are_bits & matches!(byte, b'0' | b'1')) {
            let bit = |(at, character): (usize, char)| match fold(character) {
                bit @ ('0' | '1') => Ok(bit as u8),
                _ => Err((Some(end + at..end + at + character.len_utf8()), format!("`{character}` is not a bit"))),
            };
            bits = text[end..]
                .char_indices()
                .filter(|&(_, character)| !is_space(character))
                .map(bit)
                .collect::<Result<Vec<u8>, _>>()?
                .into();
        }
        if bits.is_empty() {
            return Err((Some(start..end), "no bits follow the scale".into()));
        }
        Ok(Self { blocks, bits })
    }

    pub fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        let mut cells = [Cell::DARK; 128];
        for code in HEX_DIGITS {
            cells[usize::from(code)] = WIRING.cell(code);
        }
        // The first digit may lack its high bits.
        let (first, rest) = self.bits.as_rchunks::<7>();
        let cell = |bits: &[u8]| cells[bits.iter().fold(0, |code, bit| code << 1 | usize::from(bit & 1))];
        let all = (!first.is_empty()).then(|| cell(first)).into_iter().chain(rest.iter().map(|bits| cell(bits)));
        self.blocks.draw(all, |line| out.write_all(line))
    }
}
