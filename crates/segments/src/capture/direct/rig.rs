//! What each probed line does, and how what is lit becomes a face.

use super::{
    drive::{Matrix, Side},
    scan::Image,
};
use crate::{
    Wiring,
    capture::{
        bits::{LineSet, MAX_LINES, has, set_of},
        decoder::Setting,
        finding::Finding,
        levels::Level,
        plan::Layout,
        signals::Line,
        timeline::Face,
    },
};

/// How the LEDs take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scan {
    /// They do not: what is lit stays lit.
    None,
    /// All pulse together, with no select to show when.
    Dimmed,
    ByDigit,
    BySegment,
}

/// Everything that turns levels into a face.
#[derive(Clone, Debug)]
pub(super) struct Rig {
    pub layout: Layout,
    pub wiring: Wiring,
    pub segments_active: Level,
    pub digits_active: Level,
    pub scan: Scan,
}

impl Rig {
    pub fn matrix(&self) -> Matrix {
        let segments = Side { lines: self.layout.segment_lines(), active: self.segments_active };
        let digits = Side { lines: set_of(self.layout.digits.iter().copied()), active: self.digits_active };
        match self.scan {
            Scan::BySegment => Matrix { scanned: segments, data: digits },
            Scan::None | Scan::Dimmed | Scan::ByDigit => Matrix { scanned: digits, data: segments },
        }
    }

    /// What a scanned display shows.
    pub fn face(&self, image: &Image) -> Face {
        self.face_with(|select, segments| match self.scan {
            Scan::BySegment => byte_where(segments, |segment| has(image[segment], select)),
            Scan::None | Scan::Dimmed | Scan::ByDigit => byte_of(image[select], segments),
        })
    }

    /// What a display that is not scanned shows while these segment lines are active.
    pub fn still_face(&self, active: LineSet) -> Face {
        self.face_with(|_, segments| byte_of(active, segments))
    }

    /// `digit_byte` takes a digit's select and its segments' lines. With no selects, it gets the stand-in, line 0.
    fn face_with(&self, digit_byte: impl Fn(usize, &[Option<usize>]) -> u8) -> Face {
        let Layout { segments, digits } = &self.layout;
        let mut bytes = [0; MAX_LINES];
        let bytes = &mut bytes[..self.layout.width().min(MAX_LINES)];
        for (place, byte) in bytes.iter_mut().enumerate() {
            let select = digits.get(place).copied().unwrap_or_default();
            // The digits have a set of segments each, or all share the first.
            *byte = digit_byte(select, segments.get(place).unwrap_or(&segments[0]));
        }
        let mut face = Face::default();
        face.add(&self.wiring, bytes);
        face
    }

    /// The rig as the user could have given it.
    pub fn finding(&self, setting: &Setting) -> Finding {
        let Setting { header, plan, .. } = setting;
        let mut segments = Vec::new();
        for set in &self.layout.segments {
            let probed = set.strip_suffix(&[None]).unwrap_or(set);
            let lines: Vec<Option<Line>> = probed.iter().map(|line| line.map(|line| plan.lines[line])).collect();
            segments.extend(header.segment_labels(&lines));
        }
        let selects: Vec<Line> = self.layout.digits.iter().map(|&line| plan.lines[line]).collect();
        Finding::Lines {
            segments,
            segments_high: self.segments_active == Level::High,
            digits: header.select_labels(&selects),
            digits_high: self.digits_active == Level::High,
        }
    }
}

/// A digit's byte, in which bit `n` says whether the line `segments[n]` is in `pattern`.
pub(super) fn byte_of(pattern: LineSet, segments: &[Option<usize>]) -> u8 {
    byte_where(segments, |line| has(pattern, line))
}

fn byte_where(segments: &[Option<usize>], is_lit: impl Fn(usize) -> bool) -> u8 {
    let mut byte = 0;
    for line in segments.iter().rev() {
        byte = byte << 1 | u8::from(line.is_some_and(&is_lit));
    }
    byte
}
