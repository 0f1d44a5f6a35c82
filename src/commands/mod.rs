//! One module a command.

pub mod breath;
pub mod export;
pub mod fit;
pub mod harps;
pub mod help;
pub mod lcd;
pub mod listen;
pub mod practice;
pub mod scan;
pub mod seg;
pub mod tab;
