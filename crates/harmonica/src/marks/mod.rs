//! A take marked against a song.

mod advice;
mod align;
mod coach;
mod intonation;
mod places;
mod shift;
mod summary;
mod tab;
mod timing;
mod transcript;
mod wrong_key;

use std::{collections::BTreeMap, ops::Range};

use align::{Step, align};
pub use coach::{Attempt, Coach};

use crate::{Arrangement, HeardNote, Hole, SoundOptions};

/// Seconds by which a note may be off before it is called early or late.
const NOTICEABLE: f64 = 0.15;
/// Seconds from a given beat at which a note counts half. It leaves room for a microphone whose delay is not known.
const OFF_THE_BEAT: f64 = 0.25;

/// What became of one note of the song, by its hole alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It was played.
    Right,
    /// Another note was played in its place.
    Wrong,
    /// It was left out, or the player stopped before it.
    #[default]
    Missed,
}

impl Verdict {
    /// `right`, `wrong` or `missed`.
    pub fn name(self) -> &'static str {
        ["right", "wrong", "missed"][self as usize]
    }
}

/// The mark of one note of the song.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// Whether it was played.
    pub verdict: Verdict,
    /// The index of the note that was heard for it.
    pub heard: Option<usize>,
    /// Seconds after the player's own tempo would have it, or a [`Coach`]'s beat. `None` if it was missed, or the song
    /// has no rhythm.
    pub late: Option<f64>,
}

/// Why a right note counts only half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flaw {
    Blurred,
    OffPitch,
    OffBeat,
}

/// How a take went, from [`Arrangement::mark`].
#[derive(Clone, Debug)]
pub struct Marks<'a> {
    fitted: &'a Arrangement,
    heard: Vec<HeardNote>,
    notes: Vec<Mark>,
    /// The notes from the first that was played to the last.
    attempted: Range<usize>,
    /// Whether the player stopped before the end.
    stopped: bool,
    /// Heard notes that belong nowhere, each with how many of the song's are before it.
    strays: Vec<(usize, usize)>,
    /// The notes that the player went back to.
    returns: Vec<usize>,
    /// The notes that the player was to play.
    asked: Range<usize>,
    /// Semitones by which the whole take lies above the song.
    shift: i32,
    /// Cents by which the instrument is sharp.
    tuning: i32,
    /// Cents by which a reed is steadily off from that, by its MIDI note.
    mistuned: BTreeMap<i32, i32>,
    /// How many heard notes were below the instrument, and so an accompaniment's.
    bass_notes: usize,
    /// Whether a coach gave the marks, and with them the key and any beat.
    is_coached: bool,
}

impl Arrangement {
    /// Marks each of [`notes`](Self::notes) against a take. The player may be slow, hesitate, go back or stop; of
    /// several tries at a note, the last counts. A take that is wholly in another key or octave is marked there.
    pub fn mark(&self, heard: &[HeardNote]) -> Marks<'_> {
        let song: Vec<i32> = self.notes().map(|note| note.midi()).collect();
        let shift = shift::shift_of(&song, heard);
        let mut marks = Marks::blank(self, heard.iter().map(|note| note.moved(-shift)).collect());
        marks.shift = shift;
        let steps = align(&song, &marks.heard);
        let times = self.times(&SoundOptions::default());
        for run in steps.chunk_by(|_, next| !matches!(next, Step::Back(_))) {
            let pairs = || {
                run.iter()
                    .filter_map(|step| if let Step::Pair(played, note) = *step { Some((played, note)) } else { None })
            };
            let lateness = timing::lateness(
                &pairs().map(|(played, note)| (times[note].start, heard[played].start)).collect::<Vec<_>>(),
            );
            if let Step::Back(note) = run[0] {
                marks.returns.push(note);
                let reached = pairs().next_back().map_or(note, |(_, last)| last + 1);
                marks.strays.retain(|(_, place)| !(note + 1..=reached).contains(place));
            }
            pairs()
                .zip(lateness)
                .for_each(|((played, note), late)| marks.pair(note, played, self.song.has_rhythm.then_some(late)));
            marks.strays.extend(
                run.iter().filter_map(|step| {
                    if let Step::Extra(played, place) = *step { Some((played, place)) } else { None }
                }),
            );
        }

        let is_played = |mark: &Mark| mark.heard.is_some();
        let first = marks.notes.iter().position(is_played).unwrap_or(0);
        let end = marks.notes.iter().rposition(is_played).map_or(0, |last| last + 1);
        // A few notes that are lacking at either end were missed; more were not attempted.
        marks.attempted =
            (if first <= 3 { 0 } else { first })..if end > 0 && song.len() - end <= 2 { song.len() } else { end };
        marks.stopped = marks.attempted.end < song.len();
        marks.leave_out_bass();
        marks.join_sagging_notes();
        marks.measure_tuning();
        marks.accept_flat_notes();
        marks
    }
}

impl<'a> Marks<'a> {
    fn blank(fitted: &'a Arrangement, heard: Vec<HeardNote>) -> Self {
        Self {
            fitted,
            tuning: 0,
            heard,
            asked: 0..fitted.played.len(),
            shift: 0,
            mistuned: BTreeMap::new(),
            bass_notes: 0,
            is_coached: false,
            notes: vec![Mark::default(); fitted.played.len()],
            attempted: 0..0,
            stopped: false,
            strays: Vec::new(),
            returns: Vec::new(),
        }
    }

    fn pair(&mut self, note: usize, heard: usize, late: Option<f64>) {
        let is_right = self.heard[heard].has(self.fitted.note(note).midi());
        let verdict = if is_right { Verdict::Right } else { Verdict::Wrong };
        self.notes[note] = Mark { verdict, heard: Some(heard), late };
    }

