//! Telling a file's format from its content, and naming the files that are not songs.

use super::{Format, jianpu_ly};
use crate::{
    message::{Message, Words, words},
    source::{fold, lines},
};

/// What a file is before any text in it is read.
pub(super) enum Container {
    Midi,
    Zip,
    Xml,
    Text,
}

/// Files that people take for song files.
#[derive(Clone, Copy)]
pub(super) enum Foreign {
    Picture,
    Pdf,
    Recording,
    Document,
    WebPage,
    Archive,
    /// A program's own format, from which it can export ours.
    Score(&'static str),
    LilyPond,
    Binary,
}

impl Foreign {
    pub fn refusal(self) -> Message {
        let retype = words!(
            "type its numbers into a text file, or have a score scanner such as Audiveris make MusicXML of it",
            "请把数字录入文本文件，或用 Audiveris 等识谱软件转成 MusicXML",
        );
        let copy = words!("copy the numbers into a plain text file", "请把其中的简谱复制到纯文本文件");
        let (what, hint): (Words, _) = match self {
            Self::Picture => (words!("a picture", "图片"), retype),
            Self::Pdf => (words!("a PDF", " PDF 文件"), retype),
            Self::Recording => (
                words!("a recording", "录音"),
                words!("`reedout listen` writes a recording down as tab", "`reedout listen` 可以把录音记成谱"),
            ),
            Self::Document => (words!("a word processor's document", "文字处理文档"), copy),
            Self::WebPage => (words!("a web page or drawing", "网页或图形文件"), copy),
            Self::Archive => (
                words!("an archive", "压缩包"),
                words!("unpack it, and name the songs in it", "请先解压，再指定其中的曲谱"),
            ),
            Self::Score(program) => (
                words!("a {program} file", " {program} 文件"),
                words!("open it in {program} and export MusicXML or MIDI", "请在 {program} 中导出 MusicXML 或 MIDI"),
            ),
            Self::LilyPond => (
                words!("LilyPond source", " LilyPond 源文件"),
                words!(
                    "add a \\midi block, run lilypond, and use the MIDI file",
                    "请加上 \\midi 块并运行 lilypond，再使用生成的 MIDI 文件"
                ),
            ),
            Self::Binary => (
                words!("binary data", "二进制数据"),
                words!("songs are jianpu text, ABC, MusicXML or MIDI", "可以读取简谱文本、ABC、MusicXML 和 MIDI"),
            ),
        };
        let (english, chinese) = (&what.english, what.chinese.as_deref().unwrap_or_default());
        Message::new(
            "not-a-song",
            words!("this is {english}, not a song that we can read", "这是{chinese}，不是可以读取的曲谱"),
        )
        .with_hint(hint)
    }
}

/// Signatures, each with its offset.
const FOREIGN: &[(usize, &[u8], Foreign)] = &[
    (0, b"\x89PNG", Foreign::Picture),
    (0, b"\xFF\xD8\xFF", Foreign::Picture),
    (0, b"GIF8", Foreign::Picture),
    (0, b"II*\0", Foreign::Picture),
    (0, b"MM\0*", Foreign::Picture),
    (8, b"WEBP", Foreign::Picture),
    (4, b"ftypheic", Foreign::Picture),
    (4, b"ftypavif", Foreign::Picture),
    (0, b"%PDF-", Foreign::Pdf),
    (8, b"WAVE", Foreign::Recording),
    (0, b"ID3", Foreign::Recording),
    (0, b"\xFF\xFB", Foreign::Recording),
    (0, b"fLaC", Foreign::Recording),
    (0, b"OggS", Foreign::Recording),
    (4, b"ftyp", Foreign::Recording),
    (0, b"\xD0\xCF\x11\xE0", Foreign::Document),
    (0, b"{\\rtf", Foreign::Document),
    (0, b"\x1F\x8B", Foreign::Archive),
    (0, b"Rar!", Foreign::Archive),
    (0, b"7z\xBC\xAF", Foreign::Archive),
    (0, b"\x0FSIBELIUS", Foreign::Score("Sibelius")),
    (0, b"ENIGMA", Foreign::Score("Finale")),
    (1, b"FICHIER GUITAR", Foreign::Score("Guitar Pro")),
    (0, b"BCFZ", Foreign::Score("Guitar Pro")),
];

pub(super) fn container(bytes: &[u8], asked: Option<Format>) -> Result<Container, Message> {
    let has = |offset: usize, signature: &[u8]| bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    if let Some((.., foreign)) = FOREIGN.iter().find(|(offset, signature, _)| has(*offset, signature)) {
        return Err(foreign.refusal());
    }
    // Without its zeros and its mark, UTF-16 looks enough like ASCII.
    let head = &bytes[..bytes.len().min(1024)];
    let ascii: String = head.iter().filter(|byte| byte.is_ascii_graphic()).map(|&byte| char::from(byte)).collect();
    let is_control = |byte: &&u8| matches!(byte, 1..=8 | 14..=25 | 28..=31);
    let in_utf16 = has(0, b"\xFF\xFE")
        || has(0, b"\xFE\xFF")
        || head.contains(&b'\n') && head.windows(2).any(|pair| pair == b"\n\0" || pair == b"\0\n");
    match asked {
        _ if has(0, b"MThd") || has(8, b"RMID") => Ok(Container::Midi),
        _ if has(0, b"PK\x03\x04") || has(0, b"PK\x05\x06") => Ok(Container::Zip),
        Some(Format::Midi) => Ok(Container::Midi),
        Some(Format::MusicXml) => Ok(Container::Xml),
        _ if ["JPW-ABC", "JP-Word"].iter().any(|name| ascii.get(..60).unwrap_or(&ascii).contains(name))
            && !ascii.starts_with(char::is_alphanumeric) =>
        {
            Err(Foreign::Score("JP-Word").refusal())
        }
        None if ["<?xml", "<!", "<score-", "<html", "<svg", "<museScore"]
            .iter()
            .any(|start| ascii.starts_with(start)) =>
        {
            Ok(Container::Xml)
        }
        _ if head.windows(4).any(|four| four == [0; 4])
            || (!in_utf16 && head.iter().filter(is_control).count() > 2 + head.len() / 32) =>
        {
            Err(Foreign::Binary.refusal())
        }
        _ => Ok(Container::Text),
    }
}

pub(super) fn text_format(text: &str) -> Result<Format, Message> {
    let (mut fanqie, mut jianpu_ly, mut abc_fields) = (false, false, 0);
    let has_bar_lines = std::cell::LazyCell::new(|| text.contains(['|', '｜']));
    for (_, line) in lines(&text[..text.floor_char_boundary(1 << 16)], 0) {
        let start: String = line.trim_start().chars().take(24).map(fold).collect();
        match start.as_bytes() {
            _ if start.starts_with("notation:") => return Ok(Format::Plain),
            [b'%', b'a', b'b', b'c', ..] => return Ok(Format::Abc),
            [b'X', b':', number @ ..] if number.trim_ascii().first().is_some_and(u8::is_ascii_digit) => abc_fields += 2,
            [b'K', b':', ..] if abc_fields > 0 || *has_bar_lines => return Ok(Format::Abc),
            [b'T' | b'M', b':', ..] => abc_fields += 1,
            [b'Q', b':' | b'0'..=b'9' | b'"', ..] => {
                fanqie |= line.contains([':', '：']) && !line.contains('=') || line.contains('|')
            }
            _ if start.starts_with("\\version") || start.starts_with("\\relative") => {
                return Err(Foreign::LilyPond.refusal());
            }
            _ => jianpu_ly = jianpu_ly || jianpu_ly::gives_itself_away(line),
        }
    }
    Ok(if fanqie {
        Format::Fanqie
    } else if abc_fields > 2 {
        Format::Abc
    } else if jianpu_ly {
        Format::JianpuLy
    } else {
        Format::Plain
    })
}
