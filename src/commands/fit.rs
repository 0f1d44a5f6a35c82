//! `reedout fit`.

use std::{io::Write, path::PathBuf};

use reedout_harmonica::{Allow, Candidate, Fit, HarpKey, Named, Song};
use serde::Serialize;

use crate::{
    console::{Console, Outcome},
    json,
    report::printable,
    songs::{Choice, Entry, SongArgs, report_messages},
};

/// Rank harmonicas and keys for a song, with the options to give `tab`
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  reedout fit song.mid\n  reedout fit song.mid --harp diatonic --allow bends")]
pub struct Args {
    /// Song files, or folders of them. FILE#3,5-7 takes some songs of a book, FILE#part=2 a part, and FILE#title=WORDS names it [default: standard input]
    #[arg(value_name = "SONG")]
    songs: Vec<PathBuf>,
    /// Print each candidate as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    song: SongArgs,
}

/// People get the best few; `--json` has them all.
const SHOWN: usize = 8;

struct Ranked {
    candidates: Vec<Candidate>,
    song: Song,
}

#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    tune: usize,
    rank: usize,
    harp: &'a str,
    harp_key: String,
    transpose: i32,
    unplayable: usize,
    keeps_pitch: bool,
    position: Option<u8>,
    techniques: Vec<&'static str>,
    reason: String,
    options: Vec<String>,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let options = args.song.fit_options(console)?;
    let mut first = true;
    let rank = |song: Song| Ok(Ranked { candidates: song.candidates(&options)?, song });
    let size = |ranked: &Ranked| ranked.song.size(&options).unwrap_or_default();
    let choices = Choice::all(&args.songs, console)?;
    args.song.read.for_each(&choices, console, rank, size, |Entry { input, tune, outcome, .. }, console| {
        let file = &input.name();
        let Ranked { candidates, song } = match outcome {
            Ok(ranked) => ranked,
            Err(error) if args.json => {
                return Ok(json::write_line(&mut console.out, &json::FailedSong { file, tune, error: &error })?);
            }
            Err(_) => return Ok(()),
        };
        let rows = candidates.iter().zip(1..).map(|(candidate, rank)| Row {
            file,
            tune,
            rank,
            harp: candidate.harp().id(),
            harp_key: candidate.harp().key().to_string(),
            transpose: candidate.transpose(),
            unplayable: candidate.unplayable(),
            keeps_pitch: candidate.keeps_pitch(),
            position: candidate.position(),
            techniques: candidate.techniques().iter().map(|(technique, _)| technique.name()).collect(),
            reason: candidate.reason(console.lang),
            options: tab_options(candidate),
        });
        let rows: Vec<Row> = rows.collect();
        if args.json {
            rows.iter().try_for_each(|row| json::write_line(&mut console.out, row))?;
        } else {
            let title = song.title().map_or_else(|| printable(&input.label()), str::to_owned);
            writeln!(console.out, "{}{title}    1={}", if std::mem::take(&mut first) { "" } else { "\n" }, song.key())?;
            let is_shown = |row: &&Row| row.rank <= SHOWN || is_second_position(&candidates[row.rank - 1]);
            let rows: Vec<&Row> = rows.iter().filter(is_shown).collect();
            let width = rows.iter().map(|row| row.options.join(" ").len()).max().unwrap_or(0);
            rows.iter().try_for_each(|row| {
                writeln!(console.out, "{:>2}. {:width$}  {}", row.rank, row.options.join(" "), row.reason)
            })?;
        }
        report_messages(input, &song, song.warnings(), console);
        Ok(())
    })
}

/// A blues player looks for it even where it takes more work than the others.
fn is_second_position(candidate: &Candidate) -> bool {
    candidate.fit() == Fit::Position(2)
}

fn tab_options(candidate: &Candidate) -> Vec<String> {
    let harp = candidate.harp();
    let key = (harp.key() != HarpKey::default()).then(|| ("--key", harp.key().to_string()));
    let allow = (candidate.allow() != Allow::Plain).then(|| ("--allow", candidate.allow().name().to_owned()));
    let fit = match candidate.fit() {
        Fit::Best => None,
        Fit::Position(position) => Some(("--position", position.to_string())),
        Fit::Transpose(semitones) => Some(("--transpose", semitones.to_string())),
        fit => Some(("--fit", fit.name().to_owned())),
    };
    [Some(("--harp", harp.id().to_owned())), key, allow, fit]
        .into_iter()
        .flatten()
        .flat_map(|(name, value)| [name.to_owned(), value])
        .collect()
}
