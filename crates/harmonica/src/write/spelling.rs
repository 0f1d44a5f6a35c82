//! The pieces of plain notation, which the terminal tab shares with the text export.

use crate::{
    Song,
    pitch::Degree,
    song::{Bar, BarLine, Sign, Tuplet, Value},
};

/// `3{`, or `5:3{` where the bare number would mean something else.
pub(crate) fn tuplet_opening(tuplet: Tuplet) -> String {
    let Tuplet { notes, time } = tuplet;
    if tuplet == Tuplet::of(notes) { format!("{notes}{{") } else { format!("{notes}:{time}{{") }
}

/// A note's number and marks, without its dashes or closing brackets.
pub(crate) fn push_number(song: &Song, degree: Option<Degree>, index: usize, out: &mut String) {
    if song.starts_slur(index) {
        out.push('(');
    }
    push_bare_number(degree, song.notes[index].value, out);
}

/// The same without the bracket of a slur.
pub(crate) fn push_bare_number(degree: Option<Degree>, value: Value, out: &mut String) {
    match degree {
        Some(degree) => degree.push_to(out),
        None => out.push('0'),
    }
    (0..value.underlines).for_each(|_| out.push('_'));
    (0..value.dots).for_each(|_| out.push('.'));
}

/// The brackets that close after a note and its dashes.
pub(crate) fn push_closings(song: &Song, index: usize, out: &mut String) {
    if song.ends_slur(index) {
        out.push(')');
    }
    if song.ends_tuplet(index) {
        out.push('}');
    }
}

/// The words that stand at the start of a bar.
pub(crate) fn opening_words(bar: &Bar) -> impl Iterator<Item = String> {
    let marks = bar.marks();
    let signs = Sign::AT_START.into_iter().filter(|&sign| bar.has(sign)).map(|sign| sign.word().to_owned());
    let tempo = marks.tempo.map(|tempo| format!("tempo={tempo}"));
    signs.chain(marks.metre.map(|metre| metre.to_string())).chain(tempo)
}

/// The words that stand after a bar's line.
pub(crate) fn closing_words(bar: &Bar) -> impl Iterator<Item = String> {
    let times = (bar.closes > 0 && bar.closes != 2).then(|| format!("x{}", bar.closes));
    times.into_iter().chain(Sign::AT_END.into_iter().filter(|&sign| bar.has(sign)).map(|sign| bar.words_of(sign)))
}

pub(crate) fn closing_line(bar: &Bar) -> &'static str {
    match bar.line {
        _ if bar.closes > 0 => ":|",
        BarLine::None => "",
        BarLine::Single => "|",
        BarLine::Double | BarLine::Final => "||",
    }
}
