//! A frame's functions in Python, which MicroPython runs too.

use reedout_segments::Checksum;

use super::{Arithmetic, BITS, CHECKSUM, Frame, LIT, PACK, REFUSAL, TEXT, UNPACK, listed, literal};

pub fn python(frame: &Frame) -> String {
    let blank = listed(&frame.blank);
    let bits = frame.bit_rows('[', ']');
    let lit = listed(&frame.always_lit);
    let checksum = frame.checksum.map(checksum).unwrap_or_default();
    let faults = [vec!["len(frame) != len(SEG_BLANK)".to_owned()], frame.indexed_faults()].concat().join(" or ");
    let glyphs = frame.glyph_rows(|segments, character| format!("    0x{segments:02X}: \"{character}\","));
    let pack = if frame.has_pack { pack(frame) } else { String::new() };
    format!(
        r#"
SEG_NONE = None
SEG_BLANK = bytes([{blank}])
# {BITS}
SEG_BITS = [
{bits}]
# {LIT}
SEG_LIT = bytes([{lit}])
SEG_CHARS = {{
{glyphs}}}
{checksum}

def seg_unpack(frame):
    """{UNPACK} None {REFUSAL}"""
    if {faults}:
        return None
    digits = bytearray(SEG_LIT)
    for digit, bits in enumerate(SEG_BITS):
        for segment, bit in enumerate(bits):
            if bit is not SEG_NONE:
                digits[digit] |= (((frame[bit // 8] ^ SEG_BLANK[bit // 8]) >> (bit % 8)) & 1) << segment
    return bytes(digits)


def seg_text(frame):
    """{TEXT} None {REFUSAL}"""
    digits = seg_unpack(frame)
    if digits is None:
        return None
    return "".join(SEG_CHARS.get(digit & 0x7F, "?") + "." * (digit >> 7) for digit in digits)
{pack}"#
    )
}

fn checksum(Checksum { byte, method, constant, .. }: Checksum) -> String {
    let Arithmetic { takes, shift, ends } = Arithmetic::of(method, literal);
    let shifts = shift.map(|shift| format!("        for _ in range(8):\n            sum = ({shift}) & 0xFF\n"));
    let shifts = shifts.unwrap_or_default();
    format!(
        r#"

def seg_checksum(frame):
    """{CHECKSUM}"""
    sum = 0
    for byte in frame[:{byte}]:
        sum {takes}= byte
{shifts}    return (sum {ends} 0x{constant:02X}) & 0xFF
"#
    )
}

fn pack(frame: &Frame) -> String {
    let seal = frame.checksum.map(|checksum| format!("    frame[{}] = seg_checksum(frame)\n", checksum.byte));
    let seal = seal.unwrap_or_default();
    format!(
        r#"

def seg_pack(digits):
    """{PACK}"""
    frame = bytearray(SEG_BLANK)
    for digit, bits in zip(digits, SEG_BITS):
        for segment, bit in enumerate(bits):
            if bit is not SEG_NONE:
                frame[bit // 8] ^= ((digit >> segment) & 1) << (bit % 8)
{seal}    return bytes(frame)
"#
    )
}
