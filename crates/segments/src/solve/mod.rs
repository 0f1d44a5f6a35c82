//! Finding a wiring from what some bytes were seen to show.

mod conflict;
mod frames;
mod likeliest;
mod observation;
mod probes;
mod puzzle;
mod search;
mod sentences;
mod solution;

pub use conflict::Conflict;
pub use frames::FrameSolution;
#[cfg(feature = "capture")]
pub(crate) use likeliest::KNOWN_ORDERS;
pub use observation::Observation;
pub use solution::Solution;
