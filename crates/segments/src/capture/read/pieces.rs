//! Text a word or a line at a time, with any line ends and in bounded memory.

use std::{io::Read, ops::Range};

use super::faults::{FORMATS, cut_off, unreadable};
use crate::{
    capture::{
        remark::{Place, Remark},
        session::Stop,
    },
    words::words,
};

const BLOCK: usize = 1 << 16;
const LONGEST: usize = 4 << 20;
/// How many bytes are kept on each side of a piece, to show its line in a message.
const CONTEXT: usize = 200;

pub(super) struct Pieces<'a> {
    input: &'a mut dyn Read,
    buffer: Vec<u8>,
    piece: Range<usize>,
    /// The line feeds and carriage returns that have left the buffer.
    line_ends: [usize; 2],
    has_ended: bool,
}

pub(super) fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

fn line_ends(before: [usize; 2], text: &[u8]) -> [usize; 2] {
    [0, 1].map(|kind| before[kind] + memchr::memchr_iter(b"\n\r"[kind], text).count())
}

impl<'a> Pieces<'a> {
    pub fn new(input: &'a mut dyn Read) -> Self {
        Self { input, buffer: Vec::new(), piece: 0..0, line_ends: [0; 2], has_ended: false }
    }

    #[inline]
    pub fn piece(&self) -> &[u8] {
        &self.buffer[self.piece.clone()]
    }

    /// Moves to the next run of bytes between gaps. False at the end.
    #[inline]
    pub fn advance(&mut self, is_gap: impl Fn(u8) -> bool) -> Result<bool, Stop> {
        let mut start = self.piece.end;
        loop {
            while self.buffer.get(start).is_some_and(|&byte| is_gap(byte)) {
                start += 1;
            }
            let mut end = start;
            while self.buffer.get(end).is_some_and(|&byte| !is_gap(byte)) {
                end += 1;
            }
            if end < self.buffer.len() || self.has_ended {
                self.piece = start..end;
                return Ok(end > start);
            }
            start = self.refill(start)?;
        }
    }

    /// What has been read beyond the piece, for a reader that can take some of it faster than piece by piece.
    #[inline]
    pub fn ahead(&self) -> &[u8] {
        &self.buffer[self.piece.end..]
    }

    /// Passes over so many bytes of what is [`ahead`](Self::ahead).
    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.piece.end += count;
    }

    /// Keeps what follows `start`, and returns where that now is.
    #[cold]
    fn refill(&mut self, start: usize) -> Result<usize, Stop> {
        let done = start.saturating_sub(CONTEXT);
        self.line_ends = line_ends(self.line_ends, &self.buffer[..done]);
        self.buffer.drain(..done);
        if self.buffer.len() >= LONGEST {
            let text = words!("a line or word is over 4 MiB long", "有一行或一个词的长度超过了 4 MiB");
            return Err(Remark::new("too-big", text).with_hint(FORMATS).into());
        }
        let wanted = self.buffer.len().max(BLOCK) as u64;
        self.has_ended = self.input.take(wanted).read_to_end(&mut self.buffer).map_err(unreadable)? == 0;
        Ok(start - done)
    }

    /// A complaint about `span` of the piece. If the file ends there in mid-line, it was only cut off.
    pub fn fault(&self, remark: Remark, span: Range<usize>) -> Stop {
        let (before, rest) = self.buffer.split_at(self.piece.start + span.start);
        let line_start = before.iter().rposition(|&byte| is_line_end(byte)).map_or(0, |at| at + 1);
        let line = rest.split(|&byte| is_line_end(byte)).next().unwrap_or_default();
        let (marked, after) = line[..line.len().min(CONTEXT)].split_at(span.len().min(CONTEXT).min(line.len()));
        let parts = [&before[line_start.max(before.len().saturating_sub(CONTEXT))..], marked, after]
            .map(String::from_utf8_lossy);
        let [feeds, returns] = line_ends(self.line_ends, before);
        let place = Place {
            line_number: 1 + if feeds > 0 { feeds } else { returns } as u64,
            line: parts.concat(),
            mark: parts[0].len()..parts[0].len() + parts[1].len(),
        };
        if self.has_ended && rest.len() <= span.len() {
            Stop::CutOff(cut_off().at(place))
        } else {
            Stop::Fault(remark.at(place))
        }
    }

    /// Once there are no more pieces, whether the file's last bytes are `ending`.
    pub fn ends_with(&self, ending: &[u8]) -> bool {
        self.buffer.ends_with(ending)
    }

    /// Whether the piece's line has something beyond ASCII, as after a word processor has saved the file.
    pub fn is_retyped(&self) -> bool {
        let (before, after) = self.buffer.split_at(self.piece.start);
        let in_line = |byte: &&u8| !is_line_end(**byte);
        !before.iter().rev().take_while(in_line).chain(after.iter().take_while(in_line)).all(u8::is_ascii)
    }
}
