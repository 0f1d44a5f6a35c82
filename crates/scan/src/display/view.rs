//! What a network is shown of a photo. `train/scan/photos/views.py` does the same.

use image::RgbImage;

use super::line::Point;
use crate::network::Grid;

/// Added to a value before its logarithm is taken, so that the noise in the dark is not blown up.
const BLACK: f32 = 12.0;
/// Added to the local contrast, so that a plain surface stays plain.
const LEAST_CONTRAST: f32 = 0.012;
/// A picture with a side shorter than this holds no digit that could be found, so it is not halved again.
const SMALLEST_SIDE: u32 = 18;
/// A view takes its pixels from a size of the photo that it shrinks by no more than this, or thin strokes would break.
const LEAST_ZOOM: f32 = 0.62;

/// A photo at full size, at half of that, and so on.
pub(super) struct Pyramid<'a> {
    photo: &'a RgbImage,
    halves: Vec<RgbImage>,
    /// The mean colour, which is taken to lie beyond the edges.
    surround: [f32; 3],
}

impl<'a> Pyramid<'a> {
    pub fn new(photo: &'a RgbImage) -> Self {
        let mut halves: Vec<RgbImage> = Vec::new();
        loop {
            let last = halves.last().unwrap_or(photo);
            if last.width().min(last.height()) < SMALLEST_SIDE {
                let sum = |channel: usize| last.pixels().map(|pixel| f32::from(pixel[channel])).sum::<f32>();
                let surround = [0, 1, 2].map(|channel| sum(channel) / last.pixels().len() as f32);
                return Self { photo, halves, surround };
            }
            halves.push(halved(last));
        }
    }

    pub fn size(&self) -> [f32; 2] {
        [self.photo.width() as f32, self.photo.height() as f32]
    }

    /// A view of that width and height, of which each pixel is at `place` in the photo and `zoom` times as fine.
    pub fn view(&self, [width, height]: [usize; 2], zoom: f32, place: impl Fn(f32, f32) -> Point) -> Grid {
        let halvings = ((LEAST_ZOOM / zoom).log2().ceil().max(0.0) as usize).min(self.halves.len());
        let picture = halvings.checked_sub(1).map_or(self.photo, |index| &self.halves[index]);
        let scale = 0.5f32.powi(halvings as i32);
        let mut values = Vec::with_capacity(3 * width * height);
        for row in 0..height {
            for column in 0..width {
                let [x, y] = place(column as f32 + 0.5, row as f32 + 0.5);
                values.extend(self.colour(picture, x * scale - 0.5, y * scale - 0.5));
            }
        }
        Grid { width, height, channels: 3, values }
    }

    fn colour(&self, picture: &RgbImage, x: f32, y: f32) -> [f32; 3] {
        let left = x.floor();
        let top = y.floor();
        let mut colour = [0.0; 3];
        for (row, row_share) in [(top, 1.0 - (y - top)), (top + 1.0, y - top)] {
            for (column, share) in [(left, 1.0 - (x - left)), (left + 1.0, x - left)] {
                let pixel = picture.get_pixel_checked(column as i32 as u32, row as i32 as u32);
                let pixel = pixel.map_or(self.surround, |pixel| pixel.0.map(f32::from));
                for (sum, value) in colour.iter_mut().zip(pixel) {
                    *sum += value * share * row_share;
                }
            }
        }
        colour
    }
}

fn halved(picture: &RgbImage) -> RgbImage {
    let mut half = RgbImage::new(picture.width() / 2, picture.height() / 2);
    let length = 3 * picture.width() as usize;
    let half_length = 3 * half.width() as usize;
    for (rows, half_row) in picture.chunks_exact(2 * length).zip(half.chunks_exact_mut(half_length)) {
        let (upper, lower) = rows.split_at(length);
        let squares = upper.as_chunks::<6>().0.iter().zip(lower.as_chunks::<6>().0);
        for ((upper, lower), pixel) in squares.zip(half_row.as_chunks_mut::<3>().0) {
            for (channel, value) in pixel.iter_mut().enumerate() {
                let corners = [upper[channel], upper[channel + 3], lower[channel], lower[channel + 3]];
                *value = ((corners.map(u16::from).iter().sum::<u16>() + 2) / 4) as u8;
            }
        }
    }
    half
}

/// The colours, and how far each stands out from those within `radius`, in units of the contrast there.
pub(super) fn inputs(view: &Grid, radius: usize) -> Grid {
    let like_view = |channels, values| Grid { width: view.width, height: view.height, channels, values };
    let logs = like_view(3, view.values.iter().map(|value| (value + BLACK).ln()).collect());
    let relief: Vec<f32> = logs.values.iter().zip(local_means(&logs, radius)).map(|(log, mean)| log - mean).collect();
    let relief = relief.as_chunks::<3>().0;
    let roughness = relief.iter().map(|pixel| pixel.iter().map(|value| value.abs()).sum::<f32>() / 3.0).collect();
    let contrasts = local_means(&like_view(1, roughness), radius);
    let mut values = Vec::with_capacity(2 * view.values.len());
    for ((colour, relief), contrast) in view.values.as_chunks::<3>().0.iter().zip(relief).zip(contrasts) {
        values.extend(colour.map(|value| value / 64.0 - 2.0));
        values.extend(relief.map(|value| value / (contrast + LEAST_CONTRAST)));
    }
    like_view(6, values)
}

/// Over a square round each pixel. The outermost pixels stand in for those beyond.
fn local_means(grid: &Grid, radius: usize) -> Vec<f32> {
    let length = grid.width * grid.channels;
    let margin = radius * grid.channels;
    let share = 1.0 / ((2 * radius + 1) as f32).powi(2);
    let mut means = vec![0.0; grid.values.len()];
    let mut sums = vec![0.0; length + 2 * margin];
    for (row, means) in means.chunks_exact_mut(length).enumerate() {
        sums.fill(0.0);
        for other in (row..=row + 2 * radius).map(|other| other.saturating_sub(radius).min(grid.height - 1)) {
            for (sum, value) in sums[margin..].iter_mut().zip(&grid.values[other * length..][..length]) {
                *sum += value * share;
            }
        }
        for step in 0..margin {
            sums[margin - 1 - step] = sums[margin - 1 - step + grid.channels];
            sums[margin + length + step] = sums[margin + length + step - grid.channels];
        }
        for shift in 0..=2 * radius {
            for (mean, sum) in means.iter_mut().zip(&sums[shift * grid.channels..]) {
                *mean += sum;
            }
        }
    }
    means
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_local_mean_repeats_the_edges() {
        let grid = Grid { width: 3, height: 2, channels: 1, values: vec![9.0, 0.0, 0.0, 0.0, 0.0, 18.0] };
        let means: Vec<f32> = local_means(&grid, 1).iter().map(|mean| mean.round()).collect();
        assert_eq!(means, [4.0, 4.0, 4.0, 2.0, 5.0, 8.0]);
    }
}
