//! A frame's functions in Rust, with no `std`.

use reedout_segments::{Checksum, Method};

use super::{Arithmetic, BITS, CHARACTER, CHECKSUM, Frame, LIT, NO_BIT, PACK, REFUSAL, TEXT, UNPACK, listed, literal};

pub fn rust(frame: &Frame) -> String {
    let bytes = frame.blank.len();
    let digits = frame.bits.len();
    let blank = listed(&frame.blank);
    let bits = frame.bit_rows('[', ']');
    let lit = listed(&frame.always_lit);
    let checksum = frame.checksum.map(checksum).unwrap_or_default();
    let check = |fault: &String| format!("    if {fault} {{\n        return None;\n    }}\n");
    let checks: String = frame.indexed_faults().iter().map(check).collect();
    let glyphs = frame.glyph_rows(|segments, character| format!("        0x{segments:02X} => '{character}',"));
    let pack = if frame.has_pack { pack(frame) } else { String::new() };
    format!(
        "
pub const SEG_BYTES: usize = {bytes};
pub const SEG_DIGITS: usize = {digits};
const SEG_NONE: usize = 0x{NO_BIT:X};

const SEG_BLANK: [u8; SEG_BYTES] = [{blank}];
/// {BITS}
const SEG_BITS: [[usize; 8]; SEG_DIGITS] = [
{bits}];
/// {LIT}
const SEG_LIT: [u8; SEG_DIGITS] = [{lit}];
{checksum}
/// {UNPACK} `None` {REFUSAL}
pub fn seg_unpack(frame: &[u8; SEG_BYTES]) -> Option<[u8; SEG_DIGITS]> {{
{checks}    let mut digits = SEG_LIT;
    for (digit, bits) in digits.iter_mut().zip(SEG_BITS) {{
        for (segment, bit) in bits.into_iter().enumerate().filter(|&(_, bit)| bit != SEG_NONE) {{
            *digit |= (((frame[bit / 8] ^ SEG_BLANK[bit / 8]) >> (bit % 8)) & 1) << segment;
        }}
    }}
    Some(digits)
}}

/// {CHARACTER}
pub fn seg_char(segments: u8) -> char {{
    match segments & 0x7F {{
{glyphs}        _ => '?',
    }}
}}

/// {TEXT} `None` {REFUSAL}
pub fn seg_text(frame: &[u8; SEG_BYTES]) -> Option<impl Iterator<Item = char>> {{
    let with_point = |digit: u8| [Some(seg_char(digit)), (digit & 0x80 != 0).then_some('.')];
    Some(seg_unpack(frame)?.into_iter().flat_map(with_point).flatten())
}}
{pack}"
    )
}

fn checksum(Checksum { byte, method, constant, .. }: Checksum) -> String {
    let Arithmetic { shift, ends, .. } = Arithmetic::of(method, literal);
    let step = match (method, shift) {
        (_, Some(shift)) => format!("(0..8).fold(sum ^ byte, |sum, _| {shift})"),
        (Method::Sum, _) => "sum.wrapping_add(byte)".to_owned(),
        (Method::NegatedSum, _) => "sum.wrapping_sub(byte)".to_owned(),
        (Method::Xor | Method::Crc(_) | Method::ReflectedCrc(_), _) => "sum ^ byte".to_owned(),
    };
    let result =
        if ends == '+' { format!("sum.wrapping_add(0x{constant:02X})") } else { format!("sum ^ 0x{constant:02X}") };
    format!(
        "
/// {CHECKSUM}
fn seg_checksum(frame: &[u8; SEG_BYTES]) -> u8 {{
    let sum = frame[..{byte}].iter().fold(0u8, |sum, &byte| {step});
    {result}
}}
"
    )
}

fn pack(frame: &Frame) -> String {
    let seal = frame.checksum.map(|checksum| format!("    frame[{}] = seg_checksum(&frame);\n", checksum.byte));
    let seal = seal.unwrap_or_default();
    format!(
        "
/// {PACK}
pub fn seg_pack(digits: [u8; SEG_DIGITS]) -> [u8; SEG_BYTES] {{
    let mut frame = SEG_BLANK;
    for (digit, bits) in digits.into_iter().zip(SEG_BITS) {{
        for (segment, bit) in bits.into_iter().enumerate().filter(|&(_, bit)| bit != SEG_NONE) {{
            frame[bit / 8] ^= ((digit >> segment) & 1) << (bit % 8);
        }}
    }}
{seal}    frame
}}
"
    )
}
