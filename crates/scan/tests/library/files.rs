//! Files as people have them, and those that are refused.

use image::{ImageEncoder, Rgb, Rgba, RgbaImage, codecs::jpeg::JpegEncoder};
use reedout_harmonica::Lang;
use reedout_scan::{MAX_BYTES, is_picture};

use super::*;

fn refusal(file: &[u8]) -> Option<Remark> {
    scan_all(&[file]).err()
}

#[test]
fn every_format_is_told_by_its_content() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP, ImageFormat::Bmp] {
        let scan = reads_as_the_music(&saved(page(), format));
        assert!(scan.text.starts_with("1=G 4/4\n"), "{format:?}");
    }
    assert!(!is_picture(b"BMW song\n1 2 3"));
}

#[test]
fn a_drawn_pdf_and_a_scanned_one_are_read() {
    let song = fitted(&format!("1=G 4/4\n{MUSIC}"));
    let options = SheetOptions::default();
    let mut fonts = Fonts::default();
    let drawn = Sheet::new(std::slice::from_ref(&song), &options, &mut fonts).pdf().unwrap();
    reads_as_the_music(&drawn);
    let scan = scan(&png(page()));
    reads_as_the_music(&scan.with_holes(&fitted(&scan.text), &options, &mut fonts).unwrap().pdf(options.paper));
}

#[test]
fn ink_on_nothing_and_light_on_dark_are_read() {
    let page = page();
    for ink in [0, 255] {
        let pixel = |x, y| Rgba([ink, ink, ink, 255 - page.get_pixel(x, y)[1]]);
        reads_as_the_music(&png(RgbaImage::from_fn(page.width(), page.height(), pixel)));
    }
    let mut night = page;
    imageops::invert(&mut night);
    reads_as_the_music(&png(night));
}

#[test]
fn a_photo_is_turned_as_its_exif_says() {
    const TURN_CLOCKWISE: &[u8] = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    encoder.set_exif_metadata(TURN_CLOCKWISE.to_vec()).unwrap();
    imageops::rotate270(&page()).write_with_encoder(encoder).unwrap();
    let [x, y, ..] = reads_as_the_music(&file).notes[0].bounds;
    let [upright_x, upright_y, ..] = scan(&png(page())).notes[0].bounds;
    assert!(x.abs_diff(upright_x) < 3 && y.abs_diff(upright_y) < 3);
}

#[test]
fn a_page_is_read_any_way_up_and_each_box_is_on_its_digit() {
    let mut page = page();
    for _ in 0..4 {
        for note in reads_as_the_music(&png(page.clone())).notes {
            let [x, y, width, height] = note.bounds;
            let digit = imageops::crop_imm(&page, x, y, width, height).to_image();
            let dark = digit.pixels().filter(|pixel| pixel[1] < 128).count();
            assert!(5 * dark > digit.pixels().len(), "{note:?}");
        }
        page = imageops::rotate90(&page);
    }
}

#[test]
fn several_pictures_make_one_song_and_one_with_no_notes_is_named() {
    let page = png(page());
    let blank = png(RgbImage::from_pixel(400, 300, Rgb([250; 3])));
    let scan = scan_all(&[&page, &blank, &page]).unwrap();
    let pages: Vec<usize> = scan.notes.iter().map(|note| note.page).collect();
    assert_eq!(pages, [[1; 26], [3; 26]].concat());
    assert_eq!(scan.warnings, [Remark::LeftOut(2, Box::new(Remark::NoJianpu)), Remark::OwnHeading(3)]);
    assert_eq!(scan.warnings[0].text(Lang::English), "page 2 was left out: no jianpu was found in this picture");
}

#[test]
fn staves_words_and_patterns_are_refused() {
    let staves = RgbImage::from_fn(900, 600, |x, y| {
        let is_line = y % 120 >= 40 && y % 120 <= 80 && y % 10 == 0;
        let head = [x as f32 % 37.0 - 18.0, (y % 120) as f32 - (45 + 5 * (x / 37 * 3 % 7)) as f32];
        let is_stem = head[0] == 5.0 && (-32.0..0.0).contains(&head[1]);
        Rgb([if is_line || is_stem || head[0].hypot(1.2 * head[1]) < 6.0 { 0 } else { 255 }; 3])
    });
    assert_eq!(refusal(&png(staves)), Some(Remark::StaffNotation));
    let letter = "text: On 12 May 2016 we sent 3 boxes to 45 High Street, and they came back in 7 days.\n".repeat(12);
    let letter = printed(&format!("1 |\n{letter}"), &SheetOptions::default());
    let words = imageops::crop_imm(&letter, 0, 330, letter.width(), 400).to_image();
    assert_eq!(refusal(&png(words)), Some(Remark::NoJianpu));
    let pattern = RgbImage::from_fn(500, 400, |x, y| Rgb([(x * y % 251) as u8, (x ^ y) as u8, (x + 3 * y) as u8]));
    assert_eq!(refusal(&png(pattern)), Some(Remark::NoJianpu));
}

