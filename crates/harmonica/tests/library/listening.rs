use std::io::Cursor;

use proptest::prelude::*;
use reedout_harmonica::{
    Arrangement, Coach, Harp, Heard, HeardNote, Lang, Listener, Remedy, SoundOptions, TabOptions, Verdict,
};

use crate::{seeded, try_fit};

const RATE: u32 = 44_100;

/// On the tremolo.
pub fn read(text: &str) -> Arrangement {
    try_fit(text, &Default::default(), &Default::default()).expect("a song")
}

pub fn sound(text: &str) -> Vec<f32> {
    let mut wav = Cursor::new(Vec::new());
    read(text).write_wav(&mut wav, &SoundOptions::default()).expect("a vector takes anything");
    let reader = hound::WavReader::new(&wav.get_ref()[..]).expect("a WAV file");
    reader.into_samples::<i16>().flatten().map(|sample| f32::from(sample) / 32768.0).collect()
}

/// Each event with the seconds of sound that had been given by then.
pub fn events(samples: &[f32], rate: u32, block: usize) -> Vec<(f64, Heard)> {
    let mut listener = Listener::new(rate).expect("a usual rate");
    let mut events = Vec::new();
    let mut given = 0.0;
    for block in samples.chunks(block) {
        given += block.len() as f64 / f64::from(rate);
        listener.push(block, |heard| events.push((given, heard)));
    }
    listener.finish(|heard| events.push((given, heard)));
    events
}

fn notes(samples: &[f32], rate: u32) -> Vec<HeardNote> {
    events(samples, rate, 4096)
        .into_iter()
        .filter_map(|(_, heard)| if let Heard::End(note) = heard { note } else { None })
        .collect()
}

fn take(text: &str) -> Vec<HeardNote> {
    notes(&sound(&format!("tempo=200\n{text}")), RATE)
}

fn verdicts(song: &Arrangement, take: &[HeardNote]) -> String {
    let letter = |verdict| match verdict {
        Verdict::Right => '.',
        Verdict::Wrong => 'x',
        _ => '_',
    };
    song.mark(take).notes().iter().map(|mark| letter(mark.verdict)).collect()
}

#[test]
fn each_note_of_a_tremolo_is_named_within_80_ms_and_repeats_are_told_from_beats() {
    let text = "fit: numbers\ntempo=120\n1,, 5,, 1, 1, 1 - 1_ 1_ 1' 1 7, 1 3'' - 3''";
    let song = read(text);
    let mut truths = song.times(&SoundOptions::default()).into_iter();
    let mut named = Vec::new();
    for (given, heard) in events(&sound(text), RATE, 64) {
        let Heard::Start { time, midi } = heard else { continue };
        let truth = truths.next().expect("no more starts than notes");
        assert!(given - truth.start < 0.08 && (time - truth.start).abs() < 0.03, "{given} {time} {truth:?}");
        named.push(midi);
    }
    assert_eq!(named, song.notes().map(|note| note.midi()).collect::<Vec<_>>());
}

#[test]
fn an_instrument_that_is_40_cents_off_is_named_by_the_nearest_notes() {
    let samples = sound("1 2 3");
    for (rate, cents) in [(45_130, 40), (43_090, -40)] {
        let heard = notes(&samples, rate);
        assert_eq!(heard.iter().map(|note| note.midi).collect::<Vec<_>>(), [72, 74, 76]);
        assert!(heard.iter().all(|note| (note.cents - cents).abs() < 10), "{heard:?}");
    }
}

#[test]
fn a_dull_low_note_is_heard_to_its_end_wherever_it_starts() {
    const HARMONICS: [f32; 6] = [1.0, 0.6, 0.7, 0.3, 0.2, 0.1];
    for (midi, lead) in [55, 57, 59].into_iter().flat_map(|midi| [4800, 4990, 5180, 5370].map(|lead| (midi, lead))) {
        let hertz = 440.0 * 2f32.powf((midi - 69) as f32 / 12.0);
        let tone = (0..28_800).map(|at| {
            let seconds = at as f32 / 48_000.0;
            let phase = std::f32::consts::TAU * hertz * seconds;
            let wave: f32 = (1u8..).zip(HARMONICS).map(|(nth, level)| level * (f32::from(nth) * phase).sin()).sum();
            0.1 * wave * (seconds.min(0.6 - seconds) / 0.03).min(1.0)
        });
        let samples: Vec<f32> = std::iter::repeat_n(0.0, lead).chain(tone).collect();
        let heard = notes(&samples, 48_000);
        assert!(matches!(&heard[..], [note] if note.midi == midi && note.end > 0.6), "{midi} {lead}: {heard:?}");
    }
}

