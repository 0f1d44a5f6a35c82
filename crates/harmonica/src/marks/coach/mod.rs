//! Marking a player while they play.
//!
//! [`waiting`] and [`timed`] each turn what is heard into a list of attempts, and all the marks are made from that.

mod attempt;
mod guidance;
mod pairing;
mod timed;
mod waiting;

use std::{ops::Range, sync::Arc};

pub use attempt::Attempt;
use attempt::{Role, is_right};
use pairing::Target;
use timed::Timed;
use waiting::{Outcome, Waiting};

use super::{Mark, Marks, Verdict};
use crate::{Arrangement, Heard, HeardNote, Lang, SoundOptions};

/// Follows a player once through some notes of a song, from what a [`Listener`](crate::Listener) hears.
///
/// The first try at a note is the one that counts. Notes with no hole are passed over.
#[derive(Clone, Debug)]
pub struct Coach {
    fitted: Arc<Arrangement>,
    range: Range<usize>,
    /// The note at which the run began, and the first that is still open.
    begun: usize,
    next: usize,
    pace: Pace,
    /// The latest sound, and the last that has ended.
    latest: Option<Try>,
    ended: Option<Try>,
}

#[derive(Clone, Debug)]
enum Pace {
    Waiting(Waiting),
    Timed(Box<Beat>),
}

#[derive(Clone, Debug)]
struct Beat {
    timed: Timed,
    /// From before an interruption.
    earlier: Vec<Attempt>,
    /// When each note of the range is due, and the seconds from one round of a loop to the next.
    due: Vec<Range<f64>>,
    period: Option<f64>,
}

impl Beat {
    fn attempts(&self) -> Vec<Attempt> {
        let failed = self.earlier.last().filter(|last| last.role == Role::Wrong).map(|last| last.note);
        let mut attempts = self.earlier.clone();
        for mut attempt in self.timed.attempts() {
            if Some(attempt.note) == failed && attempt.role != Role::Extra {
                attempt.role = Role::Retry;
            }
            attempts.push(attempt);
        }
        attempts
    }
}

/// A sound, with the note that it is taken for.
#[derive(Clone, Copy, Debug)]
struct Try {
    heard: HeardNote,
    note: usize,
}

impl Coach {
    /// Stays on each of `notes` until it is played.
    pub fn waiting(fitted: Arrangement, notes: Range<usize>) -> Self {
        let count = fitted.played.len();
        Self::through(Arc::new(fitted), notes.start.min(notes.end).min(count)..notes.end.min(count))
    }

    fn through(fitted: Arc<Arrangement>, range: Range<usize>) -> Self {
        let pace = Pace::Waiting(Waiting::default());
        let mut coach = Self { fitted, begun: range.start, next: range.start, range, pace, latest: None, ended: None };
        coach.go_to(coach.begun);
        coach
    }

    /// Expects each note when it sounds under `options`, in a sound that starts at `start` on the listener's clock.
    pub fn timed(fitted: Arrangement, options: &SoundOptions, start: f64) -> Self {
        let timing = fitted.timing(options);
        let mut coach = Self::waiting(fitted, options.notes.clone().unwrap_or(0..usize::MAX));
        if let Some(from) = options.from {
            coach.resume(from, from, &[]);
        }
        coach.with_beat(&timing.notes, start, timing.period)
    }

    fn with_beat(mut self, times: &[Range<f64>], shift: f64, period: Option<f64>) -> Self {
        let due: Vec<Range<f64>> = times.iter().map(|time| time.start + shift..time.end + shift).collect();
        let targets = self.targets(&due, self.next).collect();
        let timed = Timed::new(targets, due.last().map_or(0.0, |last| last.end), self.fitted.song.has_rhythm);
        self.pace = Pace::Timed(Box::new(Beat { timed, earlier: Vec::new(), due, period }));
        self
    }

    fn targets(&self, due: &[Range<f64>], from: usize) -> impl Iterator<Item = Target> {
        let target = move |(note, time): (usize, &Range<f64>)| {
            let midi = self.fitted.note(note).midi();
            (note >= from && self.has_hole(note)).then(|| Target { note, midi, time: time.clone() })
        };
        self.range.clone().zip(due).filter_map(target)
    }

