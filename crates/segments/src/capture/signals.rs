//! The channels that a file has, and finding them by name.

use super::{Remark, rate::Rate};

/// The most lines that are followed at once: one for each bit of a word.
pub(super) const MAX_LINES: usize = 64;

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

    /// The lines that the user means by `seg`, `top.seg`, `seg[3]` or `seg[6:0]`, or by `3` for `D3` or `Channel 3`.
    pub fn named(&self, text: &str, option: &str) -> Result<Vec<Line>, Remark> {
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
        if lines.is_empty() {
            let problem = format!("{option} names `{text}`, but no channel is called that");
            return Err(Remark::new(problem).with_hint(self.listing()));
        }
        Ok(lines)
    }

    /// `names` with each run such as `D0-D7` or `7-4` written out, unless a channel is called that.
    pub fn spelt_out(&self, names: &[String]) -> Vec<String> {
        let run = |name: &str| {
            let (first, last) = name.split_once('-')?;
            let prefix = first.trim_end_matches(|any: char| any.is_ascii_digit());
            let [first, last] = [first, last].map(|end| end.strip_prefix(prefix).unwrap_or(end).parse::<u8>().ok());
            let (first, last) = first.zip(last).filter(|_| self.named(name, "").is_err())?;
            let numbers: Vec<u8> =
                if first <= last { (first..=last).collect() } else { (last..=first).rev().collect() };
            Some(numbers.into_iter().map(|number| format!("{prefix}{number}")).collect())
        };
        names.iter().flat_map(|name| run(name).unwrap_or_else(|| vec![name.clone()])).collect()
    }

    /// A name that [`named`](Self::named) reads back as this line.
    pub fn label(&self, line: Line) -> String {
        let signal = &self.signals[line.signal];
        let index =
            if signal.width > 1 || signal.range.is_some() { format!("[{}]", self.index(line)) } else { String::new() };
        let short = format!("{}{index}", signal.name);
        if self.named(&short, "").is_ok_and(|found| found == [line]) {
            short
        } else {
            format!("{}{short}", signal.scope)
        }
    }

    /// Lines as an option takes them. A whole vector in the order of `ascending` goes by its bare name.
    pub fn labels(&self, lines: &[Option<Line>], ascending: bool) -> String {
        let mut known: Vec<Line> = lines.iter().flatten().copied().collect();
        if !ascending {
            known.reverse();
        }
        let name = known.first().map(|line| &self.signals[line.signal].name);
        let whole =
            name.filter(|name| known.len() == lines.len() && self.named(name, "").is_ok_and(|found| found == known));
        let each = || {
            lines.iter().map(|line| line.map_or("-".to_owned(), |line| self.label(line))).collect::<Vec<_>>().join(",")
        };
        whole.cloned().unwrap_or_else(each)
    }

    /// Every line, each once.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        let mut seen = std::collections::BTreeSet::new();
        let distinct = self.signals.iter().enumerate().filter(move |(_, signal)| seen.insert(signal.source));
        distinct.flat_map(|(signal, about)| (0..about.width).map(move |bit| Line { signal, bit }))
    }

    pub fn listing(&self) -> String {
        const SHOWN: usize = 40;
        let mut names: Vec<String> = Vec::new();
        for signal in &self.signals {
            let name =
                if signal.width > 1 { format!("{} ({} bits)", signal.name, signal.width) } else { signal.name.clone() };
            if names.len() <= SHOWN && !names.contains(&name) {
                names.push(if names.len() == SHOWN { "…".to_owned() } else { name });
            }
        }
        format!("the file has {}", if names.is_empty() { "no channels".to_owned() } else { names.join(", ") })
    }
}

/// Names as a shell needs them.
pub(super) fn quoted(text: &str) -> String {
    let is_plain = text.chars().all(|any| any.is_alphanumeric() || "_-,.=#".contains(any));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
