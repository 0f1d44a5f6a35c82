//! A warning that comes with an answer.

use core::fmt;

use crate::{Diagnostic, Language, words::Words};

/// Something that an answer had to assume, and what to check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caution {
    code: &'static str,
    pub(crate) text: Words,
    pub(crate) hint: Words,
}

impl Caution {
    pub(crate) fn new(code: &'static str, text: Words, hint: Words) -> Self {
        Self { code, text, hint }
    }
}

impl Diagnostic for Caution {
    fn code(&self) -> &'static str {
        self.code
    }

    fn text_in(&self, language: Language) -> impl fmt::Display {
        self.text.get(language)
    }

    fn hint_in(&self, language: Language) -> Option<&str> {
        Some(self.hint.get(language))
    }
}
