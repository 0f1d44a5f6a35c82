//! Each chip is found from its traffic alone, on channels with no names.

use reedout_segments::{AnyWiring, Bus, Finding};

use crate::{
    boards::{Probe, Told, read, read_with},
    cells,
    drivers::{CLOCK, DATA, bytes, clock_out, high_first, idle, selected, strobed, two_wire},
};

const TEXTS: [&str; 3] = ["12.34", "5678", "90.12"];
/// Microseconds for which each is shown.
const SHOWN: u64 = 200_000;

fn show_each(probe: &mut Probe, mut send: impl FnMut(&mut Probe, &[u8])) {
    for text in TEXTS {
        send(probe, &bytes(text, "pgfedcba"));
        probe.now += SHOWN;
    }
}

fn unnamed(mut probe: Probe) -> String {
    probe.names = (0..probe.names.len()).map(|pin| format!("ch{}", 7 - pin)).collect();
    probe.add_unrelated(&[90_000]);
    probe.vcd()
}

#[track_caller]
fn assert_found(told: &Told, expected: Bus) {
    let finding = told.remark("chosen-chip").finding();
    assert!(matches!(finding, Some(Finding::Chip { bus, .. }) if *bus == expected), "{finding:?}");
    assert_eq!(told.texts, TEXTS, "{}", told.said());
}

fn low_first(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 1))
}

#[test]
fn a_tm1637_is_not_taken_for_what_its_names_suggest() {
    let mut probe = idle("clk dio");
    show_each(&mut probe, |probe, digits| {
        for message in [&[0x40][..], &[&[0xC0], digits].concat(), &[0x8F]] {
            two_wire(probe, message);
        }
    });
    probe.names = vec!["scl".to_owned(), "sda".to_owned()];
    assert_found(&read(probe.vcd()), Bus::Tm1637);
    assert_found(&read(unnamed(probe)), Bus::Tm1637);
}

#[test]
fn a_tm1628_sets_its_mode() {
    let mut probe = idle("clk dio stb");
    show_each(&mut probe, |probe, digits| {
        let memory: Vec<u8> = digits.iter().flat_map(|&digit| [digit, 0]).collect();
        for message in [&[0x00][..], &[0x40], &[&[0xC0], &memory[..]].concat(), &[0x8F]] {
            strobed(probe, message);
        }
    });
    assert_found(&read(unnamed(probe)), Bus::Tm1628);
}

#[test]
fn a_tm1640_has_no_ninth_clock() {
    let mut probe = idle("clk din");
    show_each(&mut probe, |probe, digits| {
        for message in [&[0x40][..], &[&[0xC0], digits].concat(), &[0x8F]] {
            probe.set(DATA, false, 5);
            clock_out(probe, low_first(message).chain([false]));
            probe.set(DATA, true, 10);
        }
    });
    assert_found(&read(unnamed(probe)), Bus::Tm1640);
}

#[test]
fn a_tm1650_has_an_address_for_each_digit() {
    let mut probe = idle("scl sda");
    two_wire(&mut probe, &[0x48, 0x11]);
    show_each(&mut probe, |probe, digits| {
        (0x68..).step_by(2).zip(digits).for_each(|(address, &digit)| two_wire(probe, &[address, digit]));
    });
    assert_found(&read(unnamed(probe)), Bus::Tm1650);
}

#[test]
fn an_ht16k33_may_have_its_four_digits_in_a_row() {
    let mut probe = idle("scl sda");
    two_wire(&mut probe, &[0xE0, 0x21]);
    two_wire(&mut probe, &[0xE0, 0x81]);
    show_each(&mut probe, |probe, digits| {
        two_wire(probe, &[0xE0, 0].into_iter().chain(digits.iter().flat_map(|&digit| [digit, 0])).collect::<Vec<_>>());
    });
    assert_found(&read(unnamed(probe)), Bus::Ht16k33);
}

