//! What can be wrong on a bus, and how often it was.

use crate::language::Phrase;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::capture) enum Fault {
    /// A write starts with no command that the chip has, which casts doubt on the choice of chip and pins.
    UnknownCommand,
    /// The chip would take it, but its drivers do not send such things. It only counts when the chip is in question.
    Unlike,
    /// Something that a chip or its framing has its own words for.
    Other { code: &'static str, text: Phrase, kind: Kind },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::capture) enum Kind {
    /// The traffic is wrong for this chip.
    Broken,
    /// The traffic is this chip's, and the board is at fault.
    Board,
    /// Nothing is wrong, but something was left out.
    PassedOver,
}

pub(super) const NOT_ACKNOWLEDGED: Fault = Fault::Other {
    code: "not-acknowledged",
    text: Phrase::new(
        "nothing acknowledges a write, so the chip has not taken it; check its power, its wires and its address",
        "写入没有得到应答，芯片并没有收到；请检查它的供电、接线和地址",
    ),
    kind: Kind::Board,
};

impl Fault {
    pub const fn broken(code: &'static str, text: Phrase) -> Self {
        Self::Other { code, text, kind: Kind::Broken }
    }
}

/// A fault may happen very often, so only its number and its first time are kept.
pub(in crate::capture) struct Tallied {
    pub fault: Fault,
    pub count: u64,
    /// In ticks.
    pub first: u64,
}

/// What speaks for the chip, and what is wrong.
#[derive(Default)]
pub(in crate::capture) struct Tally {
    /// In the order in which they first happened.
    pub faults: Vec<Tallied>,
    /// The bytes that were meant for its digits, and how many of those look like numerals.
    pub taken: u64,
    pub numerals: u64,
}

impl Tally {
    pub fn add(&mut self, fault: Fault, time: u64) {
        match self.faults.iter_mut().find(|known| known.fault == fault) {
            Some(known) => known.count += 1,
            None => self.faults.push(Tallied { fault, count: 1, first: time }),
        }
    }

    /// How many of the faults speak against the chip.
    pub fn doubts(&self) -> u64 {
        let casts_doubt = |each: &&Tallied| !matches!(each.fault, Fault::Other { kind: Kind::Board, .. });
        self.faults.iter().filter(casts_doubt).map(|each| each.count).sum()
    }
}
