//! `reedout listen`.

use std::{io::Write, path::PathBuf};

use reedout_harmonica::{Arrangement, HeardNote, Marks};
use serde::Serialize;

use crate::{
    audio::{self, Ear},
    console::{Console, Outcome},
    input::Input,
    json,
    report::{Report, Severity},
    songs::{Choice, SongArgs, StyleArgs, report_messages},
};

/// More would bury the few that matter.
const MOST_ADVICE: usize = 20;

/// Write a recording down as tab, or mark it against a song
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  reedout listen take.m4a\n  reedout listen take.wav --song song.txt --key G")]
pub struct Args {
    /// The recording: WAV, MP3, M4A, AAC, Ogg, Opus, WebM, CAF, FLAC or a video [default: standard input]
    take: Option<PathBuf>,
    /// The song that was played, to mark each of its notes
    #[arg(long = "song", value_name = "SONG")]
    song_file: Option<PathBuf>,
    #[command(flatten)]
    style: StyleArgs,
    /// Print the notes and marks as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    song: SongArgs,
}

#[derive(Serialize)]
struct Take {
    notes: Vec<Note>,
    #[serde(flatten)]
    marked: Option<Marked>,
    warnings: Vec<Report>,
}

#[derive(Serialize)]
struct Note {
    start: f64,
    end: f64,
    midi: i32,
    cents: i32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    with: Vec<i32>,
}

#[derive(Serialize)]
struct Marked {
    song: Vec<Mark>,
    extra: Vec<usize>,
    score: u8,
    attempted: [usize; 2],
    shift: i32,
    advice: Vec<String>,
}

#[derive(Serialize)]
struct Mark {
    midi: i32,
    verdict: &'static str,
    heard: Option<usize>,
    late_ms: Option<i64>,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let input = Input::new(args.take.as_deref());
    let lang = console.lang;
    let fit = args.song.fit_options(console)?;
    let choice = args.song_file.as_deref().map(|name| Choice::parse(name, console)).transpose()?;
    let song = choice.as_ref().map(|choice| args.song.one(choice, &fit, console)).transpose()?;

    let (heard, mut warnings) = hear(input, console).map_err(|report| report.file(input.label()))?;
    console.end_progress();
    let marks = song.as_ref().map(|song| song.mark(&heard));
    let transcript = (song.is_none() && !heard.is_empty())
        .then(|| fit.instrument().transcribe(&heard))
        .transpose()
        .map_err(|error| Report::of(&error, lang))?;
    let transposed = marks.as_ref().and_then(Marks::warning);
    warnings.extend(transposed.iter().map(|warning| Report::of(warning, lang)));
    warnings.extend(transcript.iter().flat_map(|transcript| json::messages(transcript.warnings(), lang)));
    if args.json {
        warnings.extend(song.iter().flat_map(|song| json::messages(song.warnings(), lang)));
        if !warnings.is_empty() {
            console.count(Severity::Warning);
        }
        let round = |seconds: f64| (seconds * 1e3).round() / 1e3;
        let notes = heard
            .iter()
            .map(|note| Note {
                start: round(note.start),
                end: round(note.end),
                midi: note.midi,
                cents: note.cents,
                with: note.second.into_iter().chain(note.third).collect(),
            })
            .collect();
        let marked = song.as_ref().zip(marks.as_ref()).map(|(song, marks)| marked(song, marks, console));
        return Ok(json::write_line(&mut console.out, &Take { notes, marked, warnings })?);
    }
    let options = args.style.tab_options(console);
    if let Some(transcript) = transcript {
        transcript.write_tab(&mut console.out, &options)?;
    }
    if let Some((song, marks)) = song.as_ref().zip(marks).filter(|_| !heard.is_empty()) {
        report_messages(
            Input::new(choice.as_ref().and_then(|choice| choice.path.as_deref())),
            song.song(),
            song.warnings(),
            console,
        );
        marks.write_tab(&mut console.out, &options)?;
        let advice = marks.advice(lang);
        let more = advice
            .len()
            .checked_sub(MOST_ADVICE + 1)
            .map(|more| console.pick(format!("and {} more", more + 1), format!("另有 {} 处", more + 1)));
        let lines: String = advice.iter().take(MOST_ADVICE).chain(&more).map(|line| format!("\n{line}")).collect();
        writeln!(console.out, "{lines}{}\n{}", if lines.is_empty() { "" } else { "\n" }, marks.summary(lang))?;
    }
    console.out.flush()?;
    for warning in warnings {
        console.report(Severity::Warning, &warning.file(input.label()));
    }
    Ok(())
}

fn hear(input: Input, console: &mut Console) -> Result<(Vec<HeardNote>, Vec<Report>), Report> {
    let mut ear = Ear::default();
    let mut warnings = audio::decode(input, console, |rate, samples| ear.push(rate, samples))?;
    let notes = ear.finish();
    if notes.is_empty() && warnings.is_empty() {
        let hint =
            console.pick("play near the microphone, and louder than any backing", "请靠近麦克风吹，声音要比伴奏大");
        warnings.push(
            Report::new(console.pick("no harmonica notes were heard", "没有听到口琴的音")).code("no-notes").hint(hint),
        );
    }
    Ok((notes, warnings))
}

fn marked(song: &Arrangement, marks: &Marks, console: &Console) -> Marked {
    let late_ms = |late: f64| (late * 1e3).round() as i64;
    let song = song.notes().zip(marks.notes()).map(|(note, mark)| Mark {
        midi: note.midi(),
        verdict: mark.verdict.name(),
        heard: mark.heard,
        late_ms: mark.late.map(late_ms),
    });
    Marked {
        song: song.collect(),
        extra: marks.extra(),
        score: marks.score(),
        attempted: [marks.attempted().start, marks.attempted().end],
        shift: marks.shift(),
        advice: marks.advice(console.lang),
    }
}
