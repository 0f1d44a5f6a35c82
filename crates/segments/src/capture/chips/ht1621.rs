//! Holtek's HT1621, a driver of liquid crystals with 32 addresses of four bits.
//!
//! Two addresses make one byte of the memory here. The even one is its low half, and the first bit sent is the lowest.

use super::{
    chip::{Chip, Context, IS_ON, Module, Token},
    faults::Fault,
};
use crate::language::Phrase;

const ADDRESSES: usize = 32;
// The three bits with which a write starts.
const COMMANDS: u16 = 0b100;
const WRITE: u16 = 0b101;
const READ: u16 = 0b110;
// Commands, without their last bit, which means nothing.
const SYSTEM_OFF: u16 = 0x00;
const SYSTEM_ON: u16 = 0x01;
const LCD_OFF: u16 = 0x02;
const LCD_ON: u16 = 0x03;
/// It has four bits of settings.
const BIAS: u16 = 0x20;

#[derive(Clone, Copy, Default)]
enum Expecting {
    Mode,
    Command,
    Address,
    Data(usize),
    #[default]
    Nothing,
}

#[derive(Default)]
pub(super) struct Ht1621 {
    memory: [u8; ADDRESSES / 2],
    /// How many bytes have been written, from the first.
    used: usize,
    is_running: Option<bool>,
    is_lcd_on: Option<bool>,
    expecting: Expecting,
    /// The bits of the field that is on its way, with the first as the highest.
    field: u16,
    field_bits: u8,
    /// How many nibbles the write that is on its way has had.
    nibbles: usize,
}

impl Ht1621 {
    fn take_field(&mut self, field: u16, context: &mut Context) -> Expecting {
        match (self.expecting, field) {
            (Expecting::Mode, COMMANDS) => Expecting::Command,
            (Expecting::Mode, WRITE) => Expecting::Address,
            (Expecting::Mode, READ) | (Expecting::Nothing, _) => Expecting::Nothing,
            (Expecting::Mode, _) => {
                context.fault(Fault::UnknownCommand);
                Expecting::Nothing
            }
            (Expecting::Command, _) => {
                self.command(field >> 1, context);
                Expecting::Command
            }
            (Expecting::Address, _) => Expecting::Data(usize::from(field) % ADDRESSES),
            (Expecting::Data(address), _) => {
                self.write(address, (field as u8).reverse_bits() >> 4, context);
                Expecting::Data((address + 1) % ADDRESSES)
            }
        }
    }

    fn command(&mut self, command: u16, context: &mut Context) {
        // Setting the bias is a part of the set-up, before which all is off.
        let is_set_up = command & !0x0F == BIAS && self.memory == [0; ADDRESSES / 2];
        let (is_running, is_lcd_on) = match command {
            SYSTEM_OFF => (Some(false), Some(false)),
            SYSTEM_ON => (Some(true), self.is_lcd_on),
            LCD_OFF | LCD_ON => (self.is_running, Some(command == LCD_ON)),
            _ if is_set_up => (self.is_running.or(Some(false)), self.is_lcd_on.or(Some(false))),
            _ => return,
        };
        if (is_running, is_lcd_on) != (self.is_running, self.is_lcd_on) {
            context.before_setting(self);
            self.is_running = is_running;
            self.is_lcd_on = is_lcd_on;
        }
    }

    fn write(&mut self, address: usize, nibble: u8, context: &mut Context) {
        let shift = 4 * (address % 2);
        self.nibbles += 1;
        context.before_digit(self, address, 0);
        self.memory[address / 2] = self.memory[address / 2] & !(0x0F << shift) | nibble << shift;
        self.used = self.used.max(address / 2 + 1);
    }
}

impl Chip for Ht1621 {
    fn take(&mut self, token: Token, context: &mut Context) {
        let Token::Bit(bit) = token else {
            // Whole bytes, as other chips take them, leave bits over. Such a write does not speak for this chip.
            let nibbles = std::mem::take(&mut self.nibbles);
            if self.field_bits > 0 && matches!(self.expecting, Expecting::Address | Expecting::Data(_)) {
                context.fault(Fault::Unlike);
            } else {
                (0..nibbles).for_each(|_| context.recognise(0));
            }
            self.expecting = if token == Token::Start { Expecting::Mode } else { Expecting::Nothing };
            self.field = 0;
            self.field_bits = 0;
            return;
        };
        self.field = self.field << 1 | u16::from(bit);
        self.field_bits += 1;
        let length = match self.expecting {
            Expecting::Mode => 3,
            Expecting::Command => 9,
            Expecting::Address => 6,
            Expecting::Data(_) | Expecting::Nothing => 4,
        };
        if self.field_bits == length {
            let field = std::mem::take(&mut self.field);
            self.field_bits = 0;
            self.expecting = self.take_field(field, context);
        }
    }

    fn modules(&self) -> Vec<Module> {
        let is_on = self.is_running != Some(false) && self.is_lcd_on != Some(false);
        vec![Module { memory: self.memory.to_vec(), digits: self.used, is_on }]
    }

    fn assumed(&self) -> Vec<Phrase> {
        if self.is_running.is_none() || self.is_lcd_on.is_none() { vec![IS_ON] } else { Vec::new() }
    }

    fn restarted(&self) -> Box<dyn Chip> {
        Box::new(Self { used: self.used, ..Self::default() })
    }
}
