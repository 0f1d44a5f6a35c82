//! The score inside an `.mxl` file.

use std::io::{Cursor, Read};

use quick_xml::escape;
use zip::ZipArchive;

use crate::{
    message::{Message, words},
    read::foreign::Foreign,
};

const MAX_UNPACKED: u64 = 256 << 20;
const MAX_LISTING: u64 = 1 << 20;

pub(crate) fn unpack(bytes: &[u8]) -> Result<Vec<u8>, Message> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let names: Vec<String> = (0..archive.len())
        .filter_map(|index| Some(archive.by_index_raw(index).ok()?.name().ok()?.into_owned()))
        .collect();
    let listing = match names.iter().find(|name| name.replace('\\', "/") == "META-INF/container.xml") {
        Some(name) => Some(entry(&mut archive, name, MAX_LISTING)?),
        None => None,
    };
    let listed = listing.as_deref().and_then(listed);
    let listed = names.iter().find(|name| Some(*name) == listed.as_ref());
    if let Some(foreign) = foreign(&names).filter(|_| !listed.is_some_and(|name| is_score(name))) {
        return Err(foreign.refusal());
    }
    let scores: Vec<&String> = names.iter().filter(|name| is_score(name)).collect();
    let name = match (listed, &scores[..]) {
        (Some(name), _) | (None, &[name]) => name,
        (None, &[name, ..]) if listing.is_some() => name,
        (None, _) => return Err(Foreign::Archive.refusal()),
    };
    entry(&mut archive, name, MAX_UNPACKED)
}

/// The program whose own zipped format has files of these names.
fn foreign(names: &[String]) -> Option<Foreign> {
    names.iter().find_map(|name| match name.as_str() {
        name if name.ends_with(".mscx") => Some(Foreign::Score("MuseScore")),
        "Content/score.gpif" | "score.gpif" => Some(Foreign::Score("Guitar Pro")),
        "score.dat" => Some(Foreign::Score("Finale")),
        "[Content_Types].xml" | "META-INF/manifest.xml" => Some(Foreign::Document),
        _ => None,
    })
}

/// The first file that the container lists, which the standard says is the score.
fn listed(listing: &[u8]) -> Option<String> {
    let listing = String::from_utf8_lossy(listing);
    let (_, rest) = listing.split_once("full-path")?;
    let quoted = rest.trim_start_matches(|character: char| character == '=' || character.is_whitespace());
    let quote = quoted.chars().next()?;
    let path = quoted.split(quote).nth(1)?;
    Some(escape::unescape(path).ok()?.trim_start_matches(['.', '/']).to_owned())
}

fn is_score(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_listing_or_litter = name.contains("meta-inf") || name.starts_with("__macosx");
    !is_listing_or_litter && (name.ends_with(".xml") || name.ends_with(".musicxml"))
}

fn entry(archive: &mut ZipArchive<Cursor<&[u8]>>, name: &str, limit: u64) -> Result<Vec<u8>, Message> {
    let file = archive.by_name(name).map_err(damaged)?;
    let mut bytes = Vec::new();
    // The size that an archive declares may be a lie.
    if file.size() <= limit {
        bytes.reserve_exact(file.size() as usize);
        file.take(limit + 1).read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() as u64 <= limit {
            return Ok(bytes);
        }
    }
    let limit = limit >> 20;
    Err(Message::new(
        "too-big",
        words!("unpacked, the file is over the limit of {limit} MiB", "解压后超过了 {limit} MiB 的上限"),
    )
    .with_hint(words!("export only the melody's part", "请只导出旋律声部")))
}

fn damaged(error: impl std::fmt::Display) -> Message {
    Message::new("damaged", words!("this compressed file is damaged or cut off: {error}", "这个压缩文件已损坏或不完整"))
        .with_hint(words!("download or export it again", "请重新下载或导出"))
}
