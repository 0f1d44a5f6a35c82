//! What the `seg` commands share: the wiring and the glyphs.

use reedout_harmonica::{Source, fold};
use reedout_segments::{AnyWiring, Cell, Font, Language, Segment, Text, Wiring, WiringError};

use super::wording::report_of;
use crate::{
    console::Console,
    parsers::{Choices, one_of},
    report::{Report, Severity},
};

const WIRING_HELP: &str =
    "How bytes reach the LEDs, such as max7219 or pgfedcba,digits=3-2-1,invert [default: pgfedcba]";

#[derive(clap::Args)]
pub struct WiringArgs {
    #[arg(long, value_name = "W", help = WIRING_HELP, long_help = long_wiring_help())]
    wiring: Option<String>,
}

fn long_wiring_help() -> String {
    let presets = Wiring::presets().collect::<Vec<_>>().join(", ");
    format!(
        "{WIRING_HELP}\n\nA bit order, high bit first, or a preset: {presets}. Then any of flip (upside down), \
        digits=3-2-1 (the first byte drives the third digit), transpose (a byte is one segment of every digit) and \
        invert (a 0 lights a segment).\n\nWhere a digit is not simply one byte, `seg solve` gives a wiring that starts with \
        frame= and says what each bit of a frame does."
    )
}

impl WiringArgs {
    pub fn given(&self, language: Language) -> Result<Option<AnyWiring>, Report> {
        let Some(text) = &self.wiring else { return Ok(None) };
        let source = Source::from(text.chars().map(fold).collect::<String>());
        let point = |error: WiringError| report_of(&error, language).at(&source, error.span()).file("--wiring");
        source.text().parse().map(Some).map_err(point)
    }

    /// The same, where a wiring that names no bit order keeps that of `usual`.
    pub fn given_for(&self, usual: Wiring, language: Language) -> Result<Option<AnyWiring>, Report> {
        let with_usual_order = || format!("{usual},{}", self.wiring.as_deref()?).parse().ok().map(AnyWiring::Plain);
        Ok(self.given(language)?.map(|wiring| with_usual_order().unwrap_or(wiring)))
    }

    pub fn wiring(&self, language: Language) -> Result<AnyWiring, Report> {
        Ok(self.given(language)?.unwrap_or_default())
    }
}

pub type Variant = fn(Font) -> Font;

pub const VARIANTS: Choices<Variant> =
    &[("tailless-6", Font::tailless_six), ("hooked-7", Font::hooked_seven), ("tailless-9", Font::tailless_nine)];

#[derive(clap::Args)]
pub struct GlyphArgs {
    /// Other shapes for some digits, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = one_of(VARIANTS))]
    glyphs: Vec<Variant>,
}

impl GlyphArgs {
    pub fn font(&self) -> Font {
        self.glyphs.iter().fold(Font::STANDARD, |font, vary| vary(font))
    }
}

/// Warns if `cells` have a point that the display will not show where it belongs.
pub fn warn_of_points<'a>(cells: impl IntoIterator<Item = &'a Cell>, wiring: &AnyWiring, console: &mut Console) {
    // What a frame has no bit for is told by `warn_of_missing_bits`, and is never decoded.
    let Some(wiring) = wiring.as_plain() else { return };
    let report =
        if !wiring.has_point() {
            Report::new(console.pick(
                "this wiring has no line for the point, so it stays dark",
                "这种接线没有接小数点，所以小数点不会亮",
            ))
            .code("no-point-line")
            .hint(console.pick("add p to the bit order", "请在段序里加上 p"))
        } else if wiring.is_flipped() {
            Report::new(console.pick(
                "the display is upside down, so a point shows at the top, before its digit",
                "数码管是倒装的，所以小数点会出现在该位的左上角",
            ))
            .code("point-at-top")
        } else {
            return;
        };
    if cells.into_iter().any(|cell| cell.has(Segment::Point)) {
        console.report(Severity::Warning, &report);
    }
}

/// Warns if a frame has no bit for a segment of `cells`, so that they would not be shown as they are.
pub fn warn_of_missing_bits(cells: &[Cell], wiring: &AnyWiring, console: &mut Console) {
    let shown = wiring.as_frame().and_then(|frame| frame.decode(&frame.encode(cells).ok()?).ok());
    if let Some(shown) = shown.filter(|shown| !shown.starts_with(cells)) {
        let shown = Text(&shown);
        let text = console.pick(
            format!("this wiring lacks a bit for some segment, so the display will show \"{shown}\""),
            format!("这种接线里有的段没有对应的比特，所以会显示成“{shown}”"),
        );
        console.report(Severity::Warning, &Report::new(text).code("no-segment-bit"));
    }
}

/// `3F 06 5B`.
pub fn hex(bytes: &[u8]) -> String {
    let mut text: String = bytes.iter().map(|byte| format!("{byte:02X} ")).collect();
    text.pop();
    text
}
