//! A coach at work, and what the page has been told of it.

use std::collections::BTreeSet;

use reedout_harmonica::{Attempt, Coach, Heard, HeardNote, Lang, Verdict};

use super::{
    News, RoundOrder,
    outcome::{Exercise, Played},
};
use crate::{
    Engine, Report,
    course::{Check, goal_of},
};

/// Seconds for which a note sounds before the player is told about it. By then it has settled on its pitch.
const SETTLED: f64 = 0.25;
/// The share of the time for which a note is to be held that will do, since its swell and its fading are not heard.
const HELD_SHARE: f64 = 0.85;

pub(super) struct Round {
    coach: Coach,
    exercise: Exercise,
    is_timed: bool,
    is_looped: bool,
    is_brief: bool,
    sound: Sound,
    /// The right notes that were not held for as long as the lesson asks.
    short_notes: BTreeSet<usize>,
    told: Told,
}

/// What is sounding.
#[derive(Clone, Copy, PartialEq)]
enum Sound {
    Nothing,
    /// A note that began before this round, and is none of its business.
    Leftover,
    Note {
        start: f64,
        /// The note of the song that it has been counted as right for.
        counted: Option<usize>,
        is_remarked: bool,
    },
}

#[derive(Default)]
struct Told {
    verdicts: Vec<Option<Verdict>>,
    flawed: BTreeSet<usize>,
    attempts: Vec<Attempt>,
    next: Option<usize>,
    guidance: Option<String>,
}

impl Round {
    pub fn begin(
        order: &RoundOrder,
        engine: &Engine,
        now: f64,
        is_sounding: bool,
        news: &mut Vec<News>,
    ) -> Result<Self, Report> {
        let fitted = engine.fitted(&order.song)?;
        let options = order.song.sound_options();
        let played = fitted.notes().map(|note| Played { midi: note.midi(), jianpu: note.jianpu() });
        let exercise = Exercise { notes: played.collect(), goal: goal_of(&order.lesson), lang: order.song.lang };
        let notes = options.notes.clone().unwrap_or(0..usize::MAX);
        let from = options.from.unwrap_or(notes.start);
        let mut coach = match order.delay {
            Some(delay) => Coach::timed(fitted, &options, now + delay),
            None => Coach::waiting(fitted, notes),
        };
        coach.resume(order.begun.unwrap_or(from), from, &order.attempts);
        let mut round = Self {
            coach,
            exercise,
            is_timed: order.delay.is_some(),
            is_looped: options.looped,
            is_brief: order.is_brief,
            sound: if is_sounding { Sound::Leftover } else { Sound::Nothing },
            short_notes: BTreeSet::new(),
            told: Told { attempts: order.attempts.clone(), ..Told::default() },
        };
        round.tell_changes(news);
        Ok(round)
    }

    /// Returns the round that is under way afterwards, as does `pass`.
    pub fn hear(mut self, heard: Heard, news: &mut Vec<News>) -> Option<Self> {
        match heard {
            Heard::Start { .. } if self.sound == Sound::Leftover => Some(self),
            Heard::Start { .. } if self.coach.is_for_next_round(heard) => self.finish(news)?.hear(heard, news),
            Heard::Start { time, .. } => {
                let judged = if self.takes_any_note() { None } else { self.coach.hear(heard) };
                let before = if let Sound::Note { counted, .. } = self.sound { counted } else { None };
                let counted = judged.map(|(note, _)| note).or(before);
                self.sound = Sound::Note { start: time, counted, is_remarked: false };
                self.tell_correction(judged, news);
                self.tell_changes(news);
                Some(self)
            }
            Heard::End(note) => {
                if let Sound::Note { counted, .. } = std::mem::replace(&mut self.sound, Sound::Nothing) {
                    self.end_note(note, counted, news);
                }
                if self.coach.is_over(f64::MIN) { self.finish(news) } else { Some(self) }
            }
            _ => Some(self),
        }
    }

    fn takes_any_note(&self) -> bool {
        self.exercise.goal.is_some_and(|goal| goal.check == Check::Sound)
    }

    fn end_note(&mut self, mut note: Option<HeardNote>, counted: Option<usize>, news: &mut Vec<News>) {
        if let Some((note, next)) = note.as_mut().zip(self.coach.next()).filter(|_| self.takes_any_note()) {
            note.midi = self.exercise.notes[next].midi;
            note.cents = 0;
            note.second = None;
            note.third = None;
        }
        let judged = self.coach.hear(Heard::End(note));
        self.tell_correction(judged, news);
        let right = judged.map_or(counted, |(note, verdict)| (verdict == Verdict::Right).then_some(note));
        let held = note.map_or(0.0, |note| note.end - note.start);
        let hold = self.exercise.goal.and_then(|goal| goal.hold);
        let wanted = hold.filter(|hold| right.is_some() && held < HELD_SHARE * hold);
        self.short_notes.extend(wanted.and(right));
        let too_short = wanted.map(|wanted| match self.exercise.lang {
            Lang::Chinese => format!("孔是对的，但只吹了 {held:.1} 秒；试着保持 {wanted} 秒"),
            _ => format!("the right hole, but only for {held:.1} s; try to hold it for {wanted} s"),
        });
        self.tell_changes(news);
        self.guide(too_short.or_else(|| self.coach.guidance(None, self.exercise.lang)), news);
    }

