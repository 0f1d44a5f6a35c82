//! The user's own page with holes in it, on paper and on a screen.

use reedout_scan::{Layout, Mend, Spelling};

use super::*;

fn with_holes(scan: &Scan) -> RgbImage {
    let pages = scan.with_holes(&fitted(&scan.text), &SheetOptions::default(), &mut Fonts::default());
    let png = pages.expect("the pages").pngs().next().expect("a page");
    image::load_from_memory(&png).expect("a PNG").into_rgb8()
}

#[test]
fn each_note_gets_its_breath_under_it_and_stays_whole() {
    for picture in [page(), photographed(&page(), 0.06)] {
        let page = with_holes(&scan(&png(picture)));
        let again = reads_as_the_music(&png(page.clone()));
        for note in again.notes.iter().filter(|note| note.jianpu != "0") {
            let [x, y, width, height] = note.bounds;
            let under = imageops::crop_imm(&page, x, y + height, width, 5 * height / 2).to_image();
            let redness: i32 = under.pixels().map(|pixel| i32::from(pixel[0]) - i32::from(pixel[2])).sum();
            assert_eq!(redness > 0, note.jianpu.starts_with(['1', '3', '5']), "{note:?}");
        }
    }
}

#[test]
fn a_doubtful_note_is_highlighted() {
    let is_yellow = |pixel: &image::Rgb<u8>| pixel[0] > 240 && pixel[1] > 200 && pixel[2] < 100;
    let scan_of =
        |music: &str| scan(&png(printed(&format!("4/4\n1 2 3 4 | {music} | 1 - - - |"), &SheetOptions::default())));
    assert!(!with_holes(&scan_of("5 4 3 2")).pixels().any(is_yellow));
    assert!(with_holes(&scan_of("5 4 3 2 3")).pixels().any(is_yellow));
}

#[test]
fn a_narrow_screen_gets_every_note_once_in_pieces_that_fit() {
    let scan = scan(&png(page()));
    let song = fitted(&scan.text);
    let count = |width: f32| {
        let pieces = scan.layout.pieces(song.song(), &scan.text, width).unwrap();
        assert!(pieces.iter().flat_map(|piece| &piece.notes).map(|note| note.index).eq(0..scan.notes.len()));
        assert!(pieces.iter().all(|piece| (piece.across[1] - piece.across[0]) * piece.scale < width + 1.0));
        pieces.len()
    };
    assert_eq!(count(900.0), scan.notes.last().unwrap().row);
    assert!(count(220.0) > count(900.0));
}

fn mended(layout: &mut Layout, text: &str, index: usize, notes: &[Spelling]) -> Result<String, Remark> {
    let mut mend = Mend::default();
    mend.index = index;
    mend.notes = notes.to_vec();
    layout.mend(fitted(text).song(), text, &mend)
}

#[test]
fn notes_are_changed_added_and_removed_one_after_another() {
    let Scan { mut layout, text, .. } = scan(&png(page()));
    let mut note = Spelling::default();
    note.digit = 4;
    note.accidental = 1;
    note.octave = 1;
    note.dashes = 1;
    let text = mended(&mut layout, &text, 7, &[note]).unwrap();
    note.dashes = 0;
    let text = mended(&mut layout, &text, 0, &[note, Spelling::default()]).unwrap();
    let text = mended(&mut layout, &text, 2, &[]).unwrap();
    let words: Vec<&str> = text.split_whitespace().skip(4).take(10).collect();
    assert_eq!(words.join(" "), "#4' 0 2_ 3_ 2 | 3. 5_ #4' -");
    assert_eq!(mended(&mut layout, &text, 26, &[]), Err(Remark::OtherNotes(-1)));
}

#[test]
fn a_text_goes_with_its_pages_while_it_keeps_their_number_of_notes() {
    let Scan { layout, text, .. } = scan(&png(page()));
    let first_digit = |text: &str| Ok(layout.pieces(fitted(text).song(), text, 400.0)?[0].notes[0].spelling.digit);
    assert_eq!(first_digit(&format!("title: 小曲\n{}", text.replacen("5,", "6,", 1))), Ok(6));
    assert_eq!(first_digit(&text.replacen("5,", "5,_ 6,_", 1)), Err(Remark::OtherNotes(1)));
}

#[test]
fn a_tie_goes_when_one_of_its_notes_changes_pitch_or_is_removed() {
    let Scan { layout, text, .. } = scan(&png(printed("4/4\n1 2 3 5 ~ | 5 4 3 2 |", &SheetOptions::default())));
    let music = |index, digit: Option<u8>| {
        let mut note = Spelling::default();
        note.digit = digit.unwrap_or(0);
        let text = mended(&mut layout.clone(), &text, index, &Vec::from_iter(digit.and(Some(note)))).unwrap();
        text.lines().last().unwrap().trim_end_matches(['|', ' ']).to_owned()
    };
    assert_eq!(music(3, Some(5)), "1 2 3 5 ~ | 5 4 3 2");
    assert_eq!(music(3, Some(6)), "1 2 3 6 | 5 4 3 2");
    assert_eq!(music(4, Some(6)), "1 2 3 5 | 6 4 3 2");
    assert_eq!(music(3, None), "1 2 3 | 5 4 3 2");
}
