//! What a display showed, and when, from a capture of its pins.
//!
//! A reader turns the file into the levels of some lines over time. The first stretch is held back to learn from:
//! polarities, the scan's pace, the number of chips. Then that stretch and the rest stream through one decoder.

mod bus;
mod direct;
mod pins;
mod rate;
mod read;
mod remark;
mod session;
mod signals;
mod timeline;

use std::{
    io::{Read, Seek},
    ops::ControlFlow,
};

pub use bus::Bus;
pub use remark::Remark;
pub use timeline::Reading;

use crate::{Cell, Wiring};

/// How to read a capture. What is left out is found from the names of the channels and from what they do.
///
/// ```
/// use std::{io::Cursor, ops::ControlFlow};
/// use reedout_segments::{Capture, Event};
///
/// let vcd = "$timescale 1 ms $end $var wire 7 ! seg $end $enddefinitions $end #0 b110 ! #500 b1011011 ! #900";
/// let mut shown = Vec::new();
/// Capture::default().read(Cursor::new(vcd), |event| {
///     if let Event::Reading(reading) = event {
///         shown.push((reading.start(), reading.to_string()));
///     }
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(shown, [(0.0, "1".to_owned()), (0.5, "2".to_owned())]);
/// # Ok::<(), reedout_segments::Remark>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Capture {
    /// The driver chip whose bus was captured.
    pub bus: Option<Bus>,
    /// Pairs of a bus's pin, such as `clk`, and its channel.
    pub pins: Vec<(String, String)>,
    /// How many MAX7219s are chained.
    pub chips: Option<usize>,
    /// The segments' channels, from bit 0 up. A vector stands for its bits, and `-` for a line that was not probed.
    pub segments: Vec<String>,
    /// The digit selects' channels, from left to right. A vector's highest bit is the leftmost.
    pub digits: Vec<String>,
    /// Whether a high level lights a segment.
    pub segments_high: Option<bool>,
    /// Whether a high level selects a digit.
    pub digits_high: Option<bool>,
    /// How the lines, or the bytes in a chip, reach the LEDs.
    pub wiring: Option<Wiring>,
    /// The first reading, from which to work out which line is which, or a chip's wiring.
    pub shows: Option<Vec<Cell>>,
    /// Seconds below which a reading is a glitch, in place of comparing it with its neighbours.
    pub min_time: Option<f64>,
}

/// Something to pass on to the user.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// What the display showed next.
    Reading(&'a Reading),
    /// What was chosen or measured.
    Notice(Remark),
    /// What was doubtful or broken.
    Warning(Remark),
    /// Nothing, but work is going on.
    Progress,
}

impl Capture {
    /// Reads a VCD, sigrok `.sr` or CSV file in one pass, until it ends or `tell` says to stop. `input` may fail to seek.
    ///
    /// # Errors
    /// If the file is damaged or the display's pins cannot be found. The readings up to the damage are still told.
    pub fn read(&self, input: impl Read + Seek, mut tell: impl FnMut(Event) -> ControlFlow<()>) -> Result<(), Remark> {
        let mut session = session::Session::new(self, &mut tell);
        let outcome = read::read(input, &mut session);
        session.finish(outcome)
    }
}

/// One bit for each line. A line that is in neither is floating or unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Levels {
    high: u64,
    low: u64,
}

impl Levels {
    fn at(self, high: bool) -> u64 {
        if high { self.high } else { self.low }
    }
}

/// A time, in ticks, during which no line changes.
#[derive(Clone, Copy, Debug)]
struct Span {
    start: u64,
    end: u64,
    levels: Levels,
}

/// The positions of the bits that are set.
fn bits(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

fn mask_of(lines: impl IntoIterator<Item = usize>) -> u64 {
    lines.into_iter().fold(0, |mask, line| mask | 1 << line)
}
