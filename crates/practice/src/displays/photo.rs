//! The displays in a photo.

use base64::{Engine as _, engine::general_purpose::STANDARD};
use reedout_scan::{Framing, Photo, Remark};
use serde::Serialize;

use super::face::Face;

#[derive(Serialize)]
pub struct Seen {
    displays: Vec<Display>,
    /// The photo with what was read drawn on it, as a JPEG in base 64.
    marked: String,
}

#[derive(Serialize)]
struct Display {
    face: Face,
    sure: bool,
}

pub fn read(file: &[u8]) -> Result<Seen, Remark> {
    let photo = Photo::open(file)?;
    let framing = Framing::default();
    let readouts = photo.displays(&framing)?;
    let displays = readouts.iter().map(|readout| Display {
        face: Face::with_text(readout.cells(), readout.to_string()),
        sure: readout.is_sure(),
    });
    Ok(Seen { displays: displays.collect(), marked: STANDARD.encode(photo.marked_jpeg(&readouts, &framing)) })
}