#[test]
fn silence_noise_and_a_gliding_voice_give_no_notes() {
    let mut seed = 1u32;
    let noise = std::iter::repeat_with(|| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) as f32 / 65_536.0 - 0.5
    });
    let voice = (0..32_000).map(|at| at as f32 / 16_000.0).map(|time| {
        let phase = std::f32::consts::TAU * (190.0 * time + 2.0 * (12.0 * time).sin());
        (1..12u8).map(|harmonic| (f32::from(harmonic) * phase).sin() / f32::from(harmonic)).sum::<f32>()
            * (9.0 * time).sin().max(0.0)
            / 3.0
    });
    for samples in [vec![0.0; 16_000], noise.take(32_000).collect(), voice.collect(), vec![f32::NAN; 9000]] {
        assert_eq!(notes(&samples, 16_000), []);
    }
}

proptest! {
    #![proptest_config(seeded(5))]

    #[test]
    fn the_notes_do_not_depend_on_the_blocks(block in 1..9000usize) {
        let samples = sound("tempo=200\n1 1 5");
        let heard = |block| events(&samples, RATE, block).into_iter().map(|(_, heard)| heard).collect::<Vec<_>>();
        prop_assert_eq!(heard(block), heard(usize::MAX));
    }
}

#[test]
fn wrong_missed_and_extra_notes_are_named_in_the_players_terms() {
    let song = read("1 2 3 4 | 5 6 7 1' | 5 3 1 3 |");
    let take = take("2 2 3 4 5 0 7 1' 5 3 4_ 1_ 3");
    assert_eq!(verdicts(&song, &take), "x...._......");
    let marks = song.mark(&take);
    let advice = [
        "bar 1: you drew hole 10; blow hole 9",
        "bar 2: you left out a 6; draw hole 14",
        "bar 3: an extra note: you drew hole 12",
    ];
    assert_eq!((marks.advice(Lang::English), marks.extra()), (advice.map(String::from).into(), vec![9]));
    assert_eq!(
        marks.summary(Lang::English),
        "Score 76%: 10 right, 1 wrong, 1 missed, 1 extra. Practise bar 1, bar 2, bar 3."
    );
    let mut tab = Vec::new();
    marks.write_tab(&mut tab, &TabOptions::default()).unwrap();
    assert!(String::from_utf8(tab).unwrap().contains("✗↓10  ✓    ✓    ✓    │ ✓    miss"));
}

#[test]
fn a_player_may_hesitate_go_back_and_stop() {
    let song = read("tempo=60\n1 2 3 4 | 5 6 7 1' | 2' 3' 2' 1' | 7 6 5 - |");
    let take = take("1 2 0 0 3 4 5 6 6 1' 5 6 7 1' 2'");
    assert_eq!(verdicts(&song, &take), ".........______");
    let marks = song.mark(&take);
    assert_eq!(
        marks.advice(Lang::English),
        ["bar 1: the 3 came 0.6 s late", "bar 2: you went back to here", "bar 3: you stopped here"]
    );
    assert_eq!((marks.score(), marks.extra()), (100, vec![4, 5, 6, 7]));
}

#[test]
fn a_score_says_how_much_of_the_song_it_is_for() {
    let song = read("1 2 3 4 | 5 6 7 1' |");
    let marks = song.mark(&take("1 2"));
    assert_eq!(marks.summary(Lang::English), "Score 100% for 2 of the 8 notes: 2 right, 0 wrong, 0 missed, 0 extra.");
}

#[test]
fn one_bar_may_be_practised_alone_or_again_after_the_end() {
    let song = read("1 2 3 1 | 1 2 3 1 | 3 4 5 - | 3 4 5 - | 5_ 6_ 5_ 4_ 3 1 | 2 5, 1 - |");
    for (played, notes) in [("3 4 5 -", 3), ("5_ 6_ 5_ 4_ 3 1", 6), ("2 5, 1 -", 3)] {
        let marks = song.mark(&take(played));
        assert_eq!((marks.score(), marks.attempted().len() >= notes, marks.warning()), (100, true, None), "{played}");
    }
    let song = read("1 2 3 1 | 5 6 5 4 | 3 7, 2 - |");
    assert_eq!(song.mark(&take("1 2 3 1 | 5 6 5 4 | 3 7, 2 - | 1 2 3 1")).score(), 100);
}

