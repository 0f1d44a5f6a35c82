//! Noticing that a take is right, but on another harmonica or in another octave.

use super::{Marks, advice::action, shift::shift_of};
use crate::{
    Allow, Harp, HarpKey, Lang, Remedy,
    message::{Message, words},
};

impl Harp {
    /// The key of the instrument that is so many semitones from this one, give or take octaves.
    pub(super) fn key_at(&self, semitones: i32) -> HarpKey {
        HarpKey::all().find(|key| (key.one().midi() - self.one() - semitones) % 12 == 0).unwrap_or(self.key())
    }
}

pub(super) fn other_key(key: HarpKey) -> Message {
    Message::new("other-key", words!("this sounds like a harmonica in {key}", "听起来像是{key}调的口琴")).with_hint(
        words!("if yours is in {key}, choose that key", "如果你的琴是{key}调，请选择这个调")
            .offering(Remedy::UseKey(key)),
    )
}

impl Marks<'_> {
    /// A warning if the take is the song in another key or octave.
    pub fn warning(&self) -> Option<Message> {
        let song: Vec<i32> =
            (self.attempted.start..self.notes.len()).map(|note| self.fitted.note(note).midi()).collect();
        // A coach marks each note as it comes, and so against the song as it is written.
        let shift = if self.shift == 0 { shift_of(&song, &self.heard) } else { self.shift };
        if shift == 0 {
            return None;
        }
        if shift % 12 != 0 {
            return Some(other_key(self.fitted.harp.key_at(shift)));
        }
        let (way, chinese) = if shift > 0 { ("high", "高") } else { ("low", "低") };
        let first =
            self.fitted.harp.hole_for(*song.first()?, Allow::All).map(|hole| action(hole, false)).unwrap_or_default();
        let english_first = first.get(Lang::English);
        let chinese_first = first.get(Lang::Chinese);
        let problem = words!("the tune is right, but an octave too {way}", "旋律是对的，但{chinese}了八度");
        Some(
            Message::new("other-octave", problem)
                .with_hint(words!("to start, {english_first}", "第一个音应该{chinese_first}")),
        )
    }
}
