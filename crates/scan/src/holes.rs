//! The user's own pages, with a row of holes let in under each row of notes.

use image::{Rgb, RgbImage, imageops};
use reedout_harmonica::{Arrangement, Fonts, Message, Paper, Sheet, SheetOptions};

use crate::{
    layout::Piece,
    pdf,
    picture::{self, ink::median},
    remark::Remark,
    scanner::Scan,
};

/// As [`Sheet::pngs`] draws.
const PIXELS_A_POINT: f32 = 150.0 / 72.0;
/// The width in points at which the legend is set, before it is scaled to the page's. It makes it as large as lyrics.
const LEGEND_WIDTH: u16 = 520;
const HIGHLIGHT: Rgb<u8> = Rgb([255, 225, 70]);
/// Paper darker than this would hide the holes, so they get white.
const DARK_PAPER: u8 = 205;

/// Pages to print or to look at.
pub struct PagesWithHoles {
    /// Each page as pieces that stay together on paper, from the top.
    pages: Vec<Vec<RgbImage>>,
    warnings: Vec<Message>,
}

impl Scan {
    /// Lets holes into the pages that were [kept](crate::Scanner::keeps_pages), and highlights the doubtful notes.
    ///
    /// # Errors
    /// If `fitted` was not read from this scan's text, or no pages were kept.
    pub fn with_holes(
        &self,
        fitted: &Arrangement,
        options: &SheetOptions,
        fonts: &mut Fonts,
    ) -> Result<PagesWithHoles, Remark> {
        let rows = self.layout.whole_rows(fitted.song(), &self.text)?;
        let hole_row = |row: &Piece| {
            let width = self.layout.pages.get(row.page).map_or(0.0, |page| page.width as f32);
            let cut = row.down[1];
            let band = Piece { scale: PIXELS_A_POINT.recip(), across: [0.0, width], down: [cut; 3], ..row.clone() };
            band.hole_row(width / PIXELS_A_POINT)
        };
        let mut options = options.clone();
        options.paper = Paper::Lines(LEGEND_WIDTH);
        let sheet = Sheet::hole_rows(fitted, &rows.iter().map(hole_row).collect::<Vec<_>>(), &options, fonts);
        let decoded = |png: Result<Vec<u8>, Message>| Some(image::load_from_memory(&png.ok()?).ok()?.into_rgb8());
        let mut bands = sheet.pngs().map(decoded).collect::<Option<Vec<_>>>().ok_or(Remark::TooManyPixels)?.into_iter();
        let mut legend = bands.next();
        let mut pages = Vec::new();
        for (picture, rows) in self.pictures.iter().zip(rows.chunk_by(|one, next| one.page == next.page)) {
            let mut picture = picture.clone();
            rows.iter().for_each(|row| highlight(&mut picture, row));
            let slice = |top: f32, bottom: f32| {
                imageops::crop_imm(&picture, 0, top as u32, picture.width(), (bottom as u32).saturating_sub(top as u32))
                    .to_image()
            };
            let mut pieces = vec![slice(0.0, rows[0].down[0])];
            if let Some(legend) = legend.take() {
                let height = legend.height() * picture.width() / legend.width();
                let legend = imageops::resize(&legend, picture.width(), height, imageops::FilterType::CatmullRom);
                pieces.push(on_paper(legend, &picture, &rows[0]));
            }
            for (index, (row, band)) in rows.iter().zip(&mut bands).enumerate() {
                let [top, cut, bottom] = row.down;
                pieces.push(stacked(&[slice(top, cut), on_paper(band, &picture, row), slice(cut, bottom)]));
                pieces.push(slice(bottom, rows.get(index + 1).map_or(picture.height() as f32, |next| next.down[0])));
            }
            pages.push(pieces);
        }
        Ok(PagesWithHoles { pages, warnings: sheet.warnings().to_vec() })
    }
}

fn tint(pixel: &mut Rgb<u8>, colour: Rgb<u8>) {
    for (value, share) in pixel.0.iter_mut().zip(colour.0) {
        *value = (u16::from(*value) * u16::from(share) / 255) as u8;
    }
}

fn highlight(picture: &mut RgbImage, row: &Piece) {
    let span = |middle: f32, reach: f32, pixels: u32| (middle - reach) as u32..((middle + reach) as u32).min(pixels);
    for note in row.notes.iter().filter(|note| note.doubtful) {
        for y in span(row.middle, row.size, picture.height()) {
            span(note.x, 0.55 * row.size, picture.width()).for_each(|x| tint(picture.get_pixel_mut(x, y), HIGHLIGHT));
        }
    }
}

/// Gives a white band the colour of the paper where a row is cut.
fn on_paper(mut band: RgbImage, picture: &RgbImage, row: &Piece) -> RgbImage {
    let y = (row.down[1] as u32).min(picture.height() - 1);
    let line = || (0..picture.width()).map(|x| picture.get_pixel(x, y));
    let paper = Rgb([0, 1, 2].map(|channel| median(line().map(|pixel| f32::from(pixel[channel]))) as u8));
    if paper[1] >= DARK_PAPER {
        band.pixels_mut().for_each(|pixel| tint(pixel, paper));
    }
    band
}

fn stacked(pieces: &[RgbImage]) -> RgbImage {
    let width = pieces.first().map_or(0, RgbImage::width);
    let mut whole = RgbImage::from_pixel(width, pieces.iter().map(RgbImage::height).sum(), Rgb([255; 3]));
    let mut y = 0;
    for piece in pieces {
        imageops::replace(&mut whole, piece, 0, y);
        y += i64::from(piece.height());
    }
    whole
}

impl PagesWithHoles {
    /// Names the characters that no font has.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// Each page as a PNG.
    pub fn pngs(&self) -> impl ExactSizeIterator<Item = Vec<u8>> {
        self.pages.iter().map(|pieces| picture::png(&stacked(pieces)))
    }

    /// All of them on A4, or on Letter if that is asked for. A page that has grown too long goes on to another sheet.
    pub fn pdf(&self, paper: Paper) -> Vec<u8> {
        let sheets = self.pages.iter().flat_map(|pieces| pdf::sheets(pieces, paper)).map(stacked);
        pdf::write(sheets, paper)
    }
}
