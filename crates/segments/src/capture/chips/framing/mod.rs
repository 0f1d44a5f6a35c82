//! From edges to bytes.

mod clocked;
mod framer;
mod pauses;
mod synchronous;
mod uart;

pub(in crate::capture) use framer::Framer;
pub(in crate::capture) use synchronous::Clocking;

use super::chip::Options;
use crate::capture::{levels::Span, rate::Rate};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::capture) enum Protocol {
    /// A clock and data, with something that marks the start of a write.
    Synchronous(Clocking),
    /// A clock and data, with nothing but pauses.
    Clocked,
    Uart,
}

impl Protocol {
    /// `pins` are the lines of its clock, data and select, as far as it has them. Its pace is learnt from `spans`.
    pub fn framer(self, pins: &[usize], spans: &[Span], rate: Rate, options: &Options) -> Box<dyn Framer> {
        match self {
            Self::Synchronous(clocking) => Box::new(synchronous::Synchronous::new(clocking, pins)),
            Self::Clocked => Box::new(clocked::Clocked::learn(pins, spans, rate, options)),
            Self::Uart => Box::new(uart::Uart::learn(pins[0], spans, rate, options)),
        }
    }
}
