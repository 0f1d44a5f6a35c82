//! `reedout seg solve`.

use std::{ffi::OsString, io::Write, ops::Range};

use reedout_segments::{Font, Observation, Solution, Text, Wiring};
use serde::Serialize;

use super::{
    options::{VARIANTS, WiringArgs, hex},
    pasted::DECIMAL,
    radix::RadixArgs,
    typed::Typed,
};
use crate::{
    console::{Console, Outcome},
    json,
    report::{Report, Severity},
};

/// Find the wiring under which some bytes show some text
///
/// It serves both "I captured these bytes while it showed 12.34" and "I sent these bytes and saw `[af][bg]`". With no
/// observations it prints what to send. --wiring names the board that you expect, which is preferred if it fits.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  reedout seg solve \"321654=06 5B 4F 66 6D 7D\"\n  reedout seg solve --width 3")]
pub struct Args {
    /// What the display showed, then =, then the bytes; - reads one a line from standard input
    #[arg(value_name = "TEXT=BYTES")]
    observations: Vec<String>,
    /// With no observations, how many digits the display has
    #[arg(long, value_name = "N", default_value = "4", conflicts_with = "observations", value_parser = clap::value_parser!(u8).range(1..=Solution::MAX_DIGITS as i64))]
    width: u8,
    #[command(flatten)]
    wiring: WiringArgs,
    #[command(flatten)]
    radix: RadixArgs,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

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

#[derive(Serialize)]
struct Answer {
    wiring: String,
    count: u64,
    open: Vec<String>,
    r#try: Vec<String>,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let expected = args.wiring.given()?;
    let solution = if args.observations.is_empty() {
        Solution::unobserved(args.width.into()).ok_or_else(|| Report::new("--width is out of range"))?
    } else {
        solve(args, console)?
    };
    let wiring = expected.filter(|expected| solution.allows(expected)).unwrap_or(solution.wiring());
    if expected.is_some_and(|expected| expected != wiring) {
        console.report(Severity::Notice, &Report::new("the wiring given with --wiring does not fit"));
    }
    let probes = solution.probes();
    let (count, open) = (solution.count(), solution.open());
    if args.json {
        let answer =
            Answer { wiring: wiring.to_string(), count, open, r#try: probes.iter().map(|probe| hex(probe)).collect() };
        return Ok(json::write_line(&mut console.out, &answer)?);
    }
    let indented = |lines: &[String]| lines.iter().map(|line| format!("  {line}\n")).collect::<String>();
    if args.observations.is_empty() {
        return Ok(console.out.write_all(first_steps(&probes).as_bytes())?);
    }
    write!(console.out, "--wiring {wiring}\n{}", indented(&wiring.describe()))?;
    if count == 1 {
        return Ok(writeln!(
            console.out,
            "\nNo other wiring fits.{}",
            cross_check(&wiring, solution.width()).unwrap_or_default()
        )?);
    }
    write!(
        console.out,
        "\nThat is the likeliest of {} wirings that fit. Still open:\n{}",
        grouped(count),
        indented(&open)
    )?;
    let predictions: Vec<String> = probes.iter().map(|probe| prediction(probe, &wiring)).collect();
    Ok(write!(console.out, "\nTo settle it, send these bytes and add what you see:\n{}", indented(&predictions))?)
}

/// A segment that was misread can fit a wrong wiring just as well, so the user is given digits to try it on.
fn cross_check(wiring: &Wiring, width: usize) -> Option<String> {
    let cells: Vec<_> = "2473569".chars().cycle().filter_map(|digit| Font::STANDARD.glyph(digit)).take(width).collect();
    let bytes: Vec<u8> = wiring.encode(&cells).ok()?.collect();
    Some(format!(" To be sure, send {}, which should show {}.", hex(&bytes), Text(&cells)))
}

fn prediction(probe: &[u8], wiring: &Wiring) -> String {
    let cells: Vec<_> = wiring.decode(probe).into_iter().flatten().collect();
    format!("{}    (\"{}\" if the likeliest is right)", hex(probe), Text(&cells))
}

fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

fn first_steps(probes: &[Vec<u8>]) -> String {
    let lines: String = probes.iter().map(|probe| format!("  {}\n", hex(probe))).collect();
    let typed: String = probes.iter().map(|probe| format!(" \"SEEN={}\"", hex(probe))).collect();
    format!(
        "Send each line of bytes to the display, one byte for each digit (--width sets how many):
{lines}
Write down what you see, from the left. Give a digit as its character, or as its lit
segments in brackets: [abg]. A dark digit is [], a 1 on the left side is I, and a lit
point is a dot after its digit.

   aaa
  f   b
   ggg
  e   c
   ddd  .

Then put that in place of SEEN:
  reedout seg solve{typed}\n"
    )
}

/// A display can show `=`, so it is the last one, unless that belongs to a declaration that was pasted with the bytes.
fn dividing_sign(observation: &str) -> Option<usize> {
    let (before, after) = observation.rsplit_once('=')?;
    before.find('=').filter(|_| after.trim_start().starts_with(['{', '['])).or(Some(before.len()))
}

fn solve(args: &Args, console: &mut Console) -> Result<Solution, Report> {
    // Bytes that the shell split off belong to the observation before them.
    let joint = |argument: &String| {
        format!("{}{}", if argument.contains('=') { '\n' } else { ' ' }, argument.trim_start_matches(SHIELD))
    };
    let joined: String = args.observations.iter().map(joint).collect();
    let typed = Typed::or_stdin("TEXT=BYTES", joined.get(1..).filter(|joined| *joined != "-"), console)?;
    let lines: Vec<Range<usize>> = typed.lines().filter(|line| !typed.text()[line.clone()].trim().is_empty()).collect();
    let form = "write what the display showed, then =, then the bytes: \"12.3=06 DB 4F\"";
    if lines.is_empty() {
        return Err(Report::new("there are no observations").hint(form));
    }
    let observe = |font: Font, decimal: bool| {
        let observation = |line: &Range<usize>| {
            let no_bytes = || typed.point(Report::new("this observation has no =").hint(form), line.clone());
            let equals = line.start + dividing_sign(&typed.text()[line.clone()]).ok_or_else(no_bytes)?;
            let (text, sent) = (line.start..equals, equals + 1..line.end);
            let as_decimal = decimal.then(|| args.radix.as_decimal(&typed, sent.clone())).flatten();
            let (mut cells, bytes) =
                (typed.digits(text, font)?.cells, as_decimal.map_or_else(|| args.radix.bytes(&typed, sent), Ok)?);
            // A space before the = is no digit if there is no byte for it.
            while cells.len() > bytes.len() && cells.pop_if(|cell| cell.bits() == 0).is_some() {}
            Ok(Observation::new(cells, bytes))
        };
        lines.iter().map(observation).collect::<Result<Vec<_>, Report>>()
    };
    let conflict = match Solution::find(&observe(Font::STANDARD, false)?) {
        Ok(solution) => return Ok(solution),
        Err(conflict) => conflict,
    };
    for chosen in [1, 2, 4, 3, 5, 6, 7] {
        let variants = || (0..).zip(VARIANTS).filter(|(bit, _)| chosen >> bit & 1 == 1).map(|(_, variant)| variant);
        if let Ok(solution) =
            Solution::find(&observe(variants().fold(Font::STANDARD, |font, (_, vary)| vary(font)), false)?)
        {
            let names = variants().map(|(name, _)| *name).collect::<Vec<_>>().join(",");
            let report = Report::new(format!(
                "nothing fits the usual shapes of the digits, but this fits with --glyphs {names}"
            ));
            console.report(Severity::Warning, &report.hint("check that the display draws them so"));
            return Ok(solution);
        }
    }
    let hint = if Solution::find(&observe(Font::STANDARD, true)?).is_ok() { DECIMAL } else { conflict.hint() };
    Err(typed.point(Report::new(&conflict).code("conflict").hint(hint), lines[conflict.observation()].clone()))
}
