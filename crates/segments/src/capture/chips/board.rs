//! Where a board has its digits in a chip's memory.

/// An LED that is not part of a digit.
#[derive(Clone, Copy)]
pub(in crate::capture) struct Colon {
    pub address: usize,
    pub mask: u8,
    /// The digit that it follows, from 0.
    pub after: usize,
    /// All the lamps that some boards have at that address.
    pub lamps: u8,
}

#[derive(Clone, Copy)]
pub(in crate::capture) struct Board {
    /// From the left. With none, each byte of the memory is a digit.
    pub addresses: &'static [usize],
    /// Whether a display with fewer digits has the last of those, and not the first.
    pub ends_at_the_right: bool,
    pub colon: Option<Colon>,
}

impl Board {
    pub const EVERY_BYTE: Self = Self { addresses: &[], ends_at_the_right: false, colon: None };
    pub const EVEN_BYTES: Self = Self::with(&[0, 2, 4, 6, 8, 10, 12, 14]);

    pub const fn with(addresses: &'static [usize]) -> Self {
        Self { addresses, ..Self::EVERY_BYTE }
    }

    /// The bytes of up to `count` digits.
    pub fn digits(&self, memory: &[u8], count: usize) -> Vec<u8> {
        let mut bytes: Vec<u8> = match self.addresses {
            [] => memory.to_vec(),
            addresses => addresses.iter().filter_map(|&address| memory.get(address).copied()).collect(),
        };
        if self.ends_at_the_right {
            bytes.drain(..bytes.len().saturating_sub(count));
        }
        bytes.truncate(count);
        bytes
    }

    /// Whether it can have `count` digits. One with a colon has only its own number.
    pub fn can_have(&self, count: usize) -> bool {
        self.addresses.is_empty()
            || self.addresses.len() == count
            || (self.colon.is_none() && self.addresses.len() > count)
    }

    /// Whether it has an LED for all that was lit. `ever_lit` has each bit of the memory that was ever set.
    pub fn explains(&self, ever_lit: &[u8]) -> bool {
        let is_last_lit = self.addresses.last().is_some_and(|&last| ever_lit.get(last) != Some(&0));
        let is_explained = |(address, &bits): (usize, &u8)| match self.colon.filter(|colon| colon.address == address) {
            // The lamps there look like a 1, which is likelier if the board seems to end too soon.
            Some(colon) => bits & !if is_last_lit { colon.lamps } else { colon.mask } == 0,
            // A single bit is more likely a lamp than a digit.
            None => bits.count_ones() < 2 || self.addresses.is_empty() || self.addresses.contains(&address),
        };
        ever_lit.iter().enumerate().all(is_explained)
    }
}
