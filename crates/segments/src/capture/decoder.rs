//! What direct lines and driver chips have in common: each is decoded from spans to faces on a timeline.

use super::{levels::Span, options::Capture, plan::Plan, remark::Remark, signals::Header, timeline::Timeline};

pub(super) trait Decoder {
    fn push(&mut self, span: Span, timeline: &mut Timeline);
    /// Whether a brief face may be only lines that switch one by one. An update or a whole scan never is.
    fn has_glitches(&self) -> bool;
    /// Shows what is still held, and says what was measured and what was broken.
    fn finish(&mut self, timeline: &mut Timeline) -> Vec<Remark>;
}

/// What a decoder is made from.
pub(super) struct Setting<'a> {
    pub capture: &'a Capture,
    pub header: &'a Header,
    pub plan: &'a Plan,
    /// The first stretch of the capture, to learn from.
    pub spans: &'a [Span],
}

impl Setting<'_> {
    /// A name for each of the plan's lines, for messages. It may leave out a scope.
    pub fn labels(&self) -> Vec<String> {
        self.plan.lines.iter().map(|&line| self.header.short_label(line)).collect()
    }
}
