//! What the decoder has to say besides readings.

use std::{fmt, ops::Range};

use super::rate::Rate;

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
