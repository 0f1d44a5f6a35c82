//! `seg` with the wiring of a whole frame.

use serde_json::Value;

use crate::{Folder, run};

const KETTLE: &str = "frame=AA-1dcbaLLLL-2dcba1pgfe-3dcba2pgfe-LLLL3pgfe-sum";

fn kettle() -> Folder {
    Folder::new().with("kettle.vcd", include_str!("../../docs/files/kettle.vcd"))
}

#[test]
fn raw_frames_are_what_decode_takes() {
    let frames = kettle().run("seg capture kettle.vcd --raw", "").out;
    run(&format!("seg decode --wiring {KETTLE}"), frames).prints("23.5\n47.8\n69.0\n81.4\n96.2\n");
}

#[test]
fn frames_with_no_wiring_are_refused_with_a_way_out() {
    kettle().run("seg capture kettle.vcd", "").refuses("--raw");
}

#[test]
fn a_damaged_or_short_frame_is_pointed_out() {
    let damaged = run(&format!("seg decode --wiring {KETTLE}"), "AA B0 F5 DC 06 31  AA 60 76 F8 07 00");
    assert!(
        damaged.code == 0 && damaged.err.contains("checksum") && damaged.err.contains("frame 2"),
        "{}",
        damaged.err
    );
    run(&format!("seg decode --wiring {KETTLE}"), "AA B0 F5").refuses("6");
}

#[test]
fn the_answer_for_a_frame_says_what_to_observe() {
    let solved = run("seg solve - --json", "23.5=AA B0 F5 DC 06 31\n47.8=AA 60 76 F8 07 7F\n69.0=AA D0 F7 FE 03 72\n");
    let answer: Value = serde_json::from_str(&solved.out).unwrap();
    assert!(answer["wiring"].as_str().unwrap().starts_with("frame=AA-1dcba"), "{answer}");
    assert!(!answer["observe"].as_array().unwrap().is_empty(), "{answer}");
}
