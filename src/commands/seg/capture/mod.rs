//! `reedout seg capture`.

mod printer;
mod remarks;
mod tally;
mod times;

use std::{ops::ControlFlow, path::PathBuf, sync::LazyLock};

use printer::{Form, Patterns, Printer};
use reedout_harmonica::Encoding;
use reedout_segments::{Bus, Capture, Cell, Diagnostic, Event, Font, Language, Text};
use remarks::{LEVELS, report};

use super::{options::WiringArgs, typed::Typed, wording::language};
use crate::{
    console::{Console, Outcome},
    input::Input,
    parsers::{Choices, one_of, with_hint},
    report::{Report, Severity},
};

static BUSES: LazyLock<Vec<(&str, Bus)>> =
    LazyLock::new(|| Bus::all().map(|bus| (bus.name(), bus)).chain([("tm1620", Bus::Tm1628)]).collect());
const SWITCH: Choices<bool> = &[("on", true), ("off", false)];

/// Print what a display showed, and when, from a capture of its pins
///
/// Reads VCD, sigrok .sr, and sigrok and Saleae CSV. Pins are found by their usual names (a to g, dp, d1, clk, dio...),
/// and polarities from what the lines do. A chip and its pins are also found from their traffic, with no names.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reedout seg capture scale.sr\n  reedout seg capture clock.csv --bus tm1637 --pins clk=D0,dio=D1\n  reedout seg capture unknown.vcd --shows 20.5\n  reedout seg capture sim.vcd --segments uo_out --expect 0 --expect 1\n  reedout seg capture kettle.sr --bus uart --raw"
)]
pub struct Args {
    /// The capture [default: standard input]
    file: Option<PathBuf>,
    /// The first reading, from which to work out which line is which, or a chip's wiring
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    shows: Option<String>,
    /// Exit with 1 unless these readings appear in this order; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    expect: Vec<String>,
    /// Leave out readings shorter than this, such as 2ms; 0 keeps all [default: those far shorter than their neighbours]
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    min_time: Option<f64>,
    /// Accept readings that are mostly not digits or letters
    #[arg(long)]
    any_pattern: bool,
    /// The encoding of a VCD or CSV file that has no byte-order mark, such as utf-16le or gbk [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<String>,
    /// Print each reading as one line of JSON
    #[arg(long)]
    json: bool,
    /// Print the bytes of each frame, or a chip's whole memory, for `seg solve` and `seg decode`
    #[arg(long, conflicts_with_all = ["shows", "expect", "wiring"])]
    raw: bool,
    #[command(flatten)]
    wiring: WiringArgs,
    /// The segments' channels, from bit 0 up; a vector stands for its bits, and - for a line that was not probed
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        allow_hyphen_values = true,
        conflicts_with = "chip",
        help_heading = "Direct lines"
    )]
    segments: Vec<String>,
    /// The digit selects' channels, from left to right; a vector's highest bit is the leftmost
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with = "chip", help_heading = "Direct lines")]
    digits: Vec<String>,
    /// The level that lights a segment
    #[arg(long, value_name = "LEVEL", action = clap::ArgAction::Set, value_parser = one_of(LEVELS), conflicts_with = "chip", help_heading = "Direct lines")]
    segments_active: Option<bool>,
    /// The level that selects a digit
    #[arg(long, value_name = "LEVEL", action = clap::ArgAction::Set, value_parser = one_of(LEVELS), conflicts_with = "chip", help_heading = "Direct lines")]
    digits_active: Option<bool>,
    #[command(flatten)]
    chip: ChipArgs,
}

#[derive(clap::Args)]
#[group(id = "chip")]
#[command(next_help_heading = "Driver chips")]
struct ChipArgs {
    /// The chip; uart and clocked take any frames of bytes
    #[arg(long, value_name = "CHIP", ignore_case = true, value_parser = one_of(&BUSES))]
    bus: Option<Bus>,
    /// The chip's pins and their channels, as in clk=D0,dio=D1
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = pin)]
    pins: Vec<(String, String)>,
    /// How many MAX7219s or 74HC595s are chained [default: from the usual length of a write]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=Capture::MAX_CHIPS as i64))]
    chips: Option<u8>,
    /// Whether a MAX7219 decodes its digits as Code B [default: as the capture sets it up]
    #[arg(long, value_name = "SWITCH", action = clap::ArgAction::Set, num_args = 0..=1, require_equals = true, default_missing_value = "on", value_parser = one_of(SWITCH))]
    code_b: Option<bool>,
    /// Bits a second on a serial line [default: measured]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    baud: Option<u32>,
}

