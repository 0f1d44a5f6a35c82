use reedout_segments::{Bus, Finding, Wiring};

use crate::{
    boards::{read, read_with},
    cells,
    drivers::{SELECT, bytes, high_first, idle, selected, strobed, two_wire},
};

#[test]
fn a_tm1637_follows_its_wiring_and_its_switch() {
    let mut probe = idle("clk dio");
    let wiring = "digits=3-2-1-6-5-4";
    for message in [[&[0xC0][..], &bytes("123.456", wiring)].concat(), vec![0x80], vec![0x8A], vec![0xC5, 0x40, 0xFF]] {
        two_wire(&mut probe, &message);
        probe.now += 50_000;
    }
    let told = read_with(probe.vcd(), |capture| capture.wiring = Some(Wiring::of(wiring)));
    assert_eq!(told.texts, ["123.456", "123.456", "123.-56"]);
    assert!(told.said().contains("assuming that the display is on") && told.said().contains("beyond the last digit"));
    assert!(read_with(probe.vcd(), |capture| capture.shows = Some(cells("123.456"))).said().contains(wiring));
}

#[test]
fn a_refresh_that_never_pauses_gives_no_mixed_reading_wherever_the_capture_starts() {
    let mut probe = idle("clk dio stb");
    let frames =
        ["11111111", "11111111", "11111111", "22222222", "33333333"].map(|text| bytes(text, "transpose,invert"));
    for (address, byte) in frames.iter().flat_map(|frame| (0xC0..).step_by(2).zip(frame)).skip(3) {
        [&[0x44][..], &[address, *byte], &[0x42, 0xFF, 0xFF], &[0x8F]]
            .into_iter()
            .for_each(|message| strobed(&mut probe, message));
    }
    let told = read_with(probe.vcd(), |capture| capture.wiring = Some(Wiring::of("transpose,invert")));
    assert_eq!(told.texts, ["11111111", "22222222", "33333333"]);
}

#[test]
fn a_broken_write_is_reported_and_survived() {
    let mut probe = idle("clk dio stb");
    selected(&mut probe, high_first(&[0x03, 0x60]).chain([true; 3]));
    probe.now += 50_000;
    strobed(&mut probe, &[0xC2, 0x5B]);
    probe.now += 50_000;
    probe.set(SELECT, false, 5);
    let told = read(probe.vcd());
    assert_eq!(told.texts, ["1", "12"]);
    assert!(told.said().contains("mid-byte") && told.said().contains("cut off"), "{}", told.said());
}

#[test]
fn a_chain_of_max7219s_has_its_farthest_chip_on_the_left() {
    let mut probe = idle("clk din load");
    let setup =
        [[0x0C, 1, 0x0C, 1], [0x0B, 1, 0x0B, 1], [0x09, 0xFF, 0x09, 0x01], [1, 0x8C, 1, 0x07], [2, 0x0A, 2, 0x77]];
    for update in [&setup[..], &[[0x0C, 0, 0, 0]], &[[0x0F, 1, 0, 0]]] {
        update.iter().for_each(|words| selected(&mut probe, high_first(words)));
        probe.now += 50_000;
    }
    let told = read(probe.vcd());
    assert_eq!(told.texts, ["-H.A7", "A7", "8.8.A7"]);
    let chosen = told.remark("chosen-chip");
    assert!(matches!(chosen.finding(), Some(Finding::Chip { bus: Bus::Max7219, chips: Some(2), wiring: None, .. })));
    assert_eq!(chosen.to_string(), "reading with the chip max7219 on the pins clk=clk,din=din,cs=load, 2 in a chain");
}

#[test]
fn the_chip_is_the_one_that_accounts_for_the_most_names() {
    for (names, expected) in [
        ("clk dio", Bus::Tm1637),
        ("clk dio stb", Bus::Tm1638),
        ("clk dio din cs", Bus::Max7219),
        ("clk din cs stb", Bus::Tm1638),
        ("scl sda dio", Bus::Ht16k33),
    ] {
        let told = read(idle(names).vcd());
        let finding = told.remark("chosen-chip").finding();
        assert!(matches!(finding, Some(Finding::Chip { bus, .. }) if *bus == expected), "{names}: {finding:?}");
    }
}

#[test]
fn an_ht16k33_shares_its_bus_and_has_a_colon() {
    let mut probe = idle("scl sda");
    for message in [
        &[0xE2, 0x21][..],
        &[0xE2, 0x81],
        &[0xE0, 0x04],
        &[0xE2, 0, 0x06, 0, 0x5B, 0, 2, 0, 0x4F, 0, 0x66],
        &[0x90, 0, 0x7F],
        &[0xE3, 0, 0],
    ] {
        two_wire(&mut probe, message);
    }
    probe.now += 50_000;
    two_wire(&mut probe, &[0xE2, 0x20]);
    probe.now += 50_000;
    let told = read_with(probe.vcd(), |capture| capture.bus = Some(Bus::Ht16k33));
    assert_eq!((told.texts, told.times.len()), (vec!["12:34".to_owned()], 2));
}
