//! `reedout scan`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use reedout_harmonica::{Book, FitOptions, Paper, ReadOptions, SheetOptions};
use reedout_scan::{Note, Scan, Scanner, Stage};
use serde::Serialize;

use super::export::{PAPERS, Picture, Pictures};
use crate::{
    console::{Console, Failure, Outcome},
    fonts,
    input::Input,
    json,
    output::Output,
    parsers::{Choices, by_extension, one_of},
    report::{Report, Severity},
    songs::{PlayArgs, StyleArgs, pictures},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Plain,
    Pdf,
    Png,
}

const KINDS: Choices<Kind> = &[("txt", Kind::Plain), ("pdf", Kind::Pdf), ("png", Kind::Png)];

/// Read a picture of a jianpu score, or put the holes on it
///
/// It prints the song as plain notation, and names the notes that it is unsure of. With -o FILE.pdf or FILE.png it
/// saves your own page with a row of holes under each row of notes. The other commands take a picture like any song.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reedout scan photo.jpg\n  reedout scan page1.png page2.png -o song.pdf --fit easy\n  reedout scan score.pdf -o song.txt"
)]
pub struct Args {
    /// The pages of one song, as PNG, JPEG, GIF, WebP, BMP or PDF [default: standard input]
    #[arg(value_name = "PICTURE")]
    pictures: Vec<PathBuf>,
    /// Save the notation (.txt), or the page with its holes (.pdf, .png)
    #[arg(short, long, value_name = "FILE", value_parser = by_extension(KINDS))]
    output: Option<(PathBuf, Kind)>,
    /// Print the song as one line of JSON, with the place of each note
    #[arg(long)]
    json: bool,
    /// Save a picture of each stage of the reading in this folder
    #[arg(long, value_name = "FOLDER")]
    stages: Option<PathBuf>,
    #[command(flatten)]
    style: StyleArgs,
    /// The paper of a .pdf
    #[arg(long, default_value = "a4", ignore_case = true, value_parser = one_of(PAPERS))]
    paper: Paper,
    /// A font for the characters that the built-in one lacks; may be repeated
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
    #[command(flatten)]
    play: PlayArgs,
}

#[derive(Serialize)]
struct Read<'a> {
    file: &'a str,
    text: &'a str,
    warnings: Vec<Report>,
    notices: Vec<Report>,
    notes: &'a [Note],
}

#[derive(Serialize)]
struct Failed<'a> {
    file: &'a str,
    error: &'a Report,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let mut inputs: Vec<Input> = args.pictures.iter().map(|path| Input::new(Some(path))).collect();
    if inputs.is_empty() {
        inputs.push(Input::new(None));
    }
    let kept: Vec<PathBuf> = args.pictures.iter().chain(&args.font).chain(args.play.harp_file()).cloned().collect();
    let output = Output::new(&kept, console.lang);
    args.output.iter().try_for_each(|(path, _)| output.check(path))?;
    let fit = args.play.fit_options(console)?;
    let mut reading = Reading::new(args, inputs[0]);
    let read = inputs.iter().try_for_each(|&input| reading.add(input, console));
    console.end_progress();
    let Reading { mut scanner, files, culprit } = reading;
    if let Some(folder) = &args.stages {
        write_stages(&scanner.take_stages(), folder, Output::new(&kept, console.lang))?;
    }
    let refusal = |error| pictures::report(&error, console.lang).file(inputs[0].label());
    let file = if read.is_ok() { inputs[0] } else { culprit }.name();
    let scan = match read.and_then(|()| scanner.finish().map_err(refusal)) {
        Ok(scan) => scan,
        Err(error) if args.json => {
            json::write_line(&mut console.out, &Failed { file: &file, error: &error })?;
            return Err(Failure::Input(error));
        }
        Err(error) => return Err(error.into()),
    };
    if args.json {
        let reports = |remarks: &[_]| remarks.iter().map(|remark| pictures::report(remark, console.lang)).collect();
        let warnings = reports(&scan.warnings);
        let read =
            Read { file: &file, text: &scan.text, warnings, notices: reports(&scan.notices), notes: &scan.notes };
        json::write_line(&mut console.out, &read)?;
        scan.warnings.iter().for_each(|_| console.count(Severity::Warning));
    } else {
        if args.output.is_none() {
            console.out.write_all(scan.text.as_bytes())?;
        }
        pictures::tell(&scan, &files, console);
    }
    match &args.output {
        Some((path, Kind::Plain)) => output.write(path, |out| out.write_all(scan.text.as_bytes()))?,
        Some(_) => return Ok(write_holes(args, &scan, &fit, output, console)?),
        None => {}
    }
    Ok(output.commit()?)
}

/// The pictures that have been read so far.
struct Reading<'a> {
    scanner: Scanner,
    /// The name of each page's file.
    files: Vec<String>,
    /// The last one that was tried.
    culprit: Input<'a>,
}

impl<'a> Reading<'a> {
    fn new(args: &Args, first: Input<'a>) -> Self {
        let mut scanner = Scanner::default();
        scanner.keeps_pages = args.output.as_ref().is_some_and(|(_, kind)| *kind != Kind::Plain);
        scanner.keeps_stages = args.stages.is_some();
        Self { scanner, files: Vec::new(), culprit: first }
    }

    fn add(&mut self, input: Input<'a>, console: &mut Console) -> Result<(), Report> {
        self.culprit = input;
        let bytes = input.bytes(reedout_scan::MAX_BYTES as u64, console)?;
        let before = self.files.len();
        let read = self.scanner.read(&bytes, |progress| {
            self.files.resize(before + progress.page, input.label());
            console.progress(self.files.len() as u64, None);
        });
        read.map_err(|error| pictures::report(&error, console.lang).file(input.label()))
    }
}

fn write_stages(stages: &[Stage], folder: &Path, output: Output) -> Result<(), Report> {
    // A folder that cannot be made is reported with the first file.
    let _ = std::fs::create_dir_all(folder);
    for stage in stages {
        output.write(&folder.join(&stage.name).with_extension("png"), |out| out.write_all(&stage.png))?;
    }
    output.commit()
}

fn write_holes(
    args: &Args,
    scan: &Scan,
    fit: &FitOptions,
    output: Output,
    console: &mut Console,
) -> Result<(), Report> {
    let Some((path, kind)) = &args.output else { return Ok(()) };
    let label = path.display().to_string();
    let fitted = Book::open(scan.text.as_str(), &ReadOptions::default()).and_then(|book| book.song(1)?.fit(fit));
    let fitted = fitted.map_err(|error| console.about(pictures::TEXT, &error))?;
    // A bar that does not add up has a doubtful note, which has been named.
    console.warn_all(pictures::TEXT, fitted.warnings().iter().filter(|warning| warning.code() != "bar-length"));
    let mut options = SheetOptions::default();
    options.lang = console.lang;
    options.style = args.style.style(console);
    let mut fonts = fonts::load(&args.font, true, console)?;
    let pages =
        scan.with_holes(&fitted, &options, &mut fonts).map_err(|error| pictures::report(&error, console.lang))?;
    console.warn_all(&label, pages.warnings());
    if *kind == Kind::Png {
        return Pictures { kind: Picture::Png, first: path, songs: 1 }.write(pages.pngs().map(Ok), output, console);
    }
    output.write(path, |out| out.write_all(&pages.pdf(args.paper)))?;
    output.commit()
}
