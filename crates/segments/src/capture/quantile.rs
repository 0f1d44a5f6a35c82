//! Usual values, which a few odd ones do not move.

pub(super) const MEDIAN: f64 = 0.5;

/// The value that `share` of the values are no greater than. `None` if there are none.
pub(super) fn quantile(values: impl Iterator<Item = u64>, share: f64) -> Option<u64> {
    let mut values: Vec<u64> = values.collect();
    let last = values.len().checked_sub(1)?;
    let rank = (last as f64 * share).round() as usize;
    let (_, value, _) = values.select_nth_unstable(rank);
    Some(*value)
}
