//! Readings in order, with equal ones joined and glitches left out.

use std::{collections::VecDeque, fmt};

use smallvec::SmallVec;

use super::{rate::Rate, remark::Remark};
use crate::{Cell, Wiring, words::words};

/// What lasts this many seconds can be seen, and is never a glitch.
const VISIBLE: f64 = 0.02;
/// How many times shorter than both its neighbours a glitch is.
const FAR_SHORTER: u64 = 10;
/// Lines that switch one by one pass through a pattern each.
const LONGEST_RUN: usize = 128;
/// A face with no more digits than this needs no memory of its own.
pub(super) const USUAL_DIGITS: usize = 16;

/// What a display showed for a time. It displays as that text, in which a dark digit is a space.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    start: f64,
    end: f64,
    face: Face,
}

impl Reading {
    /// When it appeared, in seconds.
    pub fn start(&self) -> f64 {
        self.start
    }

    /// When it went, or the capture ended.
    pub fn end(&self) -> f64 {
        self.end
    }

    /// Its digits, from the left. A colon that is an LED of its own is only in the text.
    pub fn cells(&self) -> &[Cell] {
        &self.face.cells
    }

    /// With [`Capture::raw`](crate::Capture::raw), the bytes of the memory or the frame. Otherwise each digit's segments, with `a` lowest.
    pub fn bytes(&self) -> Vec<u8> {
        self.face.cells.iter().map(|cell| cell.bits()).collect()
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.face.cells.iter().enumerate().try_for_each(|(place, cell)| {
            cell.fmt(out)?;
            if place < 64 && self.face.colons >> place & 1 == 1 { out.write_str(":") } else { Ok(()) }
        })
    }
}

/// The whole display at one moment. With no cells, it is not known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Face {
    pub cells: SmallVec<[Cell; USUAL_DIGITS]>,
    pub colons: u64,
}

impl Face {
    /// What `bytes` show. A wiring for more digits finds the rest dark, and one for fewer leaves the rest out.
    pub fn add(&mut self, wiring: &Wiring, bytes: &[u8]) {
        if wiring.digit_count().is_none() && !wiring.flip {
            return bytes.iter().for_each(|&byte| self.cells.push(wiring.cell(byte)));
        }
        let idle = wiring.encode(&[]).into_iter().flatten().enumerate();
        let fitted: Vec<u8> = idle.map(|(at, dark)| bytes.get(at).copied().unwrap_or(dark)).collect();
        self.cells.extend(wiring.decode(if fitted.is_empty() { bytes } else { &fitted }).into_iter().flatten());
    }

    pub fn is_dark(&self) -> bool {
        self.colons == 0 && self.cells.iter().all(|&cell| cell == Cell::DARK)
    }

    #[inline]
    fn looks_like(&self, other: &Self) -> bool {
        if self.cells.len() == other.cells.len() {
            return self.colons == other.colons && self.cells.iter().zip(&other.cells).all(|(own, other)| own == other);
        }
        self.is_dark() && other.is_dark() && self.cells.is_empty() == other.cells.is_empty()
    }

    /// Whether it lights nothing that is dark both before and after.
    fn lies_between(&self, before: &Self, after: &Self) -> bool {
        let either = before.cells.iter().zip(&after.cells).map(|(before, after)| before.bits() | after.bits());
        self.cells.iter().zip(either).all(|(cell, either)| cell.bits() & !either == 0)
    }
}

struct Shown {
    start: u64,
    end: u64,
    face: Face,
}

impl Shown {
    fn length(&self) -> u64 {
        self.end - self.start
    }
}

/// What has been left out. Times are in ticks.
struct Glitches {
    count: u64,
    longest: u64,
    first: u64,
}

impl Glitches {
    fn notice(&self, rate: Rate) -> Remark {
        let count = self.count;
        let noun = if count == 1 { "glitch" } else { "glitches" };
        let longest = rate.spelt(self.longest);
        let first = rate.spelt(self.first);
        let text = words!(
            "left out {count} {noun} of up to {longest}, the first at {first}",
            "已略去 {count} 个毛刺，最长 {longest}，第一个在 {first} 处"
        );
        Remark::new("glitches", text)
    }
}