    /// Takes up a run that began at the note `begun`, and had come to `from` with those [`attempts`](Self::attempts).
    /// It must not have heard anything yet, and if it is timed its options must start it at the same note.
    pub fn resume(&mut self, begun: usize, from: usize, attempts: &[Attempt]) {
        if !self.range.contains(&from) {
            return;
        }
        self.begun = begun.clamp(self.range.start, from);
        self.go_to(from);
        let past = attempts.iter().copied().filter(|attempt| (self.begun..from).contains(&attempt.note));
        // Stopping at a note that has gone wrong does not wipe that out.
        let failed = attempts.iter().find(|attempt| attempt.note == from && attempt.role == Role::Wrong);
        let kept = past.chain(failed.copied()).collect();
        match &mut self.pace {
            Pace::Timed(beat) => beat.earlier = kept,
            Pace::Waiting(waiting) => waiting.attempts = kept,
        }
    }

    /// The coach for the next round of a loop. A timed one needs [`SoundOptions::looped`].
    pub fn next_round(&self) -> Option<Self> {
        let coach = Self::through(Arc::clone(&self.fitted), self.range.clone());
        // With nothing to play, it would come round for ever.
        coach.next()?;
        match &self.pace {
            Pace::Waiting(_) => Some(coach),
            Pace::Timed(beat) => Some(coach.with_beat(&beat.due, beat.period?, beat.period)),
        }
    }

    /// The index of the note that is to be played next, or `None` at the end.
    pub fn next(&self) -> Option<usize> {
        self.range.contains(&self.next).then_some(self.next)
    }

    fn has_hole(&self, note: usize) -> bool {
        self.fitted.note(note).hole().is_some()
    }

    fn go_to(&mut self, note: usize) {
        self.next = (note..self.range.end).find(|&note| self.has_hole(note)).unwrap_or(self.range.end);
    }

    /// Whether the last note has ended, or can no longer come, at the time `now`.
    pub fn is_over(&self, now: f64) -> bool {
        match &self.pace {
            Pace::Waiting(waiting) => self.next().is_none() && !waiting.is_sounding(),
            Pace::Timed(beat) => beat.timed.is_over(now),
        }
    }

    /// Whether this starts a note of the [next round](Self::next_round), and so ends this one.
    pub fn is_for_next_round(&self, heard: Heard) -> bool {
        let (Pace::Timed(beat), Heard::Start { time, midi }) = (&self.pace, heard) else { return false };
        let (Some(period), Some(mut first)) = (beat.period, self.targets(&beat.due, 0).next()) else { return false };
        first.time = first.time.start + period..first.time.end + period;
        beat.timed.is_past(&HeardNote::begun(time, midi), &first)
    }

    /// Takes what was heard, and returns the note that it was taken for, with how that try went. The right note counts
    /// as it starts, and a wrong one when it ends.
    pub fn hear(&mut self, heard: Heard) -> Option<(usize, Verdict)> {
        let (sound, has_ended) = match heard {
            Heard::Start { time, midi } => (Some(HeardNote::begun(time, midi)), false),
            Heard::End(note) => (note, true),
        };
        let next = self.next();
        let counted = self.latest.filter(|latest| self.is_right(latest)).map(|latest| latest.note);
        let (note, verdict) = match &mut self.pace {
            Pace::Waiting(waiting) => {
                let outcome = match sound {
                    Some(sound) if !has_ended => waiting.start(&self.fitted, next, &sound),
                    _ => waiting.end(&self.fitted, next, sound),
                };
                match outcome {
                    Outcome::Right(note) => (Some(note), Some(Verdict::Right)),
                    Outcome::Wrong(note) => (Some(note), Some(Verdict::Wrong)),
                    Outcome::Unchanged => (counted.or(next), None),
                }
            }
            Pace::Timed(beat) => {
                match sound {
                    Some(sound) if !has_ended => beat.timed.start(sound),
                    _ => beat.timed.end(sound),
                }
                match beat.timed.latest().filter(|_| sound.is_some()) {
                    Some((target, true)) => {
                        (Some(target.note), (counted != Some(target.note)).then_some(Verdict::Right))
                    }
                    Some((target, false)) => (Some(target.note), has_ended.then_some(Verdict::Wrong)),
                    None => (None, None),
                }
            }
        };

        let tried = sound.zip(note).map(|(heard, note)| Try { heard, note });
        self.latest = tried.filter(|_| !has_ended);
        if has_ended && tried.is_some() {
            self.ended = tried;
        }
        let judged = note.zip(verdict)?;
        if matches!(self.pace, Pace::Waiting(_)) {
            self.go_to(judged.0 + usize::from(judged.1 == Verdict::Right));
        }
        Some(judged)
    }

