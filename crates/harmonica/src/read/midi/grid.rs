//! Where the sixteenth notes fall in a file that need not start on one, or keep to its own tempo.

use std::f64::consts::TAU;

use super::file::File;

/// How far the estimate of the grid looks to either side, in beats, and how often it is made.
const WINDOW: f64 = 6.0;
const STRIDE: f64 = 2.0;
/// Onsets that agree less than this, on a scale from 0 to 1, follow no grid.
const STEADY: f64 = 0.45;

/// A map from the file's time to beats that are whole multiples of a sixteenth wherever a note is on one.
pub(super) struct Grid {
    scale: f64,
    /// How late the grid is, every `STRIDE` beats.
    lags: Vec<f64>,
    agreement: f64,
    /// Notes start on exact ticks, as in a file written and not played.
    pub exact: bool,
    pub tick: f64,
}

/// The mean of the onsets as points on a circle of this period: how well they agree, and where.
fn phase(onsets: &[f64], period: f64) -> (f64, f64) {
    let (sin, cos) = onsets
        .iter()
        .map(|at| (at / period * TAU).sin_cos())
        .fold((0.0, 0.0), |sum, (sin, cos)| (sum.0 + sin, sum.1 + cos));
    (f64::hypot(sin, cos) / onsets.len().max(1) as f64, f64::atan2(sin, cos) / TAU * period)
}

fn agreement(onsets: &[f64], period: f64) -> f64 {
    let stretches = onsets.chunks(24).take(200);
    stretches.clone().map(|stretch| phase(stretch, period).0 * stretch.len() as f64).sum::<f64>()
        / stretches.map(<[f64]>::len).sum::<usize>().max(1) as f64
}

impl Grid {
    pub fn find(file: &File) -> Self {
        let mut onsets: Vec<f64> = file.notes().map(|note| note.start).collect();
        onsets.sort_by(f64::total_cmp);
        onsets.dedup_by(|next, kept| *next - *kept < 0.04);
        let on_tick = |at: &&f64| ((*at * 12.0).round() / 12.0 - *at).abs() <= (1.01 * file.tick).min(0.005);
        let exact = file.notated || onsets.iter().filter(on_tick).count() * 10 >= onsets.len() * 8;
        let mut grid = Self { scale: 1.0, lags: Vec::new(), agreement: 1.0, exact, tick: file.tick };
        if exact {
            return grid;
        }
        let [straight, swung] = [0.25, 1.0 / 3.0].map(|period| agreement(&onsets, period));
        let (mut period, mut best) = if swung > straight + 0.1 { (1.0 / 3.0, swung) } else { (0.25, straight) };
        if best < STEADY {
            // Played with no click: the beat is whichever the notes keep to.
            let tried =
                (0..300).map(|step| 0.2 * 1.005f64.powi(step)).map(|period| (agreement(&onsets, period), period));
            if let Some((found, step)) = tried
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .filter(|&(found, _)| found > STEADY + 0.1 && onsets.len() >= 12)
            {
                period = if step < 0.35 {
                    0.25
                } else if step < 0.7 {
                    0.5
                } else {
                    1.0
                };
                (grid.scale, best) = (period / step, found);
                onsets.iter_mut().for_each(|at| *at *= grid.scale);
            }
        }
        grid.agreement = best;
        let mut lag = phase(&onsets[..onsets.len().min(32)], period).1;
        for index in 0..=(onsets.last().map_or(0.0, |last| last / STRIDE) as usize + 1).min(1 << 20) {
            let centre = index as f64 * STRIDE;
            let near = &onsets[onsets.partition_point(|&at| at < centre - WINDOW)
                ..onsets.partition_point(|&at| at < centre + WINDOW)];
            let (strength, found) = phase(near, period);
            if near.len() >= 6 && strength > STEADY {
                lag = found + ((lag - found) / period).round() * period;
            }
            grid.lags.push(lag);
        }
        grid
    }

    pub fn beats(&self, time: f64) -> f64 {
        let at = time * self.scale / STRIDE;
        let lag = |index: usize| self.lags.get(index).or(self.lags.last()).copied().unwrap_or(0.0);
        at * STRIDE - (lag(at as usize) * (1.0 - at.fract()) + lag((at as usize).saturating_add(1)) * at.fract())
    }

    /// Beats in one of the file's quarter notes.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn is_steady(&self) -> bool {
        self.agreement >= STEADY
    }

    /// Whether the file's own bar lines can be believed.
    pub fn keeps_to_the_file(&self) -> bool {
        self.scale == 1.0 && self.lags.iter().all(|lag| lag.abs() < 0.05)
    }
}
