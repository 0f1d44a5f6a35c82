//! Stage 1: where there may be rows of digits. It errs towards too many, since the reader turns down the rest.

use std::sync::LazyLock;

use super::{
    line::{Line, Weighted},
    view::{Pyramid, inputs},
};
use crate::network::{Grid, Network, probability};

static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::new(include_bytes!("../../weights/display-finder.bin")));

// As in train/scan/photos/lessons.py.
const STRIDE: f32 = 4.0;
const RADIUS: usize = 4;
const DIGIT_HEIGHT: f32 = 15.0;

/// Pixels that are added all round, since a picture may be cropped right to its digits.
const MARGIN: f32 = 8.0;
/// A cell with this chance of being on a row is a part of one.
const LEAST_CHANCE: f32 = 0.2;
/// A row needs this sum of its cells' chances. One digit covers at least three cells.
const LEAST_WEIGHT: f32 = 0.9;

pub(super) struct Found {
    pub line: Line,
    /// The greatest chance among its cells.
    pub chance: f32,
    /// How much speaks for it, which grows with its length and not with the size at which it was seen.
    pub weight: f32,
}

/// The rows whose digits are from 9 to 24 pixels high once the photo is enlarged `zoom` times.
pub(super) fn find(pyramid: &Pyramid, zoom: f32) -> Vec<Found> {
    let size = pyramid.size().map(|length| (length * zoom + 2.0 * MARGIN) as usize);
    let place = |x: f32, y: f32| [(x - MARGIN) / zoom, (y - MARGIN) / zoom];
    let cells = NETWORK.run(&inputs(&pyramid.view(size, zoom, place), RADIUS));
    let mut found = Vec::new();
    for patch in patches(&cells) {
        let chance = |&(x, y): &(usize, usize)| probability(cells.at(x, y)[0]);
        let total: f32 = patch.iter().map(chance).sum();
        if total < LEAST_WEIGHT {
            continue;
        }
        let mean = |answer: usize| {
            patch.iter().map(|cell| chance(cell) * cells.at(cell.0, cell.1)[answer]).sum::<f32>() / total
        };
        let height = DIGIT_HEIGHT * mean(2).clamp(-1.0, 1.0).exp();
        let angle = mean(3).clamp(-1.0, 1.0);
        let on_line = |cell @ &(x, y): &(usize, usize)| {
            let offset = height * cells.at(x, y)[1];
            let x = STRIDE * (x as f32 + 0.5) - offset * angle.sin();
            let y = STRIDE * (y as f32 + 0.5) + offset * angle.cos();
            Weighted { point: place(x, y), weight: chance(cell) }
        };
        let points: Vec<Weighted> = patch.iter().map(on_line).collect();
        let line = Line { middle: [0.0; 2], angle, height: height / zoom, reach: 0.0 };
        found.push(Found {
            line: line.through(&points, STRIDE / 2.0 / zoom),
            chance: patch.iter().map(chance).fold(0.0, f32::max),
            weight: total * (DIGIT_HEIGHT / height).powi(2),
        });
    }
    found
}

/// The columns and rows of each set of likely cells that touch.
fn patches(cells: &Grid) -> Vec<Vec<(usize, usize)>> {
    let mut is_free: Vec<bool> =
        cells.values.chunks_exact(cells.channels).map(|cell| probability(cell[0]) > LEAST_CHANCE).collect();
    let mut patches = Vec::new();
    for seed in 0..is_free.len() {
        if !std::mem::take(&mut is_free[seed]) {
            continue;
        }
        let mut patch = vec![(seed % cells.width, seed / cells.width)];
        let mut done = 0;
        while let Some(&(x, y)) = patch.get(done) {
            for (x, y) in [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)] {
                if x < cells.width && y < cells.height && std::mem::take(&mut is_free[y * cells.width + x]) {
                    patch.push((x, y));
                }
            }
            done += 1;
        }
        patches.push(patch);
    }
    patches
}
