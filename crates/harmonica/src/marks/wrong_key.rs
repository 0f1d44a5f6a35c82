//! Noticing that a take is right, but on another harmonica or in another octave.

use super::{Marks, advice::action, shift::shift_of};
use crate::{
    Allow, Harp, HarpKey, HeardNote, Lang, Remedy,
    message::{Message, Words, words},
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
        let shift = if self.is_coached { self.unfollowed_shift() } else { self.shift };
        if shift == 0 {
            return None;
        }
        let first = self.attempted.clone().find_map(|note| self.fitted.note(note).hole());
        let start = first.map(|hole| {
            let first = action(hole, false);
            let english = first.get(Lang::English);
            let chinese = first.get(Lang::Chinese);
            words!("to start, {english}", "第一个音应该{chinese}")
        });
        if shift % 12 != 0 {
            let key = self.fitted.harp.key_at(shift);
            let is_on_this_harp =
                |note: &HeardNote| self.fitted.harp.hole_for(note.midi + self.shift, Allow::Plain).is_some();
            return Some(match start.filter(|_| self.heard.iter().all(is_on_this_harp)) {
                Some(start) => other_hole_or_key(&start, key),
                None => other_key(key),
            });
        }
        let (way, chinese_way) = if shift > 0 { ("high", "高") } else { ("low", "低") };
        let (far, chinese_far) = if shift.abs() > 12 { ("two octaves", "两个") } else { ("an octave", "") };
        let problem =
            words!("the tune is right, but {far} too {way}", "旋律是对的，但{chinese_way}了{chinese_far}八度");
        let warning = Message::new("other-octave", problem);
        Some(match start {
            Some(start) => warning.with_hint(start),
            None => warning,
        })
    }

    /// A coach marks each note as it comes, and so against the song as it is written.
    fn unfollowed_shift(&self) -> i32 {
        let song: Vec<i32> = (self.attempted.start..self.asked.end).map(|note| self.fitted.note(note).midi()).collect();
        shift_of(&song, &self.heard)
    }
}

/// Many tunes can be played from more than one hole, and then sound as they would on another harmonica.
fn other_hole_or_key(start: &Words, key: HarpKey) -> Message {
    let english = start.get(Lang::English);
    let chinese = start.get(Lang::Chinese);
    let problem = words!(
        "the tune is right, but it started on another hole, or on a harmonica in {key}",
        "旋律是对的，但起音的孔不对，或者用的是{key}调的口琴"
    );
    let hint =
        words!("{english}; or if yours is in {key}, choose that key", "{chinese}；如果你的琴是{key}调，请选择这个调");
    Message::new("other-key", problem).with_hint(hint.offering(Remedy::UseKey(key)))
}
