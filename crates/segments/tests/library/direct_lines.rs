use proptest::prelude::*;
use reedout_segments::{Finding, Remedy};

use crate::{
    boards::{Habits, Probe, read, read_with, scanned},
    cells, seeded,
};

fn habits() -> impl Strategy<Value = Habits> {
    let seldom = || prop::bool::weighted(0.25);
    let timing = (500..2000u64, 0..5u64, prop::sample::select(&[1, 1, 1, 6][..]), 61..90usize);
    (any::<[bool; 4]>(), [seldom(), seldom(), seldom()], prop::option::weighted(0.3, any::<bool>()), timing).prop_map(
        |(
            [by_segment, segments_high, digits_high, blanks],
            [skips_dark, floats, ripples],
            dims,
            (dwell, skew, lingers, steps),
        )| Habits {
            by_segment,
            segments_high,
            digits_high,
            dwell,
            skew,
            blanks,
            skips_dark,
            floats,
            dims,
            lingers,
            ripples,
            steps,
        },
    )
}

/// Numbers of one width, some with dark digits in front.
fn numbers(count: usize) -> impl Strategy<Value = Vec<String>> {
    (2..=6usize).prop_flat_map(move |width| {
        let number = (0..10u32.pow(width as u32), 0..3u32, any::<bool>());
        let spell = move |(value, shift, point): (u32, u32, bool)| {
            format!("{:width$}{}", value / 10u32.pow(shift / 2), if point { "." } else { "" })
        };
        prop::collection::vec(number.prop_map(spell), count)
    })
}

