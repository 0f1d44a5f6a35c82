//! A message on its way to the user, whichever library or command it came from.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use reedout_harmonica::{Lang, Message, Place, Source};
use serde::{Serialize, Serializer, ser::SerializeStruct};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Notice,
}

#[derive(Debug)]
pub struct Report {
    code: &'static str,
    text: String,
    hint: Option<String>,
    file: Option<String>,
    place: Option<Box<Place>>,
}

impl Report {
    pub fn new(text: impl ToString) -> Self {
        Self { code: "bad-input", text: text.to_string(), hint: None, file: None, place: None }
    }

    pub fn of(message: &Message, lang: Lang) -> Self {
        let (hint, place) = (message.hint(lang).map(str::to_owned), message.place().cloned().map(Box::new));
        Self { code: message.code(), hint, place, ..Self::new(message.text(lang)) }
    }

    pub fn code(self, code: &'static str) -> Self {
        Self { code, ..self }
    }

    pub fn hint(self, hint: impl ToString) -> Self {
        Self { hint: Some(hint.to_string()), ..self }
    }

    pub fn file(self, name: impl ToString) -> Self {
        Self { file: Some(name.to_string()), ..self }
    }

    pub fn at(self, source: &Source, span: Range<usize>) -> Self {
        Self { place: Some(Box::new(source.place(span))), ..self }
    }

    /// The report as a compiler would print it, with the line and a mark under the place.
    pub fn render(&self, severity: Severity, lang: Lang, colour: bool) -> String {
        let named =
            |level: Level<'static>, chinese| if lang == Lang::Chinese { level.with_name(chinese) } else { level };
        let level = match severity {
            Severity::Error => named(Level::ERROR, "错误"),
            Severity::Warning => named(Level::WARNING, "警告"),
            Severity::Notice => named(Level::NOTE, "说明"),
        };
        let file = self.file.as_deref().map(printable);
        let mut group = Group::with_title(level.primary_title(printable(&self.text)));
        if let Some(place) = &self.place {
            let (line, mark) = place.excerpt();
            let mut snippet = Snippet::source(printable(line)).line_start(place.line());
            // A snippet works out its own column, which is wrong for an excerpt cut from a long line.
            if line[..mark.start].chars().count() + 1 == place.column() {
                snippet = snippet.path(file);
            } else if let Some(file) = file {
                group = group.element(Origin::path(file).line(place.line()).char_column(place.column()));
            }
            let mark = printable(&line[..mark.start]).len()..printable(&line[..mark.end]).len();
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(mark)));
        } else if let Some(file) = file {
            group = group.element(Origin::path(file));
        }
        if let Some(hint) = &self.hint {
            group = group.element(named(Level::HELP, "建议").message(printable(hint)));
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Report", 5)?;
        fields.serialize_field("code", self.code)?;
        fields.serialize_field("message", &self.text)?;
        fields.serialize_field("hint", &self.hint)?;
        fields.serialize_field("line", &self.place.as_ref().map(|place| place.line()))?;
        fields.serialize_field("column", &self.place.as_ref().map(|place| place.column()))?;
        fields.end()
    }
}

/// Text from a file or its name, with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let safe = |character: char| match character {
        '\t' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => '\u{FFFD}',
        _ if character.is_control() => '\u{FFFD}',
        _ => character,
    };
    text.chars().map(safe).collect()
}
