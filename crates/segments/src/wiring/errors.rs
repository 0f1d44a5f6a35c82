//! What can be wrong with a wiring string, or with what a wiring is given.

use core::{fmt, ops::Range};

use super::presets::HOW_TO_START;
use crate::{Diagnostic, Language, Segment, language::Phrase};

/// A string that is not a wiring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WiringError {
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "solve"), expect(dead_code, reason = "frames need an allocator"))]
pub(crate) enum Fault {
    UnknownOrder,
    SegmentTwice,
    SegmentMissing(Segment),
    UnknownPart,
    PartTwice,
    BadDigit { most: usize },
    DigitTwice,
    DigitMissing(usize),
    TransposedTooWide,
    UnknownFramePart,
    BadByte,
    NoDigit,
    LedTwice,
    ChecksumTwice,
    FrameTooLong { most: usize },
    NoSegments,
}

impl WiringError {
    /// The bytes of the string that are at fault.
    pub const fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// What to write instead, in English.
    pub const fn hint(&self) -> &'static str {
        self.hints().english
    }

    const fn hints(&self) -> Phrase {
        match self.fault {
            Fault::UnknownOrder => HOW_TO_START,
            Fault::SegmentTwice | Fault::SegmentMissing(_) => Phrase::new(
                "name each of a to g once, and p if there is a point, high bit first: pgfedcba",
                "请从最高比特写起，a 到 g 各写一次，有小数点时还要写 p，例如 pgfedcba",
            ),
            Fault::UnknownPart | Fault::PartTwice => Phrase::new(
                "after the bit order come flip, digits=3-2-1, transpose and invert, each at most once",
                "段序后面可以写 flip、digits=3-2-1、transpose 和 invert，每项最多一次",
            ),
            Fault::BadDigit { .. } | Fault::DigitTwice | Fault::DigitMissing(_) => Phrase::new(
                "list each digit once, from 1 at the left, in the order that bytes reach them, with hyphens: digits=3-2-1",
                "最左边是第 1 位；请按字节到达的顺序把每一位各写一次，用连字符隔开，例如 digits=3-2-1",
            ),
            Fault::TransposedTooWide => Phrase::new(
                "describe one chip at a time, with up to eight digits, or let the solver write the wiring as a frame",
                "请每次只描述一块芯片，最多八位；或者通过求解得到整帧的接线",
            ),
            Fault::UnknownFramePart => Phrase::new(
                "beside frame= come only invert and lit=2p, each at most once",
                "和 frame= 一起只能写 invert 和 lit=2p，每项最多一次",
            ),
            Fault::BadByte | Fault::NoDigit | Fault::LedTwice | Fault::NoSegments => Phrase::new(
                "a byte is AA, xx, sum, or eight bits such as 2dcba1pLHx, where a number names the digit of the letters after it",
                "每个字节可以写成 AA、xx、sum，或者像 2dcba1pLHx 这样的八个比特，其中数字表示它后面的字母属于第几位",
            ),
            Fault::ChecksumTwice => Phrase::new("write xx for one of them", "请把其中一个写成 xx"),
            Fault::FrameTooLong { .. } => Phrase::new("describe one frame only", "请只描述一帧"),
        }
    }
}

