//! Titan's TM1637, TM1638, TM1640, TM1628 and TM1620, which share their commands.

use super::{
    chip::{Chip, Context, IS_ON, Module, Token},
    faults::{Fault, Kind},
};
use crate::language::Phrase;

const BEYOND_MEMORY: Fault = Fault::broken(
    "beyond-last-digit",
    Phrase::new("data was written beyond the last digit, and is left out", "有数据写到了最后一位之后，已略去"),
);
/// The writes still count, since some drivers hold the line high themselves, and a simulation has no chip.
const NEVER_ACKNOWLEDGED: Fault = Fault::Other {
    code: "not-acknowledged",
    text: Phrase::new(
        "nothing acknowledges a byte, so the readings are only what was sent; if the display is dark, check its power and wires",
        "字节没有得到应答，因此读数只是发送的内容；如果数码管不亮，请检查供电和接线",
    ),
    kind: Kind::Board,
};

/// What sets one of these chips apart.
#[derive(Clone, Copy)]
pub(super) struct Variant {
    /// Addresses from one digit to the next. Where that is two, the second has further segments or LEDs.
    stride: usize,
    size: usize,
    /// The digits that its usual board has. It has all once a later one is written.
    usual_digits: usize,
    /// Whether a command chooses between four and seven digits.
    has_modes: bool,
}

pub(super) const TM1637: Variant = Variant { stride: 1, size: 6, usual_digits: 4, has_modes: false };
pub(super) const TM1638: Variant = Variant { stride: 2, size: 16, usual_digits: 8, has_modes: false };
pub(super) const TM1640: Variant = Variant { stride: 1, size: 16, usual_digits: 8, has_modes: false };
/// A TM1620 lacks the seventh digit.
pub(super) const TM1628: Variant = Variant { stride: 2, size: 14, usual_digits: 7, has_modes: true };

#[derive(Clone, Copy)]
enum Expecting {
    Command,
    Data(usize),
    /// Keys come back from the chip, or the command takes no data.
    Nothing,
}

pub(super) struct Titan {
    variant: Variant,
    memory: [u8; 16],
    digits: usize,
    /// The digits that the mode allows, once it is set.
    mode: Option<usize>,
    is_fixed: bool,
    is_on: Option<bool>,
    has_answered: bool,
    expecting: Expecting,
}

impl Titan {
    pub fn new(variant: Variant) -> Self {
        Self {
            variant,
            memory: [0; 16],
            digits: variant.usual_digits,
            mode: None,
            is_fixed: false,
            is_on: None,
            has_answered: false,
            expecting: Expecting::Nothing,
        }
    }

    fn command(&mut self, byte: u8, context: &mut Context) -> Expecting {
        match byte >> 6 {
            0b00 if self.variant.has_modes && byte <= 3 => self.set_mode(4 + usize::from(byte), context),
            0b01 => self.is_fixed = byte & 4 != 0,
            0b10 if self.is_on != Some(byte & 8 != 0) => {
                context.before_setting(self);
                self.is_on = Some(byte & 8 != 0);
            }
            0b10 => {}
            0b11 => return Expecting::Data(usize::from(byte & 15)),
            _ => context.fault(Fault::UnknownCommand),
        }
        Expecting::Nothing
    }

    /// Setting the mode is the start of the set-up, before which the display is off.
    fn set_mode(&mut self, digits: usize, context: &mut Context) {
        if self.mode != Some(digits) {
            context.before_setting(self);
            self.mode = Some(digits);
            if self.memory == [0; 16] {
                self.is_on.get_or_insert(false);
            }
        }
    }

    fn write(&mut self, address: usize, byte: u8, context: &mut Context) {
        let Variant { stride, size, .. } = self.variant;
        if address.is_multiple_of(stride) {
            context.recognise(byte);
            context.before_digit(self, address / stride, self.mode.unwrap_or(self.digits));
            if address / stride >= self.digits {
                self.digits = size / stride;
            }
        } else if self.memory[address] != byte {
            context.before_setting(self);
        }
        self.memory[address] = byte;
    }
}

impl Chip for Titan {
    fn take(&mut self, token: Token, context: &mut Context) {
        self.expecting = match (token, self.expecting) {
            (Token::Byte(byte), Expecting::Command) => self.command(byte, context),
            (Token::Byte(byte), Expecting::Data(address)) if address < self.variant.size => {
                self.write(address, byte, context);
                Expecting::Data(address + usize::from(!self.is_fixed))
            }
            // Drivers of the TM1638 clear sixteen bytes of these too.
            (Token::Byte(0), Expecting::Data(_)) if self.variant.has_modes => Expecting::Nothing,
            (Token::Byte(_), Expecting::Data(_)) => {
                context.fault(BEYOND_MEMORY);
                Expecting::Nothing
            }
            (Token::Answer(is_acknowledged), expecting) => {
                self.has_answered |= is_acknowledged;
                if !self.has_answered {
                    context.fault(NEVER_ACKNOWLEDGED);
                }
                expecting
            }
            (Token::Start, _) => Expecting::Command,
            _ => Expecting::Nothing,
        };
    }

    fn modules(&self) -> Vec<Module> {
        let memory = self.memory[..self.variant.size].to_vec();
        vec![Module { memory, digits: self.mode.unwrap_or(self.digits), is_on: self.is_on != Some(false) }]
    }

    fn assumed(&self) -> Vec<Phrase> {
        if self.is_on.is_none() { vec![IS_ON] } else { Vec::new() }
    }

    fn restarted(&self) -> Box<dyn Chip> {
        Box::new(Self { digits: self.digits, has_answered: self.has_answered, ..Self::new(self.variant) })
    }
}
