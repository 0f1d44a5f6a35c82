//! `reedout seg capture`.

use std::{
    fmt::Write as _,
    io::{self, Write},
    ops::ControlFlow,
    path::PathBuf,
};

use reedout_segments::{Bus, Capture, Cell, Event, Font, Reading, Remark, Text};
use serde::Serialize;

use super::options::{Typed, WiringArgs};
use crate::{
    cli::{Choices, one_of},
    console::{Console, Outcome},
    input::Input,
    json,
    report::{Report, Severity},
};

const BUSES: Choices<Bus> =
    &[("tm1637", Bus::Tm1637), ("tm1638", Bus::Tm1638), ("max7219", Bus::Max7219), ("ht16k33", Bus::Ht16k33)];
const LEVELS: Choices<bool> = &[("high", true), ("low", false)];
/// How many readings are held back, so that garbage is refused and not printed.
const SAMPLE: usize = 40;

/// Print what a display showed, and when, from a capture of its pins
///
/// Reads VCD, sigrok .sr, and sigrok and Saleae CSV. Pins are found by their usual names (a to g, dp, d1, clk, dio...),
/// and polarities from what the lines do.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reedout seg capture scale.sr\n  reedout seg capture clock.csv --bus tm1637 --pins clk=D0,dio=D1\n  reedout seg capture unknown.vcd --shows 20.5\n  reedout seg capture sim.vcd --segments uo_out --expect 0 --expect 1"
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
    /// Print each reading as one line of JSON
    #[arg(long)]
    json: bool,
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
    /// The chip
    #[arg(long, value_name = "CHIP", ignore_case = true, value_parser = one_of(BUSES))]
    bus: Option<Bus>,
    /// The chip's pins and their channels, as in clk=D0,dio=D1
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = pin)]
    pins: Vec<(String, String)>,
    /// How many MAX7219s are chained [default: from the usual length of a write]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=32))]
    chips: Option<u8>,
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

fn cells(option: &str, text: &str) -> Result<Vec<Cell>, Report> {
    let typed = Typed::new(option, text);
    Ok(typed.digits(0..typed.text().len(), Font::STANDARD)?.cells)
}

/// The text as a reading would spell it, without the dark digits at its ends.
fn spelt(cells: &[Cell]) -> String {
    Text(cells).to_string().trim().to_owned()
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let mut capture = Capture::default();
    (capture.bus, capture.pins, capture.chips) =
        (args.chip.bus, args.chip.pins.clone(), args.chip.chips.map(usize::from));
    (capture.segments, capture.digits) = (args.segments.clone(), args.digits.clone());
    (capture.segments_high, capture.digits_high) = (args.segments_active, args.digits_active);
    (capture.wiring, capture.min_time) = (args.wiring.given()?, args.min_time);
    capture.shows = args.shows.as_deref().map(|text| cells("--shows", text)).transpose()?;
    let expected =
        args.expect.iter().map(|text| Ok(spelt(&cells("--expect", text)?))).collect::<Result<_, Report>>()?;
    let input = Input::new(args.file.as_deref());
    let reader = input.open(console)?;
    let (progress, label) = (reader.progress(), input.label());
    let is_picky = !args.any_pattern && args.expect.is_empty();
    let mut printer = Printer { args, held: is_picky.then(Vec::new), expected, ..Printer::new(args) };
    let mut failure = Ok(());
    let outcome = capture.read(reader, |event| {
        failure = match event {
            Event::Reading(reading) => printer.take(reading, console),
            Event::Notice(remark) => printer.remark(Severity::Notice, report(&remark), console),
            Event::Warning(remark) => printer.remark(Severity::Warning, report(&remark).file(&label), console),
            _ => {
                progress.show(console);
                Ok(())
            }
        };
        if failure.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    failure?;
    let printed = printer.release(console);
    outcome.map_err(|remark| report(&remark).file(&label))?;
    printed?;
    printer.finish(is_picky, console)
}

fn report(remark: &Remark) -> Report {
    let report = Report::new(remark);
    let report =
        remark.place().into_iter().fold(report, |report, (number, line, mark)| report.in_line(number, line, mark));
    remark.hint().into_iter().fold(report, Report::hint)
}

#[derive(Serialize)]
struct Line<'a> {
    start: f64,
    end: f64,
    text: &'a str,
}

struct Printer<'a> {
    args: &'a Args,
    held: Option<Vec<Reading>>,
    expected: Vec<String>,
    /// How many of those have appeared.
    met: usize,
    /// Digits that were lit, that had no name, and that were neither hex nor a minus.
    counts: [u64; 3],
    /// For times, once the first readings have shown what scale they are on.
    decimals: Option<usize>,
    text: String,
    line: Vec<u8>,
}

impl<'a> Printer<'a> {
    fn new(args: &'a Args) -> Self {
        Self {
            args,
            held: None,
            expected: Vec::new(),
            met: 0,
            counts: [0; 3],
            decimals: None,
            text: String::new(),
            line: Vec::new(),
        }
    }

