//! Observations as the user types them: `TEXT=BYTES`.

use std::{ffi::OsString, ops::Range};

use reedout_segments::{Cell, Font, Language, Observation};

use super::photos::with_photo_read;
use crate::{
    commands::seg::{radix::RadixArgs, typed::Typed, wording::language},
    console::Console,
    report::Report,
};

/// No real argument can hold this.
const SHIELD: &str = "\0";

/// Hides the minus of an observation such as `-42=40 66 5B` from clap. Its own way to allow one would also make
/// observations of the options that follow.
pub fn shield_minus(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let solving = arguments.iter().skip_while(|argument| *argument != "seg").any(|argument| argument == "solve");
    let is_observation = |text: &str| {
        let is_option = |name: &str| {
            name.strip_prefix("--")
                .is_some_and(|name| name.len() > 3 && name.bytes().all(|byte| byte.is_ascii_lowercase()))
        };
        text.starts_with('-') && text.split_once('=').is_some_and(|(name, _)| !is_option(name))
    };
    for argument in arguments.iter_mut().filter(|argument| solving && argument.to_str().is_some_and(is_observation)) {
        *argument = [SHIELD.as_ref(), argument.as_os_str()].into_iter().collect();
    }
    arguments
}

/// One a line, and not yet read, since they may be read in several ways.
pub struct Observations<'a> {
    typed: Typed,
    lines: Vec<Range<usize>>,
    radix: &'a RadixArgs,
    language: Language,
}

impl<'a> Observations<'a> {
    /// From the arguments, or from standard input if they are `-`.
    pub fn new(arguments: &[String], radix: &'a RadixArgs, console: &mut Console) -> Result<Self, Report> {
        let language = language(console);
        let mut joined = String::new();
        for argument in arguments {
            // Bytes that the shell split off belong to the observation before them.
            joined.push(if argument.contains('=') { '\n' } else { ' ' });
            joined.push_str(&with_photo_read(argument.trim_start_matches(SHIELD), console)?);
        }
        let typed = Typed::or_stdin("TEXT=BYTES", joined.get(1..).filter(|joined| *joined != "-"), console)?;
        let lines: Vec<_> = typed.lines().filter(|line| !typed.text()[line.clone()].trim().is_empty()).collect();
        if lines.is_empty() {
            return Err(malformed(language.pick("there are no observations", "没有给出观测"), language));
        }
        Ok(Self { typed, lines, radix, language })
    }

    pub fn read(&self, font: Font) -> Result<Vec<Observation>, Report> {
        self.read_with(font, |span| self.radix.bytes(&self.typed, span))
    }

    /// With bare numbers as decimal, where nothing says that they are not.
    pub fn read_as_decimal(&self) -> Result<Vec<Observation>, Report> {
        self.read_with(Font::STANDARD, |span| match self.radix.as_decimal(&self.typed, span.clone()) {
            Some(bytes) => Ok(bytes),
            None => self.radix.bytes(&self.typed, span),
        })
    }

    fn read_with(
        &self,
        font: Font,
        read_bytes: impl Fn(Range<usize>) -> Result<Vec<u8>, Report>,
    ) -> Result<Vec<Observation>, Report> {
        let mut observations = Vec::new();
        for (index, line) in self.lines.iter().enumerate() {
            let Some(offset) = dividing_sign(&self.typed.text()[line.clone()]) else {
                let problem = self.language.pick("this observation has no =", "这条观测里没有 =");
                return Err(self.point(malformed(problem, self.language), index));
            };
            let sign = line.start + offset;
            let mut cells = self.typed.digits(line.start..sign, font)?.cells;
            let bytes = read_bytes(sign + 1..line.end)?;
            // A space before the = is no digit if there is no byte for it.
            while cells.len() > bytes.len() && cells.last() == Some(&Cell::DARK) {
                cells.pop();
            }
            observations.push(Observation::new(cells, bytes));
        }
        Ok(observations)
    }

    pub fn point(&self, report: Report, index: usize) -> Report {
        self.typed.point(report, self.lines[index].clone())
    }
}

fn malformed(problem: &str, language: Language) -> Report {
    Report::new(problem).code("bad-observation").hint(language.pick(
        "write what the display showed, then =, then the bytes: \"12.3=06 DB 4F\"",
        "请先写数码管显示的内容，再写 =，然后写字节，例如 \"12.3=06 DB 4F\"",
    ))
}

/// A display can show `=`, so it is the last one, unless that belongs to a declaration that was pasted with the bytes.
fn dividing_sign(observation: &str) -> Option<usize> {
    let (before, after) = observation.rsplit_once('=')?;
    before.find('=').filter(|_| after.trim_start().starts_with(['{', '['])).or(Some(before.len()))
}
