//! Naming the files that are not songs, each with what to do instead.

use crate::{
    Lang, Remedy,
    message::{Hint, Message, Words, words},
};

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
    /// The kind of file that starts with these bytes, if it is one of them.
    pub fn signed(bytes: &[u8]) -> Option<Self> {
        // A text may start with BM too, but has no zeros in it.
        if has_at(bytes, 0, b"BM") && has_at(bytes, 6, &[0; 4]) {
            return Some(Self::Picture);
        }
        let found = SIGNATURES.iter().find(|(offset, signature, _)| has_at(bytes, *offset, signature));
        found.map(|(.., foreign)| *foreign)
    }

    pub fn refusal(self) -> Message {
        let scan = words!("scan it first, to turn it into plain notation", "请先识别它，把它转成简谱文本");
        let copy = words!("copy the numbers into a plain text file", "请把其中的简谱复制到纯文本文件");
        let (what, hint): (Words, _) = match self {
            Self::Picture => (words!("a picture", "图片"), scan),
            Self::Pdf => (words!("a PDF", " PDF 文件"), scan),
            Self::Recording => {
                (words!("a recording", "录音"), words!("open the song's score instead", "请改为打开这首曲子的曲谱"))
            }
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
                words!(
                    "songs are jianpu text, ABC, MusicXML or MIDI; if this is text, save it as UTF-8",
                    "可以读取简谱文本、ABC、MusicXML 和 MIDI；如果这是文本，请另存为 UTF-8"
                ),
            ),
        };
        let remedy = match self {
            Self::Picture | Self::Pdf => Some(Remedy::Scan),
            Self::Recording => Some(Remedy::Listen),
            Self::Binary => Some(Remedy::ChooseEncoding),
            _ => None,
        };
        let english = what.get(Lang::English);
        let chinese = what.get(Lang::Chinese);
        Message::new(
            "not-a-song",
            words!("this is {english}, not a song that we can read", "这是{chinese}，不是可以读取的曲谱"),
        )
        .with_hint(Hint { words: hint, remedy })
    }
}

/// Signatures, each with its offset.
const SIGNATURES: &[(usize, &[u8], Foreign)] = &[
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
    (0, b"\x1A\x45\xDF\xA3", Foreign::Recording),
    (0, b"\xFF\xF1", Foreign::Recording),
    (0, b"caff\0\x01", Foreign::Recording),
    (0, b"#!AMR", Foreign::Recording),
    (1, b"#!SILK", Foreign::Recording),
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

pub(super) fn has_at(bytes: &[u8], offset: usize, signature: &[u8]) -> bool {
    bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature))
}
