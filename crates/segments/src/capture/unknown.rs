//! Times at which a simulator did not know a line's level, or did not record it.

use super::{
    bits::{LineSet, bits},
    decoder::Setting,
    levels::Span,
    rate::Rate,
    remark::Remark,
};
use crate::words::{AND, Words, words};

/// More lines than this are not named one by one.
const MOST_NAMED: usize = 4;

/// Times are in ticks.
pub(super) struct Unknowns {
    labels: Vec<String>,
    rate: Rate,
    /// The lines that have hidden the display.
    lines: LineSet,
    first: Option<u64>,
    total: u64,
    has_been_known: bool,
    /// Whether they hid it after it was known. Before a reset, they are unknown in every simulation.
    has_relapsed: bool,
}

impl Unknowns {
    pub fn new(setting: &Setting) -> Self {
        Self {
            labels: setting.labels(),
            rate: setting.header.rate,
            lines: 0,
            first: None,
            total: 0,
            has_been_known: false,
            has_relapsed: false,
        }
    }

    /// Takes each span, with the lines that hide the display during it.
    #[inline]
    pub fn push(&mut self, span: &Span, hiding: LineSet) {
        if hiding == 0 {
            self.has_been_known = true;
            return;
        }
        if self.has_been_known && !self.has_relapsed {
            *self = Self {
                labels: std::mem::take(&mut self.labels),
                lines: 0,
                first: None,
                total: 0,
                has_relapsed: true,
                ..*self
            };
        }
        self.lines |= hiding;
        self.first.get_or_insert(span.start);
        self.total += span.length();
    }

    pub fn warning(&self) -> Option<Remark> {
        let first = self.rate.spelt(self.first.filter(|_| self.has_relapsed || !self.has_been_known)?);
        let total = self.rate.spelt(self.total);
        let text = words!(
            "there is no reading for {total}, first at {first}, since {} unknown (x) or not recorded",
            "有 {total} 的时间没有读数（第一次在 {first} 处），因为{}的电平未知（x）或没有记录",
            self.names(self.lines)
        );
        Some(Remark::warning("unknown-levels", text))
    }

    /// For `lines` that are read as off, since nothing else is ever known of them.
    pub fn warning_of_constant(&self, lines: LineSet) -> Option<Remark> {
        let text = words!(
            "{} unknown (x) from the start, and taken to be off",
            "{}的电平从一开始就未知（x），按熄灭处理",
            self.names(lines)
        );
        (lines != 0).then(|| Remark::warning("unknown-levels", text))
    }

    /// `a is`, `a and b are`.
    fn names(&self, lines: LineSet) -> Words {
        let names = Words::list(bits(lines).map(|line| &self.labels[line]), AND);
        match lines.count_ones() as usize {
            1 => words!("{} is", " {} ", names),
            2..=MOST_NAMED => words!("{} are", " {} ", names),
            count => words!("{count} lines are", " {count} 根线"),
        }
    }
}
