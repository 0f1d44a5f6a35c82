//! Makes bars add up, by choosing between uncertain readings. A clear reading is never overruled.

use std::{collections::BTreeMap, ops::Range};

use crate::rows::{BarKind, Kind, Question, Symbol};

/// A quarter note, in a unit that divides a dotted 32nd and a triplet.
const QUARTER: u32 = 192;
/// The numbers that the answers about a metre stand for.
const BEATS: [u32; 10] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 12];
const UNITS: [u32; 3] = [2, 4, 8];
/// Changes are made only if together they are at least this likely, against what was read.
const LEAST_ODDS: f32 = 0.01;
/// Nor is any one of them made that is less likely than this, for then what was read is clear.
const CLEAR_ODDS: f32 = 0.03;
/// The likeliest changes that are tried in a bar, singly and in pairs.
const MOST_CHANGES: usize = 8;
/// With no metre printed, one is assumed if this share of the bars agree on it.
const AGREEMENT: f32 = 0.5;
/// A printed metre was misread if fewer bars than this agree with it, and most agree on another.
const MISREAD: f32 = 0.15;
const FEWEST_BARS_TO_JUDGE: usize = 4;
/// With this share of the bars wrong, the cause is no slip but a way of printing that we do not know. Every note of
/// those bars is then suspect.
const MANY_WRONG: f32 = 1.0 / 3.0;
/// So many bars in a row are not all misread alike, so a change of metre was missed.
const RUN_OF_BARS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Metre {
    pub beats: u32,
    pub unit: u32,
}

impl Metre {
    pub fn of(symbol: &Symbol) -> Self {
        Self { beats: BEATS[symbol.answer(Question::Beats)], unit: UNITS[symbol.answer(Question::Unit)] }
    }

    fn lasting(length: u32) -> Option<Self> {
        let in_unit = |unit: u32| Self { beats: length * unit / (4 * QUARTER), unit };
        [4, 8].map(in_unit).into_iter().find(|metre| metre.length() == length && BEATS.contains(&metre.beats))
    }

    fn length(self) -> u32 {
        self.beats * 4 * QUARTER / self.unit
    }
}

/// A symbol of the song.
#[derive(Clone)]
pub(super) struct Entry {
    pub symbol: Symbol,
    pub row: usize,
    /// Its bar does not add up, and it is the likeliest cause.
    pub is_suspect: bool,
    /// Its row stops after it, at the end of a bar but with no line.
    pub ends_bar: bool,
    /// It starts a run of bars whose metre was counted, and not read.
    pub counted: Option<Metre>,
}

pub(super) fn entries(rows: Vec<Vec<Symbol>>) -> Vec<Entry> {
    let entry = |row, symbol| Entry { symbol, row, is_suspect: false, ends_bar: false, counted: None };
    let rows = rows.into_iter().enumerate();
    let mut entries: Vec<Entry> =
        rows.flat_map(|(row, symbols)| symbols.into_iter().map(move |symbol| entry(row, symbol))).collect();
    for bar in entries.split_mut(|entry| bar_line(entry).is_some()) {
        let mut threes = threes(bar);
        threes.sort_by(|one, other| other.likelihood.total_cmp(&one.likelihood));
        for three in threes.into_iter().filter(|three| three.likelihood > 0.5) {
            if three.notes.iter().all(|&note| !bar[note].symbol.is_triplet) {
                Change::Triplet(three.notes).make(bar);
            }
        }
    }
    entries
}

fn bar_line(entry: &Entry) -> Option<BarKind> {
    if let (Kind::Bar(kind), true) = (entry.symbol.kind, entry.symbol.is_there) { Some(kind) } else { None }
}

/// Three notes in a row, and how likely they are to be a triplet.
struct Three {
    notes: [usize; 3],
    likelihood: f32,
}

fn threes(bar: &[Entry]) -> Vec<Three> {
    let notes: Vec<usize> = (0..bar.len()).filter(|&at| bar[at].symbol.is_there && bar[at].symbol.is_note()).collect();
    let likelihood =
        |notes: &[usize; 3]| notes.iter().map(|&at| bar[at].symbol.odds(Question::Triplet)[1]).sum::<f32>();
    notes.array_windows().map(|notes| Three { notes: *notes, likelihood: likelihood(notes) / 3.0 }).collect()
}

fn length(bar: &[Entry]) -> u32 {
    let mut sum = 0;
    let mut dot = 0;
    for symbol in bar.iter().map(|entry| &entry.symbol).filter(|symbol| symbol.is_there) {
        let added = match symbol.kind {
            Kind::Digit(_) => (QUARTER >> symbol.underlines) * if symbol.is_triplet { 2 } else { 3 } / 3,
            Kind::Dash => QUARTER,
            Kind::Dot => dot,
            _ => 0,
        };
        sum += added;
        dot = if symbol.kind == Kind::Dash { 0 } else { added / 2 };
    }
    sum
}

