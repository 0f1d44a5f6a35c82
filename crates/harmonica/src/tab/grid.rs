//! Columns that line up whatever the width of their characters, wrapped to the terminal.

use std::{
    io::{self, Write},
    ops::Range,
};

use unicode_width::UnicodeWidthStr;

use super::{
    Paint,
    row::{PADDING, Row},
};
use crate::{Hole, Style, TabOptions, pitch::Degree, song::Value, write::spelling::push_bare_number};

#[derive(Clone, Copy)]
struct Cell {
    row: u8,
    width: u32,
    /// Where its painted text starts, and where the padding after that ends.
    start: u32,
    end: u32,
}

impl Cell {
    #[inline(always)]
    fn put_on(&self, row: &mut Row, x: usize, text: &[u8]) {
        row.put(x, self.width as usize, &text[self.start as usize..self.end as usize]);
    }
}

/// A kind of bar line.
struct Rule {
    /// In plain notation.
    line: &'static str,
    top: Cell,
    /// What it draws in the rows under the numbers.
    under: Cell,
}

struct Column {
    /// Its first cell. The rest follow, up to the next column's first.
    first: u32,
    /// With the space after it.
    width: u32,
    /// For a bar line, its index among the grid's rules.
    rule: Option<u8>,
}

pub(crate) struct Grid<'a> {
    out: &'a mut dyn Write,
    pub options: &'a TabOptions,
    text: String,
    cells: Vec<Cell>,
    columns: Vec<Column>,
    /// How many columns stand before the last place where the line may break, and their width.
    settled: (usize, usize),
    /// Whether a blank line is due before the next block.
    spaced: bool,
    rows: Vec<Row>,
    buffer: String,
    /// The last note that fell in each slot. Most of a tab is the same few, over and over.
    drawn: Vec<Option<Drawn>>,
    rules: Vec<Rule>,
}

/// All that the column of a note with no sign on it depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct BareNote {
    number: Option<Degree>,
    underlines: u8,
    dots: u8,
    hole: Option<Hole>,
}

impl BareNote {
    /// Room for two octaves and more, in each of the four commonest lengths.
    const SLOTS: usize = 128;

    fn slot(self) -> usize {
        let pitch = self.hole.map_or(0, |hole| hole.midi as usize);
        let length = usize::from(self.underlines) + 2 * usize::from(self.dots);
        (4 * pitch + length) % Self::SLOTS
    }
}

#[derive(Clone, Copy)]
struct Drawn {
    note: BareNote,
    number: Cell,
    hole: Cell,
}

/// Arrows and bar lines are most of what a tab has beyond ASCII, so they skip the general tables.
fn display_width(text: &str) -> usize {
    let narrow = text
        .chars()
        .try_fold(0, |width, character| matches!(character, ' '..='~' | '↑' | '↓' | '│' | '║').then_some(width + 1));
    narrow.unwrap_or_else(|| text.width())
}

impl<'a> Grid<'a> {
    pub const CHORDS: u8 = 0;
    pub const NUMBERS: u8 = 1;
    pub const HOLES: u8 = 2;
    /// The notes that substitutes stand for.
    pub const REPLACED: u8 = 3;
    pub const MARKS: u8 = 4;
    pub const TIMING: u8 = 5;
    pub const LYRICS: u8 = 6;
    const SPACING: u32 = 2;

    pub fn new(out: &'a mut dyn Write, options: &'a TabOptions) -> Self {
        let text = String::with_capacity(4096);
        let buffer = String::with_capacity(1024);
        let cells = Vec::with_capacity(512);
        let columns = Vec::with_capacity(64);
        Self {
            out,
            options,
            text,
            cells,
            columns,
            settled: (0, 0),
            spaced: false,
            rows: Vec::new(),
            buffer,
            drawn: vec![None; BareNote::SLOTS],
            rules: Vec::new(),
        }
    }

    pub fn column(&mut self) {
        self.columns.push(Column { first: self.cells.len() as u32, width: 0, rule: None });
    }

    /// Fills one row of the last column.
    pub fn cell(&mut self, row: u8, paint: Paint, fill: impl FnOnce(&mut String)) {
        let cell = self.make_cell(row, paint, fill);
        self.add(cell);
    }

