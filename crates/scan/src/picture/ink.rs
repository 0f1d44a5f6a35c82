//! Grey pictures, and the ink in them. `train/scan/examples.py` measures ink in the same way.

use image::{GrayImage, Luma, RgbImage, imageops};

use crate::network::Grid;

/// Pixels. Light changes little across a tile, and print never fills one.
const TILE: f32 = 32.0;
const SAMPLES_ALONG_A_TILE: usize = 11;
/// Where the paper ranks among a tile's pixels, from the darkest.
const PAPER_RANK: f32 = 0.7;
/// Paper is taken to be no darker than this, so that noise in a deep shadow is not magnified.
const DARKEST_PAPER: f32 = 0.1;
/// Where full ink ranks among all pixels, from the lightest.
const INK_RANK: f32 = 0.995;
/// Nor is the grain of a blank page magnified into print.
const FAINTEST_INK: f32 = 0.3;
/// The range of ink that the networks have seen.
const LIGHTEST: f32 = -0.25;
const DARKEST: f32 = 1.25;

/// The value at a rank from 0, the least, to 1. It is 0 if there are none.
pub(crate) fn ranked(values: &mut [f32], rank: f32) -> f32 {
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by(((rank * values.len() as f32) as usize).min(last), f32::total_cmp).1
}

pub(crate) fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    ranked(&mut values.into_iter().collect::<Vec<_>>(), 0.5)
}

pub(crate) fn grey(picture: &RgbImage) -> GrayImage {
    let mut grey = GrayImage::new(picture.width(), picture.height());
    for (value, &[red, green, blue]) in grey.iter_mut().zip(picture.as_chunks().0) {
        *value = ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8;
    }
    grey
}

pub(crate) fn scaled(picture: &GrayImage, factor: f32) -> GrayImage {
    let side = |pixels: u32| ((pixels as f32 * factor).round() as u32).max(1);
    let width = side(picture.width());
    let height = side(picture.height());
    if (width, height) == picture.dimensions() {
        return picture.clone();
    }
    // Averaging blocks first is many times as quick for a large photo, and loses nothing that would be kept.
    if factor < 0.5 && picture.width().min(picture.height()) > 1 {
        return scaled(&halved(picture), factor * 2.0);
    }
    imageops::resize(picture, width, height, imageops::FilterType::CatmullRom)
}

fn halved(picture: &GrayImage) -> GrayImage {
    GrayImage::from_fn(picture.width() / 2, picture.height() / 2, |x, y| {
        let block =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| picture.get_pixel(2 * x + right, 2 * y + down));
        Luma([((block.iter().map(|pixel| u16::from(pixel[0])).sum::<u16>() + 2) / 4) as u8])
    })
}

pub(crate) fn brightness(picture: &GrayImage) -> Grid {
    let values = picture.iter().map(|&value| f32::from(value) / 255.0).collect();
    Grid { width: picture.width() as usize, height: picture.height() as usize, channels: 1, values }
}

/// A place between two neighbours of a row or a column, the first of whose middles is at 0.5.
#[derive(Clone, Copy)]
pub(crate) struct Between {
    pub before: usize,
    pub after: usize,
    share: f32,
}

impl Between {
    pub fn new(place: f32, count: usize) -> Self {
        let place = (place - 0.5).clamp(0.0, (count - 1) as f32);
        let before = place as usize;
        Self { before, after: (before + 1).min(count - 1), share: place - before as f32 }
    }

    pub fn mix(self, value: impl Fn(usize) -> f32) -> f32 {
        let before = value(self.before);
        before + (value(self.after) - before) * self.share
    }
}

/// What `judge` makes of a sample of each tile.
fn tiles(brightness: &Grid, mut judge: impl FnMut(&mut [f32]) -> f32) -> Grid {
    let count = |pixels: usize| ((pixels as f32 / TILE).round() as usize).max(1);
    let width = count(brightness.width);
    let height = count(brightness.height);
    let along = |tile: usize, tiles: usize, pixels: usize| {
        (0..SAMPLES_ALONG_A_TILE)
            .map(move |step| (tile * SAMPLES_ALONG_A_TILE + step) * pixels / (tiles * SAMPLES_ALONG_A_TILE))
    };
    let mut sample = Vec::new();
    let mut values = Vec::with_capacity(width * height);
    for tile in 0..width * height {
        sample.clear();
        for y in along(tile / width, height, brightness.height) {
            sample.extend(along(tile % width, width, brightness.width).map(|x| brightness.at(x, y)[0]));
        }
        values.push(judge(&mut sample));
    }
    Grid { width, height, channels: 1, values }
}

