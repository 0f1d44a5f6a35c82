//! Stage 3: whether a pitch is a reed that is being played, and since when.
//!
//! A small network decides, from [`evidence`]. `train/listen` makes its weights, from synthesised sound alone.

mod drone;
pub(crate) mod evidence;

use std::sync::LazyLock;

use drone::Drone;

use super::{pitch::Pitch, spectrum::Spectra};

/// The network is asked at every second frame, which is a *step*. It still sees the frames between.
pub(crate) const FRAMES_A_STEP: usize = 2;
/// The sizes of its two hidden layers. The first takes most of the time that listening does.
const FIRST: usize = 64;
const SECOND: usize = 48;
/// The network chooses between no note, a note of one of these ages in seconds, and an older note.
const AGES: [f32; 4] = [0.02, 0.044, 0.068, 0.096];
const CHOICES: usize = AGES.len() + 2;
/// The share of its height at which the loudest sound is remembered after a step: 2 dB a second.
const MEMORY: f32 = 0.9963;
/// An amplitude that is added to a fading memory, to keep it from subnormal numbers, which are slow.
const MEMORY_FLOOR: f32 = 1e-12;

/// A pitch with less than this chance is not asked about for so many steps, unless it moves or grows by this much.
const DISMISSED_CHANCE: f32 = 0.001;
const DISMISSED_STEPS: u8 = 8;
const UNCHANGED_SEMITONES: f32 = 0.2;
const UNCHANGED_GROWTH: f32 = 1.3;

/// The least chance that a [`Drone`] is given.
const DRONE_CHANCE: f32 = 0.9;

/// Each layer's rows of weights, one for each input, and then its biases, as 32-bit floats with the low byte first.
static WEIGHTS: &[u8] = include_bytes!("weights.bin");
static NETWORK: LazyLock<Network> = LazyLock::new(Network::load);

/// A pitch, with what the network makes of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opinion {
    pub pitch: Pitch,
    /// The chance that it is a reed which is being played.
    pub played: f32,
    /// The chance that it is, and that its note began within about the last 0.1 s.
    pub fresh: f32,
    /// Seconds since then, if it did.
    pub age: f32,
}

/// Asks the network about pitches.
#[derive(Default)]
pub(crate) struct Assessor {
    loudest_lately: f32,
    dismissed: Vec<Dismissed>,
    drone: Drone,
}

/// A pitch that was plainly no reed. Most are, and they stay so while a note is held, so they are seldom asked about.
struct Dismissed {
    pitch: Pitch,
    steps_left: u8,
}

impl Dismissed {
    fn covers(&self, pitch: &Pitch) -> bool {
        (pitch.midi - self.pitch.midi).abs() < UNCHANGED_SEMITONES
            && pitch.level < UNCHANGED_GROWTH * self.pitch.level
            && pitch.salience < UNCHANGED_GROWTH * self.pitch.salience
    }
}

impl Assessor {
    /// Must be called at every step, once.
    pub fn step(&mut self, spectra: &Spectra) {
        self.loudest_lately = spectra.ago(0).loudest.max(self.loudest_lately * MEMORY + MEMORY_FLOOR);
    }

    pub fn evidence(&self, spectra: &Spectra, pitch: &Pitch) -> [f32; evidence::COUNT] {
        evidence::gather(spectra, pitch, self.loudest_lately)
    }

    /// Fills `opinions`, with the likeliest reed first.
    pub fn assess(&mut self, spectra: &Spectra, pitches: &[Pitch], opinions: &mut Vec<Opinion>) {
        self.dismissed.retain(|dismissed| dismissed.steps_left > 0);
        self.dismissed.iter_mut().for_each(|dismissed| dismissed.steps_left -= 1);
        opinions.clear();
        let has_drone = self.drone.holds(pitches.first());
        for (rank, &pitch) in pitches.iter().enumerate() {
            let is_drone = has_drone && rank == 0;
            if !is_drone && self.dismissed.iter().any(|dismissed| dismissed.covers(&pitch)) {
                continue;
            }
            let mut opinion = self.opinion(spectra, pitch);
            if is_drone {
                opinion.played = opinion.played.max(DRONE_CHANCE);
            }
            if opinion.played < DISMISSED_CHANCE {
                self.dismissed.push(Dismissed { pitch, steps_left: DISMISSED_STEPS });
            }
            opinions.push(opinion);
        }
        opinions.sort_by(|a, b| b.played.total_cmp(&a.played));
    }

    fn opinion(&self, spectra: &Spectra, pitch: Pitch) -> Opinion {
        let [silent, young @ .., _old] = NETWORK.chances(&self.evidence(spectra, &pitch));
        let fresh: f32 = young.iter().sum();
        let weighted_age: f32 = young.iter().zip(AGES).map(|(chance, age)| chance * age).sum();
        Opinion { pitch, played: 1.0 - silent, fresh, age: weighted_age / fresh.max(f32::MIN_POSITIVE) }
    }
}

struct Network {
    first: Layer<FIRST>,
    second: Layer<SECOND>,
    last: Layer<CHOICES>,
}

impl Network {
    fn load() -> Self {
        let mut weights = WEIGHTS.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
        let first = Layer::take(evidence::COUNT, &mut weights);
        let second = Layer::take(FIRST, &mut weights);
        Self { first, second, last: Layer::take(SECOND, &mut weights) }
    }

    fn chances(&self, evidence: &[f32]) -> [f32; CHOICES] {
        let rectify = |value: f32| if value > 0.0 { value } else { 0.0 };
        let first = self.first.apply(evidence).map(rectify);
        let second = self.second.apply(&first).map(rectify);
        let scores = self.last.apply(&second);
        let highest = scores.into_iter().fold(f32::MIN, f32::max);
        let odds = scores.map(|score| (score - highest).exp());
        let total: f32 = odds.iter().sum();
        odds.map(|odds| odds / total)
    }
}

struct Layer<const OUTPUTS: usize> {
    rows: Vec<[f32; OUTPUTS]>,
    biases: [f32; OUTPUTS],
}

impl<const OUTPUTS: usize> Layer<OUTPUTS> {
    fn take(inputs: usize, weights: &mut impl Iterator<Item = f32>) -> Self {
        let mut row = || std::array::from_fn(|_| weights.next().unwrap_or_default());
        Self { rows: (0..inputs).map(|_| row()).collect(), biases: row() }
    }

    fn apply(&self, inputs: &[f32]) -> [f32; OUTPUTS] {
        let mut sums = self.biases;
        for (row, &input) in self.rows.iter().zip(inputs).filter(|&(_, &input)| input != 0.0) {
            for (sum, weight) in sums.iter_mut().zip(row) {
                *sum += input * weight;
            }
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_are_for_a_network_of_this_shape() {
        let count = (evidence::COUNT + 1) * FIRST + (FIRST + 1) * SECOND + (SECOND + 1) * CHOICES;
        assert_eq!(WEIGHTS.len(), count * size_of::<f32>());
    }
}
