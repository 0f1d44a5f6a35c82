//! What the solver of frames has found.

use alloc::{string::String, vec::Vec};

use super::{placing, versions::Version};
use crate::{
    AnyWiring, Cell, Font, FrameWiring, Language,
    caution::Caution,
    words::{AND, Words, words},
};

/// A wiring for observations that no [`Solution`](crate::Solution) explains: frames with headers, checksums and spare or scattered bits,
/// or a display with a segment that is stuck on or dead.
///
/// ```
/// use reedout_segments::{Font, FrameSolution, Observation};
///
/// let seen = |text, bytes: &[u8]| Observation::new(Font::STANDARD.cells(text).flatten().collect(), bytes.to_vec());
/// let observations = [seen("12", &[0xAA, 0x06, 0x5B, 0x0B]), seen("34", &[0xAA, 0x4F, 0x66, 0x5F]), seen("56", &[0xAA, 0x6D, 0x7D, 0x94])];
/// assert_eq!(FrameSolution::find(&observations)?.wiring().to_string(), "frame=AA-1pgfedcba-2pgfedcba-sum");
/// # Ok::<(), reedout_segments::Conflict>(())
/// ```
#[derive(Clone, Debug)]
pub struct FrameSolution {
    pub(super) wiring: AnyWiring,
    pub(super) count: u64,
    pub(super) open: Vec<Words>,
    pub(super) to_observe: Vec<Vec<Cell>>,
    pub(super) doubts: Vec<Caution>,
}

impl FrameSolution {
    pub(super) fn new(version: &Version, wiring: FrameWiring) -> Self {
        Self {
            count: placing::count(&version.histories),
            open: placing::open(&version.histories, &wiring),
            to_observe: placing::to_observe(&version.histories),
            doubts: other_shapes(version.font).into_iter().collect(),
            wiring: AnyWiring::Frame(wiring),
        }
    }

    /// The likeliest wiring. It is a plain one if only a broken segment kept that from fitting.
    pub fn wiring(&self) -> &AnyWiring {
        &self.wiring
    }

    /// In how many ways the LEDs can be given bits that did as they did, or `u64::MAX` if in more.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// What is undecided, in sentences. They name an LED by its digit and its segment, as in `2a`.
    pub fn open_in(&self, language: Language) -> Vec<String> {
        self.open.iter().map(|sentence| sentence.get(language).into()).collect()
    }

    /// Numbers that would settle every segment but the points, if the display were seen to show them.
    pub fn to_observe(&self) -> &[Vec<Cell>] {
        &self.to_observe
    }

    /// What had to be assumed, such as a dead segment.
    pub fn doubts(&self) -> &[Caution] {
        &self.doubts
    }
}

fn other_shapes(font: Font) -> Option<Caution> {
    let numerals = "679".chars().filter(|&numeral| font.glyph(numeral) != Font::STANDARD.glyph(numeral));
    let numerals = Words::list(numerals, AND);
    let text = words!("this fits only with the other shape of {}", "只有 {} 采用另一种字形时才符合", numerals);
    let hint = words!("check that the display draws them so", "请确认数码管确实是这样显示的");
    (font != Font::STANDARD).then(|| Caution::new("other-glyphs", text, hint))
}
