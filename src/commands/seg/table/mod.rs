//! `reedout seg table`.

mod font;
mod frame;

use std::io::Write;

use font::{Packing, Table};
use frame::Frame;
use reedout_segments::{AnyWiring, Cell, Segment, Wiring};

use super::{
    options::{GlyphArgs, WiringArgs},
    typed::Typed,
    wording::language,
};
use crate::{
    console::{Console, Outcome},
    parsers::{Choices, one_of},
    report::{Report, Severity},
};

#[derive(Clone, Copy)]
struct Syntax {
    font: fn(&Table) -> String,
    frame: fn(&Frame) -> String,
}

const SYNTAXES: Choices<Syntax> = &[
    ("c", Syntax { font: font::c, frame: frame::c }),
    ("rust", Syntax { font: font::rust, frame: frame::rust }),
    ("python", Syntax { font: font::python, frame: frame::python }),
    ("verilog", Syntax { font: font::verilog, frame: frame::verilog }),
];

/// Print a font table or a decoder for a wiring, ready to paste into firmware
///
/// Where the wiring reorders or transposes bytes, a function that does so comes with it. A frame's wiring always comes
/// with functions that pack, check and decode it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reedout seg table --wiring tm1637,digits=3-2-1-6-5-4 --syntax c")]
pub struct Args {
    /// The language
    #[arg(long, value_name = "L", default_value = "c", value_parser = one_of(SYNTAXES))]
    syntax: Syntax,
    /// What the table holds, in order
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, default_value = "0123456789AbCdEF -", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    characters: String,
    /// How many digits the display has, where the wiring does not say [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    width: Option<u8>,
    /// Add functions that turn bytes back into segments and text
    #[arg(long)]
    decoder: bool,
    #[command(flatten)]
    wiring: WiringArgs,
    #[command(flatten)]
    glyphs: GlyphArgs,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let language = language(console);
    let wiring = args.wiring.wiring(language)?;
    let typed = Typed::new("--characters", &args.characters, language);
    let cells = typed.digits(0..typed.text().len(), args.glyphs.font())?.cells;
    let width = width(args, &wiring, console)?;
    // A frame is packed from bytes in the standard order.
    let plain = wiring.as_plain().copied().unwrap_or_default();
    let dark = plain.byte(Cell::DARK);
    let table = Table {
        wiring: wiring.to_string(),
        entries: cells.iter().map(|&cell| (plain.byte(cell), format!("'{cell}'"))).collect(),
        point: plain.has_point().then(|| plain.byte(Cell::DARK.with(Segment::Point)) ^ dark),
        packing: packing(&plain, width),
    };
    let mut code = (args.syntax.font)(&table);
    if args.decoder || wiring.as_frame().is_some() {
        code += &(args.syntax.frame)(&Frame::new(&wiring, width, &cells));
    }
    Ok(console.out.write_all(code.as_bytes())?)
}

fn width(args: &Args, wiring: &AnyWiring, console: &mut Console) -> Result<usize, Report> {
    let asked = args.width.map(usize::from);
    if let Some(count) = wiring.digit_count().filter(|&count| asked.is_some_and(|asked| asked != count)) {
        let problem = console.pick(format!("the wiring is for {count} digits"), format!("这种接线是 {count} 位的"));
        let hint = console.pick("leave out --width", "请去掉 --width");
        return Err(Report::new(problem).code("wiring-width").hint(hint));
    }
    if let Some(width) = wiring.digit_count().or(asked) {
        return Ok(width);
    }
    if args.decoder || wiring.as_plain().is_some_and(Wiring::is_flipped) {
        let function = if args.decoder { "seg_unpack" } else { "seg_pack" };
        let problem =
            console.pick(format!("{function} is written for four digits"), format!("{function} 是按四位生成的"));
        let hint = console.pick("give the display's own number with --width", "请用 --width 给出数码管实际的位数");
        console.report(Severity::Warning, &Report::new(problem).code("width-assumed").hint(hint));
    }
    Ok(4)
}

/// `None` if the table's bytes can be sent as they are.
fn packing(wiring: &Wiring, width: usize) -> Option<Packing> {
    let sources: Vec<usize> = (0..width).map(|index| wiring.place(index, width)).collect();
    let idle = wiring.is_transposed().then(|| wiring.encode(&[]).into_iter().flatten().next().unwrap_or_default());
    (idle.is_some() || !sources.is_sorted()).then_some(Packing {
        sources,
        idle,
        lines: if wiring.has_point() { 8 } else { 7 },
    })
}
