//! What the decoder has to say besides readings.

use std::{fmt, ops::Range};

use super::{finding::Finding, remedy::Remedy};
use crate::{Caution, Diagnostic, Language, words::Words};

/// A notice, warning or error about a capture. Names in it come from the file, so clean it before a terminal sees it.
///
/// Its words are whole as they are. A front end that has controls for the fields of a [`Capture`](crate::Capture) can
/// name them instead, by wording the [`finding`](Self::finding) and the [`remedy`](Self::remedy) itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    code: &'static str,
    text: Words,
    finding: Option<Finding>,
    hint: Option<Words>,
    remedy: Option<Remedy>,
    place: Option<Place>,
    is_warning: bool,
}

/// Where in a text file something is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub line_number: u64,
    pub line: String,
    /// The bytes of `line` to mark.
    pub mark: Range<usize>,
}

impl Remark {
    /// A notice, or an error if it is returned as one.
    pub(super) fn new(code: &'static str, text: Words) -> Self {
        Self(Box::new(Parts { code, text, finding: None, hint: None, remedy: None, place: None, is_warning: false }))
    }

    pub(super) fn of(finding: Finding) -> Self {
        let mut remark = Self::new(finding.code(), finding.text());
        remark.0.finding = Some(finding);
        remark
    }

    pub(super) fn of_caution(caution: Caution) -> Self {
        Self::warning(caution.code(), caution.text).with_hint(caution.hint)
    }

    pub(super) fn warning(code: &'static str, text: Words) -> Self {
        Self::new(code, text).into_warning()
    }

    pub(super) fn into_warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    /// For advice that is the same in every front end.
    pub(super) fn with_hint(mut self, hint: impl Into<Words>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub(super) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.hint = Some(remedy.hint());
        self.0.remedy = Some(remedy);
        self
    }

    pub(super) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub(super) fn is_warning(&self) -> bool {
        self.0.is_warning
    }

    /// What its text says, where that speaks of how the capture is read.
    pub fn finding(&self) -> Option<&Finding> {
        self.0.finding.as_ref()
    }

    /// What to do about it, in English.
    pub fn hint(&self) -> Option<&str> {
        self.hint_in(Language::English)
    }

    /// What its hint says, where that is to read the capture in another way.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.0.remedy.as_ref()
    }

    /// The number of the line that it is about, the line, and the bytes of it to mark.
    pub fn place(&self) -> Option<(u64, &str, Range<usize>)> {
        self.0.place.as_ref().map(|place| (place.line_number, place.line.as_str(), place.mark.clone()))
    }
}

impl Diagnostic for Remark {
    fn code(&self) -> &'static str {
        self.0.code
    }

    fn text_in(&self, language: Language) -> impl fmt::Display {
        self.0.text.get(language)
    }

    fn hint_in(&self, language: Language) -> Option<&str> {
        self.0.hint.as_ref().map(|hint| hint.get(language))
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.text.english)
    }
}

impl std::error::Error for Remark {}
