//! Which of the lines that were found are rows of notes.

use std::ops::Range;

use crate::rows::{Kind, Question, Row, Symbol};

/// A note is clear if its pitch and length are both right with this probability.
const CLEAR: f32 = 0.8;
/// The least that a row holds: a last note and its bar line.
const LEAST_IN_A_ROW: f32 = 1.3;
/// The finder gives real rows over 0.9, and other lines seldom over 0.7.
pub(super) const SURE_ROW: f32 = 0.8;
const USUAL_SIZES: Range<f32> = 0.75..1.35;
/// Clear notes that make a line with no bar line a row in free time. A hymn's number or a date has fewer.
const FEWEST_UNBARRED: usize = 8;
/// Digit heights from the middle of a row's first and last symbols to the picture's edges.
const LEAST_LEFT_MARGIN: f32 = 0.2;
const LEAST_RIGHT_MARGIN: f32 = 0.8;

pub(super) fn clear_notes(row: &Row) -> usize {
    row.notes().filter(|note| note.sureness_of_pitch() * note.sureness_of_length() >= CLEAR).count()
}

pub(super) fn bar_lines(row: &Row) -> impl Iterator<Item = &Symbol> {
    row.present().filter(|symbol| matches!(symbol.kind, Kind::Bar(_)))
}

/// What the two networks make of a line that may be a row of notes.
struct Evidence {
    /// The finder's.
    likelihood: f32,
    /// Its digits' height over the page's usual one.
    size: f32,
    /// The notes on it, where a dash or a bar line counts as half.
    worth: f32,
    clear_share: f32,
    has_sound: bool,
    has_bar_line: bool,
}

impl Evidence {
    fn of(row: &Row, usual_size: f32) -> Self {
        let worth = |symbol: &Symbol| match symbol.kind {
            Kind::Digit(_) => symbol.presence * symbol.sureness(Question::Kind),
            Kind::Dash | Kind::Bar(_) => symbol.presence / 2.0,
            _ => 0.0,
        };
        Self {
            likelihood: row.curve.likelihood,
            size: row.curve.size / usual_size,
            worth: row.present().map(worth).sum(),
            clear_share: clear_notes(row) as f32 / row.notes().count().max(1) as f32,
            has_bar_line: bar_lines(row).next().is_some(),
            has_sound: row.present().any(|symbol| symbol.is_note() || symbol.kind == Kind::Dash),
        }
    }

    /// The finder is sure of a real row however blurred it is. One that it doubts has to read clearly, in the page's
    /// own size and with a bar line, which a watermark, a date and the numbers of two endings do not.
    fn is_music(&self) -> bool {
        let reads_clearly = self.has_bar_line && self.clear_share > 0.5 && USUAL_SIZES.contains(&self.size);
        self.has_sound && self.worth >= LEAST_IN_A_ROW && (self.likelihood >= SURE_ROW || reads_clearly)
    }
}

/// Leaves the rows of notes. `size` is the usual height of the page's digits.
pub(super) fn sift(rows: &mut Vec<Row>, size: f32) {
    rows.retain(|row| Evidence::of(row, size).is_music());
    let has_bar_line = |row: &Row| bar_lines(row).next().is_some();
    let barred: Vec<f32> = rows.iter().filter(|row| has_bar_line(row)).map(|row| row.curve.middle().y).collect();
    let is_in_free_time = |row: &Row| {
        let is_over_music = barred.iter().any(|&y| y > row.curve.middle().y);
        let looks_like_music = row.curve.likelihood >= SURE_ROW && USUAL_SIZES.contains(&(row.curve.size / size));
        is_over_music && looks_like_music && clear_notes(row) >= FEWEST_UNBARRED
    };
    // Among rows that have bar lines, one with none is mostly a title's number, a date or a row of holes.
    if 2 * barred.len() >= rows.len() {
        rows.retain(|row| has_bar_line(row) || is_in_free_time(row));
    }
}

/// It has the look of music, whatever its notes are.
pub(super) fn is_barred(row: &Row) -> bool {
    row.curve.likelihood >= SURE_ROW && bar_lines(row).filter(|line| line.presence > CLEAR).count() > 1
}

/// A picture that is cropped close still leaves a row's last bar line in, and its first digit whole.
pub(super) fn runs_off(row: &Row, width: f32) -> bool {
    let is_open = row.present().last().is_some_and(|last| !matches!(last.kind, Kind::Bar(_)));
    let starts_on_note = row.present().next().is_some_and(Symbol::is_note);
    let size = row.curve.size;
    (is_open && width - row.right() < LEAST_RIGHT_MARGIN * size)
        || (starts_on_note && row.left() < LEAST_LEFT_MARGIN * size)
}
