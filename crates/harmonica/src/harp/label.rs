//! How a hole and its breath are written.

use super::{Breath, Hole, Technique};
use crate::{Lang, Named};

/// A way to write blow and draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// `↑9` and `↓10`.
    #[default]
    Arrows,
    /// `+9` and `-10`.
    Signs,
    /// `E9` and `I10`, for exhale and inhale.
    Letters,
    /// `吹9` and `吸10`.
    Chinese,
}

impl Named for Style {
    const NAMES: &'static [(&'static str, Self)] =
        &[("arrows", Self::Arrows), ("signs", Self::Signs), ("letters", Self::Letters), ("chinese", Self::Chinese)];
}

impl Style {
    /// The style that readers of `lang` expect. Chinese terminals often draw arrows at double width.
    pub fn for_lang(lang: Lang) -> Self {
        lang.pick(Self::Arrows, Self::Chinese)
    }

    /// The mark of a note that has no hole.
    pub(crate) const NO_HOLE: &str = "?";
    /// The mark after a hole that stands in for such a note.
    pub(crate) const SUBSTITUTE: &str = "*";

    pub(crate) fn sign(self, breath: Breath) -> &'static str {
        let (blow, draw) = match self {
            Self::Arrows => ("↑", "↓"),
            Self::Signs => ("+", "-"),
            Self::Letters => ("E", "I"),
            Self::Chinese => ("吹", "吸"),
        };
        if breath == Breath::Blow { blow } else { draw }
    }
}

impl Breath {
    pub(crate) fn word(self, lang: Lang) -> &'static str {
        lang.pick(self.name(), if self == Self::Blow { "吹气" } else { "吸气" })
    }
}

impl Technique {
    pub(crate) fn suffix(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Slide => "<",
            Self::Upper => "#",
            Self::Bend(semitones) => &"'''"[..usize::from(semitones).min(3)],
            Self::Over => "o",
        }
    }

    pub(crate) fn word(self, lang: Lang) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Slide => lang.pick("slide in", "按下推键"),
            Self::Upper => lang.pick("upper harmonica", "上方的琴"),
            Self::Bend(1) => lang.pick("bend a semitone", "压半音"),
            Self::Bend(2) => lang.pick("bend a tone", "压全音"),
            Self::Bend(_) => lang.pick("bend three semitones", "压三个半音"),
            Self::Over => lang.pick("overbend", "超吹/超吸"),
        }
    }
}

impl Hole {
    /// The hole as a tab writes it, such as `↓3'`.
    pub fn label(self, style: Style) -> String {
        let mut label = String::new();
        self.push_label(style, &mut label);
        label
    }

    pub(crate) fn push_label(self, style: Style, out: &mut String) {
        out.push_str(style.sign(self.breath));
        if self.number >= 10 {
            out.push(char::from(b'0' + self.number / 10));
        }
        out.push(char::from(b'0' + self.number % 10));
        out.push_str(self.technique.suffix());
    }
}
