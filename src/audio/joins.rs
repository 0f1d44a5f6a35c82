//! Where a second file starts, when recordings were joined end to end.

use std::io::{self, Read};

use memchr::memmem;

use super::{bytes::Bytes, tags};

/// Enough bytes for [`starts_file`].
pub const SIGNATURE: usize = 14;

/// Bytes that every start of a file, or of the tag before one, has at that offset. Searching for them is quick.
const LANDMARKS: [(&[u8], usize); 10] = [
    (b"RIFF", 0),
    (b"RF64", 0),
    (b"BW64", 0),
    (b"FORM", 0),
    (b"caff", 0),
    (b"fLaC", 0),
    (b"OggS", 0),
    (b"ftyp", 4),
    (b"\x1A\x45\xDF\xA3", 0),
    (b"ID3", 0),
];

/// Whether a file starts here. Each pattern is long enough that hours of sound do not hold it by chance.
pub fn starts_file(head: &[u8]) -> bool {
    matches!(
        head,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..]
            | [b'R', b'F', b'6', b'4', _, _, _, _, b'W', b'A', b'V', b'E', ..]
            | [b'B', b'W', b'6', b'4', _, _, _, _, b'W', b'A', b'V', b'E', ..]
            | [b'F', b'O', b'R', b'M', _, _, _, _, b'A', b'I', b'F', ..]
            | [b'c', b'a', b'f', b'f', 0, 1, 0, 0, ..]
            | [b'f', b'L', b'a', b'C', 0 | 0x80, 0, 0, 0x22, ..]
            | [b'O', b'g', b'g', b'S', 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, ..]
            | [0, 0, 0, _, b'f', b't', b'y', b'p', ..]
            // Matroska's header has its size in one byte or in eight.
            | [0x1A, 0x45, 0xDF, 0xA3, 0x80..=0xFF, 0x42, 0x86, ..]
            | [0x1A, 0x45, 0xDF, 0xA3, 1, 0, 0, 0, ..]
    )
}

/// Reads into `buffer`, but not past the start of another file or of the tag before one.
pub fn read_within_file(bytes: &mut Bytes, buffer: &mut [u8]) -> io::Result<usize> {
    let own_header = usize::from(bytes.is_at_file_start());
    let ahead = bytes.peek(buffer.len() + SIGNATURE - 1)?;
    let is_next_file = |&place: &usize| {
        let head = ahead.get(place..place + SIGNATURE).unwrap_or_default();
        place >= own_header && (starts_file(head) || tags::id3v2_length(head).is_some())
    };
    let first_with = |(landmark, offset): (&[u8], usize)| {
        memmem::find_iter(ahead, landmark).filter_map(|found| found.checked_sub(offset)).find(is_next_file)
    };
    let count = LANDMARKS.into_iter().filter_map(first_with).min().unwrap_or(buffer.len());
    bytes.take(count as u64).read(buffer)
}
