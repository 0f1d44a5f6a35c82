//! The key and the accidentals with which a stretch is numbered.

use std::ops::Range;

use super::placing::Stretch;
use crate::{
    Harp, Song,
    pitch::{Key, MAJOR, Pitch, Scale, Spelling},
    song::Note,
};

/// A key that the source declares, from this note on.
#[derive(Clone, Copy)]
pub(super) struct Declared {
    pub first: usize,
    pub key: Key,
}

/// The song's keys in the order in which they are printed. The first starts at note 0.
pub(super) fn declared_keys(song: &Song) -> Vec<Declared> {
    let changes = song.bars.iter().filter_map(|bar| Some(Declared { first: bar.range().start, key: bar.marks().key? }));
    [Declared { first: 0, key: song.key }].into_iter().chain(changes).collect()
}

/// Numbers `notes`, which are moved by `shift`.
pub(super) fn stretch(song: &Song, keys: &[Declared], notes: Range<usize>, shift: i32, harp: &Harp) -> Stretch {
    let later = keys.partition_point(|declared| declared.first <= notes.start);
    let source_key = keys[later - 1].key;
    let changes_key = keys.get(later).is_some_and(|next| next.first < notes.end);
    let one = harp.one() - shift;
    let keeps_numbers = (source_key.one().midi() - one) % 12 == 0;
    let spelling = if !keeps_numbers {
        signature_spelling(song, notes.clone(), source_key, one)
    } else if song.format.is_staff() || changes_key {
        commonest_spelling(song, notes.clone(), source_key)
    } else {
        Spelling::AsWrittenIn(source_key)
    };
    let key = if keeps_numbers { source_key } else { Key::from_midi(one) };
    Stretch { first: notes.start, shift, scale: Scale { one, spelling }, key, keeps_numbers }
}

/// The notes of the source's key, numbered from another `one`: all with sharps, or all with flats.
fn signature_spelling(song: &Song, notes: Range<usize>, key: Key, one: i32) -> Spelling {
    /// Many songs are typed in C whatever their key. One with fewer than this share of its notes in its key is such.
    const IN_KEY: f64 = 0.9;
    let tonic = key.one().midi();
    let pitches = || song.notes[notes.clone()].iter().filter_map(Note::midi);
    let in_key = pitches().filter(|midi| MAJOR.contains(&(midi - tonic).rem_euclid(12))).count();
    if (in_key as f64) < IN_KEY * pitches().count() as f64 {
        return Spelling::Usual;
    }
    let from_one = (tonic - one).rem_euclid(12);
    // Where the numbers are those of C, the source's own name for its key settles F sharp against G flat.
    let seen_from_one = if one.rem_euclid(12) == 0 { key } else { Key::from_midi(from_one) };
    let mut sharps = [None; 12];
    for step in MAJOR {
        sharps[((from_one + step) % 12) as usize] = Some(seen_from_one.fifths() > 0);
    }
    Spelling::Fixed(sharps)
}

/// A staff spells one pitch in two ways as the harmony asks. A learner should see one number for one hole.
fn commonest_spelling(song: &Song, notes: Range<usize>, key: Key) -> Spelling {
    let one = key.one().midi();
    let scale = Scale { one, spelling: Spelling::AsWrittenIn(key) };
    let mut sharps_less_flats = [0i32; 12];
    // The key's own notes lie from one fifth below its 1 to five above, and need no sharp or flat.
    let is_outside_key = |pitch: &Pitch| !(-1..=5).contains(&(pitch.fifths() - key.fifths()));
    for pitch in song.notes[notes].iter().filter_map(|note| note.pitch).filter(is_outside_key) {
        sharps_less_flats[(pitch.midi() - one).rem_euclid(12) as usize] += i32::from(scale.degree(pitch).alter);
    }
    Spelling::Fixed(sharps_less_flats.map(|lead| (lead != 0).then_some(lead > 0)))
}
