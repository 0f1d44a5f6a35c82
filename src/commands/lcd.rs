//! `reedout lcd`.

use std::io::Write;

use reedout_harmonica::{Source, fold};
use reedout_segments::{Blocks, Cell, Font, Wiring};

use crate::{
    console::{Console, Outcome},
    input::ContestInput,
    report::Report,
};

/// Draw bits as seven-segment digits (contest format)
///
/// In: a scale from 1 to 8, then bits. Each seven, high bit first, are one digit: bit 0 top, 1 upper left, 2 upper
/// right, 3 middle, 4 lower left, 5 lower right, 6 bottom. A pattern that is not a hex digit is drawn blank.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo \"1 110111111011\" | reedout lcd")]
pub struct Args {
    #[command(flatten)]
    input: ContestInput,
}

const WIRING: Wiring = Wiring::of("lcd");
const HEX_DIGITS: [u8; 16] = WIRING.table(Font::STANDARD, b"0123456789AbCdEF");

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let (name, source) = args.input.read(console)?;
    let (blocks, bits, count) = parse(&source).map_err(|report| {
        report.file(name).hint("write a scale from 1 to 8, a space and some bits: `1 110111111011`")
    })?;
    let mut cells = [Cell::DARK; 128];
    for code in HEX_DIGITS {
        cells[usize::from(code)] = WIRING.cell(code);
    }
    let mut bits = std::iter::repeat_n(0, count.next_multiple_of(7) - count)
        .chain(bits.chars().filter_map(|character| fold(character).to_digit(2)));
    let codes = (0..count.div_ceil(7)).map(|_| bits.by_ref().take(7).fold(0, |code, bit| code << 1 | bit));
    Ok(blocks.draw(codes.map(|code| cells[code as usize]), |line| console.out.write_all(line))?)
}

/// The scale, the text that holds the bits, and their number. All is checked first, so an error prints nothing.
fn parse(source: &Source) -> Result<(Blocks, &str, usize), Report> {
    let is_space = |character| fold(character).is_ascii_whitespace();
    let text = source.text();
    let start = text.find(|character| !is_space(character)).ok_or_else(|| Report::new("the input is empty"))?;
    let end = text[start..].find(is_space).map_or(text.len(), |length| start + length);
    let scale = text[start..end]
        .chars()
        .try_fold(0u32, |scale, digit| scale.checked_mul(10)?.checked_add(fold(digit).to_digit(10)?));
    let blocks = scale.and_then(|scale| Blocks::new(scale as usize));
    let blocks = blocks.ok_or_else(|| Report::new("the scale must be from 1 to 8").at(source, start..end))?;
    let mut count = 0;
    for (at, character) in text[end..].char_indices() {
        if matches!(fold(character), '0' | '1') {
            count += 1;
        } else if !is_space(character) {
            let span = end + at..end + at + character.len_utf8();
            return Err(Report::new(format!("`{character}` is not a bit")).at(source, span));
        }
    }
    if count == 0 {
        return Err(Report::new("no bits follow the scale").at(source, start..end));
    }
    Ok((blocks, &text[end..], count))
}
