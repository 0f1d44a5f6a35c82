//! A display behind a driver chip: edges to bytes, bytes to the chip's memory, and memory to readings.

mod chip;
mod driver;
mod framing;
mod ht16k33;
mod max7219;
mod titan;

use std::fmt;

use chip::Chip;
pub(super) use driver::decoder;
use framing::Protocol;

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
}

const CLOCK: &[&str] = &["clk", "sck", "sclk", "scl", "clock"];
const DATA: &[&str] = &["dio", "din", "mosi", "sda", "data", "sdi", "copi"];

impl Bus {
    /// In the order in which they are recognised by their pins.
    pub(super) const ALL: [Self; 4] = [Self::Tm1638, Self::Max7219, Self::Ht16k33, Self::Tm1637];

    /// The names of its clock, data and select, the data sheet's first.
    pub(super) fn pins(self) -> &'static [&'static [&'static str]] {
        match self {
            Self::Tm1637 => &[CLOCK, DATA],
            Self::Tm1638 => &[CLOCK, DATA, &["stb", "strobe", "cs", "ncs", "csn", "ss"]],
            Self::Max7219 => &[
                CLOCK,
                &["din", "mosi", "data", "sdi", "copi", "dio"],
                &["cs", "load", "ncs", "csn", "ss", "nss", "latch", "enable"],
            ],
            Self::Ht16k33 => &[&["scl", "clk", "sck", "sclk", "clock"], &["sda", "data", "dio"]],
        }
    }

    /// The names that set it apart from the others.
    pub(super) fn telltales(self) -> &'static [&'static [&'static str]] {
        match self {
            Self::Tm1637 => &[&["dio"]],
            Self::Tm1638 => &[&["stb", "strobe"]],
            Self::Max7219 => &[&["din", "mosi"]],
            Self::Ht16k33 => &[&["scl"], &["sda"]],
        }
    }

    fn parts(self, chips: Option<usize>) -> (Protocol, Box<dyn Chip>, Wiring) {
        match self {
            Self::Tm1637 => (Protocol::Tm1637, Box::new(titan::Titan::TM1637), Wiring::STANDARD),
            Self::Tm1638 => (Protocol::Strobed, Box::new(titan::Titan::TM1638), Wiring::STANDARD),
            Self::Max7219 => (Protocol::Latched, Box::new(max7219::Chain::new(chips)), Wiring::of("max7219")),
            Self::Ht16k33 => (Protocol::I2c, Box::<ht16k33::Boards>::default(), Wiring::STANDARD),
        }
    }
}

impl fmt::Display for Bus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_ascii_lowercase())
    }
}
