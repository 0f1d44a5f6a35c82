//! The coach, on the events that a listener would give it.

use std::{ops::Range, sync::LazyLock};

use proptest::prelude::*;
use reedout_harmonica::{Allow, Arrangement, Coach, Fit, FitOptions, Heard, HeardNote, Lang, SoundOptions, Verdict};

use crate::{
    listening::{events, sound},
    seeded, try_fit, with,
};

const TWINKLE: &str = "4/4 tempo=96\n1 1 5 5 | 6 6 5 - | 4 4 3 3 | 2 2 1 - |";
const SCALE: [i32; 7] = [72, 74, 76, 77, 79, 81, 83];

/// Only a listener can make a heard note, so each test's are copies of this one.
static NOTE: LazyLock<HeardNote> = LazyLock::new(|| {
    let ended = |(_, heard)| if let Heard::End(note) = heard { note } else { None };
    events(&sound("1"), 44_100, 4096).into_iter().find_map(ended).expect("a note")
});

fn song(text: &str) -> Arrangement {
    let options = with(|options: &mut FitOptions| options.fit = Some(Fit::Numbers));
    try_fit(text, &Default::default(), &options).expect("a song")
}

fn note(midi: i32, time: Range<f64>) -> HeardNote {
    let mut note = *NOTE;
    (note.midi, note.cents, note.purity) = (midi, 0, 1.0);
    (note.start, note.end) = (time.start, time.end);
    note
}

/// As it is written, and as the sound of those options has it.
fn perfect(song: &Arrangement, options: &SoundOptions) -> Vec<HeardNote> {
    let notes = song.notes().skip(options.notes.clone().map_or(0, |notes| notes.start));
    let playable = notes.zip(song.times(options)).filter(|(note, _)| note.hole().is_some());
    playable.map(|(each, time)| note(each.midi(), time.start..time.end - 0.03)).collect()
}

fn delayed(notes: &[HeardNote], seconds: f64) -> Vec<HeardNote> {
    notes.iter().map(|each| note(each.midi, each.start + seconds..each.end + seconds)).collect()
}

fn untimed(pitches: &[i32]) -> Vec<HeardNote> {
    pitches.iter().zip(0..).map(|(&midi, at)| note(midi, f64::from(at)..f64::from(at) + 0.5)).collect()
}

/// Plays as a host does, which changes to the next round of a loop when one is over. Returns the coach of each round.
fn rounds(first: Coach, notes: &[HeardNote]) -> Vec<Coach> {
    let mut rounds = vec![first];
    for note in notes {
        let start = Heard::Start { time: note.start, midi: note.midi };
        for (now, heard) in [(note.start + 0.06, start), (note.end + 0.02, Heard::End(Some(*note)))] {
            let coach = rounds.last_mut().expect("a round");
            if heard == start && (coach.is_for_next_round(heard) || coach.is_over(now)) {
                coach.close();
                let next = coach.next_round();
                rounds.extend(next);
            }
            let coach = rounds.last_mut().expect("a round");
            coach.pass(now);
            coach.hear(heard);
        }
    }
    rounds.iter_mut().for_each(Coach::close);
    rounds
}

fn once(coach: Coach, notes: &[HeardNote]) -> Coach {
    rounds(coach, notes).swap_remove(0)
}

fn timed(text: &str, change: impl FnOnce(Vec<HeardNote>) -> Vec<HeardNote>) -> Coach {
    let options = SoundOptions::default();
    once(Coach::timed(song(text), &options, 0.0), &change(perfect(&song(text), &options)))
}

fn letters(coach: &Coach) -> String {
    let letter = |verdict| match verdict {
        Some(Verdict::Right) => '.',
        Some(Verdict::Wrong) => 'x',
        Some(_) => '_',
        None => ' ',
    };
    coach.verdicts().into_iter().map(letter).collect()
}

fn looped(notes: Range<usize>) -> SoundOptions {
    with(|options: &mut SoundOptions| (options.notes, options.looped) = (Some(notes), true))
}

#[test]
fn each_perfect_round_of_a_waiting_loop_scores_in_full_even_if_it_ends_as_it_starts() {
    for (notes, pitches) in [(7..14, &[77, 77, 76, 76, 74, 74, 72][..]), (0..2, &[72, 72])] {
        let rounds = rounds(Coach::waiting(song(TWINKLE), notes), &untimed(&pitches.repeat(3)));
        assert_eq!(rounds.iter().map(|coach| coach.marks().score()).collect::<Vec<_>>(), [100; 3]);
    }
}

