//! Early and late, against the player's own tempo.

use crate::statistics::median;

/// How many intervals on each side set the tempo at a note.
const AROUND: usize = 8;

/// For each pair of a time in the song and a time in the take, the seconds by which it is late.
pub(super) fn lateness(times: &[(f64, f64)]) -> Vec<f64> {
    let paces: Vec<f64> =
        times.windows(2).map(|pair| (pair[1].1 - pair[0].1) / (pair[1].0 - pair[0].0).max(1e-3)).collect();
    let late = |(index, &(written, played)): (usize, &(f64, f64))| {
        let near = &paces[index.saturating_sub(AROUND).min(paces.len())..paces.len().min(index + AROUND)];
        let pace = median(near.iter().copied()).unwrap_or(1.0);
        // After a slip a player either catches up or goes on from there, and neither is a second fault.
        let from_earlier =
            times[index.saturating_sub(2)..index].iter().map(|before| played - before.1 - pace * (written - before.0));
        from_earlier.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or_default()
    };
    times.iter().enumerate().map(late).collect()
}
