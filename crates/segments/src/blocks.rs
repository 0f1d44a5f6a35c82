//! Digits drawn in blocks of `X`.

use crate::{
    Cell,
    Segment::{self, A, B, C, D, E, F, G},
};

/// The segment that inks each block of a cell, row by row, and how many blocks high each row is.
const ROWS: [([Option<Segment>; 3], usize); 5] = [
    ([Some(A); 3], 1),
    ([Some(F), None, Some(B)], 2),
    ([Some(G); 3], 1),
    ([Some(E), None, Some(C)], 2),
    ([Some(D); 3], 1),
];
const COLUMNS: usize = 80;
const MAX_SCALE: usize = 8;
/// A cell and the gap after it, at the largest scale.
const STAMP: usize = 5 * MAX_SCALE;

/// Draws cells as ASCII art, three blocks wide and seven high, in bands of up to 80 columns.
///
/// ```
/// use reedout_segments::{Blocks, Font};
///
/// let mut art = Vec::new();
/// let blocks = Blocks::new(1).expect("1 is a scale");
/// blocks.draw(Font::STANDARD.glyph('4'), |line| std::io::Write::write_all(&mut art, line))?;
/// assert_eq!(art, b"   \nX X\nX X\nXXX\n  X\n  X\n   \n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Blocks {
    scale: usize,
    /// One line of a cell, for each set of its three blocks that is inked.
    stamps: [[u8; STAMP]; 8],
}

impl Blocks {
    /// Blocks of `scale` by `scale` characters. `None` unless `scale` is from 1 to 8.
    pub fn new(scale: usize) -> Option<Self> {
        let stamp =
            |inked: usize| core::array::from_fn(|at| if inked >> (at / scale).min(3) & 1 == 1 { b'X' } else { b' ' });
        (1..=MAX_SCALE).contains(&scale).then(|| Self { scale, stamps: core::array::from_fn(stamp) })
    }

    /// Hands each line to `write`, with its newline. Only one band of cells is held at a time.
    ///
    /// # Errors
    /// The first that `write` returns.
    pub fn draw<Error>(
        &self,
        cells: impl IntoIterator<Item = Cell>,
        mut write: impl FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let per_band = (COLUMNS + 2 * self.scale) / (5 * self.scale);
        let mut cells = cells.into_iter().peekable();
        let mut band = [Cell::DARK; COLUMNS / 5];
        while cells.peek().is_some() {
            let count = band[..per_band].iter_mut().zip(&mut cells).map(|(slot, cell)| *slot = cell).count();
            self.draw_band(&band[..count], &mut write)?;
            if cells.peek().is_some() {
                (0..self.scale).try_for_each(|_| write(b"\n"))?;
            }
        }
        Ok(())
    }

    fn draw_band<Error>(&self, band: &[Cell], write: &mut impl FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
        let pitch = 5 * self.scale;
        let width = band.len() * pitch - 2 * self.scale;
        let mut line = [b' '; COLUMNS + STAMP];
        for (row, height) in ROWS {
            for (index, cell) in band.iter().enumerate() {
                let ink = |block: usize| usize::from(row[block].is_some_and(|segment| cell.has(segment))) << block;
                // Whole stamps overlap, but a copy of fixed size is much the fastest.
                line[index * pitch..][..STAMP].copy_from_slice(&self.stamps[ink(0) | ink(1) | ink(2)]);
            }
            line[width] = b'\n';
            (0..height * self.scale).try_for_each(|_| write(&line[..=width]))?;
        }
        Ok(())
    }
}
