//! Telling which encoding a text was saved in.

use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Source;
use crate::message::{Message, quote, words};

type Codec = &'static encoding_rs::Encoding;

/// A character encoding, parsed from a name such as `gbk` or `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) Codec);

impl Encoding {
    pub(crate) fn likeliest(bytes: &[u8]) -> Self {
        Self(if std::str::from_utf8(bytes).is_ok() { UTF_8 } else { guess(bytes) })
    }
}

impl FromStr for Encoding {
    type Err = Message;

    fn from_str(name: &str) -> Result<Self, Message> {
        encoding_rs::Encoding::for_label_no_replacement(name.as_bytes()).map(Self).ok_or_else(|| {
            let name = quote(name);
            Message::new("unknown-encoding", words!("no encoding is called {name}", "没有名为 {name} 的编码"))
                .with_hint(words!(
                    "try utf-8, utf-16le, gbk, big5, shift-jis or windows-1252",
                    "可以试试 utf-8、utf-16le、gbk、big5、shift-jis 或 windows-1252"
                ))
        })
    }
}

/// The text, and a warning if its encoding was a guess.
pub(super) fn decode(bytes: Vec<u8>, wanted: Option<Encoding>) -> Result<(String, Option<Message>), Message> {
    if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
        return Err(Message::new("bad-encoding", words!("this file is in UTF-32", "这个文件是 UTF-32 编码"))
            .with_hint(words!("save it as UTF-8", "请另存为 UTF-8")));
    }
    let marked = encoding_rs::Encoding::for_bom(&bytes).map(|(codec, _)| codec);
    let known = marked.or(wanted.map(|wanted| wanted.0)).or_else(|| unmarked_utf16(&bytes));
    let bytes = match known {
        Some(codec) if codec != UTF_8 => bytes,
        _ => match String::from_utf8(bytes) {
            Ok(text) => return Ok((text, None)),
            Err(error) => error.into_bytes(),
        },
    };
    let codec = known.unwrap_or_else(|| guess(&bytes));
    let (text, damaged) = codec.decode_with_bom_removal(&bytes);
    let name = codec.name();
    let way_out = words!(
        "if the words look wrong, name the encoding with --encoding, or save the file as UTF-8",
        "如果文字不对，请用 --encoding 指定编码，或把文件另存为 UTF-8",
    );
    if damaged {
        let source = Source::from(text.into_owned());
        let at = source.text().find('\u{FFFD}').unwrap_or_default();
        let problem = words!("these bytes are not {name} text", "这些字节不是 {name} 文本");
        return Err(Message::new("bad-encoding", problem).with_hint(way_out).at(source.place(at..at + 3)));
    }
    let guessed = words!("the file is not UTF-8; it was read as {name}", "文件不是 UTF-8，已按 {name} 读取");
    Ok((text.into_owned(), known.is_none().then(|| Message::new("guessed-encoding", guessed).with_hint(way_out))))
}

/// UTF-16 text that is mostly ASCII has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<Codec> {
    let sample = &bytes[..bytes.len().min(4096)];
    let zeros = |offset| sample.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    (even.max(odd) * 10 > sample.len() && even.max(odd) > 3 * even.min(odd)).then_some(if odd > even {
        UTF_16LE
    } else {
        UTF_16BE
    })
}

/// A song has too few words for the general detector, so each candidate is also scored on how ordinary its text is.
fn guess(bytes: &[u8]) -> Codec {
    const SAMPLE: usize = 1 << 16;
    let first = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or_default();
    let sample = &bytes[first.saturating_sub(16)..bytes.len().min(first + SAMPLE)];
    let whole = sample.len() < SAMPLE;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, whole);
    let detected = detector.guess(None, Utf8Detection::Deny);
    let score = |codec: Codec| {
        let text = codec.decode_without_bom_handling(sample).0;
        let damage = text.matches('\u{FFFD}').count().saturating_sub(usize::from(!whole));
        let bonus = if codec == detected { 0.15 } else { 0.0 };
        // Damaged UTF-8 stays in the running, so that it is refused and not misread as something else.
        if damage > 0 && codec != UTF_8 { f64::MIN } else { ordinariness(codec, &text) + bonus }
    };
    let scored = [UTF_8, WINDOWS_1252, SHIFT_JIS, BIG5, GBK].map(|codec| (score(codec), codec));
    scored.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(WINDOWS_1252, |(_, codec)| codec)
}

/// From 0 to 1: how much of the text beyond ASCII is in everyday use where `codec` is.
fn ordinariness(codec: Codec, text: &str) -> f64 {
    let characters: Vec<char> = text.chars().collect();
    let weigh = |(index, character): (usize, &char)| {
        let beside = [index.wrapping_sub(1), index + 1].map(|at| characters.get(at).copied().unwrap_or(' '));
        if codec == UTF_8 {
            return if character.len_utf8() == 3 && *character != '\u{FFFD}' { 1.3 } else { 0.0 };
        }
        if codec == WINDOWS_1252 {
            let usual = character.is_alphabetic() || "\u{A0}‘’“”–—…·©°´«»¡¿×".contains(*character);
            return if !usual {
                0.0
            } else if beside.iter().all(char::is_ascii) {
                1.1
            } else {
                0.4
            };
        }
        let mut buffer = [0; 4];
        let weight = match *codec.encode(character.encode_utf8(&mut buffer)).0 {
            [0xA1..=0xA3 | 0xB0..=0xD7, 0xA1..=0xFE] if codec == GBK => 1.0,
            [0xA4..=0xA5, 0xA1..=0xFE] if codec == GBK => 0.7,
            [0xA1..=0xC6, _] if codec == BIG5 => 0.95,
            [0x81..=0x83, _] if codec == SHIFT_JIS => 1.0,
            [0x88..=0x98, _] if codec == SHIFT_JIS => 0.8,
            [_, _] => 0.3,
            _ => 0.0,
        };
        // An accented letter that swallowed its neighbour leaves an ideograph inside a Latin word.
        if beside.iter().any(char::is_ascii_lowercase) { weight / 2.0 } else { weight }
    };
    let weights: Vec<f64> = characters.iter().enumerate().filter(|(_, c)| !c.is_ascii()).map(weigh).collect();
    weights.iter().sum::<f64>() / weights.len().max(1) as f64
}
