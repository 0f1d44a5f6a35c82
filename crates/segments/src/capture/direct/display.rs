//! Streaming a capture through a rig.

use super::{
    drive::{Drive, Joiner, Matrix},
    rig::{Rig, Scan},
    scan::{Image, Scanner},
    still_faces::StillFaces,
    summary::summary,
};
use crate::capture::{
    bits::LineSet,
    decoder::{Decoder, Setting},
    levels::Span,
    rate::Rate,
    remark::Remark,
    timeline::{Face, Timeline},
    unknown::Unknowns,
};

pub(super) struct Display {
    rig: Rig,
    matrix: Matrix,
    rate: Rate,
    labels: Vec<String>,
    joiner: Joiner,
    /// `None` if what is lit stays lit, so that each drive is a face by itself.
    scanner: Option<Scanner>,
    still_faces: StillFaces,
    unknowns: Unknowns,
    /// The lines that are unknown all through the first stretch while others are known, as one that nothing drives is.
    never_known: LineSet,
    /// Since when unknown lines have hidden the display, if they do.
    hidden_since: Option<u64>,
}

impl Display {
    pub fn new(rig: Rig, setting: &Setting) -> Self {
        let matrix = rig.matrix();
        let rate = setting.header.rate;
        let scanner = (rig.scan != Scan::None).then(|| Scanner::new(&matrix, &matrix.drives(setting.spans), rate));
        let never_known = never_known(&rig, setting.spans);
        let unknowns = Unknowns::new(setting);
        Self {
            rig,
            matrix,
            rate,
            labels: setting.labels(),
            joiner: Joiner::default(),
            scanner,
            still_faces: StillFaces::default(),
            unknowns,
            never_known,
            hidden_since: None,
        }
    }

    fn take(&mut self, drive: &Drive, timeline: &mut Timeline) {
        match &mut self.scanner {
            Some(scanner) => scanner.push(drive, &mut sink(&self.rig, timeline)),
            None => timeline.show(drive.start, self.still_faces.of(drive.data, &self.rig)),
        }
    }

    /// The unknown lines that make a difference to what is lit. Data makes none while no line has its turn.
    fn hiding_lines(&self, span: &Span) -> LineSet {
        let Matrix { scanned, data } = self.matrix;
        let has_turn = scanned.lines == 0 || scanned.active_in(span) != 0;
        span.levels.unknown & !self.never_known & if has_turn { scanned.lines | data.lines } else { scanned.lines }
    }

    /// Ends the reading if the display is hidden during `span`. In a scan, lines may be unknown while they switch.
    fn hide(&mut self, span: &Span, timeline: &mut Timeline) -> LineSet {
        let hiding = self.hiding_lines(span);
        let since = *self.hidden_since.get_or_insert(span.start);
        if hiding == 0 {
            self.hidden_since = None;
        }
        if hiding == 0 || self.scanner.as_ref().is_some_and(|scanner| scanner.is_fleeting(span.end - since)) {
            return 0;
        }
        if let Some(drive) = self.joiner.finish() {
            self.take(&drive, timeline);
        }
        if let Some(scanner) = &mut self.scanner {
            scanner.stop(&mut sink(&self.rig, timeline));
        }
        timeline.show(since, Face::default());
        hiding
    }
}

fn never_known(rig: &Rig, spans: &[Span]) -> LineSet {
    let still_unknown = |lines: LineSet, span: &Span| Some(lines & span.levels.unknown).filter(|&lines| lines != 0);
    let lines = spans.iter().try_fold(rig.layout.lines(), still_unknown).unwrap_or_default();
    let is_anything_known = rig.layout.segment_lines() & !lines != 0;
    if is_anything_known { lines } else { 0 }
}

/// Puts a scanner's images on the timeline.
fn sink(rig: &Rig, timeline: &mut Timeline) -> impl FnMut(u64, Option<&Image>) {
    |start, image| match image {
        Some(image) => timeline.show(start, rig.face(image)),
        None => timeline.show(start, Face::default()),
    }
}

impl Decoder for Display {
    fn push(&mut self, span: Span, timeline: &mut Timeline) {
        let may_be_hidden = span.levels.unknown != 0 || self.hidden_since.is_some();
        let hiding = if may_be_hidden { self.hide(&span, timeline) } else { 0 };
        self.unknowns.push(&span, hiding);
        if hiding == 0
            && let Some(drive) = self.joiner.push(self.matrix.drive(&span))
        {
            self.take(&drive, timeline);
        }
    }

    fn has_glitches(&self) -> bool {
        self.matrix.scanned.lines.count_ones() < 2
    }

    fn finish(&mut self, timeline: &mut Timeline) -> Vec<Remark> {
        if let Some(drive) = self.joiner.finish() {
            self.take(&drive, timeline);
        }
        let mut remarks = Vec::new();
        if let Some(scanner) = &mut self.scanner {
            scanner.stop(&mut sink(&self.rig, timeline));
            remarks = summary(scanner.measures(), &self.rig, self.rate, &self.labels);
        }
        remarks.extend(self.unknowns.warning_of_constant(self.never_known));
        remarks.extend(self.unknowns.warning());
        remarks
    }
}