#[test]
fn a_waiting_round_lasts_until_its_last_note_has_ended() {
    let mut coach = Coach::waiting(song("1"), 0..1);
    coach.hear(Heard::Start { time: 0.0, midi: 72 });
    assert!(!coach.is_over(9.0));
    coach.hear(Heard::End(Some(note(72, 0.0..9.0))));
    assert!(coach.is_over(9.0));
}

#[test]
fn a_corrected_note_keeps_its_mark_and_the_advice_names_the_pass() {
    let coach = once(Coach::waiting(song("2/4\n|: 1 2 :| 3 - |"), 0..5), &untimed(&[72, 77, 79, 74, 72, 74, 76]));
    assert_eq!(letters(&coach), ".x...");
    assert_eq!(coach.marks().advice(Lang::English), ["bar 1, pass 1: you drew hole 12; draw hole 10"]);
}

#[test]
fn a_right_hole_that_was_only_brushed_on_the_way_to_a_wrong_one_is_not_ticked() {
    let mut coach = Coach::waiting(song("1 2"), 0..2);
    for heard in [Heard::Start { time: 0.0, midi: 72 }, Heard::Start { time: 0.0, midi: 76 }] {
        coach.hear(heard);
    }
    coach.hear(Heard::End(Some(note(76, 0.0..1.0))));
    assert_eq!((letters(&coach).as_str(), coach.next()), ("x ", Some(0)));
}

#[test]
fn a_wrong_hole_on_each_beat_is_wrong_though_it_is_corrected() {
    let mend = |each: HeardNote| {
        let middle = each.start + 0.31;
        [note(84, each.start..middle - 0.02), note(each.midi, middle..each.end)]
    };
    let coach = timed(TWINKLE, |notes| notes.into_iter().flat_map(mend).collect());
    assert!(coach.marks().summary(Lang::English).starts_with("Score 0%: 0 right, 14 wrong, 0 missed, 0 extra."));
}

#[test]
fn playing_behind_the_beat_counts_half_and_is_said_once() {
    for text in [TWINKLE, "tempo=96\n1_ 2_ 3_ 4_ 5_ 6_ 5_ 4_ | 3_ 2_ 1_ 2_ 3_ 5_ 3_ 2_ |"] {
        let coach = timed(text, |notes| delayed(&notes, 0.54));
        let advice = coach.marks().advice(Lang::English);
        assert_eq!((coach.marks().score(), advice.len()), (50, 1), "{advice:?}");
        assert!(advice[0].starts_with("you were about 0.5 s behind the beat"), "{advice:?}");
    }
    assert_eq!(timed(TWINKLE, |notes| delayed(&notes, 0.15)).marks().score(), 100);
}

#[test]
fn a_wrong_note_that_is_a_little_late_or_held_on_is_not_left_out() {
    let coach = timed("1 2 3 4 |", |mut notes| {
        notes[1] = note(79, notes[1].start + 0.1..notes[1].end);
        notes[3] = note(72, notes[3].start + 0.1..notes[3].end + 5.0);
        notes
    });
    assert_eq!(letters(&coach), ".x.x");
}

#[test]
fn notes_with_no_hole_are_not_missed_and_make_no_loop() {
    let text = "4/4\n1 #1 2 3 | #4 - - - |";
    for coach in [timed(text, |notes| notes), once(Coach::waiting(song(text), 0..5), &untimed(&[72, 74, 76]))] {
        assert_eq!(coach.marks().summary(Lang::English), "Score 100%: 3 right, 0 wrong, 0 missed, 0 extra.");
        assert_eq!((letters(&coach).as_str(), coach.marks().advice(Lang::English)), (". .. ", vec![]));
    }
    assert!(Coach::waiting(song(text), 4..5).next_round().is_none());
}

#[test]
fn a_run_that_is_taken_up_in_another_mode_and_speed_is_scored_as_a_whole() {
    let first = once(Coach::waiting(song(TWINKLE), 0..14), &untimed(&[72, 74, 72, 79, 79, 81, 81, 79]));
    let options = with(|options: &mut SoundOptions| (options.from, options.speed) = (first.next(), Some(0.5)));
    let mut second = Coach::timed(song(TWINKLE), &options, 0.0);
    second.resume(0, 7, &first.attempts());
    let second = once(second, &perfect(&song(TWINKLE), &options)[7..]);
    assert_eq!(letters(&second), ".x............");
    assert_eq!((second.marks().score(), second.marks().attempted()), (92, 0..14));
}

