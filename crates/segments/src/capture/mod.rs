//! What a display showed, and when, from a capture of its pins.
//!
//! A reader turns the file into the levels of some lines over time. The [`plan`] says which lines, by their names. The
//! first stretch is held back, to check that [`choice`] against what the lines do, and to learn from: polarities, the
//! scan's pace, the number of chips. Then that stretch and the rest stream through one decoder: [`direct`] for a
//! display's own lines, or [`bus`] for one of the [`chips`].

mod bits;
mod bus;
mod chips;
mod choice;
mod decoder;
mod direct;
mod event;
mod finding;
mod health;
mod levels;
mod options;
mod pins;
mod plan;
mod quantile;
mod rate;
mod read;
mod remark;
mod remedy;
mod session;
mod signals;
mod timeline;
mod unknown;

use std::{
    io::{Read, Seek},
    ops::ControlFlow,
};

pub use chips::Bus;
pub use event::Event;
pub use finding::{Finding, Role};
pub use options::Capture;
pub use remark::Remark;
pub use remedy::Remedy;
pub use timeline::Reading;

impl Capture {
    /// Reads a VCD, sigrok `.sr` or CSV file in one pass, until it ends or `tell` says to stop. `input` may fail to seek.
    ///
    /// # Errors
    /// If the file is damaged or the display's pins cannot be found. The readings up to the damage are still told.
    pub fn read(&self, input: impl Read + Seek, mut tell: impl FnMut(Event) -> ControlFlow<()>) -> Result<(), Remark> {
        // Only a serial line has a rate.
        let capture = Self { bus: self.bus.or(self.baud.map(|_| Bus::Uart)), ..self.clone() };
        let mut session = session::Session::new(&capture, &mut tell);
        let outcome = read::read(input, self.encoding.as_deref(), &mut session);
        session.finish(outcome)
    }
}
