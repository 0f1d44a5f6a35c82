//! Compiles and runs what `seg table` prints, and compares what that does with `seg encode`.

use std::{fs, path::Path, process::Command};

/// Each with its number of digits, and whether its table comes with `seg_pack`.
const WIRINGS: [(&str, usize, bool); 6] = [
    ("max7219,invert", 4, false),
    ("tm1637,digits=3-2-1-6-5-4", 6, true),
    ("flip", 4, true),
    ("tm1638,transpose", 8, true),
    ("cafbdgpe,flip,digits=2-4-1-3-5,transpose,invert", 5, true),
    ("lcd,digits=2-1,transpose,invert", 2, true),
];

/// Each has three digits. They differ in their checksums, in `invert`, and in segments that have no bit.
const FRAMES: [&str; 6] = [
    "frame=AA-1dcbaLLLL-2dcba1pgfe-3dcba2pgfe-HLxx3pgfe-sum+11",
    "frame=55-03-3pabcdefg-2pabcdefg-1pabcdefg-xor,invert",
    "frame=1xgfedcba-2pgfedcba-3xgfedcba-neg",
    "frame=7E-1xgfedcba-2xgfedcba-3xgfedcba-crc31+FF-0D,lit=2p",
    "frame=A5-1pgfedcba-2pgfedcba-3pgfedcba-rcrc8C",
    "frame=FE-1pgfedcba-xx-2pgfedcba-3pgfedcba",
];

fn output(folder: &Path, command: &str) -> String {
    let command = command.replace("reedout", env!("CARGO_BIN_EXE_reedout"));
    let output = Command::new("sh").args(["-ec", &command]).current_dir(folder).output().expect("sh runs");
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).split_whitespace().collect::<String>().to_uppercase()
}

/// `program` takes the table, the expressions for the digits, and the number of bytes that `seg_pack` gives, if any.
fn check(syntax: &str, file: &str, run: &str, program: fn(&str, &[String], Option<usize>) -> String) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    for (wiring, width, packs) in WIRINGS {
        let has_point = !wiring.starts_with("lcd");
        let text = format!("5{}{}", if has_point { "." } else { "" }, &"6789AbC"[..width - 1]);
        let expected = output(folder.path(), &format!("reedout seg encode {text} --wiring {wiring}"));
        output(folder.path(), &format!("reedout seg table --wiring {wiring} --syntax {syntax} >table"));
        let entry =
            |index| if syntax == "verilog" { format!("seg_font({index})") } else { format!("SEG_FONT[{index}]") };
        let mut digits: Vec<String> = (5..5 + width).map(entry).collect();
        digits[0] += if has_point { " ^ SEG_POINT" } else { "" };
        let table = fs::read_to_string(folder.path().join("table")).expect("a table");
        let source = program(&table, &digits, packs.then_some(expected.len() / 2));
        fs::write(folder.path().join(file), source).expect("the program is written");
        assert_eq!(output(folder.path(), run), expected, "{wiring}");
    }
}

/// What a decoder is given, as lists of bytes in hex.
struct Trial {
    frame: Vec<String>,
    /// The frame with its first byte wrong.
    damaged: Vec<String>,
}

fn listed(bytes: &[String]) -> String {
    bytes.iter().map(|byte| format!("0x{byte}")).collect::<Vec<_>>().join(", ")
}

/// `program` prints the frame's text, then the frame packed from its digits, then 0 if the damaged one is refused.
fn check_decoder(syntax: &str, file: &str, run: &str, program: fn(&str, &Trial) -> String) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    for wiring in FRAMES {
        let bytes = output(folder.path(), &format!("reedout seg encode 47.9 --wiring {wiring}"));
        let frame: Vec<String> = (0..bytes.len()).step_by(2).map(|at| bytes[at..at + 2].to_owned()).collect();
        let damaged = [&["00".to_owned()], &frame[1..]].concat();
        output(folder.path(), &format!("reedout seg table --wiring {wiring} --syntax {syntax} >table"));
        let table = fs::read_to_string(folder.path().join("table")).expect("a table");
        fs::write(folder.path().join(file), program(&table, &Trial { frame, damaged }))
            .expect("the program is written");
        assert_eq!(output(folder.path(), run), format!("47.9{bytes}0"), "{wiring}");
    }
}

fn packed(list: String, size: Option<usize>) -> String {
    if size.is_some() { format!("seg_pack({list})") } else { list }
}

