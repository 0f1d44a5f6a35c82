//! Stage 2: the digits along a line. The line is set straight by a few looks, and several more are then averaged.

use std::sync::LazyLock;

use super::{
    line::{Area, Line, Point, Weighted},
    view::{Pyramid, inputs},
};
use crate::{
    network::{Network, probability},
    picture::ink::median,
};

static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::new(include_bytes!("../../weights/display-reader.bin")));

// As in train/scan/photos/lessons.py.
const STRIDE: f32 = 4.0;
const RADIUS: usize = 7;
const STRIP_HEIGHT: usize = 40;
const DIGIT_HEIGHT: f32 = 26.0;

/// The pitch, in heights, to which wide digits are squeezed, and which is assumed of a lone one.
const USUAL_PITCH: f32 = 0.82;
/// Digits that seem closer than this are the strokes of wide ones.
const LEAST_PITCH: f32 = 0.42;
const MOST_SQUEEZE: f32 = 2.6;
const MOST_STRETCH: f32 = 1.2;
/// How far past its ends a line is read, in pitches. The finder may have missed a faint digit there.
const OVERRUN: f32 = 2.2;
/// Pixels along a strip, which is room for some fifty digits.
const LONGEST_STRIP: f32 = 1200.0;
/// A line is set straight by this many looks, and by more while it goes on growing.
const FEWEST_LOOKS: usize = 2;
const MOST_LOOKS: usize = 5;
/// A slot with less chance than this of holding a digit has no vote.
const LEAST_CHANCE: f32 = 0.08;
/// Votes that are within this many pitches are for one digit.
const SAME_DIGIT: f32 = 0.4;
/// From a digit's middle to its upright strokes, in pitches, and to its level ones, in heights.
const NARROWEST_HALF_DIGIT: f32 = 0.3;
const LOWEST_HALF_DIGIT: f32 = 0.4;
/// The chance from which a digit counts as being there.
pub(super) const PRESENT: f32 = 0.45;

/// How one look differs from the line: its digits' height and width as factors, and a shift in heights.
struct Glance {
    height: f32,
    width: f32,
    down: f32,
}

const STRAIGHT: Glance = Glance { height: 1.0, width: 1.0, down: 0.0 };
/// What is really there stays the same in all of these, and what the network only fancies does not.
const GLANCES: [Glance; 5] = [
    STRAIGHT,
    Glance { height: 1.09, width: 1.13, down: 0.02 },
    Glance { height: 0.92, width: 0.88, down: -0.02 },
    Glance { height: 1.05, width: 0.93, down: -0.03 },
    Glance { height: 0.95, width: 1.07, down: 0.03 },
];

/// What may be a digit.
#[derive(Clone)]
pub(super) struct Seen {
    /// On the middle line of its row.
    pub place: Point,
    pub row_height: f32,
    /// Its height as a share of that.
    pub size: f32,
    pub chance: f32,
    /// The logarithms of the odds that segments `a` to `g` are lit, that a point follows, and that a colon does.
    pub odds: [f32; 9],
}

pub(super) struct Row {
    pub line: Line,
    /// From one digit to the next, in pixels.
    pub pitch: f32,
    /// From the left, with the unlikely ones.
    pub digits: Vec<Seen>,
}

/// `None` if there are no digits along `line`.
pub(super) fn read(pyramid: &Pyramid, line: Line) -> Option<Row> {
    let mut row = Row { line, pitch: USUAL_PITCH * line.height, digits: Vec::new() };
    for looks in 1..=MOST_LOOKS {
        let reach = row.line.reach;
        row = row.look(pyramid, &[STRAIGHT])?;
        if looks >= FEWEST_LOOKS && row.line.reach < reach + row.pitch / 4.0 {
            break;
        }
    }
    row.look(pyramid, &GLANCES)
}

impl Row {
    pub fn present(&self) -> impl Iterator<Item = &Seen> {
        self.digits.iter().filter(|digit| digit.chance > PRESENT)
    }

    /// With only the digits whose middles or right sides are in `area`, if there are any. A 1 has only its right side.
    pub fn within(mut self, area: Area) -> Option<Self> {
        let line = self.line;
        let half_pitch = self.pitch / 2.0;
        let right_side = |digit: &Seen| Line { middle: digit.place, ..line }.point(half_pitch, 0.0);
        self.digits.retain(|digit| area.contains(digit.place) || area.contains(right_side(digit)));
        self.present().next()?;
        self.line = line.through(&self.places(), half_pitch);
        Some(self)
    }

    /// Whether some digit reaches beyond `photo`. Half of an 8 is a plain 3.
    pub fn is_cut(&self, photo: Area) -> bool {
        let is_whole = |digit: &Seen| {
            let own = Line { middle: digit.place, ..self.line };
            let side = NARROWEST_HALF_DIGIT * digit.size * self.pitch;
            let end = LOWEST_HALF_DIGIT * digit.row_height;
            [own.point(-side, 0.0), own.point(side, 0.0), own.point(0.0, -end), own.point(0.0, end)]
                .into_iter()
                .all(|edge| photo.contains(edge))
        };
        !self.present().all(is_whole)
    }

