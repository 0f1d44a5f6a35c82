//! What every chip has in common: a memory, and writes that come in updates.

use std::collections::BTreeSet;

use super::faults::{Fault, Tally};
use crate::{FrameWiring, language::Phrase, solve::KNOWN_ORDERS};

/// What is assumed of a chip that no command has switched on or off.
pub(super) const IS_ON: Phrase = Phrase::new("the display is on", "显示已开启");
/// How many waits between two digits are kept, to learn the pace from.
const MOST_WAITS: usize = 1000;

/// What the user has said that bears on a chip.
#[derive(Clone, Default)]
pub(in crate::capture) struct Options {
    pub chips: Option<usize>,
    pub code_b: Option<bool>,
    pub baud: Option<u32>,
    /// The bytes that the wiring takes, if it says.
    pub frame_length: Option<usize>,
    pub frame: Option<FrameWiring>,
    pub is_raw: bool,
}

/// What one chip holds.
#[derive(Clone)]
pub(in crate::capture) struct Module {
    pub memory: Vec<u8>,
    /// The most digits that it drives, as it is set up.
    pub digits: usize,
    pub is_on: bool,
}

impl Module {
    /// One whose every byte is a digit, and which has no switch.
    pub fn bare(memory: &[u8]) -> Self {
        Self { memory: memory.to_vec(), digits: memory.len(), is_on: true }
    }

    pub fn is_lit(&self) -> bool {
        self.memory.iter().any(|&byte| byte != 0)
    }
}

/// What a chip notices on its bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::capture) enum Token {
    Start,
    Byte(u8),
    /// Whether the byte before was acknowledged.
    Answer(bool),
    /// For a chip that has no notion of bytes.
    Bit(bool),
    /// With the number of bits since the last, while it was selected if it was.
    Latch(u64),
    /// The line has been idle for so long that a frame is over.
    Pause,
    Broken(Fault),
    /// The capture is over.
    End,
}

/// The registers of the chips on a bus. It tells the context before it changes what they show.
pub(in crate::capture) trait Chip {
    fn take(&mut self, token: Token, context: &mut Context);
    /// From the left.
    fn modules(&self) -> Vec<Module>;
    /// As at the start of the capture, but knowing what this one has learnt about the board.
    fn restarted(&self) -> Box<dyn Chip>;
    /// What is taken for granted because no command has set it.
    fn assumed(&self) -> Vec<Phrase> {
        Vec::new()
    }
    /// How many chips the bits pass through.
    fn chained(&self) -> usize {
        1
    }
}

/// What the chips held from a time on. With no modules, that is not known.
pub(in crate::capture) struct Update {
    pub time: u64,
    pub modules: Vec<Module>,
}

/// Gathers writes into updates, since a display that is half rewritten is no reading.
#[derive(Default)]
pub(in crate::capture) struct Updates {
    pub gap: u64,
    pub last_write: Option<u64>,
    pub written: BTreeSet<usize>,
    /// The most digits that one update has written.
    pub most_written: usize,
    last_digit: usize,
    /// Whether the last update ended with no pause, so that the capture may have begun in mid-update.
    is_continuous: bool,
    pub finished: Vec<Update>,
    /// What was taken for granted when something was first lit.
    pub assumed: Option<Vec<Phrase>>,
    /// The first few times from writing one digit to writing its neighbour.
    pub waits: Vec<u64>,
    last_digit_time: Option<u64>,
}

impl Updates {
    pub fn with_gap(gap: u64) -> Self {
        Self { gap, ..Self::default() }
    }

    pub fn finish(&mut self, chip: &dyn Chip) {
        if let Some(time) = self.last_write.take() {
            let modules = chip.modules();
            if self.assumed.is_none() && modules.iter().any(Module::is_lit) {
                self.assumed = Some(chip.assumed());
            }
            self.finished.push(Update { time, modules });
        }
        self.most_written = self.most_written.max(self.written.len());
        self.written.clear();
    }
}

pub(in crate::capture) struct Context<'a> {
    pub time: u64,
    pub updates: &'a mut Updates,
    pub tally: &'a mut Tally,
}

/// Whether a byte is a numeral under a common order of bits.
pub(in crate::capture) fn is_numeral(byte: u8) -> bool {
    KNOWN_ORDERS[..3].iter().any(|wiring| wiring.cell(byte).character().is_some_and(|shown| shown.is_ascii_digit()))
}

impl Context<'_> {
    pub fn fault(&mut self, fault: Fault) {
        self.tally.add(fault, self.time);
    }

    /// Counts a byte that is meant for a digit, as a sign that this is the right chip.
    pub fn recognise(&mut self, byte: u8) {
        self.tally.taken += 1;
        self.tally.numerals += u64::from(is_numeral(byte));
    }

    /// For a chip that knows by itself when a reading is whole.
    pub fn publish(&mut self, time: u64, modules: Vec<Module>) {
        self.updates.finished.push(Update { time, modules });
    }

    pub fn before_setting(&mut self, chip: &dyn Chip) {
        if self.updates.last_write.is_some_and(|last| self.time - last >= self.updates.gap) {
            self.updates.finish(chip);
            self.updates.is_continuous = false;
        }
        self.updates.last_write = Some(self.time);
    }

    /// `width` is the number of digits of a chip that may be written one by one.
    pub fn before_digit(&mut self, chip: &dyn Chip, digit: usize, width: usize) {
        let updates = &mut *self.updates;
        let step = updates.last_digit.abs_diff(digit);
        if let Some(last) =
            updates.last_digit_time.replace(self.time).filter(|_| step == 1 && updates.waits.len() < MOST_WAITS)
        {
            updates.waits.push(self.time - last);
        }
        let wraps = updates.is_continuous && width > 2 && step == width - 1 && updates.written.len() > 1;
        if wraps || updates.written.contains(&digit) {
            updates.is_continuous = updates.last_write.is_some_and(|last| self.time - last < updates.gap);
            updates.finish(chip);
        }
        self.before_setting(chip);
        self.updates.written.insert(digit);
        self.updates.last_digit = digit;
    }
}
