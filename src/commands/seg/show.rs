//! `reedout seg show`.

use std::{io::Write, path::PathBuf};

use reedout_segments::{AnyWiring, Panel};
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Transform};

use super::{
    options::{GlyphArgs, WiringArgs, warn_of_missing_bits, warn_of_points},
    radix::RadixArgs,
    typed::{Digits, Typed},
    wording::language,
};
use crate::{
    console::{Console, Outcome},
    output::Output,
    parsers::{Choices, by_extension, choose},
    report::Report,
};

#[derive(Clone, Copy)]
enum Kind {
    Svg,
    Png,
}

const KINDS: Choices<Kind> = &[("svg", Kind::Svg), ("png", Kind::Png)];
const COLOURS: Choices<[u8; 3]> = &[
    ("red", [255, 59, 48]),
    ("amber", [255, 176, 0]),
    ("yellow", [255, 230, 60]),
    ("green", [60, 230, 100]),
    ("blue", [70, 160, 255]),
    ("white", [240, 244, 255]),
];

/// Draw text or bytes as a display, in the terminal or as a picture
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reedout seg show 12:45 --scale 2\n  reedout seg show -4.2°C --colour green -o cold.svg\n  reedout seg show --bytes 30 6D 79 --wiring max7219"
)]
pub struct Args {
    /// The text; . and : follow a digit, and `[abg]` is a digit with those segments lit [default: standard input]
    #[arg(allow_hyphen_values = true, conflicts_with = "bytes")]
    text: Option<String>,
    /// Show these bytes, or those on standard input, in place of a text
    #[arg(long, value_name = "BYTE", num_args = 0..)]
    bytes: Option<Vec<String>>,
    /// Write a picture: .svg or .png
    #[arg(short, long, value_name = "FILE", value_parser = by_extension(KINDS))]
    output: Option<(PathBuf, Kind)>,
    /// How large to draw it
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u8).range(1..=100))]
    scale: u8,
    #[arg(long, alias = "color", default_value = "red", value_parser = colour, help = colour_forms())]
    colour: [u8; 3],
    #[command(flatten)]
    wiring: WiringArgs,
    #[command(flatten)]
    glyphs: GlyphArgs,
    #[command(flatten)]
    radix: RadixArgs,
}

fn colour_forms() -> String {
    let names: Vec<&str> = COLOURS.iter().map(|(name, _)| *name).collect();
    format!("{} or #RRGGBB", names.join(", "))
}

fn colour(name: &str) -> Result<[u8; 3], String> {
    let digits = Some(name.trim_start_matches('#')).filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
    let from_hex = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(u32::to_be_bytes);
    let found = choose(COLOURS, name).or(from_hex.map(|[_, red, green, blue]| [red, green, blue]));
    found.ok_or_else(|| format!("give {}", colour_forms()))
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let wiring = args.wiring.wiring(language(console))?;
    let scale = usize::from(args.scale);
    let Some((path, kind)) = &args.output else {
        let ansi = console.colour();
        let room = console.width() / scale;
        let mut gap = "";
        return for_each_line(args, &wiring, console, |line, console| {
            for (cells, colons) in bands(&line, room) {
                let panel = Panel::new(cells).colons(colons).colour(args.colour);
                write!(console.out, "{gap}{}", panel.terminal(scale, ansi))?;
                gap = "\n";
            }
            Ok(())
        });
    };
    let mut only = None;
    for_each_line(args, &wiring, console, |line, console| {
        if only.replace(line).is_none() {
            return Ok(());
        }
        let problem =
            console.pick("a picture holds one line, and there are several", "一张图片只能放一行，而这里有好几行");
        let hint = console.pick("make one for each", "请为每一行各生成一张");
        Err(Report::new(problem).code("several-lines").hint(hint).into())
    })?;
    let line = only.unwrap_or_default();
    let panel = Panel::new(&line.cells).colons(&line.colons).colour(args.colour);
    let output = Output::new(&[], console.lang);
    match kind {
        Kind::Svg => output.write(path, |out| write!(out, "{}", panel.svg(scale)))?,
        Kind::Png => {
            let too_big = || {
                Report::new(console.pick("the picture would be over 50 million pixels", "图片会超过 5000 万像素"))
                    .code("too-big")
                    .hint(console.pick("lower --scale, or write an .svg", "请调小 --scale，或者改为输出 .svg"))
            };
            let bytes = png(&panel, scale).ok_or_else(too_big)?;
            output.write(path, |out| out.write_all(&bytes))?;
        }
    }
    Ok(output.commit()?)
}

/// Hands on each line as the display would show it, once all of them are known to be sound.
fn for_each_line(
    args: &Args,
    wiring: &AnyWiring,
    console: &mut Console,
    mut visit: impl FnMut(Digits, &mut Console) -> Outcome,
) -> Outcome {
    let mut show = |Digits { cells, mut colons }, console: &mut Console| {
        warn_of_missing_bits(&cells, wiring, console);
        let cells = wiring.encode(&cells).and_then(|bytes| wiring.decode(&bytes)).unwrap_or_default();
        colons.resize(cells.len(), false);
        visit(Digits { cells, colons }, console)
    };
    if let Some(bytes) = &args.bytes {
        let frames = args.radix.decode(bytes, wiring, console)?;
        warn_of_points(&frames.cells, wiring, console);
        return frames.iter().try_for_each(|cells| show(Digits { cells: cells.into(), colons: Vec::new() }, console));
    }
    let typed = Typed::or_stdin("TEXT", args.text.as_deref(), console)?;
    let mut all = Vec::new();
    for line in typed.lines() {
        let cells = typed.digits(line.clone(), args.glyphs.font())?.cells;
        typed.encode(line, &cells, wiring)?;
        all.extend(cells);
    }
    warn_of_points(&all, wiring, console);
    typed.lines().try_for_each(|line| show(typed.digits(line, args.glyphs.font())?, console))
}

/// As many digits at a time as fit in `room` columns at scale 1.
fn bands(line: &Digits, room: usize) -> impl Iterator<Item = (&[reedout_segments::Cell], &[bool])> {
    let count = (room / if line.colons.contains(&true) { 9 } else { 8 }).max(1);
    line.cells.chunks(count).zip(line.colons.chunks(count))
}

fn png(panel: &Panel, scale: usize) -> Option<Vec<u8>> {
    let zoom = 10.0 * scale as f32;
    let [width, height] =
        Some(panel.size().map(|length| length * zoom)).filter(|[width, height]| width * height <= 5e7)?;
    let opaque = |[red, green, blue]: [u8; 3]| Color::from_rgba8(red, green, blue, 255);
    let mut pixmap = Pixmap::new(width as u32, height as u32)?;
    pixmap.fill(opaque(Panel::BACKGROUND));
    for shape in panel.shapes() {
        let mut path = PathBuilder::new();
        let mut paint = Paint::default();
        for &[x, y] in shape.corners() {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        paint.set_color(opaque(shape.colour()));
        pixmap.fill_path(&path.finish()?, &paint, FillRule::Winding, Transform::from_scale(zoom, zoom), None);
    }
    pixmap.encode_png().ok()
}
