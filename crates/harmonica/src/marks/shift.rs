//! Finding the key or octave in which a take was played.

use std::collections::BTreeSet;

use super::align::{Step, align, place_of_opening};
use crate::HeardNote;

/// The shift is judged by this many of the take's first notes, against four times as many of the song's.
const SAMPLE: usize = 100;
/// Fewer notes than this could be any tune, even an octave away.
const FEWEST: usize = 4;
/// There are many more keys than octaves, so a few wrong notes would fit one of them by chance.
const FEWEST_FOR_A_KEY: usize = 7;
const FEWEST_PITCHES_FOR_A_KEY: usize = 4;
/// Semitones. Two octaves each way is all that a harmonica has room for.
const WIDEST: i32 = 24;

/// Semitones by which the take lies above the song, if under two thirds of it fit as written and three quarters do there.
pub(super) fn shift_of(song: &[i32], heard: &[HeardNote]) -> i32 {
    let heard = &heard[..heard.len().min(SAMPLE)];
    let right = |shift: i32| {
        let heard: Vec<HeardNote> = heard.iter().map(|note| note.moved(-shift)).collect();
        let start = if song.len() > 4 * SAMPLE { place_of_opening(song, &heard) } else { 0 };
        let song = &song[start..song.len().min(start + 4 * SAMPLE)];
        let is_right = |step: &&Step| matches!(**step, Step::Pair(played, note) if heard[played].has(song[note]));
        align(song, &heard).iter().filter(is_right).count()
    };
    if heard.len() < FEWEST || 3 * right(0) >= 2 * heard.len() {
        return 0;
    }
    let pitches: BTreeSet<i32> = heard.iter().map(|note| note.midi).collect();
    let may_be_in_another_key = heard.len() >= FEWEST_FOR_A_KEY && pitches.len() >= FEWEST_PITCHES_FOR_A_KEY;
    let shifts = (-WIDEST..=WIDEST).filter(|shift| may_be_in_another_key || shift % 12 == 0);
    let best = shifts.max_by_key(|&shift| (right(shift), -shift.abs())).unwrap_or_default();
    if 4 * right(best) >= 3 * heard.len() { best } else { 0 }
}
