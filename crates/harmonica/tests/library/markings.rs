//! Chords, ornaments and expression, from each format and back out.

use proptest::prelude::*;
use reedout_harmonica::{Arrangement, Fit, FitOptions, Lang, ReadOptions, Style, TabOptions};

use crate::{Views, read, seeded, text_of, try_fit, with};

/// The expression and the music of a text in plain notation, on one line.
fn music_of(plain: &str) -> String {
    let expression = plain.lines().filter(|line| line.starts_with("expression:"));
    let music = plain.lines().skip_while(|line| !line.starts_with("1=")).skip(1);
    expression.chain(music).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

fn as_read(song: &Arrangement) -> String {
    music_of(&text_of(|out| song.song().write_plain(out)))
}

fn as_fitted(song: &Arrangement) -> String {
    music_of(&text_of(|out| song.write_plain(out)))
}

#[track_caller]
fn assert_keeps(cases: &[(&str, &str)]) {
    for &(text, music) in cases {
        let song = read(text);
        assert_eq!((as_read(&song).as_str(), &song.codes()[..]), (music, &[][..]), "{text}");
    }
}

#[test]
fn typed_jianpu_has_chords_above_and_among_its_notes() {
    assert_keeps(&[
        ("1=C 2/4\nC     G7\n1 3 | 2 - |", r#""C" 1 3 | "G7" 2 - |"#),
        ("1=C 2/4\n｜ C ／ ｜ （G7） － ｜\n｜ 1 3 ｜ 2 - ｜", r#""C" 1 3 | "G7" 2 - |"#),
        ("1=C 2/4\n[C]1 3 | [bB]2 - |", r#""C" 1 3 | "Bb" 2 - |"#),
        ("1=C 2/4 中速\nmf 1 v rit. 3 | 𝄐2 - |", r#"expression: 中速 !mf! 1 v "rit." 3 | !fermata!2 - |"#),
        ("1=C 2/4\n(5 6 | 3 2) | 1 - |", "!(! 5 6 | 3 2 !)! | 1 - |"),
    ]);
}

#[test]
fn chords_that_are_not_lined_up_go_bar_by_bar() {
    let bars = r#""G" 1 2 | "Em" 6 5 | "C" 4 3 | "G" 1 - |"#;
    let song = |chords: &str, pickup: &str| format!("1=G 2/4\n{chords}\n{pickup}1 2 | 6 5 | 4 3 | 1 - |");
    assert_keeps(&[
        (&song("G  Em  C  G", ""), bars),
        (&song("|: G | (Em) | C | G :|\n", ""), bars),
        (&song("| G | Em | C | G |", "5, | "), &format!("5, | {bars}")),
        (&song("G Em C G", "5, | "), &format!("5, | {bars}")),
        (&song("| G - - D7 | N.C. |  | G |", ""), r#""G" 1 "D7" 2 | "N.C." 6 5 | 4 3 | "G" 1 - |"#),
        ("1=G 4/4\n| G D7 | G |\n1 - 5_ 6_ 5_ 4_ | 3 - - - |", r#""G" 1 - "D7" 5_ 6_ 5_ 4_ | "G" 3 - - - |"#),
        ("1=G 4/4\nG         C\n1 - - - | 4 - - - |\nD7\n5 - - - |", r#""G" 1 - - - | "C" 4 - - - | "D7" 5 - - - |"#),
    ]);
}

#[test]
fn chords_that_cannot_be_placed_get_a_warning() {
    for text in ["1=G 2/4\n| G | Em | C |\n1 2 | 3 4 |", "1 2 3 4\nG  Em", "1=C 2/4\n1 2 | 3 - \"C\" ||"] {
        let song = read(text);
        assert_eq!((song.codes(), song.song().title()), (vec!["unplaced-chords"], None), "{text}");
    }
}

#[test]
fn letters_that_are_sung_or_name_sections_are_no_marks() {
    let alphabet = read("1=C 4/4\n1 1 5 5 | 6 6 5 - |\nA B C D E F G\n4 4 3 3 | 2_ 2_ 2_ 2_ 1 - |");
    assert!(alphabet.lyrics().starts_with("A B C D E F G _") && !as_read(&alphabet).contains('"'));
    assert_keeps(&[
        ("Song\n1=G 2/4\nA\nG     D7\n1 2 | 5 - |\n\nB\n5 4 | 1 - |", r#""G" 1 2 | "D7" 5 - | section: B 5 4 | 1 - |"#),
        ("V 1 2 3\nC 3 2 1", "section: V 1 2 3 section: C 3 2 1"),
        ("1=C 2/4\n1 2𝄐 | 5 4 𝄐 | 3 - |", "1 !fermata!2 | 5 !fermata!4 | 3 - |"),
    ]);
    assert!(!as_read(&read("[A] 1 2 3 4 | [B] 5 4 3 2 |")).contains('"'));
    assert_eq!(read("1=C 2/4\n(5 6 | 3 1) | 2 3 | 5 - |\n我爱你啊").lyrics(), "我 _ _ _ 爱 你 啊");
}

fn abc(music: &str) -> String {
    format!("X:1\nM:2/4\nL:1/4\nK:C\n{music}")
}

#[test]
fn abc_keeps_its_chords_graces_and_decorations() {
    assert_keeps(&[
        (
            &abc(r#""C"C "G7/b"D|"D/f+"E "Gd"F|"(Em)"G "A;F"A|"#),
            r#""C" 1 "G7/B" 2 | "D/F#" 3 "Gdim" 4 | "Em" 5 "A" "F" 6 |"#,
        ),
        (
            &abc("{^FG}E .D|LC HD|!breath!E !p!TF|G A!fermata!|"),
            r#"g{#4 5}3 !staccato!2 | !accent!1 !fermata!2 | 3 v "tr" !p! 4 | 5 !fermata!6 |"#,
        ),
        (&abc(r#"C{G}<D|"^rit."E "N.C."F{ED}|]"#), r#"1_ g{5}2. | "rit." 3 "N.C." 4 {3 2}g ||"#),
        (&abc(r#"[!accent!CE] D.|"^A"E F|"#), r#"!accent!3 2 | "^A" 3 4 |"#),
        ("X:1\nL:1/4\nQ:\"Con brio\" 1/4=120\nK:C\nC D|", "expression: Con brio 1 2 |"),
        ("X:1\nL:1/4\nK:C transpose=2\n\"C\"{D}C|", "\"D\" g{2}1 |"),
    ]);
    assert_eq!(read(abc(r#""C7x"C D|"#)).codes(), ["unknown-chord"]);
    assert_eq!(read(abc("C D|\ns: \"C\" !f!")).codes(), ["unsupported"]);
}

#[test]
fn fanqie_keeps_its_signs_and_remarks() {
    let script = |music: &str| format!("D: C\nP: 2/4\nQ: {music}");
    assert_keeps(&[
        (
            &script("5&zkh 6&ykh | 1[5#6,]&mf 2&dy&hx | 3&zy[h2] 4&yc |"),
            "!(! 5 6 !)! | !mf! g{#5 6,}1 !staccato!2 v | !accent!3 {2}g !fermata!4 |",
        ),
        (&script(r#"1"C" -"B$7" | 2"渐慢"< 3! |"#), r#""C" 1 "Bb7" - | "^渐慢" "cresc." 2 3 |"#),
        ("D: C\nJ: 欢快地\nQ: 1 2 |", "expression: 欢快地 1 2 |"),
    ]);
}

#[test]
fn jianpu_ly_keeps_its_commands_and_its_line_of_chords() {
    let text = |music: &str| format!("title=T\n2/4\n{music}");
    assert_keeps(&[
        (
            &text(r#"g[#45] 1 \mp 2 ['1]g \breathe g[1&3s5] 3 - \fermata ^"rit.""#),
            r#"!mp! g{#4 5}1 2 {1'}g v | "rit." g{3 5}!fermata!3 - |"#,
        ),
        (&text("chords=c2 fis4:m7.5- bes/d r g:7\n1 2 3 - 4 5"), r#""C" 1 2 | "F#m7b5" 3 "Bb/D" - | 4 "G7" 5 |"#),
        (&text("chords=\nc2*3\ng2\n\nR3{ 1 2 } 3 4"), r#"|: "C" 1 2 :| x3 "G" 3 4 |"#),
        (&text("1 [( 2 3 )] 4\nL: a b"), "1 !(! 2 | 3 !)! 4 | L1: a _ _ b"),
    ]);
}

fn note(step: char, more: &str) -> String {
    format!("<note><pitch><step>{step}</step><octave>4</octave></pitch><duration>1</duration>{more}</note>")
}

fn score(parts: &[&str]) -> String {
    let parts =
        parts.iter().enumerate().map(|(id, music)| format!("<part id='{id}'><measure>{music}</measure></part>"));
    format!("<?xml version='1.0'?><score-partwise>{}</score-partwise>", parts.collect::<String>())
}

fn harmony(root: char, more: &str) -> String {
    format!("<harmony><root><root-step>{root}</root-step></root>{more}</harmony>")
}

#[test]
fn musicxml_chords_are_spelt_from_their_kind_and_degrees() {
    let degree = |step: u8, alter: i8, kind: &str, attribute: &str| {
        let value = format!("<degree-value>{step}</degree-value><degree-alter>{alter}</degree-alter>");
        format!("<degree {attribute}>{value}<degree-type>{kind}</degree-type></degree>")
    };
    for (inside, symbol) in [
        (
            "<kind>minor-seventh</kind><bass><bass-step>B</bass-step><bass-alter>-1</bass-alter></bass>".to_owned(),
            "Cm7/Bb",
        ),
        (format!("<kind>dominant</kind>{}", degree(9, -1, "add", "")), "C7b9"),
        (format!("<kind>major</kind>{}", degree(5, -1, "alter", "")), "C(b5)"),
        (format!("<kind text='7sus4'>suspended-fourth</kind>{}", degree(7, 0, "add", "print-object='no'")), "C7sus4"),
        ("<kind text='Moll'>minor</kind>".to_owned(), "Cm"),
    ] {
        assert_keeps(&[(&score(&[&(harmony('C', &inside) + &note('C', ""))]), &format!("\"{symbol}\" 1 |"))]);
    }
    assert_eq!(read(score(&[&(harmony('C', "<kind>Tristan</kind>") + &note('C', ""))])).codes(), ["unknown-chord"]);
}

#[test]
fn musicxml_keeps_directions_and_takes_chords_from_another_part() {
    let direction = |item: &str| format!("<direction><direction-type>{item}</direction-type></direction>");
    let melody = [
        direction("<words>Andante</words>"),
        direction("<dynamics><p/></dynamics>"),
        note('D', "<grace/>"),
        note('C', "<notations><articulations><staccato/><breath-mark/></articulations></notations>"),
        direction("<wedge type='crescendo'/>"),
        note('E', "<notations><fermata/><ornaments><trill-mark/></ornaments></notations>"),
        note('F', "<grace/>"),
    ];
    let guitar = [harmony('C', ""), note('C', ""), harmony('A', "<kind>minor</kind>"), note('A', "")];
    assert_keeps(&[(
        &score(&[&melody.concat(), &guitar.concat()]),
        r#"expression: Andante !p! "C" g{2}!staccato!1 v "cresc." "tr" "Am" !fermata!3 {4}g |"#,
    )]);
}

#[test]
fn chords_move_with_the_fit() {
    let song = "1=G 2/4\n\"G\" 1 \"D7/F#\" g{1}7, | 4 3 | 4 1 |\n1=A \"A\" 1 \"F#m\" 6, | 3 7, | 3 6 | 7 3 | 2 1 |";
    let fitted = |fit| {
        let options = with(|options: &mut FitOptions| options.fit = Some(fit));
        try_fit(song, &ReadOptions::default(), &options).expect("the song fits")
    };
    assert!(as_fitted(&fitted(Fit::Numbers)).starts_with(r#""C" 1 "G7/B" g{1}7, | 4 3 | 4 1 | "D" 2 "Bm" 7, |"#));
    assert!(as_fitted(&fitted(Fit::Easy)).starts_with(r#""C" 1 "G7/B" g{1}7, | 4 3 | 4 1 | "C" 1 "Am" 6, |"#));
    let tab = text_of(|out| fitted(Fit::Easy).write_tab(out, &TabOptions::default()));
    assert!(tab.lines().any(|line| line.split_whitespace().eq(["C", "G7/B", "C", "Am"])), "{tab}");
}

#[test]
fn a_new_key_starts_with_the_rests_and_chords_of_its_bar() {
    let easy = with(|options: &mut FitOptions| options.fit = Some(Fit::Easy));
    let text = r#"1=C 4/4 1 2 3 4 | 5 6 7 1' || 1=Db "Db" 0 0 0 0 | "Ab7" 0 1, 2, 3, | 4, 5, 6, 7, |"#;
    let song = try_fit(text, &ReadOptions::default(), &easy).expect("the song fits");
    assert!(as_fitted(&song).contains(r#""C" 0 0 0 0 | "G7" 0 1 2 3 |"#), "{}", as_fitted(&song));
    let explanation = song.explanation(Lang::English).expect("an explanation");
    assert!(explanation.contains("1=Db at bar 3") && explanation.contains("From bar 3 it is moved up an octave"));
}

#[test]
fn exported_chords_say_what_they_are_made_of() {
    for (symbol, kind, step, action) in [
        ("Cadd9", "major", 9, "add"),
        ("G7sus4", "suspended-fourth", 7, "add"),
        ("E7(b9)", "dominant", 9, "add"),
        ("C6/9", "major-sixth", 9, "add"),
        ("C7b5", "dominant", 5, "alter"),
    ] {
        let xml = text_of(|out| read(format!("\"{symbol}\" 1 2 3")).write_musicxml(out, Style::Arrows));
        let wanted = [format!(">{kind}</kind>"), format!("<degree-value>{step}<"), format!("<degree-type>{action}<")];
        assert!(wanted.iter().all(|piece| xml.contains(piece)), "{xml}");
    }
}

#[test]
fn words_under_another_voice_are_found() {
    let lyrics = |text: &str| {
        let options = with(|options: &mut ReadOptions| options.part = Some(1));
        crate::read_with(text, &options).lyrics()
    };
    let hymn =
        "X:1\nM:4/4\nL:1/4\nK:C\nV:1\nE>F G A|G/A/ G3|\nV:2\n\"C\"C D E F|\"G\"D D3|\nw: one two three four five six";
    assert_eq!(lyrics(hymn), "one two three four five _ six");
    assert!(
        as_read(&crate::read_with(hymn, &with(|options: &mut ReadOptions| options.part = Some(1))))
            .contains("\"G\" 5_")
    );
    assert_eq!(lyrics("title=T\n1 2 3 4\nNextPart\n3 4 5 6\nH: 春夏秋冬"), "春 夏 秋 冬");
    let sung = |text: &str| format!("<lyric><text>{text}</text></lyric>");
    assert_eq!(
        lyrics(&score(&[&(note('E', "") + &note('F', "")), &(note('C', &sung("a")) + &note('D', &sung("b")))])),
        "a b"
    );
    // The second voice joins only in the second system.
    assert_eq!(lyrics("Q: 1 2 3 |\nC: 一二三\nQ1: 5 6 |\nQ2: 3 4 |\nC2: 四五"), "一 二 三 四 五");
}

#[test]
fn words_that_go_with_another_rhythm_are_left_where_they_are() {
    for (script, words) in [
        ("Q1: 5 - 6 - |\nQ2: 3 3 4 4 |\nC2: 一二三四", "_ _"),
        ("Q1: 5/ 6/ 5/ 6/ 5/ 6/ 5/ 6/ | 1 |\nQ2: 3 - - - | 1 |\nC2: 啊啊", "_ _ _ _ _ _ _ _ _"),
        ("Q1: 5 (6 5) 3 |\nC1: 一二@三\nQ2: 3 4 3 1 |\nC2: 甲乙丙丁", "一 二 _ 三"),
    ] {
        assert_eq!(read(script).lyrics(), words, "{script}");
    }
}

const PIECES: &[&str] = &[
    "1 ",
    "0_ ",
    "| ",
    "| ",
    "\"Am\" 6, ",
    "\"F#m7b5/A\" 5 \"G7sus4\" - - ",
    "\"Bb\"@1/2 2 ",
    "3{\"C\" 1_ \"Cadd9\" 2_ 3_} ",
    "\"Dm\" 0 ",
    "g{#4 5'}6 ",
    "5 - {6 b7,}g ",
    "!fermata!1 - - - v ",
    "!accent!!staccato!3_ ",
    "!mf! 2 ~ \"G\" 2 ",
    "\"rit.\" 4 ",
    "\"^a <b> & \\\"c\\\"\" 4 ",
    "!(! 1 2 | 3 !)! ",
    "|: \"E7\" 3 v :| ",
];

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn plain_notation_and_musicxml_carry_every_marking(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..12),
        key in prop::sample::select(&["C", "D", "Eb"][..]),
    ) {
        let song = read(format!("notation: plain\nexpression: With 2 hands\n1={key}\n1 1 1 1 1 1 1 1 1 | {}1 ||", pieces.concat()));
        prop_assert!(song.codes().iter().all(|&code| code == "bar-length"), "{:?}", song.codes());
        let without_bars = |music: String| music.split(' ').filter(|word| !word.contains('|')).collect::<Vec<_>>().join(" ");
        let saved = read(text_of(|out| song.song().write_plain(out)));
        prop_assert_eq!(without_bars(as_read(&saved)), without_bars(as_read(&song)));
        let exported = read(text_of(|out| song.write_musicxml(out, Style::Arrows)));
        prop_assert_eq!(without_bars(as_read(&exported)), without_bars(as_fitted(&song)));
    }
}
