//! Fitting a song to an instrument: one shift for the whole song, then a hole for each note.

mod advice;
mod holes;
mod playing;
mod ranking;
mod shift;

pub(crate) use playing::Played;
pub use ranking::Candidate;
use shift::{Pitches, Reason};

use crate::{
    Allow, Harp, HarpKey, Hole, Message, Song,
    song::{Degree, Pitch, Visit},
};

/// How to choose the transposition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// By the numbers if every note is then playable; else by octaves; else by a shift that halves what is left out.
    #[default]
    Best,
    /// The song's undotted 1 lands on the instrument's.
    Numbers,
    /// Whole octaves from the written pitch, so that the player can join a recording.
    Pitch,
    /// The song's tonic on the instrument's 1 for position 1, on a diatonic's draw 2 for 2, and so on by fifths.
    Position(u8),
    /// Exactly so many semitones from the written pitch.
    Transpose(i8),
}

/// The player's instrument and wishes. What is left as `None` comes from the song, or else is the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FitOptions {
    /// The instrument.
    pub harp: Option<Harp>,
    /// The instrument's key.
    pub key: Option<HarpKey>,
    /// The techniques that the player has.
    pub allow: Option<Allow>,
    /// How to choose the transposition.
    pub fit: Option<Fit>,
    /// Play each bar once, as printed.
    pub no_repeats: bool,
}

impl FitOptions {
    /// The instrument, in its key.
    pub fn instrument(&self) -> Harp {
        let harp = self.harp.clone().unwrap_or_default();
        harp.in_key(self.key.unwrap_or(harp.key()))
    }

    fn or(&self, defaults: &Self) -> Self {
        Self {
            harp: self.harp.clone().or_else(|| defaults.harp.clone()),
            key: self.key.or(defaults.key),
            allow: self.allow.or(defaults.allow),
            fit: self.fit.or(defaults.fit),
            no_repeats: self.no_repeats,
        }
    }
}

/// A song fitted to an instrument.
#[derive(Clone, Debug)]
pub struct Arrangement {
    pub(crate) song: Song,
    pub(crate) harp: Harp,
    pub(crate) allow: Allow,
    pub(crate) repeats: bool,
    pub(crate) shift: i32,
    reason: Reason,
    /// The written pitch that the instrument calls undotted 1.
    written_one: i32,
    /// For each printed note.
    pub(crate) holes: Vec<Option<Hole>>,
    pub(crate) visits: Vec<Visit>,
    pub(crate) played: Vec<Played>,
    unplayable: usize,
    pub(crate) warnings: Vec<Message>,
}

impl Song {
    /// Chooses the transposition and the holes.
    ///
    /// # Errors
    /// If its repeats come to more than a million notes, or reach none.
    pub fn fit(mut self, options: &FitOptions) -> Result<Arrangement, Message> {
        let is_songs_fit = options.fit.is_none() && self.defaults.fit.is_some();
        let options = options.or(&self.defaults);
        let (harp, allow, repeats) = (options.instrument(), options.allow.unwrap_or_default(), !options.no_repeats);
        if !repeats {
            playing::tie_as_printed(&mut self.notes);
        }
        let visits = self.visits(repeats)?;
        let played = playing::play(&self, &visits)?;
        let pitches = Pitches::of(&self, &played);
        let (shift, reason) = pitches.choose(&harp, allow, options.fit.unwrap_or_default());
        let mut warnings = self.warnings.clone();
        warnings.extend(playing::never_played(&self, &visits));
        let holes = holes::choose(&self.notes, shift, &harp, allow);
        let unplayable = played.iter().filter(|note| holes[note.note as usize].is_none()).count();
        let mut fitted = Arrangement {
            written_one: harp.one() - shift,
            song: self,
            harp,
            allow,
            repeats,
            shift,
            reason,
            holes,
            visits,
            played,
            unplayable,
            warnings,
        };
        fitted.warnings.extend(advice::left_out(&fitted, &pitches, is_songs_fit));
        Ok(fitted)
    }
}

impl Arrangement {
    /// The song as it was read.
    pub fn song(&self) -> &Song {
        &self.song
    }