    fn leave_out_bass(&mut self) {
        // The lowest reed may be choked, and named a semitone down.
        let lowest = self.fitted.harp.holes().map(Hole::midi).min().unwrap_or_default() - 1 - self.octaves();
        let count = self.strays.len();
        self.strays.retain(|&(heard, _)| self.heard[heard].midi >= lowest);
        self.bass_notes = count - self.strays.len();
    }

    /// The shift, if it is one that leaves the player on the same instrument.
    fn octaves(&self) -> i32 {
        if self.shift % 12 == 0 { self.shift } else { 0 }
    }

    /// The hole on which a note of the song was to be played, in the octave of the take. It may be past the song's end.
    fn hole(&self, note: usize) -> Option<Hole> {
        let note = (note < self.notes.len()).then(|| self.fitted.note(note))?;
        if self.octaves() == 0 { note.hole() } else { self.hole_sounding(note.midi(), None) }
    }

    /// The hole of a pitch in `heard`, for a player who was aiming at `meant`.
    fn hole_sounding(&self, midi: i32, meant: Option<Hole>) -> Option<Hole> {
        self.fitted.harp.hole_near(midi + self.octaves(), meant)
    }

    /// The hole of a heard note, where the song had come to `note`.
    fn hole_heard(&self, heard: usize, note: usize) -> Option<Hole> {
        self.hole_sounding(self.heard[heard].midi, self.hole(note))
    }

    /// The attempted notes that the score is of. Nobody is blamed for leaving out one that has no hole.
    fn counted(&self) -> impl Iterator<Item = usize> {
        self.attempted.clone().filter(|&note| self.notes[note].heard.is_some() || self.hole(note).is_some())
    }

    /// One for each of [`Arrangement::notes`].
    pub fn notes(&self) -> &[Mark] {
        &self.notes
    }

    /// The indexes of the heard notes that no mark has, earlier tries among them.
    pub fn extra(&self) -> Vec<usize> {
        let mut is_used = vec![false; self.heard.len()];
        self.notes.iter().filter_map(|mark| mark.heard).for_each(|heard| is_used[heard] = true);
        (0..self.heard.len()).filter(|&heard| !is_used[heard]).collect()
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.counted().filter(|&note| self.notes[note].verdict == verdict).count()
    }

    fn flaw(&self, note: usize) -> Option<Flaw> {
        let mark = self.notes[note];
        let heard = mark.heard.filter(|_| mark.verdict == Verdict::Right)?;
        if self.heard[heard].second.is_some() {
            return Some(Flaw::Blurred);
        }
        if self.intonation(note).is_some() {
            return Some(Flaw::OffPitch);
        }
        (self.is_coached && mark.late.is_some_and(|late| late.abs() > OFF_THE_BEAT)).then_some(Flaw::OffBeat)
    }

    /// Whether that one of [`Arrangement::notes`] was right, but counts only half in the [`score`](Self::score).
    pub fn is_flawed(&self, note: usize) -> bool {
        note < self.notes.len() && self.flaw(note).is_some()
    }

    /// From 0 to 100: the right notes, out of those from where the player began to where they stopped and any extra ones.
    /// A right note counts half if another hole sounded with it, or it was off its pitch or a [`Coach`]'s beat.
    pub fn score(&self) -> u8 {
        let flawed = self.counted().filter_map(|note| self.flaw(note)).count();
        let points = 100 * self.count(Verdict::Right) - 50 * flawed;
        (points / (self.counted().count() + self.strays.len()).max(1)) as u8
    }

    /// The notes from where the player began to where they stopped, which are those that the score is of.
    pub fn attempted(&self) -> Range<usize> {
        self.attempted.clone()
    }

    /// The notes that were to be played: the whole song, or those that a [`Coach`] was given.
    pub fn asked(&self) -> Range<usize> {
        self.asked.clone()
    }

    /// Semitones above the song at which the take was marked, if it was wholly in another key or octave.
    pub fn shift(&self) -> i32 {
        self.shift
    }

    /// The first three of the [`weak_bars`](Self::weak_bars).
    pub fn weakest(&self) -> Vec<Range<usize>> {
        self.weak_bars().into_iter().take(3).collect()
    }

    /// The bars with faults, the worst first, as ranges of [`Arrangement::notes`]. In a song with no rhythm they are lines.
    pub fn weak_bars(&self) -> Vec<Range<usize>> {
        let mut faults = vec![0; self.notes.len()];
        for note in self.counted() {
            let mark = self.notes[note];
            faults[note] = 3 * usize::from(mark.verdict != Verdict::Right)
                + 2 * usize::from(self.flaw(note).is_some())
                + usize::from(!self.is_coached && mark.late.is_some_and(|late| late.abs() > NOTICEABLE));
        }
        self.strays.iter().for_each(|&(_, place)| faults[place.min(self.notes.len() - 1)] += 2);
        let count = |bar: &Range<usize>| {
            bar.clone().filter(|note| self.attempted.contains(note)).map(|note| faults[note]).sum::<usize>()
        };
        let mut bars: Vec<(u32, Range<usize>)> = self.fitted.bars().filter(|(_, bar)| count(bar) > 1).collect();
        bars.sort_by_key(|(_, bar)| std::cmp::Reverse(count(bar)));
        let mut named = std::collections::BTreeSet::new();
        bars.into_iter().filter(|(number, _)| named.insert(*number)).map(|(_, bar)| bar).collect()
    }
}
