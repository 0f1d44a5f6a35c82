//! Chords, ornaments and expression.

use super::Builder;
use crate::{
    message::words,
    pitch::Pitch,
    song::{Beats, MAX_NOTES, Marked, Marking, Note, Sign, Span},
    text::tidy,
};

/// Longer words are a paragraph, which no line of music has room for.
const LONGEST_WORDS: usize = 80;
/// Enough for a cadenza of grace notes, or a chord on every beat of a long note.
const MOST_ON_A_NOTE: usize = 48;
const MOST_IN_A_SONG: usize = MAX_NOTES;

impl Builder {
    /// Sets a marking on the note or rest with this index, which may be still to come. A chord's delay may reach past
    /// that note, and it then goes to the one that is sounding by then.
    pub fn mark(&mut self, note: usize, marking: Marking) {
        if self.song.markings.len() == MOST_IN_A_SONG {
            self.warn_of_too_many(Span::default());
        } else if let Some(marking) = cleaned(marking) {
            self.follow_interludes(note, &marking);
            self.song.markings.push(Marked { note: note as u32, marking });
        }
    }

    /// Sets a marking where it stands, between two sounds: on the last if it follows its note, and else on the next.
    pub fn mark_here(&mut self, marking: Marking) {
        if let Some(note) = self.count().checked_sub(marking.follows_note().into()) {
            self.mark(note, marking);
        }
    }

    /// Sets a marking on the last sound, which may be printed as several tied notes.
    pub fn mark_last(&mut self, marking: Marking) {
        match self.last_sound {
            Some(first) if !marking.follows_note() => self.mark(first, marking),
            _ => self.mark_here(marking),
        }
    }

    /// Words for the pace or mood: of the whole song before its first note, and from the next note after that.
    pub fn expression(&mut self, text: &str) {
        if self.struck > 0 {
            return self.mark_here(Marking::Words(text.into()));
        }
        let earlier = self.song.expression.take().filter(|earlier| earlier != text.trim()).unwrap_or_default();
        self.song.expression = shortened(&format!("{earlier} {text}")).map(String::from);
    }

    fn follow_interludes(&mut self, note: usize, marking: &Marking) {
        match (marking, self.interludes.last_mut()) {
            (Marking::OpensInterlude, _) => self.interludes.push(note..note),
            (Marking::ClosesInterlude, Some(last)) => last.end = note + 1,
            _ => {}
        }
    }

    /// Whether the note with this index is in an introduction or interlude that has been closed.
    pub fn is_in_interlude(&self, note: usize) -> bool {
        let started = self.interludes.partition_point(|interlude| interlude.start <= note);
        self.interludes[..started].last().is_some_and(|interlude| interlude.contains(&note))
    }

    /// Puts the markings in the order of print, each on its own note and none twice.
    pub(super) fn settle_markings(&mut self) {
        if self.song.markings.is_empty() {
            return;
        }
        let notes = &self.song.notes;
        let mut all = std::mem::take(&mut self.song.markings);
        move_late_chords(&mut all, notes);
        let count = notes.len();
        let is_late_chord = |marked: &Marked| marked.note as usize >= count && marked.marking.is_chord();
        if all.iter().any(is_late_chord) {
            let problem = words!("chords that come after this last note are left out", "最后一个音之后的和弦已略去");
            let hint = words!("write each chord before its note", "请把和弦写在对应的音符前面");
            self.warn("unplaced-chords", notes[count - 1].span, || (problem, hint));
        }
        all.retain_mut(|marked| keep_within(marked, count));
        all.sort_by_key(|marked| (marked.note, rank(&marked.marking), marked.marking.delay()));
        if all.array_windows().all(|[marked, next]| marked.note < next.note) {
            self.song.markings = all;
            return;
        }
        let mut kept: Vec<Marked> = Vec::with_capacity(all.len());
        for marked in all {
            let mut on_its_note = kept.iter().rev().take_while(|other| other.note == marked.note);
            let may_recur = matches!(marked.marking, Marking::GraceBefore(_) | Marking::GraceAfter(_));
            if on_its_note.clone().count() == MOST_ON_A_NOTE {
                self.warn_of_too_many(self.song.notes[marked.note as usize].span);
            } else if may_recur || on_its_note.all(|other| other.marking != marked.marking) {
                kept.push(marked);
            }
        }
        self.song.markings = kept;
    }

