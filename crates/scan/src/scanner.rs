//! Gathers the pages of one song.

use image::RgbImage;
use serde::Serialize;

use crate::{
    layout::{Layout, PageLayout, Place},
    page::{self, Page, Pose},
    picture::File,
    remark::{MAX_PAGES, Remark},
    rows::{Point, Symbol},
    score::{self, ReadNote},
    spelling::Spelling,
    stages::{self, Stage},
    upright::{self, Upright},
};

/// A page reads badly if this share of its notes is doubtful, and at least this many.
const BAD_SHARE: f32 = 0.08;
const FEWEST_BAD: usize = 3;
/// The width of a digit's box, in digit heights.
const DIGIT_WIDTH: f32 = 0.75;

/// Reads pictures one after another, as the pages of one song.
#[derive(Default)]
#[non_exhaustive]
pub struct Scanner {
    /// Keeps each page, straightened, so that the [`Scan`] has a layout and pictures and can have holes let in.
    pub keeps_pages: bool,
    /// Keeps a picture of each stage of the reading.
    pub keeps_stages: bool,
    pages: usize,
    rows: Vec<Source>,
    symbols: Vec<Vec<Symbol>>,
    uprights: Vec<Upright>,
    stages: Vec<Stage>,
    warnings: Vec<Remark>,
    has_voices: bool,
}

/// Where a row of the song came from.
struct Source {
    page: usize,
    pose: Pose,
    picture_width: f32,
    picture_height: f32,
    digit_height: f32,
}

/// How far the reading of one file has come.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// The file's page that is being read, from 1.
    pub page: usize,
    /// How many pages the file has.
    pub pages: usize,
    /// The share of that page's rows that is done. It starts again if the page has to be tried another way up.
    pub share: f32,
}

/// A note or a rest as it is printed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// Such as `#4'`, or `0` for a rest. It has an accidental only where one is printed.
    pub jianpu: String,
    /// Quarter notes, with its dots and dashes.
    pub beats: f64,
    /// From 1.
    pub page: usize,
    /// Its row of that page, from 1.
    pub row: usize,
    /// The x, y, width and height of its digit, in the picture's pixels.
    #[serde(rename = "box")]
    pub bounds: [u32; 4],
    /// Whether it should be checked against the picture.
    pub doubtful: bool,
}

/// A song that has been read.
#[non_exhaustive]
pub struct Scan {
    /// As plain notation.
    pub text: String,
    /// In the order of print.
    pub notes: Vec<Note>,
    /// What may have gone wrong.
    pub warnings: Vec<Remark>,
    /// What was assumed.
    pub notices: Vec<Remark>,
    /// Where the rows and notes are on the straightened pages, if those were kept.
    pub layout: Layout,
    /// Pictures of the stages, if they were kept.
    pub stages: Vec<Stage>,
    pub(crate) pictures: Vec<RgbImage>,
}

impl Scanner {
    /// Reads a picture, or each page of a PDF. A page that holds no jianpu is left out, with a warning.
    ///
    /// # Errors
    /// If the file cannot be decoded, or is over a limit.
    pub fn read(&mut self, file: &[u8], mut progress: impl FnMut(Progress)) -> Result<(), Remark> {
        let file = File::open(file)?;
        let pages = file.pages();
        if self.pages + pages > MAX_PAGES {
            return Err(Remark::TooManyPages);
        }
        for index in 0..pages {
            let mut tell = |share| progress(Progress { page: index + 1, pages, share });
            tell(0.0);
            let picture = file.page(index)?;
            self.pages += 1;
            match page::read(&picture, &mut tell) {
                Ok(page) => self.add(&page, &picture),
                Err(cause) => self.warnings.push(Remark::LeftOut(self.pages, Box::new(cause))),
            }
        }
        Ok(())
    }

