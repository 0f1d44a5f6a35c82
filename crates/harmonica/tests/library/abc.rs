use reedout_harmonica::{Book, Format, ReadOptions};

use crate::{Views, assert_reads, read, read_with, refusal, with};

fn tune(body: &str) -> String {
    format!("X:0001\nT:Caf\\'e\nM:2/4\nL:1/4\n{body}")
}

#[test]
fn the_signatures_major_tonic_is_1() {
    for (key, numbers) in [("G", "1 2 7"), ("Em", "1 2 7"), ("A dor", "1 2 7"), ("Dmix", "1 2 7"), ("G =f", "1 2 b7")] {
        let song = read(tune(&format!("K:{key}\nGAf")));
        assert_eq!((song.numbers().as_str(), song.song().title()), (numbers, Some("Café")), "{key}");
    }
}

#[test]
fn an_accidental_lasts_to_the_bar_line_in_every_octave_and_over_it_when_tied() {
    assert_eq!(read(tune("K:C\n^F f|F ^c-|c c|")).pitches(), [66, 78, 65, 73, 72]);
}

#[test]
fn lengths_broken_rhythm_tuplets_and_chords() {
    let song = read(tune("K:C\nC>D|(3E/F/G/ [CEc]|A/<B/ z|Z2|C2-D2"));
    assert_eq!(song.starts(), [0.0, 1.5, 2.0, 2.33, 2.67, 3.0, 4.0, 4.25, 10.0, 12.0]);
    assert_eq!(song.pitches()[5], 72);
    assert_eq!(read("X:1\nM:2/4\nK:C\nCD").starts(), [0.0, 0.25]);
}

#[test]
fn any_kind_of_space_is_no_tie_and_full_width_signs_are_the_usual_ones() {
    for space in ["\t", "\u{A0}", "\u{3000}"] {
        let body = "K:C\nE E|^F ^F|(3G G G|(A A) A".replace(' ', space);
        assert_reads(&[(&tune(&body), "3 3 #4 #4 5 5 5 6 6 6", &[])]);
    }
    assert_reads(&[(&tune("K:C\nC－C|１D2:|２E2|"), "1 2 1 3", &[])]);
}

#[test]
fn repeats_parts_and_jumps() {
    assert_reads(&[
        (&tune("K:C\nC2:|D2:|"), "1 1 2 2", &[]),
        (&tune("K:C\nC2::D2|[1\"G\"E2:|2F2||G2:|"), "1 1 2 3 2 4 5 5", &[]),
        (&tune("P:(AB)2A\nK:C\nP:A\nC2|\nP:B\nD2:|"), "1 2 2 1 2 2 1", &[]),
        (&tune("K:C\nC2!fine!||D2!D.C.!|]"), "1 2 1", &[]),
        (&tune("K:C\nC2||\"D.C. to bar 1\"D2|]"), "1 2", &["unplayed-jump"]),
        (&tune("K:C\n{DE}C2 & E2|[K:G]F2|"), "1 #4", &["unsupported"]),
        (&tune("K:C\nC2|\n\nD2|E2|"), "1", &["after-blank-line"]),
    ]);
    assert_eq!(refusal(tune("P:(((A99)99)99)99\nK:C\nP:A\nC")).code(), "too-long");
}

#[test]
fn the_voice_with_lyrics_is_the_melody() {
    let text = tune("V:1 name=\"Horn\"\nV:2\nK:C\n[V:1] G G|G G|\n[V:2] C D-|D E|\nw:la-di_ da");
    let song = read(text.as_str());
    assert_eq!((song.numbers(), song.lyrics()), ("1 2 3".into(), "la di da".into()));
    assert!(song.song().notices()[0].hint(Default::default()).unwrap().contains("1 (V:Horn)"));
    assert_eq!(read_with(text, &with(|options: &mut ReadOptions| options.part = Some(1))).numbers(), "5 5 5 5");
}

#[test]
fn one_bad_tune_leaves_the_rest_of_the_book() {
    let book = Book::open("L:1/4\n\nX:1\nK:Z\nC\n\nX:2\nK:C\nCD\n", &ReadOptions::default()).unwrap();
    assert_eq!(book.song(1).unwrap_err().place().unwrap().line(), 4);
    let second = book.song(2).unwrap();
    assert_eq!((second.format(), second.fit(&Default::default()).unwrap().starts()), (Format::Abc, vec![0.0, 1.0]));
}

/// Asserts the pitches of each body, and the codes of its warnings.
#[track_caller]
fn assert_pitches(cases: &[(&str, &[i32], &[&str])]) {
    for &(body, pitches, codes) in cases {
        let song = read(tune(body));
        assert_eq!((&song.pitches()[..], &song.codes()[..]), (pitches, codes), "{body}");
    }
}

#[test]
fn an_ending_may_have_its_label_in_quotes() {
    assert_pitches(&[
        ("K:C\n|:C2|[\"1\" D2:|[\"2\" E2|]", &[60, 62, 60, 64], &[]),
        ("K:C\n|:C2| [\"1st time\"D2:| [\"second time\"[CE]2|]", &[60, 62, 60, 64], &[]),
        ("K:C\n|:C2|[\"1, 2\" D2:|[\"3.\" E2|]", &[60, 62, 60, 62, 60, 64], &[]),
        ("K:C\nC2|[\"Am\"CEA]2|", &[60, 69], &[]),
        ("K:C\nC2|[CE G|D2|", &[60, 67, 62], &["unclosed"]),
    ]);
}

