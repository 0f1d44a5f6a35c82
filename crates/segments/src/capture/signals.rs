//! The channels that a file has, and finding them by name.

use super::{
    bits::MAX_LINES,
    finding::{Finding, Role},
    rate::Rate,
    remark::Remark,
};
use crate::{
    Language,
    words::{Words, words},
};

#[derive(Clone, Debug, Default)]
pub(super) struct Signal {
    /// The modules that it is in, each followed by a dot.
    pub scope: String,
    pub name: String,
    pub width: u32,
    /// The indexes of the first and last bit of a value as written, if it has any.
    pub range: Option<(i64, i64)>,
    /// Signals that a file dumps once under several names share this.
    pub source: usize,
}

/// One wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub signal: usize,
    /// Counted from the last bit of a value as written.
    pub bit: u32,
}

pub(super) struct Header {
    pub signals: Vec<Signal>,
    pub rate: Rate,
}

impl Signal {
    /// Takes a range such as `[7:0]` off the end of `name`.
    pub fn new(name: &str, width: u32, source: usize) -> Self {
        let (name, range) = split_range(name.trim());
        Self { scope: String::new(), name: name.trim_start_matches('\\').to_owned(), width, range, source }
    }

    fn index(&self, bit: u32) -> i64 {
        let (first, last) = self.range.unwrap_or((1, 0));
        if first >= last { last.saturating_add(bit.into()) } else { last.saturating_sub(bit.into()) }
    }
}

fn split_range(name: &str) -> (&str, Option<(i64, i64)>) {
    let parts = name.strip_suffix(']').and_then(|name| name.rsplit_once('['));
    let parsed = parts.and_then(|(base, range)| {
        let (first, last) = range.split_once(':').unwrap_or((range, range));
        Some((base.trim_end(), Some((first.trim().parse().ok()?, last.trim().parse().ok()?))))
    });
    parsed.unwrap_or((name, None))
}

/// Whether a name ends in a range such as `[0:3]`, which goes up.
pub(super) fn is_ascending(name: &str) -> bool {
    split_range(name.trim()).1.is_some_and(|(first, last)| first < last)
}

impl Header {
    /// The lines of the signal, or of the numbered one-bit signals, that `matches`, from the lowest index up. The
    /// outermost scope wins.
    pub fn find(&self, matches: impl Fn(&Signal) -> bool) -> Vec<Line> {
        let candidates = || self.signals.iter().enumerate().filter(|(_, signal)| signal.width > 0 && matches(signal));
        let Some((_, first)) = candidates().min_by_key(|(_, signal)| signal.scope.matches('.').count()) else {
            return Vec::new();
        };
        let parts = candidates().filter(|(_, signal)| (&signal.scope, &signal.name) == (&first.scope, &first.name));
        let all = parts.flat_map(|(signal, part)| (0..part.width).map(move |bit| Line { signal, bit }));
        let mut lines: Vec<Line> = all.take(16 * MAX_LINES).collect();
        lines.sort_by_key(|line| self.index(*line));
        lines.dedup_by_key(|line| self.index(*line));
        lines
    }

    fn index(&self, line: Line) -> i64 {
        self.signals[line.signal].index(line.bit)
    }

    /// The lines that the user names as `role`.
    pub fn named(&self, text: &str, role: Role) -> Result<Vec<Line>, Remark> {
        let lines = self.called(text);
        if lines.is_empty() {
            return Err(Remark::of(Finding::NoSuchChannel { role, name: text.to_owned() }).with_hint(self.listing()));
        }
        Ok(lines)
    }

    /// The lines that the user means by `seg`, `top.seg`, `seg[3]` or `seg[6:0]`, or by `3` for `D3` or `Channel 3`.
    fn called(&self, text: &str) -> Vec<Line> {
        let (name, range) = split_range(text.trim());
        let is_called = |signal: &Signal, same: fn(&str, &str) -> bool| {
            let path = format!(".{}{}", signal.scope, signal.name);
            path.len()
                .checked_sub(name.len() + 1)
                .and_then(|at| path.get(at..)?.strip_prefix('.'))
                .is_some_and(|end| same(end, name))
        };
        let mut lines = self.find(|signal| is_called(signal, str::eq));
        if lines.is_empty() {
            lines = self.find(|signal| is_called(signal, str::eq_ignore_ascii_case));
        }
        if lines.is_empty() && name.parse::<u8>().is_ok() {
            lines = self.find(|signal| {
                ["D", "Channel ", "CH"]
                    .iter()
                    .any(|prefix| signal.name.eq_ignore_ascii_case(&format!("{prefix}{name}")))
            });
        }
        lines.retain(|&line| range.is_none_or(|(a, b)| (a.min(b)..=a.max(b)).contains(&self.index(line))));
        lines
    }

