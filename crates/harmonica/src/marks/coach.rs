//! Marking a player while they play.

use std::ops::Range;

use super::{Mark, Marks, Verdict, timing};
use crate::{Arrangement, Heard, HeardNote, SoundOptions};

/// Seconds by which a note in time may be off and still be that note, at the least.
const LEEWAY: f64 = 0.25;

/// Follows a player through some notes of a song, from what a [`Listener`](crate::Listener) hears.
#[derive(Clone, Debug)]
pub struct Coach {
    fitted: Arrangement,
    range: Range<usize>,
    /// When each note of the range is due. With none, the song waits.
    due: Option<Vec<Range<f64>>>,
    /// The first note that is still open.
    next: usize,
    heard: Vec<HeardNote>,
    notes: Vec<Mark>,
    strays: Vec<(usize, usize)>,
    /// Whether the sound that is going on has been counted.
    is_counted: bool,
}

impl Coach {
    /// Stays on each of `notes` until it is played. Those with no hole are passed over.
    pub fn waiting(fitted: Arrangement, notes: Range<usize>) -> Self {
        let count = fitted.played.len();
        let range = notes.start.min(notes.end).min(count)..notes.end.min(count);
        let notes = vec![Mark::default(); count];
        let mut coach = Self {
            fitted,
            next: range.start,
            range,
            due: None,
            heard: Vec::new(),
            notes,
            strays: Vec::new(),
            is_counted: false,
        };
        coach.pass_unplayable();
        coach
    }

    /// Expects each note when it sounds under `options`, in a sound that starts at `start` on the listener's clock.
    pub fn timed(fitted: Arrangement, options: &SoundOptions, start: f64) -> Self {
        let due = fitted.times(options).into_iter().map(|time| start + time.start..start + time.end).collect();
        let coach = Self::waiting(fitted, options.notes.clone().unwrap_or(0..usize::MAX));
        Self { due: Some(due), next: coach.range.start, ..coach }
    }

    /// The index of the note that is to be played next, or `None` at the end.
    pub fn next(&self) -> Option<usize> {
        self.range.contains(&self.next).then_some(self.next)
    }

    fn pass_unplayable(&mut self) {
        while self.next().is_some_and(|next| self.fitted.note(next).hole().is_none()) {
            self.next += 1;
        }
    }

    /// Takes what was heard, and returns the note that it was taken for, with how that try went.
    pub fn hear(&mut self, heard: Heard) -> Option<(usize, Verdict)> {
        // The right note counts at once. A wrong one counts when it ends, since it may yet bend into the right one.
        let (note, has_ended) = match heard {
            Heard::Start { time, midi } => (Some(HeardNote::begun(time, midi)), false),
            Heard::End(note) => (note, true),
        };
        let was_counted = self.is_counted;
        self.is_counted &= !has_ended;
        let note = note?;
        if was_counted {
            if let Some(last) = self.heard.last_mut() {
                *last = HeardNote {
                    start: last.start,
                    midi: last.midi,
                    cents: note.cents + 100 * (note.midi - last.midi),
                    ..note
                };
            }
            return None;
        }
        let meant = self.meant(&note);
        let is_right = meant.is_some_and(|meant| note.holes().any(|midi| midi == self.fitted.note(meant).midi()));
        if !is_right && !has_ended {
            return None;
        }
        self.is_counted = !has_ended;
        self.heard.push(note);
        let heard = self.heard.len() - 1;
        let verdict = if is_right { Verdict::Right } else { Verdict::Wrong };
        let Some(meant) = meant else {
            self.strays.extend(self.next().filter(|&next| next > self.range.start).map(|next| (heard, next)));
            return None;
        };
        // The song waits through wrong tries, and remembers the first.
        if self.due.is_some() || self.notes[meant].heard.is_none() {
            self.notes[meant] = Mark { verdict, heard: Some(heard), late: None };
        }
        if is_right && self.due.is_none() {
            self.next += 1;
            self.pass_unplayable();
        }
        Some((meant, verdict))
    }

    /// The note of the song that `heard` is a try at.
    fn meant(&self, heard: &HeardNote) -> Option<usize> {
        let Some(due) = &self.due else { return self.next() };
        let off = |note: usize| (heard.start - due[note - self.range.start].start).abs();
        let is_near = |&note: &usize| {
            let time = &due[note - self.range.start];
            self.notes[note].verdict != Verdict::Right
                && (time.start - LEEWAY..time.end.max(time.start + LEEWAY)).contains(&heard.start)
        };
        let cost =
            |note: usize| off(note) + if self.fitted.note(note).midi() == heard.midi { 0.0 } else { 2.0 * LEEWAY };
        (self.next.saturating_sub(8).max(self.range.start)..self.range.end)
            .take(32)
            .filter(is_near)
            .min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
    }

    /// Lets the listener's clock come to `now`, and returns the notes that went by unplayed.
    pub fn pass(&mut self, now: f64) -> Vec<usize> {
        let from = self.next;
        let times = self.due.iter().flat_map(|due| &due[from - self.range.start..]);
        self.next += times.take_while(|time| time.end + LEEWAY < now).count();
        (from..self.next).filter(|&note| self.notes[note].heard.is_none()).collect()
    }

    /// The marks so far.
    pub fn marks(&self) -> Marks<'_> {
        let mut notes = self.notes.clone();
        if let Some(due) = self.due.as_ref().filter(|_| self.fitted.song.has_rhythm) {
            let timed = |note: usize| {
                Some((note, (due[note - self.range.start].start, self.heard[self.notes[note].heard?].start)))
            };
            let (played, times): (Vec<usize>, Vec<_>) = self.range.clone().filter_map(timed).unzip();
            played.into_iter().zip(timing::lateness(&times)).for_each(|(note, late)| notes[note].late = Some(late));
        }
        let reached = notes.iter().rposition(|mark| mark.heard.is_some()).map_or(0, |last| last + 1).max(self.next);
        let attempted = self.range.start..reached;
        let stopped = reached < self.range.end;
        let mut marks = Marks {
            notes,
            attempted,
            stopped,
            asked: self.range.clone(),
            strays: self.strays.clone(),
            ..Marks::blank(&self.fitted, self.heard.clone())
        };
        marks.measure_tuning();
        marks
    }
}
