//! What the network is shown of one pitch: how its harmonics, and the gaps between them, stood over the last half second.
//!
//! Levels are in decibels against the pitch's own level, so that loudness does not matter. Any change here means
//! training the network again.

use crate::listen::{
    interval::semitones,
    pitch::{Pitch, summit_near},
    spectrum::Spectra,
};

/// Multiples of the pitch, each of which is looked at in each of some frames.
struct Patch {
    multiples: &'static [f32],
    frames_ago: &'static [usize],
}

const UP: f32 = 1.059;
const DOWN: f32 = 1.0 / UP;

const PATCHES: [Patch; 5] = [
    // How it came in, and whether its harmonics dip together, as at a repeat, or in turn, as in a tremolo's beat.
    Patch {
        multiples: &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0],
        frames_ago: &[0, 1, 2, 3, 4, 6, 8, 10, 13, 17, 22, 28, 36, 46, 60],
    },
    // A reed is brighter than a string.
    Patch { multiples: &[10.0, 11.0, 12.0, 13.0, 14.0, 16.0], frames_ago: &[0, 8] },
    // The noise between the harmonics, or a note an octave below.
    Patch { multiples: &[0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5], frames_ago: &[0, 4, 10, 22] },
    // A note of which this is the third, fourth or fifth harmonic.
    Patch { multiples: &[1.0 / 3.0, 2.0 / 3.0, 4.0 / 3.0, 5.0 / 3.0, 0.25, 0.75, 1.25, 0.8, 1.2], frames_ago: &[0, 8] },
    // A semitone each way, from which a bend or a voice may have slid.
    Patch { multiples: &[2.0 * DOWN, 2.0 * UP, 3.0 * DOWN, 3.0 * UP, 5.0 * DOWN, 5.0 * UP], frames_ago: &[0, 4, 10] },
];
/// The frames in which the whole sound's loudness is given.
const LOUDNESS_AGO: [usize; 7] = [0, 2, 4, 8, 13, 22, 46];
/// This many harmonics are checked for being in tune with the pitch, as a reed's are and a chance pattern's are not.
const TUNED_HARMONICS: usize = 8;
/// The frames in which the strongest of those is checked again. A voice drifts, and a reed does not.
const DRIFT_AGO: [usize; 6] = [1, 2, 4, 6, 9, 13];

/// How many numbers that all comes to.
pub(crate) const COUNT: usize =
    135 + 12 + 28 + 18 + 18 + 2 * LOUDNESS_AGO.len() + TUNED_HARMONICS + DRIFT_AGO.len() + 4;

/// Each number is scaled to lie within this of 0.
const LIMIT: f32 = 2.0;
/// Decibels that make one unit. With `MIDDLE_DECIBELS` that covers from 56 dB down to 24 dB up.
const UNIT_DECIBELS: f32 = 20.0;
const MIDDLE_DECIBELS: f32 = -16.0;
/// Semitones out of tune that make one unit.
const UNIT_SEMITONES: f32 = 0.15;
/// E5, in the middle of a harmonica.
const MIDDLE_MIDI: f32 = 76.0;
const UNIT_MIDI: f32 = 15.0;
const DECIBELS_IN_AN_OCTAVE: f32 = 6.0206;

/// A share of amplitude in units. The bits of a float are its logarithm to within half a decibel, and far quicker.
#[inline]
fn loudness(share: f32) -> f32 {
    const ONE: i32 = 1.0f32.to_bits() as i32;
    const OCTAVE: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
    let decibels = (share.to_bits() as i32 - ONE) as f32 * (DECIBELS_IN_AN_OCTAVE / OCTAVE);
    (decibels - MIDDLE_DECIBELS) / UNIT_DECIBELS
}

/// `loudest_lately` is the greatest amplitude of the last few seconds, beside which an accompaniment or an echo is faint.
pub(crate) fn gather(spectra: &Spectra, pitch: &Pitch, loudest_lately: f32) -> [f32; COUNT] {
    let mut evidence = [0.0; COUNT];
    let mut slots = evidence.iter_mut();
    let mut add = |value: f32| slots.next().map(|slot| *slot = value.clamp(-LIMIT, LIMIT));
    let scale = 1.0 / pitch.level;

    for patch in &PATCHES {
        for &ago in patch.frames_ago {
            let spectrum = spectra.ago(ago);
            for multiple in patch.multiples {
                add(loudness(scale * spectrum.at(multiple * pitch.hertz)));
            }
        }
    }
    for spectrum in LOUDNESS_AGO.map(|ago| spectra.ago(ago)) {
        add(loudness(scale * spectrum.loudest));
        add(loudness(scale * spectrum.power.sqrt()));
    }

    let mistuning = |ago: usize, hertz: f32| {
        summit_near(spectra.ago(ago), hertz).map_or(LIMIT, |summit| semitones(hertz, summit).abs() / UNIT_SEMITONES)
    };
    let harmonics: [f32; TUNED_HARMONICS] = std::array::from_fn(|index| (index + 1) as f32 * pitch.hertz);
    for hertz in harmonics {
        add(mistuning(0, hertz));
    }
    let now = spectra.ago(0);
    let strongest = harmonics.into_iter().max_by(|&a, &b| now.at(a).total_cmp(&now.at(b))).unwrap_or(pitch.hertz);
    for ago in DRIFT_AGO {
        add(mistuning(ago, strongest));
    }

    add(loudness(pitch.level / loudest_lately));
    add((pitch.midi - MIDDLE_MIDI) / UNIT_MIDI);
    add(pitch.purity);
    let last = add(pitch.salience);
    debug_assert!(last.is_some() && slots.next().is_none(), "COUNT is not what was gathered");
    evidence
}
