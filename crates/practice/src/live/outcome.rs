//! How a round went.

use std::{collections::BTreeMap, ops::Range};

use reedout_harmonica::{Coach, Lang, Marks, Verdict};

use super::News;
use crate::{Report, course::Goal};

/// Notes. A longer loop would no longer be practice of the weak spot.
const WIDEST_LOOP: usize = 24;
/// With more bars than this to practise, the whole song wants practice, and a phone has no room for their buttons.
const MOST_WEAK_BARS: usize = 8;
/// A clean round may have one slip in twenty notes, since the listener makes some too.
const CLEAN_SCORE: u8 = 95;
/// One note in this many may be too short, since a falter in the breath is heard as the note's end.
const NOTES_FOR_A_SHORT_ONE: usize = 4;

/// What a round is of.
pub(super) struct Exercise {
    pub notes: Vec<Played>,
    pub goal: Option<Goal>,
    pub lang: Lang,
}

pub(super) struct Played {
    pub midi: i32,
    pub jianpu: String,
}

impl Exercise {
    pub fn outcome(&self, coach: &Coach, short_notes: usize, again: bool) -> News {
        let marks = coach.marks();
        // In the wrong key every note is wrong, and there is only one thing to say.
        let (mut advice, offer) = match marks.warning().map(|warning| Report::of(&warning, self.lang)) {
            Some(warning) => ([warning.message].into_iter().chain(warning.hint).collect(), warning.offer),
            None => (marks.advice(self.lang), None),
        };
        let steps = if offer.is_some() { BTreeMap::new() } else { self.steps(&marks) };
        let is_too_short = short_notes > marks.attempted().len() / NOTES_FOR_A_SHORT_ONE;
        if is_too_short {
            advice.insert(0, self.too_short(short_notes));
        }
        let finished = coach.next().is_none();
        let heard = marks.notes().iter().any(|mark| mark.heard.is_some());
        let is_whole = finished && heard && marks.attempted() == marks.asked();
        News::Done {
            finished,
            score: marks.score(),
            played: marks.attempted().len(),
            notes: marks.asked().len(),
            summary: marks.summary(self.lang),
            counts: marks.counts(self.lang),
            advice,
            offer: offer.map(|offer| *offer),
            weakest: weakest(&marks).map(|notes| [notes.start, notes.end]),
            spots: spots(&marks),
            heard,
            clean: is_whole && marks.score() >= CLEAN_SCORE,
            passed: self.goal.map(|goal| is_whole && marks.score() >= goal.pass && !is_too_short),
            lag: marks.lag().map(|lag| (1000.0 * lag).round() as i32),
            steps,
            again,
        }
    }

    fn too_short(&self, count: usize) -> String {
        match (self.lang, count) {
            (Lang::Chinese, _) => format!("有 {count} 个音不够长；气息放轻，才能撑得久"),
            (_, 1) => "a note was too short; a gentler breath lasts longer".to_owned(),
            _ => format!("{count} notes were too short; a gentler breath lasts longer"),
        }
    }

    /// A note that was left out says nothing about how well the player knows its hole.
    fn steps(&self, marks: &Marks) -> BTreeMap<String, [u32; 2]> {
        let mut steps = BTreeMap::<String, [u32; 2]>::new();
        for (note, mark) in marks.notes().iter().enumerate().filter(|(_, mark)| mark.heard.is_some()) {
            let before = if note == marks.attempted().start { note } else { note - 1 };
            let step = format!("{}>{}", self.notes[before].jianpu, self.notes[note].jianpu);
            let [wrong, tried] = steps.entry(step).or_default();
            *wrong += u32::from(mark.verdict == Verdict::Wrong);
            *tried += 1;
        }
        steps
    }
}

/// The worst bar, and the next worst if they are near it.
fn weakest(marks: &Marks) -> Option<Range<usize>> {
    marks.weakest().into_iter().reduce(|worst, other| {
        let both = worst.start.min(other.start)..worst.end.max(other.end);
        if both.len() <= WIDEST_LOOP { both } else { worst }
    })
}

/// The weak bars, with neighbours joined.
fn spots(marks: &Marks) -> Vec<[usize; 2]> {
    let mut bars = marks.weak_bars();
    bars.truncate(MOST_WEAK_BARS);
    bars.sort_by_key(|bar| bar.start);
    let mut spots: Vec<[usize; 2]> = Vec::new();
    for bar in bars {
        match spots.last_mut() {
            Some([start, end]) if *end == bar.start && bar.end - *start <= WIDEST_LOOP => *end = bar.end,
            _ => spots.push([bar.start, bar.end]),
        }
    }
    spots
}
