//! The voice of a free reed, and a metronome's click.

use std::{
    collections::HashMap,
    f64::consts::{PI, TAU},
};

const TABLE: usize = 4096;
/// No harmonic lies above this, nor above half the rate, so nothing folds back.
const HIGHEST_HZ: f64 = 15_000.0;
const ATTACK: f64 = 0.022;
const RELEASE: f64 = 0.03;
/// Seconds until a click has died away.
const CLICK: f64 = 0.06;

#[derive(Debug)]
pub(super) struct Reeds {
    tremolo: bool,
    /// Samples a second.
    rate: f64,
    /// One cycle of each MIDI note.
    cycles: HashMap<i32, Vec<f32>>,
}

fn hertz(midi: i32) -> f64 {
    440.0 * (f64::from(midi - 69) / 12.0).exp2()
}

/// A reed chops the air into pulses, which gives every harmonic. The mouth and the cover plates lift a broad band of them.
fn cycle(hertz: f64, rate: f64) -> Vec<f32> {
    let level = |harmonic: f64| {
        let frequency = harmonic * hertz;
        let lift = |centre: f64, width: f64| (-((frequency / centre).log2() / width).powi(2)).exp();
        let odd = if harmonic % 2.0 == 1.0 { 1.0 } else { 0.75 };
        odd * (1.0 + 1.5 * lift(1900.0, 0.7) + 1.1 * lift(4200.0, 0.5))
            / harmonic.powf(1.05)
            / (1.0 + (frequency / 7000.0).powi(3))
    };
    let harmonics: Vec<(f64, f64)> = (1..=64)
        .map(f64::from)
        .take_while(|harmonic| harmonic * hertz < HIGHEST_HZ.min(rate / 2.0))
        .map(|harmonic| (harmonic, level(harmonic)))
        .collect();
    let power = harmonics.iter().map(|(_, level)| level * level).sum::<f64>().sqrt().max(1e-9);
    // Spreading the phases keeps the peaks low.
    let sample = |at: usize| {
        harmonics
            .iter()
            .map(|(harmonic, level)| {
                level * (harmonic * TAU * at as f64 / TABLE as f64 + 0.6 * harmonic * harmonic).sin()
            })
            .sum::<f64>()
    };
    (0..=TABLE).map(|at| (sample(at) / power) as f32).collect()
}

/// From 0 to 1 as `share` goes from 0 to 1, with no corner at either end.
fn ease(share: f64) -> f64 {
    if share >= 1.0 { 1.0 } else { 0.5 - 0.5 * (PI * share.max(0.0)).cos() }
}

/// Hiss that depends only on the time, so that a sound is the same however it is cut into blocks.
fn hiss(time: f64) -> f64 {
    /// The hiss has its own samples, so that its colour is the same at any rate.
    const RATE: f64 = 44_100.0;
    let white = |sample: i64| {
        let mixed = (sample as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 40) as f64 / f64::from(1 << 23) - 1.0
    };
    let sample = (time * RATE).round() as i64;
    // A band round 3 kHz.
    [0.5, 1.0, 1.0, 0.5, 0.0, -0.5, -1.0, -1.0, -0.5]
        .iter()
        .zip(0..)
        .map(|(weight, back)| weight * white(sample - back))
        .sum::<f64>()
        / 2.0
}

/// The samples of a block that fall within a sound of `length` seconds, each with its time in that sound.
fn samples_within(block: &mut [f32], rate: f64, elapsed: f64, length: f64) -> impl Iterator<Item = (f64, &mut f32)> {
    let before = (-elapsed * rate).max(0.0) as usize;
    let timed = block.iter_mut().enumerate().skip(before);
    timed
        .map(move |(index, sample)| (elapsed + index as f64 / rate, sample))
        .skip_while(|(time, _)| *time < 0.0)
        .take_while(move |(time, _)| *time < length)
}

impl Reeds {
    pub fn new(tremolo: bool, rate: f64) -> Self {
        Self { tremolo, rate, cycles: HashMap::new() }
    }

    /// Adds a note that is `held` so long, to a block that starts `elapsed` seconds after the note does.
    pub fn add(&mut self, block: &mut [f32], elapsed: f64, held: f64, midi: i32) {
        let pitch = hertz(midi);
        let cycle = self.cycles.entry(midi).or_insert_with(|| cycle(pitch, self.rate));
        let wave = |turns: f64| {
            let at = (turns - turns.floor()) * TABLE as f64;
            let index = (at as usize).min(TABLE - 1);
            let share = at.fract();
            f64::from(cycle[index]) * (1.0 - share) + f64::from(cycle[index + 1]) * share
        };
        // A tremolo's two reeds are tuned further apart, in hertz, as they go up.
        let beat = (2.2 + f64::from(midi - 55) * 0.09).clamp(1.5, 6.5);
        for (time, sample) in samples_within(block, self.rate, elapsed, held + RELEASE) {
            let tone = if self.tremolo {
                0.85 * wave((pitch - beat / 3.0) * time) + 0.42 * wave((pitch + beat * 2.0 / 3.0) * time + 0.1)
            } else {
                wave(pitch * time)
            };
            let breath = if time < 0.15 {
                0.22 * ease(time / 0.006) * ease((0.15 - time) / 0.15).powi(2) * hiss(time)
            } else {
                0.0
            };
            let swell = ease(time / ATTACK) * (0.85 + 0.15 / (1.0 + 2.0 * time));
            *sample += (0.2 * (swell * tone + breath) * ease((held + RELEASE - time) / RELEASE)) as f32;
        }
    }
}

/// Adds a click like a woodblock's, to a block that starts `elapsed` seconds after it.
pub(super) fn add_click(block: &mut [f32], rate: f64, elapsed: f64, strong: bool) {
    let (pitch, level) = if strong { (1900.0, 0.3) } else { (1350.0, 0.2) };
    for (time, sample) in samples_within(block, rate, elapsed, CLICK) {
        let ring = (TAU * pitch * time).sin() + 0.5 * (TAU * 1.58 * pitch * time).sin();
        *sample += (level * ease(time / 0.0006) * (-time / 0.006).exp() * ring / 1.5) as f32;
    }
}
