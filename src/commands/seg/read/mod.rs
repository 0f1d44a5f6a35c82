//! `reedout seg read`.

mod expectation;
mod log;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use expectation::Expectation;
use log::{Entry, Form};
use reedout_scan::{Framing, Photo, Readout, Remark};

use super::wording::language;
use crate::{
    console::{Console, Outcome},
    input::Input,
    output::Output,
    parsers::{Choices, by_extension, one_of},
    report::Report,
    songs::pictures,
};

type Painter = fn(&Photo, &[Readout], &Framing) -> Vec<u8>;

const PAINTERS: Choices<Painter> =
    &[("png", Photo::marked_png), ("jpg", Photo::marked_jpeg), ("jpeg", Photo::marked_jpeg)];

/// How many quarters of a turn each is.
const TURNS: Choices<usize> = &[("90", 1), ("180", 2), ("270", 3)];

/// Print what the displays in a photo show
///
/// It finds LED and LCD displays by itself, and prints a line for each, in reading order. A reading that it is unsure
/// of gets a warning. A digit that is no character is printed as its lit segments, such as `[abg]`.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reedout seg read meter.jpg -o seen.png\n  reedout seg read day/*.jpg --csv --region 600,380,360,160 --expect '###.#'"
)]
pub struct Args {
    /// PNG, JPEG, GIF, WebP or BMP [default: standard input]
    #[arg(value_name = "PHOTO")]
    photos: Vec<PathBuf>,
    /// Print each photo as one line of JSON
    #[arg(long)]
    json: bool,
    /// Print a table with a row for each display
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Save the photo with what was read drawn on it: .png or .jpg; several are numbered
    #[arg(short, long, value_name = "FILE", value_parser = by_extension(PAINTERS))]
    output: Option<(PathBuf, Painter)>,
    /// Turn each photo clockwise by this many degrees first
    #[arg(long, value_name = "DEGREES", value_parser = one_of(TURNS), help_heading = "A fixed camera")]
    turn: Option<usize>,
    /// Swap each photo's left and right, after any turn
    #[arg(long, help_heading = "A fixed camera")]
    mirror: bool,
    /// Look only in this part of each photo, in pixels from the top left
    #[arg(long, value_name = "X,Y,W,H", value_parser = region, help_heading = "A fixed camera")]
    region: Option<[u32; 4]>,
    /// How many digits are lit, not counting a minus; it decides about faint ones, and any other count is unsure
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64), help_heading = "A fixed camera")]
    digits: Option<u8>,
    /// Exit with 1 unless each photo shows this, where # is any numeral, and ? in front may also be a minus or dark; repeat it for several displays, in reading order
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "A fixed camera")]
    expect: Vec<String>,
}

fn region(text: &str) -> Result<[u32; 4], &'static str> {
    let numbers: Option<Vec<u32>> = text.split([',', '，']).map(|number| number.trim().parse().ok()).collect();
    let region = numbers.and_then(|numbers| <[u32; 4]>::try_from(numbers).ok());
    region
        .filter(|[_, _, width, height]| *width > 0 && *height > 0)
        .ok_or("give x, y, width and height, as in 600,380,360,160")
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let expectation = Expectation::new(&args.expect, language(console))?;
    let mut framing = Framing::default();
    framing.region = args.region;
    framing.digits = args.digits.map(usize::from);
    let mut inputs: Vec<Input> = args.photos.iter().map(|path| Input::new(Some(path))).collect();
    if inputs.is_empty() {
        inputs.push(Input::new(None));
    }
    let form = match args {
        Args { json: true, .. } => Form::Json,
        Args { csv: true, .. } => Form::Csv,
        _ if inputs.len() > 1 => Form::NamedLines,
        _ => Form::Lines,
    };
    let output = Output::new(&args.photos, console.lang);
    let marked_path =
        |path: &Path, index: usize| if inputs.len() > 1 { numbered(path, index + 1) } else { path.into() };
    if let Some((path, _)) = &args.output {
        (0..inputs.len()).try_for_each(|index| output.check(&marked_path(path, index)))?;
    }
    form.begin(console)?;
    for (index, &input) in inputs.iter().enumerate() {
        console.progress(index as u64, Some(inputs.len() as u64));
        let entry = match open(input, console).map(|photo| set_upright(photo, args)) {
            Ok(photo) => {
                let entry = examine(input, &photo, &framing, &expectation, console);
                // A photo with no reading is saved too, since it shows where the region lies.
                if let Some((path, paint)) = &args.output {
                    let marked = paint(&photo, &entry.readouts, &framing);
                    output.write(&marked_path(path, index), |out| out.write_all(&marked))?;
                }
                entry
            }
            Err(error) => Entry::failed(input, error),
        };
        form.write(entry, console)?;
        // A log that is being followed gets each photo as soon as it is read.
        console.out.flush()?;
    }
    Ok(output.commit()?)
}

fn set_upright(mut photo: Photo, args: &Args) -> Photo {
    (0..args.turn.unwrap_or_default()).for_each(|_| photo.turn());
    if args.mirror {
        photo.mirror();
    }
    photo
}

/// What is not as expected is not sure either.
fn examine<'a>(
    input: Input<'a>,
    photo: &Photo,
    framing: &Framing,
    expectation: &Expectation,
    console: &Console,
) -> Entry<'a> {
    let mut readouts = match displays(photo, framing, console) {
        Ok(readouts) => readouts,
        Err(error) => return Entry::failed(input, error),
    };
    let error = expectation.check(&readouts).err();
    if error.is_some() {
        readouts.iter_mut().for_each(Readout::reject);
    }
    Entry { input, readouts, error }
}

pub fn open(input: Input, console: &mut Console) -> Result<Photo, Report> {
    let file = input.bytes(reedout_scan::MAX_BYTES as u64, console)?;
    Photo::open(&file).map_err(|remark| pictures::report(&remark, console.lang))
}

pub fn displays(photo: &Photo, framing: &Framing, console: &Console) -> Result<Vec<Readout>, Report> {
    photo.displays(framing).map_err(|remark| {
        let report = pictures::report(&remark, console.lang);
        let hint =
            console.pick("check --region; -o draws it on the photo", "请检查 --region；加上 -o 可以把它画在照片上");
        if framing.region.is_some() && remark == Remark::NoDisplay { report.hint(hint) } else { report }
    })
}

/// `seen-2.png`.
fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}
