//! `reedout lcd`.

use std::io::Write;

use reedout_harmonica::fold;
use reedout_segments::LcdInput;

use super::seg::{language, report_of};
use crate::{
    console::{Console, Outcome},
    input::ContestInput,
};

/// Draw bits as seven-segment digits (contest format)
///
/// In: a scale from 1 to 8, then bits. Each seven, high bit first, are one digit: bit 0 top, 1 upper left, 2 upper
/// right, 3 middle, 4 lower left, 5 lower right, 6 bottom. A pattern that is not a hex digit is drawn blank.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo \"1 110111111011\" | reedout lcd")]
pub struct Args {
    #[command(flatten)]
    input: ContestInput,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let (name, source) = args.input.read(console)?;
    let problem = LcdInput::parse(source.text(), fold).map_err(|error| {
        let report = report_of(&error, language(console)).file(name);
        match error.span() {
            Some(span) => report.at(&source, span),
            None => report,
        }
    })?;
    console.widen_pipe();
    Ok(problem.draw(|line| console.out.write_all(line))?)
}
