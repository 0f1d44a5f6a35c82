//! A frame's functions in C, which is also Arduino's C++.

use reedout_segments::Checksum;

use super::{Arithmetic, BITS, CHARACTER, CHECKSUM, Frame, LIT, NO_BIT, PACK, REFUSAL, TEXT, UNPACK, listed, literal};

pub fn c(frame: &Frame) -> String {
    let bytes = frame.blank.len();
    let digits = frame.bits.len();
    let blank = listed(&frame.blank);
    let bits = frame.bit_rows('{', '}');
    let lit = listed(&frame.always_lit);
    let checksum = frame.checksum.map(checksum).unwrap_or_default();
    let checks: String = frame.indexed_faults().iter().map(|fault| format!("    if ({fault}) return 0;\n")).collect();
    let glyphs = frame.glyph_rows(|segments, character| format!("    case 0x{segments:02X}: return '{character}';"));
    let pack = if frame.has_pack { pack(frame) } else { String::new() };
    format!(
        "
#define SEG_BYTES {bytes}
#define SEG_DIGITS {digits}
#define SEG_NONE 0x{NO_BIT:X}

static const uint8_t SEG_BLANK[SEG_BYTES] = {{{blank}}};
// {BITS}
static const uint16_t SEG_BITS[SEG_DIGITS][8] = {{
{bits}}};
// {LIT}
static const uint8_t SEG_LIT[SEG_DIGITS] = {{{lit}}};
{checksum}
// {UNPACK} Returns 0 {REFUSAL}
static inline int seg_unpack(const uint8_t frame[SEG_BYTES], uint8_t digits[SEG_DIGITS]) {{
{checks}    for (int digit = 0; digit < SEG_DIGITS; digit++) {{
        digits[digit] = SEG_LIT[digit];
        for (int segment = 0; segment < 8; segment++) {{
            uint16_t bit = SEG_BITS[digit][segment];
            if (bit != SEG_NONE && ((frame[bit / 8] ^ SEG_BLANK[bit / 8]) >> (bit % 8) & 1))
                digits[digit] |= (uint8_t)(1 << segment);
        }}
    }}
    return 1;
}}

// {CHARACTER}
static inline char seg_char(uint8_t segments) {{
    (void)SEG_FONT; // A program that only decodes need not use the table.
    switch (segments & 0x7F) {{
{glyphs}    default: return '?';
    }}
}}

// {TEXT} Returns 0 {REFUSAL}
static inline int seg_text(const uint8_t frame[SEG_BYTES], char text[2 * SEG_DIGITS + 1]) {{
    uint8_t digits[SEG_DIGITS];
    if (!seg_unpack(frame, digits)) return 0;
    for (int digit = 0; digit < SEG_DIGITS; digit++) {{
        *text++ = seg_char(digits[digit]);
        if (digits[digit] & 0x80) *text++ = '.';
    }}
    *text = 0;
    return 1;
}}
{pack}"
    )
}

fn checksum(Checksum { byte, method, constant, .. }: Checksum) -> String {
    let Arithmetic { takes, shift, ends } = Arithmetic::of(method, literal);
    let shifts = shift.map(|shift| format!("        for (int bit = 0; bit < 8; bit++) sum = (uint8_t)({shift});\n"));
    let shifts = shifts.unwrap_or_default();
    format!(
        "
// {CHECKSUM}
static inline uint8_t seg_checksum(const uint8_t frame[SEG_BYTES]) {{
    uint8_t sum = 0;
    for (int i = 0; i < {byte}; i++) {{
        sum {takes}= frame[i];
{shifts}    }}
    return (uint8_t)(sum {ends} 0x{constant:02X});
}}
"
    )
}

fn pack(frame: &Frame) -> String {
    let seal = frame.checksum.map(|checksum| format!("    frame[{}] = seg_checksum(frame);\n", checksum.byte));
    let seal = seal.unwrap_or_default();
    format!(
        "
// {PACK}
static inline void seg_pack(const uint8_t digits[SEG_DIGITS], uint8_t frame[SEG_BYTES]) {{
    for (int i = 0; i < SEG_BYTES; i++) frame[i] = SEG_BLANK[i];
    for (int digit = 0; digit < SEG_DIGITS; digit++) {{
        for (int segment = 0; segment < 8; segment++) {{
            uint16_t bit = SEG_BITS[digit][segment];
            if (bit != SEG_NONE && (digits[digit] >> segment & 1)) frame[bit / 8] ^= (uint8_t)(1 << (bit % 8));
        }}
    }}
{seal}}}
"
    )
}
