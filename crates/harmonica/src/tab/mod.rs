//! The tab as text: numbers, with the hole and breath under each and the lyrics under those.

mod bars;
mod chart;
mod grid;
mod heading;
mod markings;
mod options;
mod paint;
mod row;

use std::io::{self, Write};

pub(crate) use grid::Grid;
pub use options::TabOptions;
pub(crate) use paint::Paint;

use crate::{Arrangement, song::BarLine, write::spelling};

impl Arrangement {
    /// Writes the tab, with lines broken at bars.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_tab(&self, out: &mut dyn Write, options: &TabOptions) -> io::Result<()> {
        self.write_annotated_tab(out, options, &mut |_, _| {})
    }

    /// `annotate` may add to the column of each struck note, given its index, or add columns after it.
    pub(crate) fn write_annotated_tab(
        &self,
        out: &mut dyn Write,
        options: &TabOptions,
        annotate: &mut dyn FnMut(usize, &mut Grid),
    ) -> io::Result<()> {
        let mut grid = Grid::new(out, options);
        heading::write(self, &mut grid)?;
        let keeps_lines = self.song.keeps_lines();
        for (index, (bar, marked)) in self.song.marked_bars().enumerate() {
            if let Some(name) = &bar.marks().section {
                grid.heading(&if name.contains(['[', '【']) { name.clone() } else { format!("[{name}]") })?;
            }
            let next = self.song.bars.get(index + 1);
            self.add_bar(bar, marked, &mut grid, annotate)?;
            if bar.closes > 0 || next.is_none_or(|next| next.opens == 0) {
                grid.rule(spelling::closing_line(bar));
            }
            if bar.closes > 0 || bar.has_signs() {
                spelling::closing_words(bar).for_each(|word| grid.word(&word));
            }
            let text = &bar.marks().text;
            if bar.line != BarLine::None || bar.breaks {
                grid.allow_break()?;
            }
            if (bar.breaks && keeps_lines && next.is_some_and(|next| !next.notes.is_empty())) || !text.is_empty() {
                grid.flush()?;
            }
            text.iter().try_for_each(|line| grid.line(&[(line, Paint::Plain)]))?;
        }
        grid.flush()
    }
}
