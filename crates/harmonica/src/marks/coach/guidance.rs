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
    if distance == 0 && played.breath != wanted.breath {
        let chinese = if wanted.breath == Breath::Blow { "改成吹气" } else { "改成吸气" };
        return words!("you {past}; stay there, and {goal}", "你{past}；嘴不用动，{chinese}");
    }
    if distance == 0 {
        return about_bend(played, wanted).unwrap_or_else(|| words!("you {past}; {goal}", "你{past}；应该{goal}"));
    }
    let holes = if distance == 1 { "hole" } else { "holes" };
    let (way, chinese_way) = if played.number > wanted.number { ("left", "左") } else { ("right", "右") };
    // The lips already cover a tremolo's next hole, but the one on the other side too.
    if distance == 1 && harp.is_tremolo() {
        return words!(
            "you {past}; move a little to the {way}, and {goal}",
            "你{past}；嘴往{chinese_way}挪一点，{goal}"
        );
    }
    words!(
        "you {past}; move {distance} {holes} to the {way}, and {goal}",
        "你{past}；嘴往{chinese_way}移 {distance} 个孔，{goal}"
    )
}

/// What to say if a reed that was to be bent came out at another depth.
fn about_bend(played: Hole, wanted: Hole) -> Option<Words> {
    let number = wanted.number;
    matches!(wanted.technique, Technique::Bend(_)).then(|| {
        if played.midi() > wanted.midi() {
            words!("hole {number} is the right one; bend it further down", "第{number}孔没错，把音再往下压")
        } else {
            words!("hole {number} is the right one; bend it less", "第{number}孔没错，但压过头了，放回来一点")
        }
    })
}