pub(super) struct Timeline {
    pub ready: Vec<Reading>,
    rate: Rate,
    visible: u64,
    min_time: Option<u64>,
    current: Option<Shown>,
    /// Readings that a longer one may yet show to be glitches, and the one before them.
    held: VecDeque<Shown>,
    is_at_start: bool,
    glitches: Option<Glitches>,
}

impl Timeline {
    pub fn new(rate: Rate, min_time: Option<f64>) -> Self {
        Self {
            ready: Vec::new(),
            rate,
            visible: rate.ticks(VISIBLE),
            min_time: min_time.map(|seconds| rate.ticks(seconds)),
            current: None,
            held: VecDeque::new(),
            is_at_start: true,
            glitches: None,
        }
    }

    /// The display shows `face` from `start` on.
    pub fn show(&mut self, start: u64, face: Face) {
        if self.current.as_ref().is_some_and(|current| current.face.looks_like(&face)) {
            return;
        }
        let start = start.max(self.current.as_ref().map_or(0, |current| current.start));
        let ended = self.current.replace(Shown { start, end: start, face });
        if let Some(ended) = ended.filter(|ended| ended.start < start) {
            self.settle(Shown { end: start, ..ended }, start - ended.start);
        }
    }

    /// `weight` is how long `shown` counts as.
    fn settle(&mut self, shown: Shown, weight: u64) {
        if self.min_time.is_some_and(|least| weight < least) {
            if let Some(before) = self.held.back_mut() {
                before.end = shown.end;
            }
            return self.count_glitch(&shown);
        }
        let kept = if self.min_time.is_some() { self.held.len() } else { self.before_glitches(&shown.face, weight) };
        if kept < self.held.len() {
            self.held.split_off(kept).iter().for_each(|glitch| self.count_glitch(glitch));
        }
        match self.held.back_mut() {
            Some(before) if before.face.looks_like(&shown.face) => before.end = shown.end,
            before => {
                if let Some(before) = before {
                    before.end = shown.start;
                }
                self.held.push_back(shown);
            }
        }
        self.release(if weight >= self.visible || self.min_time.is_some() { 1 } else { LONGEST_RUN });
    }

    /// How many of the held readings stand before the run of glitches that leads into `face`, if there is one.
    fn before_glitches(&self, face: &Face, weight: u64) -> usize {
        let mut kept = self.held.len();
        let mut longest = 0;
        for first in (0..self.held.len()).rev() {
            let shown = &self.held[first];
            longest = shown.length().max(longest);
            let bar = longest.saturating_mul(FAR_SHORTER);
            if bar > weight || longest >= self.visible {
                break;
            }
            let before = first.checked_sub(1).map(|before| &self.held[before]);
            let is_passing = |glitch: &Shown| glitch.face.lies_between(&before.unwrap_or(shown).face, face);
            if before.map_or(self.is_at_start, |before| before.length() >= bar)
                && self.held.range(first..).filter(|glitch| !is_passing(glitch)).count() <= 3
            {
                kept = first;
            }
        }
        kept
    }

    fn count_glitch(&mut self, glitch: &Shown) {
        if !glitch.face.cells.is_empty() {
            let glitches = self.glitches.get_or_insert(Glitches { count: 0, longest: 0, first: glitch.start });
            glitches.count += 1;
            glitches.longest = glitches.longest.max(glitch.length());
        }
    }

    fn release(&mut self, keep: usize) {
        while self.held.len() > keep {
            if let Some(Shown { start, end, face }) = self.held.pop_front()
                && !face.cells.is_empty()
            {
                self.ready.push(Reading { start: self.rate.seconds(start), end: self.rate.seconds(end), face });
            }
            self.is_at_start = false;
        }
    }

    pub fn finish(&mut self, end: u64) -> Option<Remark> {
        if let Some(last) = self.current.take() {
            // A dump that ends at its last change does not say how long that lasted.
            let length = end.saturating_sub(last.start);
            let longest = self.held.iter().map(Shown::length).max().unwrap_or_default();
            self.settle(Shown { end: last.start + length, ..last }, if length == 0 { longest } else { length });
        }
        self.release(0);
        self.glitches.as_ref().map(|glitches| glitches.notice(self.rate))
    }
}
