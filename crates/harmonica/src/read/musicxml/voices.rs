//! Telling a part's voices apart, and finding the notes of one in a measure.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    note::{Kind, Lane, Note, slack},
    score::{Measure, Part},
};
use crate::{
    message::{Words, words},
    song::Beats,
};

/// No staff holds more lines than this.
const MOST_LAYERS: usize = 8;
/// Notes more than a fifth below all of a voice's own are its accompaniment, even where it is silent.
const BELOW_THE_TUNE: i32 = 7;

/// A voice that has pitches.
pub(super) struct Voice {
    pub part: usize,
    lane: Lane,
    /// The first of its staff, for which the others stand in where nothing of it is printed.
    leads: bool,
    lowest: i32,
    pub label: Words,
    pub has_lyrics: bool,
}

/// The voices of every part, each part's from the top. Afterwards, the notes of a voice all have the same lane.
pub(super) fn separate(parts: &mut [Part]) -> Vec<Voice> {
    let mut voices = Vec::new();
    for (index, part) in parts.iter_mut().enumerate() {
        gather_crossing_voices(&mut part.measures);
        number_layers(&mut part.measures);
        let mut sung: BTreeMap<Lane, bool> = BTreeMap::new();
        let mut lowest: BTreeMap<Lane, Option<i32>> = BTreeMap::new();
        for note in part.measures.iter().flat_map(|measure| &measure.notes).filter(|note| note.midi().is_some()) {
            *sung.entry(note.lane).or_default() |= !note.lyrics.is_empty();
            let low = lowest.entry(note.lane).or_insert(note.midi());
            *low = note.midi().min(*low);
        }
        let mut above: Option<Lane> = None;
        let mut numbers = BTreeSet::new();
        for (lane, has_lyrics) in sung {
            let name = &part.name;
            let is_new_number = numbers.insert(lane.voice);
            let Lane { staff, voice, layer } = lane;
            let label = match above {
                None => Words::quoted(name),
                Some(_) if is_new_number => words!("{name}, voice {voice}", "{name}，第 {voice} 声部"),
                Some(_) if layer == 0 => {
                    words!("{name}, staff {staff}, voice {voice}", "{name}，第 {staff} 行谱表，第 {voice} 声部")
                }
                Some(_) => {
                    words!(
                        "{name}, staff {staff}, lower line {layer}",
                        "{name}，第 {staff} 行谱表，下方第 {layer} 条旋律"
                    )
                }
            };
            let leads = above.is_none_or(|above| above.staff != lane.staff);
            voices.push(Voice { part: index, lane, leads, lowest: lowest[&lane].unwrap_or(0), label, has_lyrics });
            above = Some(lane);
        }
    }
    voices
}

/// The indexes of a measure's notes, in the order of the file, under the name that `group` gives each.
fn grouped<K: Ord>(measure: &Measure, group: impl Fn(&Note) -> K) -> BTreeMap<K, Vec<usize>> {
    let mut groups: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    for (index, note) in measure.notes.iter().enumerate() {
        groups.entry(group(note)).or_default().push(index);
    }
    groups
}

/// The pairs among these notes that follow each other in time, and overlap.
fn clashes<'a>(measure: &'a Measure, indexes: &[usize]) -> Vec<[&'a Note; 2]> {
    let mut notes: Vec<&Note> = indexes.iter().map(|&index| &measure.notes[index]).collect();
    notes.retain(|note| note.kind != Kind::Grace);
    notes.sort_by_key(|note| note.start);
    notes.array_windows().copied().filter(|[first, second]| second.start + slack() < first.end()).collect()
}

/// A voice that crosses between staves is given to the one where it mostly is. One that sounds on both at once is two.
fn gather_crossing_voices(measures: &mut [Measure]) {
    let mut counts: BTreeMap<u32, BTreeMap<u8, usize>> = BTreeMap::new();
    let mut shared = BTreeSet::new();
    for measure in measures.iter() {
        for note in &measure.notes {
            *counts.entry(note.lane.voice).or_default().entry(note.lane.staff).or_default() += 1;
        }
        for (voice, indexes) in grouped(measure, |note| note.lane.voice) {
            if clashes(measure, &indexes).iter().any(|[first, second]| first.lane.staff != second.lane.staff) {
                shared.insert(voice);
            }
        }
    }
    let home =
        |staves: BTreeMap<u8, usize>| staves.into_iter().rev().max_by_key(|&(_, count)| count).map(|(staff, _)| staff);
    let homes: BTreeMap<u32, u8> =
        counts.into_iter().filter_map(|(voice, staves)| Some((voice, home(staves)?))).collect();
    let notes = measures.iter_mut().flat_map(|measure| &mut measure.notes);
    for note in notes.filter(|note| !shared.contains(&note.lane.voice)) {
        note.lane.staff = homes[&note.lane.voice];
    }
}

