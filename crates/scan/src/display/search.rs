//! Runs the stages over a photo: at each size, and if that finds nothing, at a finer one.

use super::{
    finder::{self, Found},
    line::{Area, Line},
    reader,
    verdict::Verdict,
    view::Pyramid,
};

/// Pixels of the finest size that is looked at first. Digits of a fiftieth of the photo's length are found in it.
const FIRST_PIXELS: f32 = 500_000.0;
/// A small picture is enlarged by at most this. Digits of under five pixels cannot be read.
const MOST_ZOOM: f32 = 2.0;
/// Pixels along the shorter side of the coarsest size, at which a digit that fills the photo is still found.
const COARSEST_SIDE: f32 = 11.0;
/// The most rows that are read at one go, so that a photo of a keyboard does not take for ever.
const MOST_ROWS: usize = 60;
/// What a row's weight, times the finder's chance, must come to.
const LEAST_WEIGHT: f32 = 0.3;
/// Beside a plain display, a row that is not sure must come to this. Most such rows are print or a reflection.
const LEAST_WEIGHT_BESIDE: f32 = 1.5;

pub(super) struct Read {
    pub line: Line,
    pub verdict: Verdict,
    /// Whether the photo's edge goes through one of its digits.
    pub is_cut: bool,
    weight: f32,
}

/// What is looked for.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub area: Area,
    pub digits: Option<usize>,
}

pub(super) fn search(pyramid: &Pyramid, wanted: Wanted) -> Vec<Read> {
    let [width, height] = pyramid.size();
    let halves = std::iter::successors(Some(MOST_ZOOM), |zoom| Some(zoom / 2.0));
    let zooms: Vec<f32> = halves.take_while(|zoom| zoom * width.min(height) >= COARSEST_SIDE).collect();
    let too_fine = zooms.partition_point(|zoom| zoom * zoom * width * height > FIRST_PIXELS);
    let mut reads = read_all(pyramid, &zooms[too_fine..], wanted);
    if !reads.iter().any(|read| read.weight > LEAST_WEIGHT_BESIDE) {
        reads.extend(read_all(pyramid, &zooms[too_fine.saturating_sub(1)..too_fine], wanted));
    }
    reads.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let mut kept: Vec<Read> = Vec::new();
    for read in reads {
        let is_twin =
            kept.iter().any(|other| other.line.covers(read.line.middle) || read.line.covers(other.line.middle));
        let is_plain = kept.is_empty() || read.verdict.is_sure() || read.weight > LEAST_WEIGHT_BESIDE;
        if !is_twin && is_plain {
            kept.push(read);
        }
    }
    kept
}

fn read_all(pyramid: &Pyramid, zooms: &[f32], wanted: Wanted) -> Vec<Read> {
    let mut found: Vec<Found> = zooms.iter().flat_map(|&zoom| finder::find(pyramid, zoom)).collect();
    found.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let mut reads: Vec<Read> = Vec::new();
    for Found { line, chance, .. } in found.into_iter().take(MOST_ROWS) {
        let is_read = |read: &Read| {
            read.verdict.is_sure() && [-0.8, 0.8].iter().all(|end| read.line.covers(line.point(end * line.reach, 0.0)))
        };
        if reads.iter().any(is_read) {
            continue;
        }
        let Some(row) = reader::read(pyramid, line).and_then(|row| row.within(wanted.area)) else { continue };
        let verdict = Verdict::of(&row, wanted.digits);
        let weight = verdict.weight * chance;
        if weight > LEAST_WEIGHT {
            let is_cut = row.is_cut(Area { top_left: [0.0; 2], size: pyramid.size() });
            reads.push(Read { line: row.line, verdict, is_cut, weight });
        }
    }
    reads
}
