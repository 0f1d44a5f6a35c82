//! Stage 5: one note, from its start until it ends, with the other holes that sound in it.

use std::ops::RangeInclusive;

use super::{
    onset,
    pitch::Pitch,
    spectrum::{Spectra, Spectrum},
    track::Track,
};

/// Pitches are kept from this many steps, 8 s. That is enough to name a note, and bounds the memory of a long one.
const MOST_PITCHES: usize = 500;
/// The note's centre is a mean over about this many steps, 0.4 s.
const AVERAGING_STEPS: usize = 24;
/// After this many steps, 0.13 s, a pitch further off than this is left out of that, or it would follow a slow bend.
const SETTLING_STEPS: usize = 8;
const DRIFT_SEMITONES: f32 = 0.25;
/// While its harmonics keep this share of their height, 6 dB down, a note goes on even if the network has lost it.
const HELD_SHARE: f32 = 0.5;
/// The share of that height which is kept from step to step: 3 dB a second.
const HEIGHT_MEMORY: f32 = 0.995;
/// By this age a note has swelled, and shows where its rise began.
const SWELLED_SECONDS: f64 = 0.08;
/// The purity is measured at one step in this many, which is enough for a mean.
const PURITY_STEPS: usize = 4;
/// A bend has left its note at this distance from the centre. A choked note and a vibrato stay within it.
const BEND_SEMITONES: f32 = 0.5;
/// It is a note of its own once it has kept one name for this many steps, 64 ms. Less is a slide on its way.
const BEND_STEPS: usize = 4;
/// Semitones to a neighbouring hole's note. One semitone off is the note's own waver, and an octave its harmonic.
const NEIGHBOUR_SEMITONES: RangeInclusive<u32> = 2..=10;
/// Another hole sounds for at least this share of a note and this many steps, 0.1 s, or it was only brushed in passing.
const COMPANION_SHARE: f32 = 0.5;
const COMPANION_STEPS: usize = 6;
/// It has this share of the note's level, 12 dB down. Nobody minds a fainter one.
const COMPANION_LEVEL_SHARE: f32 = 0.25;

pub(crate) struct Sounding {
    /// The track that it is named after.
    pub lead: u64,
    pub start: f64,
    /// When it was last played.
    pub end: f64,
    /// Whether it began with an attack, or out of a bend.
    pub has_clear_start: bool,
    /// Whether its start has been measured on the whole of its attack.
    is_timed: bool,
    centre: f32,
    pitches: Vec<Pitch>,
    steps: usize,
    /// The sum over some of those steps of the part of the sound that reeds made.
    total_purity: f32,
    /// Its latest frequency, and the greatest recent level of its harmonics.
    hertz: f32,
    height: f32,
    departure: Option<Departure>,
    companions: Vec<Companion>,
}

/// The latest pitches, which have left the note's centre and all have another name.
struct Departure {
    since: f64,
    name: i32,
    pitches: Vec<Pitch>,
}

struct Companion {
    midi: i32,
    hertz: f32,
    steps: usize,
}

impl Sounding {
    pub fn new(lead: &Track, start: f64) -> Self {
        Self {
            lead: lead.id,
            start,
            end: lead.last_played,
            has_clear_start: lead.was_struck,
            is_timed: false,
            centre: lead.pitch.midi,
            pitches: Vec::new(),
            steps: 0,
            total_purity: 0.0,
            hertz: lead.pitch.hertz,
            height: 0.0,
            departure: None,
            companions: Vec::new(),
        }
    }

    /// Corrects the start, once, but not to before the time `earliest`.
    pub fn time_start(&mut self, spectra: &Spectra, earliest: f64) {
        if !self.is_timed && spectra.now() - self.start >= SWELLED_SECONDS {
            self.start = onset::refine(spectra, self.hertz, self.start).max(earliest);
            self.is_timed = true;
        }
    }

    /// Whether its harmonics are still nearly as loud as they were.
    pub fn is_held(&self, spectrum: &Spectrum) -> bool {
        spectrum.level_of(self.hertz) > HELD_SHARE * self.height
    }