    fn is_right(&self, tried: &Try) -> bool {
        is_right(&tried.heard, self.fitted.note(tried.note).midi())
    }

    /// Lets the listener's clock come to `now`, and returns the notes that went by unplayed.
    pub fn pass(&mut self, now: f64) -> Vec<usize> {
        let Pace::Timed(beat) = &self.pace else { return Vec::new() };
        let passed = self.next..beat.timed.open(now).unwrap_or(self.range.end).max(self.next);
        if passed.is_empty() {
            return Vec::new();
        }
        self.next = passed.end;
        let verdicts = self.verdicts();
        passed.filter(|&note| verdicts[note] == Some(Verdict::Missed)).collect()
    }

    /// Ends a timed round. Whatever has not been played by now is missed.
    pub fn close(&mut self) {
        if let (Pace::Timed(beat), Some(latest)) = (&mut self.pace, self.latest.take()) {
            beat.timed.end(Some(latest.heard));
        }
        self.pass(f64::MAX);
    }

    /// All that has been heard in this run.
    pub fn attempts(&self) -> Vec<Attempt> {
        match &self.pace {
            Pace::Waiting(waiting) => waiting.attempts.clone(),
            Pace::Timed(beat) => beat.attempts(),
        }
    }

    /// How each note of the song stands, if it has been tried or has gone by. In time, later playing may change that.
    pub fn verdicts(&self) -> Vec<Option<Verdict>> {
        let mut verdicts = vec![None; self.fitted.played.len()];
        let sounding = self.latest.map(|latest| latest.note);
        for note in (self.begun..self.next).filter(|&note| self.has_hole(note) && Some(note) != sounding) {
            verdicts[note] = Some(Verdict::Missed);
        }
        for attempt in self.attempts() {
            verdicts[attempt.note] = attempt.role.verdict().or(verdicts[attempt.note]);
        }
        verdicts
    }

    /// What to tell the player now, if anything. `pitch` is that of the note which is sounding, as a MIDI note with its
    /// fraction, and shows a choked note for what it is before it has ended.
    pub fn guidance(&self, pitch: Option<f32>, lang: Lang) -> Option<String> {
        let harp = &self.fitted.harp;
        let hole = |tried: &Try| self.fitted.note(tried.note).hole();
        let measured = |mut latest: Try| {
            let cents = pitch.map_or(0.0, |pitch| 100.0 * (pitch - latest.heard.midi as f32));
            latest.heard.cents = cents.clamp(-100.0, 100.0).round() as i32;
            latest
        };
        let tried = self.latest.map(measured).or(self.ended)?;
        let words = if self.is_right(&tried) {
            // A second hole is known only when its note has ended, so that is told during the next.
            let ended = self.ended.filter(|ended| self.is_right(ended));
            let about = |tried: Try| guidance::about_right_note(harp, &tried.heard, hole(&tried)?);
            about(tried).or_else(|| about(ended?))?
        } else {
            guidance::about_wrong_note(harp, &tried.heard, hole(&tried)?, lang)
        };
        Some(words.get(lang).to_owned())
    }

    /// The marks so far.
    pub fn marks(&self) -> Marks<'_> {
        let attempts = self.attempts();
        let mut marks = Marks::blank(&self.fitted, attempts.iter().map(Attempt::heard).collect());
        let mut reached = self.next;
        for (heard, attempt) in attempts.iter().enumerate() {
            if let Some(verdict) = attempt.role.verdict() {
                marks.notes[attempt.note] = Mark { verdict, heard: Some(heard), late: attempt.late() };
                reached = reached.max(attempt.note + 1);
            }
            if attempt.role == Role::Extra {
                marks.strays.push((heard, attempt.note));
            }
        }
        marks.attempted = self.begun..reached;
        marks.stopped = reached < self.range.end;
        marks.asked = self.range.clone();
        marks.is_coached = true;
        marks.leave_out_bass();
        marks.measure_tuning();
        marks
    }
}