    fn take(&mut self, reading: &Reading, console: &mut Console) -> Outcome {
        for character in reading.cells().iter().map(|cell| cell.character()).filter(|&character| character != Some(' '))
        {
            let is_odd = !character.is_some_and(|known| known.is_ascii_hexdigit() || known == '-');
            self.counts = [
                self.counts[0] + 1,
                self.counts[1] + u64::from(character.is_none()),
                self.counts[2] + u64::from(is_odd),
            ];
        }
        let Some(held) = &mut self.held else { return Ok(self.print(reading, console)?) };
        held.push(reading.clone());
        if held.len() < SAMPLE { Ok(()) } else { self.release(console) }
    }

    /// Remarks at the end come after the readings that they are about.
    fn remark(&mut self, severity: Severity, report: Report, console: &mut Console) -> Outcome {
        if self.held.as_ref().is_some_and(|held| !held.is_empty()) {
            self.release(console)?;
        }
        console.out.flush()?;
        console.report(severity, &report);
        Ok(())
    }

    fn release(&mut self, console: &mut Console) -> Outcome {
        let Some(held) = self.held.take() else { return Ok(()) };
        self.check(&held)?;
        self.decimals = held.iter().map(decimals_for).max();
        self.decimals.iter().try_for_each(|&decimals| self.heading(decimals, console))?;
        Ok(held.iter().try_for_each(|reading| self.print(reading, console))?)
    }

    fn check(&self, examples: &[Reading]) -> Result<(), Report> {
        let [lit, unnamed, odd] = self.counts;
        if 4 * unnamed <= lit || unnamed + odd <= lit {
            return Ok(());
        }
        let example = examples.iter().find(|reading| reading.cells().iter().any(|cell| cell.character().is_none()));
        let example = example.map(|reading| format!(", such as \"{reading}\"")).unwrap_or_default();
        Err(Report::new(format!("most of the patterns are not digits{example}")).hint(
            "give the first reading with --shows, or the board's --wiring; --any-pattern prints them as they are",
        ))
    }

    fn heading(&self, decimals: usize, console: &mut Console) -> io::Result<()> {
        let width = decimals + 6;
        if self.args.json {
            Ok(())
        } else {
            writeln!(console.out, "{:>width$}  {:>width$}  shows", "from (s)", "for (s)")
        }
    }

    fn print(&mut self, reading: &Reading, console: &mut Console) -> io::Result<()> {
        self.text.clear();
        write!(self.text, "{reading}").map_err(io::Error::other)?;
        self.met +=
            usize::from(self.expected.get(self.met).is_some_and(|next| *next == self.text.trim().replace(':', ".")));
        let (start, end) = (reading.start(), reading.end());
        if self.args.json {
            return json::write_line(&mut console.out, &Line { start, end, text: &self.text });
        }
        let decimals = self.decimals.unwrap_or_else(|| decimals_for(reading));
        if self.decimals.replace(decimals).is_none() {
            self.heading(decimals, console)?;
        }
        // Formatting a float would take longer than all the decoding.
        self.line.clear();
        push_fixed(&mut self.line, start, decimals);
        push_fixed(&mut self.line, end - start, decimals);
        let text = self.text.as_bytes().trim_ascii_end();
        self.line.extend_from_slice(if text.is_empty() { b"(dark)" } else { text });
        self.line.push(b'\n');
        console.out.write_all(&self.line)
    }

    fn finish(mut self, is_picky: bool, console: &mut Console) -> Outcome {
        if is_picky {
            self.check(&[])?;
        }
        if let Some(missing) = self.expected.get(self.met) {
            let after =
                self.met.checked_sub(1).map(|last| format!(" after \"{}\"", self.expected[last])).unwrap_or_default();
            return Err(Report::new(format!("the display never showed \"{missing}\"{after}"))
                .code("expectation")
                .into());
        }
        if self.counts[0] == 0 {
            let report = Report::new("the display shows nothing in this capture")
                .hint("check the pins that were chosen, and that the capture has a write or a whole scan in it");
            self.remark(Severity::Warning, report, console)?;
        }
        Ok(())
    }
}

/// Microseconds are enough unless the reading is short and falls between them.
fn decimals_for(reading: &Reading) -> usize {
    let micros = 1e6 * (reading.end() - reading.start());
    if micros < 100.0 && (micros - micros.round()).abs() > 1e-3 { 9 } else { 6 }
}

/// Right-aligned with five places before the point, and two spaces after.
fn push_fixed(line: &mut Vec<u8>, seconds: f64, decimals: usize) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format((seconds * if decimals == 9 { 1e9 } else { 1e6 } + 0.5) as u64).as_bytes();
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(decimals));
    line.extend_from_slice(&b"    0"[..5usize.saturating_sub(whole.len())]);
    line.extend_from_slice(whole);
    line.extend_from_slice(&b".000000000"[..=decimals - fraction.len()]);
    line.extend_from_slice(fraction);
    line.extend_from_slice(b"  ");
}
