//! Rubs the edges of the paper, and the table beyond them, out of a photo that has been whitened.

use std::ops::Range;

use image::{Rgb, RgbImage};

/// A pixel with a channel under this is part of a mark.
const MARKED: u8 = 250;

/// Whitens each mark that comes in from the border, is over `longest` pixels wide or high, and stays clear of the music.
pub(crate) fn rub_out(picture: &mut RgbImage, music: &[Range<f32>; 2], longest: f32) {
    let width = picture.width();
    let mut unseen: Vec<bool> = picture.pixels().map(|pixel| pixel.0.iter().any(|&value| value < MARKED)).collect();
    let mut mark: Vec<[u32; 2]> = Vec::new();
    for start in 0..unseen.len() {
        if !std::mem::take(&mut unseen[start]) {
            continue;
        }
        mark.clear();
        mark.push([start as u32 % width, start as u32 / width]);
        let mut next = 0;
        while let Some(&[x, y]) = mark.get(next) {
            next += 1;
            for [x, y] in [[x.wrapping_sub(1), y], [x + 1, y], [x, y.wrapping_sub(1)], [x, y + 1]] {
                if x < width && y < picture.height() && std::mem::take(&mut unseen[(y * width + x) as usize]) {
                    mark.push([x, y]);
                }
            }
        }
        let extent = |axis: usize| {
            let places = || mark.iter().map(|pixel| pixel[axis]);
            places().max().unwrap_or(0) - places().min().unwrap_or(0)
        };
        let is_in_music = |&[x, y]: &[u32; 2]| music[0].contains(&(x as f32)) && music[1].contains(&(y as f32));
        let is_at_border = |&[x, y]: &[u32; 2]| x == 0 || y == 0 || x + 1 == width || y + 1 == picture.height();
        let is_long = extent(0).max(extent(1)) as f32 > longest;
        if is_long && mark.iter().any(is_at_border) && !mark.iter().any(is_in_music) {
            mark.iter().for_each(|&[x, y]| picture.put_pixel(x, y, Rgb([u8::MAX; 3])));
        }
    }
}
