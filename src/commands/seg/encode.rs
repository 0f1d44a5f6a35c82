//! `reedout seg encode`.

use std::io::Write;

use super::{
    options::{GlyphArgs, WiringArgs, hex, warn_of_missing_bits, warn_of_points},
    typed::Typed,
    wording::language,
};
use crate::console::{Console, Outcome};

/// Print the bytes that show a text
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reedout seg encode 12.34 --wiring max7219")]
pub struct Args {
    /// The text; . lights a point, and `[abg]` is a digit with those segments [default: each line of standard input]
    #[arg(allow_hyphen_values = true)]
    text: Option<String>,
    #[command(flatten)]
    wiring: WiringArgs,
    #[command(flatten)]
    glyphs: GlyphArgs,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let wiring = args.wiring.wiring(language(console))?;
    let typed = Typed::or_stdin("TEXT", args.text.as_deref(), console)?;
    let mut all = Vec::new();
    for line in typed.lines() {
        let cells = typed.digits(line.clone(), args.glyphs.font())?.cells;
        writeln!(console.out, "{}", hex(&typed.encode(line, &cells, &wiring)?))?;
        warn_of_missing_bits(&cells, &wiring, console);
        all.extend(cells);
    }
    warn_of_points(&all, &wiring, console);
    Ok(())
}