    /// Gives the song another title.
    pub fn set_title(&mut self, title: &str) {
        self.song.title = Some(crate::source::tidy(title));
    }

    /// The instrument.
    pub fn harp(&self) -> &Harp {
        &self.harp
    }

    /// Semitones from the written pitch to what the instrument sounds.
    pub fn transpose(&self) -> i32 {
        self.shift
    }

    /// How many of [`notes`](Self::notes) have no hole.
    pub fn unplayable(&self) -> usize {
        self.unplayable
    }

    /// Warnings from reading and from fitting.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// The notes in playing order: repeats played out, ties joined and rests left out.
    pub fn notes(&self) -> impl ExactSizeIterator<Item = PlayedNote<'_>> {
        self.played.iter().map(|played| PlayedNote { fitted: self, played })
    }

    /// One of [`notes`](Self::notes), by an index that is known to be in range.
    pub(crate) fn note(&self, index: usize) -> PlayedNote<'_> {
        PlayedNote { fitted: self, played: &self.played[index] }
    }

    /// The bars that start a note, in playing order: each one's number, and its range of [`notes`](Self::notes). In a
    /// song with no bar lines they are its lines.
    pub fn bars(&self) -> impl Iterator<Item = (u32, std::ops::Range<usize>)> {
        let number = |note: &Played| self.song.bars[note.bar as usize].number;
        let bars = self.played.chunk_by(move |a, b| number(a) == number(b) && a.note < b.note);
        bars.scan(0, move |first, bar| {
            Some((number(&bar[0]), *first..std::mem::replace(first, *first + bar.len()) + bar.len()))
        })
    }

    /// The number that the instrument's chart has for a written pitch. A sharp in the source stays a sharp.
    pub(crate) fn degree(&self, written: Pitch) -> Degree {
        let sharp = || self.keeps_numbers().then(|| written.fifths() - self.song.key.fifths() > 5);
        let usual = Degree::above_one(written.midi() - self.written_one, None);
        if usual.alter == 0 { usual } else { Degree::above_one(usual.semitones(), sharp()) }
    }

    /// Whether the digits are the source's, perhaps in another octave.
    pub(crate) fn keeps_numbers(&self) -> bool {
        (self.song.one.midi() - self.written_one) % 12 == 0
    }
}

/// One note of an [`Arrangement`], as it is played.
#[derive(Clone, Copy, Debug)]
pub struct PlayedNote<'a> {
    fitted: &'a Arrangement,
    played: &'a Played,
}

impl<'a> PlayedNote<'a> {
    fn timed<T>(self, value: T) -> Option<T> {
        self.fitted.song.has_rhythm.then_some(value)
    }

    /// The number of its bar, where a pickup is 0. `None` in a song with no rhythm, as are the times.
    pub fn bar(self) -> Option<u32> {
        self.timed(self.fitted.song.bars[self.played.bar as usize].number)
    }

    /// Quarter notes from the start of the song.
    pub fn start(self) -> Option<f64> {
        self.timed(self.played.start.as_f64())
    }

    /// Its length in quarter notes.
    pub fn beats(self) -> Option<f64> {
        self.timed(self.played.length.as_f64())
    }

    /// Its MIDI pitch in the source.
    pub fn written(self) -> i32 {
        self.played.pitch.midi()
    }

    /// The MIDI pitch that the instrument sounds.
    pub fn midi(self) -> i32 {
        self.written() + self.fitted.shift
    }

    /// Its number on the instrument, in plain notation, such as `#4'`.
    pub fn jianpu(self) -> String {
        self.fitted.degree(self.played.pitch).to_string()
    }

    /// The `data-note` of the box round it in [`Sheet::svgs`](crate::Sheet::svgs). Passes of a repeat share one.
    pub fn sheet_id(self) -> usize {
        self.played.note as usize
    }

    /// How to play it, if the instrument can.
    pub fn hole(self) -> Option<Hole> {
        self.fitted.holes[self.played.note as usize]
    }

    /// The syllable sung to it on this pass.
    pub fn lyric(self) -> Option<&'a str> {
        self.played.syllable(&self.fitted.song).map(|syllable| &*syllable.text)
    }
}
