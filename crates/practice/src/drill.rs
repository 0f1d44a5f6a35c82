//! Exercises that are made up as they are needed.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use reedout_harmonica::{Harp, Technique};
use serde::Deserialize;

use crate::{Engine, SongRequest};

/// For a learner of grade 0, 1 and so on, the semitones from the middle 1 within which they know their way.
const RANGES: [RangeInclusive<i32>; 5] = [0..=7, 0..=9, -1..=14, -5..=19, -12..=24];
const BREATH_NOTES: usize = 12;
/// A phrase to be played back has this many notes, and one more for each grade.
const ECHO_NOTES: usize = 2;
/// It moves by up to this many notes of the scale, and one more for every second grade.
const ECHO_STEP: usize = 2;
const WEAK_STEPS: usize = 4;
/// Tries that each step is taken to have had without fault, so that one slip does not outrank a habit.
const BENEFIT_OF_DOUBT: f64 = 2.0;
/// A step that goes wrong less often than this has been learnt.
const LEARNT_SHARE: f64 = 0.12;

/// Which drill to make, and for whom.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DrillRequest {
    /// Names the instrument. Its text is not read.
    pub song: SongRequest,
    /// `breath` for numbers in no order, `echo` for a short phrase, `weak` for the steps that go wrong most, or
    /// `delay` for a scale by which the microphone's delay is measured.
    pub kind: String,
    /// The same seed gives the same drill.
    pub seed: u32,
    /// The learner's, from 0 to 5.
    pub grade: u8,
    /// The sums of the `steps` of [`News::Done`](crate::News::Done), which may have been scaled down as they aged.
    pub steps: BTreeMap<String, [f64; 2]>,
}

/// A linear congruential generator, whose upper bits are random enough for a drill.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count.max(1)
    }
}

/// The numbers that need no technique, within that many semitones of the middle 1, from the lowest.
fn scale(harp: &Harp, range: &RangeInclusive<i32>) -> Vec<String> {
    let plain = harp.holes().filter(|hole| hole.technique() == Technique::Plain);
    let pitches: BTreeSet<i32> = plain.map(|hole| hole.midi()).collect();
    let one = pitches.iter().copied().find(|&midi| harp.jianpu(midi) == "1").unwrap_or_default();
    pitches.into_iter().filter(|midi| range.contains(&(midi - one))).map(|midi| harp.jianpu(midi)).collect()
}

/// Every note comes once before any comes again.
fn shuffled(scale: &[String], dice: &mut Dice) -> Vec<String> {
    let mut notes: Vec<String> = Vec::new();
    let mut bag = Vec::new();
    while notes.len() < BREATH_NOTES && scale.len() > 1 {
        if bag.is_empty() {
            bag.extend(scale.iter().filter(|&note| notes.last() != Some(note)).cloned());
        }
        notes.push(bag.swap_remove(dice.below(bag.len())));
    }
    notes
}

/// It starts on 1, so that the ear has somewhere to start from.
fn phrase(scale: &[String], grade: usize, dice: &mut Dice) -> Vec<String> {
    let Some(mut at) = scale.iter().position(|note| note == "1") else { return Vec::new() };
    let mut notes = vec![scale[at].clone()];
    for _ in 1..ECHO_NOTES + grade.max(1) {
        let is_near = |other: &usize| (1..=ECHO_STEP + grade / 2).contains(&other.abs_diff(at));
        let near: Vec<usize> = (0..scale.len()).filter(is_near).collect();
        at = near.get(dice.below(near.len())).copied().unwrap_or(at);
        notes.push(scale[at].clone());
    }
    notes
}

/// Each of the worst steps twice over.
fn weak_steps(harp: &Harp, steps: &BTreeMap<String, [f64; 2]>) -> Vec<String> {
    let numbers: BTreeSet<String> = harp.holes().map(|hole| harp.jianpu(hole.midi())).collect();
    let mut worst: Vec<(f64, [&str; 2])> = Vec::new();
    for (step, [wrong, tried]) in steps {
        let Some((from, to)) = step.split_once('>') else { continue };
        let share = wrong / (tried + BENEFIT_OF_DOUBT);
        if share > LEARNT_SHARE && numbers.contains(from) && numbers.contains(to) {
            worst.push((share, [from, to]));
        }
    }
    worst.sort_by(|a, b| b.0.total_cmp(&a.0));
    worst.into_iter().take(WEAK_STEPS).flat_map(|(_, step)| step.repeat(2)).map(str::to_owned).collect()
}

impl Engine {
    /// A drill in plain notation, or `None` if there is nothing of that kind to practise.
    pub fn drill(&self, request: &DrillRequest) -> Option<String> {
        let harp = self.harp(&request.song);
        let grade = usize::from(request.grade).min(RANGES.len() - 1);
        let scale = scale(&harp, &RANGES[grade]);
        let mut dice = Dice(request.seed.into());
        let notes = match request.kind.as_str() {
            "breath" => shuffled(&scale, &mut dice),
            "echo" => phrase(&scale, grade, &mut dice),
            "weak" => weak_steps(&harp, &request.steps),
            "delay" => scale,
            _ => Vec::new(),
        };
        let bars: Vec<String> = notes.chunks(4).map(|bar| bar.join(" ") + &" -".repeat(4 - bar.len())).collect();
        (!notes.is_empty()).then(|| format!("notation: plain\nfit: numbers\n1=C 4/4 tempo=80\n{} ||", bars.join(" | ")))
    }
}
