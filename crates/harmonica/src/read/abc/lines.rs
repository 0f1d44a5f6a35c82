//! What each line of an ABC file is.

use super::text::field;
use crate::{
    song::{Sign, Span},
    text,
};

/// What may follow `%%begin`.
const BLOCKS: [&str; 6] = ["text", "ps", "svg", "ml", "js", "md"];
/// Fewer letters in a row may well be an ornament and its note.
const SHORTEST_WORD: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Line<'a> {
    Blank,
    /// Its letter and its value. A `%%` directive is the field `I`, as the standard says.
    Field(char, &'a str),
    Music(&'a str),
    /// A `%%begin…` block that is never closed, and so takes the rest of the tune.
    OpenBlock,
}

/// The lines of `text` that are not comments, or inside a block such as `%%begintext`.
pub(super) fn lines(text: &str, offset: usize) -> impl Iterator<Item = (Span, Line<'_>)> {
    let mut lines = text::lines(text, offset);
    std::iter::from_fn(move || {
        loop {
            let (at, line) = lines.next()?;
            let span = Span::from(at..at + line.len());
            let Some(line) = classify(line) else { continue };
            let Some(name) = block(line, "begin") else { return Some((span, line)) };
            if !lines.any(|(_, line)| classify(line).and_then(|line| block(line, "end")) == Some(name)) {
                return Some((span, Line::OpenBlock));
            }
        }
    })
}

/// The kind of block that a line starts or ends, as `edge` says.
fn block<'a>(line: Line<'a>, edge: &str) -> Option<&'a str> {
    let Line::Field('I', directive) = line else { return None };
    directive.split_whitespace().next()?.strip_prefix(edge).filter(|name| BLOCKS.contains(name))
}

fn classify(line: &str) -> Option<Line<'_>> {
    let trimmed = line.trim();
    match trimmed.strip_prefix('%') {
        Some(comment) => Some(Line::Field('I', comment.strip_prefix('%')?.split('%').next()?.trim())),
        None if trimmed.is_empty() => Some(Line::Blank),
        None => Some(field(line).map_or(Line::Music(line), |(letter, value)| Line::Field(letter, value))),
    }
}

/// A line's music, and any remark after its last bar line, whose letters from A to G would be played.
pub(super) fn split_off_words(line: &str) -> (&str, Option<&str>) {
    let code = &line[..memchr::memchr(b'%', line.as_bytes()).unwrap_or(line.len())];
    let after_bars = code.rfind('|').map_or(code, |bar| code[bar..].trim_start_matches(['|', ':', ']']));
    if after_bars.trim().len() < SHORTEST_WORD {
        return (line, None);
    }
    let bare = after_bars.split(['"', '!', '+']).step_by(2).flat_map(|piece| piece.split(['[', ']']).step_by(2));
    let runs = bare.flat_map(|piece| piece.split(|letter: char| !letter.is_alphabetic())).filter(|run| !run.is_empty());
    let words = runs.clone().filter(|run| run.len() >= SHORTEST_WORD && is_wordy(run)).count();
    let start = code.len() - after_bars.len();
    let is_in_quotes = || code[..start].matches('"').count() % 2 == 1;
    let is_sign = || !after_bars.contains(['"', '!', '+']) && !Sign::in_words(after_bars).is_empty();
    if words > 0 && (is_sign() || 2 * words >= runs.count()) && !is_in_quotes() {
        (&line[..start], Some(after_bars.trim()))
    } else {
        (line, None)
    }
}

/// Music has no small letters from h to w but the bowing marks, and seldom two ornaments in a row.
pub(super) fn is_wordy(text: &str) -> bool {
    let is_ornament = |letter: &u8| matches!(letter, b'H'..=b'W');
    text.contains(|letter: char| matches!(letter, 'h'..='t' | 'w') || (letter.is_alphabetic() && !letter.is_ascii()))
        || text.as_bytes().windows(2).any(|pair| pair.iter().all(is_ornament))
}
