//! Words in both languages.

use crate::Lang;

/// Words in English and, where they concern a learner, in Chinese.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words {
    pub english: String,
    pub chinese: Option<String>,
}

impl Words {
    /// Text from a file, which is the same in both languages.
    pub fn quoted(text: &str) -> Self {
        Self { english: text.to_owned(), chinese: None }
    }

    pub fn get(&self, lang: Lang) -> &str {
        lang.pick(None, self.chinese.as_deref()).unwrap_or(&self.english)
    }
}

/// Makes [`Words`] from one or two format strings, so that a translation stands beside its original.
macro_rules! words {
    ($english:literal $(,)?) => {
        $crate::message::Words { english: format!($english), chinese: None }
    };
    ($english:literal, $chinese:literal $(,)?) => {
        $crate::message::Words { english: format!($english), chinese: Some(format!($chinese)) }
    };
}
pub(crate) use words;

/// A piece of the input, short enough to quote.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

/// "1 note" or "3 notes".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
