//! A line of chord names, and whether it is one.

use crate::{
    message::words,
    read::{cursor::Cursor, ruler::Ruler},
    song::{Builder, Chord, Marking, Span},
    text::folded,
};

/// In bytes. Nobody lines up chords on a longer line.
pub(super) const LONGEST_LINE: usize = 1000;

pub(in crate::read::typed) struct ChordLine {
    /// The chords, and the signs that hold one for another beat.
    pub(super) slots: Vec<Slot>,
    /// The column of each bar line.
    pub(super) bar_lines: Vec<usize>,
    pub(super) bars: usize,
}

pub(super) struct Slot {
    pub marking: Option<Marking>,
    pub column: usize,
    /// From 0.
    pub bar: usize,
    /// Since the slot before.
    pub spaces: usize,
}

impl ChordLine {
    /// The line's chords, if it has nothing else but bar lines and the signs that hold a chord.
    pub fn parse(line: &str) -> Option<Self> {
        let mut cursor = Cursor::new(Some(line).filter(|line| line.len() <= LONGEST_LINE)?, 0);
        let mut ruler = Ruler::new(line, 0);
        let mut found = Self { slots: Vec::new(), bar_lines: Vec::new(), bars: 0 };
        let mut bar = 0;
        loop {
            let spaces = cursor.eat_run(' ');
            let start = cursor.at();
            let column = ruler.column_of(start);
            if cursor.peek().is_none() {
                found.bars = found.slots.last().map_or(0, |last| last.bar + 1).max(bar);
                return Some(found).filter(|found| found.chords().next().is_some());
            }
            let strokes = cursor.eat_while(|next| matches!(next, '|' | ':'));
            if folded(strokes).contains('|') {
                bar += usize::from(!found.slots.is_empty() || !found.bar_lines.is_empty());
                found.bar_lines.push(column);
                continue;
            }
            cursor.eat_while(|next| !matches!(next, ' ' | '|' | ':'));
            let word = &*folded(&line[start..cursor.at()]);
            let optional = || Chord::parse(word.strip_prefix('(')?.strip_suffix(')')?);
            let marking = match word {
                "-" | "/" | "." | "%" => None,
                "N.C." | "NC" => Some(Marking::Words("N.C.".into())),
                _ => Some(Marking::chord(Chord::parse(word).or_else(optional)?)),
            };
            found.slots.push(Slot { marking, column, bar, spaces });
        }
    }

    fn chords(&self) -> impl Iterator<Item = &Chord> {
        self.slots.iter().filter_map(|slot| match &slot.marking {
            Some(Marking::Chord { chord, .. }) => Some(chord),
            _ => None,
        })
    }

    /// Whether they are bare letters, which may as well name sections or notes, or be sung.
    fn is_letters(&self) -> bool {
        self.chords().all(|chord| chord.quality.is_empty() && chord.bass.is_none())
    }

    fn is_lone(&self) -> bool {
        self.slots.len() == 1 && self.bar_lines.is_empty()
    }

    /// A lone `B2` may be a section's name.
    fn is_unmistakable(&self) -> bool {
        let has_triad = |chord: &Chord| chord.quality.starts_with(char::is_alphabetic);
        if self.is_lone() { self.chords().any(has_triad) } else { !self.is_letters() }
    }

    /// Whether it has a letter for each of `numbers` notes, and too many for chords over that many `beats`.
    pub fn spells_notes(&self, numbers: usize, beats: usize) -> bool {
        let letters = self.chords().count();
        self.is_letters() && letters > 1 && letters >= numbers && 2 * letters > beats
    }

    /// Warns of a line that is left as words although it is chords, and says whether it is.
    pub fn warn_if_unplaced(line: &str, span: Span, builder: &mut Builder) -> bool {
        let is_chords = Self::parse(line).is_some_and(|chords| chords.is_unmistakable());
        if is_chords {
            let problem = words!(
                "these chords were not matched to notes, so they are shown as typed and do not move with the song",
                "这些和弦没有对上音符，已按原样显示，不会随曲子移调"
            );
            let hint = words!(
                "put each one just above its note, or in quotes before it: \"Am\" 6",
                "请把每个和弦写在对应音符的正上方，或加引号写在音符前：\"Am\" 6"
            );
            builder.warn("unplaced-chords", span, || (problem, hint));
        }
        is_chords
    }
}

/// What the whole song shows about its lines of chords.
pub(in crate::read::typed) struct ChordHabits {
    /// The first comes after notes and the last ends the song, so they stand under their notes or by themselves.
    are_below: bool,
    /// Some line is more than a lone name that could be a section's.
    has_chord_lines: bool,
    /// Lone letters run A, B, or one stands just above a line of chords.
    has_lettered_sections: bool,
}

impl ChordHabits {
    pub fn gather(song: &str, holds_notes: impl Fn(&str) -> bool) -> Self {
        let lines = || song.lines().filter(|line| !line.trim().is_empty());
        let mut habits = Self { are_below: false, has_chord_lines: false, has_lettered_sections: false };
        let mut letters = Vec::new();
        let mut follows_letter = false;
        let mut first = None;
        for (index, line) in lines().enumerate() {
            let chords = ChordLine::parse(line);
            let is_letter = chords.as_ref().is_some_and(|chords| chords.is_lone() && chords.is_letters());
            if let Some(chords) = &chords {
                first.get_or_insert(index);
                habits.has_chord_lines |= chords.is_unmistakable() || !chords.is_lone();
                habits.has_lettered_sections |= follows_letter;
            }
            letters.extend(is_letter.then_some(line.trim()));
            habits.are_below = chords.is_some();
            follows_letter = is_letter;
        }
        habits.has_lettered_sections |= letters.starts_with(&["A", "B"]);
        let before_first = first.and_then(|first| lines().nth(first.checked_sub(1)?));
        habits.are_below &= before_first.is_some_and(holds_notes);
        habits
    }

    pub fn has_any(&self) -> bool {
        self.has_chord_lines
    }

    /// Whether a line is chords for the notes under it.
    pub fn accepts(&self, line: &ChordLine) -> bool {
        let is_a_section = self.has_lettered_sections && line.is_lone() && line.is_letters();
        !self.are_below && !is_a_section
    }
}
