//! Small files that stand for very much music.

use std::io::Cursor;

use reedout_harmonica::{Arrangement, Fonts, Lang, Message, Sheet, SheetOptions, SoundOptions, TabOptions};

use crate::{read, refusal, with};

/// `music` within a repeat for each of `counts`.
fn repeated(music: &str, counts: &[u32]) -> String {
    let closings: String = counts.iter().map(|count| format!(" :| x{count}")).collect();
    format!("{}{music}{closings}\n", "|: ".repeat(counts.len()))
}

fn abc(metre: &str, music: &str) -> String {
    format!("X:1\nM:{metre}\nL:1/4\nK:C\n{music}\n")
}

#[track_caller]
fn assert_over(limit: &str, refusal: &Message) {
    assert_eq!(refusal.code(), "too-long");
    assert!(refusal.text(Lang::English).contains(limit), "{refusal}");
    assert_ne!(refusal.text(Lang::English), refusal.text(Lang::Chinese));
    assert!(refusal.hint(Lang::English).is_some());
}

/// The codes of the sheet's warnings.
fn sheet(songs: &[Arrangement]) -> Result<Vec<&'static str>, Message> {
    let mut fonts = Fonts::default();
    let sheet = Sheet::try_new(songs, &SheetOptions::default(), &mut fonts)?;
    Ok(sheet.warnings().iter().map(Message::code).collect())
}

#[track_caller]
fn wav_refusal(song: &str, options: &SoundOptions) -> Message {
    let mut file = Vec::new();
    let error = read(song).write_wav(Cursor::new(&mut file), options).expect_err("the sound is refused");
    assert!(file.is_empty());
    error.downcast().expect("a message")
}

#[test]
fn a_size_counts_every_verse_as_printed_and_one_as_played() {
    let size = read("title: Abc\n|: 1 - 0 2 :| x3\nL1: la li\nL2: long o").size();
    assert_eq!(size.songs, 1);
    // The title, the bar, its four symbols, and the letters.
    assert_eq!(size.printed, 3 + 1 + 4 + 9);
    assert_eq!(size.played, 3 + 3 * (1 + 4 + 6));
}

#[test]
fn dashes_and_words_that_repeats_multiply_meet_the_limits() {
    assert_over("4,000,000", &refusal(repeated(&format!("1{}", " -".repeat(1000)), &[99, 99])));
    let long = "n".repeat(4000);
    for lines in [format!("section: {long}"), format!("text: {long}"), ["text: n"; 200].join("\n")] {
        assert_over("32 MB", &refusal(repeated(&format!("1 |\n{lines}\n2"), &[99, 99])));
    }
}

#[test]
fn bars_of_rest_meet_the_limit_whether_printed_or_repeated() {
    assert_over("1,000,000 notes or bars", &refusal(abc("1/64", &format!("C|{}", "Z9999|".repeat(101)))));
    assert_over("1,000,000 notes or bars", &refusal(format!("1 | {}", repeated("0 | 0", &[99, 99, 60]))));
}

#[test]
fn the_longest_song_has_room_for_a_chord_on_every_note() {
    let song = read(repeated(&"\"Am7\" 1 ".repeat(100), &[99, 99]));
    assert_eq!(song.notes().len(), 980_100);
    assert_over("32 MB", &refusal(repeated(&"\"Am7\" \"D7\" \"G7\" \"C7\" 1 ".repeat(100), &[99, 99])));
}

#[test]
fn a_sheet_refuses_long_notes_rests_and_words() {
    let songs = [
        abc("4/4", &"C1024 ".repeat(250)),
        abc("4/4", &format!("C {}", "z1024 ".repeat(250))),
        abc("4/4", &format!("C|{}", "Z9999|".repeat(6))),
        abc("99/1", "C|Z999|"),
        abc("1/64", &format!("C|{}", "Z9999|".repeat(13))),
        format!("1\nL: {}", "a".repeat(250_000)),
        format!("title: {}\n1", "a".repeat(250_000)),
    ];
    for song in songs {
        assert_over("250,000 symbols", &sheet(&[read(song)]).unwrap_err());
    }
}

#[test]
fn a_book_refuses_many_long_songs_and_very_many_short_ones() {
    assert_over("1,000,000 symbols", &sheet(&vec![read(abc("4/4", "C|Z9999|")); 21]).unwrap_err());
    assert_over("1,000,000 symbols", &sheet(&vec![read("1"); 10_000]).unwrap_err());
}

#[test]
fn a_song_of_many_pages_gets_a_warning_and_then_a_refusal() {
    let sections = |count| [read("section: A\n1\n".repeat(count))];
    assert_eq!(sheet(&sections(500)), Ok(vec![]));
    assert_eq!(sheet(&sections(2000)), Ok(vec!["many-pages"]));
    assert_over("limit of 1,000", &sheet(&sections(20_000)).unwrap_err());
}

#[test]
fn a_sheet_does_not_count_what_repeats_play() {
    assert_eq!(sheet(&[read(repeated("1 2 3", &[99, 99, 10]))]), Ok(vec![]));
}

#[test]
fn a_long_title_is_printed_whole_only_once() {
    let song = read(format!("title: {}\n{}", "Q".repeat(1000), "1 2 3 4 |".repeat(200)));
    let mut fonts = Fonts::default();
    let sheet = Sheet::new(&[song], &SheetOptions::default(), &mut fonts);
    let letters: Vec<usize> = sheet.svgs().map(|page| page.matches('Q').count()).collect();
    // A page has it in its `title` element and at its top.
    assert_eq!(letters.last(), Some(&400));
    assert_eq!(letters.iter().sum::<usize>(), 1000 + 400 * letters.len() - 200);
}

#[test]
fn a_sound_refuses_a_slow_song_and_a_flood_of_notes_or_clicks() {
    let plain = SoundOptions::default();
    assert_over("two hours", &wav_refusal(&format!("tempo=10\n{}", repeated("1 - - -", &[20, 20])), &plain));
    assert_over("two hours", &wav_refusal(&abc("4/4", "C|Z9999|C"), &plain));
    assert_over("100,000", &wav_refusal(&format!("tempo=1000\n{}", repeated("1____", &[99, 99, 11])), &plain));
    let clicking = with(|options: &mut SoundOptions| options.metronome = true);
    assert_over("100,000", &wav_refusal(&abc("3/64", &format!("Q:1/4=1000\n{}", "C1024 ".repeat(20))), &clicking));
}

#[test]
fn very_many_sections_come_out_in_their_order() {
    const COUNT: usize = 50_000;
    let order: String = (0..COUNT).rev().map(|section| format!(" s{section}")).collect();
    let sections: String = (0..COUNT).map(|section| format!("section: s{section}\n{}\n", 1 + section % 7)).collect();
    let song = read(format!("order:{order}\n{sections}"));
    assert!(song.notes().map(|note| note.sheet_id()).eq((0..COUNT).rev()));
    let mut tab = Vec::new();
    song.write_tab(&mut tab, &TabOptions::default()).unwrap();
    assert_eq!(String::from_utf8(tab).unwrap().matches("[s").count(), COUNT);
}
