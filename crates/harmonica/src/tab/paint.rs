//! The colours of a tab.

use anstyle::AnsiColor;

use crate::Breath;

/// A colour, named for what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    Plain,
    Number,
    Quiet,
    Breath(Breath),
    Wrong,
    Right,
}

impl Paint {
    fn style(self) -> anstyle::Style {
        let plain = anstyle::Style::new();
        match self {
            Self::Plain => plain,
            Self::Number => plain.bold(),
            Self::Quiet => plain.dimmed(),
            Self::Breath(Breath::Blow) => AnsiColor::Red.on_default(),
            Self::Breath(Breath::Draw) => AnsiColor::Cyan.on_default(),
            Self::Wrong => AnsiColor::Yellow.on_default().bold().invert(),
            Self::Right => AnsiColor::Green.on_default(),
        }
    }

    /// Adds `text` in this colour.
    pub(super) fn push(self, text: &str, out: &mut String) {
        let style = self.style();
        out.push_str(&format!("{style}{text}{style:#}"));
    }
}
