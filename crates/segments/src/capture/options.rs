//! What the user says about a capture.

use super::chips::{self, Bus};
use crate::{AnyWiring, Cell, FrameWiring, Wiring};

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
    /// How many MAX7219s or 74HC595s are chained.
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
    /// The encoding of a text file, such as `utf-16le` or `gbk`, in place of UTF-8. A byte-order mark overrides it.
    pub encoding: Option<String>,
    /// Where each segment is in a chip's whole memory, or in a frame. It takes the place of `wiring`.
    pub frame: Option<FrameWiring>,
    /// Whether each reading is a chip's whole memory or a frame, with no wiring, as [`Reading::bytes`](crate::Reading::bytes) gives it.
    pub raw: bool,
    /// Whether a MAX7219 decodes its digits as Code B, whatever the capture has of its set-up.
    pub code_b: Option<bool>,
    /// Bits a second on a serial line.
    pub baud: Option<u32>,
}

impl Capture {
    /// The most `chips` that are followed in a chain.
    pub const MAX_CHIPS: usize = chips::MAX_CHIPS;

    /// Sets `wiring` or `frame`, whichever this is.
    pub fn set_wiring(&mut self, wiring: &AnyWiring) {
        self.wiring = wiring.as_plain().copied();
        self.frame = wiring.as_frame().cloned();
    }

    pub(super) fn given_wiring(&self) -> Option<AnyWiring> {
        self.frame.clone().map(AnyWiring::Frame).or(self.wiring.map(AnyWiring::Plain))
    }
}
