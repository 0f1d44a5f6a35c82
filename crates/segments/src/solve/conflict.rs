//! Why no wiring fits, and which observation is to blame.

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use super::{
    observation::Observation,
    puzzle::Puzzle,
    search::{MAX_DIGITS, count},
};
use crate::{
    AnyWiring, Cell, Diagnostic, FrameWiring, Language, Text,
    frame::Led,
    words::{OR, Words, words},
};

/// How many observations are tried as the odd one out, since each try is a search.
const MOST_SUSPECTS: usize = 64;

/// Observations that no wiring explains.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    observation: usize,
    code: &'static str,
    problem: Box<Words>,
    hint: Words,
}

impl Conflict {
    fn new(observation: usize, code: &'static str, problem: Words, hint: Words) -> Self {
        Self { observation, code, problem: Box::new(problem), hint }
    }

    pub(super) fn too_few_bytes(index: usize, observation: &Observation) -> Self {
        let number = index + 1;
        let digits = observation.cells.len();
        let bytes = observation.bytes.len();
        let problem = words!(
            "observation {number} has {digits} digits but {bytes} bytes",
            "第 {number} 条观测有 {digits} 位，却只有 {bytes} 个字节"
        );
        let hint = words!(
            "give one byte for each digit, with no dark digit too many",
            "每一位都要有一个字节，也不要多写不亮的位"
        );
        Self::new(index, "too-few-bytes", problem, hint)
    }

    pub(super) fn too_wide(index: usize, observation: &Observation) -> Self {
        let bytes = observation.bytes.len();
        let problem =
            words!("{bytes} bytes are over the limit of {MAX_DIGITS}", "{bytes} 个字节超过了 {MAX_DIGITS} 个的上限");
        Self::new(index, "too-many-bytes", problem, words!("solve for one chip at a time", "请每次只求解一块芯片"))
    }

    pub(super) fn too_long(bytes: usize) -> Self {
        let most = FrameWiring::MAX_BYTES;
        let problem = words!("{bytes} bytes are over the limit of {most}", "{bytes} 个字节超过了 {most} 个的上限");
        Self::new(0, "too-many-bytes", problem, words!("give one frame for each observation", "每条观测请只给出一帧"))
    }

    pub(super) fn nothing_lit() -> Self {
        let hint = words!("add an observation in which it shows a number", "请加一条显示着数字的观测");
        Self::new(0, "conflict", words!("the display was never seen lit", "没有哪条观测里数码管是亮的"), hint)
    }

    pub(super) fn other_length(index: usize, observations: &[Observation]) -> Self {
        let number = index + 1;
        let bytes = observations[index].bytes.len();
        let first = observations[0].bytes.len();
        let problem = words!(
            "observation {number} has {bytes} bytes, and the first has {first}",
            "第 {number} 条观测有 {bytes} 个字节，而第一条有 {first} 个"
        );
        let hint = words!(
            "give whole frames, all of the one kind that holds the digits",
            "请给出完整的帧，而且只要带有数字的那一种"
        );
        Self::new(index, "conflict", problem, hint)
    }

    /// No bit changes as the LED does. If `is_alone`, one would but for this observation.
    pub(super) fn unfollowed(index: usize, led: Led, is_alone: bool) -> Self {
        let number = index + 1;
        let letter = led.segment.letter();
        let digit = led.digit + 1;
        let led = words!("segment {letter} of digit {digit}", "第 {digit} 位的 {letter} 段");
        if is_alone {
            let problem = words!(
                "no wiring fits observation {number}: by the others, it has {} wrong",
                "没有哪种接线符合第 {number} 条观测：按其余的观测推算，{}不对",
                led
            );
            let hint = words!(
                "check that the frame was sent while the display showed this, and that the frames hold segments and not a number",
                "请确认这一帧确实是在显示这个内容时发送的，而且帧里放的是各段的亮灭，不是数值"
            );
            return Self::new(index, "conflict", problem, hint);
        }
        let problem =
            words!("no wiring fits: no bit changes as {} does", "没有哪种接线符合：没有哪个比特随{}一起变化", led);
        let hint = words!(
            "check the observations, with a space for each dark digit; or the frames may hold a number or its text, and not segments",
            "请核对观测，不亮的位要写成空格；也可能这些帧里放的是数值或文字，而不是各段的亮灭"
        );
        Self::new(index, "conflict", problem, hint)
    }

    /// Adds that `wiring` would fit, given that fault of the display.
    pub(super) fn or_broken(mut self, fault: &Words, wiring: &AnyWiring) -> Self {
        self.hint = words!(
            "{}; or else {}, and the wiring is {wiring}, which more observations would confirm",
            "{}；也可能是{}，而接线是 {wiring}，再加几条观测就能确认",
            self.hint,
            fault
        );
        self
    }