    fn make_cell(&mut self, row: u8, paint: Paint, fill: impl FnOnce(&mut String)) -> Cell {
        let start = self.text.len();
        fill(&mut self.text);
        let width = display_width(&self.text[start..]) as u32;
        if self.options.colour {
            paint.push(&self.text.split_off(start), &mut self.text);
        }
        self.text.push_str(PADDING);
        Cell { row, width, start: start as u32, end: self.text.len() as u32 }
    }

    /// The column of a note that has no sign on it. A `number` of `None` is a rest.
    #[inline]
    pub fn bare_note(&mut self, number: Option<Degree>, value: Value, hole: Option<Hole>) {
        let note = BareNote { number, underlines: value.underlines, dots: value.dots, hole };
        let drawn = match self.drawn[note.slot()] {
            Some(drawn) if drawn.note == note => drawn,
            _ => self.draw(note, value),
        };
        let first = self.cells.len() as u32;
        let width = drawn.number.width.max(drawn.hole.width) + Self::SPACING;
        self.cells.push(drawn.number);
        if number.is_some() {
            self.cells.push(drawn.hole);
        }
        self.columns.push(Column { first, width, rule: None });
    }

    fn draw(&mut self, note: BareNote, value: Value) -> Drawn {
        let number = self.make_cell(Self::NUMBERS, Paint::Number, |text| push_bare_number(note.number, value, text));
        let hole = self.make_hole(note.hole);
        *self.drawn[note.slot()].insert(Drawn { note, number, hole })
    }

    #[inline]
    fn add(&mut self, cell: Cell) {
        let width = cell.width;
        self.cells.push(cell);
        if let Some(column) = self.columns.last_mut() {
            column.width = column.width.max(width + Self::SPACING);
        }
    }

    pub fn hole(&mut self, hole: Option<Hole>) {
        let cell = self.make_hole(hole);
        self.add(cell);
    }

    fn make_hole(&mut self, hole: Option<Hole>) -> Cell {
        let style = self.options.style;
        match hole {
            Some(hole) => self.make_cell(Self::HOLES, Paint::Breath(hole.breath), |text| hole.push_label(style, text)),
            None => self.make_cell(Self::HOLES, Paint::Wrong, |text| text.push_str(Style::NO_HOLE)),
        }
    }

    /// The hole of a substitute, and under it the number that it stands for.
    pub fn substitute(&mut self, hole: Hole, replaced: Degree) {
        let style = self.options.style;
        self.cell(Self::HOLES, Paint::Breath(hole.breath), |text| {
            hole.push_label(style, text);
            text.push_str(Style::SUBSTITUTE);
        });
        self.cell(Self::REPLACED, Paint::Quiet, |text| text.push_str(&format!("({replaced})")));
    }

    /// A sign or direction in a column of its own, among the numbers.
    pub fn word(&mut self, word: &str) {
        self.column();
        self.cell(Self::NUMBERS, Paint::Plain, |text| text.push_str(word));
        if let Some(column) = self.columns.last_mut() {
            column.width -= 1;
        }
    }

    /// A bar line, given in plain notation.
    pub fn rule(&mut self, line: &'static str) {
        if line.is_empty() {
            return;
        }
        let known = self.rules.iter().position(|rule| rule.line == line);
        let index = known.unwrap_or_else(|| self.make_rule(line));
        self.column();
        self.add(self.rules[index].top);
        if let Some(column) = self.columns.last_mut() {
            column.rule = Some(index as u8);
            column.width -= 1;
        }
    }

    /// Returns its index among the rules.
    fn make_rule(&mut self, line: &'static str) -> usize {
        // Chinese terminals often draw box characters, like arrows, at double width.
        let (top, under) = match (line, self.options.style == Style::Arrows) {
            ("|", true) => ("│", "│"),
            ("||", true) => ("║", "║"),
            ("|:", true) => ("║:", "║"),
            (":|", true) => (":║", " ║"),
            ("|:", false) => (line, "|"),
            (":|", false) => (line, " |"),
            _ => (line, line),
        };
        let paint = if top == under { Paint::Quiet } else { Paint::Number };
        let top = self.make_cell(Self::NUMBERS, paint, |text| text.push_str(top));
        let under = self.make_cell(Self::HOLES, Paint::Quiet, |text| text.push_str(under));
        self.rules.push(Rule { line, top, under });
        self.rules.len() - 1
    }

