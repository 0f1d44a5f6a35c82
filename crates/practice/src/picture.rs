//! A picture as a song that keeps its own pages, and mending what was misread.

use std::collections::BTreeMap;

use base64::{Engine as _, engine::general_purpose::STANDARD};
use reedout_harmonica::{Lang, Named};
use reedout_scan::{Layout, Mend, Progress, Remark, Scanner};
use serde::{Deserialize, Serialize};

use crate::{Engine, Report, SongRequest, request::language};

/// How to read pictures.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ScanRequest {
    /// The language of a refusal.
    #[serde(deserialize_with = "language")]
    pub lang: Lang,
    /// The bytes in each of the files, which come end to end.
    pub lengths: Vec<usize>,
    /// The pages that the song has already, whose text this one's is to follow.
    pub earlier: usize,
}

/// Pictures as a song.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scanned {
    /// Plain notation.
    pub text: String,
    /// What goes into [`SongRequest::layout`].
    pub layout: Layout,
    /// Each page of the layout, as a JPEG in base 64.
    pub pages: Vec<String>,
    /// Warnings and notices in each language, since the picture is not read again.
    pub remarks: BTreeMap<&'static str, Vec<Report>>,
}

/// A correction of a song that has a layout.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MendRequest {
    /// The song as it stands.
    pub song: SongRequest,
    /// What to change.
    pub mend: Mend,
}

/// A song after a correction.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mended {
    /// Its text.
    pub text: String,
    /// Its layout.
    pub layout: Layout,
}

impl ScanRequest {
    /// The most bytes that a host needs to take, in all files together.
    pub const MAX_BYTES: usize = 4 * reedout_scan::MAX_BYTES;

    /// Reads the files as the pages of one song. `progress` is told the share that is done.
    ///
    /// # Errors
    /// If one of them cannot be decoded, or none holds jianpu.
    pub fn scan(&self, mut files: &[u8], mut progress: impl FnMut(f32)) -> Result<Scanned, Report> {
        let mut scanner = Scanner::default();
        scanner.keeps_pages = true;
        scanner.earlier_pages = self.earlier;
        let count = self.lengths.len();
        for (done, &length) in self.lengths.iter().enumerate() {
            let file = files.split_off(..length).unwrap_or_default();
            let tell = |Progress { page, pages, share, .. }| {
                progress((done as f32 + (page as f32 - 1.0 + share) / pages as f32) / count as f32);
            };
            scanner.read(file, tell).map_err(|error| self.refusal(&error, done + 1))?;
        }
        let scan = scanner.finish().map_err(|error| Report::of_picture(&error, self.lang))?;
        let remarks = |lang| scan.warnings.iter().chain(&scan.notices).map(move |each| Report::of_picture(each, lang));
        Ok(Scanned {
            pages: scan.jpegs().map(|jpeg| STANDARD.encode(jpeg)).collect(),
            remarks: [Lang::English, Lang::Chinese].map(|lang| (lang.name(), remarks(lang).collect())).into(),
            text: scan.text,
            layout: scan.layout,
        })
    }

    fn refusal(&self, error: &Remark, file: usize) -> Report {
        let mut report = Report::of_picture(error, self.lang);
        if self.lengths.len() > 1 {
            let place =
                if self.lang == Lang::Chinese { format!("第 {file} 张：") } else { format!("picture {file}: ") };
            report.message.insert_str(0, &place);
        }
        report
    }
}

impl Engine {
    /// Corrects one note of a song that was read from a picture.
    ///
    /// # Errors
    /// If the song cannot be read, or no longer goes with its layout.
    pub fn mend(&self, MendRequest { song: request, mend }: &MendRequest) -> Result<Mended, Report> {
        let book = self.book(request)?;
        let song = book.song(1).map_err(|error| Report::of(&error, request.lang))?;
        let mut layout = request.layout.clone().unwrap_or_default();
        let text = layout.mend(&song, book.source().text(), mend);
        Ok(Mended { text: text.map_err(|error| Report::of_picture(&error, request.lang))?, layout })
    }
}
