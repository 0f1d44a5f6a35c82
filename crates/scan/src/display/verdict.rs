//! Stage 3: what a row says, whether it is a display at all, and whether we are sure.

use reedout_segments::{Cell, Segment};

use super::reader::{PRESENT, Row, Seen};
use crate::network::probability;

// What a pattern costs for being rarer on displays than a numeral, as the logarithm of how much rarer. The network
// has learnt some of this already, so the costs only decide what it leaves in doubt.
const LETTER_COST: f32 = 2.5;
const NAMELESS_COST: f32 = 4.0;
/// Among digits that are plainly no characters, one more is no surprise.
const SCRAMBLED_COST_SHARE: f32 = 0.25;

/// We are sure of a row if the chances of all its parts, multiplied, come to this.
const SURE: f32 = 0.8;
/// A digit with this chance is kept, even if fewer digits are expected.
const PLAINLY_PRESENT: f32 = 0.9;
/// Two digits that are further apart than this many pitches have a dark one between them.
const FEWEST_DARK_PITCHES: f32 = 1.7;

// For each of the segments a to g, the one that is in its place.
const UPRIGHT: [usize; 7] = [0, 1, 2, 3, 4, 5, 6];
const UPSIDE_DOWN: [usize; 7] = [3, 4, 5, 0, 1, 2, 6];
const MIRRORED: [usize; 7] = [0, 5, 4, 3, 2, 1, 6];

pub(super) struct Verdict {
    pub cells: Vec<Cell>,
    /// For each cell, whether its point is a colon.
    pub colons: Vec<bool>,
    /// The chance that all of it is right.
    pub chance: f32,
    /// How much it looks like a display: about one for each clear numeral.
    pub weight: f32,
}

struct Choice {
    cell: Cell,
    chance: f32,
}

fn is_minus(cell: Cell) -> bool {
    cell.character() == Some('-')
}

fn cost(cell: Cell) -> f32 {
    match cell.character() {
        Some('0'..='9' | '-') => 0.0,
        Some(letter) if letter.is_alphabetic() || letter == '°' => LETTER_COST,
        _ => NAMELESS_COST,
    }
}

fn choose(digit: &Seen, cost_share: f32) -> Choice {
    let score = |cell: Cell| {
        let lit = Segment::ALL[..7].iter().zip(digit.odds).filter(|(segment, _)| cell.has(**segment));
        lit.map(|(_, odds)| odds).sum::<f32>() - cost_share * cost(cell)
    };
    let cells = || (1..0x80).map(Cell::from_bits);
    let cell = cells().max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or_default();
    let odds = |other: Cell| (score(other) - score(cell)).exp();
    // A 7 with a hook is still a 7.
    let is_alike =
        |&other: &Cell| other == cell || (cell.character().is_some() && other.character() == cell.character());
    Choice { cell, chance: cells().filter(is_alike).map(odds).sum::<f32>() / cells().map(odds).sum::<f32>() }
}

/// What a cell is worth as a sign of a display. Any edge or slot may pass for a 1 or a minus.
fn worth(cell: Cell) -> f32 {
    match cell.character() {
        Some('1' | '-' | 'I' | '_') => 0.35,
        Some('0'..='9') => 1.0,
        Some(_) => 0.7,
        None => 0.5,
    }
}

impl Verdict {
    /// With `count`, the likeliest so many digits are taken, if there is any sign of that many. A minus is no digit.
    pub fn of(row: &Row, count: Option<usize>) -> Self {
        let is_sign = |digit: &Seen| is_minus(choose(digit, 1.0).cell);
        let mut chances: Vec<f32> =
            row.digits.iter().filter(|digit| !is_sign(digit)).map(|digit| digit.chance).collect();
        chances.sort_by(|a, b| b.total_cmp(a));
        let least = count.and_then(|count| chances.get(count.checked_sub(1)?)).map_or(PRESENT, |last| last.next_down());
        let (digits, doubted): (Vec<&Seen>, Vec<&Seen>) = row
            .digits
            .iter()
            .partition(|digit| digit.chance > if is_sign(digit) { PRESENT } else { least.min(PLAINLY_PRESENT) });
        let nameless = digits.iter().filter(|digit| choose(digit, 1.0).cell.character().is_none()).count();
        let cost_share = if nameless > 1 { SCRAMBLED_COST_SHARE } else { 1.0 };

        let chance = doubted.iter().map(|digit| 1.0 - digit.chance).product();
        let mut verdict = Self { cells: Vec::new(), colons: Vec::new(), chance, weight: 0.0 };
        let mut last_place = None;
        for digit in digits {
            let place = row.line.along(digit.place);
            let pitches = last_place.replace(place).map_or(0.0, |last| (place - last) / row.pitch);
            if pitches > FEWEST_DARK_PITCHES && verdict.colons.last() == Some(&false) {
                (1..pitches.round() as usize).for_each(|_| verdict.push(Cell::DARK, false));
            }
            verdict.add(digit, &choose(digit, cost_share));
        }
        // Or else a long row of doubtful strokes would outweigh a few plain digits.
        verdict.weight *= verdict.chance.max(0.0).powf(1.0 / verdict.cells.len().max(1) as f32);
        verdict
    }

    fn add(&mut self, digit: &Seen, choice: &Choice) {
        let [.., point, colon] = digit.odds.map(probability);
        let has_mark = point + colon > 0.5;
        let mark_chance = if has_mark { (point + colon).min(1.0) } else { 1.0 - point - colon };
        self.push(if has_mark { choice.cell.with(Segment::Point) } else { choice.cell }, has_mark && colon > point);
        self.chance *= digit.chance * choice.chance * mark_chance;
        self.weight += digit.chance * choice.chance.sqrt() * worth(choice.cell);
    }

    fn push(&mut self, cell: Cell, is_colon: bool) {
        self.cells.push(cell);
        self.colons.push(is_colon);
    }

    pub fn is_sure(&self) -> bool {
        self.chance > SURE
    }

    pub fn lit_digits(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell != Cell::DARK && !is_minus(cell)).count()
    }

    /// Whether it is no number, but would be one upside down or in a mirror.
    pub fn may_be_turned(&self) -> bool {
        let is_number = |strokes: [usize; 7]| {
            let moved = |cell: &Cell| (0..7).fold(0, |bits, to| bits | (cell.bits() >> strokes[to] & 1) << to);
            let mut characters = self.cells.iter().map(|cell| Cell::from_bits(moved(cell)).character());
            // The reader may have put a lone stroke on either side.
            characters.all(|character| matches!(character, Some('0'..='9' | 'I' | '-' | ' ')))
        };
        !is_number(UPRIGHT) && (is_number(UPSIDE_DOWN) || is_number(MIRRORED))
    }
}