    /// `names` with each run such as `D0-D7` or `7-4` written out, unless a channel is called that.
    pub fn spelt_out(&self, names: &[String]) -> Vec<String> {
        let run = |name: &str| {
            let (first, last) = name.split_once('-')?;
            let prefix = first.trim_end_matches(|any: char| any.is_ascii_digit());
            let [first, last] = [first, last].map(|end| end.strip_prefix(prefix).unwrap_or(end).parse::<u8>().ok());
            let (first, last) = first.zip(last).filter(|_| self.called(name).is_empty())?;
            let numbers: Vec<u8> =
                if first <= last { (first..=last).collect() } else { (last..=first).rev().collect() };
            Some(numbers.into_iter().map(|number| format!("{prefix}{number}")).collect())
        };
        names.iter().flat_map(|name| run(name).unwrap_or_else(|| vec![name.clone()])).collect()
    }

    /// A name that [`named`](Self::named) reads back as this line.
    pub fn label(&self, line: Line) -> String {
        let short = self.short_label(line);
        if self.called(&short) == [line] { short } else { format!("{}{short}", self.signals[line.signal].scope) }
    }

    /// The same without its scope.
    pub fn short_label(&self, line: Line) -> String {
        let Signal { name, width, range, .. } = &self.signals[line.signal];
        if *width > 1 || range.is_some() { format!("{name}[{}]", self.index(line)) } else { name.clone() }
    }

    /// Names for segments from bit 0 up, with `-` for one that has no line. A whole vector goes by its bare name.
    pub fn segment_labels(&self, lines: &[Option<Line>]) -> Vec<String> {
        let all_probed: Option<Vec<Line>> = lines.iter().copied().collect();
        if let Some(name) = all_probed.and_then(|lines| self.whole_name(&lines)) {
            return vec![name];
        }
        lines.iter().map(|line| line.map_or("-".to_owned(), |line| self.label(line))).collect()
    }

    /// Names for selects from the left. A whole vector with its highest bit on the left goes by its bare name.
    pub fn select_labels(&self, lines: &[Line]) -> Vec<String> {
        let from_the_right: Vec<Line> = lines.iter().rev().copied().collect();
        match self.whole_name(&from_the_right) {
            Some(name) => vec![name],
            None => lines.iter().map(|&line| self.label(line)).collect(),
        }
    }

    /// The name that stands for exactly these lines, in this order.
    fn whole_name(&self, lines: &[Line]) -> Option<String> {
        let name = &self.signals[lines.first()?.signal].name;
        (self.called(name) == lines).then(|| name.clone())
    }

    /// Every line, each once.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        let mut seen = std::collections::BTreeSet::new();
        let distinct = self.signals.iter().enumerate().filter(move |(_, signal)| seen.insert(signal.source));
        distinct.flat_map(|(signal, about)| (0..about.width).map(move |bit| Line { signal, bit }))
    }

    /// At most `count` lines, with those that are likeliest to be a display's pins: those of narrow signals in the
    /// outermost scopes. A simulator's dump has its counters and clocks too.
    pub fn likeliest_lines(&self, count: usize) -> Vec<Line> {
        /// Eight digits with their own lines are seldom one vector, and a counter is usually wider than this.
        const WIDEST_PORT: u32 = 12;
        if self.lines().nth(count).is_none() {
            return self.lines().collect();
        }
        let mut signals: Vec<usize> =
            (0..self.signals.len()).filter(|&signal| self.signals[signal].width <= WIDEST_PORT).collect();
        signals.sort_by_key(|&signal| self.signals[signal].scope.matches('.').count());
        let mut seen = std::collections::BTreeSet::new();
        signals.retain(|&signal| seen.insert(self.signals[signal].source));
        let lines =
            signals.into_iter().flat_map(|signal| (0..self.signals[signal].width).map(move |bit| Line { signal, bit }));
        lines.take(count).collect()
    }

    /// What channels the file has, for a message.
    pub fn listing(&self) -> Words {
        if self.signals.is_empty() {
            return words!("the file has no channels", "文件里没有通道");
        }
        let names = Words {
            english: self.first_names(Language::English).join(", "),
            chinese: self.first_names(Language::Chinese).join("、"),
        };
        words!("the file has {}", "文件里的通道有 {}", names)
    }

    fn first_names(&self, language: Language) -> Vec<String> {
        /// A simulator's dump may have thousands.
        const MOST_NAMES: usize = 40;
        let mut names = Vec::new();
        for Signal { name, width, .. } in &self.signals {
            let name = match width {
                0 | 1 => name.clone(),
                _ => language.pick(format!("{name} ({width} bits)"), format!("{name}（{width} 比特）")),
            };
            if names.contains(&name) {
                continue;
            }
            if names.len() == MOST_NAMES {
                names.push("…".to_owned());
                break;
            }
            names.push(name);
        }
        names
    }
}