#[test]
fn stopping_on_a_wrong_note_does_not_wipe_it_out_in_either_mode() {
    let text = "1 2 3 4 |";
    let mut first = Coach::timed(song(text), &SoundOptions::default(), 0.0);
    let mut notes = perfect(&song(text), &SoundOptions::default());
    notes[1].midi = 79;
    for note in &notes[..2] {
        first.hear(Heard::Start { time: note.start, midi: note.midi });
        first.hear(Heard::End(Some(*note)));
    }
    let options = with(|options: &mut SoundOptions| options.from = Some(1));
    for mut second in [Coach::timed(song(text), &options, 0.0), Coach::waiting(song(text), 0..4)] {
        second.resume(0, 1, &first.attempts());
        let second = once(second, &perfect(&song(text), &options)[1..]);
        assert_eq!((letters(&second).as_str(), second.marks().score()), (".x..", 75));
    }
}

#[test]
fn a_run_that_starts_late_is_not_scored_as_the_whole_song() {
    let mut coach = Coach::waiting(song(TWINKLE), 0..14);
    coach.resume(11, 11, &[]);
    let summary = once(coach, &untimed(&[74, 74, 72])).marks().summary(Lang::English);
    assert!(summary.starts_with("Score 100% for 3 of the 14 notes"), "{summary}");
}

#[test]
fn a_loop_is_as_long_as_its_bars_with_their_rests() {
    let song = song("4/4 tempo=60\n5, | 0 1 2 0 | 3 - 0 0 | 0 0 0 0 | 0 0 0 0 | 4 - - 5 ~ | 5 6 0 0 |");
    let period = |notes| song.timing(&looped(notes)).period;
    assert_eq!([0..3, 1..3, 1..4, 4..6, 4..7].map(period), [5.0, 4.0, 12.0, 4.0, 8.0].map(Some));

    const RATE: u32 = 16_000;
    let mut options = looped(1..3);
    (options.from, options.count_in) = (Some(2), true);
    let timing = song.timing(&options);
    let samples = song.sound(&options, RATE).unwrap().next_block(16 * RATE as usize);
    let start = |(_, heard)| if let Heard::End(Some(note)) = heard { Some(note.start) } else { None };
    let starts: Vec<f64> = events(&samples, RATE, 4096).into_iter().filter_map(start).collect();
    assert_eq!((timing.count_in.len(), starts.len()), (6, 5), "{starts:?}");
    for (start, seconds) in starts.iter().zip([0.0, 3.0, 4.0, 7.0, 8.0]) {
        assert!((start - timing.notes[1].start - seconds).abs() < 0.03, "{starts:?}");
    }
}

#[test]
fn a_wrong_note_is_told_in_words_with_the_way_to_move() {
    let told = |midi: i32, pitch: f32, lang| {
        let mut coach = Coach::waiting(song("1 2"), 0..2);
        coach.hear(Heard::Start { time: 0.0, midi });
        coach.guidance(Some(pitch), lang).unwrap_or_default()
    };
    assert_eq!(told(79, 79.0, Lang::English), "you blew hole 13; move 4 holes to the left, and blow hole 9");
    assert_eq!(told(67, 67.0, Lang::Chinese), "你吹了第7孔；嘴往右移 2 个孔，吹第9孔");
    assert_eq!(told(74, 74.0, Lang::English), "you drew hole 10; move a little to the left, and blow hole 9");
    assert_eq!(told(73, 73.0, Lang::English), "that was too high; move left, and blow hole 9");
    assert!(told(71, 71.4, Lang::English).starts_with("hole 9 is the right one, but the note is choked"));
    assert_eq!(told(72, 72.0, Lang::English), "");
}

#[test]
fn a_bend_at_the_wrong_depth_is_told_which_way_to_go() {
    let options =
        with(|options: &mut FitOptions| (options.fit, options.allow) = (Some(Fit::Numbers), Some(Allow::Bends)));
    let told = |midi: i32| {
        let mut coach = Coach::waiting(try_fit("harp: diatonic\n6,", &Default::default(), &options).unwrap(), 0..1);
        coach.hear(Heard::Start { time: 0.0, midi });
        coach.guidance(None, Lang::English).unwrap()
    };
    assert_eq!(told(71), "hole 3 is the right one; bend it further down");
    assert_eq!(told(68), "hole 3 is the right one; bend it less");
    assert_eq!(told(67), "you blew hole 3; stay there, and draw hole 3 (bend a tone)");
}

