//! `reedout breath`.

use std::io::Write;

use crate::{
    console::{Console, Outcome},
    input::ContestInput,
};

/// Say exhale, inhale or rest for each note (contest format)
///
/// In: a count, then that many notes. A note is 0 for a rest, or 1 to 7 with a + for each octave up or a - for each
/// octave down. Out: a letter for each on a 24-hole tremolo harmonica: E exhale, I inhale, X rest.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo \"8  1 2 3 1 2 5- 1 0\" | reedout breath")]
pub struct Args {
    #[command(flatten)]
    input: ContestInput,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let (name, source) = args.input.read(console)?;
    let (letters, warnings) = reedout_harmonica::breaths(&source).map_err(|error| console.about(&name, &error))?;
    console.warn_all(&name, &warnings);
    Ok(writeln!(console.out, "{letters}")?)
}
