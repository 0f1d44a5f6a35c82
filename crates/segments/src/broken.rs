//! A segment that is stuck on or dead.

use crate::{
    Segment,
    caution::Caution,
    words::{Words, words},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Broken {
    /// From 0 at the left. `None` if it is so in every digit, as when the segment's line is at fault.
    pub digit: Option<usize>,
    pub segment: Segment,
    pub is_stuck_on: bool,
}

impl Broken {
    pub fn covers(self, digit: usize, segment: Segment) -> bool {
        segment == self.segment && self.digit.is_none_or(|own| own == digit)
    }

    pub fn text(self) -> Words {
        let letter = self.segment.letter();
        let led = match self.digit.map(|digit| digit + 1) {
            Some(number) => words!("segment {letter} of digit {number}", "第 {number} 位的 {letter} 段"),
            None => words!("segment {letter}", "{letter} 段"),
        };
        if self.is_stuck_on {
            words!("{} is stuck on, and so always lit", "{}一直亮着，无法熄灭", led)
        } else {
            words!("{} is dead, and so never lit", "{}已失效，从不点亮", led)
        }
    }

    pub fn caution(self) -> Caution {
        let code = if self.is_stuck_on { "stuck-segment" } else { "dead-segment" };
        let hint = if self.is_stuck_on {
            words!(
                "look for a short on its line, or a pin that something else drives",
                "请检查这根线是否短路，或者引脚是否被别的功能占用"
            )
        } else {
            words!(
                "look for a loose wire or probe, or a pin that is not set as an output",
                "请检查接线或探头是否松动，引脚是否已设为输出"
            )
        };
        Caution::new(code, words!("it seems that {}", "看起来{}", self.text()), hint)
    }
}