impl Diagnostic for WiringError {
    fn code(&self) -> &'static str {
        "bad-wiring"
    }

    fn text_in(&self, language: Language) -> impl fmt::Display {
        fmt::from_fn(move |out| {
            let mut say =
                |english: fmt::Arguments, chinese: fmt::Arguments| out.write_fmt(language.pick(english, chinese));
            match self.fault {
                Fault::UnknownOrder => say(
                    format_args!("this is neither a bit order nor a preset"),
                    format_args!("这既不是段序，也不是预设名称"),
                ),
                Fault::SegmentTwice | Fault::LedTwice => {
                    say(format_args!("this segment is named twice"), format_args!("这一段写了两次"))
                }
                Fault::SegmentMissing(segment) => {
                    let letter = segment.letter();
                    say(format_args!("the bit order lacks segment {letter}"), format_args!("段序里缺少 {letter} 段"))
                }
                Fault::UnknownPart | Fault::UnknownFramePart => {
                    say(format_args!("this is not a part of a wiring"), format_args!("接线里没有这一项"))
                }
                Fault::PartTwice => say(format_args!("this part is given twice"), format_args!("这一项写了两次")),
                Fault::BadDigit { most } => say(
                    format_args!("this is not a digit's place from 1 to {most}"),
                    format_args!("这不是 1 到 {most} 之间的位号"),
                ),
                Fault::DigitTwice => say(format_args!("this digit is listed twice"), format_args!("这一位写了两次")),
                Fault::DigitMissing(place) => {
                    say(format_args!("the list lacks digit {place}"), format_args!("列表里缺少第 {place} 位"))
                }
                Fault::BadByte => {
                    say(format_args!("this is not a byte of a frame"), format_args!("这不是帧里的一个字节"))
                }
                Fault::NoDigit => {
                    say(format_args!("this segment has no digit"), format_args!("没有写明这一段属于第几位"))
                }
                Fault::ChecksumTwice => {
                    say(format_args!("a frame has at most one checksum"), format_args!("一帧最多只能有一个校验字节"))
                }
                Fault::FrameTooLong { most } => {
                    say(format_args!("a frame has at most {most} bytes"), format_args!("一帧最多只能有 {most} 个字节"))
                }
                Fault::NoSegments => {
                    say(format_args!("this frame holds no segment"), format_args!("这一帧里没有任何段"))
                }
                Fault::TransposedTooWide => say(
                    format_args!("a transposed display has at most eight digits"),
                    format_args!("使用 transpose 时最多只能有八位"),
                ),
            }
        })
    }

    fn hint_in(&self, language: Language) -> Option<&str> {
        Some(self.hints().get(language))
    }
}

impl fmt::Display for WiringError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text_in(Language::English).fmt(out)
    }
}

impl core::error::Error for WiringError {}

/// More digits than a wiring has, or the wrong number of bytes for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LengthError {
    pub(crate) counted: Counted,
    pub(crate) given: usize,
    pub(crate) room: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "solve"), expect(dead_code, reason = "frames need an allocator"))]
pub(crate) enum Counted {
    Digits,
    Bytes,
    FrameDigits,
    FrameBytes,
}

impl Diagnostic for LengthError {
    fn code(&self) -> &'static str {
        match self.counted {
            Counted::Digits | Counted::FrameDigits => "too-many-digits",
            Counted::Bytes | Counted::FrameBytes => "wrong-byte-count",
        }
    }

    fn text_in(&self, language: Language) -> impl fmt::Display {
        let Self { counted, given, room } = *self;
        fmt::from_fn(move |out| match counted {
            Counted::Digits | Counted::FrameDigits => out.write_fmt(language.pick(
                format_args!("this wiring takes {room} digits, not {given}"),
                format_args!("这种接线只有 {room} 位，放不下 {given} 位"),
            )),
            Counted::Bytes | Counted::FrameBytes => out.write_fmt(language.pick(
                format_args!("this wiring takes {room} bytes, not {given}"),
                format_args!("这种接线需要 {room} 个字节，而不是 {given} 个"),
            )),
        })
    }

    fn hint_in(&self, language: Language) -> Option<&str> {
        Some(match self.counted {
            Counted::Digits => language.pick(
                "shorten the text, or list all the display's digits in digits=",
                "请缩短文字，或者在 digits= 里列出数码管的所有位",
            ),
            Counted::FrameDigits => language.pick("shorten the text", "请缩短文字"),
            Counted::FrameBytes => {
                language.pick("give whole frames, with header and checksum", "请给出完整的帧，包括帧头和校验")
            }
            Counted::Bytes => language.pick(
                "give one byte for each digit in digits=, or eight with transpose",
                "digits= 里的每一位需要一个字节；使用 transpose 时需要八个",
            ),
        })
    }
}

impl fmt::Display for LengthError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text_in(Language::English).fmt(out)
    }
}

impl core::error::Error for LengthError {}
