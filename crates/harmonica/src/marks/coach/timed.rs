//! A song that goes on at its own pace.

use super::{
    attempt::{Attempt, Role, is_right},
    pairing::{EARLIEST, LATEST, Pair, Pairing, Target},
};
use crate::HeardNote;

/// Seconds after a note's end at which it is called missed, though a player who is far behind may still play it.
const GRACE: f64 = 0.25;
/// Seconds that the listener may take to tell of a note.
const TELLING: f64 = 0.15;
/// A wrong note on the beat was the try, and the right one that comes later than this its correction.
const CORRECTION: f64 = 0.15;

#[derive(Clone, Debug, Default)]
pub(super) struct Timed {
    /// The notes that have a hole.
    targets: Vec<Target>,
    /// When the last note is over, whether or not it has one.
    end: f64,
    has_rhythm: bool,
    heard: Vec<HeardNote>,
    /// Whether the last of those is still going on.
    is_sounding: bool,
    pairing: Pairing,
    pairs: Vec<Pair>,
}

impl Timed {
    pub fn new(targets: Vec<Target>, end: f64, has_rhythm: bool) -> Self {
        Self { targets, end, has_rhythm, ..Self::default() }
    }

    pub fn start(&mut self, heard: HeardNote) {
        if std::mem::replace(&mut self.is_sounding, true) {
            self.heard.pop();
        }
        self.pairing.try_note(&self.targets, self.heard.len(), &heard);
        self.heard.push(heard);
        self.pairs = self.pairing.pairs();
    }

    pub fn end(&mut self, heard: Option<HeardNote>) {
        let began_right = self.latest().filter(|&(_, is_right)| is_right && self.is_sounding);
        match (heard, began_right) {
            // A note that began on its pitch has only drifted from it.
            (Some(heard), Some((target, _))) if heard.midi.abs_diff(target.midi) == 1 => {
                let cents = heard.cents + 100 * (heard.midi - target.midi);
                self.start(HeardNote { midi: target.midi, cents, ..heard });
            }
            (Some(heard), _) => self.start(heard),
            // The right pitch at the right time was a note, however brief or faint.
            (None, Some(_)) => {}
            (None, None) if self.is_sounding => {
                self.heard.pop();
                self.pairing.withdraw();
                self.pairs = self.pairing.pairs();
            }
            (None, None) => {}
        }
        self.pairing.settle();
        self.is_sounding = false;
    }

    /// What the last heard note is taken for, and whether it was that.
    pub fn latest(&self) -> Option<(&Target, bool)> {
        let pair = self.pairs.last().filter(|pair| pair.heard + 1 == self.heard.len())?;
        let target = &self.targets[pair.target];
        Some((target, is_right(&self.heard[pair.heard], target.midi)))
    }

    /// The first note that has not gone by.
    pub fn open(&self, now: f64) -> Option<usize> {
        self.targets.get(self.targets.partition_point(|target| target.time.end + GRACE < now)).map(|target| target.note)
    }

    /// The last note, if it has not been played.
    fn awaited(&self) -> Option<&Target> {
        let is_played = self.pairs.last().is_some_and(|pair| pair.target + 1 == self.targets.len());
        self.targets.last().filter(|_| !is_played)
    }

    pub fn is_over(&self, now: f64) -> bool {
        now > self.end + GRACE && self.awaited().is_none_or(|last| now > last.time.start + LATEST + TELLING)
    }

    /// Whether a note is rather for the next round, which opens with `first`.
    pub fn is_past(&self, heard: &HeardNote, first: &Target) -> bool {
        let last_start = self.targets.last().map_or(f64::MIN, |last| last.time.start);
        let unplayed = &self.targets[self.pairs.last().map_or(0, |pair| pair.target + 1)..];
        let is_wanted = unplayed.first().is_some_and(|next| next.midi == heard.midi && heard.start < next.deadline());
        // Quick notes of one pitch can be told apart only by counting them.
        let is_last = |last: &Target| last.midi == heard.midi && heard.start < last.time.start + GRACE;
        let is_due = self.heard.len() < self.targets.len() && self.targets.last().is_some_and(is_last);
        if is_due || (is_wanted && first.midi != heard.midi) {
            return false;
        }
        // Someone who is behind the beat is still in this round when the next has begun.
        let lag = self.pairs.last().filter(|_| !unplayed.is_empty()).map_or(0.0, |&pair| self.late(pair));
        heard.start - lag > (first.time.start - EARLIEST).max(last_start.midpoint(first.time.start))
    }

    fn late(&self, pair: Pair) -> f64 {
        self.heard[pair.heard].start - self.targets[pair.target].time.start
    }

    /// A wrong note that is still going on has none yet, since it may bend into the right one.
    pub fn attempts(&self) -> Vec<Attempt> {
        let is_undecided = self.is_sounding && !self.latest().is_some_and(|(_, is_right)| is_right);
        let mut attempts = Vec::new();
        let mut pairs = self.pairs.iter().copied().peekable();
        let mut is_correcting = false;
        for (index, heard) in self.heard[..self.heard.len() - usize::from(is_undecided)].iter().enumerate() {
            let own = pairs.next_if(|pair| pair.heard == index);
            let is_corrected = own.is_none() && pairs.peek().is_some_and(|&next| self.is_corrected(index, next));
            let tried = if is_corrected { pairs.peek().map(|next| Pair { heard: index, ..*next }) } else { own };
            let Some(tried) = tried else {
                attempts.extend(self.extra(heard));
                continue;
            };
            let target = &self.targets[tried.target];
            let role = match is_right(heard, target.midi) {
                _ if is_correcting => Role::Retry,
                true => Role::Right,
                false => Role::Wrong,
            };
            attempts.push(Attempt::new(target.note, role, heard, self.has_rhythm.then(|| self.late(tried))));
            is_correcting = is_corrected;
        }
        attempts
    }

    /// Whether a heard note with no pair of its own was the first try at the target of the `next`.
    fn is_corrected(&self, index: usize, next: Pair) -> bool {
        let target = &self.targets[next.target];
        let off = (self.heard[index].start - target.time.start).abs();
        let is_mended = !is_right(&self.heard[index], target.midi) && is_right(&self.heard[next.heard], target.midi);
        next.heard == index + 1 && is_mended && self.late(next) > CORRECTION && off < self.late(next).min(EARLIEST)
    }

    /// Finding the first hole during the count-in is no fault, and nor is what follows the end.
    fn extra(&self, heard: &HeardNote) -> Option<Attempt> {
        let before = self.targets.partition_point(|target| target.time.start <= heard.start).checked_sub(1)?;
        (heard.start < self.end).then(|| Attempt::new(self.targets[before].note, Role::Extra, heard, None))
    }
}
