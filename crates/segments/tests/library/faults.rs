//! Boards and captures that are at fault give the true reading or a warning, and never another reading.

use proptest::prelude::*;
use reedout_segments::Cell;

use crate::{
    boards::{Probe, attempt, read, read_with},
    cells,
    drivers::{DATA, bytes, clock_out, high_first, idle, selected, two_wire},
    seeded,
};

/// One digit's turn in a scan, in microseconds.
#[derive(Clone, Copy, Debug)]
struct Slot {
    length: u64,
    /// How long its select stays on into the next turn.
    late: u64,
}

const EVEN: Slot = Slot { length: 1000, late: 0 };

/// Each text is shown for its number of scans. `spoil` is what a broken segment does to a digit.
fn scan(texts: &[(&str, usize)], slots: &[Slot], spoil: impl Fn(Cell) -> u8) -> Probe {
    let selects: String = (1..=slots.len()).map(|digit| format!(" dig{digit}")).collect();
    let mut probe = Probe::new(&format!("a b c d e f g dp{selects}"));
    (0..probe.names.len()).for_each(|pin| probe.set(pin, pin >= 8, 0));
    probe.now += 1000;
    for &(text, scans) in texts {
        let shown = cells(text);
        for (digit, slot) in slots.iter().enumerate().cycle().take(scans * slots.len()) {
            let start = probe.now;
            (0..8).for_each(|pin| probe.set_at(start, pin, spoil(shown[digit]) >> pin & 1 == 1));
            probe.set_at(start, 8 + digit, false);
            probe.set_at(start + slot.length + slot.late, 8 + digit, true);
            probe.now += slot.length;
        }
    }
    probe.now += slots.last().map_or(0, |slot| slot.late);
    probe
}

