//! `reedout export`.

mod pictures;

use std::{io::Write, path::PathBuf};

pub use pictures::{Picture, Pictures};
use reedout_harmonica::{Arrangement, Paper, Sheet, SheetOptions, Size, SoundOptions};

use crate::{
    console::{Console, Outcome},
    fonts,
    output::Output,
    parsers::{Choices, by_extension, one_of},
    report::{Report, Severity},
    songs::{Choice, Entry, SongArgs, StyleArgs, report_messages},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Pdf,
    Svg,
    Png,
    Wav,
    Midi,
    MusicXml,
    Plain,
}

impl Kind {
    fn is_sheet(self) -> bool {
        matches!(self, Self::Pdf | Self::Svg | Self::Png)
    }
}

const KINDS: Choices<Kind> = &[
    ("pdf", Kind::Pdf),
    ("svg", Kind::Svg),
    ("png", Kind::Png),
    ("wav", Kind::Wav),
    ("mid", Kind::Midi),
    ("midi", Kind::Midi),
    ("musicxml", Kind::MusicXml),
    ("xml", Kind::MusicXml),
    ("txt", Kind::Plain),
];
pub const PAPERS: Choices<Paper> = &[("a4", Paper::A4), ("letter", Paper::Letter)];
const SIZES: Choices<bool> = &[("normal", false), ("large", true)];

/// Make a sheet to print, a sound to hear, or a file for another program
///
/// The extension picks the format: a sheet (.pdf, .svg, .png), the song as the harmonica sounds it (.wav, .mid,
/// .musicxml), or the numbers as fitted (.txt). Several songs make one book with contents. An SVG or PNG holds one
/// page, so later pages go to FILE-2.svg, FILE-3.svg and so on, where they replace only the pages of an earlier export.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reedout export song.txt -o song.pdf\n  reedout export songs -o book.pdf --title \"Class 3\" --chart\n  reedout export reels.abc#2,5 \"hymn.mxl#part=2#title=Evening\" --fit easy -o book.pdf\n  reedout export song.txt -o slow.wav --tempo 60 --count-in"
)]
pub struct Args {
    /// Song files, or folders of them. FILE#3,5-7 takes some songs of a book, FILE#part=2 a part, and FILE#title=WORDS names it [default: standard input]
    #[arg(value_name = "SONG")]
    songs: Vec<PathBuf>,
    /// The file to write
    #[arg(short, long, value_name = "FILE", value_parser = by_extension(KINDS))]
    output: (PathBuf, Kind),
    /// The title of the song, or of a book of several
    #[arg(long)]
    title: Option<String>,
    #[command(flatten)]
    style: StyleArgs,
    /// The paper
    #[arg(long, default_value = "a4", ignore_case = true, value_parser = one_of(PAPERS), help_heading = "Sheets")]
    paper: Paper,
    /// The size of print
    #[arg(long, default_value = "normal", action = clap::ArgAction::Set, value_parser = one_of(SIZES), help_heading = "Sheets")]
    size: bool,
    /// End with the harmonica's hole chart
    #[arg(long, help_heading = "Sheets")]
    chart: bool,
    /// Leave out the holes and breaths, for players who know them
    #[arg(long, help_heading = "Sheets")]
    no_holes: bool,
    /// A font for the characters that the built-in one lacks; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Sheets")]
    font: Vec<PathBuf>,
    /// Use only the built-in font and --font, so that the sheet is the same on every machine
    #[arg(long, help_heading = "Sheets")]
    no_system_fonts: bool,
    /// Quarter notes a minute, or a share of the song's tempo such as 60%, for .wav and .mid [default: the song's, or 90]
    #[arg(long, value_name = "N", value_parser = tempo, help_heading = "Sound")]
    tempo: Option<Tempo>,

    /// Start a .wav with a bar of clicks
    #[arg(long, help_heading = "Sound")]
    count_in: bool,
    /// Click on every beat of a .wav
    #[arg(long, help_heading = "Sound")]
    metronome: bool,
    #[command(flatten)]
    song: SongArgs,
}