#[test]
fn pictures_of_any_shape_are_refused_without_a_panic() {
    for (width, height) in [(1, 1), (2, 3), (1, 5000), (5000, 1), (7, 7), (3000, 9)] {
        let picture = RgbImage::from_fn(width, height, |x, y| Rgb([((x + y) % 7 * 40) as u8; 3]));
        assert_eq!(refusal(&png(picture)), Some(Remark::NoJianpu), "{width} by {height}");
    }
}

#[test]
fn files_that_cannot_be_read_say_why() {
    let whole = png(page());
    assert_eq!(refusal(&whole[..whole.len() / 2]), Some(Remark::Damaged));
    let jpeg = saved(page(), ImageFormat::Jpeg);
    assert_eq!(refusal(&jpeg[..jpeg.len() * 2 / 3]), Some(Remark::Damaged));
    reads_as_the_music(&jpeg[..jpeg.len() - 2]);
    assert_eq!(refusal(b"%PDF-1.7\nnothing more"), Some(Remark::Damaged));
    assert_eq!(refusal(b"1 2 3"), Some(Remark::NotAPicture));
    assert_eq!(refusal(b"\0\0\0\x18ftypheic"), Some(Remark::UnknownFormat("HEIC")));
    assert_eq!(Scanner::default().finish().err(), Some(Remark::NoJianpu));
}

#[test]
fn limits_are_held_before_anything_is_decoded() {
    let mut huge = saved(RgbImage::new(1, 1), ImageFormat::Bmp);
    huge[18..26].copy_from_slice(&[9000u32.to_le_bytes(), 9000u32.to_le_bytes()].concat());
    assert_eq!(refusal(&huge), Some(Remark::TooManyPixels));
    assert_eq!(refusal(&vec![0; MAX_BYTES + 1]), Some(Remark::TooManyBytes));
    let mut fonts = Fonts::default();
    let book = Sheet::new(&[fitted(&MUSIC.repeat(200))], &SheetOptions::default(), &mut fonts).pdf().unwrap();
    assert_eq!(Scanner::default().read(&book, |_| panic!("a page was started")), Err(Remark::TooManyPages));
}

#[test]
fn a_picture_that_cuts_its_rows_short_gets_a_warning() {
    let page = page();
    let [x, _, width, _] = scan(&png(page.clone())).notes[9].bounds;
    let cut = imageops::crop_imm(&page, 0, 0, x + width + 2, page.height()).to_image();
    assert!(scan(&png(cut)).warnings.contains(&Remark::CutOff(1)));
}

#[test]
fn a_later_page_keeps_its_own_key_and_metre() {
    let waltz = png(printed("1=Eb 3/4\n1 2 3 | 4 - - | 5 4 3 | 1 - - ||", &SheetOptions::default()));
    let together = scan_all(&[&png(page()), &waltz]).unwrap();
    let mut scanner = Scanner::default();
    scanner.earlier_pages = 1;
    scanner.read(&waltz, |_| ()).unwrap();
    let sequel = scanner.finish().unwrap();
    for scan in [&together, &sequel] {
        assert_eq!(scan.warnings, [Remark::OwnHeading(2)]);
        assert!(!scan.notes.iter().any(|note| note.doubtful));
    }
    assert_eq!(sequel.text, "1=Eb 3/4 1 2 3 | 4 - - | 5 4 3 | 1 - - ||\n");
    assert_eq!(played(&together.text), played(&format!("notation: plain\n1=G 4/4\n{MUSIC}\n{}", sequel.text)));
}

#[test]
fn the_foot_of_a_long_screenshot_reads_as_its_top() {
    const COPIES: u32 = 12;
    let page = imageops::crop_imm(&page(), 0, 170, 1239, 301).to_image();
    let mut long = RgbImage::new(page.width(), COPIES * page.height());
    imageops::tile(&mut long, &page);
    let notes = scan(&png(long)).notes;
    let (top, foot) = (&notes[..26], &notes[notes.len() - 26..]);
    for (high, low) in top.iter().zip(foot) {
        assert_eq!(high.jianpu, low.jianpu);
        assert!((high.bounds[1] + (COPIES - 1) * page.height()).abs_diff(low.bounds[1]) <= 2, "{high:?} {low:?}");
    }
}
