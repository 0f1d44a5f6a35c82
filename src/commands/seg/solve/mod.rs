//! `reedout seg solve`.

mod explanation;
mod observations;
mod photos;

use std::io::Write;

use observations::Observations;
pub use observations::shield_minus;
use reedout_segments::{AnyWiring, Font, FrameSolution, Solution, Text};
use serde::Serialize;

use super::{
    options::{VARIANTS, WiringArgs, hex},
    radix::{RadixArgs, decimal_hint},
    wording::{language, report_of},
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
///
/// The bytes may be a whole frame, with a header, a checksum and digits anywhere in it. The text may be a photo's name.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reedout seg solve \"321654=06 5B 4F 66 6D 7D\"\n  reedout seg solve --width 3\n  reedout seg solve \"scrambled.jpg=06 5B 4F 66\""
)]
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

#[derive(Serialize)]
struct Answer {
    wiring: String,
    count: u64,
    open: Vec<String>,
    r#try: Vec<String>,
    /// For a frame, which the user can seldom send: what to wait for the display to show.
    #[serde(skip_serializing_if = "Option::is_none")]
    observe: Option<Vec<String>>,
}

enum Solved {
    Plain(Box<Solution>),
    Frame(FrameSolution),
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let language = language(console);
    let expected = args.wiring.given(language)?;
    let solved = if args.observations.is_empty() {
        let out_of_range =
            || Report::new(language.pick("--width is out of range", "--width 超出了范围")).code("bad-width");
        Solved::Plain(Solution::unobserved(args.width.into()).ok_or_else(out_of_range)?.into())
    } else {
        solve(args, console)?
    };
    match solved {
        Solved::Plain(solution) => print_plain(&solution, expected, args, console),
        Solved::Frame(solution) => print_frame(&solution, expected, args, console),
    }
}

fn say_misfit(console: &mut Console) {
    let text = console.pick("the wiring given with --wiring does not fit", "--wiring 给出的接线与观测不符");
    console.report(Severity::Notice, &Report::new(text).code("wiring-does-not-fit"));
}

fn print_plain(solution: &Solution, expected: Option<AnyWiring>, args: &Args, console: &mut Console) -> Outcome {
    let language = language(console);
    let fitting = expected.as_ref().and_then(AnyWiring::as_plain).filter(|expected| solution.allows(expected));
    let wiring = fitting.copied().unwrap_or(solution.wiring());
    if expected.as_ref().is_some_and(|expected| expected.as_plain().is_some()) && fitting.is_none() {
        say_misfit(console);
    }
    if args.json {
        let answer = Answer {
            wiring: wiring.to_string(),
            count: solution.count(),
            open: solution.open_in(language),
            r#try: solution.probes().iter().map(|probe| hex(probe)).collect(),
            observe: None,
        };
        return Ok(json::write_line(&mut console.out, &answer)?);
    }
    let text = if args.observations.is_empty() {
        explanation::first_steps(&solution.probes(), language)
    } else {
        explanation::answer(solution, &wiring, language)
    };
    Ok(console.out.write_all(text.as_bytes())?)
}

fn print_frame(solution: &FrameSolution, expected: Option<AnyWiring>, args: &Args, console: &mut Console) -> Outcome {
    let language = language(console);
    if expected.is_some_and(|expected| expected.as_plain().is_some() && expected != *solution.wiring()) {
        say_misfit(console);
    }
    solution.doubts().iter().for_each(|doubt| console.report(Severity::Warning, &report_of(doubt, language)));
    if !args.json {
        return Ok(console.out.write_all(explanation::frame_answer(solution, language).as_bytes())?);
    }
    let answer = Answer {
        wiring: solution.wiring().to_string(),
        count: solution.count(),
        open: solution.open_in(language),
        r#try: Vec::new(),
        observe: Some(solution.to_observe().iter().map(|cells| Text(cells).to_string()).collect()),
    };
    Ok(json::write_line(&mut console.out, &answer)?)
}

fn solve(args: &Args, console: &mut Console) -> Result<Solved, Report> {
    let language = language(console);
    let observations = Observations::new(&args.observations, &args.radix, console)?;
    let seen = observations.read(Font::STANDARD)?;
    if let Ok(solution) = Solution::find(&seen) {
        return Ok(Solved::Plain(solution.into()));
    }
    for OtherFont { font, names } in other_fonts() {
        if let Ok(solution) = Solution::find(&observations.read(font)?) {
            let text = language.pick(
                format!("nothing fits the usual shapes of the digits, but this fits with --glyphs {names}"),
                format!("按常见的数字字形找不到符合的接线，但按 --glyphs {names} 可以"),
            );
            let hint = language.pick("check that the display draws them so", "请确认数码管确实是这样显示的");
            console.report(Severity::Warning, &Report::new(text).code("other-glyphs").hint(hint));
            return Ok(Solved::Plain(solution.into()));
        }
    }
    let conflict = match FrameSolution::find(&seen) {
        Ok(solution) => return Ok(Solved::Frame(solution)),
        Err(conflict) => conflict,
    };
    let mut report = report_of(&conflict, language);
    if Solution::find(&observations.read_as_decimal()?).is_ok() {
        report = report.hint(decimal_hint(language));
    }
    Err(observations.point(report, conflict.observation()))
}

struct OtherFont {
    font: Font,
    /// As `--glyphs` takes them.
    names: String,
}

/// Every choice of other shapes for the digits, those with the fewest first.
fn other_fonts() -> Vec<OtherFont> {
    let mut choices: Vec<u32> = (1..1 << VARIANTS.len()).collect();
    choices.sort_by_key(|choice| choice.count_ones());
    let mut fonts = Vec::new();
    for choice in choices {
        let mut font = Font::STANDARD;
        let mut names = Vec::new();
        for (bit, (name, vary)) in VARIANTS.iter().enumerate() {
            if choice >> bit & 1 == 1 {
                font = vary(font);
                names.push(*name);
            }
        }
        fonts.push(OtherFont { font, names: names.join(",") });
    }
    fonts
}
