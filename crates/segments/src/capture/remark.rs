//! What the decoder has to say besides readings.

use std::{fmt, ops::Range};

/// A notice, warning or error about a capture. Names in it come from the file, so clean it before a terminal sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    text: String,
    hint: Option<String>,
    place: Option<Box<(u64, String, Range<usize>)>>,
    pub(super) is_warning: bool,
}

impl Remark {
    pub(super) fn new(text: impl ToString) -> Self {
        Self { text: text.to_string(), hint: None, place: None, is_warning: false }
    }

    pub(super) fn warning(text: impl ToString) -> Self {
        Self { is_warning: true, ..Self::new(text) }
    }

    pub(super) fn with_hint(self, hint: impl ToString) -> Self {
        Self { hint: Some(hint.to_string()), ..self }
    }

    pub(super) fn at(self, number: u64, line: String, mark: Range<usize>) -> Self {
        Self { place: Some(Box::new((number, line, mark))), ..self }
    }

    /// What to do about it.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// The number of the line that it is about, the line, and the bytes of it to mark.
    pub fn place(&self) -> Option<(u64, &str, Range<usize>)> {
        self.place.as_deref().map(|(number, line, mark)| (*number, line.as_str(), mark.clone()))
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl std::error::Error for Remark {}

/// Ticks a second.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rate(pub f64);

impl Rate {
    pub fn ticks(self, seconds: f64) -> u64 {
        (seconds * self.0).round() as u64
    }

    pub fn seconds(self, ticks: u64) -> f64 {
        ticks as f64 / self.0
    }

    /// `1.25 ms`.
    pub fn spelt(self, ticks: u64) -> String {
        let seconds = self.seconds(ticks);
        let units = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")];
        let (scale, unit) =
            units.into_iter().find(|(scale, _)| seconds * scale >= 1.0 || ticks == 0).unwrap_or((1e9, "ns"));
        format!("{} {unit}", (seconds * scale * 1e3).round() / 1e3)
    }
}

/// Things that may happen very often, of which only the number and the first time are kept.
#[derive(Default)]
pub(super) struct Tally(Vec<(&'static str, u64, u64)>);

impl Tally {
    pub fn add(&mut self, what: &'static str, time: u64) {
        match self.0.iter_mut().find(|(known, ..)| *known == what) {
            Some((_, count, _)) => *count += 1,
            None => self.0.push((what, 1, time)),
        }
    }

    pub fn warnings(&self, rate: Rate) -> impl Iterator<Item = Remark> {
        self.0.iter().map(move |&(what, count, first)| match count {
            1 => Remark::warning(format!("{what} (at {})", rate.spelt(first))),
            _ => Remark::warning(format!("{what} ({count} times, first at {})", rate.spelt(first))),
        })
    }
}