#[derive(Clone, Copy)]
enum Tempo {
    Beats(f64),
    Share(f64),
}

fn tempo(text: &str) -> Result<Tempo, &'static str> {
    let (number, is_share) = text.strip_suffix('%').map_or((text, false), |number| (number, true));
    let number = number.parse::<f64>().ok().filter(|number| (10.0..=1000.0).contains(number));
    let number = number.ok_or("give a number from 10 to 1000, with % after it for a share of the song's tempo")?;
    Ok(if is_share { Tempo::Share(number / 100.0) } else { Tempo::Beats(number) })
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let path = &args.output.0;
    let kind = args.output.1;
    let choices = Choice::all(&args.songs, console)?;
    let songs = choices.iter().filter_map(|choice| choice.path.as_ref());
    let inputs: Vec<PathBuf> = songs.chain(&args.font).cloned().chain(args.song.harp_files()).collect();
    let output = Output::new(&inputs, console.lang);
    output.check(path)?;
    let Gathered { mut songs, later_texts, size, failed } = gather(args, &choices, console)?;
    if let ([song], Some(title)) = (&mut songs[..], &args.title)
        && size.songs + failed == 1
    {
        song.set_title(title);
    }
    let Some(first) = songs.first() else { return Ok(()) };
    warn_of_idle_options(args, first, console);
    let style = args.style.style(console);
    let mut sound = SoundOptions::default();
    (sound.count_in, sound.metronome) = (args.count_in, args.metronome);
    match args.tempo {
        Some(Tempo::Beats(tempo)) => sound.tempo = Some(tempo),
        Some(Tempo::Share(speed)) => sound.speed = Some(speed),
        None => {}
    }
    if kind.is_sheet() {
        write_sheet(args, &songs, output, console)?;
    } else {
        output.write(path, |out| match kind {
            Kind::Wav => first.write_wav(out, &sound),
            Kind::Midi => first.write_midi(out, &sound),
            Kind::MusicXml => first.write_musicxml(out, style),
            _ => first.write_plain(out).and_then(|()| out.write_all(&later_texts)),
        })?;
        output.commit()?;
    }
    warn_of_own_folder(args, console);
    if failed > 0 {
        let name = path.display();
        let all = failed + size.songs;
        let problem = console.pick(
            format!("{name} was written without {failed} of the {all} songs"),
            format!("已生成 {name}，但缺少 {all} 首中的 {failed} 首"),
        );
        console.report(
            Severity::Warning,
            &Report::new(problem)
                .hint(console.pick("correct the errors above, and export again", "请改正上面的错误后重新导出")),
        );
    }
    Ok(())
}

#[derive(Default)]
struct Gathered {
    songs: Vec<Arrangement>,
    /// For plain notation, the songs after the first. As text they take far less memory.
    later_texts: Vec<u8>,
    /// Of both together.
    size: Size,
    failed: usize,
}

/// Reads and fits the songs, and stops as soon as they are more than the format holds.
fn gather(args: &Args, choices: &[Choice], console: &mut Console) -> Outcome<Gathered> {
    let kind = args.output.1;
    let mut gathered = Gathered::default();
    args.song.for_each(choices, console, |Entry { input, tune, is_from_book, outcome }, console| {
        let Ok(mut fitted) = outcome else {
            gathered.failed += 1;
            return Ok(());
        };
        let is_first = gathered.songs.is_empty();
        if !is_first && matches!(kind, Kind::Wav | Kind::Midi | Kind::MusicXml) {
            let [problem, hint] = console.pick(
                [
                    "this format holds one song, and there are several",
                    "name one file, and choose a song of a book with --tune",
                ],
                ["这种格式只能容纳一首曲子，而这里有好几首", "请只指定一个文件；曲集请用 --tune 选择一首"],
            );
            return Err(Report::new(problem).hint(hint).into());
        }
        report_messages(input, fitted.song(), fitted.warnings(), console);
        if let Some(stem) = input.stem().filter(|_| kind.is_sheet() && fitted.song().title().is_none()) {
            fitted.set_title(&if is_from_book { format!("{stem} {tune}") } else { stem });
        }
        let size = fitted.size();
        if kind.is_sheet()
            && let Err(error) = Sheet::check_size(size)
        {
            let label = input.label();
            let song = console.pick(format!("{label} (song {tune})"), format!("{label}（第 {tune} 首）"));
            console.report(Severity::Error, &console.about(&song, &error));
            gathered.failed += 1;
            return Ok(());
        }
        gathered.size += size;
        if kind.is_sheet() {
            Sheet::check_size(gathered.size).map_err(|error| console.about(&input.label(), &error))?;
        }
        if kind == Kind::Plain && !is_first {
            gathered.later_texts.push(b'\n');
            fitted.write_plain(&mut gathered.later_texts)?;
        } else {
            gathered.songs.push(fitted);
        }
        Ok(())
    })?;
    Ok(gathered)
}

