//! `reedout tab`.

use std::{io::Write, path::PathBuf};

use crate::{
    console::{Console, Outcome},
    json,
    report::Severity,
    songs::{Choice, Entry, SongArgs, StyleArgs, report_messages},
};

/// Print a song with the hole and breath under every note
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  reedout tab song.txt\n  reedout tab reels.abc --tune 3 --harp diatonic --key D")]
pub struct Args {
    /// Song files, or folders of them. FILE#3,5-7 takes some songs of a book, FILE#part=2 a part, and FILE#title=WORDS names it [default: standard input]
    #[arg(value_name = "SONG")]
    songs: Vec<PathBuf>,
    #[command(flatten)]
    style: StyleArgs,
    /// Print each song as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    song: SongArgs,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let options = args.style.tab_options(console);
    let mut first = true;
    args.song.for_each(&Choice::all(&args.songs, console)?, console, |Entry { input, tune, outcome, .. }, console| {
        match outcome {
            Ok(fitted) if args.json => {
                json::write_line(&mut console.out, &json::Song::new(&input.name(), tune, &fitted, console.lang))?;
                if !fitted.warnings().is_empty() {
                    console.count(Severity::Warning);
                }
            }
            Ok(fitted) => {
                console.out.write_all(if std::mem::take(&mut first) { b"" } else { b"\n\n" })?;
                fitted.write_tab(&mut console.out, &options)?;
                report_messages(input, fitted.song(), fitted.warnings(), console);
            }
            Err(error) if args.json => {
                json::write_line(&mut console.out, &json::FailedSong { file: &input.name(), tune, error: &error })?
            }
            Err(_) => {}
        }
        Ok(())
    })
}
