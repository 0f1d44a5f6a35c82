//! Which observation is to blame when no wiring fits.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use super::{Observation, Puzzle, search::count};
use crate::{Cell, Text};

/// Observations that no wiring explains.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    observation: usize,
    problem: String,
    hint: String,
}

impl Conflict {
    pub(super) fn new(observation: usize, problem: String, hint: &str) -> Self {
        Self { observation, problem, hint: hint.into() }
    }

    /// The index of the observation at fault.
    pub fn observation(&self) -> usize {
        self.observation
    }

    /// What to check.
    pub fn hint(&self) -> &str {
        &self.hint
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.problem)
    }
}

impl core::error::Error for Conflict {}

const LOOK_AGAIN: &str = "look again for a point, a dark digit, a dim segment, or a 1 on the left side, which is I; [abg] names exact segments";

pub(super) fn blame(puzzle: &Puzzle, observations: &[Observation]) -> Conflict {
    const SUSPECTS: usize = 64;
    let all = || 0..observations.len();
    let fit =
        |chosen: &mut dyn Iterator<Item = usize>| count(&puzzle.evidence(chosen.map(|at| &observations[at])), 1) > 0;
    let without = |suspect: usize| all().filter(move |&at| at != suspect);
    let first_to_fail = all().collect::<Vec<_>>().partition_point(|&last| fit(&mut (0..=last)));
    let suspects = (0..=first_to_fail).rev().take(SUSPECTS);
    let mut odd_ones: Vec<usize> = suspects.filter(|&suspect| fit(&mut without(suspect))).collect();
    odd_ones.sort_by_key(|&suspect| fit(&mut core::iter::once(suspect)));
    let culprit = odd_ones.first().copied().unwrap_or(first_to_fail);
    let (Observation { cells, bytes }, number) = (&observations[culprit], culprit + 1);

    let lit: u32 = cells.iter().map(|cell| cell.bits().count_ones()).sum();
    let ones: u32 = bytes.iter().map(|byte| byte.count_ones()).sum();
    let zeros = 8 * bytes.len() as u32 - ones;
    let reason = match &odd_ones[..] {
        _ if lit != ones && lit != zeros => {
            format!("it lights {lit} segments, but its bytes have {ones} ones and {zeros} zeros")
        }
        _ if !fit(&mut core::iter::once(culprit)) => "no order of bits and digits turns its bytes into its text".into(),
        [_] => "it contradicts the others".into(),
        [_, others @ ..] => {
            format!("it contradicts observation {}", super::words::listed(others.iter().rev().map(|at| at + 1), "or"))
        }
        [] => "it contradicts those before it, and another is wrong too".into(),
    };
    let others = puzzle.solve(without(culprit).map(|at| &observations[at])).filter(|solution| solution.count == 1);
    let shown: Option<Vec<Cell>> = others.and_then(|solution| Some(solution.wiring.decode(bytes).ok()?.collect()));
    let hint = shown.map(|cells| format!("by the other observations, these bytes show \"{}\"", Text(&cells)));
    Conflict::new(
        culprit,
        format!("no wiring fits observation {number}: {reason}"),
        hint.as_deref().unwrap_or(LOOK_AGAIN),
    )
}