#[test]
fn an_ht1621_takes_nibbles() {
    let field = |value: u16, length: u16| (0..length).rev().map(move |bit| value >> bit & 1 == 1);
    let mut probe = idle("wr data cs");
    for command in [0x29, 0x01, 0x03] {
        selected(&mut probe, field(0b100, 3).chain(field(command << 1, 9)));
    }
    show_each(&mut probe, |probe, digits| selected(probe, field(0b101, 3).chain(field(0, 6)).chain(low_first(digits))));
    let file = unnamed(probe);
    assert_found(&read_with(&file, |capture| capture.shows = Some(cells(TEXTS[0]))), Bus::Ht1621);
    let raw = read_with(&file, |capture| capture.raw = true);
    assert_eq!(raw.bytes.last().map(Vec::len), Some(16), "the whole memory");
}

#[test]
fn latched_shift_registers_are_no_max7219() {
    let mut probe = idle("clk din latch");
    show_each(&mut probe, |probe, digits| selected(probe, high_first(digits)));
    assert_found(&read(probe.vcd()), Bus::Hc595);
    assert_found(&read(unnamed(probe)), Bus::Hc595);
}

#[test]
fn two_registers_whose_first_digit_looks_like_an_address_are_no_max7219() {
    let mut probe = idle("clk din latch");
    let texts = ["10", "11", "12", "13", "14"];
    for text in texts {
        selected(&mut probe, high_first(&bytes(text, "pgfedcba")));
        probe.now += SHOWN;
    }
    assert_eq!(read(unnamed(probe)).texts, texts);
}

#[test]
fn shift_registers_may_scan_the_digits() {
    let mut probe = idle("clk din latch");
    for text in TEXTS {
        let digits = bytes(text, "invert");
        for place in (0..4).cycle().take(80) {
            selected(&mut probe, high_first(&[digits[place], 1 << place]));
            probe.now += 2000;
        }
    }
    assert_found(&read_with(unnamed(probe), |capture| capture.shows = Some(cells(TEXTS[0]))), Bus::Hc595);
}

const FRAME: &str = "frame=AA-1pgfedcba-2pgfedcba-3pgfedcba-4pgfedcba-sum";

fn frame(text: &str) -> Vec<u8> {
    FRAME.parse::<AnyWiring>().expect("a wiring").encode(&cells(text)).expect("the text fits")
}

fn read_frames(file: &str) -> Told {
    read_with(file, |capture| capture.set_wiring(&FRAME.parse().expect("a wiring")))
}

/// At 9600 bits a second.
fn serial(probe: &mut Probe, frame: &[u8]) {
    for &byte in frame {
        [false].into_iter().chain(low_first(&[byte])).chain([true]).for_each(|bit| probe.set(0, bit, 104));
    }
    probe.now += SHOWN;
}

#[test]
fn a_serial_line_gives_its_frames_and_loses_those_with_a_wrong_checksum() {
    let mut probe = idle("tx");
    probe.now += SHOWN;
    TEXTS.iter().for_each(|text| serial(&mut probe, &frame(text)));
    let mut damaged = frame("8888");
    damaged[2] ^= 0x10;
    serial(&mut probe, &damaged);
    let file = unnamed(probe);
    let told = read_frames(&file);
    assert_found(&told, Bus::Uart);
    told.remark("wrong-checksum");
    let raw = read_with(&file, |capture| capture.raw = true);
    assert_eq!(raw.bytes, TEXTS.map(frame).into_iter().chain([damaged]).collect::<Vec<_>>());
}

#[test]
fn clocked_bits_are_framed_by_pauses() {
    let mut probe = idle("clk data");
    probe.now += SHOWN;
    for text in TEXTS {
        clock_out(&mut probe, high_first(&frame(text)));
        probe.set(CLOCK, true, SHOWN);
    }
    assert_found(&read_frames(&unnamed(probe)), Bus::Clocked);
}

#[test]
fn code_b_can_be_forced_on_a_capture_that_lacks_the_set_up() {
    let mut probe = idle("clk din load");
    for word in [[4, 1], [3, 0x82], [2, 3], [1, 4]] {
        selected(&mut probe, high_first(&word));
    }
    probe.now += SHOWN;
    assert_eq!(read_with(probe.vcd(), |capture| capture.code_b = Some(true)).texts, ["12.34"]);
    assert_ne!(read_with(probe.vcd(), |capture| capture.code_b = Some(false)).texts, ["12.34"]);
}
