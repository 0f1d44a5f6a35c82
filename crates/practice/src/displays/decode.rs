//! What pasted bytes show.

use reedout_segments::Language;
use serde::{Deserialize, Serialize};

use super::{face::Face, typed};
use crate::Report;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Question {
    bytes: String,
    wiring: String,
    radix: Option<u32>,
}

#[derive(Serialize)]
pub struct Decoded {
    frames: Vec<Frame>,
}

#[derive(Serialize)]
struct Frame {
    face: Face,
    /// If its header or its checksum is wrong.
    warning: Option<Report>,
}

impl Question {
    pub fn answer(&self, language: Language) -> Result<Decoded, Report> {
        let wiring = typed::wiring(&self.wiring, language)?.unwrap_or_default();
        let bytes = typed::bytes(&self.bytes, self.radix, language)?;
        let mut frames = Vec::new();
        for frame in wiring.frames(&bytes) {
            let cells = wiring.decode(frame).map_err(|error| Report::of_display(&error, language))?;
            let mismatch = wiring.as_frame().and_then(|wiring| wiring.mismatch(frame));
            let warning = mismatch.map(|mismatch| Report::of_display(&mismatch, language));
            frames.push(Frame { face: Face::of(&cells), warning });
        }
        Ok(Decoded { frames })
    }
}
