//! Songs that are printed and scanned back.

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use super::*;

/// Two beats each, with a letter for each note.
const FIGURES: [&str; 10] =
    ["a b", "a -", "a_ b_ c", "a. b_", "a_. b__ c", "a__ b__ c_ a", "0 a", "a ~ a", "(a_ b_ c)", "3{a_ b_ c_} a"];
/// A sheet prints no naturals, so a degree is never both plain and altered.
const NOTES: [&str; 14] = ["3,", "5,", "6,", "b7,", "1", "2", "3", "#4", "5", "6", "7", "1'", "2'", "3'"];

fn figure() -> impl Strategy<Value = String> {
    (select(&FIGURES[..]), vec(select(&NOTES[..]), 3)).prop_map(|(figure, notes)| {
        let note = |letter: char| "abc".find(letter).map_or(letter.to_string(), |at| notes[at].to_owned());
        figure.chars().map(note).collect()
    })
}

fn song() -> impl Strategy<Value = String> {
    let key = select(&["C", "D", "Eb", "F", "G", "A", "Bb"][..]);
    (key, 1..=2usize, vec(figure(), 16)).prop_map(|(key, figures_in_a_bar, figures)| {
        let bars: Vec<String> = figures.chunks(figures_in_a_bar).map(|bar| bar.join(" ")).collect();
        format!("title: Study\nnotation: plain\n1={key} {}/4\n{} ||", 2 * figures_in_a_bar, bars.join(" | "))
    })
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 0, failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_printed_sheet_scans_back_as_the_same_song(song in song(), no_holes: bool, large: bool) {
        let mut options = SheetOptions::default();
        options.no_holes = no_holes;
        options.large = large;
        let scan = scan(&png(printed(&song, &options)));
        prop_assert_eq!(played(&scan.text), played(&song), "{}", scan.text);
    }
}

#[test]
fn repeats_endings_and_an_introduction_are_kept_and_words_and_ornaments_passed_over() {
    let song = "1=F 2/4\n!(! 5 3 | 2 - !)! |: \"F\" 1 g{3}2 | \"Dm\" 3 5 |\"1\" 2 - :|\"2\" !fermata!1 - ||\nL: la la la la la la";
    let scan = scan(&png(printed(song, &SheetOptions::default())));
    assert_eq!(scan.text, "1=F 2/4\nnotation: plain\n!(! 5 3 | 2 - !)! |: 1 2 | 3 5 |\"1\" 2 - :|\"2\" 1 - ||\n");
}

#[test]
fn a_photo_reads_as_the_page_does() {
    for turn in [-0.08, 0.05] {
        reads_as_the_music(&saved(photographed(&page(), turn), ImageFormat::Jpeg));
    }
}

#[test]
fn small_and_large_copies_read_alike() {
    let page = page();
    for (times, over) in [(2, 5), (3, 1)] {
        let size = [page.width(), page.height()].map(|pixels| pixels * times / over);
        reads_as_the_music(&png(imageops::resize(&page, size[0], size[1], imageops::FilterType::Triangle)));
    }
}

#[test]
fn the_left_page_of_an_open_book_comes_first() {
    let long = |music: &str| printed(&format!("4/4\n{}", music.repeat(6)), &SheetOptions::default());
    let left = long("1 2 3 4 | 5 - - - | ");
    let mut book = RgbImage::new(2 * left.width(), 700);
    imageops::replace(&mut book, &long("7 6 5 4 | 3 - - - | "), left.width().into(), 0);
    imageops::replace(&mut book, &left, 0, 0);
    let scan = scan(&png(book));
    let digits: String = scan.notes.iter().map(|note| note.jianpu.as_str()).collect();
    assert_eq!(digits, "12345".repeat(6) + &"76543".repeat(6));
    assert_eq!(scan.jpegs().count(), 2);
}

#[test]
fn of_two_voices_that_a_brace_joins_the_top_one_is_read() {
    let mut options = SheetOptions::default();
    options.no_holes = true;
    let mut page = printed(&("4/4\n".to_owned() + &"1 2 3 4 | 5 - 3 - | ".repeat(4)), &options);
    let both = scan(&png(page.clone()));
    let top = &both.notes[0];
    let under = both.notes.iter().find(|note| note.row == 2).unwrap();
    let [x, y, _, height] = top.bounds;
    let brace = RgbImage::new(height / 5, under.bounds[1] - y + 2 * height);
    imageops::replace(&mut page, &brace, (x - height).into(), (y - height / 2).into());
    let scan = scan(&png(page));
    assert_eq!(scan.warnings, [Remark::SeveralVoices]);
    assert_eq!(scan.notes.len(), both.notes.iter().filter(|note| note.row != 2).count());
}
