//! Where a row of digits lies in a photo.

/// In the photo's pixels, whose corners are at whole numbers.
pub(super) type Point = [f32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub middle: Point,
    /// Clockwise from level, in radians.
    pub angle: f32,
    /// That of a digit.
    pub height: f32,
    /// From the middle to the far side of the first digit and of the last.
    pub reach: f32,
}

/// An upright part of a photo.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub top_left: Point,
    pub size: [f32; 2],
}

impl Area {
    pub fn contains(&self, point: Point) -> bool {
        [0, 1].into_iter().all(|axis| (0.0..=self.size[axis]).contains(&(point[axis] - self.top_left[axis])))
    }
}

/// A point that is thought to be on a line, and how firmly.
pub(super) struct Weighted {
    pub point: Point,
    pub weight: f32,
}

impl Line {
    pub fn point(&self, along: f32, down: f32) -> Point {
        let (sin, cos) = self.angle.sin_cos();
        [self.middle[0] + along * cos - down * sin, self.middle[1] + along * sin + down * cos]
    }

    pub fn along(&self, [x, y]: Point) -> f32 {
        let (sin, cos) = self.angle.sin_cos();
        (x - self.middle[0]) * cos + (y - self.middle[1]) * sin
    }

    pub fn down(&self, [x, y]: Point) -> f32 {
        let (sin, cos) = self.angle.sin_cos();
        (y - self.middle[1]) * cos - (x - self.middle[0]) * sin
    }

    pub fn covers(&self, point: Point) -> bool {
        self.along(point).abs() < self.reach && self.down(point).abs() < self.height / 2.0
    }

    /// Clockwise from the top left, with `margin` all round.
    pub fn corners(&self, margin: f32) -> [Point; 4] {
        let along = self.reach + margin;
        let down = self.height / 2.0 + margin;
        [self.point(-along, -down), self.point(along, -down), self.point(along, down), self.point(-along, down)]
    }

    /// Moved and turned to go through `points`, and reaching `overhang` past the outermost. Points that lie close
    /// together say little about the angle, which then stays much as it was.
    pub fn through(&self, points: &[Weighted], overhang: f32) -> Self {
        /// In heights. Points that are spread this far about their middle count for as much as the old angle.
        const TELLING_SPREAD: f32 = 0.35;
        let total: f32 = points.iter().map(|each| each.weight).sum();
        let mean = |value: &dyn Fn(Point) -> f32| {
            points.iter().map(|each| each.weight * value(each.point)).sum::<f32>() / total.max(f32::MIN_POSITIVE)
        };
        let moved = Self { middle: [mean(&|[x, _]| x), mean(&|[_, y]| y)], ..*self };
        let spread = mean(&|point| moved.along(point).powi(2)) + (TELLING_SPREAD * self.height).powi(2);
        let slope = mean(&|point| moved.along(point) * moved.down(point)) / spread;
        let turned = Self { angle: self.angle + slope.atan(), ..moved };
        let places = || points.iter().map(|each| turned.along(each.point));
        let first = places().fold(0.0, f32::min);
        let last = places().fold(0.0, f32::max);
        Self { middle: turned.point((first + last) / 2.0, 0.0), reach: (last - first) / 2.0 + overhang, ..turned }
    }
}