/// Print is the few pixels that stand out from the rest of their tile, so it pulls the mean away from the median. A dim
/// photo is dark too, and a pale title on grey pulls too, so both have to hold.
pub(crate) fn is_light_on_dark(brightness: &Grid) -> bool {
    /// The edge of a page pulls much harder than print does, and must not outvote it.
    const HARDEST_PULL: f32 = 0.02;
    let pull = |sample: &mut [f32]| {
        (sample.iter().sum::<f32>() / sample.len() as f32 - ranked(sample, 0.5)).clamp(-HARDEST_PULL, HARDEST_PULL)
    };
    let ground = median(tiles(brightness, |sample| ranked(sample, 0.5)).values);
    ground < 0.5 && tiles(brightness, pull).values.iter().sum::<f32>() > 0.0
}

/// Whether some of the ground is much darker than the rest, as a shadow or a table is.
pub(crate) fn is_unevenly_lit(picture: &RgbImage) -> bool {
    /// Tiles across a thumbnail, each of which takes in several rows.
    const TILES: f32 = 12.0;
    const DARK_RANK: f32 = 0.15;
    const EVEN: f32 = 0.75;
    let thumbnail = scaled(&grey(picture), (TILES * TILE / picture.width() as f32).min(1.0));
    let mut papers = tiles(&brightness(&thumbnail), |sample| ranked(sample, PAPER_RANK)).values;
    ranked(&mut papers, DARK_RANK) < EVEN * ranked(&mut papers, 1.0 - DARK_RANK)
}

/// Takes the shadows and the paper's colour out of a photo.
pub(crate) fn whiten(picture: &mut RgbImage) {
    /// What is darker than its paper by less than this share is the paper's grain.
    const GRAIN: f32 = 0.07;
    for channel in 0..3 {
        let values = picture.pixels().map(|pixel| f32::from(pixel[channel]) / 255.0).collect();
        let plane = Grid { width: picture.width() as usize, height: picture.height() as usize, channels: 1, values };
        for (pixel, darkness) in picture.pixels_mut().zip(darkness(plane).values) {
            pixel[channel] = (255.0 * (1.0 + GRAIN - darkness * (1.0 + 2.0 * GRAIN))) as u8;
        }
    }
}

/// The share by which each pixel is darker than the paper round it.
fn darkness(mut picture: Grid) -> Grid {
    let paper = tiles(&picture, |sample| ranked(sample, PAPER_RANK));
    let between = |pixel: usize, pixels: usize, tiles: usize| {
        Between::new((pixel as f32 + 0.5) * tiles as f32 / pixels as f32, tiles)
    };
    let columns: Vec<Between> = (0..picture.width).map(|x| between(x, picture.width, paper.width)).collect();
    for (y, row) in picture.values.chunks_exact_mut(picture.width).enumerate() {
        let down = between(y, picture.height, paper.height);
        let papers: Vec<f32> = (0..paper.width).map(|x| down.mix(|tile| paper.at(x, tile)[0])).collect();
        for (value, across) in row.iter_mut().zip(&columns) {
            *value = 1.0 - *value / across.mix(|tile| papers[tile]).max(DARKEST_PAPER);
        }
    }
    picture
}

/// The same, where the darkest print is 1.
pub(crate) fn ink(brightness: Grid) -> Grid {
    let mut picture = darkness(brightness);
    let mut sample: Vec<f32> = picture.values.iter().step_by(7).copied().collect();
    let gain = ranked(&mut sample, INK_RANK).max(FAINTEST_INK).recip();
    picture.values.iter_mut().for_each(|value| *value = (*value * gain).clamp(LIGHTEST, DARKEST));
    picture
}
