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

use crate::rows::Symbol;

pub(crate) struct Score {
    pub text: String,
    pub notes: Vec<ReadNote>,
    pub has_key: bool,
}

/// Takes the symbols of each row of the song, with its keys and metres among them.
pub(crate) fn score(rows: Vec<Vec<Symbol>>) -> Score {
    let mut entries = sums::entries(rows);
    let metre = sums::settle(&mut entries);
    let mut tokens = tokens::tokens(&entries);
    spans::carry_accidentals(&mut tokens);
    spans::join_arcs(&mut tokens);
    spans::pair_endings(&mut tokens);
    let text = plain::write(&tokens, metre);
    let has_key = tokens.iter().any(|token| matches!(token, Token::Key(_)));
    let notes = tokens.into_iter().filter_map(|token| if let Token::Note(note) = token { Some(note) } else { None });
    Score { text, notes: notes.collect(), has_key }
}
