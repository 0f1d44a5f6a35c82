//! Gathers the pages of one song.

use image::RgbImage;
use serde::Serialize;

use crate::{
    layout::{Layout, PageLayout, Place},
    page::{self, Page, Pose},
    picture::File,
    remark::{MAX_PAGES, Remark},
    rows::{Kind, Point, Symbol},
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
    /// Pages of the song that were read on an earlier occasion. With any, the text has no heading, and follows theirs.
    pub earlier_pages: usize,
    pages: usize,
    rows: Vec<Source>,
    symbols: Vec<Vec<Symbol>>,
    uprights: Vec<Upright>,
    stages: Vec<Stage>,
    warnings: Vec<Remark>,
    notices: Vec<Remark>,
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
        if self.earlier_pages.saturating_add(self.pages + pages) > MAX_PAGES {
            return Err(Remark::TooManyPages);
        }
        for index in 0..pages {
            let mut tell = |share| progress(Progress { page: index + 1, pages, share });
            tell(0.0);
            let picture = file.page(index)?;
            self.pages += 1;
            let number = self.earlier_pages + self.pages;
            let page = page::read(&picture, &mut tell);
            if self.keeps_stages {
                self.stages.extend(stages::draw(&page, &page.pose.apply(&picture), number));
            }
            match page.refusal() {
                None => self.add(&page, &picture, number),
                Some(cause) => self.warnings.push(Remark::LeftOut(number, Box::new(cause))),
            }
        }
        Ok(())
    }

    fn add(&mut self, page: &Page, picture: &RgbImage, number: usize) {
        if page.is_handwritten() && !self.warnings.contains(&Remark::Handwritten) {
            self.warnings.push(Remark::Handwritten);
        }
        self.warnings.extend(page.is_cut_off.then_some(Remark::CutOff(number)));
        self.notices.extend((page.columns.len() > 1).then_some(Remark::Columns(number)));
        let posed = self.keeps_pages.then(|| page.pose.apply(picture));
        for (index, column) in page.columns.iter().enumerate() {
            let span = upright::span(&page.columns, index);
            let headings: Vec<Symbol> =
                page.headings.iter().filter(|heading| span.contains(&heading.place.x)).cloned().collect();
            let rows = score::top_voice(column, &headings, self.rows.is_empty() && self.earlier_pages == 0);
            let opening = || rows.iter().take(1).flat_map(|row| row.present().take_while(|symbol| !symbol.is_note()));
            let is_sequel = self.earlier_pages > 0 || !self.rows.is_empty();
            let has_key = opening().any(|symbol| symbol.kind == Kind::Key);
            self.warnings.extend((is_sequel && has_key && index == 0).then_some(Remark::OwnHeading(number)));
            self.has_voices |= rows.len() < column.len();
            if let Some(posed) = &posed {
                self.uprights.push(Upright::new(posed, &rows, page.found.slope, span));
            }
            for row in rows {
                self.rows.push(Source {
                    page: number,
                    pose: page.pose,
                    picture_width: picture.width() as f32,
                    picture_height: picture.height() as f32,
                    digit_height: row.curve.size,
                });
                self.symbols.push(row.symbols);
            }
        }
    }

    /// Hands over the pictures of the stages that have been [kept](Self::keeps_stages), of pages that failed too.
    pub fn take_stages(&mut self) -> Vec<Stage> {
        std::mem::take(&mut self.stages)
    }

    /// Puts the song together.
    ///
    /// # Errors
    /// If no page holds jianpu. The remark says what the first one seems to be.
    pub fn finish(mut self) -> Result<Scan, Remark> {
        let score = score::score(std::mem::take(&mut self.symbols), self.earlier_pages > 0);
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
            notices: [self.notices, score.notices].concat(),
            layout,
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
    /// The straightened pages that [`layout`](Self::layout) describes, as JPEG files.
    pub fn jpegs(&self) -> impl Iterator<Item = Vec<u8>> {
        self.pictures.iter().map(crate::picture::jpeg)
    }
}