    /// The space between two phrases, where the line may break.
    pub fn gap(&mut self) -> io::Result<()> {
        if let Some(column) = self.columns.last_mut() {
            column.width += 3;
        }
        self.allow_break()
    }

    /// Starts a new line at the last such place, if what has come since does not fit.
    pub fn allow_break(&mut self) -> io::Result<()> {
        let (settled, mut width) = self.settled;
        let added: usize = self.columns[settled..].iter().map(|column| column.width as usize).sum();
        let room = self.options.width.saturating_add(1);
        if width + added <= room {
            self.settled = (self.columns.len(), width + added);
            return Ok(());
        }
        self.print(0..settled)?;
        let mut start = settled;
        width = 0;
        // What is too long for any line breaks between notes.
        for index in settled..self.columns.len() {
            let column = &self.columns[index];
            let needed = column.width as usize + if column.rule.is_none() && added > room { 3 } else { 0 };
            if width + needed > room && index > start && column.rule.is_none() {
                self.print(start..index)?;
                (start, width) = (index, 0);
            }
            width += self.columns[index].width as usize;
        }
        self.forget(start);
        self.settled = (self.columns.len(), width);
        Ok(())
    }

    /// Drops the first `count` columns with their cells, once they are printed.
    fn forget(&mut self, count: usize) {
        if count == 0 {
            return;
        }
        let cells = self.first_cell(count) as u32;
        self.cells.drain(..cells as usize);
        self.columns.drain(..count);
        self.columns.iter_mut().for_each(|column| column.first -= cells);
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.allow_break()?;
        self.print(0..self.columns.len())?;
        self.cells.clear();
        self.columns.clear();
        self.settled = (0, 0);
        Ok(())
    }

    /// A line that belongs to the block after it.
    pub fn heading(&mut self, text: &str) -> io::Result<()> {
        self.flush()?;
        self.buffer.push_str(if self.spaced { "\n" } else { "" });
        self.line(&[(text, Paint::Number)])?;
        self.spaced = false;
        Ok(())
    }

    /// A line of running text, straight after whatever was printed last.
    pub fn line(&mut self, pieces: &[(&str, Paint)]) -> io::Result<()> {
        for (text, paint) in pieces {
            if self.options.colour { paint.push(text, &mut self.buffer) } else { self.buffer.push_str(text) }
        }
        self.buffer.push('\n');
        self.send()
    }

    fn send(&mut self) -> io::Result<()> {
        self.out.write_all(self.buffer.as_bytes())?;
        self.buffer.clear();
        self.spaced = true;
        Ok(())
    }

    fn print(&mut self, columns: Range<usize>) -> io::Result<()> {
        if columns.is_empty() {
            return Ok(());
        }
        let cells = &self.cells[self.first_cell(columns.start)..self.first_cell(columns.end)];
        let used = cells.iter().fold(0u64, |rows, cell| rows | 1 << cell.row);
        self.rows.resize_with(self.rows.len().max(64 - used.leading_zeros() as usize), Row::default);
        let text = self.text.as_bytes();
        let mut x = 0;
        for index in columns {
            let column = &self.columns[index];
            for cell in &self.cells[column.first as usize..self.first_cell(index + 1)] {
                cell.put_on(&mut self.rows[usize::from(cell.row)], x, text);
            }
            if let Some(rule) = column.rule {
                let under_numbers = self.rows.iter_mut().enumerate().skip(Self::HOLES.into());
                for (_, row) in under_numbers.filter(|(index, _)| used >> index & 1 == 1) {
                    self.rules[usize::from(rule)].under.put_on(row, x, text);
                }
            }
            x += column.width as usize;
        }
        self.out.write_all(if std::mem::replace(&mut self.spaced, true) { b"\n" } else { b"" })?;
        self.rows.iter_mut().try_for_each(|row| row.send(self.out))
    }

    fn first_cell(&self, column: usize) -> usize {
        self.columns.get(column).map_or(self.cells.len(), |column| column.first as usize)
    }
}