    /// Takes a step in which the lead is played, beside those other reeds. `name` gives a pitch's MIDI note.
    pub fn follow(&mut self, lead: &Track, others: &[Pitch], spectrum: &Spectrum, name: impl Fn(f32) -> i32) {
        let pitch = lead.pitch;
        self.end = lead.last_played;
        self.has_clear_start |= lead.was_struck;
        self.hertz = pitch.hertz;
        self.height = spectrum.level_of(pitch.hertz).max(HEIGHT_MEMORY * self.height);
        if self.steps.is_multiple_of(PURITY_STEPS) {
            // The network may lose one reed of a chord for a step, and that is no other sound.
            let chord =
                self.companions.iter().filter(|other| other.steps as f32 >= COMPANION_SHARE * self.steps as f32);
            let reeds = others.iter().chain([&pitch]).map(|pitch| pitch.hertz).chain(chord.map(|other| other.hertz));
            self.total_purity += spectrum.purity_of(reeds);
        }
        self.steps += 1;
        for other in others.iter().filter(|other| other.level > COMPANION_LEVEL_SHARE * pitch.level) {
            self.count_companion(name(other.midi), other.hertz);
        }

        let name_now = name(pitch.midi);
        let has_left = (pitch.midi - self.centre).abs() > BEND_SEMITONES && name_now != name(self.centre);
        match &mut self.departure {
            Some(departure) if has_left && departure.name == name_now => departure.pitches.push(pitch),
            _ if has_left => self.departure = Some(Departure { since: self.end, name: name_now, pitches: vec![pitch] }),
            _ => {
                self.departure = None;
                self.keep(pitch);
            }
        }
    }

    /// The note that this one has been bent to, or released to, if it has. This one then ends where that starts.
    pub fn take_bend(&mut self, lead: &Track) -> Option<Self> {
        let departure = self.departure.take_if(|departure| departure.pitches.len() >= BEND_STEPS)?;
        let mut bent = Self::new(lead, departure.since);
        bent.has_clear_start = true;
        departure.pitches.into_iter().for_each(|pitch| bent.keep(pitch));
        self.end = departure.since;
        Some(bent)
    }

    /// Its pitch so far, as a MIDI note with its fraction.
    pub fn centre(&self) -> f32 {
        self.centre
    }

    pub fn pitches(&self) -> &[Pitch] {
        &self.pitches
    }

    /// The part of the sound that was the harmonica's.
    pub fn purity(&self) -> f32 {
        if self.steps == 0 { 1.0 } else { self.total_purity / self.steps.div_ceil(PURITY_STEPS) as f32 }
    }

    /// The MIDI notes of the other holes that sounded with this one, which has been named `midi`. The longest is first.
    pub fn other_holes(&self, midi: i32) -> impl Iterator<Item = i32> {
        let least_steps = COMPANION_STEPS.max((COMPANION_SHARE * self.steps as f32) as usize);
        let mut holes: Vec<&Companion> = self.companions.iter().filter(|other| other.steps >= least_steps).collect();
        holes.sort_by_key(|other| std::cmp::Reverse(other.steps));
        holes
            .into_iter()
            .map(|other| other.midi)
            .filter(move |other| NEIGHBOUR_SEMITONES.contains(&other.abs_diff(midi)))
    }

    fn count_companion(&mut self, midi: i32, hertz: f32) {
        match self.companions.iter_mut().find(|companion| companion.midi == midi) {
            Some(companion) => companion.steps += 1,
            None => self.companions.push(Companion { midi, hertz, steps: 1 }),
        }
    }

    fn keep(&mut self, pitch: Pitch) {
        if self.pitches.len() < MOST_PITCHES {
            self.pitches.push(pitch);
        }
        let offset = pitch.midi - self.centre;
        if self.pitches.len() <= SETTLING_STEPS || offset.abs() < DRIFT_SEMITONES {
            self.centre += offset / self.pitches.len().min(AVERAGING_STEPS) as f32;
        }
    }
}
