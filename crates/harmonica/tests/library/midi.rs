use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, TrackEvent, TrackEventKind};
use reedout_harmonica::TabOptions;

use crate::{Views, read, refusal};

type Events = Vec<(f64, TrackEventKind<'static>)>;

/// Sixteen beats in G major.
const TUNE: [(u8, f64); 14] = [
    (71, 1.0),
    (69, 0.5),
    (67, 0.5),
    (69, 1.0),
    (71, 1.0),
    (72, 2.0),
    (71, 1.0),
    (69, 1.0),
    (67, 1.0),
    (66, 1.0),
    (64, 1.0),
    (66, 0.5),
    (69, 0.5),
    (67, 4.0),
];

fn note(start: f64, length: f64, key: u8) -> Events {
    let event = |vel: u8| TrackEventKind::Midi {
        channel: 0.into(),
        message: MidiMessage::NoteOn { key: key.into(), vel: vel.into() },
    };
    vec![(start, event(90)), (start + length, event(0))]
}

/// The tune, moved down by `below`, with each note late by `delay` and held for nine tenths of its length.
fn tune(below: u8, delay: impl Fn(usize) -> f64) -> Events {
    let starts = starts();
    TUNE.iter()
        .enumerate()
        .flat_map(|(index, &(key, length))| note(starts[index] + delay(index), 0.9 * length, key - below))
        .collect()
}

fn starts() -> Vec<f64> {
    TUNE.iter().scan(0.0, |now, (_, length)| Some(std::mem::replace(now, *now + length))).collect()
}

fn chords(bars: u8, beats: f64) -> Events {
    (0..bars).flat_map(|bar| [43, 50, 59].map(|key| note(f64::from(bar) * beats, beats - 0.1, key))).flatten().collect()
}

fn file(tracks: Vec<Events>) -> Vec<u8> {
    let mut smf = Smf::new(Header::new(Format::Parallel, Timing::Metrical(480.into())));
    for mut events in tracks {
        events.push((99.0, TrackEventKind::Meta(MetaMessage::EndOfTrack)));
        events.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ticks = |at: f64| (at * 480.0).round() as u32;
        let timed = events.iter().scan(0, |last, &(at, kind)| {
            Some(TrackEvent { delta: (ticks(at) - std::mem::replace(last, ticks(at))).into(), kind })
        });
        smf.tracks.push(timed.collect());
    }
    let mut bytes = Vec::new();
    smf.write_std(&mut bytes).expect("a vector takes anything");
    bytes
}

fn pitches() -> Vec<i32> {
    TUNE.iter().map(|&(key, _)| key.into()).collect()
}

#[test]
fn the_tune_is_found_among_inner_voices_and_under_a_descant() {
    let descant = (0..4).flat_map(|bar| note(f64::from(bar) * 4.0, 1.0, 91 - 12 * (bar % 2))).collect();
    assert_eq!(read(file(vec![tune(5, |_| 0.0), descant, tune(0, |_| 0.0), chords(4, 4.0)])).pitches(), pitches());
}

#[test]
fn one_piano_track_gives_its_top_line() {
    assert_eq!(read(file(vec![[tune(0, |_| 0.0), chords(16, 1.0)].concat()])).pitches(), pitches());
}

#[test]
fn lyric_events_point_to_the_sung_line() {
    let words =
        starts().into_iter().step_by(2).map(|at| (at, TrackEventKind::Meta(MetaMessage::Lyric(b"la ")))).collect();
    let sung = starts()
        .into_iter()
        .step_by(2)
        .zip([60, 62, 64, 62, 60, 59, 60])
        .flat_map(|(at, key)| note(at, 1.0, key))
        .collect();
    let song = read(file(vec![words, tune(0, |_| 0.25), sung]));
    assert_eq!((song.pitches()[..3].to_vec(), song.lyrics()), (vec![60, 62, 64], ["la"; 7].join(" ")));
}

#[test]
fn played_timing_is_written_without_little_rests() {
    let song = read(file(vec![tune(0, |index| 0.37 + [0.02, -0.03, 0.01, 0.0, -0.02][index % 5])]));
    let first = song.starts()[0];
    assert_eq!(song.starts().iter().map(|start| start - first).collect::<Vec<_>>(), starts());
    let mut tab = Vec::new();
    song.write_tab(&mut tab, &TabOptions::default()).unwrap();
    assert!(!String::from_utf8(tab).unwrap().contains(" 0"));
}

#[test]
fn a_false_key_and_metre_are_replaced() {
    let header = vec![
        (0.0, TrackEventKind::Meta(MetaMessage::KeySignature(0, false))),
        (0.0, TrackEventKind::Meta(MetaMessage::TimeSignature(1, 2, 24, 8))),
    ];
    for (beats, metre) in [(4.0, "4/4"), (3.0, "3/4")] {
        let song = read(file(vec![header.clone(), tune(0, |_| 0.0), chords(12, beats)]));
        assert_eq!((song.song().key(), song.song().metre()), ("G".into(), Some(metre.into())));
        assert!(song.song().notices().iter().any(|notice| notice.code() == "inferred"));
    }
}

#[test]
fn a_file_that_is_cut_off_is_refused() {
    let whole = file(vec![chords(4, 4.0), tune(0, |_| 0.0)]);
    for length in [10, 30, whole.len() / 2, whole.len() - 9] {
        assert_eq!(refusal(&whole[..length]).code(), "damaged", "{length}");
    }
}

#[test]
fn a_frame_rate_of_minus_128_is_refused() {
    assert_eq!(refusal(b"MThd\0\0\0\x06\0\0\0\0\x80\x4F".as_slice()).code(), "damaged");
}

#[test]
fn the_label_of_a_karaoke_track_is_not_sung() {
    let text = |at, text: &'static [u8]| (at, TrackEventKind::Meta(MetaMessage::Text(text)));
    let words = vec![text(0.0, b"@KMIDI"), text(0.002, b"lyric track"), text(0.0, b"/one"), text(1.0, b" two")];
    assert!(read(file(vec![words, tune(0, |_| 0.0)])).lyrics().starts_with("one two _"));
}
