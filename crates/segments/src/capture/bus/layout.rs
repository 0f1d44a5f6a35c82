//! How what a chip holds becomes what its display shows.

use crate::{
    AnyWiring, Cell, Wiring,
    capture::{
        chips::{Board, Family, Model, Module, Update},
        options::Capture,
        remark::Remark,
        remedy::Remedy,
        timeline::Face,
    },
    solve::KNOWN_ORDERS,
    words::words,
};

/// How many updates a wiring is guessed from.
const UPDATES_FOR_GUESS: usize = 200;

pub(super) struct Layout {
    /// Where a plain wiring finds its bytes. A frame's wiring takes the whole memory of all the chips.
    pub board: Board,
    pub wiring: AnyWiring,
    /// Whether a face is the memory itself, a cell for each byte.
    is_raw: bool,
}

/// The memories of all the chips, from the left.
pub(super) fn memory(modules: &[Module]) -> Vec<u8> {
    modules.iter().flat_map(|module| &module.memory).copied().collect()
}

impl Layout {
    pub fn new(board: Board, wiring: AnyWiring) -> Self {
        Self { board, wiring, is_raw: false }
    }

    /// What the user has said, and for the rest what is usual and agrees with the first `updates`.
    pub fn usual(model: &Model, capture: &Capture, updates: &[Update]) -> Result<Self, Remark> {
        let given = capture.given_wiring();
        let held = updates.iter().map(|update| memory(&update.modules).len()).max().filter(|&held| held > 0);
        if let Some((frame, held)) =
            capture.frame.as_ref().zip(held).filter(|(frame, held)| frame.byte_count() > *held && !capture.raw)
        {
            let wanted = frame.byte_count();
            let text = words!(
                "the wiring is for {wanted} bytes, and the chip holds {held}",
                "接线是 {wanted} 个字节的，而芯片里只有 {held} 个"
            );
            return Err(Remark::new("wiring-width", text).with_remedy(Remedy::SolveFrames));
        }
        let board = board(model, given.as_ref().and_then(AnyWiring::byte_count), updates);
        let wiring = given.unwrap_or_else(|| {
            let has_usual_wiring = model.family == Family::Driver || capture.raw;
            AnyWiring::Plain(if has_usual_wiring { model.bus.wiring() } else { guess(board, updates) })
        });
        Ok(Self { board, wiring, is_raw: capture.raw })
    }

    /// A warning where nothing but a guess says what the bytes mean.
    pub fn doubt(&self, model: &Model, capture: &Capture, updates: &[Update]) -> Option<Remark> {
        let width = updates.iter().map(|update| self.face(&update.modules).cells.len()).max().unwrap_or_default();
        if model.family == Family::Driver || capture.given_wiring().is_some() || width < 2 {
            return None;
        }
        let text = words!(
            "such boards are wired in many ways, so the order of the digits and of their segments is a guess",
            "这类板子的接法各不相同，因此各位的顺序和段序都只是猜测"
        );
        Some(Remark::warning("wiring-guessed", text).with_remedy(Remedy::SolveFrames))
    }

    /// A warning if a chip's memory never has the header and the checksum of the wiring, which is then another board's.
    pub fn misfit(&self, updates: &[Update]) -> Option<Remark> {
        let wiring = self.wiring.as_frame()?;
        let memories = updates.iter().map(|update| memory(&update.modules));
        let mut frames = memories.filter_map(|memory| Some(memory.get(..wiring.byte_count())?.to_vec())).peekable();
        let never_fits = frames.peek().is_some() && frames.all(|frame| wiring.mismatch(&frame).is_some());
        let text = words!(
            "the chip never holds the wiring's header and checksum, so the readings are probably wrong",
            "芯片里始终没有出现这种接线的帧头和校验，因此读数很可能不对"
        );
        never_fits.then(|| Remark::warning("wiring-does-not-fit", text).with_remedy(Remedy::SolveFrames))
    }

    pub fn face(&self, modules: &[Module]) -> Face {
        let mut face = Face::default();
        match &self.wiring {
            _ if self.is_raw => face.cells.extend(memory(modules).into_iter().map(Cell::from_bits)),
            AnyWiring::Plain(wiring) => modules.iter().for_each(|module| self.add(module, wiring, &mut face)),
            AnyWiring::Frame(wiring) => {
                let memory = memory(modules);
                let cells = memory.get(..wiring.byte_count()).and_then(|frame| wiring.decode(frame).ok());
                let is_on = modules.iter().any(|module| module.is_on);
                face.cells.extend(cells.into_iter().flatten().map(|cell| if is_on { cell } else { Cell::DARK }));
            }
        }
        face
    }

    fn add(&self, module: &Module, wiring: &Wiring, face: &mut Face) {
        let first = face.cells.len();
        face.add(wiring, &self.board.digits(&module.memory, self.wiring.byte_count().unwrap_or(module.digits)));
        if !module.is_on {
            return face.cells[first..].fill(Cell::DARK);
        }
        if let Some(colon) = self.board.colon.filter(|colon| module.memory[colon.address] & colon.mask != 0) {
            face.colons |= 1 << ((first + colon.after) % 64);
        }
    }
}

/// The commonest board that can have `bytes` digits, and has an LED for all that is lit.
fn board(model: &Model, bytes: Option<usize>, updates: &[Update]) -> Board {
    let mut ever_lit: Vec<u8> = Vec::new();
    for module in updates.iter().flat_map(|update| &update.modules) {
        ever_lit.resize(ever_lit.len().max(module.memory.len()), 0);
        ever_lit.iter_mut().zip(&module.memory).for_each(|(bits, byte)| *bits |= byte);
    }
    let possible = || model.boards.iter().copied().filter(|board| bytes.is_none_or(|bytes| board.can_have(bytes)));
    possible().find(|board| board.explains(&ever_lit)).or_else(|| possible().next()).unwrap_or(Board::EVERY_BYTE)
}

/// The known order of bits under which the most bytes are numerals.
fn guess(board: Board, updates: &[Update]) -> Wiring {
    let modules = updates.iter().take(UPDATES_FOR_GUESS).flat_map(|update| &update.modules);
    let bytes: Vec<u8> = modules.flat_map(|module| board.digits(&module.memory, module.digits)).collect();
    let worth = |cell: Cell| match cell.character() {
        // A dark digit under one polarity is an 8 with its point under the other.
        Some(' ') => 1,
        Some('0'..='9') if cell.bits() != u8::MAX => 2,
        _ => 0,
    };
    let wirings = KNOWN_ORDERS.iter().flat_map(|&order| [order, Wiring { invert: true, ..order }]);
    let misses = |wiring: &Wiring| std::cmp::Reverse(bytes.iter().map(|&byte| worth(wiring.cell(byte))).sum::<u64>());
    wirings.min_by_key(misses).unwrap_or_default()
}
