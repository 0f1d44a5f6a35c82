//! Shift registers that light one digit at a time. A reading counts once two scans in a row agree on it.

use crate::{
    capture::chips::{
        chip::{Context, Module, is_numeral},
        faults::{Fault, Kind},
    },
    language::Phrase,
};

/// One write in this many may select several digits, as a test of the lamps does.
const WRITES_PER_CROWDED: usize = 10;
/// Up to three registers may hold selects.
const MOST_REGISTERS: usize = 4;
/// A scan has stopped if no digit is selected for this many times the longest wait between two turns so far.
const STOPPED_RATIO: u64 = 8;

const UNSTEADY: Fault = Fault::Other {
    code: "unsteady",
    text: Phrase::new(
        "the display changed too fast for a scan to confirm it, and has no reading",
        "显示内容变化太快，来不及确认，因此没有读数",
    ),
    kind: Kind::Board,
};

/// Which register does what.
#[derive(Clone, Copy)]
pub(super) struct Split {
    are_segments_first: bool,
    /// The selects' bits, and what they are while none is active.
    selects: u32,
    idle: u32,
    /// The segments' byte that lights nothing.
    dark: u8,
}

impl Split {
    /// `None` unless some bits of the writes are active one at a time.
    pub fn learn(writes: &[Vec<u8>]) -> Option<Self> {
        if !(2..=MOST_REGISTERS).contains(&writes.first()?.len()) {
            return None;
        }
        let mut splits = [true, false].into_iter().flat_map(|are_segments_first| {
            let blank = Self { are_segments_first, selects: u32::MAX, idle: 0, dark: 0 };
            let words = || writes.iter().map(|write| blank.active(write));
            let selects = words().fold(0, |any, word| any | word) & !words().fold(u32::MAX, |all, word| all & word);
            // Two selects take turns at either level. Then the bits that are not used are taken to be idle.
            let is_mostly_high = words().all(|word| word & !selects != 0);
            let idles = if is_mostly_high { [selects, 0] } else { [0, selects] };
            idles.map(|idle| Self { selects, idle, ..blank })
        });
        let takes_turns = |split: &Self| {
            let crowded = writes.iter().filter(|write| split.active(write).count_ones() > 1).count();
            split.selects.count_ones() > 1 && crowded <= writes.len() / WRITES_PER_CROWDED
        };
        let split = splits.find(takes_turns)?;
        let numerals = |dark: u8| writes.iter().filter(|write| is_numeral(split.segments(write) ^ dark)).count();
        Some(Self { dark: if numerals(u8::MAX) > numerals(0) { u8::MAX } else { 0 }, ..split })
    }

    fn segments(&self, write: &[u8]) -> u8 {
        write[if self.are_segments_first { 0 } else { write.len() - 1 }]
    }

    fn active(&self, write: &[u8]) -> u32 {
        let selects = if self.are_segments_first { &write[1..] } else { &write[..write.len() - 1] };
        (selects.iter().fold(0, |word, &byte| word << 8 | u32::from(byte)) ^ self.idle) & self.selects
    }

    /// The highest select is the leftmost.
    fn digit(&self, active: u32) -> usize {
        (self.selects >> active.trailing_zeros()).count_ones() as usize - 1
    }

    fn blank(&self) -> Vec<u8> {
        vec![self.dark; self.selects.count_ones() as usize]
    }
}

/// One turn of each digit that is not skipped.
#[derive(Clone)]
struct Round {
    start: u64,
    bytes: Vec<u8>,
    visited: u32,
}

pub(super) struct Scan {
    split: Split,
    round: Round,
    last_round: Option<Round>,
    shown: Option<Vec<u8>>,
    /// The rounds since the last that was confirmed.
    unconfirmed: Vec<Vec<u8>>,
    /// The digit that was selected last, and when.
    last_turn: Option<(u32, u64)>,
    longest_wait: u64,
}

impl Scan {
    pub fn new(split: Split) -> Self {
        let round = Round { start: 0, bytes: split.blank(), visited: 0 };
        Self { split, round, last_round: None, shown: None, unconfirmed: Vec::new(), last_turn: None, longest_wait: 0 }
    }

    pub fn latch(&mut self, write: &[u8], context: &mut Context) {
        let active = self.split.active(write);
        let segments = self.split.segments(write);
        if !active.is_power_of_two() {
            return;
        }
        let digit = self.split.digit(active);
        self.notice_stop(context);
        let last_turn = self.last_turn.replace((active, context.time));
        self.longest_wait = self.longest_wait.max(last_turn.map_or(0, |(_, time)| context.time - time));
        // A digit is blanked within its own turn, against ghosts or to dim it.
        let is_blanking = segments == self.split.dark || self.round.bytes[digit] == self.split.dark;
        let goes_on = is_blanking && last_turn.is_some_and(|(last, _)| last == active);
        if self.round.visited & active != 0 && !goes_on {
            self.end_round(context);
        }
        if self.round.visited == 0 {
            self.round.start = context.time;
        }
        self.round.visited |= active;
        if segments != self.split.dark {
            self.round.bytes[digit] = segments;
        }
    }

    /// A capture of one scan has nothing to confirm it.
    pub fn finish(&mut self, context: &mut Context) {
        self.notice_stop(context);
        if self.round.visited != self.split.selects {
            return;
        }
        if self.last_round.is_none() {
            self.last_round = Some(self.round.clone());
        }
        self.end_round(context);
    }

    /// The display is dark from when the scan stopped.
    fn notice_stop(&mut self, context: &mut Context) {
        let is_long_ago =
            |&mut (_, time): &mut (u32, u64)| context.time - time > self.longest_wait.saturating_mul(STOPPED_RATIO);
        let Some((_, time)) = self.last_turn.take_if(|turn| self.last_round.is_some() && is_long_ago(turn)) else {
            return;
        };
        self.end_round(context);
        context.publish(time + self.longest_wait, vec![Module::bare(&self.split.blank())]);
        *self = Self { longest_wait: self.longest_wait, ..Self::new(self.split) };
    }

    fn end_round(&mut self, context: &mut Context) {
        let round = std::mem::replace(&mut self.round, Round { start: 0, bytes: self.split.blank(), visited: 0 });
        let Some(last) = self.last_round.replace(round.clone()) else { return };
        if self.shown.as_ref() == Some(&last.bytes) && self.unconfirmed.is_empty() {
            return;
        }
        if last.bytes != round.bytes {
            // One round may lie between two readings. A second means that a reading was missed.
            if self.unconfirmed.len() == 1 {
                context.fault(UNSTEADY);
                context.publish(last.start, Vec::new());
            }
            self.unconfirmed.extend((self.unconfirmed.len() < 2).then_some(last.bytes));
            return;
        }
        if let ([between], Some(before)) = (&self.unconfirmed[..], &self.shown) {
            let is_mixed = between
                .iter()
                .zip(before.iter().zip(&round.bytes))
                .all(|(byte, (old, new))| byte == old || byte == new);
            if !is_mixed {
                context.fault(UNSTEADY);
            }
        }
        self.unconfirmed.clear();
        context.publish(last.start, vec![Module::bare(&round.bytes)]);
        self.shown = Some(round.bytes);
    }
}
