//! The list of chips. Everything that offers, names or recognises a chip takes it from here.

use std::fmt;

use super::{
    board::{Board, Colon},
    chip::{Chip, Options},
    frames::Frames,
    framing::{Clocking, Protocol},
    hc595::Registers,
    ht16k33::Units,
    ht1621::Ht1621,
    max7219::Chain,
    titan::{self, Titan},
    tm1650::Tm1650,
};
use crate::Wiring;

/// A driver chip. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bus {
    /// Two wires, like I²C with no address.
    Tm1637,
    /// A clock, data and a strobe.
    Tm1638,
    /// SPI, perhaps with several in a chain.
    Max7219,
    /// I²C, at 70 to 77.
    Ht16k33,
    /// Like the TM1638, with a command for its mode. The TM1620 is read as one.
    Tm1628,
    /// Like the TM1637, with sixteen digits and no acknowledgement.
    Tm1640,
    /// Like I²C, with a command in the place of the address.
    Tm1650,
    /// Three wires, for liquid crystals.
    Ht1621,
    /// A chain of 74HC595 shift registers, latched or multiplexed.
    Hc595,
    /// Frames of bytes on one serial line.
    Uart,
    /// Frames of bits, on a clock and a data line.
    Clocked,
}

/// How much a chip's traffic and its name tell. Those that take more kinds of traffic come later, and are the last
/// to be believed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::capture) enum Family {
    /// It has commands, and its boards are mostly wired alike.
    Driver,
    /// It has commands, and every glass is wired in its own way.
    CrystalDriver,
    /// It takes any whole bytes, and its digits may stand in either order.
    Register,
    /// It takes anything that comes in bursts.
    Stream,
}

/// What one pin is usually called, with the name that messages use first.
pub(in crate::capture) type Names = &'static [&'static str];

/// All that is known of one kind of chip before a capture is read.
pub(in crate::capture) struct Model {
    pub bus: Bus,
    name: &'static str,
    /// Its clock, its data and any select.
    pub pins: &'static [Names],
    /// The pins' names that set it apart from the others. With none, only its traffic does.
    pub telltales: &'static [Names],
    pub protocol: Protocol,
    pub family: Family,
    /// Where its boards have their digits, with the commonest first.
    pub boards: &'static [Board],
    /// How its usual board is wired.
    wiring: Wiring,
    /// Makes the chip as it is at power-up.
    pub start: fn(&Options) -> Box<dyn Chip>,
}

const CLOCK: Names = &["clk", "sck", "sclk", "scl", "clock"];
const DATA: Names = &["dio", "din", "mosi", "sda", "data", "sdi", "copi"];
const DATA_IN: Names = &["din", "mosi", "data", "sdi", "copi", "dio"];
const STROBE: Names = &["stb", "strobe", "cs", "ncs", "csn", "ss"];
const I2C: &[Names] = &[&["scl", "clk", "sck", "sclk", "clock"], &["sda", "data", "dio"]];

/// The common board with four digits, which has its colon between the second and the third.
const BACKPACK: Board =
    Board { colon: Some(Colon { address: 4, mask: 0x02, after: 1, lamps: 0x1E }), ..Board::with(&[0, 2, 6, 8]) };

