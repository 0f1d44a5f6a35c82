//! Which heard note was meant as which note of a song that keeps its beat: the pairs, in order, that gain the most.
//!
//! A later note can show that an earlier one was meant otherwise, as when the player is behind by a whole note.

use std::ops::Range;

use super::attempt::is_right;
use crate::HeardNote;

/// Seconds by which a note may be early and still be a try at that note.
pub(super) const EARLIEST: f64 = 0.35;
/// The right note may be this late, or later if it is long. A wrong one must start while the note is due, or as near as
/// an early one.
pub(super) const LATEST: f64 = 0.8;
/// A right note gains more than a wrong one, but less than two, so that one slip does not shift the notes around it.
const RIGHT_GAIN: f64 = 3.0;
const WRONG_GAIN: f64 = 2.0;
/// A pair loses this much for being a second off the beat, and no more for being further.
const OFF_BEAT_LOSS: f64 = 1.0;

/// A note that is to be played.
#[derive(Clone, Debug)]
pub(super) struct Target {
    pub note: usize,
    pub midi: i32,
    pub time: Range<f64>,
}

impl Target {
    /// When it is too late to start it.
    pub fn deadline(&self) -> f64 {
        self.time.end.max(self.time.start + LATEST)
    }

    fn gain(&self, heard: &HeardNote) -> Option<f64> {
        let off = heard.start - self.time.start;
        let loss = OFF_BEAT_LOSS * off.abs().min(1.0);
        if is_right(heard, self.midi) {
            return Some(RIGHT_GAIN - loss);
        }
        (off < EARLIEST || heard.start < self.time.end).then_some(WRONG_GAIN - loss)
    }
}

/// Indexes of a heard note and a target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub heard: usize,
    pub target: usize,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    pair: Pair,
    before: Option<usize>,
}

/// Some pairs, by the last of their links.
#[derive(Clone, Copy, Debug, Default)]
struct Chain {
    gain: f64,
    last: Option<usize>,
}

/// For each count of targets from `first` on, the best chain within that many.
#[derive(Clone, Debug, Default)]
struct Row {
    first: usize,
    chains: Vec<Chain>,
}

impl Row {
    fn within(&self, targets: usize) -> Chain {
        self.chains.get(targets.saturating_sub(self.first)).or(self.chains.last()).copied().unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pairing {
    links: Vec<Link>,
    /// Without the latest heard note, and with it.
    settled: Row,
    latest: Row,
}

impl Pairing {
    /// Takes the heard note with that index, in place of what it was told of that one before.
    pub fn try_note(&mut self, targets: &[Target], index: usize, heard: &HeardNote) {
        let first = targets.partition_point(|target| target.deadline() < heard.start).max(self.settled.first);
        let end = targets.partition_point(|target| target.time.start - EARLIEST <= heard.start);
        let mut best = self.settled.within(first);
        self.latest = Row { first, chains: vec![best] };
        for (target, due) in targets.iter().enumerate().take(end).skip(first) {
            let unpaired = self.settled.within(target + 1);
            if unpaired.gain > best.gain {
                best = unpaired;
            }
            let before = self.settled.within(target);
            if let Some(gain) = due.gain(heard).map(|gain| before.gain + gain).filter(|&gain| gain > best.gain) {
                best = Chain { gain, last: Some(self.links.len()) };
                self.links.push(Link { pair: Pair { heard: index, target }, before: before.last });
            }
            self.latest.chains.push(best);
        }
    }

    /// The latest note will not change again.
    pub fn settle(&mut self) {
        self.settled = self.latest.clone();
    }

    /// The latest note was none after all.
    pub fn withdraw(&mut self) {
        self.latest = self.settled.clone();
    }

    pub fn pairs(&self) -> Vec<Pair> {
        let last = self.latest.within(usize::MAX).last;
        let links = std::iter::successors(last, |&link| self.links[link].before);
        let mut pairs: Vec<Pair> = links.map(|link| self.links[link].pair).collect();
        pairs.reverse();
        pairs
    }
}
