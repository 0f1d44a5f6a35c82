//! The scanner as a program uses it. The pictures are our own sheets, which the networks were not trained on.

mod files;
mod own_page;
mod sheets;

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbImage, imageops};
use reedout_harmonica::{Arrangement, Book, Fit, FitOptions, Fonts, ReadOptions, Sheet, SheetOptions};
use reedout_scan::{Remark, Scan, Scanner};

const MUSIC: &str = "5, 1 2_ 3_ 2 | 3. 5_ 6 - | 1' 7_ 6_ 5 3 | 2 - - 0 | 3_. 4__ 5 6 5 | 3 2_ 1_ 6, 7, | 1 - - - ||";

fn fitted(text: &str) -> Arrangement {
    let mut options = FitOptions::default();
    options.fit = Some(Fit::Numbers);
    let song = Book::open(text, &ReadOptions::default()).and_then(|book| book.song(1));
    song.and_then(|song| song.fit(&options)).expect("a song")
}

/// Each note's pitch, start and length, with repeats played out.
fn played(text: &str) -> Vec<String> {
    fitted(text)
        .notes()
        .map(|note| format!("{} at {:?} for {:?}", note.written(), note.start(), note.beats()))
        .collect()
}

fn printed(text: &str, options: &SheetOptions) -> RgbImage {
    let mut fonts = Fonts::default();
    let png = Sheet::new(&[fitted(text)], options, &mut fonts).pngs().next().expect("a page").expect("a picture");
    image::load_from_memory(&png).expect("a PNG").into_rgb8()
}

/// The top of a sheet of [`MUSIC`] with no holes on it.
fn page() -> RgbImage {
    let mut options = SheetOptions::default();
    options.no_holes = true;
    let sheet = printed(&format!("1=G 4/4\n{MUSIC}"), &options);
    imageops::crop_imm(&sheet, 0, 0, sheet.width(), 520).to_image()
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).expect("the picture is saved");
    file.into_inner()
}

fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    saved(picture, ImageFormat::Png)
}

fn scan_all(files: &[&[u8]]) -> Result<Scan, Remark> {
    let mut scanner = Scanner::default();
    scanner.keeps_pages = true;
    files.iter().try_for_each(|file| scanner.read(file, |_| ()))?;
    scanner.finish()
}

fn scan(file: &[u8]) -> Scan {
    scan_all(&[file]).expect("the picture is read")
}

#[track_caller]
fn reads_as_the_music(file: &[u8]) -> Scan {
    let scan = scan(file);
    assert_eq!(scan.text.split_whitespace().skip(4).collect::<Vec<_>>().join(" "), MUSIC);
    assert_eq!(scan.warnings, []);
    scan
}

/// As a phone sees it: turned by this many radians, bowed, on a dark table and in shade on one side.
fn photographed(page: &RgbImage, turn: f32) -> RgbImage {
    let margin = 120.0;
    let width = page.width() as f32 + 2.0 * margin;
    let (sine, cosine) = turn.sin_cos();
    let photo = RgbImage::from_fn(width as u32, page.height() + 2 * margin as u32, |x, y| {
        let right = x as f32 - width / 2.0;
        let down = y as f32 - margin - 14.0 * (3.0 * x as f32 / width).sin();
        let across = right * cosine + down * sine + page.width() as f32 / 2.0;
        let seen = imageops::interpolate_bilinear(page, across, down * cosine - right * sine);
        let light = 0.5 + 0.4 * x as f32 / width;
        seen.map_or([70, 50, 35], |pixel| pixel.0).map(|value| (f32::from(value) * light) as u8).into()
    });
    imageops::fast_blur(&photo, 0.9)
}
