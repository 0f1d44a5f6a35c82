//! A message on its way to the user, whichever library or command it came from.

use std::ops::Range;

use anstyle::{AnsiColor, Style};
use reedout_harmonica::{Lang, Message, Place, Source};
use serde::{Serialize, Serializer, ser::SerializeStruct};
use unicode_width::UnicodeWidthStr;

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
    place: Option<Box<Spot>>,
}

#[derive(Debug)]
struct Spot {
    line: u64,
    column: usize,
    excerpt: String,
    mark: Range<usize>,
}

impl Spot {
    fn of(place: &Place) -> Box<Self> {
        let (excerpt, mark) = place.excerpt();
        Box::new(Self { line: place.line() as u64, column: place.column(), excerpt: excerpt.to_owned(), mark })
    }
}

impl Report {
    pub fn new(text: impl ToString) -> Self {
        Self { code: "bad-input", text: text.to_string(), hint: None, file: None, place: None }
    }

    pub fn of(message: &Message, lang: Lang) -> Self {
        let (hint, place) = (message.hint(lang).map(str::to_owned), message.place().map(Spot::of));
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
        Self { place: Some(Spot::of(&source.place(span))), ..self }
    }

    /// For a file that streams by, of which only this line is at hand.
    pub fn in_line(self, line: u64, text: &str, mark: Range<usize>) -> Self {
        let column = text[..mark.start].chars().count() + 1;
        Self { place: Some(Box::new(Spot { line, column, excerpt: text.to_owned(), mark })), ..self }
    }

    /// The report as a compiler would print it, with the line and a mark under the place.
    pub fn render(&self, severity: Severity, lang: Lang, colour: bool) -> String {
        let pick = |english, chinese| if lang == Lang::Chinese { chinese } else { english };
        let paint = |hue: AnsiColor| if colour { hue.on_default().bold() } else { Style::new() };
        let (level, accent) = match severity {
            Severity::Error => (pick("error", "错误"), paint(AnsiColor::Red)),
            Severity::Warning => (pick("warning", "警告"), paint(AnsiColor::Yellow)),
            Severity::Notice => (pick("note", "说明"), paint(AnsiColor::Green)),
        };
        let (frame, number) =
            (paint(AnsiColor::Blue), self.place.as_ref().map(|place| place.line.to_string()).unwrap_or_default());
        let margin = " ".repeat(number.len().max(1));
        let mut lines = vec![format!("{accent}{level}{accent:#}: {}", printable(&self.text))];
        if let Some(file) = &self.file {
            let position = self.place.as_ref().map(|place| format!(":{number}:{}", place.column)).unwrap_or_default();
            lines.push(format!("{margin}{frame}-->{frame:#} {}{position}", printable(file)));
        }
        if let Some((line, mark)) = self.place.as_ref().map(|place| (&place.excerpt, place.mark.clone())) {
            let (indent, carets) =
                (" ".repeat(printable(&line[..mark.start]).width()), "^".repeat(printable(&line[mark]).width().max(1)));
            lines.push(format!("{frame}{number} |{frame:#} {}", printable(line)));
            lines.push(format!("{margin} {frame}|{frame:#} {indent}{accent}{carets}{accent:#}"));
        }
        lines.extend(
            self.hint
                .iter()
                .map(|hint| format!("{margin} {frame}={frame:#} {}: {}", pick("help", "建议"), printable(hint))),
        );
        lines.join("\n")
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Report", 5)?;
        fields.serialize_field("code", self.code)?;
        fields.serialize_field("message", &self.text)?;
        fields.serialize_field("hint", &self.hint)?;
        fields.serialize_field("line", &self.place.as_ref().map(|place| place.line))?;
        fields.serialize_field("column", &self.place.as_ref().map(|place| place.column))?;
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
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        text.to_owned()
    } else {
        text.chars().map(safe).collect()
    }
}
