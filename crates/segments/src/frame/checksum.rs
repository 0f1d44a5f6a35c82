//! A byte that follows from all the bytes before it.

use core::fmt;

/// How a checksum combines the bytes before it, starting from 0. Code is generated for each, so the list is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// They are added up.
    Sum,
    /// Each is subtracted.
    NegatedSum,
    /// Exclusive or.
    Xor,
    /// A CRC-8 with this polynomial, high bit first.
    Crc(u8),
    /// A CRC-8 with this polynomial as it is written for shifting right, low bit first.
    ReflectedCrc(u8),
}

/// A checksum over all the bytes before it.
///
/// The constant is added to a sum, and combined with the others by exclusive or. In a frame of fixed length, it stands
/// for any starting value, any final inversion, and any header that the checksum leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checksum {
    /// Its place in the frame, from 0.
    pub byte: usize,
    /// How the bytes are combined.
    pub method: Method,
    /// What is then added.
    pub constant: u8,
}

impl Method {
    /// The commonest first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        // A polynomial without its lowest term is no CRC's.
        let polynomials = (1..=u8::MAX).step_by(2);
        let crcs =
            polynomials.flat_map(|polynomial| [Self::Crc(polynomial), Self::ReflectedCrc(polynomial.reverse_bits())]);
        [Self::Sum, Self::Xor, Self::NegatedSum].into_iter().chain(crcs)
    }

    fn combine(self, bytes: &[u8]) -> u8 {
        let step = |total: u8, &byte: &u8| match self {
            Self::Sum => total.wrapping_add(byte),
            Self::NegatedSum => total.wrapping_sub(byte),
            Self::Xor => total ^ byte,
            Self::Crc(polynomial) => (0..8).fold(total ^ byte, |crc, _| crc << 1 ^ ((crc >> 7) * polynomial)),
            Self::ReflectedCrc(polynomial) => (0..8).fold(total ^ byte, |crc, _| crc >> 1 ^ ((crc & 1) * polynomial)),
        };
        bytes.iter().fold(0, step)
    }

    fn is_sum(self) -> bool {
        matches!(self, Self::Sum | Self::NegatedSum)
    }
}

impl Checksum {
    /// The one of that method under which `frame` is right.
    pub(crate) fn fitted(method: Method, byte: usize, frame: &[u8]) -> Self {
        let combined = method.combine(&frame[..byte]);
        let constant = if method.is_sum() { frame[byte].wrapping_sub(combined) } else { frame[byte] ^ combined };
        Self { byte, method, constant }
    }

    /// What it has to be in `frame`.
    pub(crate) fn due(&self, frame: &[u8]) -> u8 {
        let combined = self.method.combine(&frame[..self.byte]);
        if self.method.is_sum() { combined.wrapping_add(self.constant) } else { combined ^ self.constant }
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.method {
            Method::Sum => out.write_str("sum")?,
            Method::NegatedSum => out.write_str("neg")?,
            Method::Xor => out.write_str("xor")?,
            Method::Crc(polynomial) => write!(out, "crc{polynomial:02X}")?,
            Method::ReflectedCrc(polynomial) => write!(out, "rcrc{polynomial:02X}")?,
        }
        if self.constant == 0 { Ok(()) } else { write!(out, "+{:02X}", self.constant) }
    }
}
