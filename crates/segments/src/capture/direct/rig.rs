//! What each probed line does, and how their levels become a face.

use super::{assign, visits::Drive};
use crate::{
    Wiring,
    capture::{Span, mask_of, pins::Layout, session::Setting, signals::quoted, timeline::Face},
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
    pub segments_high: bool,
    pub digits_high: bool,
    pub scan: Scan,
}

/// The part of a rig that turns levels into drives.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lines {
    pub selects: u64,
    pub selects_high: bool,
    pub data: u64,
    pub data_high: bool,
}

impl Lines {
    #[inline]
    pub fn drive(&self, span: &Span) -> Drive {
        let (key, data) =
            (span.levels.at(self.selects_high) & self.selects, span.levels.at(self.data_high) & self.data);
        let key = if self.selects == 0 { u64::from(data != 0) } else { key };
        Drive { start: span.start, end: span.end, key, data: if key == 0 { 0 } else { data } }
    }

    pub fn drives(&self, spans: &[Span]) -> Vec<Drive> {
        let mut current = None;
        let mut drives: Vec<Drive> = spans.iter().filter_map(|span| self.drive(span).follow(&mut current)).collect();
        drives.extend(current);
        drives
    }
}

impl Rig {
    pub fn lines(&self) -> Lines {
        let segments = (mask_of(self.layout.segments.iter().flatten().flatten().copied()), self.segments_high);
        let digits = (mask_of(self.layout.digits.iter().copied()), self.digits_high);
        let ((selects, selects_high), (data, data_high)) =
            if self.scan == Scan::BySegment { (segments, digits) } else { (digits, segments) };
        Lines { selects, selects_high, data, data_high }
    }

    /// `lit` gives the data lines that are lit with a select.
    pub fn face(&self, lit: impl Fn(usize) -> u64) -> Face {
        let (Layout { segments, digits }, mut bytes) = (&self.layout, [0; 64]);
        let width = segments.len().max(digits.len()).min(64);
        for (place, byte) in bytes[..width].iter_mut().enumerate() {
            let digit = digits.get(place).copied().unwrap_or_default();
            let set = &segments[place.min(segments.len() - 1)];
            *byte = match self.scan {
                Scan::BySegment => set
                    .iter()
                    .rev()
                    .fold(0, |byte, line| byte << 1 | line.map_or(0, |line| lit(line) >> digit & 1) as u8),
                _ => assign::project(lit(digit), set),
            };
        }
        let mut face = Face::default();
        face.add(&self.wiring, &bytes[..width]);
        face
    }

    /// The options that say the same.
    pub fn options(&self, Setting { header, plan, .. }: &Setting) -> String {
        let level = |high| if high { "high" } else { "low" };
        let set = |set: &[Option<usize>; 8]| {
            let lines: Vec<_> = set[..if set[7].is_some() { 8 } else { 7 }]
                .iter()
                .map(|line| line.map(|line| plan.lines[line]))
                .collect();
            header.labels(&lines, true)
        };
        let segments = quoted(&self.layout.segments.iter().map(set).collect::<Vec<_>>().join(","));
        let digits: Vec<_> = self.layout.digits.iter().map(|&line| Some(plan.lines[line])).collect();
        let selects = (!digits.is_empty()).then(|| {
            format!(" --digits {} --digits-active {}", quoted(&header.labels(&digits, false)), level(self.digits_high))
        });
        format!("--segments {segments} --segments-active {}{}", level(self.segments_high), selects.unwrap_or_default())
    }
}
