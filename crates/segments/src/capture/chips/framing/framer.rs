//! What every kind of framing does.

use crate::capture::{chips::chip::Token, levels::Span};

/// Takes a token and its time in ticks.
pub(in crate::capture) type Sink<'a> = dyn FnMut(u64, Token) + 'a;

pub(in crate::capture) trait Framer {
    fn push(&mut self, span: &Span, found: &mut Sink);
    /// Whether the capture ends inside a write.
    fn is_in_write(&self) -> bool;
    /// Bits a second, where the reader has to know that.
    fn baud(&self) -> Option<u32> {
        None
    }
}
