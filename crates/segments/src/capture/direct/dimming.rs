//! Whether a display with at most one select is dimmed by pulses, which must not each be a reading.

use super::{
    drive::Drive,
    rig::{Rig, Scan},
};
use crate::capture::{bits::LineSet, decoder::Setting};

/// How many spans are looked at. A dimmed display pulses hundreds of times in so many.
pub(in crate::capture) const SPANS_EXAMINED: usize = 10_000;
/// Seconds from one pulse to the next. At anything slower the eye sees blinking, and not dimming.
const SLOWEST_PULSE: f64 = 0.025;
/// Fewer repeated pulses than this may be a reading that happened to come twice.
const FEWEST_REPEATS: usize = 8;

/// A time that something is lit, and the gap after it.
struct Pulse {
    /// What is lit for the longest, since the lines may not switch together.
    pattern: Option<LineSet>,
    /// In ticks, with the gap.
    length: u64,
}

impl Pulse {
    /// `None` for a lone drive, which is only a gap or has no gap.
    fn of(drives: &[Drive]) -> Option<Self> {
        let [first, .., last] = drives else { return None };
        let longest = drives.iter().filter(|drive| !drive.is_gap()).max_by_key(|drive| drive.length());
        Some(Self { pattern: longest.map(|drive| drive.data), length: last.end - first.start })
    }
}

struct Evidence {
    pulses: usize,
    /// The pulses that the same pattern follows, too soon for the eye to see the gap.
    repeats: usize,
}

impl Evidence {
    fn gather(rig: &Rig, setting: &Setting) -> Self {
        let spans = &setting.spans[..setting.spans.len().min(SPANS_EXAMINED)];
        let drives = rig.matrix().drives(spans);
        let pulses: Vec<Pulse> = drives.split_inclusive(Drive::is_gap).filter_map(Pulse::of).collect();
        let slowest = setting.header.rate.ticks(SLOWEST_PULSE);
        let is_repeated = |[pulse, next]: &&[Pulse; 2]| pulse.pattern == next.pattern && pulse.length < slowest;
        Self { pulses: pulses.len(), repeats: pulses.array_windows().filter(is_repeated).count() }
    }

    /// A display is dimmed if it keeps going dark, and more often than not comes back the same.
    fn is_dimmed(&self) -> bool {
        self.repeats >= FEWEST_REPEATS && self.repeats > self.pulses / 2
    }
}

/// The rig, changed to a scanned one if the display is dimmed, since a scanner sees through pulses.
pub(super) fn allow_for(rig: Rig, setting: &Setting) -> Rig {
    let wants_every_pulse = setting.capture.min_time == Some(0.0);
    if rig.scan != Scan::None || wants_every_pulse || !Evidence::gather(&rig, setting).is_dimmed() {
        return rig;
    }
    let scan = if rig.layout.digits.is_empty() { Scan::Dimmed } else { Scan::ByDigit };
    Rig { scan, ..rig }
}
