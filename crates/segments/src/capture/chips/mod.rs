//! Driver chips: edges to bytes, and bytes to what is in a chip's memory. A chip is one file and one row of [`table`].

mod board;
mod chip;
mod faults;
mod frames;
mod framing;
mod hc595;
mod ht1621;
mod ht16k33;
mod max7219;
mod table;
mod titan;
mod tm1650;

pub(super) use board::Board;
pub(super) use chip::{Chip, Context, Module, Options, Token, Update, Updates};
pub(super) use faults::{Fault, Kind, Tally};
pub(super) use framing::Framer;
pub(super) use max7219::MAX_CHIPS;
pub use table::Bus;
pub(super) use table::{Family, Model, Names};
