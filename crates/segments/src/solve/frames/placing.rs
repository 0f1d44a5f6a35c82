//! From histories to a wiring, and to what it leaves open.

use alloc::{collections::BTreeSet, vec, vec::Vec};

use super::{
    histories::{ALWAYS_LIT, Histories, NEVER_LIT, is_constant},
    regular::Layout,
};
use crate::{
    Cell, Font, FrameWiring, Segment,
    frame::{Bit, Led},
    words::{AND, Words, words},
};

/// More sets of LEDs than this are not listed one by one.
const MOST_LISTED: usize = 4;
/// Each further reading at least halves most of what is open, so these are enough for the widest display.
const MOST_READINGS: usize = 10;

/// Each LED gets its bit in `layout` if that did as it did, or else the first free one that did.
pub(super) fn wiring(histories: &Histories, layout: Option<&Layout>, is_excused: &dyn Fn(Led) -> bool) -> FrameWiring {
    let unused = |history| match history {
        Some(history) if is_constant(history) => Bit::Fixed((history == ALWAYS_LIT) != histories.invert),
        _ => Bit::Other,
    };
    let mut bits: Vec<Bit> = histories.bits.iter().copied().map(unused).collect();
    let mut unplaced = Vec::new();
    for led in histories.leds() {
        match layout.and_then(|layout| layout.bit_of(led)) {
            Some(bit) if is_excused(led) || histories.may_drive(bit, led) => bits[bit] = Bit::Lights(led),
            _ => unplaced.push(led),
        }
    }
    let mut always_lit = Vec::new();
    for led in unplaced {
        match histories.of_led(led) {
            NEVER_LIT => {}
            ALWAYS_LIT => always_lit.push(led),
            history => {
                if let Some(bit) = histories.bits_with(history).find(|&bit| !matches!(bits[bit], Bit::Lights(_))) {
                    bits[bit] = Bit::Lights(led);
                }
            }
        }
    }
    FrameWiring { bits, checksum: histories.checksum, always_lit, invert: histories.invert }
}

/// The ways to give each LED a bit of its history, as far as there are such bits. It stops at the largest number.
pub(super) fn count(histories: &Histories) -> u64 {
    let mut count = 1u64;
    for (history, leds) in histories.classes() {
        let bits = histories.bits_with(history).count();
        let choices = leds.len().max(bits) as u64;
        count = (0..leds.len().min(bits) as u64).fold(count, |count, taken| count.saturating_mul(choices - taken));
    }
    count
}

fn names(leds: &[Led]) -> Words {
    Words::list(leds.iter().map(|led| led.name()), AND)
}

pub(super) fn open(histories: &Histories, wiring: &FrameWiring) -> Vec<Words> {
    let mut sentences = Vec::new();
    let mut alike = Vec::new();
    for (history, leds) in histories.classes() {
        let bits = histories.bits_with(history).count();
        if !is_constant(history) {
            alike.extend((leds.len() > 1 || bits > 1).then_some(leds));
            continue;
        }
        let state = if history == ALWAYS_LIT {
            words!("Never seen dark", "从未见熄灭")
        } else {
            words!("Never seen lit", "从未见点亮")
        };
        let (guessed, unplaced): (Vec<Led>, Vec<Led>) =
            leds.iter().partition(|led| wiring.bit_of(led.digit, led.segment).is_some());
        if !guessed.is_empty() && (leds.len() > 1 || bits > 1) {
            sentences.push(words!(
                "{}, and placed as in the other digits: {}.",
                "{}，已按其他位的排法放置：{}。",
                state,
                names(&guessed)
            ));
        }
        if !unplaced.is_empty() {
            sentences.push(words!(
                "{}, and so given no bit: {}.",
                "{}，因此没有分配比特：{}。",
                state,
                names(&unplaced)
            ));
        }
    }
    for leds in alike.iter().take(MOST_LISTED) {
        sentences.push(match leds.len() {
            1 => words!("Several bits always changed with {}.", "有好几个比特总是和 {} 一起变化。", names(leds)),
            _ => words!("{} always changed together.", "{} 总是一起变化。", names(leds)),
        });
    }
    if let Some(more @ 1..) = alike.len().checked_sub(MOST_LISTED) {
        sentences.push(words!("So it is with {more} more.", "类似的情况还有 {more} 处。"));
    }
    sentences
}

/// Numbers for the display to show, after which no two strokes have always changed together.
pub(super) fn to_observe(histories: &Histories) -> Vec<Vec<Cell>> {
    let numerals: Vec<Cell> = "1234567890".chars().filter_map(|numeral| Font::STANDARD.glyph(numeral)).collect();
    let strokes: Vec<Led> = histories.leds().filter(|led| led.segment != Segment::Point).collect();
    // Each stroke's history so far, and a bit for each reading that is planned.
    let mut planned: Vec<(usize, u16)> = strokes.iter().map(|&led| (histories.of_led(led), 0)).collect();
    let mut readings: Vec<Vec<Cell>> = Vec::new();
    let after = |planned: &[(usize, u16)], reading: &[Cell]| -> Vec<(usize, u16)> {
        let step = |(&(history, bits), led): (&(usize, u16), &Led)| {
            (history, bits << 1 | u16::from(reading[led.digit].has(led.segment)))
        };
        planned.iter().zip(&strokes).map(step).collect()
    };
    // A stroke that never changes cannot be told from a fixed bit.
    let told_apart = |planned: &[(usize, u16)], count: usize| {
        let constants = [(NEVER_LIT, 0), (ALWAYS_LIT, (1 << count) - 1)];
        planned.iter().chain(&constants).collect::<BTreeSet<_>>().len() - constants.len()
    };
    while told_apart(&planned, readings.len()) < strokes.len() && readings.len() < MOST_READINGS {
        let mut reading = vec![numerals[0]; histories.width()];
        for digit in 0..reading.len() {
            let mut worth = |numeral: &Cell| {
                reading[digit] = *numeral;
                told_apart(&after(&planned, &reading), readings.len() + 1)
            };
            // Of equally good numerals, each digit takes another.
            let turned = numerals.iter().cycle().skip(3 * digit + readings.len()).take(numerals.len());
            let best = turned.copied().max_by_key(&mut worth);
            reading[digit] = best.unwrap_or_default();
        }
        planned = after(&planned, &reading);
        readings.push(reading);
    }
    readings
}