    fn add(&mut self, page: &Page, picture: &RgbImage) {
        if page.is_handwritten() && !self.warnings.contains(&Remark::Handwritten) {
            self.warnings.push(Remark::Handwritten);
        }
        self.warnings.extend(page.is_cut_off.then_some(Remark::CutOff(self.pages)));
        let posed = (self.keeps_pages || self.keeps_stages).then(|| page.pose.apply(picture));
        if let Some(posed) = posed.as_ref().filter(|_| self.keeps_stages) {
            self.stages.extend(stages::draw(page, posed, self.pages));
        }
        for (index, column) in page.columns.iter().enumerate() {
            let span = upright::span(&page.columns, index);
            let headings: Vec<Symbol> =
                page.headings.iter().filter(|heading| span.contains(&heading.place.x)).cloned().collect();
            let rows = score::top_voice(column, &headings, self.rows.is_empty());
            self.has_voices |= rows.len() < column.len();
            if let Some(posed) = posed.as_ref().filter(|_| self.keeps_pages) {
                self.uprights.push(Upright::new(posed, &rows, page.found.slope, span));
            }
            for row in rows {
                self.rows.push(Source {
                    page: self.pages,
                    pose: page.pose,
                    picture_width: picture.width() as f32,
                    picture_height: picture.height() as f32,
                    digit_height: row.curve.size,
                });
                self.symbols.push(row.symbols);
            }
        }
    }

    /// Puts the song together.
    ///
    /// # Errors
    /// If no page holds jianpu. The remark says what the first one seems to be.
    pub fn finish(mut self) -> Result<Scan, Remark> {
        let score = score::score(std::mem::take(&mut self.symbols));
        if score.notes.is_empty() {
            let first = self.warnings.into_iter().next();
            return Err(if let Some(Remark::LeftOut(_, cause)) = first { *cause } else { Remark::NoJianpu });
        }
        let notes: Vec<Note> = score.notes.iter().map(|note| self.printed(note)).collect();
        for page in notes.chunk_by(|one, next| one.page == next.page) {
            let doubtful = page.iter().filter(|note| note.doubtful).count();
            if doubtful >= FEWEST_BAD && doubtful as f32 >= BAD_SHARE * page.len() as f32 {
                self.warnings.push(Remark::ReadsBadly(page[0].page));
            }
        }
        self.warnings.extend(self.has_voices.then_some(Remark::SeveralVoices));
        let layout = self.layout(&score.notes);
        Ok(Scan {
            text: score.text,
            notes,
            warnings: self.warnings,
            notices: Vec::from_iter((!score.has_key).then_some(Remark::NoKey)),
            layout,
            stages: self.stages,
            pictures: self.uprights.into_iter().map(|upright| upright.picture).collect(),
        })
    }

    fn printed(&self, note: &ReadNote) -> Note {
        let source = &self.rows[note.row];
        let half = Point { x: DIGIT_WIDTH * source.digit_height / 2.0, y: source.digit_height / 2.0 };
        let [one, other] = [-1.0, 1.0].map(|way| {
            let corner = Point { x: note.place.x + way * half.x, y: note.place.y + way * half.y };
            source.pose.undo(corner, source.picture_width, source.picture_height)
        });
        let bounds = [one.x.min(other.x), one.y.min(other.y), (one.x - other.x).abs(), (one.y - other.y).abs()];
        Note {
            jianpu: Spelling { accidental: note.sign.unwrap_or(0), ..note.spelling }.pitch(),
            beats: note.beats(),
            page: source.page,
            row: 1 + note.row - self.rows.partition_point(|other| other.page < source.page),
            bounds: bounds.map(|pixels| pixels.round() as u32),
            doubtful: note.is_doubtful(),
        }
    }

    fn layout(&self, notes: &[ReadNote]) -> Layout {
        let mut notes = notes.iter().peekable();
        let mut number = 0;
        let mut pages: Vec<PageLayout> = Vec::new();
        for upright in &self.uprights {
            let mut page = upright.layout.clone();
            for row in &mut page.rows {
                while let Some(note) = notes.next_if(|note| note.row == number) {
                    row.notes.push(Place { x: upright.x(note.place), doubtful: note.is_doubtful() });
                }
                number += 1;
            }
            pages.push(page);
        }
        Layout { pages }
    }
}

impl Scan {
    /// The text without the two lines of its heading, so that it can follow that of an earlier page.
    pub fn music(&self) -> &str {
        self.text.splitn(3, '\n').last().unwrap_or_default()
    }

    /// The straightened pages that [`layout`](Self::layout) describes, as JPEG files.
    pub fn jpegs(&self) -> impl Iterator<Item = Vec<u8>> {
        self.pictures.iter().map(crate::picture::jpeg)
    }
}
