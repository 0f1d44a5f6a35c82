//! Up to eight HT16K33s on one I²C bus, from the left in the order of their addresses.

use super::{
    chip::{Chip, Context, IS_ON, Module, Token},
    faults::NOT_ACKNOWLEDGED,
};
use crate::language::Phrase;

// The high halves of commands.
const MEMORY: u8 = 0x0;
const OSCILLATOR: u8 = 0x2;
const DISPLAY: u8 = 0x8;
const DIMMING: u8 = 0xE;

#[derive(Clone, Copy, Default)]
enum Expecting {
    Address,
    Answer(usize),
    Command(usize),
    Data {
        unit: usize,
        address: usize,
    },
    /// Nothing answered. A scan of the bus stops here, and a driver that does not look goes on.
    Unheard,
    #[default]
    Nothing,
}

/// One of the chips.
#[derive(Clone, Copy, Default)]
struct Unit {
    memory: [u8; 16],
    /// Other chips answer at these addresses too, so only one whose memory is written counts.
    is_present: bool,
    is_running: Option<bool>,
    is_shown: Option<bool>,
    has_been_dimmed: bool,
}

impl Unit {
    /// Before the set-up both switches are off. The display's switch or the dimming alone may be a later change.
    fn after(mut self, command: u8) -> Self {
        match command >> 4 {
            OSCILLATOR => self.is_running = Some(command & 1 == 1),
            DISPLAY => self.is_shown = Some(command & 1 == 1),
            DIMMING => self.has_been_dimmed = true,
            _ => {}
        }
        let is_set_up = self.is_running.is_some() || (self.is_shown.is_some() && self.has_been_dimmed);
        if is_set_up && self.memory == [0; 16] {
            self.is_running.get_or_insert(false);
            self.is_shown.get_or_insert(false);
        }
        self
    }

    fn is_on(&self) -> bool {
        self.is_running != Some(false) && self.is_shown != Some(false)
    }
}

#[derive(Default)]
pub(super) struct Units {
    units: [Unit; 8],
    /// Whether the first pass found no chip at all, so that even an address that goes unanswered is a fault.
    has_none: bool,
    expecting: Expecting,
}

impl Units {
    fn command(&mut self, unit: usize, byte: u8, context: &mut Context) -> Expecting {
        if byte >> 4 == MEMORY {
            return Expecting::Data { unit, address: byte.into() };
        }
        let after = self.units[unit].after(byte);
        if after.is_on() != self.units[unit].is_on() {
            context.before_setting(self);
        }
        self.units[unit] = after;
        Expecting::Nothing
    }

    fn write(&mut self, unit: usize, address: usize, byte: u8, context: &mut Context) {
        if address.is_multiple_of(2) {
            context.recognise(byte);
            context.before_digit(self, 8 * unit + address / 2, 0);
        } else if self.units[unit].memory[address] != byte {
            context.before_setting(self);
        }
        self.units[unit].memory[address] = byte;
        self.units[unit].is_present = true;
    }
}

impl Chip for Units {
    fn take(&mut self, token: Token, context: &mut Context) {
        self.expecting = match (token, self.expecting) {
            (Token::Start, _) => Expecting::Address,
            (Token::Byte(byte @ 0xE0..=0xEF), Expecting::Address) if byte & 1 == 0 => {
                Expecting::Answer(usize::from(byte >> 1 & 7))
            }
            (Token::Answer(true), Expecting::Answer(unit)) => Expecting::Command(unit),
            (Token::Answer(false), Expecting::Answer(unit)) if !self.has_none && !self.units[unit].is_present => {
                Expecting::Unheard
            }
            (Token::Answer(false), Expecting::Answer(_)) | (Token::Byte(_), Expecting::Unheard) => {
                context.recognise(0);
                context.fault(NOT_ACKNOWLEDGED);
                Expecting::Nothing
            }
            (Token::Answer(_), expecting) => expecting,
            (Token::Byte(byte), Expecting::Command(unit)) => self.command(unit, byte, context),
            (Token::Byte(byte), Expecting::Data { unit, address }) => {
                self.write(unit, address, byte, context);
                Expecting::Data { unit, address: (address + 1) % 16 }
            }
            _ => Expecting::Nothing,
        };
    }

    fn modules(&self) -> Vec<Module> {
        let module = |unit: &Unit| Module { is_on: unit.is_on(), ..Module::bare(&unit.memory) };
        self.units.iter().filter(|unit| unit.is_present).map(module).collect()
    }

    fn assumed(&self) -> Vec<Phrase> {
        let lacks_a_switch = |unit: &Unit| unit.is_present && (unit.is_running.is_none() || unit.is_shown.is_none());
        if self.units.iter().any(lacks_a_switch) { vec![IS_ON] } else { Vec::new() }
    }

    fn restarted(&self) -> Box<dyn Chip> {
        Box::new(Self {
            units: self.units.map(|unit| Unit { is_present: unit.is_present, ..Unit::default() }),
            has_none: !self.units.iter().any(|unit| unit.is_present),
            expecting: Expecting::Nothing,
        })
    }
}
