//! A frame's functions in Verilog. In each vector, the first byte is the highest.

use reedout_segments::Checksum;

use super::{Arithmetic, CHARACTER, CHECKSUM, Frame, NO_BIT, PACK, REFUSAL, UNPACK};

fn literal(byte: u8) -> String {
    format!("8'h{byte:02X}")
}

/// Where bit `bit` of some bytes is in a vector of `count` of them.
fn place(bit: usize, count: usize) -> usize {
    8 * (count - 1 - bit / 8) + bit % 8
}

/// A vector of `count` bytes, a line each, from an expression for each bit.
fn concatenation(count: usize, bit: impl Fn(usize) -> String) -> String {
    let row = |byte: usize| (0..8).rev().map(|index| bit(8 * byte + index)).collect::<Vec<_>>().join(", ");
    format!("{{\n        {}\n    }}", (0..count).map(row).collect::<Vec<_>>().join(",\n        "))
}

fn is_set(bytes: &[u8], bit: usize) -> bool {
    bytes[bit / 8] >> (bit % 8) & 1 == 1
}

/// `~` for a bit that is set while its segment is dark.
fn negation(frame: &Frame, bit: usize) -> &'static str {
    if is_set(&frame.blank, bit) { "~" } else { "" }
}

pub fn verilog(frame: &Frame) -> String {
    let bytes = frame.blank.len();
    let frame_top = 8 * bytes - 1;
    let digits_top = 8 * frame.bits.len() - 1;
    let checksum = frame.checksum.map(|sum| checksum(sum, bytes)).unwrap_or_default();
    let faults =
        frame.faults(|index| format!("frame[{} +: 8]", place(8 * index, bytes)), literal, "seg_checksum(frame)");
    let faults = if faults.is_empty() { "1'b0".to_owned() } else { faults.join(" || ") };
    let digits = concatenation(frame.bits.len(), |led| match frame.bits[led / 8][led % 8] {
        NO_BIT => format!("1'b{}", u8::from(is_set(&frame.always_lit, led))),
        bit => format!("{}frame[{}]", negation(frame, bit), place(bit, bytes)),
    });
    let glyphs = frame.glyph_rows(|segments, character| {
        format!("        7'h{segments:02X}: seg_char = \"{}\";", character.replace("\\'", "'"))
    });
    let pack = if frame.has_pack { pack(frame) } else { String::new() };
    format!(
        "{checksum}
// 0 {REFUSAL} The first byte is the highest.
function seg_is_valid(input [{frame_top}:0] frame);
    seg_is_valid = !({faults});
endfunction

// {UNPACK} The leftmost is the highest.
function [{digits_top}:0] seg_unpack(input [{frame_top}:0] frame);
    seg_unpack = {digits};
endfunction

// {CHARACTER}
function [7:0] seg_char(input [7:0] segments);
    case (segments[6:0])
{glyphs}        default: seg_char = \"?\";
    endcase
endfunction
{pack}"
    )
}

fn checksum(Checksum { byte, method, constant, .. }: Checksum, bytes: usize) -> String {
    let Arithmetic { takes, shift, ends } = Arithmetic::of(method, literal);
    let shifts = shift.map(|shift| format!("            repeat (8) sum = {shift};\n")).unwrap_or_default();
    let top = 8 * bytes - 1;
    format!(
        "
// {CHECKSUM}
function [7:0] seg_checksum(input [{top}:0] frame);
    integer i;
    reg [7:0] sum;
    begin
        sum = 0;
        for (i = 0; i < {byte}; i = i + 1) begin
            sum = sum {takes} frame[{top} - 8 * i -: 8];
{shifts}        end
        seg_checksum = sum {ends} 8'h{constant:02X};
    end
endfunction
"
    )
}

fn pack(frame: &Frame) -> String {
    let bytes = frame.blank.len();
    let frame_top = 8 * bytes - 1;
    let digits_top = 8 * frame.bits.len() - 1;
    let body = concatenation(bytes, |bit| match frame.bits.as_flattened().iter().position(|&own| own == bit) {
        Some(led) => format!("{}digits[{}]", negation(frame, bit), place(led, frame.bits.len())),
        None => format!("1'b{}", u8::from(is_set(&frame.blank, bit))),
    });
    let seal = frame
        .checksum
        .map(|sum| format!("    seg_pack[{} +: 8] = seg_checksum(seg_pack);\n", place(8 * sum.byte, bytes)));
    let seal = seal.unwrap_or_default();
    format!(
        "
// {PACK}
function [{frame_top}:0] seg_pack(input [{digits_top}:0] digits); begin
    seg_pack = {body};
{seal}end endfunction
"
    )
}
