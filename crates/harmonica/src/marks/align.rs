//! Which heard note was meant as which note of the song: the cheapest way to edit one into the other.

use crate::HeardNote;

/// Costs. One wrong note is cheaper than a missed and an extra one, and going back cheaper than three extra ones.
const NEAR: u32 = 100;
const FAR: u32 = 110;
const MISSED: u32 = 90;
const EXTRA: u32 = 90;
const GO_BACK: u32 = 230;
const GO_ON: u32 = 400;
/// Someone who practises one bar starts and stops where they like. Each still costs more than one wrong note.
const START_LATE: u32 = 150;
const STOP: u32 = 110;
/// How many places around the likeliest are considered, which bounds the memory for a long song.
const WINDOW: usize = 1024;
/// The take is looked for in a longer song by this many of its first notes.
const OPENING: usize = 48;
const NEVER: u32 = u32::MAX / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// Indexes of the heard note and the song's.
    Pair(usize, usize),
    /// A heard note, and how many of the song's are before it.
    Extra(usize, usize),
    /// To this note of the song.
    Back(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Move {
    Pair,
    Extra,
    Miss,
    Jump,
}

/// The cheapest moves into each place, after some of the heard notes. A place is a count of the song's notes.
struct Row {
    first: usize,
    moves: Vec<Move>,
    /// Where jumps come from.
    best: usize,
}

pub(super) fn align(song: &[i32], heard: &[HeardNote]) -> Vec<Step> {
    let start = if song.len() < WINDOW { 0 } else { place_of_opening(song, heard) };
    align_from(song, heard, start)
}

/// Where in the song the first heard notes end up at least cost, less their count. The earliest of equals wins.
pub(super) fn place_of_opening(song: &[i32], heard: &[HeardNote]) -> usize {
    let opening = &heard[..heard.len().min(OPENING)];
    let mut costs = vec![0; song.len() + 1];
    for played in opening {
        let mut diagonal = costs[0];
        costs[0] += EXTRA;
        for (note, &midi) in song.iter().enumerate() {
            let cost = (diagonal + pair_cost(midi, played)).min(costs[note + 1] + EXTRA).min(costs[note] + MISSED);
            diagonal = std::mem::replace(&mut costs[note + 1], cost);
        }
    }
    (0..costs.len()).min_by_key(|&place| costs[place]).unwrap_or_default().saturating_sub(opening.len())
}

fn pair_cost(midi: i32, played: &HeardNote) -> u32 {
    match midi.abs_diff(played.midi) {
        0 => 0,
        // The note sounded, among others. A clean one is still the better match.
        _ if played.has(midi) => 1,
        1..=4 => NEAR,
        _ => FAR,
    }
}

/// The take begins at or soon after the place `start`.
fn align_from(song: &[i32], heard: &[HeardNote], start: usize) -> Vec<Step> {
    let width = (song.len() + 1).min(WINDOW);
    let mut rows = Vec::<Row>::with_capacity(heard.len() + 1);
    let mut costs = Vec::new();
    for count in 0..=heard.len() {
        let (before_first, before_best) = rows.last().map_or((0, start), |row| (row.first, row.best));
        let first = before_best.saturating_sub(width / 2).min(song.len() + 1 - width);
        let before =
            |place: usize| place.checked_sub(before_first).and_then(|at| costs.get(at).copied()).unwrap_or(NEVER);
        let arrive = |place: usize| {
            let Some(played) = count.checked_sub(1).map(|last| &heard[last]) else {
                return (if place == start { 0 } else { START_LATE }, Move::Extra);
            };
            let pair = place.checked_sub(1).map_or(NEVER, |note| before(note) + pair_cost(song[note], played));
            if pair <= before(place) + EXTRA { (pair, Move::Pair) } else { (before(place) + EXTRA, Move::Extra) }
        };
        let mut next: Vec<(u32, Move)> = (first..first + width).map(arrive).collect();
        let best = (0..width).min_by_key(|&at| next[at].0).unwrap_or_default();
        for at in 0..width {
            let missed = at.checked_sub(1).map_or(NEVER, |at| next[at].0 + MISSED);
            // Of two like places, the nearer is the likelier to go back to.
            let jump = next[best].0 + if at < best { GO_BACK + ((best - at) as u32 / 4).min(60) } else { GO_ON };
            // A miss wins a tie, so that a note which is held through two of the song's stands for the first.
            next[at] = [(missed, Move::Miss), next[at], (jump, Move::Jump)]
                .into_iter()
                .min_by_key(|(cost, _)| *cost)
                .unwrap_or(next[at]);
        }
        costs = next.iter().map(|(cost, _)| *cost).collect();
        rows.push(Row { first, moves: next.into_iter().map(|(_, way)| way).collect(), best: first + best });
    }
    let first = rows[heard.len()].first;
    let total = |&place: &usize| costs[place - first] + (MISSED * (song.len() - place).min(9) as u32).min(STOP);
    let mut count = heard.len();
    let mut place = (first..first + width).min_by_key(total).unwrap_or_default();
    let mut steps = Vec::new();
    while count > 0 {
        let row = &rows[count];
        match row.moves[place - row.first] {
            Move::Pair => {
                (count, place) = (count - 1, place - 1);
                steps.push(Step::Pair(count, place));
            }
            Move::Extra => {
                count -= 1;
                steps.push(Step::Extra(count, place));
            }
            Move::Miss => place -= 1,
            Move::Jump => {
                steps.extend((place < row.best).then_some(Step::Back(place)));
                place = row.best;
            }
        }
    }
    steps.reverse();
    steps
}
