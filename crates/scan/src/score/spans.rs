//! Marks that reach from one note to others: accidentals, arcs and endings.

use super::tokens::{ReadNote, Token, notes};
use crate::rows::BarKind;

/// How sure a reading is that the score gives no evidence for or against.
const EITHER_WAY: f32 = 0.5;
/// Notes under one slur. An arc that is still open after more has had its end missed.
const LONGEST_SLUR: usize = 12;
/// The least that the probabilities of two endings add up to. One that is clear vouches for the other.
const SURE_OF_ENDINGS: f32 = 0.8;
/// A third ending after a first is rarer than a 2 that is misread.
const SURE_OF_THIRD: f32 = 0.98;
/// A first ending cannot be placed on a note that is less likely than this to start it.
const TRACE_OF_ENDING: f32 = 0.01;

/// By the rules an accidental lasts to the end of its bar, but many scores print one on every note that needs it.
pub(super) fn carry_accidentals(tokens: &mut [Token]) {
    let mut bars: Vec<Vec<&mut ReadNote>> = tokens
        .split_mut(|token| matches!(token, Token::Bar(_) | Token::EndOfRow))
        .map(|bar| notes(bar).collect())
        .collect();
    let earlier = |bar: &[&mut ReadNote], at: usize| {
        bar[..at].iter().rev().filter(|note| note.is_on_degree_of(bar[at])).find_map(|note| note.sign)
    };
    let is_restated =
        |bar: &Vec<&mut ReadNote>| (0..bar.len()).any(|at| bar[at].sign.is_some() && bar[at].sign == earlier(bar, at));
    if bars.iter().any(is_restated) {
        return;
    }
    let prints_naturals = bars.iter().flatten().any(|note| note.sign == Some(0));
    for bar in &mut bars {
        for at in 0..bar.len() {
            if let Some(accidental) = earlier(bar, at).filter(|&accidental| accidental != 0 && bar[at].sign.is_none()) {
                bar[at].spelling.accidental = accidental;
                // With no natural anywhere, nothing shows which way the score is written.
                bar[at].sureness *= if prints_naturals || bar[at].ends_arc { 1.0 } else { EITHER_WAY };
            }
        }
    }
}

/// An arc between neighbours on one degree is a tie, and any other a slur.
pub(super) fn join_arcs(tokens: &mut [Token]) {
    let mut notes: Vec<&mut ReadNote> = notes(tokens).collect();
    let mut open: Vec<usize> = Vec::new();
    for at in 0..notes.len() {
        open.retain(|&start| at - start < LONGEST_SLUR);
        // Half an arc at the end of a row is often not printed again on the next.
        let is_over_a_break = at > 0 && open.last() == Some(&(at - 1)) && notes[at - 1].row != notes[at].row;
        let is_same = at > 0 && notes[at].is_on_degree_of(notes[at - 1]) && notes[at].spelling.digit > 0;
        if let Some(start) = open.pop_if(|_| notes[at].ends_arc || (is_over_a_break && is_same)) {
            let accidental = notes[start].spelling.accidental;
            if start + 1 == at && is_same && notes[at].sign.is_none_or(|sign| sign == accidental) {
                notes[start].is_tied = true;
                notes[at].spelling.accidental = accidental;
            } else if notes[start..=at].iter().all(|note| !note.starts_slur && !note.ends_slur) {
                notes[start].starts_slur = true;
                notes[at].ends_slur = true;
            }
        }
        open.extend(notes[at].starts_arc.then_some(at));
    }
}

/// Endings come in pairs, on either side of a repeat sign.
pub(super) fn pair_endings(tokens: &mut [Token]) {
    let mut start = 0;
    for end in 0..tokens.len() {
        let Token::Bar(kind @ (BarKind::RepeatStart | BarKind::RepeatEnd | BarKind::RepeatBoth)) = tokens[end] else {
            continue;
        };
        let (before, after) = tokens.split_at_mut(end);
        if let Some(next) = notes(after).next().filter(|_| kind == BarKind::RepeatEnd) {
            pair(&mut before[start..], next);
        }
        start = end;
    }
}

/// Takes the music that leads to a repeat sign, and the note after that.
fn pair(music: &mut [Token], next: &mut ReadNote) {
    let [_, _, second, third] = next.ending_odds;
    let pass = if third > SURE_OF_THIRD { 3 } else { 2 };
    let mut openers = music.split_mut(|token| matches!(token, Token::Bar(_))).filter_map(|bar| notes(bar).next());
    let is_second_ending = openers.next().is_some_and(|first| first.passes == (2..3));
    if is_second_ending && second + third > 0.5 {
        next.passes = 3..4;
        return;
    }
    let Some(first) = openers.max_by(|one, other| one.ending_odds[1].total_cmp(&other.ending_odds[1])) else { return };
    if first.ending_odds[1] > TRACE_OF_ENDING && first.ending_odds[1] + second + third > SURE_OF_ENDINGS {
        first.passes = 1..pass;
        next.passes = pass..pass + 1;
    }
}
