//! What to tell a player at once, about the note that they have just played.

use crate::{
    Breath, Harp, HeardNote, Hole, Lang, Technique,
    marks::{
        advice::{action, several_holes},
        intonation::choked,
    },
    message::{Words, words},
};

/// What was not clean about a note on the right hole.
pub(super) fn about_right_note(harp: &Harp, heard: &HeardNote, wanted: Hole) -> Option<Words> {
    let crowd = several_holes(heard.holes().filter_map(|midi| harp.hole_near(midi, Some(wanted))));
    let flat = 100 * (wanted.midi() - heard.midi) - heard.cents;
    crowd.or_else(|| choked(wanted, flat).filter(|_| wanted.technique == Technique::Plain))
}

/// What was played, and which way to move.
pub(super) fn about_wrong_note(harp: &Harp, heard: &HeardNote, wanted: Hole, lang: Lang) -> Words {
    let goal = action(wanted, false);
    let goal = goal.get(lang);
    let Some(played) = harp.hole_near(heard.midi, Some(wanted)) else {
        return if heard.midi < wanted.midi() {
            words!("that was too low; move right, and {goal}", "这个音太低了；嘴往右移，{goal}")
        } else {
            words!("that was too high; move left, and {goal}", "这个音太高了；嘴往左移，{goal}")
        };
    };
    let past = action(played, true);
    let past = past.get(lang);
    let distance = played.number.abs_diff(wanted.number);
    // The lips cover a tremolo's hole and its neighbours, and the breath chooses between them.
    let is_under_the_lips = distance <= u8::from(harp.is_tremolo());
    if is_under_the_lips && played.breath != wanted.breath {
        let chinese = if wanted.breath == Breath::Blow { "改成吹气" } else { "改成吸气" };
        return words!("you {past}; stay there, and {goal}", "你{past}；嘴不用动，{chinese}");
    }
    if distance == 0 {
        return words!("you {past}; {goal}", "你{past}；应该{goal}");
    }
    let holes = if distance == 1 { "hole" } else { "holes" };
    let (way, chinese_way) = if played.number > wanted.number { ("left", "左") } else { ("right", "右") };
    words!(
        "you {past}; move {distance} {holes} to the {way}, and {goal}",
        "你{past}；嘴往{chinese_way}移 {distance} 个孔，{goal}"
    )
}