fn warn_of_own_folder(args: &Args, console: &mut Console) {
    let path = &args.output.0;
    let Some(folder) = path.canonicalize().ok().and_then(|path| Some(path.parent()?.to_owned())) else { return };
    if args.songs.iter().any(|name| name.canonicalize().is_ok_and(|name| name == folder)) {
        let name = path.display();
        let problem = console.pick(
            format!("{name} is in the folder that was read, and will be taken for one of its songs the next time"),
            format!("{name} 就在被读取的文件夹里，下次会被当成其中的一首曲子"),
        );
        let hint = console.pick("move it out of that folder", "请把它移出这个文件夹");
        console.report(Severity::Warning, &Report::new(problem).hint(hint));
    }
}

fn warn_of_idle_options(args: &Args, song: &Arrangement, console: &mut Console) {
    let kind = args.output.1;
    let idle = [
        (
            args.tempo.is_some() && !matches!(kind, Kind::Wav | Kind::Midi),
            "--tempo applies only to .wav and .mid",
            "--tempo 只对 .wav 和 .mid 有效",
        ),
        (
            (args.count_in || args.metronome) && kind != Kind::Wav,
            "--count-in and --metronome apply only to .wav",
            "--count-in 和 --metronome 只对 .wav 有效",
        ),
        (args.no_holes && !kind.is_sheet(), "--no-holes applies only to sheets", "--no-holes 只对乐谱有效"),
        (
            args.metronome && !song.song().has_rhythm(),
            "the song has no rhythm, so there is no metronome",
            "这首曲子没有节奏，所以没有节拍器",
        ),
    ];
    for (_, english, chinese) in idle.into_iter().filter(|(is_idle, ..)| *is_idle) {
        console.report(Severity::Warning, &Report::new(console.pick(english, chinese)));
    }
}

fn write_sheet(args: &Args, songs: &[Arrangement], output: Output, console: &mut Console) -> Result<(), Report> {
    let path = &args.output.0;
    let lang = console.lang;
    let mut options = SheetOptions::default();
    options.paper = args.paper;
    options.large = args.size;
    options.chart = args.chart;
    options.no_holes = args.no_holes;
    options.lang = lang;
    options.style = args.style.style(console);
    options.book_title.clone_from(&args.title);
    let mut fonts = fonts::load(&args.font, !args.no_system_fonts, console)?;
    let sheet = Sheet::try_new(songs, &options, &mut fonts).map_err(|error| Report::of(&error, lang))?;
    console.warn_all(&path.display().to_string(), sheet.warnings());
    let pictures = |kind| Pictures { kind, first: path, songs: songs.len() };
    match args.output.1 {
        Kind::Svg => pictures(Picture::Svg).write(sheet.svgs().map(|svg| Ok(svg.into_bytes())), output, console),
        Kind::Png => pictures(Picture::Png).write(sheet.pngs(), output, console),
        _ => {
            let pdf = sheet.pdf().map_err(|error| Report::of(&error, lang))?;
            output.write(path, |out| out.write_all(&pdf))?;
            output.commit()
        }
    }
}