fn pin(text: &str) -> Result<(String, String), &'static str> {
    let (pin, channel) = text.split_once('=').ok_or("write the pin, then =, then its channel: clk=D0")?;
    Ok((pin.trim().trim_end_matches('#').to_owned(), channel.to_owned()))
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let units = [("ns", 1e-9), ("us", 1e-6), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0), ("", 1.0)];
    let value =
        units.into_iter().find_map(|(unit, size)| Some(size * text.strip_suffix(unit)?.trim().parse::<f64>().ok()?));
    value.filter(|value| (0.0..1e9).contains(value)).ok_or("give seconds, or a number with ns, us, ms or s")
}

/// Checks the name as every command does. The library takes it as it is.
fn encoding(name: &str) -> Result<String, String> {
    with_hint::<Encoding>(name).map(|_| name.to_owned())
}

fn cells(option: &str, text: &str, language: Language) -> Result<Vec<Cell>, Report> {
    let typed = Typed::new(option, text, language);
    Ok(typed.digits(0..typed.text().len(), Font::STANDARD)?.cells)
}

/// The text as a reading would spell it, without the dark digits at its ends.
fn spelt(cells: &[Cell]) -> String {
    Text(cells).to_string().trim().to_owned()
}

fn capture(args: &Args, language: Language) -> Result<Capture, Report> {
    let mut capture = Capture::default();
    capture.bus = args.chip.bus;
    capture.pins = args.chip.pins.clone();
    capture.chips = args.chip.chips.map(usize::from);
    capture.segments = args.segments.clone();
    capture.digits = args.digits.clone();
    capture.segments_high = args.segments_active;
    capture.digits_high = args.digits_active;
    if let Some(wiring) = args.wiring.given_for(args.chip.bus.map(Bus::wiring).unwrap_or_default(), language)? {
        capture.set_wiring(&wiring);
    }
    capture.raw = args.raw;
    capture.code_b = args.chip.code_b;
    capture.baud = args.chip.baud;
    capture.min_time = args.min_time;
    capture.shows = args.shows.as_deref().map(|text| cells("--shows", text, language)).transpose()?;
    capture.encoding = args.encoding.clone();
    Ok(capture)
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let language = language(console);
    let capture = capture(args, language)?;
    let mut expected = Vec::new();
    for text in &args.expect {
        expected.push(spelt(&cells("--expect", text, language)?));
    }
    let input = Input::new(args.file.as_deref());
    let reader = input.open(console)?;
    let progress = reader.progress();
    let label = input.label();
    let form = match args {
        Args { raw: true, json: true, .. } => Form::JsonBytes,
        Args { raw: true, .. } => Form::Bytes,
        Args { json: true, .. } => Form::Json,
        _ => Form::Table,
    };
    let patterns = if args.any_pattern || args.raw { Patterns::Any } else { Patterns::MostlyDigits };
    let mut printer = Printer::new(form, patterns, expected, language);
    console.widen_pipe();
    let mut failure = Ok(());
    let outcome = capture.read(reader, |event| {
        let told = match event {
            Event::Reading(reading) => printer.take(reading, console),
            Event::Notice(remark) => printer.remark(Severity::Notice, report(&remark, language), console),
            Event::Warning(remark) => {
                match remark.code() {
                    "stuck-segment" | "dead-segment" => printer.accept_any_pattern(),
                    "never-on" | "not-acknowledged" => printer.accept_darkness(),
                    _ => {}
                }
                printer.remark(Severity::Warning, report(&remark, language).file(&label), console)
            }
            _ => {
                progress.show(console);
                Ok(())
            }
        };
        let Err(error) = told else { return ControlFlow::Continue(()) };
        failure = Err(error);
        ControlFlow::Break(())
    });
    failure?;
    let printed = printer.release(console);
    outcome.map_err(|remark| report(&remark, language).file(&label))?;
    printed?;
    printer.finish(console)
}