#[test]
fn a_few_wrong_notes_are_not_another_key_and_a_tune_from_another_hole_may_not_be() {
    let song = read("1 1 5 5 | 6 6 5 - | 4 4 3 3 | 2 2 1 - |");
    let marks = song.mark(&take("3 3 7 7"));
    assert_eq!((marks.shift(), marks.warning()), (0, None));
    let warning = song.mark(&take("5 5 2' 2' 3' 3' 2' 1' 1' 7 7 6 6 5")).warning().unwrap();
    assert_eq!(warning.hint(Lang::English), Some("to start, blow hole 9; or if yours is in G, choose that key"));
    assert!(song.mark(&take("7' 7' 7'")).advice(Lang::English)[0].starts_with("what was heard is not like any part"));
}

#[test]
fn a_take_may_start_far_into_a_long_song() {
    let song = read(&format!("{}1' 6 3 7 2 5 4 2' {}", "1 2 3 4 5 4 3 2 ".repeat(300), "5 5 3 1 ".repeat(200)));
    for text in ["1' 6 3 7 2 5 4 2'", "key: G\n1' 6 3 7 2 5 4 2'"] {
        let marks = song.mark(&take(text));
        assert_eq!((marks.attempted(), marks.score()), (2400..2408, 100));
    }
}

#[test]
fn two_holes_at_once_are_pointed_out() {
    let mixed: Vec<f32> =
        sound("1 -").iter().zip(sound("3 -")).map(|(meant, neighbour)| meant + 0.7 * neighbour).collect();
    assert_eq!(
        read("1 - - - |").mark(&notes(&mixed, RATE)).advice(Lang::English),
        ["bar 1: two holes at once, 9 and 11; make your mouth smaller"]
    );
}

#[test]
fn another_key_or_octave_is_recognised() {
    let song = read("1 2 3 4 5 6 7 1'");
    let in_g = take("key: G\n1 2 3 4 5 6 7 1' 7");
    assert_eq!(song.mark(&in_g).warning().unwrap().remedy(), Some(Remedy::UseKey("G".parse().unwrap())));
    assert_eq!(
        Harp::default().transcribe(&in_g).unwrap().warnings()[0].remedy(),
        Some(Remedy::UseKey("G".parse().unwrap()))
    );
    assert_eq!(song.mark(&take("1' 2' 3' 4' 5' 6'")).warning().unwrap().code(), "other-octave");

    let marks = song.mark(&take("1' 2' 3' 4' 5' 5' 7' 1''"));
    assert_eq!((marks.shift(), marks.score()), (12, 87));
    assert_eq!(marks.advice(Lang::English), ["line 1: you blew hole 19; draw hole 22"]);
}

#[test]
fn a_waiting_song_counts_a_held_note_once_and_a_semitone_off_never() {
    let mut coach = Coach::waiting(read("1 1 2 3"), 0..9);
    let mut play = |text: &str| {
        events(&sound(&format!("fit: numbers\n{text}")), RATE, 512)
            .into_iter()
            .for_each(|(_, heard)| _ = coach.hear(heard));
        coach.next()
    };
    assert_eq!(["1 - -", "#1 7,", "1 2", "3"].map(&mut play), [Some(1), Some(1), Some(3), None]);
    assert_eq!(
        coach.marks().summary(Lang::English),
        "Score 75%: 3 right, 1 wrong, 0 missed, 0 extra. Practise line 1."
    );
}

#[test]
fn a_timed_song_marks_notes_as_they_pass() {
    let mut coach = Coach::timed(read("1 2 3 4 | 5 - - - |"), &SoundOptions::default(), 0.0);
    let mut told = Vec::new();
    for (now, heard) in events(&sound("1 2 4 0 | 5"), RATE, 512) {
        told.extend(coach.pass(now).into_iter().map(|note| (note, Verdict::Missed)).chain(coach.hear(heard)));
    }
    told.sort_by_key(|(note, _)| *note);
    assert_eq!(
        told.iter().map(|(_, verdict)| verdict.name()).collect::<Vec<_>>(),
        ["right", "right", "wrong", "missed", "right"]
    );
}
