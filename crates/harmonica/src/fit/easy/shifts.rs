//! A shift for each phrase: the cheapest path through the song.
//!
//! Every cost is counted in substitutes, so a cost of 3 is as bad as three notes that are not the composer's.

use std::ops::RangeInclusive;

use super::phrases::{Opening, Phrase};
use crate::{
    Harp, Song,
    fit::{Played, shift::Reach},
    song::Note,
    statistics::median,
};

/// Giving up the source's digits, which the learner may know or have on paper. Two stray accidentals cost less.
const RENUMBERING: f32 = 2.5;
/// The same again for each note, since a long song has more stray accidentals.
const RENUMBERED_NOTE: f32 = 0.01;
/// A typed note in another octave than its dots say. This only settles ties.
const OTHER_OCTAVE_NOTE: f32 = 0.004;
/// A change of key that the source does not declare. If the song does not modulate there, it bends the tune.
const HEARD_CHANGE: f32 = 4.0;
/// A passage in another octave, which keeps the harmony.
const OCTAVE_CHANGE: f32 = 3.0;
/// The notes that a beginner sounds easily, in semitones from the instrument's 1: low 5 to high 5.
const COMFORTABLE: RangeInclusive<i32> = -5..=19;
/// A note above those, for each semitone, since the highest reeds are shrill.
const HIGH_STRAIN: f32 = 0.02;
/// A note below them is worse: the lowest reeds choke, and their holes are not in the order of the scale.
const LOW_STRAIN: f32 = 0.04;
/// For each unit of a technique's effort, which makes a bend a tenth as bad as a substitute.
const EFFORT: f32 = 0.004;
/// Shifts are tried up to this many semitones either side of the one that centres the song.
const REACH: i32 = 30;
/// Besides the first, a change for so many notes played is as often as a learner can follow.
const NOTES_A_CHANGE: usize = 40;
/// If there are more changes, each is made this much dearer and the search is run again.
const DEARER: f32 = 1.6;
/// The searches after which only declared changes are left.
const MOST_SEARCHES: i32 = 6;

/// What a change costs on top, where the music does not plainly start afresh.
fn awkwardness(opening: Opening) -> f32 {
    match opening {
        Opening::Bar => 4.0,
        Opening::Breath => 0.7,
        Opening::Pause => 0.2,
        Opening::Section | Opening::NewKey => 0.0,
    }
}

/// The shift from this printed note on.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub first: usize,
    pub shift: i32,
}

/// Which changes a search may make.
#[derive(Clone, Copy)]
struct Freedom {
    follows_declared_keys: bool,
    /// Multiplies the cost of every other change.
    dearness: f32,
}

pub(super) struct Search<'a> {
    song: &'a Song,
    phrases: &'a [Phrase],
    /// The MIDI note of the instrument's 1.
    one: i32,
    shifts: Vec<i32>,
    /// By written MIDI note, its cost under each of the shifts.
    note_costs: Vec<Vec<f32>>,
}

impl<'a> Search<'a> {
    pub fn new(song: &'a Song, phrases: &'a [Phrase], harp: &Harp, reach: &Reach) -> Self {
        let one = harp.one();
        let middle_of_harp = median(reach.playable()).unwrap_or_default();
        let centre = middle_of_harp - median(song.notes.iter().filter_map(Note::midi)).unwrap_or_default();
        let mut shifts: Vec<i32> = (centre - REACH..=centre + REACH).collect();
        // Among equals the first is taken, which is then the smallest move from the numbers.
        shifts.sort_by_key(|shift| (shift - (one - song.one.midi())).abs());
        let cost = |midi: i32| {
            let above_one = midi - one;
            let beyond = above_one - above_one.clamp(*COMFORTABLE.start(), *COMFORTABLE.end());
            let strain = if beyond < 0 { LOW_STRAIN } else { HIGH_STRAIN };
            strain * beyond.abs() as f32 + reach.effort(midi).map_or(1.0, |effort| EFFORT * f32::from(effort))
        };
        let note_costs = (0..128).map(|midi| shifts.iter().map(|shift| cost(midi + shift)).collect()).collect();
        Self { song, phrases, one, shifts, note_costs }
    }

    /// The first change is at note 0.
    pub fn choose(&self, played: &[Played], must_keep_one_shift: bool) -> Vec<Change> {
        if must_keep_one_shift {
            return self.cheapest(Freedom { follows_declared_keys: false, dearness: f32::INFINITY });
        }
        let declared = self.phrases.iter().skip(1).filter(|phrase| phrase.opening == Opening::NewKey);
        let declared: Vec<usize> = declared.map(|phrase| phrase.notes.start).collect();
        for search in 0..MOST_SEARCHES {
            let changes = self.cheapest(Freedom { follows_declared_keys: true, dearness: DEARER.powi(search) });
            let are_all_declared = changes.iter().skip(1).all(|change| declared.binary_search(&change.first).is_ok());
            if are_all_declared || times_changed(&changes, played) <= 1 + played.len() / NOTES_A_CHANGE {
                return changes;
            }
        }
        self.cheapest(Freedom { follows_declared_keys: true, dearness: f32::INFINITY })
    }

