use super::*;
use crate::rows::{BarKind, Kind, Question};

const YES: &[f32] = &[0.0, 1.0];

/// One symbol. After a digit: `_` for an underline, `(` and `)` for the ends of an arc, `#` and `n` for a sharp and a
/// natural, `t` for a triplet, `e` for the first ending and `?` for an underline that is only just unlikely.
fn symbol(word: &str) -> Symbol {
    let kind = match word {
        "-" | "-?" => Kind::Dash,
        "." => Kind::Dot,
        "|" | "|?" => Kind::Bar(BarKind::Single),
        "|:" => Kind::Bar(BarKind::RepeatStart),
        ":|" => Kind::Bar(BarKind::RepeatEnd),
        "[" => Kind::Open,
        "]" => Kind::Close,
        "2/4" => return Symbol::sure(Kind::Metre, &[(Question::Beats, YES), (Question::Unit, YES)]),
        "3/4" => return Symbol::sure(Kind::Metre, &[(Question::Beats, &[0.0, 0.0, 1.0]), (Question::Unit, YES)]),
        _ => Kind::Digit(word.as_bytes()[0] - b'0'),
    };
    let marks = word.chars().skip(1).map(|mark| match mark {
        '_' => (Question::Underlines, YES),
        '?' => (Question::Underlines, &[0.7, 0.3][..]),
        '(' => (Question::ArcStart, YES),
        ')' => (Question::ArcEnd, YES),
        '#' => (Question::Accidental, YES),
        'n' => (Question::Accidental, &[0.0, 0.0, 0.0, 1.0][..]),
        't' => (Question::Triplet, YES),
        'e' => (Question::Ending, YES),
        _ => (Question::Handwritten, &[1.0][..]),
    });
    let mut symbol = Symbol::sure(kind, &marks.collect::<Vec<_>>());
    if !symbol.is_note() && word.ends_with('?') {
        symbol.presence = 0.3;
        symbol.is_there = false;
    }
    symbol
}

fn read(rows: &str) -> Score {
    score(rows.lines().map(|row| row.split_whitespace().map(symbol).collect()).collect(), false)
}

#[track_caller]
fn check(rows: &str, music: &str, doubtful: &[usize]) {
    let score = read(rows);
    assert_eq!(score.text.split_once("plain\n").unwrap().1.trim_end(), music);
    assert_eq!((0..score.notes.len()).filter(|&at| score.notes[at].is_doubtful()).collect::<Vec<_>>(), doubtful);
}

#[test]
fn a_bar_s_sum_chooses_between_uncertain_readings() {
    check("2/4 1 2 | 3 4_ 5? | 1 - |", "1 2 | 3 4_ 5_ | 1 - |", &[4]);
    check("2/4 1 2 | 3 -? | 1 - |", "1 2 | 3 - | 1 - |", &[2]);
    check("2/4 1 2 | 3 4 |? 5 6 | 1 - |", "1 2 | 3 4 | 5 6 | 1 - |", &[]);
}

#[test]
fn a_clear_reading_stands_though_its_bar_is_wrong_and_one_note_is_marked() {
    check("2/4 1 2 | 3 4_ 5 | 1 - |", "1 2 | 3 4_ 5 | 1 - |", &[2]);
    check("2/4 1 2 | 3 | 4 | 1 - |", "1 2 | 3 | 4 | 1 - |", &[2, 3]);
}

#[test]
fn where_most_bars_are_wrong_all_their_notes_are_doubtful() {
    let music = "1 2 | 1 2 3 | 4 | 5 - - - | 6 | 1 - |";
    check(&format!("2/4 {music}"), music, &[2, 3, 4, 5, 6, 7]);
}

#[test]
fn an_uncertain_reading_stands_if_its_bar_adds_up() {
    check("2/4 1 2 | 3 5? | 1 - |", "1 2 | 3 5 | 1 - |", &[3]);
}

#[test]
fn pickups_and_bars_that_are_cut_by_a_row_or_a_repeat_are_not_suspect() {
    check("3/4 5 | 1 2 3 | 4 -\n5 | 1 - :| 5 | 1 - |", "5 | 1 2 3 | 4 -\n5 | 1 - :| 5 | 1 - |", &[]);
    check("3/4 1 2 3 | 4 - |\n5 | 1 - - |", "1 2 3 | 4 - |\n5 | 1 - - |", &[]);
}

#[test]
fn a_row_that_ends_on_a_full_bar_gets_its_bar_line() {
    check("2/4 1 2 | 3 4\n5 6 | 1 -", "1 2 | 3 4 |\n5 6 | 1 - |", &[]);
}

#[test]
fn the_metre_is_counted_if_none_is_printed_or_the_printed_one_fits_nothing() {
    let waltz = "1 2 3 | 4 - - | 5 6 7 | 1 - - |";
    assert!(read(waltz).text.starts_with("1=C 3/4\n"));
    let misprinted = read(&format!("2/4 {waltz}"));
    assert!(misprinted.text.starts_with("1=C 3/4\n"));
    assert_eq!(misprinted.notices, [Remark::NoKey, Remark::OtherMetre]);
    check("2/4 1 2 | 3 4 | 3/4 5 6 7 | 1 - - | 2 - - |", "1 2 | 3 4 | 3/4 5 6 7 | 1 - - | 2 - - |", &[]);
}

#[test]
fn a_change_of_metre_that_was_missed_is_counted_from_a_run_of_bars() {
    let march = "1 2 | 3 4 | 5 6 | 1 - | 2 - |";
    let waltz = "1 2 3 | 4 - - | 5 6 7 | 1 - - |";
    check(&format!("2/4 {march} {waltz}"), &format!("{march} 3/4 {waltz}"), &[]);
}

#[test]
fn an_arc_is_a_tie_only_between_neighbours_on_one_degree() {
    check("2/4 1( 1) | 2( 3) | 5( 6 | 5) 0 |", "1 ~ 1 | (2 3) | (5 6 | 5) 0 |", &[]);
    check("2/4 1( - | - 1) |", "1 - | - ~ 1 |", &[]);
    check("2/4 1 2( |\n2 - |", "1 2 ~ |\n2 - |", &[]);
}

#[test]
fn an_accidental_lasts_to_the_bar_line_unless_the_score_restates_its_accidentals() {
    check("3/4 4# 4 4n | 4 - - |", "#4 #4 4 | 4 - - |", &[]);
    check("3/4 4# 4 5 | 4 - - |", "#4 #4 5 | 4 - - |", &[1]);
    check("3/4 4# 4# 4 | 4 - - |", "#4 #4 4 | 4 - - |", &[]);
    check("2/4 1 4#( | 4) 4 |", "1 #4 ~ | #4 4 |", &[]);
}

#[test]
fn triplets_endings_and_brackets_are_written_only_when_whole() {
    check(
        "2/4 [ 1_t 2_t 3_t 4 ] |: 1 . 2_ | 3e - :| 1 - |",
        "!(! 3{1_ 2_ 3_} 4 !)! |: 1. 2_ |\"1\" 3 - :|\"2\" 1 - |",
        &[],
    );
    check("2/4 ] 1 2 | 3e - | [ 1 - |", "1 2 | 3 - | 1 - |", &[]);
}

#[test]
fn dashes_after_a_bar_line_hold_the_note_before_it() {
    let score = read("2/4 1 - | - - | 2 - |");
    assert_eq!(score.notes.iter().map(ReadNote::beats).collect::<Vec<_>>(), [4.0, 2.0]);
    assert!(score.text.ends_with("1 - | - - | 2 - |\n"));
}