    /// The index of the observation at fault.
    pub fn observation(&self) -> usize {
        self.observation
    }

    /// What to check, in English.
    pub fn hint(&self) -> &str {
        &self.hint.english
    }
}

impl Diagnostic for Conflict {
    fn code(&self) -> &'static str {
        self.code
    }

    fn text_in(&self, language: Language) -> impl fmt::Display {
        self.problem.get(language)
    }

    fn hint_in(&self, language: Language) -> Option<&str> {
        Some(self.hint.get(language))
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.problem.english)
    }
}

impl core::error::Error for Conflict {}

/// Observations that no wiring fits all at once. They go by their indexes.
struct Inquiry<'a> {
    puzzle: &'a Puzzle,
    observations: &'a [Observation],
}

/// Blames the observation without which the rest fit, or else the first that does not fit with those before it.
pub(super) fn blame(puzzle: &Puzzle, observations: &[Observation]) -> Conflict {
    let inquiry = Inquiry { puzzle, observations };
    let indexes: Vec<usize> = (0..observations.len()).collect();
    let first_to_fail = indexes.partition_point(|&last| inquiry.fit(0..=last));
    let suspects = (0..=first_to_fail).rev().take(MOST_SUSPECTS);
    let mut odd_ones: Vec<usize> = suspects.filter(|&suspect| inquiry.fit(inquiry.all_but(suspect))).collect();
    // One that is impossible by itself comes first.
    odd_ones.sort_by_key(|&suspect| inquiry.fit([suspect]));
    let culprit = odd_ones.first().copied().unwrap_or(first_to_fail);

    let number = culprit + 1;
    let reason = inquiry.reason(culprit, &odd_ones);
    let problem = words!("no wiring fits observation {number}: {}", "没有哪种接线符合第 {number} 条观测：{}", reason);
    Conflict::new(culprit, "conflict", problem, inquiry.hint(culprit))
}

impl Inquiry<'_> {
    fn all_but(&self, suspect: usize) -> impl Iterator<Item = usize> {
        (0..self.observations.len()).filter(move |&index| index != suspect)
    }

    fn fit(&self, chosen: impl IntoIterator<Item = usize>) -> bool {
        let evidence = self.puzzle.evidence(chosen.into_iter().map(|index| &self.observations[index]));
        count(&evidence, 1) > 0
    }

    fn reason(&self, culprit: usize, odd_ones: &[usize]) -> Words {
        let Observation { cells, bytes } = &self.observations[culprit];
        let lit: u32 = cells.iter().map(|cell| cell.bits().count_ones()).sum();
        let ones: u32 = bytes.iter().map(|byte| byte.count_ones()).sum();
        let zeros = 8 * bytes.len() as u32 - ones;
        if lit != ones && lit != zeros {
            return words!(
                "it lights {lit} segments, but its bytes have {ones} ones and {zeros} zeros",
                "它点亮了 {lit} 段，但字节里有 {ones} 个 1 和 {zeros} 个 0"
            );
        }
        if !self.fit([culprit]) {
            return words!(
                "no order of bits and digits turns its bytes into its text",
                "无论段序和位序怎样排列，它的字节都显示不出这些内容"
            );
        }
        match odd_ones {
            [] => words!(
                "it contradicts those before it, and another is wrong too",
                "它与前面的观测矛盾，而且还有别的观测也有误"
            ),
            [_] => words!("it contradicts the others", "它与其余的观测矛盾"),
            [_, others @ ..] => {
                let numbers = Words::list(others.iter().rev().map(|index| index + 1), OR);
                words!("it contradicts observation {}", "它与第 {} 条观测矛盾", numbers)
            }
        }
    }

    fn hint(&self, culprit: usize) -> Words {
        let Some(cells) = self.shown_by_the_others(culprit) else {
            return words!(
                "look again for a point, a dark digit, a dim segment, or a 1 on the left side, which is I; [abg] names exact segments",
                "请再看看是否漏了小数点、不亮的位或偏暗的段；靠左的 1 要写成 I；用 [abg] 可以写明具体的段"
            );
        };
        let shown = Text(&cells);
        words!("by the other observations, these bytes show \"{shown}\"", "按其余的观测推算，这些字节应显示“{shown}”")
    }

    /// What the culprit's bytes show, if the other observations leave one wiring.
    fn shown_by_the_others(&self, culprit: usize) -> Option<Vec<Cell>> {
        let others = self.all_but(culprit).map(|index| &self.observations[index]);
        let fits = self.puzzle.solve(others).filter(|fits| fits.count == 1)?;
        Some(fits.wiring.decode(&self.observations[culprit].bytes).ok()?.collect())
    }
}
