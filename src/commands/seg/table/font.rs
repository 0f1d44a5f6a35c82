//! A font table as source code.

pub struct Table {
    pub wiring: String,
    /// Each byte, with what it shows.
    pub entries: Vec<(u8, String)>,
    /// The bit to toggle for a point.
    pub point: Option<u8>,
    pub packing: Option<Packing>,
}

/// From a table byte for each digit, left to right, to the bytes to send.
pub struct Packing {
    /// The digit that goes in each place.
    pub sources: Vec<usize>,
    /// If the bytes are transposed, the one that lights nothing.
    pub idle: Option<u8>,
    pub lines: usize,
}

const POINT: &str = "XOR a byte with this to light its point.";
const PACK: &str = "Takes a byte of the table for each digit, from the left, and gives the bytes to send.";

impl Table {
    fn heading(&self, comment: &str) -> String {
        format!("{comment} Seven-segment font from: reedout seg table --wiring {}\n", self.wiring)
    }

    fn rows(&self, row: impl Fn(usize, u8, &str) -> String) -> String {
        self.entries.iter().enumerate().map(|(index, (byte, name))| row(index, *byte, name) + "\n").collect()
    }

    fn listed(&self, comment: &str) -> String {
        self.rows(|index, byte, name| format!("    0x{byte:02X},  {comment} {index}: {name}"))
    }
}

impl Packing {
    fn order(&self) -> String {
        self.sources.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")
    }
}

pub fn c(table: &Table) -> String {
    let heading = table.heading("//");
    let count = table.entries.len();
    let rows = table.listed("//");
    let mut code = format!("{heading}#include <stdint.h>\n\nstatic const uint8_t SEG_FONT[{count}] = {{\n{rows}}};\n");
    code.extend(table.point.map(|point| format!("\n// {POINT}\n#define SEG_POINT 0x{point:02X}\n")));
    let Some(packing @ Packing { sources, idle, lines }) = &table.packing else { return code };
    let width = sources.len();
    let order = packing.order();
    let size = idle.map_or(sources.len(), |_| 8);
    let body = match idle {
        None => format!("    for (int i = 0; i < {width}; i++) out[i] = digits[order[i]];"),
        Some(idle) => format!(
            "    for (int row = 0; row < 8; row++) out[row] = 0x{idle:02X};
    for (int row = 0; row < {lines}; row++)
        for (int i = 0; i < {width}; i++)
            out[row] ^= (uint8_t)((((digits[order[i]] ^ 0x{idle:02X}) >> row) & 1) << i);"
        ),
    };
    format!(
        "{code}\n// {PACK}
static inline void seg_pack(const uint8_t digits[{width}], uint8_t out[{size}]) {{
    static const uint8_t order[{width}] = {{{order}}};
{body}
}}\n"
    )
}

pub fn rust(table: &Table) -> String {
    let heading = table.heading("//");
    let count = table.entries.len();
    let rows = table.listed("//");
    let mut code = format!("{heading}pub const SEG_FONT: [u8; {count}] = [\n{rows}];\n");
    code.extend(table.point.map(|point| format!("\n/// {POINT}\npub const SEG_POINT: u8 = 0x{point:02X};\n")));
    let Some(packing @ Packing { sources, idle, lines }) = &table.packing else { return code };
    let width = sources.len();
    let order = packing.order();
    let size = idle.map_or(sources.len(), |_| 8);
    let body = match idle {
        None => format!("    [{order}].map(|place| digits[place])"),
        Some(idle) => format!(
            "    let mut out = [0x{idle:02X}; 8];
    for (row, byte) in out.iter_mut().enumerate().take({lines}) {{
        for (i, place) in [{order}].into_iter().enumerate() {{
            *byte ^= (((digits[place] ^ 0x{idle:02X}) >> row) & 1) << i;
        }}
    }}
    out"
        ),
    };
    format!("{code}\n/// {PACK}\npub fn seg_pack(digits: [u8; {width}]) -> [u8; {size}] {{\n{body}\n}}\n")
}

pub fn python(table: &Table) -> String {
    let mut code = format!("{}SEG_FONT = bytes([\n{}])\n", table.heading("#"), table.listed("#"));
    code.extend(table.point.map(|point| format!("\n# {POINT}\nSEG_POINT = 0x{point:02X}\n")));
    let Some(packing @ Packing { idle, lines, .. }) = &table.packing else { return code };
    let order = packing.order();
    let body = match idle {
        None => format!("    return bytes(digits[place] for place in [{order}])"),
        Some(idle) => format!(
            "    out = bytearray([0x{idle:02X}] * 8)
    for row in range({lines}):
        for i, place in enumerate([{order}]):
            out[row] ^= (((digits[place] ^ 0x{idle:02X}) >> row) & 1) << i
    return bytes(out)"
        ),
    };
    format!("{code}\n\ndef seg_pack(digits):\n    \"\"\"{PACK}\"\"\"\n{body}\n")
}

pub fn verilog(table: &Table) -> String {
    let top = table.entries.len().next_power_of_two().ilog2().max(1) - 1;
    let rows = table.rows(|index, byte, name| format!("        {index}: seg_font = 8'h{byte:02X};  // {name}"));
    let mut code = format!(
        "{}// Paste it inside a module.
function [7:0] seg_font(input [{top}:0] index);
    case (index)
{rows}        default: seg_font = 8'hxx;
    endcase
endfunction\n",
        table.heading("//")
    );
    code.extend(table.point.map(|point| format!("\n// {POINT}\nlocalparam [7:0] SEG_POINT = 8'h{point:02X};\n")));
    let Some(Packing { sources, idle, lines }) = &table.packing else { return code };
    let low_bit = |place: usize| 8 * (sources.len() - 1 - place);
    let bytes: Vec<String> = match idle {
        None => sources.iter().map(|&place| format!("digits[{} +: 8]", low_bit(place))).collect(),
        Some(idle) => {
            let bit = |row: usize, column: usize| match sources.get(column).filter(|_| row < *lines) {
                Some(&place) => format!("digits[{}]", low_bit(place) + row),
                None => format!("1'b{}", idle & 1),
            };
            (0..8).map(|row| (0..8).rev().map(|column| bit(row, column)).collect::<Vec<_>>().join(", ")).collect()
        }
    };
    let input = 8 * sources.len() - 1;
    let output = 8 * bytes.len() - 1;
    let body = bytes.join(",\n        ");
    format!(
        "{code}\n// {PACK}
// In both, the first byte is the highest.
function [{output}:0] seg_pack(input [{input}:0] digits);
    seg_pack = {{
        {body}
    }};
endfunction\n"
    )
}
