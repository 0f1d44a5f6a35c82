//! A song that stays on each note until it is played.

use super::attempt::{Attempt, Role, is_right};
use crate::{Arrangement, HeardNote};

#[derive(Clone, Debug, Default)]
pub(super) struct Waiting {
    pub attempts: Vec<Attempt>,
    /// The note that the sound which is going on has been taken for. Its attempt is the last.
    taken: Option<usize>,
}

/// What a sound means for the song.
pub(super) enum Outcome {
    /// It is that note, and the song goes on.
    Right(usize),
    /// It is not, and the song stays on that note or goes back to it.
    Wrong(usize),
    /// Nothing new.
    Unchanged,
}

impl Waiting {
    /// The right note counts at once. A wrong one counts when it ends, since it may yet bend into the right one.
    pub fn start(&mut self, fitted: &Arrangement, next: Option<usize>, heard: &HeardNote) -> Outcome {
        match next.filter(|&note| self.taken.is_none() && is_right(heard, fitted.note(note).midi())) {
            Some(note) => {
                self.taken = Some(note);
                self.add(note, true, heard);
                Outcome::Right(note)
            }
            None => Outcome::Unchanged,
        }
    }

    pub fn end(&mut self, fitted: &Arrangement, next: Option<usize>, heard: Option<HeardNote>) -> Outcome {
        let taken = self.taken.take();
        let (Some(heard), Some(note)) = (heard, taken.or(next)) else { return Outcome::Unchanged };
        let midi = fitted.note(note).midi();
        if taken.is_some() {
            self.attempts.pop();
        }
        // A note that began on its pitch has drifted, but one that ends further off only brushed it on the way.
        let is_right = is_right(&heard, midi) || (taken.is_some() && heard.midi.abs_diff(midi) == 1);
        self.add(note, is_right, &heard);
        match (is_right, taken) {
            (true, Some(_)) => Outcome::Unchanged,
            (true, None) => Outcome::Right(note),
            (false, _) => Outcome::Wrong(note),
        }
    }

    pub fn is_sounding(&self) -> bool {
        self.taken.is_some()
    }

    fn add(&mut self, note: usize, is_right: bool, heard: &HeardNote) {
        let is_first = self.attempts.last().is_none_or(|last| last.note != note || last.role == Role::Extra);
        let role = match (is_first, is_right) {
            (true, true) => Role::Right,
            (true, false) => Role::Wrong,
            (false, _) => Role::Retry,
        };
        self.attempts.push(Attempt::new(note, role, heard, None));
    }
}
