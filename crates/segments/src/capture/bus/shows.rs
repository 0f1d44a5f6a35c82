//! Finding a board's layout from its first reading.

use super::layout::{Layout, memory};
use crate::{
    AnyWiring, Cell, FrameSolution, Observation, Solution, Text,
    capture::{
        chips::{Board, Family, Model, Module, Update},
        remark::Remark,
        remedy::Remedy,
    },
    words::words,
};

/// How many lit updates are tried as the first reading, since a display may flash something at power-up.
const FIRST_UPDATES: usize = 3;

/// A layout under which the first reading appears, and how many wirings do as well.
struct Found {
    layout: Layout,
    count: u64,
}

/// The `usual` layout if it shows `shown` first, or else the likeliest that does.
pub(super) fn layout(
    usual: Layout,
    model: &Model,
    shown: &[Cell],
    updates: &[Update],
    remarks: &mut Vec<Remark>,
) -> Result<Layout, Remark> {
    let is_lit = |module: &Module| module.is_on && module.is_lit();
    let mut lit: Vec<&Update> = updates.iter().filter(|update| update.modules.iter().any(is_lit)).collect();
    lit.dedup_by_key(|update| memory(&update.modules));
    let first = &lit[..lit.len().min(FIRST_UPDATES)];
    if usual.wiring.as_frame().is_some() && first.iter().any(|update| usual.face(&update.modules).cells[..] == *shown) {
        return Ok(usual);
    }
    let boards = || [usual.board].into_iter().chain(model.boards.iter().copied());
    let plain = |update: &&Update| {
        let module = update.modules.iter().find(|module| is_lit(module))?;
        // A frame that is longer than the reading has a header, and not dark digits.
        let is_framed = model.family == Family::Stream && module.memory.len() > shown.len();
        let found = boards().filter(|_| !is_framed).filter_map(|board| on_board(board, module, shown, &usual.wiring));
        found.min_by_key(|found| found.layout.wiring != usual.wiring)
    };
    let framed = || first.iter().find_map(|update| in_frame(update, shown, updates));
    let Found { layout, count } = first.iter().find_map(plain).or_else(framed).ok_or_else(|| not_found(shown))?;
    if count > 1 {
        let text = words!(
            "several wirings fit the first reading, and the likeliest is taken",
            "有多种接线符合第一个读数，已采用最可能的一种"
        );
        remarks.push(Remark::warning("wiring-guessed", text).with_remedy(Remedy::SolveWiring));
    }
    Ok(layout)
}

/// A short reading may stand at either end of the display. The end that needs no order of digits is preferred.
fn on_board(board: Board, module: &Module, shown: &[Cell], usual: &AnyWiring) -> Option<Found> {
    let bytes = board.digits(&module.memory, usual.byte_count().unwrap_or(module.digits));
    let dark_digits = vec![Cell::DARK; bytes.len().checked_sub(shown.len())?];
    let at_the_right = [&dark_digits, shown].concat();
    let at_the_left = shown.to_vec();
    let solution = [at_the_right, at_the_left]
        .into_iter()
        .filter_map(|cells| Solution::find(&[Observation::new(cells, bytes.clone())]).ok())
        .min_by_key(|solution| solution.wiring().digit_count)?;
    Some(match usual.as_plain().filter(|usual| solution.allows(usual)) {
        Some(&usual) => Found { layout: Layout::new(board, AnyWiring::Plain(usual)), count: 1 },
        None => Found { layout: Layout::new(board, AnyWiring::Plain(solution.wiring())), count: solution.count() },
    })
}

/// Anywhere in the memory. One reading makes every other bit seem fixed, so the later `updates` say which are.
fn in_frame(first: &Update, shown: &[Cell], updates: &[Update]) -> Option<Found> {
    let solution = FrameSolution::find(&[Observation::new(shown.to_vec(), memory(&first.modules))]).ok()?;
    let mut wiring = solution.wiring().as_frame()?.clone();
    updates.iter().for_each(|update| wiring.allow(&memory(&update.modules)));
    Some(Found { layout: Layout::new(Board::EVERY_BYTE, AnyWiring::Frame(wiring)), count: solution.count() })
}

fn not_found(shown: &[Cell]) -> Remark {
    let shown = Text(shown);
    let text =
        words!("under no wiring do the first bytes show \"{shown}\"", "无论怎样接线，最初的字节都显示不出“{shown}”");
    Remark::new("first-reading-not-found", text).with_hint(words!(
        "give the very first reading of one chip, with its point and a space for each dark digit",
        "请给出一块芯片最开始的那个读数，带上小数点，不亮的位写成空格"
    ))
}
