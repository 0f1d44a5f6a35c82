//! `reedout seg`.

mod capture;
mod decode;
mod encode;
mod options;
mod radix;
mod read;
mod show;
mod solve;
mod table;
mod typed;
mod wording;

pub use solve::shield_minus;
pub use wording::{language, report_of};

use crate::console::{Console, Outcome};

/// Seven-segment displays: draw, encode, decode, solve a wiring, read a capture or a photo
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  reedout seg show 12:45\n  reedout seg solve \"321654=06 5B 4F 66 6D 7D\"")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Show(show::Args),
    Encode(encode::Args),
    Decode(decode::Args),
    Table(table::Args),
    Solve(solve::Args),
    Capture(Box<capture::Args>),
    Read(read::Args),
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    match &args.command {
        Command::Show(args) => show::run(args, console),
        Command::Encode(args) => encode::run(args, console),
        Command::Decode(args) => decode::run(args, console),
        Command::Table(args) => table::run(args, console),
        Command::Solve(args) => solve::run(args, console),
        Command::Capture(args) => capture::run(args, console),
        Command::Read(args) => read::run(args, console),
    }
}
