//! Wirings of whole frames, and solving them.

use proptest::prelude::*;
use reedout_segments::{AnyWiring, Cell, Diagnostic, FrameSolution, FrameWiring, Observation, Text};

use crate::{boards::check_words, cells, seeded};

const CHECKSUMS: [&str; 7] = ["", "-sum", "-xor", "-neg", "-sum+5A", "-crc31", "-rcrc8C+FF"];

/// Every segment of `width` digits scattered among spare bits, perhaps after a header and before a checksum.
fn frame_wiring(width: usize) -> impl Strategy<Value = FrameWiring> {
    let leds = (1..=width).flat_map(|digit| "abcdefgp".chars().map(move |segment| format!("{digit}{segment}")));
    let spare = "xxHLLHxL".chars().map(String::from);
    let bits = Just(leds.chain(spare).collect::<Vec<_>>()).prop_shuffle();
    let header = prop::collection::vec(any::<u8>(), 0..3);
    (header, bits, prop::sample::select(&CHECKSUMS[..]), any::<bool>()).prop_map(|(header, bits, checksum, invert)| {
        let header: String = header.iter().map(|byte| format!("{byte:02X}-")).collect();
        let bytes: Vec<String> = bits.chunks(8).map(<[String]>::concat).collect();
        let invert = if invert { ",invert" } else { "" };
        format!("frame={header}{}{checksum}{invert}", bytes.join("-")).parse().expect("a wiring")
    })
}

fn patterns(width: usize) -> impl Strategy<Value = Vec<Cell>> {
    prop::collection::vec(any::<u8>().prop_map(Cell::from_bits), width)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn decoding_undoes_encoding((wiring, shown) in (1..=16usize).prop_flat_map(|width| (frame_wiring(width), patterns(width)))) {
        let frame = wiring.encode(&shown).unwrap();
        prop_assert_eq!(wiring.decode(&frame).unwrap(), shown);
        prop_assert_eq!(wiring.mismatch(&frame), None);
        prop_assert_eq!(wiring.to_string().parse::<FrameWiring>().unwrap(), wiring);
    }

    #[test]
    fn a_checksum_notices_any_one_bit(wiring in frame_wiring(3), shown in patterns(3), bit in any::<prop::sample::Index>()) {
        let mut frame = wiring.encode(&shown).unwrap();
        let bit = bit.index(8 * frame.len());
        frame[bit / 8] ^= 1 << (bit % 8);
        prop_assert!(wiring.checksum().is_none() || wiring.mismatch(&frame).is_some());
    }

    #[test]
    fn a_plain_wiring_is_the_same_spelt_as_a_frame(plain in crate::wiring(8), shown in patterns(8)) {
        let plain = AnyWiring::Plain(plain);
        prop_assert_eq!(plain.to_frame(8).encode(&shown).unwrap(), plain.encode(&shown).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_solved_frame_reads_what_was_never_observed(wiring in frame_wiring(4), readings in prop::collection::vec(patterns(4), 30)) {
        let observe = |shown: &Vec<Cell>| Observation::new(shown.clone(), wiring.encode(shown).unwrap());
        let solution = FrameSolution::find(&readings[1..].iter().map(observe).collect::<Vec<_>>()).unwrap();
        prop_assert_eq!(&solution.wiring().decode(&wiring.encode(&readings[0]).unwrap()).unwrap(), &readings[0]);
        prop_assert_eq!(solution.wiring().as_frame().and_then(FrameWiring::checksum).is_some(), wiring.checksum().is_some());
    }
}

fn observed(wiring: &str, texts: &[&str], seen: impl Fn(Cell) -> u8) -> Vec<Observation> {
    let wiring: AnyWiring = wiring.parse().expect("a wiring");
    let observe = |text: &&str| {
        let lit = cells(text).into_iter().map(|cell| Cell::from_bits(seen(cell))).collect();
        Observation::new(lit, wiring.encode(&cells(text)).expect("the text fits"))
    };
    texts.iter().map(observe).collect()
}

const STRADDLING: &str = "frame=AA-1dcbaLLLL-2dcba1pgfe-3dcba2pgfe-LLLL3pgfe-xor";

#[test]
fn a_few_readings_settle_digits_that_are_alike_and_say_what_to_observe() {
    let solution = FrameSolution::find(&observed(STRADDLING, &["12.3", "45.6", "890"], Cell::bits)).unwrap();
    assert!(solution.count() > 1 && !solution.to_observe().is_empty());
    let mut texts: Vec<String> = solution.to_observe().iter().map(|cells| Text(cells).to_string()).collect();
    texts.extend(["12.3", "45.6", "890"].map(str::to_owned));
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    let settled = FrameSolution::find(&observed(STRADDLING, &texts, Cell::bits)).unwrap();
    for text in ["047", "71.9", "365"] {
        let frame = STRADDLING.parse::<AnyWiring>().unwrap().encode(&cells(text)).unwrap();
        assert_eq!(settled.wiring().decode(&frame).unwrap(), cells(text));
    }
}

#[test]
fn the_solver_notices_a_broken_segment() {
    let texts = ["0123", "4567", "8901", "2345"];
    let stuck = observed("max7219", &texts, |cell| cell.bits() | 0x40);
    let dead = observed("max7219", &texts, |cell| cell.bits() & !0x04);
    for (observations, code) in [(stuck, "stuck-segment"), (dead, "dead-segment")] {
        let solution = FrameSolution::find(&observations).unwrap();
        assert_eq!(solution.doubts().iter().map(Diagnostic::code).collect::<Vec<_>>(), [code]);
        solution.doubts().iter().for_each(check_words);
    }
}

#[test]
fn a_frame_that_is_misspelt_is_marked_where_it_goes_wrong() {
    for (text, marked) in [
        ("frame=AA-1pgfedcb", "1pgfedcb"),
        ("frame=pgfedcba", "p"),
        ("frame=1pgfedcbb", "b"),
        ("frame=99pgfedcba", "99"),
        ("frame=1pgfedcba-sum-xor", "xor"),
        ("frame=1pgfedcba,flip", "flip"),
    ] {
        let error = text.parse::<AnyWiring>().unwrap_err();
        assert_eq!(&text[error.span()], marked);
        check_words(&error);
    }
}