    fn places(&self) -> Vec<Weighted> {
        self.present().map(|digit| Weighted { point: digit.place, weight: digit.chance * digit.size }).collect()
    }

    /// The row as those glances see it.
    fn look(&self, pyramid: &Pyramid, glances: &[Glance]) -> Option<Self> {
        let votes: Vec<Vec<Seen>> = glances.iter().map(|glance| self.votes(pyramid, glance)).collect();
        let mut row = Self { digits: self.tally(votes), ..*self };
        let points = row.places();
        if points.is_empty() {
            return None;
        }
        let height = median(row.present().map(|digit| digit.row_height));
        let mut gaps: Vec<f32> = points
            .array_windows()
            .map(|[one, next]| self.line.along(next.point) - self.line.along(one.point))
            .collect();
        gaps.sort_by(f32::total_cmp);
        // Of two middle gaps the smaller is taken, since a colon or a dark digit widens one.
        let pitch = gaps.get(gaps.len().saturating_sub(1) / 2).copied();
        row.pitch =
            pitch.unwrap_or(USUAL_PITCH * height).min(MOST_SQUEEZE * USUAL_PITCH * height).max(LEAST_PITCH * height);
        row.line = Line { height, ..self.line }.through(&points, row.pitch / 2.0);
        Some(row)
    }

    fn votes(&self, pyramid: &Pyramid, glance: &Glance) -> Vec<Seen> {
        let line = &self.line;
        let squeeze = (self.pitch / line.height / USUAL_PITCH).clamp(1.0 / MOST_STRETCH, MOST_SQUEEZE);
        let zoom = DIGIT_HEIGHT / line.height * glance.height;
        let zoom_along = DIGIT_HEIGHT / line.height * glance.width / squeeze;
        let width = (2.0 * (line.reach + OVERRUN * self.pitch) * zoom_along).clamp(STRIDE, LONGEST_STRIP).round();
        let place = |x: f32, y: f32| {
            let down = (y - STRIP_HEIGHT as f32 / 2.0) / zoom + glance.down * line.height;
            line.point((x - width / 2.0) / zoom_along, down)
        };
        let strip = pyramid.view([width as usize, STRIP_HEIGHT], (zoom * zoom_along).sqrt(), place);
        let slots = NETWORK.run(&inputs(&strip, RADIUS));
        let vote = |(slot, answers): (usize, &[f32; 14])| {
            let [presence, across, down, height, size, odds @ ..] = *answers;
            let x = STRIDE * (slot as f32 + 0.5) + across * DIGIT_HEIGHT;
            Seen {
                place: place(x, STRIP_HEIGHT as f32 / 2.0 + down * DIGIT_HEIGHT),
                row_height: height.clamp(-1.0, 1.0).exp() * DIGIT_HEIGHT / zoom,
                size: size.clamp(-1.0, 0.0).exp(),
                chance: probability(presence),
                odds,
            }
        };
        slots.values.as_chunks().0.iter().enumerate().map(vote).filter(|vote| vote.chance > LEAST_CHANCE).collect()
    }

    /// Joins the votes of all glances into digits. The likeliest vote has the first claim to its neighbours.
    fn tally(&self, mut glances: Vec<Vec<Seen>>) -> Vec<Seen> {
        let mut digits = Vec::new();
        while let Some(best) = glances.iter().flatten().max_by(|a, b| a.chance.total_cmp(&b.chance)).cloned() {
            let reach = SAME_DIGIT * best.size * self.pitch.min(1.5 * USUAL_PITCH * self.line.height);
            let is_apart = |vote: &Seen| (self.line.along(vote.place) - self.line.along(best.place)).abs() > reach;
            let mut votes = Vec::new();
            let mut chances = 0.0;
            for glance in &mut glances {
                let near: Vec<Seen> = glance.extract_if(.., |vote| !is_apart(vote)).collect();
                chances += near.iter().map(|vote| vote.chance).fold(0.0, f32::max);
                votes.extend(near);
            }
            let total: f32 = votes.iter().map(|vote| vote.chance).sum();
            let mean =
                |value: &dyn Fn(&Seen) -> f32| votes.iter().map(|vote| vote.chance * value(vote)).sum::<f32>() / total;
            digits.push(Seen {
                place: [0, 1].map(|axis| mean(&|vote| vote.place[axis])),
                row_height: mean(&|vote| vote.row_height),
                size: mean(&|vote| vote.size),
                chance: chances / glances.len() as f32,
                odds: std::array::from_fn(|answer| mean(&|vote| vote.odds[answer])),
            });
        }
        digits.sort_by(|a, b| self.line.along(a.place).total_cmp(&self.line.along(b.place)));
        digits
    }
}
