use reedout_harmonica::{Format, ReadOptions};

use crate::{Views, assert_reads, read, read_with, with};

#[test]
fn brackets_are_octaves() {
    assert_reads(&[
        ("(5 6) 1 [1 [2]] ((5))", "5, 6, 1 1' 2'' 5,,", &[]),
        ("（#7) # 4 #[1] #3", "1 #4 #1' 4", &[]),
        ("5 【1 2】 5", "5 1' 2' 5", &[]),
        ("[1] (5 6\n7) 1", "1' 5, 6, 7, 1", &[]),
        ("[1] (5 6\n7 1", "1' 5, 6, 7 1", &["unclosed"]),
        ("[1 2) 3", "1' 2' 3", &["mismatched-brackets"]),
        ("[1] 2) 3", "1' 2 3", &["unpaired-bracket"]),
    ]);
    assert!(!read("(5) 1 - 2 | 3").song().has_rhythm());
}

#[test]
fn stamps_and_labels_are_not_notes() {
    assert_reads(&[
        ("[0:52-1:52]\n(5) 1\n【2:36】\n间奏2\n2", "5, 1 2", &[]),
        ("主旋律1[0:00-0:35]\n前奏：5 #6 [1] 1:13", "5 #6 1'", &[]),
        ("[1] 2 3 （前面的6 随意）", "1' 2 3", &["digits-in-words"]),
        ("[1]\n间奏5 6 7", "1' 5 6 7", &["digit-after-label"]),
        ("全程按键\n[1] 2", "1' 2", &["pitch-remark"]),
        ("[1] 2 %#5 5", "1' 2 #5 5", &["skipped"]),
    ]);
}

#[test]
fn counts_repeat_a_line_or_a_bracket() {
    assert_reads(&[
        ("(5) 1 x2\n2", "5, 1 5, 1 2", &[]),
        ("1 【2\n3】 x3 4", "1 2 3 2 3 2 3 4", &[]),
        ("{1 x2\n[2] }x2", "1 1 2' 1 1 2'", &[]),
        ("[7]\n\n1\n2 }x2", "7' 1 2 1 2", &["guessed-repeat"]),
    ]);
}

#[test]
fn round_brackets_that_could_be_slurs_get_a_warning() {
    assert_reads(&[
        ("2/4\n(5 6) | 1 - |", "5 6 1", &["guessed-brackets"]),
        ("(5_ 6_) 1", "5 6 1", &[]),
        ("(5 6 | 3 1) | 1 2 |", "5 6 3 1 1 2", &[]),
    ]);
    let je = with(|options: &mut ReadOptions| options.format = Some(Format::Je));
    assert_eq!(read_with("2/4\n(5 6) | 1 - |", &je).numbers(), "5, 6, 1");
}
