//! One module a command.

pub mod breath;
pub mod lcd;
