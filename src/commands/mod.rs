//! One module a command.

pub mod breath;
pub mod harps;
pub mod lcd;
pub mod tab;