fn slots_and_numbers() -> impl Strategy<Value = (Vec<Slot>, Vec<String>)> {
    let slot = (prop_oneof![Just(1000), 500..4000u64], prop_oneof![Just(0), 1..450u64]);
    (3..=6usize).prop_flat_map(move |width| {
        let slots = prop::collection::vec(slot.clone().prop_map(|(length, late)| Slot { length, late }), width);
        let number = (0..10u32.pow(width as u32)).prop_map(move |value| format!("{value:0width$}"));
        (slots, prop::collection::vec(number, 4))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn overlapping_and_uneven_scans_give_no_other_text((slots, mut numbers) in slots_and_numbers()) {
        let texts: Vec<(&str, usize)> = numbers.iter().map(|number| (number.as_str(), 12)).collect();
        let told = attempt(scan(&texts, &slots, Cell::bits).vcd(), |_| ());
        numbers.dedup();
        prop_assert!(told.texts.iter().all(|text| numbers.contains(text)), "{:?} {}", told.texts, told.said());
        prop_assert!(told.texts == numbers || told.warnings > 0 || told.error.is_some(), "{:?}", told.texts);
    }
}

#[test]
fn a_late_select_is_read_through_and_named() {
    let told = read(scan(&[("1234", 30)], &[Slot { late: 100, ..EVEN }, EVEN, EVEN, EVEN], Cell::bits).vcd());
    assert_eq!(told.texts, ["1234"]);
    assert!(told.remark("late-select").to_string().contains("dig1"), "{}", told.said());
    assert_eq!(read(scan(&[("1234", 30)], &[Slot { late: 100, ..EVEN }; 4], Cell::bits).vcd()).texts, ["1234"]);
}

#[test]
fn two_late_selects_are_read_or_doubted() {
    let file = scan(&[("12", 20), ("34", 20)], &[Slot { late: 200, ..EVEN }; 2], Cell::bits).vcd();
    let told = read(&file);
    assert!(told.texts == ["12", "34"] || told.warnings > 0, "{told:?}");
    assert_eq!(read_with(&file, |capture| capture.digits_high = Some(false)).texts, ["12", "34"]);
}

#[test]
fn dashes_are_not_taken_for_zeros_with_points() {
    assert_eq!(read(scan(&[("----", 20), ("-  -", 20)], &[EVEN; 4], Cell::bits).vcd()).texts, ["----", "-  -"]);
}

#[test]
fn a_brief_reading_is_read_or_warned_of_and_the_next_is_not_backdated() {
    let twice = read(scan(&[("1111", 10), ("2222", 2), ("3333", 10)], &[EVEN; 4], Cell::bits).vcd());
    assert_eq!(twice.texts, ["1111", "2222", "3333"]);
    let once = read(scan(&[("1111", 10), ("2222", 1), ("3333", 10)], &[EVEN; 4], Cell::bits).vcd());
    assert_eq!(once.texts, ["1111", "3333"]);
    once.remark("unsteady");
    let (start, _) = once.times[once.times.len() - 1];
    assert!((0.045..0.049).contains(&start), "{start}");
}

#[test]
fn a_stuck_or_dead_segment_is_named() {
    let texts = [("0123", 10), ("4567", 10), ("8901", 10), ("2345", 10)];
    let stuck = read(scan(&texts, &[EVEN; 4], |cell| cell.bits() | 0x40).vcd());
    assert!(stuck.remark("stuck-segment").to_string().contains("segment g "));
    let dead = read(scan(&texts, &[EVEN; 4], |cell| cell.bits() & !0x04).vcd());
    assert!(dead.remark("dead-segment").to_string().contains("segment c "));
    assert_eq!(read(scan(&texts, &[EVEN; 4], Cell::bits).vcd()).warnings, 0);
}

#[test]
fn a_write_that_nothing_acknowledges_lights_nothing() {
    let mut probe = idle("scl sda");
    for message in [&[0xE0, 0x21][..], &[0xE0, 0x81], &[0xE0, 0, 0x06, 0, 0x5B]] {
        probe.set(DATA, false, 5);
        message.iter().for_each(|&byte| clock_out(&mut probe, high_first(&[byte]).chain([true])));
        clock_out(&mut probe, [false]);
        probe.set(DATA, true, 50_000);
    }
    let told = read(probe.vcd());
    assert_eq!(told.texts, [""; 0]);
    told.remark("not-acknowledged");
}

#[test]
fn a_chip_that_is_set_up_and_never_switched_on_is_dark() {
    let mut max7219 = idle("clk din load");
    for word in [[0x09, 0x00], [0x0A, 0x08], [0x0B, 0x01], [0x0F, 0x00], [1, 0x30], [2, 0x6D]] {
        selected(&mut max7219, high_first(&word));
    }
    let mut ht16k33 = idle("scl sda");
    for message in [&[0xE0, 0x21][..], &[0xE0, 0xEF], &[0xE0, 0, 0x06, 0, 0x5B]] {
        two_wire(&mut ht16k33, message);
    }
    for mut probe in [max7219, ht16k33] {
        probe.now += 100_000;
        let told = read(probe.vcd());
        assert_eq!(told.texts, [""; 0]);
        told.remark("never-on");
    }
}

#[test]
fn a_slow_update_is_not_torn() {
    let mut probe = idle("clk dio");
    for text in ["0998", "0999", "1000", "1001"] {
        for (address, byte) in (0xC0..).zip(bytes(text, "tm1637")) {
            two_wire(&mut probe, &[0x44]);
            two_wire(&mut probe, &[address, byte]);
            probe.now += 8000;
        }
        probe.now += 1_000_000;
    }
    assert_eq!(read(probe.vcd()).texts, ["0998", "0999", "1000", "1001"]);
}

const VECTOR: &str = "$timescale 1 ms $end $var wire 7 ! seg [6:0] $end $enddefinitions $end\n";

#[test]
fn a_time_that_is_unknown_or_not_dumped_has_no_reading() {
    for gap in ["#100 bx !\n#200", "#100 $dumpoff bx ! $end\n#200 $dumpon"] {
        let told = read(format!("{VECTOR}#0 b110 !\n{gap} b1011011 ! $end\n#300\n"));
        assert_eq!(told.times, [(0.0, 0.1), (0.2, 0.3)], "{gap}");
        told.remark("unknown-levels");
    }
}

#[test]
fn a_line_that_is_cut_off_gives_no_reading() {
    let vcd = format!("{VECTOR}#0 b110 !\n#100 b1011011 !\n#200 b100");
    let csv = "Time [s],a,b,c,d,e,f,g\n0,0,1,1,0,0,0,0\n0.1,1,1,0,1,1,0,1\n0.2,1,1,0,1,1,0,1\n0.3,1,1,1";
    for file in [vcd.as_str(), csv] {
        let told = attempt(file, |_| ());
        assert_eq!(told.texts, ["1", "2"]);
        assert!(told.warnings > 0, "{}", told.said());
    }
}

#[test]
fn a_vector_keeps_its_direction() {
    let reversed = VECTOR.replace("[6:0]", "[0:6]");
    assert_eq!(read(format!("{reversed}#0 b0110000 !\n#100 b1101101 !\n#200\n")).texts, ["1", "2"]);
}

#[test]
fn a_first_reading_is_found_among_more_than_64_lines() {
    let mut probe = scan(&[("2507", 20), ("1834", 20), ("9641", 20)], &[EVEN; 4], Cell::bits);
    probe.names = (0..12).map(|pin| format!("net_{pin}_q")).collect();
    let idle_buses: String = (0..3).map(|bus| format!("$var wire 32 ~{bus} word{bus} [31:0] $end\n")).collect();
    let file = probe.vcd().replacen("$var", &format!("{idle_buses}$var"), 1);
    assert_eq!(read_with(file, |capture| capture.shows = Some(cells("2507"))).texts, ["2507", "1834", "9641"]);
}
