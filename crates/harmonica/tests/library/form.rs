use crate::{assert_reads, refusal};

#[test]
fn repeats_endings_and_jumps_are_played_out() {
    assert_reads(&[
        ("1 :| 2 :|", "1 1 2 2", &[]),
        ("1 |: 2 :| x3 3", "1 2 2 2 3", &[]),
        ("|: 1 |: 2 :| 3 :|", "1 2 2 3 1 2 2 3", &[]),
        (r#"|: 1 |"1,3" 2 :|"2" 3 :|"4" 4 || 5"#, "1 2 1 3 1 2 1 4 5", &[]),
        (r#"|: |: 1 |"1" 2 :|"2" 3 || 4 :|"#, "1 2 1 3 4 1 2 1 3 4", &[]),
        ("X:1\nK:C\n|:C|[1-99 D:|", "1 2 1 2", &["unsupported"]),
        ("1 Fine | 2 D.C.", "1 2 1", &[]),
        ("1 | Segno 2 ToCoda | 3 D.S. | Coda 4", "1 2 3 2 4", &[]),
        (r#"|: 1 |"1" 2 :|"2" 3 Fine || 4 D.C."#, "1 2 1 3 4 1 3", &[]),
        ("order: B A B\nsection: A\n1\nsection: B\n2", "2 1 2", &[]),
        ("order: A\nsection: A\n1\nsection: B\n2", "1", &["never-played"]),
    ]);
}

#[test]
fn repeats_that_multiply_meet_the_limit() {
    assert_eq!(refusal(format!("{}1{}", "|: ".repeat(40), " :|".repeat(40))).code(), "too-long");
    assert_eq!(refusal(format!("{}1", "|: ".repeat(65))).code(), "too-deep");
    assert_eq!(refusal(format!("{}1", "[".repeat(65))).code(), "too-deep");
}

#[test]
fn a_song_whose_notes_are_never_reached_is_refused() {
    assert_eq!(refusal("0 Fine D.C. | 1 |").code(), "never-played");
}
