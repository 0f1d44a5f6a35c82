//! From the symbols on the rows of all pages to one song.
//!
//! | Module | What it decides |
//! |---|---|
//! | `system` | Which rows are the top voice, and where each key and metre applies |
//! | `sums` | Which of the uncertain readings make each bar add up |
//! | `tokens` | What the dots and dashes make of each note, and which notes are doubtful |
//! | `spans` | How far accidentals last, which arcs are ties, and where endings start |
//! | `plain` | How all that is written |

mod plain;
mod spans;
mod sums;
mod system;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use system::top_voice;
pub(crate) use tokens::ReadNote;
use tokens::Token;

use crate::{remark::Remark, rows::Symbol};

pub(crate) struct Score {
    pub text: String,
    pub notes: Vec<ReadNote>,
    pub notices: Vec<Remark>,
}

/// Takes the symbols of each row, with the keys and metres among them. A sequel follows pages that were read before.
pub(crate) fn score(rows: Vec<Vec<Symbol>>, is_sequel: bool) -> Score {
    let mut entries = sums::entries(rows);
    let metre = sums::settle(&mut entries);
    let mut tokens = tokens::tokens(&entries);
    spans::carry_accidentals(&mut tokens);
    spans::join_arcs(&mut tokens);
    spans::pair_endings(&mut tokens);
    let text = plain::write(&tokens, metre, is_sequel);

    let heading = || tokens.iter().take_while(|token| !matches!(token, Token::Note(_)));
    let printed = heading().filter_map(|token| if let Token::Metre(metre) = token { Some(*metre) } else { None });
    let is_misread = printed.last().is_some_and(|printed| Some(printed) != metre);
    let is_counted = is_misread || entries.iter().any(|entry| entry.counted.is_some());
    let notices = [
        (!is_sequel && !heading().any(|token| matches!(token, Token::Key(_)))).then_some(Remark::NoKey),
        is_counted.then_some(Remark::OtherMetre),
        tokens.iter().any(|token| matches!(token, Token::Sign(_))).then_some(Remark::Jumps),
    ];
    let notes = tokens.into_iter().filter_map(|token| if let Token::Note(note) = token { Some(note) } else { None });
    Score { text, notes: notes.collect(), notices: notices.into_iter().flatten().collect() }
}
