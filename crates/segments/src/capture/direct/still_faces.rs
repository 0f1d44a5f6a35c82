//! The faces of a display that is not scanned. It shows the same few over and over, so they are remembered.

use smallvec::SmallVec;

use super::rig::Rig;
use crate::{
    Cell,
    capture::{
        bits::LineSet,
        timeline::{Face, USUAL_DIGITS},
    },
};

/// A prime, so that every line counts in the choice of a slot, and more than one digit has patterns.
const SLOTS: usize = 257;

#[derive(Clone, Copy)]
struct Known {
    active: LineSet,
    /// All of a fixed size, which is much faster to copy than a few cells are.
    cells: [Cell; USUAL_DIGITS],
    count: usize,
}

/// The last face that fell in each slot.
pub(super) struct StillFaces(Vec<Option<Known>>);

impl Default for StillFaces {
    fn default() -> Self {
        Self(vec![None; SLOTS])
    }
}

impl StillFaces {
    /// What the display shows while these lines are active.
    #[inline]
    pub fn of(&mut self, active: LineSet, rig: &Rig) -> Face {
        let slot = &mut self.0[(active % SLOTS as LineSet) as usize];
        if let Some(known) = slot.filter(|known| known.active == active) {
            return Face { cells: SmallVec::from_buf_and_len(known.cells, known.count), colons: 0 };
        }
        let face = rig.still_face(active);
        let count = face.cells.len();
        let cells = std::array::from_fn(|place| face.cells.get(place).copied().unwrap_or_default());
        *slot = (count <= USUAL_DIGITS).then_some(Known { active, cells, count });
        face
    }
}
