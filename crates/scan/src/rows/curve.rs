//! The middle line of a row, which in a photo may slope and bow.

use image::GenericImageView;

/// Digit heights along a row over which its course is averaged. A page bends little within that.
const SMOOTHING: f32 = 6.0;
/// How firmly a row is held to the page's slope, in square digit heights. It matters only for a short row.
const STIFFNESS: f32 = 12.0;

/// In pixels, where the middle of the first is at 0.5.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

/// From one size of a picture to another. Sides are rounded apart, which in a long screenshot comes to whole rows.
#[derive(Clone, Copy)]
pub(crate) struct Zoom {
    pub across: f32,
    down: f32,
}

impl Zoom {
    pub fn between(from: &impl GenericImageView, to: &impl GenericImageView) -> Self {
        Self { across: to.width() as f32 / from.width() as f32, down: to.height() as f32 / from.height() as f32 }
    }

    pub fn apply(self, Point { x, y }: Point) -> Point {
        Point { x: x * self.across, y: y * self.down }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Curve {
    /// Two or more, evenly spaced from left to right.
    knots: Vec<Point>,
    /// The height of a digit, in pixels.
    pub size: f32,
    /// How sure the finder is of the line, on average along it.
    pub likelihood: f32,
}

impl Curve {
    /// A smooth line through points that run from left to right.
    pub fn through(points: &[Point], size: f32, page_slope: f32) -> Self {
        let left = points.first().map_or(0.0, |point| point.x);
        let width = (points.last().map_or(0.0, |point| point.x) - left).max(size);
        let steps = (width / (2.0 * size)).ceil() as usize;
        let knot = |step: usize| {
            let x = left + width * step as f32 / steps as f32;
            Point { x, y: local_line(points, x, size, page_slope) }
        };
        Self { knots: (0..=steps).map(knot).collect(), size, likelihood: 1.0 }
    }

    pub fn scaled(&self, zoom: Zoom) -> Self {
        let knots = self.knots.iter().map(|&knot| zoom.apply(knot));
        Self { knots: knots.collect(), size: self.size * zoom.across, ..*self }
    }

    /// The same line as if its digits were taller and higher, so that a strip along it takes in more of what is above.
    pub fn raised(&self) -> Self {
        /// The most that the reader puts up with, as a share of a digit's height.
        const TALLER: f32 = 0.16;
        const HIGHER: f32 = 0.16;
        let knots = self.knots.iter().map(|knot| Point { y: knot.y - HIGHER * self.size, ..*knot });
        Self { knots: knots.collect(), size: self.size * (1.0 + TALLER), ..*self }
    }

    pub fn left(&self) -> f32 {
        self.knots[0].x
    }

    pub fn right(&self) -> f32 {
        self.knots[self.knots.len() - 1].x
    }

    /// Past its ends it runs straight on.
    pub fn y(&self, x: f32) -> f32 {
        let step = self.knots[1].x - self.knots[0].x;
        let index = (((x - self.left()) / step) as usize).min(self.knots.len() - 2);
        let before = self.knots[index];
        before.y + (self.knots[index + 1].y - before.y) * (x - before.x) / step
    }

    pub fn slope(&self, x: f32) -> f32 {
        let reach = SMOOTHING * self.size;
        (self.y(x + reach) - self.y(x - reach)) / (2.0 * reach)
    }

    pub fn middle(&self) -> Point {
        let x = (self.left() + self.right()) / 2.0;
        Point { x, y: self.y(x) }
    }
}

/// The height at `x` of the line that best fits the points near it.
fn local_line(points: &[Point], x: f32, size: f32, page_slope: f32) -> f32 {
    // The tail never reaches zero, so that a long gap in a row is still bridged.
    let weight = |point: &Point| (1.0 + ((point.x - x) / (SMOOTHING * size)).powi(2)).powi(-3);
    let sum = |value: &dyn Fn(&Point) -> f32| points.iter().map(|point| weight(point) * value(point)).sum::<f32>();
    let total = sum(&|_| 1.0);
    let mean = Point { x: sum(&|point| point.x) / total, y: sum(&|point| point.y) / total };
    let stiffness = STIFFNESS * size * size;
    let rise = sum(&|point| (point.x - mean.x) * (point.y - mean.y)) + stiffness * page_slope;
    let run = sum(&|point| (point.x - mean.x).powi(2)) + stiffness;
    mean.y + (x - mean.x) * rise / run
}
