//! Taking a chip through a capture.

use crate::capture::{
    chips::{Chip, Context, Framer, Options, Tally, Token, Updates},
    decoder::Setting,
    levels::Span,
    plan::Hookup,
    quantile::{MEDIAN, quantile},
    rate::Rate,
};

/// Writes that are closer than this many seconds are one update, however fast the bus is.
const UPDATE_GAP: f64 = 0.005;
/// A slow bus takes longer from one digit to the next. It has paused after this many times the usual wait.
const PAUSE_IN_WAITS: f64 = 2.5;
/// Digits that follow each other more slowly than this many seconds, beyond their bits, are meant to be seen so.
const SLOWEST_WAIT: f64 = 0.03;
/// The most edges that writing one digit takes, with its commands.
const EDGES_FOR_A_DIGIT: u64 = 128;

/// What a first pass over the start of the capture has taught: the number of chips, the length of a frame, the pace.
pub(super) struct Lesson<'a> {
    hookup: &'a Hookup,
    spans: &'a [Span],
    options: Options,
    rate: Rate,
    learner: Box<dyn Chip>,
    gap: u64,
}

impl<'a> Lesson<'a> {
    pub fn learn(hookup: &'a Hookup, spans: &'a [Span], setting: &Setting) -> Self {
        let capture = setting.capture;
        let rate = setting.header.rate;
        let options = Options {
            chips: capture.chips,
            code_b: capture.code_b,
            baud: capture.baud,
            frame_length: capture.given_wiring().and_then(|wiring| wiring.byte_count()),
            frame: capture.frame.clone(),
            is_raw: capture.raw,
        };
        let model = hookup.bus.model();
        let framer = model.protocol.framer(&hookup.pins, spans, rate, &options);
        let least_gap = rate.ticks(UPDATE_GAP).max(1);
        let first = Run::new(framer, (model.start)(&options), least_gap).through(spans);
        let edge = quantile(spans.iter().map(Span::length), MEDIAN).unwrap_or_default();
        let slowest = rate.ticks(SLOWEST_WAIT).saturating_add(edge.saturating_mul(EDGES_FOR_A_DIGIT));
        let wait = quantile(first.updates.waits.iter().copied(), MEDIAN).filter(|&wait| wait <= slowest);
        let gap = least_gap.max((PAUSE_IN_WAITS * wait.unwrap_or_default() as f64) as u64);
        Self { hookup, spans, options, rate, learner: first.chip, gap }
    }

    /// The chip as it was before the capture.
    pub fn start(&self) -> Run {
        let framer = self.hookup.bus.model().protocol.framer(&self.hookup.pins, self.spans, self.rate, &self.options);
        Run::new(framer, self.learner.restarted(), self.gap)
    }
}

pub(super) struct Run {
    pub framer: Box<dyn Framer>,
    pub chip: Box<dyn Chip>,
    pub updates: Updates,
    pub tally: Tally,
    /// The times of the last change, and of the end of what has been fed.
    last_change: u64,
    end: u64,
}

impl Run {
    fn new(framer: Box<dyn Framer>, chip: Box<dyn Chip>, gap: u64) -> Self {
        Self { framer, chip, updates: Updates::with_gap(gap), tally: Tally::default(), last_change: 0, end: 0 }
    }

    pub fn feed(&mut self, span: &Span) {
        self.last_change = span.start;
        self.end = span.end;
        self.framer.push(span, &mut |time, token| {
            if let Token::Broken(fault) = token {
                self.tally.add(fault, time);
            }
            self.chip.take(token, &mut Context { time, updates: &mut self.updates, tally: &mut self.tally });
        });
    }

    /// Finishes the last update, unless it is only half written.
    pub fn finish(&mut self) {
        self.chip.take(Token::End, &mut Context { time: self.end, updates: &mut self.updates, tally: &mut self.tally });
        if !self.ends_in_mid_update() {
            self.updates.finish(&*self.chip);
        }
    }

    /// After all of `spans`, and their end.
    pub fn through(mut self, spans: &[Span]) -> Self {
        spans.iter().for_each(|span| self.feed(span));
        self.finish();
        self
    }

    /// Whether the capture ends in an update that has rewritten only some digits, which would mix two readings.
    fn ends_in_mid_update(&self) -> bool {
        let Updates { last_write, gap, written, assumed, most_written, .. } = &self.updates;
        let is_recent = last_write.is_some_and(|last| self.last_change - last < *gap);
        let has_shown_something = assumed.is_some();
        self.framer.is_in_write() && is_recent && has_shown_something && (1..*most_written).contains(&written.len())
    }
}