    fn cheapest(&self, freedom: Freedom) -> Vec<Change> {
        let count = self.shifts.len();
        let mut costs = vec![0.0; count];
        // For each phrase and each of its shifts, the best shift for the phrase before.
        let mut came_from: Vec<u8> = Vec::with_capacity(count * self.phrases.len());
        for phrase in self.phrases {
            costs = self.enter(phrase, &costs, freedom, &mut came_from);
            self.play(phrase, &mut costs);
            // Keeps the sums small, where they are exact enough to compare.
            let least = costs[cheapest_of(&costs)];
            costs.iter_mut().for_each(|cost| *cost -= least);
        }
        let mut way = cheapest_of(&costs);
        let mut changes = Vec::new();
        for (phrase, came_from) in self.phrases.iter().zip(came_from.chunks(count)).rev() {
            changes.push(Change { first: phrase.notes.start, shift: self.shifts[way] });
            way = came_from[way].into();
        }
        changes.reverse();
        changes.dedup_by_key(|change| change.shift);
        changes
    }

    fn keeps_digits(&self, phrase: &Phrase, shift: i32) -> bool {
        (phrase.key.one().midi() + shift - self.one) % 12 == 0
    }

    /// The least cost of reaching the start of `phrase` under each shift.
    fn enter(&self, phrase: &Phrase, before: &[f32], freedom: Freedom, came_from: &mut Vec<u8>) -> Vec<f32> {
        let is_new_key = phrase.opening == Opening::NewKey;
        let best = cheapest_of(before);
        let class = |way: usize| self.shifts[way].rem_euclid(12) as usize;
        let mut best_of_class = [None::<usize>; 12];
        for way in 0..before.len() {
            let known = &mut best_of_class[class(way)];
            *known = known.filter(|&known| before[known] <= before[way]).or(Some(way));
        }
        let dear = |cost: f32| freedom.dearness * (cost + awkwardness(phrase.opening));
        let mut costs = Vec::with_capacity(before.len());
        for (way, &shift) in self.shifts.iter().enumerate() {
            let keeps_digits = self.keeps_digits(phrase, shift);
            let follows_key = is_new_key && keeps_digits && freedom.follows_declared_keys;
            let octave = best_of_class[class(way)].unwrap_or(way);
            let routes = [
                (way, before[way]),
                (octave, before[octave] + dear(OCTAVE_CHANGE)),
                (best, before[best] + if follows_key { 0.0 } else { dear(HEARD_CHANGE) }),
            ];
            let (from, cost) = routes.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(routes[0]);
            came_from.push(from as u8);
            let is_renumbered =
                is_new_key && !keeps_digits && (freedom.follows_declared_keys || phrase.notes.start == 0);
            costs.push(cost + if is_renumbered { RENUMBERING } else { 0.0 });
        }
        costs
    }

    /// Adds the cost of the phrase's notes under each shift.
    fn play(&self, phrase: &Phrase, costs: &mut [f32]) {
        let struck = self.song.notes[phrase.notes.clone()].iter().filter(|note| note.is_struck());
        let mut count = 0.0;
        for midi in struck.filter_map(Note::midi) {
            costs.iter_mut().zip(&self.note_costs[midi as usize]).for_each(|(sum, cost)| *sum += cost);
            count += 1.0;
        }
        // The written pitch of undotted 1 in this key.
        let written_one = phrase.key.one().midi() + self.song.one.midi() - self.song.key.one().midi();
        for (sum, &shift) in costs.iter_mut().zip(&self.shifts) {
            if !self.keeps_digits(phrase, shift) {
                *sum += RENUMBERED_NOTE * count;
            } else if written_one + shift != self.one {
                *sum += OTHER_OCTAVE_NOTE * count;
            }
        }
    }
}

/// The index of the first of the least costs.
fn cheapest_of(costs: &[f32]) -> usize {
    (0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or_default()
}

/// With the repeats played out, which may cross one change many times.
fn times_changed(changes: &[Change], played: &[Played]) -> usize {
    let shift = |note: &Played| changes[changes.partition_point(|change| change.first <= note.note as usize) - 1].shift;
    played.windows(2).filter(|pair| shift(&pair[0]) != shift(&pair[1])).count()
}
