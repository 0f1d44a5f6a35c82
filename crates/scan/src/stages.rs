//! Pictures of what each stage made of a page, for finding out why one reads badly.

use image::{Rgb, RgbImage};

use crate::{
    network::Grid,
    page::{Page, for_reading},
    picture::{
        self,
        ink::{brightness, grey, ink},
    },
    rows::{self, Kind, Point, Zoom},
};

const RED: Rgb<u8> = Rgb([230, 30, 30]);
const GREEN: Rgb<u8> = Rgb([0, 160, 60]);
const BLUE: Rgb<u8> = Rgb([30, 80, 240]);
const ORANGE: Rgb<u8> = Rgb([255, 150, 0]);

/// A picture of one stage.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage {
    /// Such as `page-1-rows`.
    pub name: String,
    /// As a PNG file.
    pub png: Vec<u8>,
}

/// One under another.
fn inks(grids: &[Grid]) -> RgbImage {
    let width = grids.iter().map(|grid| grid.width).max().unwrap_or(1);
    let mut picture = RgbImage::new(width as u32, grids.iter().map(|grid| grid.height as u32).sum::<u32>().max(1));
    for (pixels, line) in picture.rows_mut().zip(grids.iter().flat_map(|grid| grid.values.chunks(grid.width))) {
        pixels.zip(line).for_each(|(pixel, ink)| *pixel = Rgb([(255.0 * (1.0 - ink)) as u8; 3]));
    }
    picture
}

fn spot(picture: &mut RgbImage, at: Point, radius: f32, colour: Rgb<u8>) {
    for y in (at.y - radius) as u32..=(at.y + radius) as u32 {
        for x in (at.x - radius) as u32..=(at.x + radius) as u32 {
            if let Some(pixel) = picture.get_pixel_mut_checked(x, y) {
                *pixel = colour;
            }
        }
    }
}

pub(crate) fn draw(page: &Page, posed: &RgbImage, number: usize) -> [Stage; 4] {
    let found = &page.found;
    let small = for_reading(&grey(posed), found.size);
    let zoom = Zoom::between(posed, &small);
    let mut lines = posed.clone();
    for (curves, colour) in [(&found.rows, RED), (&found.headings, GREEN), (&found.staves, BLUE)] {
        for curve in curves {
            for x in (curve.left() as u32..curve.right() as u32).map(|x| x as f32) {
                spot(&mut lines, Point { x, y: curve.y(x) }, found.size / 20.0, colour);
            }
        }
    }
    let strips = found.rows.iter().chain(&found.headings).map(|curve| rows::strip(&small, &curve.scaled(zoom)).ink);
    let mut symbols = posed.clone();
    for symbol in page.columns.iter().flatten().flat_map(|row| &row.symbols).chain(&page.headings) {
        let colour = match symbol.kind {
            _ if !symbol.is_there => ORANGE,
            Kind::Digit(_) => RED,
            Kind::Dash | Kind::Dot => GREEN,
            _ => BLUE,
        };
        spot(&mut symbols, Point { y: symbol.place.y - 1.5 * found.size, ..symbol.place }, found.size / 6.0, colour);
    }
    let pictures = [
        ("ink", inks(&[ink(brightness(&small))])),
        ("rows", lines),
        ("strips", inks(&strips.collect::<Vec<_>>())),
        ("symbols", symbols),
    ];
    pictures.map(|(name, picture)| Stage { name: format!("page-{number}-{name}"), png: picture::png(&picture) })
}
