//! Faults of less than a semitone: a choked note, a bend that is too shallow or too deep, and a reed that is out of tune.
//!
//! All are in cents against the instrument's own tuning, since a whole harmonica may be well off A440.

use std::collections::BTreeMap;

use super::{Marks, Verdict, advice::action};
use crate::{
    Hole, Lang, Technique,
    message::{Words, words},
    statistics::median,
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
/// One flat note is more likely the player's doing than the reed's.
const FEWEST_PLAYINGS: usize = 2;

/// What to say if a note on the right hole is so many cents flat that it has been choked.
pub(super) fn choked(hole: Hole, flat: i32) -> Option<Words> {
    let number = hole.number;
    (CHOKED_CENTS..=DEEPEST_CHOKE_CENTS).contains(&flat).then(|| {
        words!(
            "hole {number} is the right one, but the note is choked and {flat} cents flat; breathe more gently, with \
            your tongue low and your throat open as in a yawn",
            "第{number}孔没找错，但音被憋住了，低了 {flat} 音分；气息放轻，舌头放平，喉咙像打哈欠那样打开"
        )
    })
}

/// One playing of a reed, in cents.
struct Playing {
    above: i32,
    dip: i32,
}

fn usual(playings: &[Playing]) -> i32 {
    median(playings.iter().map(|playing| playing.above)).unwrap_or_default()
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
        let is_the_reeds_fault = self.mistuned.contains_key(&self.fitted.note(note).midi());
        choked(hole, -self.cents_above(heard, note)).filter(|_| !is_the_reeds_fault)
    }

    fn is_unbent(&self, note: usize) -> bool {
        self.hole(note).is_some_and(|hole| !matches!(hole.technique, Technique::Bend(_) | Technique::Over))
    }

    /// A note that starts well and is then choked is heard as two, like a bend. The second is no extra note.
    pub(super) fn join_sagging_notes(&mut self) {
        for (stray, place) in std::mem::take(&mut self.strays) {
            let sagged = self.heard[stray];
            let note = place.checked_sub(1).filter(|&note| self.is_unbent(note));
            let held = note.and_then(|note| self.notes[note].heard).filter(|&held| held + 1 == stray);
            match held.map(|held| &mut self.heard[held]) {
                Some(held) if held.midi == sagged.midi + 1 && held.end >= sagged.start => {
                    held.dip = held.cents - (sagged.cents - 100);
                    held.cents = (sagged.cents - 100).max(-DEEPEST_CHOKE_CENTS);
                }
                _ => self.strays.push((stray, place)),
            }
        }
    }

    /// A choked note, or a flat reed, may have been named after the semitone below. Its hole was the right one.
    pub(super) fn accept_flat_notes(&mut self) {
        for note in self.attempted.clone() {
            let Some(heard) = self.notes[note].heard else { continue };
            if self.is_unbent(note) && (-DEEPEST_CHOKE_CENTS..0).contains(&self.cents_above(heard, note)) {
                self.notes[note].verdict = Verdict::Right;
            }
        }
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

    pub(super) fn is_beside_failed_bend(&self, note: usize) -> bool {
        [note.checked_sub(2), Some(note + 2)].into_iter().flatten().any(|held| {
            let bend = held.midpoint(note);
            let is_on_one_reed = self.hole(held).is_some() && self.hole(held) == self.hole(note);
            is_on_one_reed && self.notes[bend].heard.is_none() && self.intonation(bend).is_some()
        })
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
        let mut reeds = BTreeMap::<i32, Vec<Playing>>::new();
        for (note, mark) in self.notes.iter().enumerate() {
            let Some(heard) = mark.heard.filter(|_| self.is_unbent(note)) else { continue };
            let playing = Playing { above: self.cents_above(heard, note), dip: self.heard[heard].dip };
            if playing.above.abs() <= DEEPEST_CHOKE_CENTS {
                reeds.entry(self.fitted.note(note).midi()).or_default().push(playing);
            }
        }
        if reeds.len() < FEWEST_REEDS {
            return;
        }
        // Each reed has one say, however often it was played.
        self.tuning = median(reeds.values().map(|playings| usual(playings))).unwrap_or_default();
        for (midi, playings) in reeds {
            let above = usual(&playings);
            let is_always_so = playings.iter().all(|playing| (playing.above - above).abs() <= STEADY_SPREAD_CENTS);
            let dip = median(playings.iter().map(|playing| playing.dip)).unwrap_or_default();
            let is_steady = playings.len() >= FEWEST_PLAYINGS && is_always_so && dip <= STEADY_DIP_CENTS;
            if is_steady && (above - self.tuning).abs() >= MISTUNED_CENTS {
                self.mistuned.insert(midi, above - self.tuning);
            }
        }
    }

    pub(super) fn reeds_out_of_tune(&self) -> impl Iterator<Item = Words> {
        self.mistuned.iter().filter_map(|(&midi, &cents)| {
            let reed = action(self.hole_sounding(midi, None)?, false);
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