#[test]
fn words_do_not_become_notes() {
    assert_pitches(&[
        ("K:C\nC2|\n%%begintext\nA bad cafe\n\nK:D\n%%endtext\nF2|", &[60, 65], &[]),
        ("K:C\nC2|\n%%begintext\nD2|", &[60], &["unclosed"]),
        ("K:C\nC2|\nFrom the playing of a friend\nuDvE", &[60, 62, 64], &["skipped"]),
        ("K:C\nC y2 D|", &[60, 62], &[]),
        ("K:C\n%% beginning of A\nC2|\n%% end of A\n%% sound better slow\nD2|", &[60, 62], &[]),
        ("K:C\n%%begintext\n%%ending\nA bad cafe\n%%endtext\nC2|", &[60], &[]),
        ("K:C\n!A TEMPO!C !G.P. !D|!tempo: fast!E2|", &[60, 62, 64], &[]),
        ("K:C\nC2|\nPART B\nD2|] repeat and fade", &[60, 62], &["skipped", "skipped"]),
        ("K:C\nC2|\nFine\nD2|\nD.C. al Fine", &[60, 62, 60], &[]),
    ]);
}

#[test]
fn every_form_of_key_field_gives_its_signature() {
    let natural = [60, 65, 67, 71];
    for (key, pitches, codes) in [
        ("Am^g", [60, 65, 68, 71], &[][..]),
        ("Dmaj=c", [60, 66, 67, 71], &[]),
        ("Gm=b", natural, &[]),
        ("D Exp _b", [60, 65, 67, 70], &[]),
        ("Dexp^g", [60, 65, 68, 71], &[]),
        ("Dmixexp ^c", [61, 65, 67, 71], &[]),
        ("C transpose = 1", [61, 66, 68, 72], &[]),
        ("exp ^f", [60, 66, 67, 71], &[]),
        ("G m=B", [60, 66, 67, 71], &[]),
        ("G\n[K:]", [60, 66, 67, 71], &[]),
        ("G\n[K:clef=treble]", [60, 66, 67, 71], &[]),
        ("G\n[K:none]", natural, &[]),
        ("", natural, &[]),
        ("Cmoll", natural, &["skipped"]),
    ] {
        assert_pitches(&[(&format!("K:{key}\nCF|GB|"), &pitches, codes)]);
    }
}

#[test]
fn accidentals_reach_as_far_as_the_tune_or_its_file_says() {
    assert_pitches(&[
        ("%%propagate-accidentals not\nK:C\n^F F f|", &[66, 65, 77], &[]),
        ("I:propagate-accidentals octave\nK:C\n^F F f|", &[66, 66, 77], &[]),
        ("K:C\n{^c}d c|c|", &[74, 73, 72], &[]),
        ("K:C\n^/F|", &[66], &["microtone"]),
    ]);
    let header = format!("%abc-2.1\n{}%%propagate-accidentals not\n\n", "% a comment\n".repeat(1000));
    assert_eq!(read(header + &tune("K:C\n^F F|")).pitches(), [66, 65]);
    assert_eq!(read(tune("K:C\nC{g}>D E")).starts(), [0.0, 1.5, 2.0]);
}

#[test]
fn a_transposition_is_applied_or_warned_of() {
    assert_pitches(&[
        ("V:1 clef=treble-8 name=\"the tenor line\"\nK:C\nc2|", &[60], &[]),
        ("V:tenor clef=treble-8\nK:C\nV:tenor\nc2|", &[60], &[]),
        ("K:C clef=G+15\nC2|", &[84], &[]),
        ("K:C\n!8va(!C D!8va)!|", &[60, 62], &["not-transposed"]),
        ("K:C\n\"_play 8VB\"C2|", &[60], &["not-transposed"]),
        ("%%MIDI transpose -2\nK:C\nC2|", &[60], &["not-transposed"]),
        ("%%transpose 0\nK:C\nC2|", &[60], &[]),
        ("K:C sound=c_B\nC2|", &[60], &["not-transposed"]),
    ]);
    assert_eq!(read(tune("K:C\nV:1 transpose=2\nC2|")).song().key(), "D");
}

#[test]
fn a_letter_may_be_given_to_a_jump_or_taken_from_one() {
    assert_pitches(&[
        ("U:J = !D.C.!\nK:C\nC2|D2J|", &[60, 62, 60, 62], &[]),
        ("U:S = !slide!\nK:C\nSC2|!segno!D2|SE2!D.S.!|", &[60, 62, 64, 62, 64], &[]),
        ("K:C\nC2|D2\"^DC\"|", &[60, 62, 60, 62], &[]),
        ("K:C\nC2|D2|\ns:* !D.C.!", &[60, 62], &["unplayed-jump"]),
    ]);
}

#[test]
fn a_verse_starts_at_the_line_that_it_fits() {
    for (body, lyrics) in [
        ("CD|\nw:ah\u{A0}oh", "ah oh"),
        ("CD|\nw:ah\u{A0}! oh", "ah\u{A0}! oh"),
        ("CD|\nEF|\nw:a b", "_ _ a b"),
        ("CD|\nEF|\nw:a b c d", "a b c d"),
        ("CD|EF|\nw:a b\n+:c d", "a b c d"),
    ] {
        assert_eq!(read(tune(&format!("K:C\n{body}"))).lyrics(), lyrics, "{body}");
    }
}
