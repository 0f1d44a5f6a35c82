//! Titan's TM1650. Each write is a command, in the place of an I²C address, and one byte.

use super::{
    chip::{Chip, Context, IS_ON, Module, Token},
    faults::NOT_ACKNOWLEDGED,
};
use crate::language::Phrase;

const SYSTEM: u8 = 0x48;
/// The other three follow in steps of two.
const FIRST_DIGIT: u8 = 0x68;
const LAST_DIGIT: u8 = 0x6E;
const ON: u8 = 0x01;
const STANDBY: u8 = 0x04;
/// In this mode the point's pin drives no segment.
const SEVEN_SEGMENTS: u8 = 0x08;

#[derive(Clone, Copy, Default)]
enum Expecting {
    Command,
    Answer(u8),
    Data(u8),
    #[default]
    Nothing,
}

#[derive(Default)]
pub(super) struct Tm1650 {
    memory: [u8; 4],
    system: Option<u8>,
    expecting: Expecting,
}

impl Chip for Tm1650 {
    fn take(&mut self, token: Token, context: &mut Context) {
        self.expecting = match (token, self.expecting) {
            (Token::Start, _) => Expecting::Command,
            (Token::Byte(command @ (SYSTEM | FIRST_DIGIT..=LAST_DIGIT)), Expecting::Command) if command & 1 == 0 => {
                Expecting::Answer(command)
            }
            (Token::Answer(true), Expecting::Answer(command)) => Expecting::Data(command),
            (Token::Answer(false), Expecting::Answer(_)) => {
                context.recognise(0);
                context.fault(NOT_ACKNOWLEDGED);
                Expecting::Nothing
            }
            (Token::Byte(byte), Expecting::Data(SYSTEM)) if self.system != Some(byte) => {
                context.before_setting(self);
                self.system = Some(byte);
                Expecting::Nothing
            }
            (Token::Byte(byte), Expecting::Data(command @ FIRST_DIGIT..)) => {
                let digit = usize::from(command - FIRST_DIGIT) / 2;
                context.recognise(byte);
                context.before_digit(self, digit, self.memory.len());
                self.memory[digit] = byte;
                Expecting::Nothing
            }
            _ => Expecting::Nothing,
        };
    }

    fn modules(&self) -> Vec<Module> {
        let system = self.system.unwrap_or(ON);
        let segments = if system & SEVEN_SEGMENTS == 0 { 0xFF } else { 0x7F };
        vec![Module { is_on: system & (ON | STANDBY) == ON, ..Module::bare(&self.memory.map(|byte| byte & segments)) }]
    }

    fn assumed(&self) -> Vec<Phrase> {
        if self.system.is_none() { vec![IS_ON] } else { Vec::new() }
    }

    fn restarted(&self) -> Box<dyn Chip> {
        Box::<Self>::default()
    }
}
