//! Harmonicas, and songs for them.
#![allow(dead_code)]

mod contest;
mod harp;
mod message;
mod song;
mod source;

pub use contest::breaths;
pub use harp::{Allow, Breath, Harp, HarpKey, Hole, Style, Technique};
pub use message::{Lang, Message};
pub use source::{Encoding, Place, Source, fold};
