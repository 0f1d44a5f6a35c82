//! A chain of MAX7219s. Chip 0 is the nearest, and the rightmost. A chip's memory runs from register 8 down to 1.

use std::collections::BTreeMap;

use super::{
    chip::{Chip, Context, IS_ON, Module, Options, Token},
    faults::Fault,
};
use crate::{Font, Wiring, language::Phrase};

pub(in crate::capture) const MAX_CHIPS: usize = 32;
const CODE_B: [u8; 16] = Wiring::of("max7219").table(Font::STANDARD, b"0123456789-EHLP ");

const DECODE: usize = 9;
const SCAN_LIMIT: usize = 11;
const ON: usize = 12;
const TEST: usize = 15;

const WRONG_LENGTH: Fault = Fault::broken(
    "write-length",
    Phrase::new(
        "a write is not 16 bits for each chip, so each took the last 16 that it held",
        "写入的长度不是每块芯片 16 比特，各芯片取的是自己最后收到的 16 比特",
    ),
);
const NO_SUCH_REGISTER: Fault = Fault::broken(
    "no-such-register",
    Phrase::new("a write names a register that the chip does not have", "写入了芯片上不存在的寄存器"),
);
/// The registers that the selects of a shift register would seem to name, as bits. No real display lacks the third.
const SELECTS_AS_REGISTERS: u16 = 1 << 0 | 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8;
/// Those that the first of two shift registers would seem to name while it shows nothing, a 1 or a 7.
const DIGITS_AS_REGISTERS: u16 = 1 << 0 | 1 << 6 | 1 << 7;

#[derive(Clone, Default)]
pub(super) struct Chain {
    /// Each chip's last sixteen bits, and the registers that have been written.
    chips: Vec<(u16, [Option<u8>; 16])>,
    given_chips: Option<usize>,
    /// Until so many bits have passed, the chips still hold what came before the capture.
    shifted: u64,
    /// How often a write had each number of words.
    lengths: BTreeMap<usize, u64>,
    /// Every bit that was written to a digit. Code B never needs bits 4 to 6.
    digit_bits: u8,
    assumes_code_b: bool,
    /// What the user says, which overrules the chip's own register.
    forced_code_b: Option<bool>,
    /// A bit for each register that was written.
    named: u16,
    looks_like_shift_registers: bool,
    /// Whether chips are only being counted.
    is_learning: bool,
}

impl Chain {
    pub fn new(options: &Options) -> Self {
        Self {
            chips: vec![Default::default(); MAX_CHIPS],
            given_chips: options.chips,
            forced_code_b: options.code_b,
            is_learning: true,
            ..Self::default()
        }
    }

    fn latch(&mut self, bits: u64, context: &mut Context) {
        let words = (bits / 16) as usize;
        if self.is_learning && bits.is_multiple_of(16) && words <= MAX_CHIPS {
            *self.lengths.entry(words).or_default() += 1;
        }
        if bits != 16 * self.chips.len() as u64 {
            context.fault(WRONG_LENGTH);
        }
        let known = if self.is_learning { words } else { (self.shifted / 16) as usize };
        for index in 0..self.chips.len().min(known) {
            let [address, value] = self.chips[index].0.to_be_bytes();
            let register = usize::from(address & 15);
            self.named |= 1 << register;
            if address > 15 || self.looks_like_shift_registers {
                context.fault(Fault::Unlike);
            }
            match register {
                1..=8 => {
                    context.recognise(value);
                    context.before_digit(self, 8 * index + register - 1, self.width(index));
                    self.digit_bits |= value;
                }
                DECODE | SCAN_LIMIT | ON | TEST if self.chips[index].1[register] != Some(value) => {
                    context.before_setting(self)
                }
                13 | 14 => context.fault(NO_SUCH_REGISTER),
                _ => {}
            }
            let registers = &mut self.chips[index].1;
            registers[register] = Some(value);
            // The chip is shut down until its set-up wakes it. The decoding alone may be changed at any time.
            if register == SCAN_LIMIT && registers[1..=8].iter().flatten().all(|&digit| digit == 0) {
                registers[ON].get_or_insert(0);
            }
        }
    }

    fn width(&self, index: usize) -> usize {
        usize::from(self.chips[index].1[SCAN_LIMIT].unwrap_or(7) & 7) + 1
    }
}

impl Chip for Chain {
    fn take(&mut self, token: Token, context: &mut Context) {
        match token {
            Token::Bit(bit) => {
                self.chips
                    .iter_mut()
                    .fold(u16::from(bit), |carry, (word, _)| std::mem::replace(word, *word << 1 | carry) >> 15);
                self.shifted += 1;
            }
            Token::Latch(bits) => self.latch(bits, context),
            _ => {}
        }
    }

    fn modules(&self) -> Vec<Module> {
        let module = |(index, (_, registers)): (usize, &(u16, [Option<u8>; 16]))| {
            let is_testing = registers[TEST].is_some_and(|test| test & 1 == 1);
            let all_or_none = |is_decoded: bool| if is_decoded { 0xFF } else { 0 };
            let decoded =
                self.forced_code_b.map(all_or_none).or(registers[DECODE]).unwrap_or(all_or_none(self.assumes_code_b));
            let byte = |digit: usize| match registers[digit + 1] {
                _ if is_testing => 0xFF,
                Some(value) if digit < self.width(index) && decoded >> digit & 1 == 1 => {
                    value & 0x80 | CODE_B[usize::from(value & 15)]
                }
                value => value.filter(|_| digit < self.width(index)).unwrap_or_default(),
            };
            let is_on = is_testing || registers[ON].is_none_or(|on| on & 1 == 1);
            Module { memory: (0..8).rev().map(byte).collect(), digits: self.width(index), is_on }
        };
        self.chips.iter().enumerate().rev().map(module).collect()
    }

    fn assumed(&self) -> Vec<Phrase> {
        let is_unset = |register: usize| self.chips.iter().any(|(_, registers)| registers[register].is_none());
        let mut assumed = Vec::new();
        if is_unset(ON) {
            assumed.push(IS_ON);
        }
        if is_unset(SCAN_LIMIT) {
            assumed.push(Phrase::new("it has eight digits", "共有八位"));
        }
        if is_unset(DECODE) && self.forced_code_b.is_none() {
            assumed.push(if self.assumes_code_b {
                Phrase::new("digits are in Code B", "各位使用 Code B 译码")
            } else {
                Phrase::new("digits are not decoded", "各位不译码")
            });
        }
        assumed
    }

    fn restarted(&self) -> Box<dyn Chip> {
        let usual = self.lengths.iter().max_by_key(|&(_, count)| count).map(|(words, _)| *words);
        let chips = vec![Default::default(); self.given_chips.or(usual).unwrap_or(1).clamp(1, MAX_CHIPS)];
        let names_selects =
            self.named & !SELECTS_AS_REGISTERS == 0 && self.named.count_ones() > 2 && self.named & 1 << 4 != 0;
        let names_digits = self.named & !DIGITS_AS_REGISTERS == 0;
        Box::new(Self {
            chips,
            assumes_code_b: self.digit_bits & 0x70 == 0,
            forced_code_b: self.forced_code_b,
            looks_like_shift_registers: names_selects || names_digits,
            ..Self::default()
        })
    }

    fn chained(&self) -> usize {
        self.chips.len()
    }
}
