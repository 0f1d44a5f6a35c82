//! Finds the rows of notes, the headings and the staves on a page.

use std::sync::LazyLock;

use super::curve::{Curve, Point, Zoom};
use crate::{
    network::{Grid, Network, probability},
    picture::ink::median,
};

static FINDER: LazyLock<Network> = LazyLock::new(|| Network::new(include_bytes!("../../weights/finder.bin")));

/// The pixels that each of the network's answers is about.
const CELL_WIDTH: f32 = 8.0;
const CELL_HEIGHT: f32 = 4.0;
/// The network's channels: three kinds of line, and then where the line runs and how large its print is.
const NOTES: usize = 0;
const HEADING: usize = 1;
const STAFF: usize = 2;
const OFFSET: usize = 3;
const SIZE: usize = 4;
/// The least likelihood of a line that is followed. It is low, since the reader will throw out what is not notes.
const FAINT: f32 = 0.2;
/// The least that the likelihoods along a line must add up to: a note and a bar line, or a key.
const LEAST_EVIDENCE: f32 = 1.2;
/// Digit heights by which a line may step up or down between cells, which is well short of the next line.
const LARGEST_STEP: f32 = 0.55;
/// Digit heights of nothing that a line runs on over. The gutter between two pages is wider.
const LONGEST_GAP: f32 = 7.0;
/// Cells over which a line's slope is taken, to say where it will go on.
const SLOPE_CELLS: usize = 12;
/// The steepest slope that the network has been shown.
const STEEPEST: f32 = 0.25;
/// Rows within this ratio of the page's usual size are mostly set in that size.
const SAME_SIZE: f32 = 1.25;

/// Lines in the pixels of the picture that was searched.
#[derive(Clone, Default)]
pub(crate) struct Found {
    pub rows: Vec<Curve>,
    pub headings: Vec<Curve>,
    pub staves: Vec<Curve>,
    /// The usual height of a digit, or 0 if there are no rows.
    pub size: f32,
    /// The rise of the rows for each pixel to the right.
    pub slope: f32,
}

impl Found {
    pub fn scaled(&self, zoom: Zoom) -> Self {
        let scaled = |curves: &[Curve]| curves.iter().map(|curve| curve.scaled(zoom)).collect();
        Self {
            rows: scaled(&self.rows),
            headings: scaled(&self.headings),
            staves: scaled(&self.staves),
            size: self.size * zoom.across,
            slope: self.slope,
        }
    }
}

/// Where a line crosses one column of cells.
#[derive(Clone, Copy)]
struct Crossing {
    point: Point,
    size: f32,
    likelihood: f32,
}

/// One or more crossings, from left to right.
struct Trail(Vec<Crossing>);

impl Trail {
    fn last(&self) -> Crossing {
        self.0[self.0.len() - 1]
    }

    fn slope_over(&self, cells: usize) -> f32 {
        let from = self.0[self.0.len().saturating_sub(cells)].point;
        let to = self.last().point;
        ((to.y - from.y) / (to.x - from.x).max(4.0 * CELL_WIDTH)).clamp(-STEEPEST, STEEPEST)
    }

    /// How far above or below the line's course a crossing is, if it could belong to it.
    fn miss(&self, next: &Crossing) -> Option<f32> {
        let last = self.last();
        let run = next.point.x - last.point.x;
        let miss = (last.point.y + run * self.slope_over(SLOPE_CELLS) - next.point.y).abs();
        (run > 0.0 && miss < LARGEST_STEP * last.size.max(CELL_HEIGHT)).then_some(miss)
    }

    fn size(&self) -> f32 {
        median(self.0.iter().map(|crossing| crossing.size))
    }

    fn evidence(&self) -> f32 {
        self.0.iter().map(|crossing| crossing.likelihood).sum()
    }

    fn curve(&self, size: f32, page_slope: f32) -> Curve {
        let points: Vec<Point> = self.0.iter().map(|crossing| crossing.point).collect();
        let mut curve = Curve::through(&points, size, page_slope);
        curve.likelihood = self.evidence() / points.len() as f32;
        curve
    }
}

fn crossings(cells: &Grid, column: usize, channel: usize) -> impl Iterator<Item = Crossing> {
    (0..cells.height).filter_map(move |row| {
        let cell = cells.at(column, row);
        let likelihood = probability(cell[channel]);
        let is_beaten = |other: usize| (cells.at(column, other)[channel], other) > (cell[channel], row);
        if likelihood < FAINT || (row.saturating_sub(2)..(row + 3).min(cells.height)).any(is_beaten) {
            return None;
        }
        let offset = cell[OFFSET].clamp(-2.0, 2.0);
        let point = Point { x: (column as f32 + 0.5) * CELL_WIDTH, y: (row as f32 + 0.5 + offset) * CELL_HEIGHT };
        Some(Crossing { point, size: CELL_WIDTH * cell[SIZE].clamp(-1.0, 1.5).exp(), likelihood })
    })
}

fn trails(cells: &Grid, channel: usize) -> Vec<Trail> {
    let mut ended = Vec::new();
    let mut open: Vec<Trail> = Vec::new();
    for column in 0..cells.width {
        let x = column as f32 * CELL_WIDTH;
        ended.extend(open.extract_if(.., |trail| x - trail.last().point.x > LONGEST_GAP * trail.last().size));
        for crossing in crossings(cells, column, channel) {
            let near = open.iter_mut().filter_map(|trail| Some((trail.miss(&crossing)?, trail)));
            match near.min_by(|(one, _), (other, _)| one.total_cmp(other)) {
                Some((_, trail)) => trail.0.push(crossing),
                None => open.push(Trail(vec![crossing])),
            }
        }
    }
    ended.extend(open);
    ended.retain(|trail| trail.evidence() >= LEAST_EVIDENCE);
    ended
}

/// It works best where digits are 6 to 13 pixels high.
pub(crate) fn find(ink: &Grid) -> Found {
    let cells = FINDER.run(ink);
    let rows = trails(&cells, NOTES);
    // Each row has a vote for each cell that it crosses.
    let usual = |measure: &dyn Fn(&Trail) -> f32| {
        median(rows.iter().flat_map(|trail| std::iter::repeat_n(measure(trail), trail.0.len())))
    };
    let size = usual(&Trail::size);
    let slope = usual(&|trail| trail.slope_over(usize::MAX));
    let row = |trail: &Trail| {
        let own = trail.size();
        let is_usual = own.max(size) < SAME_SIZE * own.min(size);
        trail.curve(if is_usual { (own + size) / 2.0 } else { own }, slope)
    };
    let others = |channel| trails(&cells, channel).iter().map(|trail| trail.curve(trail.size(), slope)).collect();
    Found { rows: rows.iter().map(row).collect(), headings: others(HEADING), staves: others(STAFF), size, slope }
}
