//! Gathers symbols into notes and what stands between them.

use std::ops::Range;

use super::sums::{Entry, Metre};
use crate::{
    rows::{BarKind, Kind, Point, Question, Symbol},
    spelling::Spelling,
};

/// A note is doubtful if it is less likely than this to be right in every way.
const SURE: f32 = 0.8;
/// A sign changes the order of play, so it is believed only if it is this likely.
const SURE_OF_FORM: f32 = 0.8;
const SIGNS: [&str; 6] = ["", "Fine", "D.C.", "D.S.", "Segno", "Coda"];
/// What each answer about an accidental does to a note. `None` is no sign, and 0 a natural.
const ACCIDENTALS: [Option<i8>; 4] = [None, Some(1), Some(-1), Some(0)];

#[derive(Clone, Debug, Default)]
pub(crate) struct ReadNote {
    /// With the accidental that it is played with.
    pub spelling: Spelling,
    /// The accidental that is printed.
    pub sign: Option<i8>,
    /// Dashes that hold it on into later bars.
    pub later_dashes: u8,
    pub row: usize,
    pub place: Point,
    pub sureness: f32,
    /// It is the likeliest cause of a bar that does not add up.
    pub is_suspect: bool,
    pub(super) is_triplet: bool,
    /// The probability that it starts no ending, the first, the second and the third.
    pub(super) ending_odds: [f32; 4],
    /// The passes on which the ending that it starts is played.
    pub(super) passes: Range<usize>,
    pub(super) starts_arc: bool,
    pub(super) ends_arc: bool,
    pub(super) is_tied: bool,
    pub(super) starts_slur: bool,
    pub(super) ends_slur: bool,
}

impl ReadNote {
    fn new(symbol: &Symbol, digit: u8, row: usize) -> Self {
        let is_rest = digit == 0;
        let sign = ACCIDENTALS[symbol.answer(Question::Accidental)].filter(|_| !is_rest);
        let octave = if is_rest { 0 } else { symbol.answer(Question::Octave) as i8 - 2 };
        let accidental = sign.unwrap_or(0);
        let triplet = symbol.odds(Question::Triplet)[usize::from(symbol.is_triplet)];
        let pitch = if is_rest { symbol.sureness(Question::Kind) } else { symbol.sureness_of_pitch() };
        Self {
            spelling: Spelling { digit, octave, accidental, underlines: symbol.underlines, dots: 0, dashes: 0 },
            sign,
            row,
            place: symbol.place,
            sureness: pitch * symbol.sureness_of_length() * triplet,
            is_triplet: symbol.is_triplet,
            ending_odds: symbol.odds(Question::Ending).try_into().unwrap_or_default(),
            starts_arc: symbol.answer(Question::ArcStart) == 1,
            ends_arc: symbol.answer(Question::ArcEnd) == 1,
            ..Self::default()
        }
    }

    pub fn is_doubtful(&self) -> bool {
        self.is_suspect || self.sureness < SURE
    }

    /// In quarter notes.
    pub fn beats(&self) -> f64 {
        self.spelling.beats() * if self.is_triplet { 2.0 / 3.0 } else { 1.0 } + f64::from(self.later_dashes)
    }

    pub(super) fn is_on_degree_of(&self, other: &Self) -> bool {
        self.spelling.digit == other.spelling.digit && self.spelling.octave == other.spelling.octave
    }
}

#[derive(Clone, Debug)]
pub(super) enum Token {
    Note(ReadNote),
    /// One that a bar line or the end of a row parts from its note.
    Dash,
    Bar(BarKind),
    Sign(&'static str),
    Open,
    Close,
    Key(&'static str),
    Metre(Metre),
    EndOfRow,
}

pub(super) fn notes(tokens: &mut [Token]) -> impl DoubleEndedIterator<Item = &mut ReadNote> {
    tokens.iter_mut().filter_map(|token| if let Token::Note(note) = token { Some(note) } else { None })
}

/// The likeliest of the keys that scores are written in.
fn key(symbol: &Symbol) -> &'static str {
    const KEYS: [&str; 15] = ["C", "D", "E", "F", "G", "A", "B", "C#", "F#", "Cb", "Db", "Eb", "Gb", "Ab", "Bb"];
    let odds = |key: &str| {
        let letter = "CDEFGAB".find(&key[..1]).unwrap_or(0);
        let accidental = ["", "#", "b"].iter().position(|sign| *sign == &key[1..]).unwrap_or(0);
        symbol.odds(Question::Letter)[letter] * symbol.odds(Question::Accidental)[accidental]
    };
    KEYS.into_iter().max_by(|one, other| odds(one).total_cmp(&odds(other))).unwrap_or("C")
}

fn add(tokens: &mut Vec<Token>, Entry { symbol, row, .. }: &Entry) {
    // LilyPond starts a tie at the last dash.
    if let Some(note) = notes(tokens).next_back().filter(|_| symbol.kind == Kind::Dash) {
        note.starts_arc |= symbol.answer(Question::ArcStart) == 1;
    }
    let has_notes = notes(tokens).next().is_some();
    match (symbol.kind, tokens.last_mut()) {
        (Kind::Digit(digit), _) => tokens.push(Token::Note(ReadNote::new(symbol, digit, *row))),
        (Kind::Dot, Some(Token::Note(note))) if note.spelling.dashes == 0 => {
            note.spelling.dots = note.spelling.dots.saturating_add(1);
        }
        (Kind::Dash, Some(Token::Note(note))) if !note.is_triplet && note.spelling.dashes < 15 => {
            note.spelling.dashes += 1
        }
        (Kind::Dash, _) => {
            let Some(note) = notes(tokens).next_back() else { return };
            note.later_dashes = note.later_dashes.saturating_add(1);
            tokens.push(Token::Dash);
        }
        (Kind::Bar(kind), _) => {
            let sign = SIGNS[symbol.answer(Question::Sign)];
            tokens.push(Token::Bar(kind));
            tokens.extend(
                (!sign.is_empty() && symbol.sureness(Question::Sign) > SURE_OF_FORM).then_some(Token::Sign(sign)),
            );
        }
        (Kind::Open, _) => tokens.push(Token::Open),
        (Kind::Close, _) => tokens.push(Token::Close),
        (Kind::Key, _) => tokens.push(Token::Key(key(symbol))),
        (Kind::BareKey, _) if !has_notes => tokens.push(Token::Key(key(symbol))),
        (Kind::Metre, _) => tokens.push(Token::Metre(Metre::of(symbol))),
        _ => {}
    }
}

pub(super) fn tokens(entries: &[Entry]) -> Vec<Token> {
    let mut tokens = Vec::new();
    for row in entries.chunk_by(|one, next| one.row == next.row) {
        for entry in row {
            let symbol = &entry.symbol;
            tokens.extend(entry.counted.map(Token::Metre));
            if symbol.is_there {
                add(&mut tokens, entry);
            }
            // Doubt about a dot, a dash or a note that may be missing falls on the note before it.
            if let Some(note) = notes(&mut tokens).next_back() {
                let is_other_length =
                    matches!(symbol.kind, Kind::Dot | Kind::Dash) || (symbol.is_note() && !symbol.is_there);
                note.sureness *= if is_other_length { symbol.sureness_of_presence() } else { 1.0 };
                note.is_suspect |= entry.is_suspect;
            }
            tokens.extend(entry.ends_bar.then_some(Token::Bar(BarKind::Single)));
        }
        tokens.push(Token::EndOfRow);
    }
    tokens
}
