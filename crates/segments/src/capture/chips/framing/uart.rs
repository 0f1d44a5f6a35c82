//! One line with no clock: a start bit, eight bits from the lowest, perhaps a parity bit, and a stop bit.

use super::{
    framer::{Framer, Sink},
    pauses::pause,
};
use crate::{
    capture::{
        bits::has,
        chips::{
            chip::{Options, Token},
            faults::Fault,
        },
        levels::Span,
        quantile::quantile,
        rate::Rate,
    },
    language::Phrase,
};

const USUAL_BAUDS: [u32; 16] = [
    300, 600, 1200, 2400, 4800, 9600, 14_400, 19_200, 28_800, 38_400, 57_600, 115_200, 230_400, 250_000, 460_800,
    921_600,
];
/// A measured rate that is within this share of a usual one is that.
const BAUD_TOLERANCE: f64 = 0.025;
/// The quantile of the pulses' lengths that is taken for one bit. It passes over a few spikes.
const SHORTEST_QUANTILE: f64 = 0.03;
/// The most equal bits in a row: a start bit, eight zeros and a parity bit.
const LONGEST_RUN: f64 = 10.0;
/// From the start of one byte to that of the next, a pause is at least this many bits.
const PAUSE_BITS: f64 = 30.0;

const BAD_BYTE: Fault = Fault::broken(
    "framing-error",
    Phrase::new(
        "a byte has no stop bit or the wrong parity, and its frame is left out",
        "有字节缺少停止位或校验位不对，所在的帧已略去",
    ),
);

#[derive(Clone, Copy)]
enum Parity {
    None,
    Even,
    Odd,
}

/// A byte that is on its way.
#[derive(Clone, Copy)]
struct Open {
    start: u64,
    /// The bits so far, from the start bit up.
    bits: u16,
    count: u8,
}

#[derive(Clone)]
pub(super) struct Uart {
    line: usize,
    /// Whether the line idles low, as it does behind an inverting driver.
    is_inverted: bool,
    parity: Parity,
    baud: u32,
    bit_ticks: f64,
    pause: u64,
    was_idle: bool,
    open: Option<Open>,
    /// The start of the last byte, until a pause has followed it.
    last_start: Option<u64>,
}

/// The ticks for which the line stayed high, and low, without the first stretch and the last.
fn pulses(line: usize, spans: &[Span]) -> [Vec<u64>; 2] {
    let edges = spans.array_windows().filter(|[span, next]| has(span.levels.low ^ next.levels.low, line));
    let edges: Vec<&Span> = edges.map(|[_, next]| next).collect();
    let mut pulses = [Vec::new(), Vec::new()];
    for [edge, next] in edges.array_windows() {
        pulses[usize::from(has(edge.levels.low, line))].push(next.start - edge.start);
    }
    pulses
}

/// From the shortest pulses, made exact by all those that are a few bits long.
fn measured_baud(pulses: &[u64], rate: Rate) -> u32 {
    let mut bit = quantile(pulses.iter().copied(), SHORTEST_QUANTILE).unwrap_or(1).max(1) as f64;
    for longest in [2.0, LONGEST_RUN] {
        let runs =
            pulses.iter().map(|&ticks| ticks as f64).filter(|ticks| (1.0..=longest).contains(&(ticks / bit).round()));
        let bits: f64 = runs.clone().map(|ticks| (ticks / bit).round()).sum();
        bit = if bits > 0.0 { runs.sum::<f64>() / bits } else { bit };
    }
    let baud = rate.0 / bit;
    let is_near = |usual: &u32| (f64::from(*usual) / baud - 1.0).abs() < BAUD_TOLERANCE;
    USUAL_BAUDS.into_iter().find(is_near).unwrap_or(baud.round() as u32)
}

impl Uart {
    /// The line idles at the level that it stays at for longest, and the parity is the one with the fewest errors.
    pub fn learn(line: usize, spans: &[Span], rate: Rate, options: &Options) -> Self {
        let [high, low] = pulses(line, spans);
        let baud = options.baud.unwrap_or_else(|| measured_baud(&[&high[..], &low].concat(), rate)).max(1);
        let bit_ticks = rate.0 / f64::from(baud);
        let stays = spans.chunk_by(|span, next| !has(span.levels.low ^ next.levels.low, line));
        let longest = stays.max_by_key(|stay| stay.iter().map(Span::length).sum::<u64>());
        let is_inverted = longest.is_some_and(|stay| has(stay[0].levels.low, line));
        let trial = |parity| {
            let pause = u64::MAX;
            let fresh = Self {
                line,
                is_inverted,
                parity,
                baud,
                bit_ticks,
                pause,
                was_idle: false,
                open: None,
                last_start: None,
            };
            let mut running = fresh.clone();
            let mut starts = Vec::new();
            let mut errors = 0;
            for span in spans {
                running.push(span, &mut |time, token| {
                    if token == Token::Broken(BAD_BYTE) { errors += 1 } else { starts.push(time) }
                });
            }
            (errors, fresh, starts)
        };
        let [none, even, odd] = [Parity::None, Parity::Even, Parity::Odd].map(trial);
        let (_, uart, starts) =
            [even, odd].into_iter().fold(none, |best, other| if other.0 < best.0 { other } else { best });
        let wanted = options.frame_length.unwrap_or(2);
        Self { pause: pause(&starts, (PAUSE_BITS * bit_ticks) as u64, wanted, rate), ..uart }
    }

    fn bits_in_byte(&self) -> u8 {
        if matches!(self.parity, Parity::None) { 10 } else { 11 }
    }

    fn token(&self, Open { bits, count, .. }: Open) -> Token {
        let ones = (bits >> 1 & 0x1FF).count_ones();
        let has_parity = match self.parity {
            Parity::None => true,
            Parity::Even => ones % 2 == 0,
            Parity::Odd => ones % 2 == 1,
        };
        let is_framed = bits & 1 == 0 && bits >> (count - 1) == 1;
        if is_framed && has_parity { Token::Byte((bits >> 1) as u8) } else { Token::Broken(BAD_BYTE) }
    }
}

impl Framer for Uart {
    fn push(&mut self, span: &Span, found: &mut Sink) {
        let is_idle = has(span.levels.low, self.line) == self.is_inverted;
        if std::mem::replace(&mut self.was_idle, is_idle) && !is_idle && self.open.is_none() {
            self.open = Some(Open { start: span.start, bits: 0, count: 0 });
        }
        // Each bit is read in its middle.
        let is_due = |open: &Open| (f64::from(open.count) + 0.5) * self.bit_ticks < (span.end - open.start) as f64;
        while let Some(Open { start, bits, count }) = self.open.filter(is_due) {
            let open = Open { start, bits: bits | u16::from(is_idle) << count, count: count + 1 };
            self.open = Some(open).filter(|open| open.count < self.bits_in_byte());
            if self.open.is_none() {
                found(start, self.token(open));
                self.last_start = Some(start);
            }
        }
        if let Some(start) = self.last_start.take_if(|start| self.open.is_none() && span.end - *start > self.pause) {
            found(start, Token::Pause);
        }
    }

    fn is_in_write(&self) -> bool {
        self.open.is_some()
    }

    fn baud(&self) -> Option<u32> {
        Some(self.baud)
    }
}
