//! How hard a song is, on one harmonica. It is as hard as the hardest thing that it asks.

use std::collections::BTreeSet;

use reedout_harmonica::{Arrangement, SoundOptions, Technique};

use crate::{Engine, Report, SongRequest};

/// Each list has the most that a song of grade 1, 2 and so on may ask. Two Tigers is of grade 1.
const PITCHES: [f64; 3] = [7.0, 9.0, 12.0];
/// Pitches outside 1 to 6 of the middle octave, where blow and draw no longer simply take turns.
const OUTLYING_PITCHES: [f64; 3] = [1.0, 3.0, 5.0];
/// Notes a second in the quickest fifth of the song.
const PACES: [f64; 4] = [3.5, 4.5, 6.0, 8.0];
/// The share of its steps that are leaps.
const LEAP_SHARES: [f64; 3] = [0.08, 0.14, 0.25];
/// Different lengths of note.
const LENGTHS: [f64; 3] = [4.0, 5.0, 7.0];
const NOTES: [f64; 2] = [64.0, 160.0];
/// Semitones. Up to a fifth, the next hole can be found by feel.
const WIDEST_STEP: u32 = 7;
const HOME: [&str; 6] = ["1", "2", "3", "4", "5", "6"];
const HARDEST: u8 = 5;
/// That of a song which needs the slide or the second harmonica.
const WITH_SLIDE: u8 = 3;

fn grade_by(asked: f64, limits: &[f64]) -> u8 {
    1 + limits.iter().filter(|&&limit| asked > limit).count() as u8
}

pub(crate) fn grade_of(fitted: &Arrangement) -> u8 {
    let technique = fitted.notes().map(|note| match note.hole().map(|hole| hole.technique()) {
        Some(Technique::Plain) => 1,
        None | Some(Technique::Bend(_) | Technique::Over) => HARDEST,
        Some(_) => WITH_SLIDE,
    });
    let pitches: Vec<i32> = fitted.notes().map(|note| note.midi()).collect();
    let different: BTreeSet<i32> = pitches.iter().copied().collect();
    let outlying = different.iter().filter(|&&midi| !HOME.contains(&fitted.harp().jianpu(midi).as_str())).count();
    let leaps = pitches.windows(2).filter(|step| step[0].abs_diff(step[1]) > WIDEST_STEP).count();
    let lengths: BTreeSet<u64> = fitted.notes().filter_map(|note| note.beats()).map(f64::to_bits).collect();
    let mut seconds: Vec<f64> =
        fitted.times(&SoundOptions::default()).iter().map(|time| time.end - time.start).collect();
    seconds.sort_unstable_by(f64::total_cmp);
    let pace = seconds.get(seconds.len() / 5).map_or(0.0, |quick| quick.recip());
    let grades = [
        grade_by(different.len() as f64, &PITCHES),
        grade_by(outlying as f64, &OUTLYING_PITCHES),
        grade_by(pace, &PACES),
        grade_by(leaps as f64 / pitches.len() as f64, &LEAP_SHARES),
        grade_by(lengths.len() as f64, &LENGTHS),
        grade_by(pitches.len() as f64, &NOTES),
    ];
    technique.chain(grades).max().unwrap_or(1)
}

impl Engine {
    /// How hard a song is on the request's harmonica, from 1 to 5.
    ///
    /// # Errors
    /// If the song cannot be read.
    pub fn grade(&self, request: &SongRequest) -> Result<u8, Report> {
        Ok(grade_of(&self.fitted(request)?))
    }
}
