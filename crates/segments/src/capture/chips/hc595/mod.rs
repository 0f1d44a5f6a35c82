//! A chain of 74HC595 shift registers: one for each digit, or one for the segments and the rest for the selects.

mod scan;

use std::collections::BTreeMap;

use scan::{Scan, Split};

use super::{
    chip::{Chip, Context, Module, Options, Token},
    faults::Fault,
    max7219::MAX_CHIPS,
};
use crate::language::Phrase;

/// How many latches are kept, to tell whether the display is scanned.
const MOST_EXAMPLES: usize = 2000;

const WRONG_LENGTH: Fault = Fault::broken(
    "write-length",
    Phrase::new(
        "a write is not eight bits for each register, so each took the last eight that it held",
        "写入的长度不是每块寄存器八个比特，各寄存器取的是自己最后收到的八个比特",
    ),
);

#[derive(Default)]
pub(super) struct Registers {
    /// From the farthest, which has the first byte that was sent.
    bytes: Vec<u8>,
    given_chips: Option<usize>,
    /// Until so many bits have passed, the registers still hold what came before the capture.
    shifted: u64,
    /// On the first pass, the bytes of some writes by their number.
    examples: Option<BTreeMap<usize, Vec<Vec<u8>>>>,
    scan: Option<Scan>,
}

impl Registers {
    pub fn new(options: &Options) -> Self {
        Self {
            bytes: vec![0; MAX_CHIPS],
            given_chips: options.chips,
            examples: Some(BTreeMap::new()),
            ..Self::default()
        }
    }

    fn latch(&mut self, bits: u64, context: &mut Context) {
        if let Some(examples) = &mut self.examples {
            let count = self.given_chips.unwrap_or((bits / 8) as usize);
            if bits.is_multiple_of(8) && (1..=MAX_CHIPS).contains(&count) {
                let alike = examples.entry(count).or_default();
                alike.extend((alike.len() < MOST_EXAMPLES).then(|| self.bytes[MAX_CHIPS - count..].to_vec()));
            }
            return;
        }
        if self.shifted < 8 * self.bytes.len() as u64 {
            return;
        }
        if bits != 8 * self.bytes.len() as u64 {
            context.fault(WRONG_LENGTH);
        } else if self.bytes.iter().any(|&byte| byte != 0 && byte != u8::MAX) {
            self.bytes.iter().for_each(|&byte| context.recognise(byte));
        }
        match &mut self.scan {
            Some(scan) => scan.latch(&self.bytes, context),
            None => context.publish(context.time, vec![Module::bare(&self.bytes)]),
        }
    }
}

impl Chip for Registers {
    fn take(&mut self, token: Token, context: &mut Context) {
        match (token, &mut self.scan) {
            (Token::Bit(bit), _) => {
                self.bytes
                    .iter_mut()
                    .rfold(u8::from(bit), |carry, byte| std::mem::replace(byte, *byte << 1 | carry) >> 7);
                self.shifted += 1;
            }
            (Token::Latch(bits), _) => self.latch(bits, context),
            (Token::End, Some(scan)) => scan.finish(context),
            _ => {}
        }
    }

    /// Each reading is published whole, and nothing is held between them.
    fn modules(&self) -> Vec<Module> {
        Vec::new()
    }

    fn restarted(&self) -> Box<dyn Chip> {
        let usual = self.examples.iter().flatten().max_by_key(|(_, alike)| alike.len());
        let count = usual.map(|(&count, _)| count).or(self.given_chips).unwrap_or(1).clamp(1, MAX_CHIPS);
        let scan = usual.and_then(|(_, alike)| Split::learn(alike)).map(Scan::new);
        Box::new(Self { bytes: vec![0; count], scan, ..Self::default() })
    }

    fn chained(&self) -> usize {
        self.bytes.len()
    }
}
