//! Source code that checks, decodes and packs a frame.

mod c;
mod python;
mod rust;
mod verilog;

pub use c::c;
pub use python::python;
use reedout_segments::{AnyWiring, Cell, Checksum, Font, Method, Segment};
pub use rust::rust;
pub use verilog::verilog;

/// Stands in the table of bits for a segment that has none.
const NO_BIT: usize = 0xFFFF;

const BITS: &str =
    "For each digit from the left, the frame's bit for each of a to g and the point. 8 is byte 1's lowest.";
const LIT: &str = "The segments that are lit whatever the frame holds.";
const CHECKSUM: &str = "What the frame's checksum has to be.";
const UNPACK: &str = "Each digit's segments, with a as bit 0 and the point as bit 7.";
const REFUSAL: &str = "if the frame's header or checksum is wrong.";
const CHARACTER: &str = "The character that some segments show, or ? if they show none.";
const TEXT: &str = "What the frame shows, such as \"12.5\".";
const PACK: &str = "Takes a byte of the table for each digit, from the left, and gives the frame to send.";

pub struct Frame {
    /// The frame that lights nothing.
    blank: Vec<u8>,
    header: Vec<u8>,
    checksum: Option<Checksum>,
    /// By digit, and then by segment.
    bits: Vec<[usize; 8]>,
    always_lit: Vec<u8>,
    glyphs: Vec<Glyph>,
    /// A plain wiring's table is packed by a function of its own.
    has_pack: bool,
}

struct Glyph {
    segments: u8,
    character: char,
}

impl Frame {
    /// It knows the `cells` that are ASCII characters, and every shape of the numerals.
    pub fn new(wiring: &AnyWiring, width: usize, cells: &[Cell]) -> Self {
        let frame = wiring.to_frame(width);
        let blank = frame.encode(&[]).unwrap_or_default();
        let other_shapes = Font::STANDARD.tailless_six().hooked_seven().tailless_nine();
        let numerals = [Font::STANDARD, other_shapes].map(|font| font.cells("0123456789 ").flatten());
        let mut glyphs: Vec<Glyph> = Vec::new();
        for cell in numerals.into_iter().flatten().chain(cells.iter().copied()) {
            let segments = cell.bits() & 0x7F;
            let is_new = glyphs.iter().all(|glyph| glyph.segments != segments);
            let character = cell.character().filter(|character| is_new && character.is_ascii());
            glyphs.extend(character.map(|character| Glyph { segments, character }));
        }
        let bits_of = |digit| Segment::ALL.map(|segment| frame.bit_of(digit, segment).unwrap_or(NO_BIT));
        Self {
            header: frame.header(),
            checksum: frame.checksum(),
            bits: (0..frame.digit_count()).map(bits_of).collect(),
            always_lit: frame.decode(&blank).unwrap_or_default().into_iter().map(Cell::bits).collect(),
            blank,
            glyphs,
            has_pack: wiring.as_frame().is_some(),
        }
    }

    /// The rows of the table of bits, each between `open` and `close`.
    fn bit_rows(&self, open: char, close: char) -> String {
        let spelt = |bit: &usize| if *bit == NO_BIT { "SEG_NONE".to_owned() } else { bit.to_string() };
        let row = |bits: &[usize; 8]| {
            format!("    {open}{}{close},\n", bits.iter().map(spelt).collect::<Vec<_>>().join(", "))
        };
        self.bits.iter().map(row).collect()
    }

    /// A line for each glyph, from its segments and its character as the inside of a literal.
    fn glyph_rows(&self, row: impl Fn(u8, String) -> String) -> String {
        self.glyphs
            .iter()
            .map(|glyph| row(glyph.segments, glyph.character.escape_default().to_string()) + "\n")
            .collect()
    }

    /// The comparisons under which a frame is wrong. `byte` spells one of its bytes, and `due` its due checksum.
    fn faults(&self, byte: impl Fn(usize) -> String, value: impl Fn(u8) -> String, due: &str) -> Vec<String> {
        let header =
            self.header.iter().enumerate().map(|(index, &fixed)| format!("{} != {}", byte(index), value(fixed)));
        header.chain(self.checksum.map(|checksum| format!("{} != {due}", byte(checksum.byte)))).collect()
    }

    fn indexed_faults(&self) -> Vec<String> {
        self.faults(|index| format!("frame[{index}]"), literal, "seg_checksum(frame)")
    }
}

fn literal(byte: u8) -> String {
    format!("0x{byte:02X}")
}

fn listed(bytes: &[u8]) -> String {
    bytes.iter().copied().map(literal).collect::<Vec<_>>().join(", ")
}

/// A checksum in the operators that C, Python and Verilog share. Each expression is of `sum`, and may exceed a byte.
struct Arithmetic {
    /// How each byte is taken into the sum.
    takes: char,
    /// For a CRC, what is then done eight times.
    shift: Option<String>,
    /// How the constant is.
    ends: char,
}

impl Arithmetic {
    fn of(method: Method, value: impl Fn(u8) -> String) -> Self {
        let crc = |shift| Self { takes: '^', shift: Some(shift), ends: '^' };
        match method {
            Method::Sum => Self { takes: '+', shift: None, ends: '+' },
            Method::NegatedSum => Self { takes: '-', shift: None, ends: '+' },
            Method::Xor => Self { takes: '^', shift: None, ends: '^' },
            Method::Crc(polynomial) => crc(format!("(sum << 1) ^ ((sum >> 7) * {})", value(polynomial))),
            Method::ReflectedCrc(polynomial) => crc(format!("(sum >> 1) ^ ((sum & 1) * {})", value(polynomial))),
        }
    }
}