#[derive(Clone, Copy)]
enum Change {
    Presence(usize),
    Underlines(usize, u8),
    Triplet([usize; 3]),
}

impl Change {
    fn make(self, bar: &mut [Entry]) {
        match self {
            Self::Presence(at) => bar[at].symbol.is_there ^= true,
            Self::Underlines(at, count) => bar[at].symbol.underlines = count,
            Self::Triplet(notes) => notes.into_iter().for_each(|at| bar[at].symbol.is_triplet ^= true),
        }
    }

    fn first(self) -> usize {
        let (Self::Presence(at) | Self::Underlines(at, _) | Self::Triplet([at, ..])) = self;
        at
    }
}

/// Another reading of part of a bar, and how likely it is against the one that stands.
#[derive(Clone, Copy)]
struct Choice {
    change: Change,
    odds: f32,
}

/// The likeliest first.
fn choices(bar: &[Entry]) -> Vec<Choice> {
    let against = |sureness: f32| (1.0 - sureness) / sureness.max(f32::EPSILON);
    let mut choices = Vec::new();
    for (at, Entry { symbol, .. }) in bar.iter().enumerate() {
        if matches!(symbol.kind, Kind::Digit(_) | Kind::Dash | Kind::Dot | Kind::Bar(BarKind::Single)) {
            choices.push(Choice { change: Change::Presence(at), odds: against(symbol.sureness_of_presence()) });
        }
        if symbol.is_note() && symbol.is_there {
            let odds = symbol.odds(Question::Underlines);
            let others = (0..).zip(odds).filter(|(count, _)| *count != symbol.underlines);
            let read = odds[usize::from(symbol.underlines)];
            choices.extend(
                others.map(|(count, odds)| Choice { change: Change::Underlines(at, count), odds: odds / read }),
            );
        }
    }
    for Three { notes, likelihood } in threes(bar) {
        let sureness = match notes.map(|at| bar[at].symbol.is_triplet) {
            [true, true, true] => likelihood,
            [false, false, false] => 1.0 - likelihood,
            _ => continue,
        };
        choices.push(Choice { change: Change::Triplet(notes), odds: against(sureness) });
    }
    choices.sort_by(|one, other| other.odds.total_cmp(&one.odds));
    choices.truncate(MOST_CHANGES);
    choices
}

/// Makes the likeliest one or two changes that give the bar this length, if they are likely enough.
fn mend(bar: &mut [Entry], wanted: u32) -> bool {
    let choices = choices(bar);
    let mut sets: Vec<Vec<Choice>> = choices.iter().map(|&choice| vec![choice]).collect();
    for (index, &one) in choices.iter().enumerate() {
        let later = choices[index + 1..].iter().filter(|other| other.change.first() != one.change.first());
        sets.extend(later.map(|&other| vec![one, other]));
    }
    let odds = |set: &[Choice]| set.iter().map(|choice| choice.odds).product::<f32>();
    sets.retain(|set| odds(set) >= LEAST_ODDS && set.iter().all(|choice| choice.odds >= CLEAR_ODDS));
    sets.sort_by(|one, other| odds(other).total_cmp(&odds(one)));
    for set in sets {
        let mut changed = bar.to_vec();
        set.iter().for_each(|choice| choice.change.make(&mut changed));
        // One of the changes may have found a faint bar line.
        if changed.split(|entry| bar_line(entry).is_some()).all(|part| length(part) == wanted) {
            bar.clone_from_slice(&changed);
            return true;
        }
    }
    false
}

/// What lies between bar lines and the ends of rows, with some length.
struct Stretch {
    entries: Range<usize>,
    /// A repeat sign or a double bar stands at one end, where a bar may be cut in two.
    is_at_sign: bool,
    /// Its row ends, with no bar line.
    is_open: bool,
}

fn stretches(entries: &[Entry]) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    let mut start = 0;
    let mut follows_sign = true;
    for (at, entry) in entries.iter().enumerate() {
        let line = bar_line(entry);
        if line.is_none() && entries.get(at + 1).is_some_and(|next| next.row == entry.row) {
            continue;
        }
        let is_sign = line.is_some_and(|kind| kind != BarKind::Single);
        let end = at + usize::from(line.is_none());
        if length(&entries[start..end]) > 0 {
            stretches.push(Stretch {
                entries: start..end,
                is_at_sign: follows_sign || is_sign,
                is_open: line.is_none(),
            });
            follows_sign = false;
        } else if let Some(last) = stretches.last_mut().filter(|_| line.is_some()) {
            last.is_open = false;
            last.is_at_sign |= is_sign;
        }
        follows_sign |= is_sign;
        start = at + 1;
    }
    stretches
}

