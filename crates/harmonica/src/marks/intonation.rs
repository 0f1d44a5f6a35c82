//! Faults of less than a semitone: a choked note, a bend that is too shallow or too deep, and a reed that is out of tune.
//!
//! All are in cents against the instrument's own tuning, since a whole harmonica may be well off A440.

use std::collections::BTreeMap;

use super::{Marks, advice::action};
use crate::{
    HeardNote, Hole, Lang, Technique,
    message::{Words, words},
};

/// From here a note sounds flat to anyone.
const CHOKED_CENTS: i32 = 35;
/// A note that is further down than this may as well be the reed a semitone below.
const DEEPEST_CHOKE_CENTS: i32 = 80;
/// A bend within this of its target is good playing.
const BEND_LEEWAY_CENTS: i32 = 30;
/// A held note that dips by this much was an attempt to bend it.
const ATTEMPT_CENTS: i32 = 20;
/// A reed that is always this far from the rest wants tuning. Makers leave some up to 15 off on purpose.
const MISTUNED_CENTS: i32 = 25;
/// A reed is that steady within a note, and from one to the next. A player who chokes it is not.
const STEADY_DIP_CENTS: i32 = 5;
const STEADY_SPREAD_CENTS: i32 = 12;
/// With fewer reeds than this there is no telling the instrument's tuning from one reed's fault.
const FEWEST_REEDS: usize = 3;

fn median(mut values: Vec<i32>) -> i32 {
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or_default()
}

/// Cents by which the instrument is sharp: the median over its reeds, however often each was played.
fn tuning_of(heard: &[HeardNote]) -> i32 {
    let mut reeds = BTreeMap::<i32, Vec<i32>>::new();
    for note in heard {
        reeds.entry(note.midi).or_default().push(note.cents);
    }
    if reeds.len() < FEWEST_REEDS { 0 } else { median(reeds.into_values().map(median).collect()) }
}

impl Marks<'_> {
    /// Cents by which a heard note lies above a note of the song.
    fn cents_above(&self, heard: usize, note: usize) -> i32 {
        let heard = &self.heard[heard];
        100 * (heard.midi - self.fitted.note(note).midi()) + heard.cents - self.tuning
    }

    /// What to say of a note that was tried on the right hole, but came out at another pitch.
    pub(super) fn intonation(&self, note: usize) -> Option<Words> {
        let hole = self.hole(note)?;
        match hole.technique {
            Technique::Bend(semitones) => self.bend_fault(note, hole, 100 * i32::from(semitones)),
            _ => self.choke(note, hole),
        }
    }

    fn choke(&self, note: usize, hole: Hole) -> Option<Words> {
        let heard = self.notes[note].heard.filter(|&heard| self.heard[heard].second.is_none())?;
        let flat = -self.cents_above(heard, note);
        let is_choked =
            (CHOKED_CENTS..=DEEPEST_CHOKE_CENTS).contains(&flat) && !self.mistuned.contains_key(&hole.midi());
        let number = hole.number;
        is_choked.then(|| {
            words!(
                "hole {number} is the right one, but the note is choked and {flat} cents flat; breathe more gently, \
                with your tongue low and your throat open as in a yawn",
                "第{number}孔没找错，但音被憋住了，低了 {flat} 音分；气息放轻，舌头放平，喉咙像打哈欠那样打开"
            )
        })
    }

    fn bend_fault(&self, note: usize, hole: Hole, depth: i32) -> Option<Words> {
        let above = match self.notes[note].heard {
            Some(heard) => self.cents_above(heard, note),
            None => self.dip_towards(note, hole)?,
        };
        let number = hole.number;
        let reached = (depth - above).max(0);
        if (BEND_LEEWAY_CENTS..=depth + BEND_LEEWAY_CENTS).contains(&above) {
            return Some(words!(
                "bend further: hole {number} went down {reached} cents of {depth}",
                "压音还不够：第{number}孔压低了 {reached} 音分，需要 {depth} 音分"
            ));
        }
        (BEND_LEEWAY_CENTS..DEEPEST_CHOKE_CENTS).contains(&-above).then(|| {
            words!(
                "bend less: hole {number} went down {reached} cents, and {depth} is enough",
                "压音过头了：第{number}孔压低了 {reached} 音分，{depth} 音分就够了"
            )
        })
    }

    pub(super) fn follows_failed_bend(&self, note: usize) -> bool {
        let Some(held) = note.checked_sub(2) else { return false };
        let bend = held + 1;
        self.hole(held) == self.hole(note) && self.notes[bend].heard.is_none() && self.intonation(bend).is_some()
    }

    /// Cents above a bend that was not heard, to which a note beside it on the same reed came down.
    fn dip_towards(&self, note: usize, hole: Hole) -> Option<i32> {
        [note.checked_sub(1), Some(note + 1)].into_iter().flatten().find_map(|beside| {
            self.hole(beside).filter(|other| (other.number, other.breath) == (hole.number, hole.breath))?;
            let heard = self.notes[beside].heard?;
            let dip = self.heard[heard].dip;
            (dip >= ATTEMPT_CENTS).then(|| self.cents_above(heard, note) - dip)
        })
    }

    /// Finds the instrument's tuning and the reeds that were steadily off it, once the notes have been marked.
    pub(super) fn measure_tuning(&mut self) {
        self.tuning = tuning_of(&self.heard);
        let mut reeds = BTreeMap::<i32, Vec<(i32, i32)>>::new();
        for (note, mark) in self.notes.iter().enumerate() {
            let is_unbent =
                self.hole(note).is_some_and(|hole| !matches!(hole.technique, Technique::Bend(_) | Technique::Over));
            let Some(heard) = mark.heard.filter(|_| is_unbent) else { continue };
            let cents = self.cents_above(heard, note);
            if cents.abs() <= DEEPEST_CHOKE_CENTS {
                reeds.entry(self.fitted.note(note).midi()).or_default().push((cents, self.heard[heard].dip));
            }
        }
        if reeds.len() < FEWEST_REEDS {
            return;
        }
        for (midi, playings) in reeds {
            let (all_cents, dips): (Vec<i32>, Vec<i32>) = playings.into_iter().unzip();
            let cents = median(all_cents.clone());
            let is_always_so = all_cents.iter().all(|each| (each - cents).abs() <= STEADY_SPREAD_CENTS);
            if cents.abs() >= MISTUNED_CENTS && is_always_so && median(dips) <= STEADY_DIP_CENTS {
                self.mistuned.insert(midi, cents);
            }
        }
    }

    pub(super) fn reeds_out_of_tune(&self) -> impl Iterator<Item = Words> {
        self.mistuned.iter().filter_map(|(&midi, &cents)| {
            let reed = action(self.fitted.harp.hole_near(midi, None)?, false);
            let english = reed.get(Lang::English);
            let chinese = reed.get(Lang::Chinese);
            let size = cents.abs();
            let (way, chinese_way) = if cents < 0 { ("flat", "低") } else { ("sharp", "高") };
            Some(words!(
                "{english} is steadily {size} cents {way} beside the other notes; if it stays so when you breathe \
                gently, its reed needs cleaning or tuning",
                "{chinese}的音总是比别的音偏{chinese_way} {size} 音分；如果放轻气息还是这样，就是簧片需要清理或调音了"
            ))
        })
    }
}