    pub fn unknown_chord(&mut self, span: Span) {
        let problem = words!("this chord symbol was not understood, and is left out", "无法识别这个和弦记号，已略去");
        let hint = words!("the melody is whole without it", "不影响主旋律");
        self.warn("unknown-chord", span, || (problem, hint));
    }

    fn warn_of_too_many(&mut self, span: Span) {
        let problem = words!(
            "there are too many chords, grace notes and other marks, and some are left out",
            "和弦、倚音等记号太多，已略去一部分"
        );
        let hint = words!(
            "give a note at most {MOST_ON_A_NOTE}, and a song at most 1,000,000",
            "每个音最多 {MOST_ON_A_NOTE} 个，全曲最多 1,000,000 个"
        );
        self.warn("too-many-marks", span, || (problem, hint));
    }
}

fn cleaned(marking: Marking) -> Option<Marking> {
    match marking {
        Marking::Chord { chord, delay } => {
            Some(Marking::Chord { chord: chord.moved(pitch_class), delay: delay.max(Beats::ZERO) })
        }
        Marking::GraceBefore(pitch) | Marking::GraceAfter(pitch) if !(0..=127).contains(&pitch.midi()) => None,
        // A printed `Fine` that nothing obeys would mislead.
        Marking::Words(text) if !Sign::in_words(&text).is_empty() => None,
        Marking::Words(text) => shortened(&text).map(Marking::Words),
        other => Some(other),
    }
}

/// In one octave, so that equal chords compare as equal, and with no more than a double sharp or flat.
fn pitch_class(pitch: Pitch) -> Pitch {
    let pitch = pitch.simplified();
    Pitch::new(pitch.letter() as i32, pitch.alter(), 4)
}

fn shortened(text: &str) -> Option<Box<str>> {
    let mut text = tidy(text).split_whitespace().collect::<Vec<_>>().join(" ");
    if text.chars().count() > LONGEST_WORDS {
        text = text.chars().take(LONGEST_WORDS - 1).chain(['…']).collect();
    }
    (!text.is_empty()).then(|| text.into())
}

/// Gives each chord to the note that is sounding when it changes.
fn move_late_chords(markings: &mut [Marked], notes: &[Note]) {
    // When each note ends. Most songs never need it.
    let ends = std::cell::LazyCell::new(|| {
        let mut now = Beats::ZERO;
        let end_of = |note: &Note| {
            now += note.length();
            now
        };
        notes.iter().map(end_of).collect::<Vec<_>>()
    });
    for marked in markings {
        let Marking::Chord { delay, .. } = &mut marked.marking else { continue };
        let index = marked.note as usize;
        let Some(note) = notes.get(index).filter(|note| *delay >= note.length()) else { continue };
        let time = ends[index] - note.length() + *delay;
        let sounding = ends.partition_point(|&end| end <= time);
        marked.note = sounding as u32;
        *delay = time - ends[sounding - 1];
    }
}

/// Moves what stands after the last note onto it, and says whether it has a place there.
fn keep_within(marked: &mut Marked, notes: usize) -> bool {
    if marked.note as usize >= notes {
        marked.note = notes.saturating_sub(1) as u32;
        match marked.marking {
            Marking::Chord { .. } | Marking::OpensInterlude => return false,
            Marking::GraceBefore(pitch) => marked.marking = Marking::GraceAfter(pitch),
            _ => {}
        }
    }
    true
}

/// Its place among the markings of one note, from the left.
fn rank(marking: &Marking) -> u8 {
    match marking {
        Marking::OpensInterlude => 0,
        Marking::Words(_) => 1,
        Marking::Dynamic(_) => 2,
        Marking::Chord { .. } => 3,
        Marking::GraceBefore(_) => 4,
        Marking::Accent => 5,
        Marking::Staccato => 6,
        Marking::Fermata => 7,
        Marking::GraceAfter(_) => 8,
        Marking::Breath => 9,
        Marking::ClosesInterlude => 10,
    }
}