/// Where a file goes back and writes another line in the same voice, the lines become layers, from the highest.
fn number_layers(measures: &mut [Measure]) {
    // A line of rests has no height, so it goes by the order in which the file last wrote its lines.
    let mut is_top_first = true;
    for measure in measures {
        for indexes in grouped(measure, |note| note.lane).into_values() {
            if clashes(measure, &indexes).is_empty() {
                continue;
            }
            let mut runs = runs(&measure.notes, &indexes);
            let has_rests = runs.iter().any(|run| mean_pitch(&measure.notes, run).is_none());
            let top = if is_top_first { runs[0] } else { runs[runs.len() - 1] };
            let height = |run: &[usize]| mean_pitch(&measure.notes, run).or((run[0] == top[0]).then_some(i64::MAX));
            runs.sort_by_cached_key(|run| std::cmp::Reverse(height(run)));
            if !has_rests {
                is_top_first = runs[0][0] == indexes[0];
            }
            stack(&runs, &mut measure.notes);
        }
    }
}

/// The stretches that were written without going back. A file that goes back at every other note has none.
fn runs<'a>(notes: &[Note], indexes: &'a [usize]) -> Vec<&'a [usize]> {
    let runs = indexes.chunk_by(|&first, &second| notes[second].start + slack() >= notes[first].end());
    let runs: Vec<&[usize]> = runs.collect();
    let is_interleaved = runs.len() > 2 && 2 * runs.len() >= indexes.len();
    if is_interleaved { indexes.chunks(1).collect() } else { runs }
}

fn mean_pitch(notes: &[Note], run: &[usize]) -> Option<i64> {
    let pitches = || run.iter().filter_map(|&index| notes[index].midi()).map(i64::from);
    pitches().sum::<i64>().checked_div(pitches().count() as i64)
}

/// Puts each run in the highest layer that has room for it.
fn stack(runs: &[&[usize]], notes: &mut [Note]) {
    // For each layer, the end of each run by its start.
    let mut layers = vec![BTreeMap::new(); MOST_LAYERS];
    for run in runs {
        let start = notes[run[0]].start;
        let end = notes[run[run.len() - 1]].end();
        let has_room = |layer: &BTreeMap<Beats, Beats>| {
            layer.range(..end - slack()).next_back().is_none_or(|(_, &taken)| taken <= start + slack())
        };
        let layer = layers.iter().position(has_room).unwrap_or(MOST_LAYERS - 1);
        let taken = layers[layer].entry(start).or_insert(end);
        *taken = end.max(*taken);
        run.iter().for_each(|&index| notes[index].lane.layer = layer as u8);
    }
}

impl Voice {
    pub fn staff(&self) -> u8 {
        self.lane.staff
    }

    /// Its notes in a measure, in order of time.
    pub fn notes<'a>(&self, measure: &'a Measure) -> Vec<&'a Note> {
        let mut own: Vec<&Note> = measure.notes.iter().filter(|note| note.lane == self.lane).collect();
        own.sort_by_key(|note| note.start);
        if !self.leads {
            return own;
        }
        let is_in_a_gap = {
            let printed: Vec<&Note> = own.iter().copied().filter(|note| !gives_way(note)).collect();
            move |note: &Note| !overlaps_any(&printed, note)
        };
        let others = measure.notes.iter().filter(|note| note.lane.staff == self.lane.staff && note.lane != self.lane);
        let others: Vec<&Note> = others.filter(|note| note.kind == Kind::Plain && is_in_a_gap(note)).collect();
        let is_in_reach = |midi: i32| midi >= self.lowest - BELOW_THE_TUNE;
        let Some(stand_in) =
            others.iter().filter(|note| note.midi().is_some_and(is_in_reach)).map(|note| note.lane).min()
        else {
            return own;
        };
        let mut taken: Vec<&Note> = others.into_iter().filter(|note| note.lane == stand_in).collect();
        taken.sort_by_key(|note| note.start);
        own.retain(|note| !gives_way(note) || !overlaps_any(&taken, note));
        own.append(&mut taken);
        own.sort_by_key(|note| note.start);
        own
    }
}

fn gives_way(note: &Note) -> bool {
    matches!(note.kind, Kind::Spacer | Kind::Cue | Kind::Slash)
}

/// `notes` follow each other in time.
fn overlaps_any(notes: &[&Note], other: &Note) -> bool {
    let next = notes.partition_point(|note| note.end() <= other.start + slack());
    notes.get(next).is_some_and(|note| note.start + slack() < other.end())
}
