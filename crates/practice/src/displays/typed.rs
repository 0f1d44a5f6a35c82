//! Bytes, readings and wirings as they are typed into the page's fields.

use std::ops::Range;

use reedout_harmonica::fold;
use reedout_segments::{AnyWiring, Cell, Diagnostic, Font, Language, pasted_bytes};

use crate::Report;

/// Characters in one field. What a longer text shows would be too much to draw, or to look at.
const LONGEST: usize = 20_000;
/// Characters of the fault that a message quotes.
const LONGEST_QUOTE: usize = 24;

/// With full-width characters made plain.
pub fn plain(text: &str, language: Language) -> Result<String, Report> {
    if text.chars().nth(LONGEST).is_none() {
        return Ok(text.chars().map(fold).collect());
    }
    Err(Report::refusal(
        "too-long",
        language.pick("this field takes up to 20,000 characters", "这一栏最多能输入 20,000 个字符"),
        language.pick("give a part of it, or use the command line", "请只输入一部分，或者改用命令行"),
    ))
}

/// A field has no room for a mark under the fault, so the message quotes it.
pub fn blame(error: &impl Diagnostic, text: &str, span: Range<usize>, language: Language) -> Report {
    let mut report = Report::of_display(error, language);
    let quote: String = text.get(span).unwrap_or_default().trim().chars().take(LONGEST_QUOTE).collect();
    if !quote.is_empty() && !report.message.contains(&format!("`{quote}`")) {
        report.message.insert_str(0, &language.pick(format!("`{quote}`: "), format!("`{quote}`：")));
    }
    report
}

pub fn bytes(text: &str, radix: Option<u32>, language: Language) -> Result<Vec<u8>, Report> {
    let text = plain(text, language)?;
    pasted_bytes(&text, radix).map_err(|error| blame(&error, &text, error.span(), language))
}

pub fn cells(text: &str, language: Language) -> Result<Vec<Cell>, Report> {
    let text = plain(text, language)?;
    Font::STANDARD.cells(&text).collect::<Result<_, _>>().map_err(|error| blame(&error, &text, error.span(), language))
}

/// Nothing, if the field is empty.
pub fn wiring(text: &str, language: Language) -> Result<Option<AnyWiring>, Report> {
    let text = plain(text, language)?;
    let text = text.trim();
    if text.is_empty() {
        return Ok(None);
    }
    text.parse::<AnyWiring>().map(Some).map_err(|error| blame(&error, text, error.span(), language))
}

/// `3F 06 5B`.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
}
