//! The order in which the rows of a picture are played.

use super::{Row, Symbol};
use crate::picture::ink::ranked;

/// Digit heights. Two lines that are closer than this are one row, found twice or in pieces.
const SAME_LINE: f32 = 1.2;
/// The fewest rows in a column, and in the one beside it. The gaps between the phrases of two rows may line up too.
const FEWEST_ON_THE_LEFT: usize = 3;
const FEWEST_ON_THE_RIGHT: usize = 2;
/// A gutter is this many digit heights wide, and this many times as wide as the gaps in a row mostly are.
const NARROWEST_GUTTER: f32 = 4.5;
const GUTTER_OVER_GAP: f32 = 2.0;
const WIDE_GAP_RANK: f32 = 0.85;

/// The columns from left to right, each from the top. An open book has two.
pub(crate) fn in_reading_order(rows: Vec<Row>, slope: f32) -> Vec<Vec<Row>> {
    // Across a page that is turned, so that its margins are upright.
    let across = |symbol: &Symbol| symbol.place.x + slope * symbol.place.y;
    let side = |is_wanted: &dyn Fn(f32) -> bool| {
        let part = |row: &Row| {
            let symbols = row.symbols.iter().filter(|symbol| is_wanted(across(symbol)));
            Row { curve: row.curve.clone(), symbols: symbols.cloned().collect() }
        };
        rows.iter().map(part).filter(|row| row.notes().next().is_some()).collect::<Vec<Row>>()
    };
    if let Some(gutter) = gutter(&rows, across) {
        let sides = [side(&|x| x < gutter), side(&|x| x >= gutter)];
        if sides[0].len() >= FEWEST_ON_THE_LEFT && sides[1].len() >= FEWEST_ON_THE_RIGHT {
            return sides.into_iter().flat_map(|side| in_reading_order(side, slope)).collect();
        }
    }
    Vec::from_iter((!rows.is_empty()).then(|| from_the_top(rows, slope)))
}

/// The middle of a wide strip down the page on which no row has anything.
fn gutter(rows: &[Row], across: impl Fn(&Symbol) -> f32) -> Option<f32> {
    let places = |row: &Row| row.present().map(&across).collect::<Vec<f32>>();
    let width = |[left, right]: &[f32; 2]| right - left;
    let gaps = |row| places(row).array_windows().map(width).collect::<Vec<f32>>();
    let wide_gap = ranked(&mut rows.iter().flat_map(gaps).collect::<Vec<f32>>(), WIDE_GAP_RANK);
    let mut all: Vec<f32> = rows.iter().flat_map(places).collect();
    all.sort_by(f32::total_cmp);
    let [left, right] = all.array_windows().max_by(|one, other| width(one).total_cmp(&width(other)))?;
    let least = (NARROWEST_GUTTER * rows[0].curve.size).max(GUTTER_OVER_GAP * wide_gap);
    (right - left > least).then_some((left + right) / 2.0)
}

/// Joins the rows that are on one line.
fn from_the_top(mut rows: Vec<Row>, slope: f32) -> Vec<Row> {
    rows.sort_by(|one, other| one.left().total_cmp(&other.left()));
    let mut lines: Vec<Row> = Vec::new();
    for row in rows {
        let x = row.left();
        let is_same_line = |line: &&mut Row| (line.curve.y(x) - row.curve.y(x)).abs() < SAME_LINE * row.curve.size;
        match lines.iter_mut().find(is_same_line) {
            Some(line) => join(line, row),
            None => lines.push(row),
        }
    }
    let height = |row: &Row| row.curve.middle().y - slope * row.curve.middle().x;
    lines.sort_by(|one, other| height(one).total_cmp(&height(other)));
    lines
}

/// Where they overlap, the piece with more notes is believed.
fn join(line: &mut Row, mut piece: Row) {
    if piece.notes().count() > line.notes().count() {
        std::mem::swap(line, &mut piece);
    }
    let clearance = line.curve.size / 3.0;
    let covered = line.left() - clearance..line.right() + clearance;
    line.symbols.retain(|symbol| covered.contains(&symbol.place.x));
    line.symbols.extend(piece.symbols.into_iter().filter(|symbol| !covered.contains(&symbol.place.x)));
    line.symbols.sort_by(|one, other| one.place.x.total_cmp(&other.place.x));
}
