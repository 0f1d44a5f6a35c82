//! Telling which encoding a text was saved in.

use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

use crate::message::{Message, quote, words};

/// A character encoding, parsed from a name such as `gbk` or `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

/// Where a text was probably saved. A song has too few words to tell its encoding without that.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Region {
    /// Most songs that are not UTF-8 are in GBK or Big5, whatever language their owner's computer speaks.
    #[default]
    Chinese,
    Japanese,
    Korean,
    Anywhere,
}

impl Region {
    /// For a user with this language tag.
    pub fn of(locale: Option<&str>) -> Self {
        match locale.and_then(|tag| tag.split(['-', '_']).next()) {
            Some("ja") => Self::Japanese,
            Some("ko") => Self::Korean,
            _ => Self::Chinese,
        }
    }

    /// The detector knows a region by its top-level domain.
    fn domain(self) -> Option<&'static [u8]> {
        match self {
            // For Singapore it expects GBK and allows Big5. For China it takes all Big5 for GBK.
            Self::Chinese => Some(b"sg"),
            Self::Japanese => Some(b"jp"),
            Self::Korean => Some(b"kr"),
            Self::Anywhere => None,
        }
    }
}

impl Encoding {
    pub(crate) const UTF_8: Self = Self(UTF_8);

    /// Its standard name, such as `GBK`, which parses back to it.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// The one whose byte-order mark starts the bytes.
    pub(crate) fn marked(bytes: &[u8]) -> Option<Self> {
        encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| Self(encoding))
    }

    pub(crate) fn guess(bytes: &[u8], region: Region) -> Self {
        /// Bytes after the first that is not ASCII. More would only take longer.
        const SAMPLE: usize = 1 << 16;
        let end = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // The text may end in the middle of a character, and is still in that encoding.
        detector.feed(&bytes[..end], false);
        Self(detector.guess(region.domain(), Utf8Detection::Allow))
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
