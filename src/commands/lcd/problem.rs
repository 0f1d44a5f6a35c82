//! The `lcd` contest format: a scale and some bits.

use std::{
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
    /// With any spaces still between them.
    bits: &'a str,
    count: usize,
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
        let mut count = 0;
        for (at, character) in text[end..].char_indices() {
            if matches!(fold(character), '0' | '1') {
                count += 1;
            } else if !is_space(character) {
                return Err((Some(end + at..end + at + character.len_utf8()), format!("`{character}` is not a bit")));
            }
        }
        if count == 0 {
            return Err((Some(start..end), "no bits follow the scale".into()));
        }
        Ok(Self { blocks, bits: &text[end..], count })
    }

    pub fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        let mut cells = [Cell::DARK; 128];
        for code in HEX_DIGITS {
            cells[usize::from(code)] = WIRING.cell(code);
        }
        let mut bits = std::iter::repeat_n(0, self.count.next_multiple_of(7) - self.count)
            .chain(self.bits.chars().filter_map(|character| fold(character).to_digit(2)));
        let codes = (0..self.count.div_ceil(7)).map(|_| bits.by_ref().take(7).fold(0, |code, bit| code << 1 | bit));
        self.blocks.draw(codes.map(|code| cells[code as usize]), |line| out.write_all(line))
    }
}
