//! How often each pattern has been shown, and whether that looks like digits.

use reedout_segments::Cell;

/// By each pattern's bits.
pub struct Tally([u64; 256]);

impl Default for Tally {
    fn default() -> Self {
        Self([0; 256])
    }
}

impl Tally {
    pub fn add(&mut self, cells: &[Cell]) {
        for cell in cells {
            self.0[usize::from(cell.bits())] += 1;
        }
    }

    /// The digits that showed anything.
    pub fn lit(&self) -> u64 {
        self.count(|character| character != Some(' '))
    }

    /// Whether over a quarter have no name, and those outnumber the hex digits and minus signs.
    pub fn is_mostly_not_digits(&self) -> bool {
        let unnamed = self.count(|character| character.is_none());
        let usual = self.count(|character| character.is_some_and(|known| known.is_ascii_hexdigit() || known == '-'));
        4 * unnamed > self.lit() && unnamed > usual
    }

    fn count(&self, is_wanted: impl Fn(Option<char>) -> bool) -> u64 {
        let patterns = (0..=u8::MAX).zip(self.0);
        patterns.filter(|&(bits, _)| is_wanted(Cell::from_bits(bits).character())).map(|(_, times)| times).sum()
    }
}
