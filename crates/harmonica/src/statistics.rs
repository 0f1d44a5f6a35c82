//! The middle of some measurements.

/// The upper one of two middle values, or `None` if there are no values.
pub(crate) fn median<T: Copy + Into<f64>>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_unstable_by(|&a, &b| a.into().total_cmp(&b.into()));
    values.get(values.len() / 2).copied()
}
