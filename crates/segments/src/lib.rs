//! Seven-segment displays: glyphs, wirings and drawing, with no `std` and no allocation.
//!
//! A font table for a board, built while the firmware compiles:
//!
//! ```
//! use reedout_segments::{Font, Wiring};
//!
//! const BOARD: Wiring = Wiring::of("max7219,invert");
//! const DIGITS: [u8; 10] = BOARD.table(Font::STANDARD, b"0123456789");
//!
//! assert_eq!(DIGITS[0], 0x81);
//! assert_eq!(BOARD.cell(DIGITS[7]).to_string(), "7");
//! ```
//!
//! Segments are `a` top, `b` upper right, `c` lower right, `d` bottom, `e` lower left, `f` upper left, `g` middle
//! and `p` the point.
//!
//! Every error and remark is a [`Diagnostic`], with a code and words in English and Chinese.
//!
//! The feature `solve` finds an unknown wiring, has wirings for whole frames, and reads pasted bytes. It needs an
//! allocator. The feature `capture` reads a logic
//! analyser's files, and needs `std`.
#![cfg_attr(not(feature = "capture"), no_std)]

#[cfg(feature = "solve")]
extern crate alloc;

#[cfg(feature = "solve")]
mod any_wiring;
mod blocks;
#[cfg(feature = "solve")]
mod broken;
#[cfg(feature = "capture")]
mod capture;
#[cfg(feature = "solve")]
mod caution;
mod cell;
mod font;
#[cfg(feature = "solve")]
mod frame;
mod glyphs;
mod language;
#[cfg(feature = "solve")]
mod lcd;
mod panel;
#[cfg(feature = "solve")]
mod pasted;
#[cfg(feature = "solve")]
mod solve;
mod text;
mod wiring;
#[cfg(feature = "solve")]
mod words;

#[cfg(feature = "solve")]
pub use any_wiring::AnyWiring;
pub use blocks::Blocks;
#[cfg(feature = "capture")]
pub use capture::{Bus, Capture, Event, Finding, Reading, Remark, Remedy, Role};
#[cfg(feature = "solve")]
pub use caution::Caution;
pub use cell::{Cell, Segment};
pub use font::Font;
#[cfg(feature = "solve")]
pub use frame::{Checksum, FrameWiring, Method, Mismatch};
pub use language::{Diagnostic, Language};
#[cfg(feature = "solve")]
pub use lcd::{LcdError, LcdInput};
pub use panel::{Panel, Shape};
#[cfg(feature = "solve")]
pub use pasted::{BytesError, pasted_bytes};
#[cfg(feature = "solve")]
pub use solve::{Conflict, FrameSolution, Observation, Solution};
pub use text::{Cells, Text, TextError};
pub use wiring::{LengthError, Wiring, WiringError};
