//! One line of the screen, as it is filled from the left.

use std::io::{self, Write};

/// Most texts have no more bytes than this. A copy of a fixed size needs no call, which is most of the cost of a
/// short one.
const STAMP: usize = PADDING.len();
/// What has to follow each text that is put on a row, so that a stamp copies only spaces beyond it.
pub(super) const PADDING: &str = "        ";

/// Room for a line of 80 columns.
const USUAL_BYTES: usize = 160;

#[derive(Default)]
pub(super) struct Row {
    /// Spaces from `end` on.
    bytes: Vec<u8>,
    end: usize,
    /// The columns of the screen that are filled.
    width: usize,
}

impl Row {
    /// Puts a text `width` columns wide at the column `x`. It ends in [`PADDING`].
    #[inline(always)]
    pub fn put(&mut self, x: usize, width: usize, padded: &[u8]) {
        let start = self.end + x.saturating_sub(self.width);
        let length = padded.len() - PADDING.len();
        match (self.bytes.get_mut(start..=start + STAMP), padded.get(..STAMP)) {
            (Some(place), Some(stamp)) if length <= STAMP => place[..STAMP].copy_from_slice(stamp),
            _ => self.put_any(start, padded),
        }
        self.end = start + length;
        self.width = x + width;
    }

    #[cold]
    fn put_any(&mut self, start: usize, padded: &[u8]) {
        let end = start + padded.len();
        if self.bytes.len() < end {
            self.bytes.resize(end + USUAL_BYTES, b' ');
        }
        self.bytes[start..end].copy_from_slice(padded);
    }

    /// Writes the line, unless it is empty, and starts the next.
    pub fn send(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let end = std::mem::take(&mut self.end);
        self.width = 0;
        if end == 0 {
            return Ok(());
        }
        let line = &mut self.bytes[..=end];
        line[end] = b'\n';
        out.write_all(line)?;
        line.fill(b' ');
        Ok(())
    }
}
