//! What we have to tell the user, as data: a code, a place, and words in both languages.

use std::fmt;

use crate::source::Place;

/// A language for headings, advice and messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

impl Lang {
    pub(crate) fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }
}

/// Words in English and, where they concern a learner, in Chinese.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words {
    pub english: String,
    pub chinese: Option<String>,
}

impl Words {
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

/// An error, a warning or a notice. Which of them it is follows from where it is returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    code: &'static str,
    text: Words,
    hint: Option<Words>,
    place: Option<Place>,
}

impl Message {
    pub(crate) fn new(code: &'static str, text: Words) -> Self {
        Self(Box::new(Parts { code, text, hint: None, place: None }))
    }

    pub(crate) fn with_hint(mut self, hint: Words) -> Self {
        self.0.hint = Some(hint);
        self
    }

    pub(crate) fn at(mut self, place: impl Into<Option<Place>>) -> Self {
        self.0.place = place.into();
        self
    }

    /// A lasting name for this kind of message, such as `no-hole`.
    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// What happened. It may quote the input, control characters and all.
    pub fn text(&self, lang: Lang) -> &str {
        self.0.text.get(lang)
    }

    /// What to do about it.
    pub fn hint(&self, lang: Lang) -> Option<&str> {
        self.0.hint.as_ref().map(|hint| hint.get(lang))
    }

    /// Where in the input it happened.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(out, "line {}, column {}: ", place.line(), place.column())?;
        }
        out.write_str(self.text(Lang::English))
    }
}

impl std::error::Error for Message {}

/// Warnings, with only the first few of each kind kept in full, so that a bad file cannot bury the result.
#[derive(Clone, Debug, Default)]
pub(crate) struct Warnings {
    kept: Vec<Message>,
    counts: Vec<(&'static str, usize)>,
}

impl Warnings {
    const KEPT_OF_A_KIND: usize = 5;

    /// `describe` runs only for a warning that is kept.
    pub fn add(&mut self, code: &'static str, describe: impl FnOnce(&'static str) -> Message) {
        let kind = self.counts.iter().position(|(known, _)| *known == code).unwrap_or_else(|| {
            self.counts.push((code, 0));
            self.counts.len() - 1
        });
        self.counts[kind].1 += 1;
        if self.counts[kind].1 <= Self::KEPT_OF_A_KIND {
            self.kept.push(describe(code));
        }
    }

    pub fn push(&mut self, message: Message) {
        self.add(message.code(), |_| message);
    }

    pub fn finish(mut self) -> Vec<Message> {
        for (code, count) in self.counts {
            let more = count.saturating_sub(Self::KEPT_OF_A_KIND);
            if let Some(last) = self.kept.iter_mut().rfind(|message| more > 0 && message.code() == code) {
                let Words { english, chinese } = &mut last.0.text;
                english.push_str(&format!(" (and {more} more like it)"));
                if let Some(text) = chinese {
                    text.push_str(&format!("（另有 {more} 处类似）"));
                }
            }
        }
        self.kept.sort_by_key(|message| message.place().map(|place| (place.line(), place.column())));
        self.kept
    }
}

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
