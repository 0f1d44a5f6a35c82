//! The option `--radix`, and reading bytes under it.

use std::ops::Range;

use reedout_segments::{AnyWiring, BytesError, Cell, Language, pasted_bytes};

use super::{
    typed::Typed,
    wording::{language, report_of},
};
use crate::{
    console::Console,
    parsers::{Choices, one_of},
    report::{Report, Severity},
};

const RADIXES: Choices<u32> = &[("2", 2), ("10", 10), ("16", 16)];

#[derive(clap::Args)]
pub struct RadixArgs {
    /// The base of bare numbers; a serial monitor prints 10 [default: 16]
    #[arg(long, value_name = "BASE", value_parser = one_of(RADIXES))]
    radix: Option<u32>,
}

/// What a display shows each time that bytes fill it. A log has millions, so they lie end to end.
#[derive(Default)]
pub struct Frames {
    pub cells: Vec<Cell>,
    /// In each.
    digits: usize,
}

impl Frames {
    fn decode(bytes: &[u8], wiring: &AnyWiring, language: Language) -> Result<Self, Report> {
        let mut frames = Self::default();
        for frame in wiring.frames(bytes) {
            let cells = wiring.decode(frame).map_err(|error| report_of(&error, language))?;
            frames.digits = cells.len();
            frames.cells.extend(cells);
        }
        Ok(frames)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.digits.max(1))
    }
}

impl RadixArgs {
    pub fn bytes(&self, typed: &Typed, span: Range<usize>) -> Result<Vec<u8>, Report> {
        read(typed, span, self.radix)
    }

    /// The same text as decimal, if nothing says that it is not.
    pub fn as_decimal(&self, typed: &Typed, span: Range<usize>) -> Option<Vec<u8>> {
        self.radix.is_none().then(|| read(typed, span, Some(10)).ok())?
    }

    /// The bytes given as arguments or on standard input, and what they show: once for each time they fill the display.
    pub fn decode(&self, arguments: &[String], wiring: &AnyWiring, console: &mut Console) -> Result<Frames, Report> {
        let joined = Some(arguments.join(" ")).filter(|joined| !arguments.is_empty() && joined != "-");
        let typed = Typed::or_stdin("BYTE", joined.as_deref(), console)?;
        let all = 0..typed.text().len();
        let language = language(console);
        let bytes = self.bytes(&typed, all.clone())?;
        if bytes.len() >= 7 && bytes.iter().max() == Some(&1) {
            let hint = language.pick(
                "if each is one segment, run each digit's together, as 1111110, and give --wiring abcdefg",
                "如果每个数代表一段，请把同一位的各段连在一起写，如 1111110，并加上 --wiring abcdefg",
            );
            let problem = language.pick("every byte is 0 or 1", "每个字节都是 0 或 1");
            console.report(Severity::Warning, &Report::new(problem).code("bits-as-bytes").hint(hint));
        }
        let shown = Frames::decode(&bytes, wiring, language)?;
        if let Some(warning) = mismatches(&bytes, wiring, language) {
            console.report(Severity::Warning, &warning);
        }
        let unnamed = |frames: &Frames| frames.cells.iter().filter(|cell| cell.character().is_none()).count();
        let decimal = self.as_decimal(&typed, all).and_then(|bytes| Frames::decode(&bytes, wiring, language).ok());
        if decimal.is_some_and(|decimal| 2 * unnamed(&decimal) < unnamed(&shown)) {
            let problem = language.pick(
                "the numbers were read as hex, but make more sense as decimal",
                "这些数是按十六进制读的，但按十进制更说得通",
            );
            console.report(Severity::Warning, &Report::new(problem).code("maybe-decimal").hint(decimal_hint(language)));
        }
        Ok(shown)
    }
}

fn read(typed: &Typed, span: Range<usize>, radix: Option<u32>) -> Result<Vec<u8>, Report> {
    pasted_bytes(&typed.text()[span.clone()], radix).map_err(|error| {
        let report = typed.blame(&error, span.start + error.span().start..span.start + error.span().end);
        match radix_hint(&error, typed.language()) {
            Some(hint) => report.hint(hint),
            None => report,
        }
    })
}

pub fn decimal_hint(language: Language) -> &'static str {
    language.pick("if they are decimal, give --radix 10", "如果是十进制数，请加上 --radix 10")
}

fn radix_hint(error: &BytesError, language: Language) -> Option<&'static str> {
    Some(match error.likelier_radix()? {
        2 => language.pick(
            "if they are binary, give --radix 2; if decimal, --radix 10",
            "如果是二进制数，请加上 --radix 2；如果是十进制数，请加上 --radix 10",
        ),
        10 => decimal_hint(language),
        _ => language.pick("leave out --radix if the numbers are hex", "如果是十六进制数，请去掉 --radix"),
    })
}

/// One warning for all the frames whose header or checksum is wrong.
fn mismatches(bytes: &[u8], wiring: &AnyWiring, language: Language) -> Option<Report> {
    let frame_wiring = wiring.as_frame()?;
    let numbered = (1..).zip(wiring.frames(bytes));
    let mut wrong = numbered.filter_map(|(number, frame)| Some((number, frame_wiring.mismatch(frame)?)));
    let (number, first): (usize, _) = wrong.next()?;
    let place = match wrong.count() {
        0 => language.pick(format!("frame {number}"), format!("第 {number} 帧")),
        more => language.pick(format!("frame {number} and {more} more"), format!("第 {number} 帧（另有 {more} 帧）")),
    };
    Some(report_of(&first, language).file(place))
}
