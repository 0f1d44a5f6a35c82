//! MusicXML: partwise, timewise and compressed.

mod archive;
mod marks;
mod melody;
mod score;
mod xml;

pub(super) use archive::unpack;

use super::parts;
use crate::{Encoding, Message, Song, Source, song::Builder};

/// Decodes as the XML declaration says, unless the bytes are UTF-8 whatever it says.
pub(super) fn decode(bytes: Vec<u8>, asked: Option<Encoding>) -> Result<Source, Message> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]);
    let declared =
        head.split_once("encoding=").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1)?.parse::<Encoding>().ok());
    let declared = declared.filter(|declared| {
        declared.0.is_ascii_compatible() && declared.0 != encoding_rs::UTF_8 && std::str::from_utf8(&bytes).is_err()
    });
    Source::decode(bytes, asked.or(declared))
}

pub(super) fn read(part: Option<usize>, mut builder: Builder) -> Result<Song, Message> {
    let parts = score::read(&mut builder)?;
    let voices = melody::voices(&parts);
    let names: Vec<String> = voices.iter().map(|voice| voice.label.clone()).collect();
    let likeliest = parts::likeliest(voices.iter().map(|voice| (parts[voice.part].name.as_str(), voice.has_lyrics)));
    let chosen = parts::choose_and_tell(part, &names, likeliest, &mut builder)?;
    melody::build(&parts, voices.get(chosen), builder)
}
