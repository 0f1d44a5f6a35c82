//! MusicXML: partwise, timewise and compressed.

mod archive;
mod attributes;
mod markings;
mod marks;
mod melody;
mod note;
mod score;
mod voices;
mod xml;

pub(super) use archive::unpack;

use super::{
    lenders::{Holdings, Lenders},
    parts,
};
use crate::{Encoding, Message, Song, message::Words, song::Builder};

/// The encoding that an XML declaration names. Editors leave it behind when they save as UTF-8, so that comes first.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<Encoding> {
    /// Bytes that hold any declaration.
    const HEAD: usize = 100;
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]);
    let (_, value) = head.trim_start().strip_prefix("<?xml")?.split_once("encoding=")?;
    let declared: Encoding = value.split(['"', '\'']).nth(1)?.parse().ok()?;
    let is_believed =
        declared.0.is_ascii_compatible() && declared != Encoding::UTF_8 && std::str::from_utf8(bytes).is_err();
    is_believed.then_some(declared)
}

pub(super) fn read(part: Option<usize>, mut builder: Builder) -> Result<Song, Message> {
    let mut parts = score::read(&mut builder)?;
    let voices = voices::separate(&mut parts);
    let names: Vec<Words> = voices.iter().map(|voice| voice.label.clone()).collect();
    let likeliest = parts::likeliest(voices.iter().map(|voice| (parts[voice.part].name.as_str(), voice.has_lyrics)));
    let chosen = parts::choose_and_tell(part, &names, likeliest, &mut builder)?;
    let read = |index: usize, builder| melody::build(&parts, voices.get(index), builder);
    let mut builder = read(chosen, builder)?;
    // Chords belong to a part and not to a voice, so `melody` finds them.
    let holdings: Vec<Holdings> =
        voices.iter().map(|voice| Holdings { words: voice.has_lyrics, chords: false }).collect();
    Lenders { voices: &holdings, chosen, systems: &[] }.lend(&mut builder, read);
    builder.finish()
}
