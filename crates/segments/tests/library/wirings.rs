use proptest::prelude::*;
use reedout_segments::{Cell, Font, Panel, Text, Wiring};

use crate::{cells, decode, encode, seeded, text, wiring};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn decoding_undoes_encoding((wiring, shown) in (1..=12usize).prop_flat_map(|width| (wiring(width), text(width)))) {
        prop_assert_eq!(decode(&wiring, &encode(&wiring, &shown)), shown);
        prop_assert_eq!(wiring.to_string().parse(), Ok(wiring));
    }

    #[test]
    fn any_string_is_a_wiring_or_is_pointed_at(text in "(pgfedcba|lcd|digits=|flip|[a-g0-9,= é-]){0,9}") {
        if let Err(error) = text.parse::<Wiring>() {
            prop_assert!(text.get(error.span()).is_some());
        }
    }
}

#[test]
fn every_pattern_reads_back_from_its_name() {
    let all: Vec<Cell> = (0..=255).map(Cell::from_bits).collect();
    let usual = |cell: &Cell| match cell.bits() & 0x7F {
        0x27 => Cell::from_bits(cell.bits() ^ 0x20),
        0x67 => Cell::from_bits(cell.bits() ^ 0x08),
        _ => *cell,
    };
    assert_eq!(cells(&Text(&all).to_string()), all.iter().map(usual).collect::<Vec<_>>());
}

#[test]
fn each_part_of_a_wiring_does_what_the_manual_says() {
    let sent = |wiring, text| encode(&Wiring::of(wiring), &cells(text));
    assert_eq!(sent("max7219", "1.2"), [0xB0, 0x6D]);
    assert_eq!(sent("tm1637,digits=3-2-1", "12"), [0x00, 0x5B, 0x06]);
    assert_eq!(sent("flip", "61"), [0x30, 0x6F]);
    assert_eq!(sent("transpose", " 1-"), [0, 2, 2, 0, 0, 0, 4, 0]);
    assert_eq!(sent("gfedcba,invert", "0"), [0x40]);
    assert_eq!(
        Wiring::STANDARD.table(Font::STANDARD.tailless_six().hooked_seven().tailless_nine(), b"679"),
        [0x7C, 0x27, 0x67]
    );
}

#[test]
fn the_terminal_draws_points_and_colons() {
    let art = Panel::new(&cells("1:2.")).colons(&[true]).terminal(1, false).to_string();
    let expected =
        ["     ▄    ▀▀▀▀▄", "     █ ▄      █", "     ▀    ▄▄▄▄▀", "     █ ▄ █", "     █   █", "          ▀▀▀▀ ▀"];
    assert_eq!(art.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn shapes_stay_in_the_picture() {
    let shown = cells("8.8:");
    let panel = Panel::new(&shown).colons(&[false, true]);
    let [width, height] = panel.size();
    assert_eq!(panel.shapes().count(), 17);
    assert!(
        panel.shapes().all(|shape| shape.corners().iter().all(|&[x, y]| x > 0.0 && x < width && y > 0.0 && y < height))
    );
}
