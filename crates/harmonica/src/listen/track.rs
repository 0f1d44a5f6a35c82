//! Stage 4: each pitch followed from step to step, until the network's opinions of it add up.
//!
//! Chances are added as the logarithms of their odds, so that one sure step counts for as much as a few doubtful ones.

use super::{network::Opinion, pitch::Pitch, spectrum::Spectrum};

/// Semitones that a pitch may move in a step, as it does in a quick bend, and still be the same reed.
const STRIDE_SEMITONES: f32 = 0.65;
/// The most that one step counts for a pitch being played, and against it. The network is not that sure of real sound.
const MOST_FOR: f32 = 4.5;
const MOST_AGAINST: f32 = 3.0;
/// Doubles the odds of a reed. The network doubts whatever is unlike its training, and a real harmonica always is.
const FAVOUR: f32 = 0.7;
/// What a step counts against a pitch that was not found at all.
const ABSENT_ODDS: f32 = -2.5;
/// A pitch is on from this belief, until that has fallen to nothing.
const ON_BELIEF: f32 = 4.0;
/// Belief stops here, so that a long note is over in three steps.
const MOST_BELIEF: f32 = 7.0;
/// A pitch has been struck when this much speaks for a fresh start.
const STRIKE_BELIEF: f32 = 2.5;
/// From one start to the next. Nobody repeats a note faster, but reeds may beat so.
const QUICKEST_SECONDS: f64 = 0.11;
/// A pitch that has been off for this long is forgotten. Until then it is no new note unless it is struck again.
const MEMORY_SECONDS: f64 = 0.35;
/// It is forgotten after this long already if it has fallen silent, to under this share of its height, 30 dB down.
const SILENCE_SECONDS: f64 = 0.12;
const SILENT_SHARE: f32 = 0.03;
/// The share of its height that a reed keeps from step to step: 11 dB a second, so that it may soften without fading.
const HEIGHT_MEMORY: f32 = 0.98;
/// A start that the network did not see, as in a slow swell, is dated this long before the pitch was first believed.
const UNSEEN_START_SECONDS: f64 = 0.02;

/// One reed.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub id: u64,
    /// As it was last found.
    pub pitch: Pitch,
    /// Its greatest recent level.
    pub height: f32,
    /// Whether the network thinks that it is played in this very step.
    pub is_played: bool,
    pub is_on: bool,
    /// When it last started, and when it was last played.
    pub start: f64,
    pub last_played: f64,
    /// Whether that start has been made a note, or a part of one.
    pub is_spent: bool,
    /// Whether the network saw that start as one.
    pub was_struck: bool,
    belief: f32,
    attack: Attack,
}

/// What speaks for a fresh start.
#[derive(Clone, Copy, Debug, Default)]
struct Attack {
    belief: f32,
    /// The times that the steps gave for it, each weighted by its chance, and the sum of those chances.
    weighted_time: f64,
    weight: f64,
}

fn log_odds(chance: f32, favour: f32) -> f32 {
    ((chance / (1.0 - chance).max(f32::EPSILON)).ln() + favour).clamp(-MOST_AGAINST, MOST_FOR)
}

impl Attack {
    fn follow(&mut self, opinion: &Opinion, now: f64) {
        self.belief = (self.belief + log_odds(opinion.fresh, 0.0)).min(STRIKE_BELIEF);
        self.weighted_time += f64::from(opinion.fresh) * (now - f64::from(opinion.age));
        self.weight += f64::from(opinion.fresh);
        if self.belief <= 0.0 {
            *self = Self::default();
        }
    }

    fn time(&self) -> Option<f64> {
        (self.weight > 0.0).then(|| (self.weighted_time / self.weight).max(0.0))
    }
}

impl Track {
    fn new(id: u64, pitch: Pitch, now: f64) -> Self {
        Self {
            id,
            pitch,
            height: pitch.level,
            is_played: false,
            is_on: false,
            start: (now - UNSEEN_START_SECONDS).max(0.0),
            last_played: now,
            is_spent: false,
            was_struck: false,
            belief: 0.0,
            attack: Attack::default(),
        }
    }

    fn is_sounding(&self) -> bool {
        self.is_on && self.is_played
    }

    fn follow(&mut self, opinion: Option<&Opinion>, now: f64) {
        let odds = opinion.map_or(ABSENT_ODDS, |opinion| log_odds(opinion.played, FAVOUR));
        if self.belief == 0.0 && !self.is_spent {
            self.start = (now - UNSEEN_START_SECONDS).max(0.0);
            self.was_struck = false;
        }
        self.belief = (self.belief + odds).clamp(0.0, MOST_BELIEF);
        self.is_on = self.belief >= ON_BELIEF || (self.is_on && self.belief > 0.0);
        self.is_played = odds > 0.0;
        let Some(opinion) = opinion else { return self.attack = Attack::default() };
        self.attack.follow(opinion, now);
        if self.is_played {
            self.pitch = opinion.pitch;
            self.height = self.pitch.level.max(HEIGHT_MEMORY * self.height);
            self.last_played = now;
        }

        let Some(time) = self.attack.time() else { return };
        let is_sure = self.attack.belief >= STRIKE_BELIEF;
        if !self.is_spent || (is_sure && time - self.start > QUICKEST_SECONDS) {
            self.start = time;
            self.was_struck |= is_sure;
            self.is_spent = false;
        }
    }
}

#[derive(Default)]
pub(crate) struct Tracks {
    all: Vec<Track>,
    made: u64,
}

impl Tracks {
    /// Takes a step's opinions, with the likeliest first, and leaves those that no track has.
    pub fn follow(&mut self, opinions: &mut Vec<Opinion>, spectrum: &Spectrum, now: f64) {
        // A reed that is sounding has the first claim to a pitch, before one that a bend has merely passed.
        self.all.sort_by(|a, b| b.last_played.total_cmp(&a.last_played).then(b.belief.total_cmp(&a.belief)));
        for track in &mut self.all {
            let near =
                opinions.iter().position(|opinion| (opinion.pitch.midi - track.pitch.midi).abs() < STRIDE_SEMITONES);
            track.follow(near.map(|index| opinions.remove(index)).as_ref(), now);
        }
        self.all.retain(|track| {
            let is_silent = spectrum.level_of(track.pitch.hertz) < SILENT_SHARE * track.height;
            now - track.last_played < if is_silent { SILENCE_SECONDS } else { MEMORY_SECONDS }
        });
        for opinion in opinions.iter().filter(|opinion| log_odds(opinion.played, FAVOUR) > 0.0) {
            self.made += 1;
            let mut track = Track::new(self.made, opinion.pitch, now);
            track.follow(Some(opinion), now);
            self.all.push(track);
        }
    }

    pub fn get(&self, id: u64) -> Option<&Track> {
        self.all.iter().find(|track| track.id == id)
    }

    /// The reeds that are still remembered, but are not thought to be played now.
    pub fn doubted(&self) -> impl Iterator<Item = &Track> {
        self.all.iter().filter(|track| !track.is_sounding())
    }

    /// The reeds that are being played.
    pub fn sounding(&self) -> impl Iterator<Item = &Track> {
        self.all.iter().filter(|track| track.is_sounding())
    }

    pub fn spend(&mut self, id: u64) {
        self.all.iter_mut().filter(|track| track.id == id).for_each(|track| track.is_spent = true);
    }
}
