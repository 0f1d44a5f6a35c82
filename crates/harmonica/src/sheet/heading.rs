//! What stands above a song: title, credits, key, metre, tempo, instrument and legend.

use super::{
    legend::{Replaced, legend},
    marks::{Block, Ink, Mark, bounds_of},
    typeset::{Type, Typesetter, side_by_side},
};
use crate::Arrangement;

/// Lines of text, each a block. `align` is 0 for the left, ½ for the centre and 1 for the right.
pub(super) fn paragraph(text: &str, style: Type, align: f32, setter: &mut Typesetter) -> Vec<Block> {
    let width = setter.width;
    let place = |line: Mark| {
        let x = align * (width - line.bounds.width());
        Block::of(vec![line.moved([x, 0.0])], 0.45 * style.size)
    };
    setter.wrapped(text, style, width).into_iter().map(place).collect()
}

pub(super) fn heading(fitted: &Arrangement, title: &str, setter: &mut Typesetter) -> Vec<Block> {
    let song = &fitted.song;
    let lang = setter.options.lang;
    let em = setter.em;
    let mut blocks = paragraph(title, setter.sized(1.45).bold(), 0.5, setter);
    for subtitle in &song.subtitles {
        blocks.extend(paragraph(subtitle, setter.sized(0.72), 0.5, setter));
    }
    let Signature { line, below } = signature(fitted, setter);
    let mut signature = Block::of(line, 0.6 * em);
    let mut credits: Vec<Block> =
        song.credits.iter().flat_map(|credit| paragraph(credit, setter.sized(0.66), 1.0, setter)).collect();
    // The last credits share the signature's line if there is room.
    let taken = bounds_of(&signature.marks).right + em;
    for row in 0..2u8 {
        let Some(credit) = credits.pop_if(|credit| bounds_of(&credit.marks).left > taken) else { break };
        signature.marks.extend(credit.marks.into_iter().map(|mark| mark.moved([0.0, -0.95 * em * f32::from(row)])));
    }
    blocks.extend(credits.into_iter().chain([signature]).chain(below).chain(legend(
        fitted,
        Replaced::InBrackets,
        setter,
    )));
    for remark in [fitted.explanation(lang), fitted.order_line(lang)].into_iter().flatten() {
        blocks.extend(paragraph(&remark, setter.sized(0.56).inked(Ink::Grey), 0.0, setter));
    }
    blocks
}

/// The key, metre and tempo, and the words of expression if there is room for them.
fn signature(fitted: &Arrangement, setter: &mut Typesetter) -> Signature {
    let song = &fitted.song;
    let em = setter.em;
    let key = setter.key(fitted.shown_key(), setter.sized(0.9).bold());
    let metre = song.metre.filter(|_| song.has_rhythm).map(|metre| setter.metre(metre)).unwrap_or_default();
    let tempo = song.tempo.map(|tempo| setter.tempo(tempo, 0.76)).unwrap_or_default();
    let mut line = side_by_side([(0.0, key), (0.7 * em, metre), (0.9 * em, tempo)]);
    let mut below = Vec::new();
    if let Some(words) = &song.expression {
        let style = setter.sized(0.72);
        let beside = setter.text(words, style, [bounds_of(&line).right + 0.7 * em, 0.0]);
        if beside.bounds.right <= setter.width {
            line.push(beside);
        } else {
            below = paragraph(words, style, 0.0, setter);
        }
    }
    Signature { line, below }
}

struct Signature {
    line: Vec<Mark>,
    below: Vec<Block>,
}
