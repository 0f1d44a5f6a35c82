//! What people do and our own synthesiser does not: bends, choked notes, chords, a metronome and an accompaniment.

use std::f64::consts::TAU;

use reedout_harmonica::{Allow, Arrangement, FitOptions, Harp, Heard, HeardNote, Lang, Listener};

use crate::{
    listening::{events, read},
    try_fit,
};

const RATE: u32 = 22_050;

/// Seconds of one reed, whose MIDI pitch at each moment is given, and a short silence.
fn reed_at(rate: u32, seconds: f64, pitch: impl Fn(f64) -> f64) -> Vec<f32> {
    const HARMONICS: [f64; 6] = [1.0, 0.6, 0.7, 0.3, 0.2, 0.1];
    let mut phase = 0.0;
    let sample = |at: u32| {
        let time = f64::from(at) / f64::from(rate);
        phase += TAU * 440.0 * ((pitch(time) - 69.0) / 12.0).exp2() / f64::from(rate);
        let swell = (time.min(seconds - time) / 0.03).clamp(0.0, 1.0);
        let wave: f64 =
            HARMONICS.iter().zip(1..).map(|(level, number)| level * (f64::from(number) * phase).sin()).sum();
        (0.1 * swell * wave) as f32
    };
    (0..((seconds + 0.06) * f64::from(rate)) as u32).map(sample).collect()
}

fn steady(pitches: &[f64]) -> Vec<f32> {
    pitches.iter().flat_map(|&pitch| reed_at(RATE, 0.5, |_| pitch)).collect()
}

/// Hole 4 drawn, bent down so many semitones in its middle third, and released.
fn bend(depth: f64) -> Vec<f32> {
    let step = |time: f64| (1.0 + (time / 0.03).tanh()) / 2.0;
    reed_at(RATE, 1.5, |time| 74.0 - depth * (step(time - 0.5) - step(time - 1.0)))
}

fn mixed(mut sound: Vec<f32>, other: impl IntoIterator<Item = f32>) -> Vec<f32> {
    sound.iter_mut().zip(other).for_each(|(sample, other)| *sample += other);
    sound
}

fn notes(samples: &[f32], rate: u32) -> Vec<HeardNote> {
    let ended = |(_, heard)| if let Heard::End(note) = heard { note } else { None };
    events(samples, rate, 4096).into_iter().filter_map(ended).collect()
}

fn pitches(samples: &[f32]) -> Vec<i32> {
    notes(samples, RATE).iter().map(|note| note.midi).collect()
}

fn advice(song: &Arrangement, samples: &[f32]) -> String {
    song.mark(&notes(samples, RATE)).advice(Lang::English).join("\n")
}

fn on_diatonic(text: &str) -> Arrangement {
    let mut options = FitOptions::default();
    options.harp = Harp::named("diatonic").ok();
    options.allow = Some(Allow::Bends);
    try_fit(format!("fit: pitch\n{text}"), &Default::default(), &options).expect("a song")
}

/// Low chords on struck strings, twice a second.
fn strummed(level: f32) -> impl Iterator<Item = f32> {
    (0..).map(move |at| {
        let time = f64::from(at) / f64::from(RATE) % 0.5;
        let partial =
            |hertz: f64, number: f64| (TAU * hertz * number * time).sin() * (-2.0 * number * time).exp() / number;
        let string = |hertz: f64| (1..8).map(|number| partial(hertz, number.into())).sum::<f64>();
        level * [130.8, 196.0, 261.6, 329.6].map(string).iter().sum::<f64>() as f32
    })
}

#[test]
fn a_bend_and_its_return_are_three_notes() {
    assert_eq!(pitches(&bend(1.0)), [74, 73, 74]);
}

#[test]
fn a_shallow_bend_is_told_to_go_further_however_shallow() {
    let song = on_diatonic("2' #1' 2'");
    assert_eq!(advice(&song, &bend(1.0)), "");
    for depth in [0.6, 0.35] {
        let said = advice(&song, &bend(depth));
        assert!(said.contains("bend further: hole 4 went down") && !said.contains("left out"), "{said}");
    }
}

#[test]
fn a_choked_note_is_told_from_a_wrong_hole_and_from_a_flat_reed() {
    let song = read("3 2 1 |");
    let choked = [steady(&[76.0, 74.0]), reed_at(RATE, 1.0, |time| 71.4 + 0.1 * (9.0 * time).sin())].concat();
    assert!(advice(&song, &choked).contains("hole 9 is the right one, but the note is choked"));
    assert_eq!(advice(&song, &steady(&[76.0, 74.0, 71.0])), "bar 1: you drew hole 8; blow hole 9");
    assert_eq!(advice(&song, &steady(&[75.65, 73.65, 71.65])), "");
    assert!(advice(&song, &steady(&[76.0, 73.6, 72.0])).contains("choked"), "one playing does not condemn a reed");
    let marks = song.mark(&notes(&choked, RATE));
    assert_eq!(
        marks.summary(Lang::English),
        "Score 83%: 3 right (1 off pitch), 0 wrong, 0 missed, 0 extra. Practise bar 1."
    );

    let song = read("3 2 1 2 |");
    for (reed, cents) in [(73.65, 35), (73.4, 60)] {
        let said = advice(&song, &steady(&[76.0, reed, 72.0, reed]));
        assert!(said.starts_with(&format!("draw hole 10 is steadily {cents} cents flat")), "{said}");
        assert_eq!(said.lines().count(), 1, "{said}");
    }
}

