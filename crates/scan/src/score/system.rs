//! Which rows of a column are the melody, and where the keys and metres that stand by themselves belong.

use crate::rows::{Kind, Question, Row, Symbol};

/// Answers to [`Question::Joined`].
const JOINED_BELOW: usize = 1;
const JOINED_ABOVE: usize = 2;
/// Digit heights above its row within which a change of key or metre stands.
const HEADING_REACH: f32 = 5.0;
/// A change in mid-song is believed only if it is this sure, since a chord's name looks much like a key.
const SURE_CHANGE: f32 = 0.9;
/// Digit heights from the `1` of `1=G` to its letter, which is where a key is placed.
const KEY_WIDTH: f32 = 3.0;

fn is_joined(row: &Row, how: usize) -> bool {
    let says_so = |symbol: &&Symbol| symbol.answer(Question::Joined) == how;
    let bars = || row.present().filter(|symbol| matches!(symbol.kind, Kind::Bar(_)));
    let has_brace = row.present().take(2).filter(says_so).any(|symbol| symbol.kind == Kind::Brace);
    has_brace || 2 * bars().filter(says_so).count() > bars().count()
}

/// Leaves out the lower voices, and moves each heading into the row that it stands over.
pub(crate) fn top_voice(column: &[Row], headings: &[Symbol], starts_song: bool) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let mut is_in_system = false;
    for row in column {
        // A brace may also come from a staff above, and then this row is the only one in jianpu.
        if !(is_in_system && is_joined(row, JOINED_ABOVE)) {
            is_in_system = is_joined(row, JOINED_BELOW);
            rows.push(row.clone());
        }
    }
    let mut headings = headings.to_vec();
    // Of several keys, the first that is inserted ends up last, and so it is the one that holds.
    headings.sort_by_key(|heading| heading.kind != Kind::Key);
    for heading in headings {
        let x = heading.place.x;
        let is_under = |row: &Row| row.curve.y(x) > heading.place.y + row.curve.size / 2.0;
        let Some(index) = rows.iter().position(is_under) else { continue };
        let row = &mut rows[index];
        let is_near = row.curve.y(x) - heading.place.y < HEADING_REACH * row.curve.size && x < row.right();
        let is_sure =
            heading.presence * heading.sureness(Question::Kind) > SURE_CHANGE && heading.kind != Kind::BareKey;
        if index == 0 && (starts_song || is_sure) {
            row.symbols.insert(0, heading);
        } else if is_near && is_sure {
            let at = row.symbols.partition_point(|symbol| symbol.place.x < x - KEY_WIDTH * row.curve.size);
            row.symbols.insert(at, heading);
        }
    }
    rows
}
