//! Which lines to follow, and what they are, as far as their names tell.

use super::{
    bits::{LineSet, MAX_LINES, set_of},
    chips::Bus,
    finding::Role,
    options::Capture,
    pins,
    remark::Remark,
    remedy::Remedy,
    signals::{Header, Line, is_ascending},
};
use crate::{Diagnostic, words::words};

pub(super) struct Plan {
    /// Everything else names a line by its place in this list.
    pub lines: Vec<Line>,
    /// How many of the lines were found by name. The rest are followed in case they turn out to matter.
    pub named: usize,
    pub subject: Subject,
    pub given_pins: Vec<GivenPin>,
    /// Whether the segments are a vector whose direction nothing has settled.
    pub may_be_reversed: bool,
}

/// What is to be decoded.
pub(super) enum Subject {
    Lines(Layout),
    Chip(Hookup),
    /// With the error to give if no chip is found, unless a first reading may find a display's own lines.
    Unknown(Option<Remark>),
}

pub(super) struct GivenPin {
    pub name: String,
    pub line: usize,
}

/// A chip, and the line of each of its pins.
#[derive(Clone)]
pub(super) struct Hookup {
    pub bus: Bus,
    pub pins: Vec<usize>,
}

/// The line of each segment of a digit from bit 0 up, where it was probed.
pub(super) type SegmentLines = [Option<usize>; 8];

/// A display's own lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Layout {
    /// One set, or one for each digit from the left if there are no selects.
    pub segments: Vec<SegmentLines>,
    /// The selects, from the left.
    pub digits: Vec<usize>,
}

impl Layout {
    /// How many digits the display has.
    pub fn width(&self) -> usize {
        self.segments.len().max(self.digits.len())
    }

    pub fn segment_lines(&self) -> LineSet {
        set_of(self.segments.iter().flatten().flatten().copied())
    }

    pub fn lines(&self) -> LineSet {
        self.segment_lines() | set_of(self.digits.iter().copied())
    }
}

impl Plan {
    pub fn new(capture: &Capture, header: &Header) -> Result<Self, Remark> {
        let mut plan = Self {
            lines: Vec::new(),
            named: 0,
            subject: Subject::Unknown(None),
            given_pins: Vec::new(),
            may_be_reversed: false,
        };
        let wants_chip = capture.bus.is_some() || !capture.pins.is_empty() || capture.chips.is_some();
        let segments = if wants_chip { Vec::new() } else { pins::segments(capture, header)? };
        plan.subject = if segments.is_empty() {
            plan.chip(capture, header, wants_chip)?
        } else {
            Subject::Lines(plan.layout(&segments, capture, header)?)
        };
        plan.named = plan.lines.len();
        if plan.named > MAX_LINES {
            let text = words!("that is over the limit of {MAX_LINES} lines", "线数超过了 {MAX_LINES} 根的上限");
            return Err(Remark::new("too-many-lines", text).with_remedy(Remedy::NameFewerLines));
        }
        let is_whole =
            matches!(&plan.subject, Subject::Lines(layout) if layout.width() > 1 || !layout.digits.is_empty());
        if capture.shows.is_some() || !is_whole {
            plan.add_other_lines(header);
        }
        Ok(plan)
    }

    /// The lines that the subject needs.
    pub fn focus(&self, capture: &Capture) -> LineSet {
        match &self.subject {
            Subject::Chip(hookup) => set_of(hookup.pins.iter().copied()),
            Subject::Lines(layout) if capture.shows.is_none() => layout.lines(),
            _ => LineSet::MAX,
        }
    }

    fn layout(&mut self, segments: &[[Option<Line>; 8]], capture: &Capture, header: &Header) -> Result<Layout, Remark> {
        let digits = pins::digits(capture, header, segments)?;
        let is_vector = |set: &[Option<Line>; 8]| {
            let name = |line: &Option<Line>| line.map(|line| &header.signals[line.signal].name);
            set[..7].iter().all(|line| line.is_some() && name(line) == name(&set[0]))
        };
        let is_open = capture.wiring.is_none() && capture.segments.iter().all(|name| is_ascending(name));
        self.may_be_reversed = is_open && segments.iter().all(is_vector);
        let segments = segments.iter().map(|set| set.map(|line| line.map(|line| self.place(line)))).collect();
        Ok(Layout { segments, digits: digits.into_iter().map(|line| self.place(line)).collect() })
    }

    fn chip(&mut self, capture: &Capture, header: &Header, wants_chip: bool) -> Result<Subject, Remark> {
        let named = pins::bus(capture, header)
            .map(|bus| pins::pin_lines(bus.model(), capture, header).map(|lines| (bus, lines)));
        let subject = match named {
            Some(Ok((bus, lines))) => {
                Subject::Chip(Hookup { bus, pins: lines.into_iter().map(|line| self.place(line)).collect() })
            }
            Some(Err(refusal)) if refusal.code() == "pin-not-found" => Subject::Unknown(Some(refusal)),
            Some(Err(refusal)) => return Err(refusal),
            None if wants_chip => {
                let text = words!(
                    "neither the pins nor the traffic tell which chip this is",
                    "从引脚和数据都看不出这是哪种芯片"
                );
                Subject::Unknown(Some(Remark::new("unknown-chip", text).with_remedy(Remedy::NameChip)))
            }
            None => Subject::Unknown(capture.shows.is_none().then(|| pins::no_display(header))),
        };
        for (name, channel) in &capture.pins {
            let line = self.place(header.named(channel, Role::Pin)?[0]);
            self.given_pins.push(GivenPin { name: name.clone(), line });
        }
        Ok(subject)
    }

    fn add_other_lines(&mut self, header: &Header) {
        let source = |line: Line| (header.signals[line.signal].source, line.bit);
        let known: Vec<_> = self.lines.iter().copied().map(source).collect();
        self.lines.extend(header.likeliest_lines(MAX_LINES).into_iter().filter(|&line| !known.contains(&source(line))));
        self.lines.truncate(MAX_LINES);
    }

    fn place(&mut self, line: Line) -> usize {
        self.lines.iter().position(|&known| known == line).unwrap_or_else(|| {
            self.lines.push(line);
            self.lines.len() - 1
        })
    }
}