#[test]
fn a_note_that_sags_is_choked_and_no_extra_note() {
    let sagging = reed_at(RATE, 1.2, |time| 72.0 - 0.65 * (1.0 + ((time - 0.5) / 0.05).tanh()) / 2.0);
    let said = advice(&read("3 2 1 - |"), &[steady(&[76.0, 74.0]), sagging].concat());
    assert!(said.contains("hole 9 is the right one") && !said.contains("extra"), "{said}");
}

#[test]
fn shallow_bends_do_not_pass_for_the_instruments_tuning() {
    let said = advice(&on_diatonic("2' #1' 6' #5' 2' #1' 6' #5'"), &steady(&[74.0, 73.4, 81.0, 80.4].repeat(2)));
    assert!(said.lines().count() >= 2 && said.lines().all(|line| line.contains("bend further")), "{said}");
}

#[test]
fn three_holes_at_once_are_one_note_that_counts_half() {
    let chord = mixed(mixed(steady(&[72.0]), steady(&[76.0])), steady(&[79.0]));
    let song = read("3 - - - |");
    let said = advice(&song, &chord);
    assert!(said.starts_with("bar 1: three holes at once, 9, 11 and 13;"), "{said}");
    assert_eq!(song.mark(&notes(&chord, RATE)).score(), 50);
}

#[test]
fn a_note_that_is_repeated_with_its_neighbour_is_not_taken_for_that_neighbour() {
    for gap in [0.06, 0.2, 0.3] {
        let silence = vec![0.0; (gap * f64::from(RATE)) as usize];
        let take = [steady(&[72.0]), silence, mixed(steady(&[72.0]), steady(&[76.0]))].concat();
        assert_eq!(read("1 1 |").mark(&notes(&take, RATE)).score(), 75, "{gap}");
    }
}

#[test]
fn a_beep_over_each_attack_hides_no_note_and_is_none_itself() {
    let beeps = || {
        (0..)
            .map(|at| f64::from(at) / f64::from(RATE))
            .map(|time| if time % 0.56 < 0.1 { 0.4 * (TAU * 1000.0 * time).sin() as f32 } else { 0.0 })
    };
    assert_eq!(pitches(&mixed(steady(&[72.0, 72.0, 76.0, 79.0]), beeps())), [72, 72, 76, 79]);
    assert_eq!(pitches(&beeps().take(3 * RATE as usize).collect::<Vec<_>>()), [0; 0]);
}

#[test]
fn an_accompaniment_is_not_taken_for_notes_and_a_loud_one_is_remarked_on() {
    let rest = || vec![0.0; RATE as usize];
    let tune = || [rest(), steady(&[72.0, 74.0]), rest(), steady(&[76.0, 77.0])].concat();
    let song = read("1 2 3 4");
    assert_eq!(pitches(&mixed(tune(), strummed(0.02))), [72, 74, 76, 77]);
    assert_eq!(advice(&song, &mixed(tune(), strummed(0.02))), "");
    assert!(advice(&song, &mixed(tune(), strummed(0.11))).starts_with("a backing track or other sound"));
}

#[test]
fn a_take_gives_the_same_notes_at_any_rate() {
    let heard = |rate| {
        let take = [72.0, 72.0, 84.0, 69.0].map(|pitch| reed_at(rate, 0.2, |_| pitch)).concat();
        notes(&take, rate)
    };
    let usual = heard(RATE);
    assert_eq!(usual.len(), 4);
    for rate in [8_000, 16_000, 44_100, 48_000, 96_000] {
        let other = heard(rate);
        assert_eq!(other.len(), usual.len(), "{rate}");
        assert!(other.iter().zip(&usual).all(|(a, b)| a.midi == b.midi && (a.start - b.start).abs() < 0.01), "{rate}");
    }
}

#[test]
fn frames_follow_a_bend_to_a_few_cents_and_show_a_second_hole() {
    let frame_at = |samples: &[f32], seconds: f64| {
        let mut frames = Vec::new();
        Listener::new(RATE).unwrap().push_with_frames(samples, |_| {}, |frame| frames.push(frame));
        frames.into_iter().find(|frame| frame.time >= seconds).unwrap()
    };
    for (seconds, midi) in [(0.25, 74.0), (0.75, 73.3), (1.25, 74.0)] {
        let frame = frame_at(&bend(0.7), seconds);
        assert!((frame.midi.unwrap() - midi).abs() < 0.03 && frame.purity > 0.95, "{frame:?}");
        assert!((frame.level - 0.141).abs() < 0.005, "{frame:?}");
    }
    assert!(frame_at(&mixed(steady(&[72.0]), steady(&[76.0])), 0.25).purity < 0.6);
    assert_eq!(frame_at(&[0.0; 10_000], 0.25).midi, None);
}
