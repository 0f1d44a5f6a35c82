//! The melody model.

mod pitch;

pub(crate) use pitch::{Degree, Key, MAJOR, Pitch};
