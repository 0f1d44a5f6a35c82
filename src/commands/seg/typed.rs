//! Text from an argument or standard input, with messages that point into it.

use std::ops::Range;

use reedout_harmonica::{Source, fold};
use reedout_segments::{Cell, Font, Wiring};

use crate::{
    console::Console,
    input::{Input, MIB},
    report::Report,
};

/// Something that the user typed or piped in, with a name for messages.
pub struct Typed {
    name: String,
    source: Source,
}

/// A line of text as digits.
#[derive(Default)]
pub struct Digits {
    pub cells: Vec<Cell>,
    pub colons: Vec<bool>,
}

impl Typed {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), source: Source::from(text.chars().map(fold_keeping_lines).collect::<String>()) }
    }

    /// The argument, or else standard input.
    pub fn or_stdin(name: &str, argument: Option<&str>, console: &mut Console) -> Result<Self, Report> {
        let input = Input::new(None);
        Ok(match argument {
            Some(text) => Self::new(name, text),
            None => Self::new(&input.label(), input.text(32 * MIB, None, console)?.text()),
        })
    }

    pub fn text(&self) -> &str {
        self.source.text()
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

    pub fn digits(&self, span: Range<usize>, font: Font) -> Result<Digits, Report> {
        let (mut cells, mut digits) = (font.cells(&self.text()[span.clone()]), Digits::default());
        while let Some(cell) = cells.next() {
            digits.cells.push(cell.map_err(|error| {
                let at = span.start + error.span().start..span.start + error.span().end;
                self.point(Report::new(&error).code("no-glyph").hint(error.hint()), at)
            })?);
            digits.colons.push(cells.had_colon());
        }
        Ok(digits)
    }

    /// The bytes that show the digits of `span`.
    pub fn encode(&self, span: Range<usize>, cells: &[Cell], wiring: &Wiring) -> Result<Vec<u8>, Report> {
        let hint = "shorten the text, or list all the display's digits in digits=";
        wiring.encode(cells).map(Iterator::collect).map_err(|error| self.point(Report::new(error).hint(hint), span))
    }
}

fn fold_keeping_lines(character: char) -> char {
    if matches!(character, '\n' | '\r') { character } else { fold(character) }
}
