//! A bar, and the signs that stand on it.

use std::ops::Range;

use super::{Beats, Metre, Sign};
use crate::pitch::Key;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum BarLine {
    #[default]
    None,
    Single,
    Double,
    Final,
}

/// The passes of a repeat on which a bar is played. Empty outside an ending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Passes(u32);

impl Passes {
    pub fn only(pass: usize) -> Self {
        Self(if (1..=32).contains(&pass) { 1 << (pass - 1) } else { 0 })
    }

    /// Reads `1`, `1,3`, `1.2.` or `1-3`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut passes = Self::default();
        for item in text.split([',', '.', ' ', '、']).filter(|item| !item.is_empty()) {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            let pass = |number: &str| number.parse().ok().filter(|pass| (1..=32).contains(pass));
            passes = (pass(first)?..=pass(last)?).map(Self::only).fold(passes, Self::with);
        }
        passes.is_some().then_some(passes)
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn is_some(self) -> bool {
        self.0 != 0
    }

    pub fn has(self, pass: u32) -> bool {
        self.0 & Self::only(pass as usize).0 != 0
    }

    pub fn last(self) -> u32 {
        32 - self.0.leading_zeros()
    }

    /// `1,3`.
    pub fn list(self) -> String {
        (1..=self.last()).filter(|&pass| self.has(pass)).map(|pass| pass.to_string()).collect::<Vec<_>>().join(",")
    }
}

/// Notes between two bar lines. Whatever happens in mid-bar cuts it in two, with [`BarLine::None`] between.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bar {
    pub notes: Range<u32>,
    /// As a player counts: a pickup is 0, and the parts of a cut bar share a number.
    pub number: u32,
    /// Where in the metre it starts.
    pub offset: Beats,
    /// The line at its end.
    pub line: BarLine,
    /// How many repeats open at its start.
    pub opens: u8,
    /// How many times the repeat that closes at its end is played, or 0.
    pub closes: u16,
    pub ending: Passes,
    pub starts_ending: bool,
    /// The source says that an ending reaches no further.
    pub(super) stops_ending: bool,
    /// A line of the source ends here.
    pub breaks: bool,
    pub(super) signs: u8,
    pub(super) marks: Option<Box<BarMarks>>,
}

/// What few bars have.
#[derive(Clone, Debug, Default)]
pub(crate) struct BarMarks {
    pub key: Option<Key>,
    pub metre: Option<Metre>,
    /// Quarter notes a minute.
    pub tempo: Option<u16>,
    pub section: Option<String>,
    /// Remarks, and lyrics that do not match the notes, shown after the bar as they were typed.
    pub text: Vec<String>,
}

impl Bar {
    pub fn range(&self) -> Range<usize> {
        self.notes.start as usize..self.notes.end as usize
    }

    pub fn marks(&self) -> &BarMarks {
        static NONE: BarMarks = BarMarks { key: None, metre: None, tempo: None, section: None, text: Vec::new() };
        self.marks.as_deref().unwrap_or(&NONE)
    }

    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    pub fn marks_mut(&mut self) -> &mut BarMarks {
        self.marks.get_or_insert_default()
    }

    pub fn has(&self, sign: Sign) -> bool {
        self.signs >> sign as u8 & 1 == 1
    }

    pub fn has_signs(&self) -> bool {
        self.signs != 0
    }

    pub fn set(&mut self, sign: Sign, is_on: bool) {
        self.signs = self.signs & !(1 << sign as u8) | u8::from(is_on) << sign as u8;
    }

    /// A sign as it is written on this bar: a jump comes with its goal, as in `D.C. al Fine`.
    pub fn words_of(&self, sign: Sign) -> String {
        match Sign::GOALS.into_iter().find(|&goal| sign.is_jump() && self.has(goal)) {
            Some(goal) => format!("{} {}", sign.word(), goal.word()),
            None => sign.word().to_owned(),
        }
    }

    /// With nothing left that steers the order of play.
    pub fn without_repeats(&self) -> Self {
        let line = if self.closes > 0 { BarLine::Double } else { self.line };
        Self { opens: 0, closes: 0, ending: Passes::default(), starts_ending: false, signs: 0, line, ..self.clone() }
    }

    pub fn jumps(&self) -> bool {
        self.has(Sign::DaCapo) || self.has(Sign::DalSegno)
    }
}
