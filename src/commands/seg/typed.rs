//! Text from an argument or standard input, with messages that point into it.

use std::ops::Range;

use reedout_harmonica::{Source, fold};
use reedout_segments::{AnyWiring, Cell, Diagnostic, Font, Language};

use super::wording::{language, report_of};
use crate::{
    console::Console,
    input::{Input, MIB},
    report::Report,
};

/// Something that the user typed or piped in, with a name for messages.
pub struct Typed {
    name: String,
    source: Source,
    language: Language,
}

/// A line of text as digits.
#[derive(Default)]
pub struct Digits {
    pub cells: Vec<Cell>,
    pub colons: Vec<bool>,
}

impl Typed {
    pub fn new(name: &str, text: &str, language: Language) -> Self {
        let source = Source::from(text.chars().map(fold_keeping_lines).collect::<String>());
        Self { name: name.to_owned(), source, language }
    }

    /// The argument, or else standard input.
    pub fn or_stdin(name: &str, argument: Option<&str>, console: &mut Console) -> Result<Self, Report> {
        let input = Input::new(None);
        let language = language(console);
        Ok(match argument {
            Some(text) => Self::new(name, text, language),
            None => Self::new(&input.label(), input.text(32 * MIB, console)?.text(), language),
        })
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        let next = |start: &mut usize, line: &str| {
            Some(*start..std::mem::replace(start, *start + line.len() + 1) + line.len())
        };
        self.text().split_terminator('\n').scan(0, next).chain(self.text().is_empty().then_some(0..0))
    }

    pub fn point(&self, report: Report, span: Range<usize>) -> Report {
        report.file(&self.name).at(&self.source, span)
    }

    pub fn blame(&self, error: &impl Diagnostic, span: Range<usize>) -> Report {
        self.point(report_of(error, self.language), span)
    }

    pub fn digits(&self, span: Range<usize>, font: Font) -> Result<Digits, Report> {
        let mut cells = font.cells(&self.text()[span.clone()]);
        let mut digits = Digits::default();
        while let Some(cell) = cells.next() {
            let cell = cell
                .map_err(|error| self.blame(&error, span.start + error.span().start..span.start + error.span().end))?;
            digits.cells.push(cell);
            digits.colons.push(cells.had_colon());
        }
        Ok(digits)
    }

    /// The bytes that show the digits of `span`.
    pub fn encode(&self, span: Range<usize>, cells: &[Cell], wiring: &AnyWiring) -> Result<Vec<u8>, Report> {
        wiring.encode(cells).map_err(|error| self.blame(&error, span))
    }
}

fn fold_keeping_lines(character: char) -> char {
    if matches!(character, '\n' | '\r') { character } else { fold(character) }
}
