//! The key to a sheet's marks, with examples from the song itself.

use super::{
    marks::{Block, Mark, bounds_of},
    typeset::{Typesetter, side_by_side},
};
use crate::{Arrangement, Breath, Hole};

/// Where the note that a substitute stands for is printed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Replaced {
    InBrackets,
    /// On the user's own page, which has it as it was written.
    Above,
}

pub(super) fn legend(fitted: &Arrangement, place: Replaced, setter: &mut Typesetter) -> Vec<Block> {
    let em = setter.em;
    let harp = fitted.harp.describe();
    let harp = harp.get(setter.options.lang);
    let style = setter.fitted(harp, setter.sized(0.6), setter.width);
    let mut entries = vec![vec![setter.text(harp, style, [0.0, 0.0])]];
    for Entry { sample, meaning } in explained(fitted, place, setter) {
        let style = setter.fitted(&meaning, setter.sized(0.6), setter.width - bounds_of(&sample).width() - em);
        entries.push(side_by_side([(0.0, sample), (0.25 * em, vec![setter.text(&meaning, style, [0.0, 0.0])])]));
    }
    let mut lines: Vec<Vec<Mark>> = Vec::new();
    for entry in entries {
        let fits = |line: &mut Vec<Mark>| bounds_of(line).right + em + bounds_of(&entry).width() <= setter.width;
        let line = lines.pop_if(fits).unwrap_or_default();
        lines.push(side_by_side([(0.0, line), (em, entry)]));
    }
    lines.into_iter().map(|line| Block::of(line, 0.4 * em)).collect()
}

struct Entry {
    sample: Vec<Mark>,
    meaning: String,
}

fn explained(fitted: &Arrangement, place: Replaced, setter: &mut Typesetter) -> Vec<Entry> {
    let lang = setter.options.lang;
    let mut entries = Vec::new();
    let shows_holes = !setter.options.no_holes;
    for hole in examples(fitted).into_iter().filter(|_| shows_holes) {
        let number = hole.number;
        let breath = hole.breath.word(lang);
        let mut meaning = lang.pick(format!("{breath} hole {number}"), format!("第{number}孔{breath}"));
        if hole.technique.effort() > 0 {
            meaning.extend([lang.pick(", ", "，"), hole.technique.word(lang)]);
        }
        entries.push(Entry { sample: setter.hole_label(Some(hole), false), meaning });
    }
    if fitted.unplayable() > 0 {
        entries
            .push(Entry { sample: setter.hole_label(None, false), meaning: lang.pick("no hole", "吹不出").into() });
    }
    if let Some((note, replaced)) =
        (0..fitted.placing.detours.len()).find_map(|note| Some((note, fitted.replaced(note)?)))
    {
        let hole = if shows_holes { setter.hole_label(fitted.holes[note], true) } else { Vec::new() };
        if place == Replaced::Above {
            let meaning = lang.pick("a substitute for a note that the harmonica lacks", "替代音，原来的音吹不出");
            entries.push(Entry { sample: hole, meaning: meaning.into() });
            return entries;
        }
        let sample = side_by_side([(0.0, hole), (0.15 * setter.em, setter.replaced(replaced))]);
        let meaning = lang.pick("a substitute for the note in brackets", "替代音，括号内是原来的音");
        entries.push(Entry { sample, meaning: meaning.into() });
    }
    entries
}

/// The song's first plain blow and draw, and its first hole of each other technique.
fn examples(fitted: &Arrangement) -> Vec<Hole> {
    let kind = |hole: &Hole| (hole.technique.effort(), hole.technique.effort() == 0 && hole.breath == Breath::Draw);
    let mut examples: Vec<Hole> = Vec::new();
    for hole in fitted.holes.iter().flatten() {
        if !examples.iter().any(|known| kind(known) == kind(hole)) {
            examples.push(*hole);
        }
    }
    examples.sort_by_key(kind);
    examples
}