    /// `pitch` is that of the note which is sounding at the time `now`.
    pub fn pass(mut self, now: f64, pitch: Option<f32>, news: &mut Vec<News>) -> Option<Self> {
        if let Sound::Note { start, counted, is_remarked: false } = self.sound
            && now - start > SETTLED
        {
            self.sound = Sound::Note { start, counted, is_remarked: true };
            // The remark on a note that was too short stays up while the next is held.
            if counted.is_none() || self.exercise.goal.is_none_or(|goal| goal.hold.is_none()) {
                self.guide(self.coach.guidance(pitch, self.exercise.lang), news);
            }
        }
        if !self.coach.pass(now).is_empty() {
            self.tell_changes(news);
        }
        if !self.coach.is_over(now) {
            return Some(self);
        }
        if self.sound != Sound::Nothing {
            self.sound = Sound::Leftover;
        }
        self.finish(news)
    }

    fn finish(mut self, news: &mut Vec<News>) -> Option<Self> {
        self.coach.close();
        self.tell_changes(news);
        let next = self.coach.next_round().filter(|_| self.is_looped);
        news.push(self.outcome(next.is_some()));
        let told = Told { guidance: self.told.guidance, ..Told::default() };
        let mut next = Self { coach: next?, short_notes: BTreeSet::new(), told, ..self };
        next.tell_changes(news);
        Some(next)
    }

    pub fn outcome(&self, again: bool) -> News {
        self.exercise.outcome(&self.coach, self.short_notes.len(), again)
    }

    fn guide(&mut self, text: Option<String>, news: &mut Vec<News>) {
        if text != self.told.guidance && !self.is_brief {
            self.told.guidance.clone_from(&text);
            news.push(News::Guidance { text });
        }
    }

    fn tell_correction(&self, judged: Option<(usize, Verdict)>, news: &mut Vec<News>) {
        if let Some((note, Verdict::Right)) = judged.filter(|_| self.is_brief)
            && self.told.verdicts.get(note) == Some(&Some(Verdict::Wrong))
        {
            news.push(News::Mark { note, verdict: Verdict::Right.name() });
        }
    }

    fn tell_changes(&mut self, news: &mut Vec<News>) {
        self.tell_verdicts(news);
        if !self.is_brief {
            self.tell_flaws(news);
            self.tell_attempts(news);
        }
        // In time, the page follows its own sound.
        let next = self.coach.next().filter(|_| !self.is_timed);
        if std::mem::replace(&mut self.told.next, next) != next {
            news.extend(next.map(|note| News::Next { note }));
        }
    }

    fn tell_verdicts(&mut self, news: &mut Vec<News>) {
        let verdicts = self.coach.verdicts();
        self.told.verdicts.resize(verdicts.len(), None);
        for (note, (verdict, told)) in verdicts.iter().zip(&self.told.verdicts).enumerate() {
            match verdict {
                _ if verdict == told => {}
                Some(verdict) => news.push(News::Mark { note, verdict: verdict.name() }),
                None if self.is_brief => {}
                None => news.push(News::Unmark { note }),
            }
        }
        self.told.verdicts = verdicts;
    }

    fn tell_flaws(&mut self, news: &mut Vec<News>) {
        let marks = self.coach.marks();
        let verdicts = &self.told.verdicts;
        let right = (0..verdicts.len()).filter(|&note| verdicts[note] == Some(Verdict::Right));
        let flawed: BTreeSet<usize> =
            right.filter(|&note| marks.is_flawed(note) || self.short_notes.contains(&note)).collect();
        let changed = flawed.symmetric_difference(&self.told.flawed);
        news.extend(changed.map(|&note| News::Flaw { note, flawed: flawed.contains(&note) }));
        self.told.flawed = flawed;
    }

    fn tell_attempts(&mut self, news: &mut Vec<News>) {
        let attempts = self.coach.attempts();
        if attempts != self.told.attempts {
            let kept = attempts.iter().zip(&self.told.attempts).take_while(|(new, old)| new == old).count();
            news.push(News::Attempts { kept, attempts: attempts[kept..].to_vec() });
            self.told.attempts = attempts;
        }
    }
}
