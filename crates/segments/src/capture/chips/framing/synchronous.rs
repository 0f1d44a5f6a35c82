//! Buses with a clock, on which a select or a start condition marks each write.

use super::framer::{Framer, Sink};
use crate::{
    capture::{
        chips::{chip::Token, faults::Fault},
        levels::Span,
    },
    language::Phrase,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::capture) enum Clocking {
    I2c,
    /// Like I²C, but low bit first, and the data line may change at any time during the ninth clock.
    Tm1637,
    /// The same with no ninth clock.
    Tm1640,
    /// Low bit first, while the select is low.
    Strobed,
    /// Single bits, while the select is low.
    Selected,
    /// Every clock shifts, and the select's rising edge latches.
    Latched,
}

const CUT_SHORT: Fault = Fault::broken(
    "partial-byte",
    Phrase::new(
        "a write ended in mid-byte; the bytes before it count",
        "写入在一个字节的中途结束了，之前的字节仍然有效",
    ),
);

/// Whether each pin is high.
#[derive(Clone, Copy)]
struct Pins {
    clock: bool,
    data: bool,
    select: bool,
}

pub(super) struct Synchronous {
    clocking: Clocking,
    /// The masks of the clock, the data and the select.
    masks: [u64; 3],
    before: Option<Pins>,
    in_frame: bool,
    byte: u8,
    /// Clocks in this byte, or since the last latch.
    clocks: u64,
    selected_clocks: u64,
}

impl Framer for Synchronous {
    fn push(&mut self, span: &Span, found: &mut Sink) {
        // A line that floats is pulled up.
        let [clock, data, select] = self.masks.map(|mask| span.levels.low & mask == 0);
        let now = Pins { clock, data, select };
        let Some(was) = self.before.replace(now) else { return };
        let found = &mut |token| found(span.start, token);
        match self.clocking {
            Clocking::Latched => self.latched(was, now, found),
            Clocking::Strobed | Clocking::Selected => self.selected(was, now, found),
            Clocking::I2c | Clocking::Tm1637 | Clocking::Tm1640 => self.two_wire(was, now, found),
        }
    }

    fn is_in_write(&self) -> bool {
        if self.clocking == Clocking::Latched { self.selected_clocks > 0 } else { self.in_frame }
    }
}

impl Synchronous {
    pub fn new(clocking: Clocking, pins: &[usize]) -> Self {
        let masks = std::array::from_fn(|pin| pins.get(pin).map_or(0, |line| 1 << line));
        Self { clocking, masks, before: None, in_frame: false, byte: 0, clocks: 0, selected_clocks: 0 }
    }

    fn latched(&mut self, was: Pins, now: Pins, found: &mut impl FnMut(Token)) {
        if now.clock && !was.clock {
            found(Token::Bit(now.data));
            self.clocks += 1;
            self.selected_clocks += u64::from(!now.select || !was.select);
        }
        if now.select && !was.select && self.clocks > 0 {
            let all = std::mem::take(&mut self.clocks);
            let selected = std::mem::take(&mut self.selected_clocks);
            found(Token::Latch(if selected > 0 { selected } else { all }));
        }
    }

    fn selected(&mut self, was: Pins, now: Pins, found: &mut impl FnMut(Token)) {
        if now.clock && !was.clock && self.in_frame {
            if self.clocking == Clocking::Selected { found(Token::Bit(now.data)) } else { self.shift(now.data, found) }
        }
        if now.select != was.select {
            self.boundary(!now.select, 0, found);
        }
    }

    fn two_wire(&mut self, was: Pins, now: Pins, found: &mut impl FnMut(Token)) {
        let is_answering = self.clocking == Clocking::Tm1637 && self.in_frame && self.clocks == 9;
        if now.clock && !was.clock && self.in_frame {
            self.shift(now.data, found);
        } else if now.clock && was.clock && now.data != was.data && !is_answering {
            // The clock that leads into a stop looks like the first bit of another byte.
            self.boundary(!now.data, 1, found);
        }
    }

    fn shift(&mut self, bit: bool, found: &mut impl FnMut(Token)) {
        let clocks_a_byte = if matches!(self.clocking, Clocking::I2c | Clocking::Tm1637) { 9 } else { 8 };
        self.clocks = self.clocks % clocks_a_byte + 1;
        self.byte = if self.clocking == Clocking::I2c {
            self.byte << 1 | u8::from(bit)
        } else {
            self.byte >> 1 | u8::from(bit) << 7
        };
        match self.clocks {
            8 => found(Token::Byte(self.byte)),
            9 => found(Token::Answer(!bit)),
            _ => {}
        }
    }

    fn boundary(&mut self, starts: bool, spare_clocks: u64, found: &mut impl FnMut(Token)) {
        if self.in_frame && (spare_clocks + 1..8).contains(&self.clocks) {
            found(Token::Broken(CUT_SHORT));
        }
        self.in_frame = starts;
        self.clocks = 0;
        if starts {
            found(Token::Start);
        }
    }
}