#[test]
#[ignore = "needs gcc"]
fn c() {
    check("c", "a.c", "gcc -Wall -Wextra -Werror a.c; ./a.out", |table, digits, size| {
        let pack =
            size.map_or("uint8_t *out = in;".to_owned(), |size| format!("uint8_t out[{size}]; seg_pack(in, out);"));
        let list = digits.join(", ");
        let count = size.unwrap_or(digits.len());
        let print = format!("for (int i = 0; i < {count}; i++) printf(\"%02X\", out[i]);");
        format!("{table}#include <stdio.h>\nint main(void) {{ uint8_t in[] = {{{list}}}; {pack} {print} }}")
    });
}

#[test]
#[ignore = "needs rustc on the path"]
fn rust() {
    check("rust", "a.rs", "rustc --edition 2021 -D warnings a.rs; ./a", |table, digits, size| {
        let bytes = packed(format!("[{}]", digits.join(", ")), size);
        format!("{table}fn main() {{ for byte in {bytes} {{ print!(\"{{byte:02X}}\"); }} }}")
    });
}

#[test]
#[ignore = "needs python3"]
fn python() {
    check("python", "a.py", "python3 a.py", |table, digits, size| {
        format!("{table}print({}.hex())", packed(format!("bytes([{}])", digits.join(", ")), size))
    });
}

#[test]
#[ignore = "needs iverilog"]
fn verilog() {
    check("verilog", "a.v", "iverilog -Wall a.v; vvp a.out", |table, digits, size| {
        let bytes = packed(format!("{{{}}}", digits.join(", ")), size);
        format!("module top;\n{table}initial $display(\"%h\", {bytes});\nendmodule\n")
    });
}

#[test]
#[ignore = "needs gcc"]
fn c_decoder() {
    check_decoder("c", "a.c", "gcc -Wall -Wextra -Werror a.c; ./a.out", |table, Trial { frame, damaged }| {
        let frame = listed(frame);
        let damaged = listed(damaged);
        format!(
            r#"{table}#include <stdio.h>
            int main(void) {{
                uint8_t frame[] = {{{frame}}}, damaged[] = {{{damaged}}}, digits[SEG_DIGITS], packed[SEG_BYTES];
                char text[2 * SEG_DIGITS + 1];
                if (seg_text(frame, text) && seg_unpack(frame, digits)) puts(text);
                seg_pack(digits, packed);
                for (int i = 0; i < SEG_BYTES; i++) printf("%02X", packed[i]);
                printf("%d", seg_text(damaged, text));
            }}"#
        )
    });
}

#[test]
#[ignore = "needs rustc on the path"]
fn rust_decoder() {
    let run = "rustc --edition 2021 -D warnings -A dead_code a.rs; ./a";
    check_decoder("rust", "a.rs", run, |table, Trial { frame, damaged }| {
        let frame = listed(frame);
        let damaged = listed(damaged);
        format!(
            r#"{table}fn main() {{
                print!("{{}}", String::from_iter(seg_text(&[{frame}]).unwrap()));
                for byte in seg_pack(seg_unpack(&[{frame}]).unwrap()) {{ print!("{{byte:02X}}"); }}
                print!("{{}}", u8::from(seg_text(&[{damaged}]).is_some()));
            }}"#
        )
    });
}

#[test]
#[ignore = "needs python3"]
fn python_decoder() {
    check_decoder("python", "a.py", "python3 a.py", |table, Trial { frame, damaged }| {
        let frame = format!("bytes([{}])", listed(frame));
        let damaged = format!("bytes([{}])", listed(damaged));
        format!("{table}print(seg_text({frame}), seg_pack(seg_unpack({frame})).hex(), int(bool(seg_text({damaged}))))")
    });
}

#[test]
#[ignore = "needs iverilog"]
fn verilog_decoder() {
    check_decoder("verilog", "a.v", "iverilog -Wall a.v; vvp a.out", |table, Trial { frame, damaged }| {
        let bits = 8 * frame.len();
        let frame = format!("{bits}'h{}", frame.concat());
        let damaged = format!("{bits}'h{}", damaged.concat());
        format!(
            r#"module top;
            {table}
            reg [23:0] digits;
            integer place;
            initial begin
                digits = seg_unpack({frame});
                for (place = 16; place >= 0; place = place - 8)
                    $write("%c%c", seg_char(digits[place +: 8]), digits[place + 7] ? "." : " ");
                $display("%h%b", seg_pack(digits), seg_is_valid({damaged}));
            end
            endmodule
            "#
        )
    });
}
