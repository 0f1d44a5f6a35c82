//! What the eye makes of a scanned display.
//!
//! 1. [`visit`] gathers drives into visits, one for each turn of a scanned line, and tells which are strays or
//!    handovers.
//! 2. [`pace`] knows how long a scan takes, and how long an LED seems lit after its visit.
//! 3. [`brightness`] decides which LEDs of a visit are lit, and which are ghosts.
//! 4. [`scanner`] paints those into an image, and decides when the image is whole.
//! 5. [`measures`] adds up the refresh rate, the duty and the ghosts.

mod brightness;
mod measures;
mod pace;
mod scanner;
mod visit;

pub(super) use measures::{Measures, Overlap};
pub(super) use pace::usual_dwell;
pub(super) use scanner::{DARK, Image, Scanner};
pub(super) use visit::{Strays, each_visit};
