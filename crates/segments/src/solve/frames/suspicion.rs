//! Observations that fit only if a segment is broken.

use alloc::vec::Vec;

use super::{
    answer::FrameSolution,
    histories::{self, ALWAYS_LIT, Histories, is_constant},
    placing,
    regular::{self, Layout},
    versions::{Version, distinct},
};
use crate::{
    AnyWiring, Font, FrameWiring, Segment,
    broken::Broken,
    frame::Led,
    solve::{observation::Observation, sentences, solution::Solution},
};

/// A segment that would explain the observations if it were broken.
pub(super) struct Suspicion<'a> {
    version: &'a Version,
    pub broken: Broken,
    pub layout: Layout,
}

impl<'a> Suspicion<'a> {
    /// A fault in a segment's line affects every digit, and is tried before that of one LED.
    pub fn of(version: &'a Version) -> Option<Self> {
        let histories = &version.histories;
        let lit_digits = || (0..histories.width()).filter(|&digit| !histories.is_dark(digit));
        let mut suspicions = Vec::new();
        for digit in [None].into_iter().chain(lit_digits().map(Some)) {
            for segment in Segment::ALL {
                let mut seen = lit_digits().filter(|&each| digit.is_none_or(|digit| digit == each));
                let history = histories.of_led(Led { digit: seen.next()?, segment });
                if is_constant(history) && seen.all(|digit| histories.of_led(Led { digit, segment }) == history) {
                    let broken = Broken { digit, segment, is_stuck_on: history == ALWAYS_LIT };
                    let layout = regular::find(histories, &|led| broken.covers(led.digit, led.segment));
                    suspicions.extend(layout.map(|layout| Self { version, broken, layout }));
                }
            }
        }
        suspicions.into_iter().min_by_key(|suspicion| suspicion.layout.oddness)
    }

    fn wiring(&self) -> FrameWiring {
        placing::wiring(&self.version.histories, Some(&self.layout), &|led| self.broken.covers(led.digit, led.segment))
    }

    /// The observations as a sound display would have shown them.
    fn mended(&self) -> Vec<Observation> {
        let wiring = self.wiring();
        let mend =
            |each: &Observation| Observation::new(wiring.decode(&each.bytes).unwrap_or_default(), each.bytes.clone());
        self.version.observations.iter().map(mend).collect()
    }

    /// How many different readings show the fault.
    pub fn witnesses(&self) -> usize {
        let mended = self.mended();
        distinct(
            mended
                .iter()
                .zip(&self.version.observations)
                .filter(|(mended, seen)| mended != seen)
                .map(|(mended, _)| mended),
        )
    }

    pub fn solution(&self) -> FrameSolution {
        let observations = self.mended();
        let width = self.version.histories.width();
        let observations = histories::padded(&observations, width, false);
        let Histories { invert, checksum, .. } = self.version.histories;
        let mended =
            Version { histories: Histories::of(&observations, invert, checksum), observations, font: Font::STANDARD };
        let mut solution = FrameSolution::new(&mended, self.wiring());
        if let Ok(plain) = Solution::find(&mended.observations) {
            let open = sentences::open(&plain.fits.families, &plain.fits.likeliest);
            solution =
                FrameSolution { wiring: AnyWiring::Plain(plain.wiring()), count: plain.count(), open, ..solution };
            solution.to_observe.retain(|_| plain.count() > 1);
        }
        solution.doubts.push(self.broken.caution());
        solution
    }
}
