//! Times in a capture are counts of ticks.

/// Ticks a second.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rate(pub f64);

impl Rate {
    pub fn ticks(self, seconds: f64) -> u64 {
        (seconds * self.0).round() as u64
    }

    pub fn seconds(self, ticks: u64) -> f64 {
        ticks as f64 / self.0
    }

    /// `1.25 ms`.
    pub fn spelt(self, ticks: u64) -> String {
        let seconds = self.seconds(ticks);
        let units = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")];
        let (scale, unit) =
            units.into_iter().find(|(scale, _)| seconds * scale >= 1.0 || ticks == 0).unwrap_or((1e9, "ns"));
        format!("{} {unit}", (seconds * scale * 1e3).round() / 1e3)
    }
}
