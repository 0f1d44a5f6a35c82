//! Readings as a table or as JSON, checked against what was expected.

use std::{
    fmt::Write as _,
    io::{self, Write},
};

use reedout_segments::{Language, Reading};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{
    tally::Tally,
    times::{self, decimals_for, push_fixed},
};
use crate::{
    commands::seg::options::hex,
    console::{Console, Outcome},
    json,
    report::{Report, Severity},
};

/// How many readings are held back, so that garbage is refused and not printed.
const SAMPLE: usize = 40;

#[derive(Serialize)]
struct Line<'a> {
    start: f64,
    end: f64,
    text: &'a str,
}

#[derive(Serialize)]
struct BytesLine {
    start: f64,
    end: f64,
    bytes: String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Table,
    Json,
    Bytes,
    JsonBytes,
}

/// Which readings are accepted, where none are expected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patterns {
    MostlyDigits,
    Any,
}

#[derive(Default)]
pub struct Printer {
    form: Form,
    language: Language,
    /// Whether readings that are mostly not digits are refused.
    is_picky: bool,
    is_darkness_explained: bool,
    held: Option<Vec<Reading>>,
    expected: Vec<String>,
    /// How many of those have appeared.
    met: usize,
    tally: Tally,
    /// For times, once the first readings have shown what scale they are on.
    decimals: Option<usize>,
    text: String,
    line: Vec<u8>,
}

impl Printer {
    pub fn new(form: Form, patterns: Patterns, expected: Vec<String>, language: Language) -> Self {
        let is_picky = patterns == Patterns::MostlyDigits && expected.is_empty();
        Self { form, language, is_picky, held: is_picky.then(Vec::new), expected, ..Self::default() }
    }

    /// For when a warning has explained why the patterns are not digits.
    pub fn accept_any_pattern(&mut self) {
        self.is_picky = false;
    }

    /// For when a warning has explained why nothing is lit.
    pub fn accept_darkness(&mut self) {
        self.is_darkness_explained = true;
    }

    pub fn take(&mut self, reading: &Reading, console: &mut Console) -> Outcome {
        self.tally.add(reading.cells());
        let Some(held) = &mut self.held else { return Ok(self.print(reading, console)?) };
        held.push(reading.clone());
        if held.len() < SAMPLE { Ok(()) } else { self.release(console) }
    }

    /// Remarks at the end come after the readings that they are about.
    pub fn remark(&mut self, severity: Severity, report: Report, console: &mut Console) -> Outcome {
        let has_held = self.held.as_ref().is_some_and(|held| !held.is_empty());
        let released = if has_held { self.release(console) } else { Ok(()) };
        console.out.flush()?;
        console.report(severity, &report);
        released
    }

    pub fn release(&mut self, console: &mut Console) -> Outcome {
        let Some(held) = self.held.take() else { return Ok(()) };
        self.check(&held)?;
        self.decimals = held.iter().map(decimals_for).max();
        if let Some(decimals) = self.decimals {
            self.heading(decimals, console)?;
        }
        Ok(held.iter().try_for_each(|reading| self.print(reading, console))?)
    }

    fn check(&self, examples: &[Reading]) -> Result<(), Report> {
        if !self.is_picky || !self.tally.is_mostly_not_digits() {
            return Ok(());
        }
        let example = examples.iter().find(|reading| reading.cells().iter().any(|cell| cell.character().is_none()));
        let such_as =
            example.map(|reading| self.language.pick(format!(", such as \"{reading}\""), format!("，例如“{reading}”")));
        let problem = self.language.pick("most of the patterns are not digits", "大多数图案都不是数字");
        Err(Report::new(problem.to_owned() + &such_as.unwrap_or_default()).code("not-digits").hint(self.language.pick(
            "give the first reading with --shows, or the board's --wiring; --any-pattern prints them as they are",
            "请用 --shows 给出第一个读数，或者用 --wiring 给出板子的接线；加上 --any-pattern 则按原样输出",
        )))
    }

    fn heading(&self, decimals: usize, console: &mut Console) -> io::Result<()> {
        if self.form != Form::Table {
            return Ok(());
        }
        let [start, length, text] =
            self.language.pick(["from (s)", "for (s)", "shows"], ["开始 (s)", "持续 (s)", "显示"]);
        let indent = |title: &str| " ".repeat(times::width(decimals).saturating_sub(title.width()));
        writeln!(console.out, "{}{start}  {}{length}  {text}", indent(start), indent(length))
    }

    fn print(&mut self, reading: &Reading, console: &mut Console) -> io::Result<()> {
        self.text.clear();
        write!(self.text, "{reading}").map_err(io::Error::other)?;
        self.met +=
            usize::from(self.expected.get(self.met).is_some_and(|next| *next == self.text.trim().replace(':', ".")));
        let start = reading.start();
        let end = reading.end();
        match self.form {
            Form::Table => {}
            Form::Json => return json::write_line(&mut console.out, &Line { start, end, text: &self.text }),
            Form::Bytes => return writeln!(console.out, "{}", hex(&reading.bytes())),
            Form::JsonBytes => {
                return json::write_line(&mut console.out, &BytesLine { start, end, bytes: hex(&reading.bytes()) });
            }
        }
        let decimals = self.decimals.unwrap_or_else(|| decimals_for(reading));
        if self.decimals.replace(decimals).is_none() {
            self.heading(decimals, console)?;
        }
        self.line.clear();
        push_fixed(&mut self.line, start, decimals);
        push_fixed(&mut self.line, end - start, decimals);
        match self.text.as_bytes().trim_ascii_end() {
            [] => self.line.extend_from_slice(self.language.pick("(dark)", "（全灭）").as_bytes()),
            text => self.line.extend_from_slice(text),
        }
        self.line.push(b'\n');
        console.out.write_all(&self.line)
    }

    pub fn finish(mut self, console: &mut Console) -> Outcome {
        self.check(&[])?;
        if let Some(missing) = self.expected.get(self.met) {
            let problem = match self.expected[..self.met].last() {
                Some(last) => self.language.pick(
                    format!("the display never showed \"{missing}\" after \"{last}\""),
                    format!("数码管在“{last}”之后没有显示过“{missing}”"),
                ),
                None => self
                    .language
                    .pick(format!("the display never showed \"{missing}\""), format!("数码管没有显示过“{missing}”")),
            };
            return Err(Report::new(problem).code("expectation").into());
        }
        if self.tally.lit() == 0 && !self.is_darkness_explained {
            let problem =
                self.language.pick("the display shows nothing in this capture", "在这段波形里数码管什么也没有显示");
            let report = Report::new(problem).code("nothing-shown").hint(self.language.pick(
                "check the pins that were chosen, and that the capture has a write or a whole scan in it",
                "请检查选用的引脚，并确认波形里至少有一次写入或一轮完整的扫描",
            ));
            self.remark(Severity::Warning, report, console)?;
        }
        Ok(())
    }
}
