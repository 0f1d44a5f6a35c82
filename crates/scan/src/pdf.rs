//! Pictures as a PDF, one to a sheet of paper.

use image::RgbImage;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref};
use reedout_harmonica::Paper;

use crate::picture;

/// Points that a printer may leave blank at each edge.
const MARGIN: f32 = 24.0;
/// A page that is up to this much too long is printed smaller, which is better than turning over for one row.
const MOST_SQUEEZE: f32 = 1.3;

struct Size {
    width: f32,
    height: f32,
}

fn size(paper: Paper) -> Size {
    if paper == Paper::Letter { Size { width: 612.0, height: 792.0 } } else { Size { width: 595.28, height: 841.89 } }
}

/// Shares the pieces of a page between as few sheets as will hold them.
pub(crate) fn sheets(pieces: &[RgbImage], paper: Paper) -> Vec<&[RgbImage]> {
    let Size { width, height } = size(paper);
    let room =
        pieces.first().map_or(0.0, |piece| piece.width() as f32) * (height - 2.0 * MARGIN) / (width - 2.0 * MARGIN);
    let mut sheets = Vec::new();
    let mut rest = pieces;
    let length = |pieces: &[RgbImage]| pieces.iter().map(RgbImage::height).sum::<u32>() as f32;
    while length(rest) > MOST_SQUEEZE * room && rest.len() > 1 {
        let count = (1..rest.len()).take_while(|&count| length(&rest[..count]) <= room).last().unwrap_or(1);
        let (sheet, later) = rest.split_at(count);
        sheets.push(sheet);
        rest = later;
    }
    sheets.push(rest);
    sheets.retain(|sheet| length(sheet) > 0.0);
    sheets
}

pub(crate) fn write(pictures: impl Iterator<Item = RgbImage>, paper: Paper) -> Vec<u8> {
    const PICTURE: Name = Name(b"Picture");
    let paper = size(paper);
    let mut next = Ref::new(1);
    let catalog = next.bump();
    let tree = next.bump();
    let mut pdf = Pdf::new();
    let mut pages = Vec::new();
    for picture in pictures {
        let [page, image, content] = [(); 3].map(|()| next.bump());
        pages.push(page);
        let media = Rect::new(0.0, 0.0, paper.width, paper.height);
        pdf.page(page).parent(tree).media_box(media).contents(content).resources().x_objects().pair(PICTURE, image);

        let jpeg = picture::jpeg(&picture);
        let mut object = pdf.image_xobject(image, &jpeg);
        object.filter(Filter::DctDecode);
        object.width(picture.width() as i32).height(picture.height() as i32).bits_per_component(8);
        object.color_space().device_rgb();
        drop(object);

        let pixels = Size { width: picture.width() as f32, height: picture.height() as f32 };
        let scale = ((paper.width - 2.0 * MARGIN) / pixels.width).min((paper.height - 2.0 * MARGIN) / pixels.height);
        let width = pixels.width * scale;
        let height = pixels.height * scale;
        let mut drawing = Content::new();
        drawing.transform([width, 0.0, 0.0, height, (paper.width - width) / 2.0, paper.height - MARGIN - height]);
        drawing.x_object(PICTURE);
        pdf.stream(content, &drawing.finish());
    }
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    pdf.finish()
}