/// Bars of 2/4, of which some have rests, a note with no hole, or only a rest.
fn any_song() -> impl Strategy<Value = String> {
    const BARS: [&str; 9] = ["a b", "a -", "a_ b_ c", "a. b_", "0 a", "a 0", "a_ a_ b_ b_", "a #4", "0 0"];
    let bar = (prop::sample::select(&BARS[..]), [1..8u8, 1..8, 1..8]).prop_map(|(bar, [a, b, c])| {
        bar.replace('a', &a.to_string()).replace('b', &b.to_string()).replace('c', &c.to_string())
    });
    (prop::collection::vec(bar, 1..10), 50..150u8, any::<bool>()).prop_map(|(bars, tempo, repeats)| {
        let end = if repeats { ":|" } else { "|" };
        format!("notation: plain\n2/4 tempo={tempo}\n1 3 | {} {end}", bars.join(" | "))
    })
}

/// A loop of whole bars, at some speed.
fn any_loop() -> impl Strategy<Value = (Arrangement, SoundOptions)> {
    let ends = any::<[prop::sample::Index; 2]>();
    (any_song(), ends, 0.4..1.2f64, any::<bool>()).prop_map(|(text, ends, speed, count_in)| {
        let song = song(&text);
        let bars: Vec<_> = song.bars().collect();
        let [one, other] = ends.map(|end| &end.get(&bars).1);
        let mut options = looped(one.start.min(other.start)..one.end.max(other.end));
        (options.speed, options.count_in) = (Some(speed), count_in);
        (song, options)
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    Wrong,
    Missed,
    Extra,
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_perfect_playing_scores_in_full_in_every_round((song, options) in any_loop(), off in -0.08..0.2f64) {
        let period = song.timing(&options).period.unwrap();
        let round = perfect(&song, &options);
        let take: Vec<_> = (0..3).flat_map(|count| delayed(&round, off + f64::from(count) * period)).collect();
        let waiting = Coach::waiting(song.clone(), options.notes.clone().unwrap());
        for coach in [waiting, Coach::timed(song, &options, 0.0)] {
            let rounds = rounds(coach, &take);
            prop_assert_eq!(rounds.len(), 3);
            for round in rounds {
                prop_assert_eq!((round.marks().score(), round.marks().advice(Lang::English)), (100, vec![]));
            }
        }
    }

    #[test]
    fn planted_mistakes_and_no_others_are_marked(
        (song, options) in any_loop(),
        slips in prop::collection::vec((prop::sample::select(&[Slip::Wrong, Slip::Missed, Slip::Extra][..]), 1..7usize), 30),
        first in 0..4usize,
    ) {
        let mut options = options;
        options.looped = false;
        let notes = options.notes.clone().unwrap();
        let mut in_time = Vec::new();
        let mut waited = Vec::new();
        let mut expected = String::new();
        let mut extras = 0;
        for (index, right) in perfect(&song, &options).into_iter().enumerate() {
            // Two slips side by side could as well be two others.
            let (slip, steps) = slips[index / 4];
            let slip = (index % 4 == first).then_some(slip);
            let other = SCALE[(SCALE.iter().position(|&midi| midi == right.midi).unwrap() + steps) % SCALE.len()];
            let middle = right.start.midpoint(right.end);
            match slip {
                None => in_time.push(right),
                Some(Slip::Wrong) => in_time.push(note(other, right.start..right.end)),
                Some(Slip::Missed) => {}
                Some(Slip::Extra) => in_time.extend([note(right.midi, right.start..middle), note(91, middle..right.end)]),
            }
            waited.extend((slip == Some(Slip::Wrong)).then_some(other));
            waited.push(right.midi);
            expected.push(match slip { Some(Slip::Wrong) => 'x', Some(Slip::Missed) => '_', _ => '.' });
            extras += usize::from(slip == Some(Slip::Extra));
        }
        let coach = once(Coach::timed(song.clone(), &options, 0.0), &in_time);
        prop_assert_eq!(letters(&coach).replace(' ', ""), expected.clone());
        prop_assert_eq!(coach.marks().extra().len(), extras);
        let coach = once(Coach::waiting(song, notes), &untimed(&waited));
        prop_assert_eq!(letters(&coach).replace(' ', ""), expected.replace('_', "."));
    }
}
