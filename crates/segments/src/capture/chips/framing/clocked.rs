//! A clock and a data line, with frames told by pauses. Bits make bytes from the highest.

use super::{
    framer::{Framer, Sink},
    pauses::pause,
};
use crate::capture::{
    bits::has,
    chips::{
        chip::{Options, Token},
        faults::Fault,
    },
    levels::Span,
    quantile::{MEDIAN, quantile},
    rate::Rate,
};

/// A pause is at least this many of the clock's periods.
const PAUSE_PERIODS: u64 = 4;

pub(super) struct Clocked {
    clock: usize,
    data: usize,
    /// Whether the data is read as the clock rises, or as it falls.
    reads_on_rise: bool,
    pause: u64,
    /// Whether the clock and the data were high.
    before: Option<[bool; 2]>,
    last_edge: u64,
    /// In this frame.
    bits: usize,
    byte: u8,
}

impl Clocked {
    /// The data changes while the clock is at one level, and is read as it leaves that.
    pub fn learn(pins: &[usize], spans: &[Span], rate: Rate, options: &Options) -> Self {
        let clock = pins[0];
        let data = pins[1];
        let changes = |line: usize| {
            spans.array_windows().filter(move |[span, next]| has(span.levels.low ^ next.levels.low, line))
        };
        let while_low = changes(data).filter(|[_, next]| has(next.levels.low, clock)).count();
        let reads_on_rise = 2 * while_low >= changes(data).count();
        let edges = changes(clock).filter(|[_, next]| has(next.levels.low, clock) != reads_on_rise);
        let times: Vec<u64> = edges.map(|[_, next]| next.start).collect();
        let period = quantile(times.array_windows().map(|[time, next]| next - time), MEDIAN).unwrap_or_default();
        let bits_wanted = 8 * options.frame_length.unwrap_or(2) - 7;
        let pause = pause(&times, period.saturating_mul(PAUSE_PERIODS), bits_wanted, rate);
        Self { clock, data, reads_on_rise, pause, before: None, last_edge: 0, bits: 0, byte: 0 }
    }

    /// A last byte that is not full is filled with zeros.
    fn end_frame(&mut self, found: &mut Sink) {
        if !self.bits.is_multiple_of(8) {
            found(self.last_edge, Token::Byte(self.byte << (8 - self.bits % 8)));
        }
        found(self.last_edge, Token::Pause);
        self.bits = 0;
    }
}

impl Framer for Clocked {
    fn push(&mut self, span: &Span, found: &mut Sink) {
        let now @ [clock, data] = [self.clock, self.data].map(|line| !has(span.levels.low, line));
        let [was_clock, was_data] = self.before.replace(now).unwrap_or(now);
        if clock != was_clock && clock == self.reads_on_rise {
            self.byte = self.byte << 1 | u8::from(data);
            self.bits += 1;
            self.last_edge = span.start;
            if self.bits.is_multiple_of(8) {
                found(span.start, Token::Byte(self.byte));
            }
        }
        if data != was_data && clock == self.reads_on_rise && !self.bits.is_multiple_of(8) {
            found(span.start, Token::Broken(Fault::Unlike));
        }
        if self.bits > 0 && span.end - self.last_edge > self.pause {
            self.end_frame(found);
        }
    }

    fn is_in_write(&self) -> bool {
        !self.bits.is_multiple_of(8)
    }
}
