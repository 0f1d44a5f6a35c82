//! Writing a fitted song in other formats.

pub(crate) mod spelling;