fn expected(texts: &[String]) -> Vec<String> {
    let mut texts: Vec<String> = texts.iter().map(|text| text.trim().to_owned()).collect();
    texts.dedup();
    texts
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_scanned_display_is_read_whatever_its_firmware_does(texts in numbers(6), habits in habits()) {
        let told = read(scanned(&texts, &habits).vcd());
        prop_assert_eq!(&told.texts, &expected(&texts), "{}", told.said());
        prop_assert!(told.times.iter().flat_map(|&(start, end)| [start, end]).is_sorted());
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn unlabelled_lines_are_found_among_unrelated_ones(values in prop::collection::vec(1000..9999u32, 12), habits in habits()) {
        let texts: Vec<String> = ["25.07".to_owned()].into_iter().chain(values.iter().map(u32::to_string)).collect();
        let mut probe = scanned(&texts, &habits);
        [&[u64::MAX / 2][..], &[400_000], &[777], &[104, 208, 104, 312, 104, 9000]].into_iter().for_each(|intervals| probe.add_unrelated(intervals));
        probe.names = (0..probe.names.len()).map(|pin| format!("ch{}", pin * 7 % 17)).collect();
        let told = read_with(probe.vcd(), |capture| capture.shows = Some(cells("25.07")));
        prop_assert_eq!(&told.texts, &expected(&texts), "{}", told.said());
    }
}

/// One digit, whose lines are set `skew` apart. With `pulses` it is dimmed.
fn still(text: &str, skew: u64, pulses: u64) -> Probe {
    let mut probe = Probe::new("a b c d e f g dp");
    for cell in cells(text) {
        for (on, wait) in
            (0..pulses).flat_map(|_| [(true, 100), (false, 1900)]).chain((pulses == 0).then_some((true, 9000)))
        {
            (0..8).for_each(|pin| probe.set(pin, !(on && cell.bits() >> pin & 1 == 1), skew));
            probe.now += wait;
        }
    }
    probe
}

#[test]
fn patterns_between_two_readings_are_glitches() {
    let told = read(still("0172.", 4, 0).vcd());
    assert_eq!(told.texts, ["0", "1", "7", "2."]);
    assert!(
        told.said().contains("a,b,c,d,e,f,g,dp, active low") && told.said().contains("glitches of up to"),
        "{}",
        told.said()
    );
    assert!(read_with(still("0172.", 4, 0).vcd(), |capture| capture.min_time = Some(0.0)).texts.len() > 10);
}

#[test]
fn the_lines_that_were_found_read_the_same_when_they_are_given() {
    let mut probe = still("2345678901", 2, 0);
    probe.names = (0..8).map(|pin| format!("ch{}", pin * 3 % 8)).collect();
    let found = read_with(probe.vcd(), |capture| capture.shows = Some(cells("2")));
    let Some(Finding::Lines { segments, segments_high, .. }) = found.remark("chosen-lines").finding() else {
        panic!("{found:?}")
    };
    let given = read_with(probe.vcd(), |capture| {
        capture.segments = segments.clone();
        capture.segments_high = Some(*segments_high);
    });
    assert_eq!(given.texts.concat(), "2345678901");
}

#[test]
fn a_dimmed_digit_is_one_reading() {
    assert_eq!(read(still("3945", 1, 30).vcd()).texts, ["3", "9", "4", "5"]);
}

#[test]
fn a_long_capture_of_one_digit_is_read_whole_whether_it_is_dimmed_or_not() {
    for (text, pulses) in [("0123456789".repeat(500), 0), ("0123456789".repeat(10), 30)] {
        assert_eq!(read(still(&text, 1, pulses).vcd()).texts.concat(), text);
    }
}

#[test]
fn a_long_burst_that_is_left_out_does_not_decide_the_polarity() {
    let mut probe = Probe::new("a b c d e f g dp");
    // With one line at each level the digit is never dark, as a dimmed one would be.
    (0..8).for_each(|pin| probe.set(pin, pin > 0, 0));
    for change in 0..10_500 {
        probe.set(2 + change % 6, change % 12 >= 6, 1);
    }
    for cell in cells("2345679") {
        (0..8).for_each(|pin| probe.set(pin, cell.bits() >> pin & 1 == 0, 0));
        probe.now += 100_000;
    }
    assert_eq!(read_with(probe.vcd(), |capture| capture.min_time = Some(0.002)).texts.concat(), "2345679");
}

#[test]
fn one_unlabelled_digit_is_found() {
    let mut probe = still("2345678901", 2, 0);
    probe.add_unrelated(&[50]);
    probe.names = "p q r s t u v w x".split(' ').map(|name| format!("wire_{name}{name}")).collect();
    assert_eq!(read_with(probe.vcd(), |capture| capture.shows = Some(cells("2"))).texts.concat(), "2345678901");
}

#[test]
fn ghosts_refresh_and_duty_are_reported() {
    let habits = Habits {
        by_segment: false,
        segments_high: true,
        digits_high: false,
        dwell: 1000,
        skew: 0,
        blanks: false,
        skips_dark: false,
        floats: false,
        dims: None,
        lingers: 1,
        ripples: false,
        steps: 400,
    };
    let remarks = |habits: Habits| read(scanned(&["1871".to_owned()], &habits).vcd()).said();
    let clean = remarks(habits.clone());
    assert!(
        clean.contains("at 250.0 Hz; duty from the left 25.0% 25.0% 25.0% 25.0%") && !clean.contains("ghost"),
        "{clean}"
    );
    assert!(
        remarks(Habits { skew: 10, ..habits }).contains("ghosts of up to 5.6% of a lit LED, on segment g of digit 3")
    );
}

#[test]
fn two_selects_that_only_alternate_get_a_warning() {
    let header = "$timescale 1ms $end $var wire 7 s seg $end $var wire 2 a an $end $enddefinitions $end";
    let scans: String =
        (0..20).map(|scan| format!(" #{} b110 s b01 a #{} b1011011 s b10 a", 2 * scan, 2 * scan + 1)).collect();
    let doubted = read(format!("{header}{scans}"));
    assert!(doubted.said().contains("only ever alternate"));
    assert_eq!(doubted.remark("select-level-guessed").remedy(), Some(&Remedy::GiveSelectLevel));
    let told = read_with(format!("{header}{scans}"), |capture| capture.digits_high = Some(false));
    assert!(told.texts == ["12"] && !told.said().contains("alternate"));
}

#[test]
fn each_digit_may_have_its_own_lines() {
    let vcd = "$timescale 1ms $end $var wire 7 0 HEX0 [6:0] $end $var wire 7 1 HEX1 [6:0] $end $enddefinitions $end
        #0 b1000000 0 b1111001 1 #50 b0100100 0 #99";
    assert_eq!(read(vcd).texts, ["10", "12"]);
}