/// The metre that the song starts in: the printed one, unless its bars plainly have another.
fn first_metre(entries: &[Entry], stretches: &[Stretch]) -> Option<Metre> {
    let present = || entries.iter().map(|entry| &entry.symbol).filter(|symbol| symbol.is_there);
    let is_metre = |symbol: &&Symbol| symbol.kind == Kind::Metre;
    let printed = present().take_while(|symbol| !symbol.is_note()).filter(is_metre).last().map(Metre::of);
    let changes = present().skip_while(|symbol| !symbol.is_note()).any(|symbol| is_metre(&symbol));
    let mut counts = BTreeMap::<u32, usize>::new();
    for stretch in stretches.iter().filter(|stretch| !stretch.is_open) {
        *counts.entry(length(&entries[stretch.entries.clone()])).or_default() += 1;
    }
    let bars: usize = counts.values().sum();
    let share = |metre: &Metre| *counts.get(&metre.length()).unwrap_or(&0) as f32 / bars.max(1) as f32;
    let commonest = counts.iter().max_by_key(|(_, count)| **count).and_then(|(length, _)| Metre::lasting(*length));
    let counted = commonest.filter(|metre| share(metre) >= AGREEMENT);
    let is_misread = |metre: &Metre| share(metre) < MISREAD && bars >= FEWEST_BARS_TO_JUDGE && !changes;
    printed.filter(|metre| !is_misread(metre)).or(counted).or(printed)
}

/// The metre of the first few of these bars, if they all have one.
fn metre_of_run<'a>(entries: &[Entry], bars: impl Iterator<Item = &'a Stretch>) -> Option<Metre> {
    let lengths: Vec<u32> = bars.take(RUN_OF_BARS).map(|bar| length(&entries[bar.entries.clone()])).collect();
    Metre::lasting(lengths[0]).filter(|_| lengths == [lengths[0]; RUN_OF_BARS])
}

/// Mends what it can, marks a suspect in each bar that is still wrong, and returns the metre that the song starts in.
pub(super) fn settle(entries: &mut [Entry]) -> Option<Metre> {
    let stretches = stretches(entries);
    let first = first_metre(entries, &stretches);
    let first_note = entries.iter().position(|entry| entry.symbol.is_there && entry.symbol.is_note()).unwrap_or(0);
    let mut metre = first;
    let mut seen = first_note;
    let mut wrong_bars = Vec::new();
    let mut rest = stretches.iter();
    while let Some(stretch) = rest.next() {
        let mut range = stretch.entries.clone();
        let passed = entries[seen.min(range.end)..range.end].iter().map(|entry| &entry.symbol);
        metre = passed.rev().find(|symbol| symbol.is_there && symbol.kind == Kind::Metre).map(Metre::of).or(metre);
        seen = seen.max(range.end);
        let run = std::iter::once(stretch).chain(rest.clone());
        if let Some(counted) =
            metre_of_run(entries, run).filter(|run| metre.is_some_and(|old| old.length() != run.length()))
        {
            metre = Some(counted);
            entries[range.start].counted = metre;
            entries[range.clone()]
                .iter_mut()
                .for_each(|entry| entry.symbol.is_there &= entry.symbol.kind != Kind::Metre);
        }
        let Some(wanted) = metre.map(Metre::length) else { continue };
        let mut may_be_short = stretch.is_at_sign;
        let mut is_open = stretch.is_open;
        let sum = |range: Range<usize>| length(&entries[range]);
        if let Some(next) = rest.as_slice().first().filter(|_| sum(range.clone()) < wanted) {
            let may_be_cut = stretch.is_at_sign || entries[range.start].row != entries[next.entries.end - 1].row;
            let is_completed = may_be_cut && sum(range.start..next.entries.end) == wanted;
            // A bar is often cut where a line of the words ends, with or without a bar line.
            if is_completed || (is_open && sum(next.entries.clone()) < wanted) {
                may_be_short |= next.is_at_sign;
                is_open = next.is_open;
                range.end = next.entries.end;
                rest.next();
            }
        }
        entries[range.end - 1].ends_bar = is_open;
        let bar = &mut entries[range.clone()];
        let is_short = length(bar) < wanted;
        may_be_short |= rest.len() == 0;
        if length(bar) != wanted && !(is_short && may_be_short) && !mend(bar, wanted) {
            let suspect = choices(bar).first().map_or(0, |choice| choice.change.first());
            bar[suspect].is_suspect = true;
            wrong_bars.push(range);
        }
    }
    if wrong_bars.len() >= FEWEST_BARS_TO_JUDGE && wrong_bars.len() as f32 > MANY_WRONG * stretches.len() as f32 {
        wrong_bars.into_iter().flatten().for_each(|at| entries[at].is_suspect = true);
    }
    first
}