/// One row for each [`Bus`], in the same order.
const MODELS: &[Model] = &[
    Model {
        bus: Bus::Tm1637,
        name: "tm1637",
        pins: &[CLOCK, DATA],
        telltales: &[&["dio"]],
        protocol: Protocol::Synchronous(Clocking::Tm1637),
        family: Family::Driver,
        boards: &[Board::EVERY_BYTE],
        wiring: Wiring::STANDARD,
        start: |_| Box::new(Titan::new(titan::TM1637)),
    },
    Model {
        bus: Bus::Tm1638,
        name: "tm1638",
        pins: &[CLOCK, DATA, STROBE],
        telltales: &[&["stb", "strobe"]],
        protocol: Protocol::Synchronous(Clocking::Strobed),
        family: Family::Driver,
        boards: &[Board::EVEN_BYTES],
        wiring: Wiring::STANDARD,
        start: |_| Box::new(Titan::new(titan::TM1638)),
    },
    Model {
        bus: Bus::Max7219,
        name: "max7219",
        pins: &[CLOCK, DATA_IN, &["cs", "load", "ncs", "csn", "ss", "nss", "latch", "enable"]],
        telltales: &[&["din", "mosi"]],
        protocol: Protocol::Synchronous(Clocking::Latched),
        family: Family::Driver,
        boards: &[Board { ends_at_the_right: true, ..Board::EVERY_BYTE }],
        wiring: Wiring::of("max7219"),
        start: |options| Box::new(Chain::new(options)),
    },
    Model {
        bus: Bus::Ht16k33,
        name: "ht16k33",
        pins: I2C,
        telltales: &[&["scl"], &["sda"]],
        protocol: Protocol::Synchronous(Clocking::I2c),
        family: Family::Driver,
        boards: &[BACKPACK, Board::with(&[0, 2, 4, 6]), Board::EVEN_BYTES],
        wiring: Wiring::STANDARD,
        start: |_| Box::<Units>::default(),
    },
    Model {
        bus: Bus::Tm1628,
        name: "tm1628",
        pins: &[CLOCK, DATA, STROBE],
        telltales: &[],
        protocol: Protocol::Synchronous(Clocking::Strobed),
        family: Family::Driver,
        boards: &[Board::EVEN_BYTES],
        wiring: Wiring::STANDARD,
        start: |_| Box::new(Titan::new(titan::TM1628)),
    },
    Model {
        bus: Bus::Tm1640,
        name: "tm1640",
        pins: &[CLOCK, DATA_IN],
        telltales: &[],
        protocol: Protocol::Synchronous(Clocking::Tm1640),
        family: Family::Driver,
        boards: &[Board::EVERY_BYTE],
        wiring: Wiring::STANDARD,
        start: |_| Box::new(Titan::new(titan::TM1640)),
    },
    Model {
        bus: Bus::Tm1650,
        name: "tm1650",
        pins: I2C,
        telltales: &[],
        protocol: Protocol::Synchronous(Clocking::I2c),
        family: Family::Driver,
        boards: &[Board::EVERY_BYTE],
        wiring: Wiring::STANDARD,
        start: |_| Box::<Tm1650>::default(),
    },
    Model {
        bus: Bus::Ht1621,
        name: "ht1621",
        pins: &[
            &["wr", "nwr", "clk", "sck", "sclk", "clock"],
            &["data", "dat", "dio", "din", "mosi"],
            &["cs", "ncs", "csn", "ss"],
        ],
        telltales: &[&["wr", "nwr"]],
        protocol: Protocol::Synchronous(Clocking::Selected),
        family: Family::CrystalDriver,
        boards: &[Board::EVERY_BYTE],
        wiring: Wiring::STANDARD,
        start: |_| Box::<Ht1621>::default(),
    },
    Model {
        bus: Bus::Hc595,
        name: "74hc595",
        pins: &[
            &["clk", "srclk", "shcp", "sck", "sclk", "clock"],
            &["data", "ser", "ds", "din", "mosi", "dio", "sdi", "copi"],
            &["latch", "rclk", "stcp", "rck", "load", "cs", "ss"],
        ],
        telltales: &[&["rclk", "stcp", "rck"]],
        protocol: Protocol::Synchronous(Clocking::Latched),
        family: Family::Register,
        boards: &[Board::EVERY_BYTE],
        wiring: Wiring::STANDARD,
        start: |options| Box::new(Registers::new(options)),
    },
    Model {
        bus: Bus::Uart,
        name: "uart",
        pins: &[&["tx", "txd", "rx", "rxd", "uart", "data"]],
        telltales: &[],
        protocol: Protocol::Uart,
        family: Family::Stream,
        boards: &[Board::EVERY_BYTE],
        wiring: Wiring::STANDARD,
        start: |options| Box::new(Frames::new(options)),
    },
    Model {
        bus: Bus::Clocked,
        name: "clocked",
        pins: &[CLOCK, &["data", "dat", "dio", "din", "mosi", "sda"]],
        telltales: &[],
        protocol: Protocol::Clocked,
        family: Family::Stream,
        boards: &[Board::EVERY_BYTE],
        wiring: Wiring::STANDARD,
        start: |options| Box::new(Frames::new(options)),
    },
];

const _: () = {
    let mut row = 0;
    while row < MODELS.len() {
        assert!(MODELS[row].bus as usize == row, "the rows are not in the order of `Bus`");
        row += 1;
    }
};

impl Bus {
    /// Every chip that can be read.
    pub fn all() -> impl Iterator<Item = Self> {
        MODELS.iter().map(|model| model.bus)
    }

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        self.model().name
    }

    /// The wiring of its usual board, which is taken if none is given.
    pub fn wiring(self) -> Wiring {
        self.model().wiring
    }

    pub(in crate::capture) fn model(self) -> &'static Model {
        &MODELS[self as usize]
    }
}

impl Model {
    /// One name for each pin.
    pub fn pin_names(&self) -> Vec<&'static str> {
        self.pins.iter().map(|names| names[0]).collect()
    }
}

impl fmt::Display for Bus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
