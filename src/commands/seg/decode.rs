//! `reedout seg decode`.

use std::io::Write;

use reedout_segments::Text;

use super::{
    options::{WiringArgs, warn_of_points},
    radix::RadixArgs,
    wording::language,
};
use crate::console::{Console, Outcome};

/// Print the text that bytes show
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reedout seg decode 06 DB 4F 66\n  echo \"{0xC0, 0xF9}\" | reedout seg decode --wiring invert"
)]
pub struct Args {
    /// Bytes in hex, or as pasted from code: 0x3F, 0b00111111, 8'h3f [default: standard input]
    #[arg(value_name = "BYTE")]
    bytes: Vec<String>,
    #[command(flatten)]
    wiring: WiringArgs,
    #[command(flatten)]
    radix: RadixArgs,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let wiring = args.wiring.wiring(language(console))?;
    let frames = args.radix.decode(&args.bytes, &wiring, console)?;
    frames.iter().try_for_each(|cells| writeln!(console.out, "{}", Text(cells)))?;
    warn_of_points(&frames.cells, &wiring, console);
    Ok(())
}
