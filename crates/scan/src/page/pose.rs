//! Turning and inverting a picture.

use image::{ImageBuffer, Pixel, imageops};

use crate::rows::Point;

/// What was done to a picture before it was read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pose {
    /// Clockwise.
    pub quarter_turns: u8,
    pub is_inverted: bool,
}

impl Pose {
    pub fn apply<P: Pixel<Subpixel = u8> + 'static>(
        self,
        picture: &ImageBuffer<P, Vec<u8>>,
    ) -> ImageBuffer<P, Vec<u8>> {
        let mut posed = match self.quarter_turns {
            1 => imageops::rotate90(picture),
            2 => imageops::rotate180(picture),
            3 => imageops::rotate270(picture),
            _ => picture.clone(),
        };
        if self.is_inverted {
            imageops::invert(&mut posed);
        }
        posed
    }

    /// Where a point of the posed picture is in the original, which has this width and height.
    pub fn undo(self, Point { x, y }: Point, width: f32, height: f32) -> Point {
        match self.quarter_turns {
            1 => Point { x: y, y: height - x },
            2 => Point { x: width - x, y: height - y },
            3 => Point { x: width - y, y: x },
            _ => Point { x, y },
        }
    }
}
