//! Seven-segment displays in a photo.
//!
//! | Stage | Module | What it does |
//! |---|---|---|
//! | 1 | `finder` | One network marks the rows of digits, at every second size of the photo. |
//! | 2 | `reader` | Another says where the digits stand along each row, and how likely each segment is to be lit. |
//! | 3 | `verdict` | It chooses each digit's segments, and decides whether the row is sure. |
//! | 4 | `search` | It keeps the rows that are displays, each once. |

mod finder;
mod line;
mod marked;
mod reader;
mod search;
mod verdict;
mod view;

use std::{borrow::Cow, fmt};

use image::{RgbImage, imageops};
use line::Line;
use marked::Label;
use reedout_segments::{Cell, Panel};
use view::Pyramid;

use crate::{
    picture::{self, File},
    remark::Remark,
};

/// A photo that may have seven-segment displays in it.
///
/// ```
/// use reedout_scan::{Framing, Photo};
///
/// let photo = Photo::open(include_bytes!("../../tests/display.png"))?;
/// let displays = photo.displays(&Framing::default())?;
/// assert_eq!(displays[0].to_string(), "-4.2°C");
/// # Ok::<(), reedout_scan::Remark>(())
/// ```
pub struct Photo(RgbImage);

/// What is known beforehand, as it is of a camera that does not move.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Framing {
    /// Where to look: x, y, width and height in pixels.
    pub region: Option<[u32; 4]>,
    /// How many digits are lit. It decides about faint ones, and a display with another number is not sure.
    pub digits: Option<usize>,
}

/// One row of digits in a photo. It displays as its text, in which a dark digit between two others is a space.
#[derive(Clone, Debug)]
pub struct Readout {
    line: Line,
    bounds: [u32; 4],
    cells: Vec<Cell>,
    colons: Vec<bool>,
    is_sure: bool,
}

impl Readout {
    /// The lit segments of each digit from the left, also where they make no character. A colon is a point here.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Its x, y, width and height in the photo's pixels.
    pub fn bounds(&self) -> [u32; 4] {
        self.bounds
    }

    /// Whether every digit and point was plain to see.
    pub fn is_sure(&self) -> bool {
        self.is_sure
    }
}

impl fmt::Display for Readout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, &is_colon) in self.cells.iter().zip(&self.colons) {
            out.write_str(&cell.to_string().replace('.', if is_colon { ":" } else { "." }))?;
        }
        Ok(())
    }
}

impl Photo {
    /// From a PNG, JPEG, GIF, WebP or BMP file, or the first page of a PDF.
    ///
    /// # Errors
    /// If it is none of those, or is damaged or too large.
    pub fn open(file: &[u8]) -> Result<Self, Remark> {
        File::open(file)?.page(0).map(Self)
    }

    /// Its displays, in reading order.
    ///
    /// # Errors
    /// If there are none, or the region lies outside the photo.
    pub fn displays(&self, framing: &Framing) -> Result<Vec<Readout>, Remark> {
        let (width, height) = self.0.dimensions();
        let [left, top, ..] = framing.region.unwrap_or_default();
        let part = match framing.region {
            Some([x, y, width, height]) => Cow::Owned(imageops::crop_imm(&self.0, x, y, width, height).to_image()),
            None => Cow::Borrowed(&self.0),
        };
        if part.is_empty() {
            return Err(Remark::RegionOutside(width, height));
        }
        let mut readouts = Vec::new();
        for read in search::search(&Pyramid::new(&part), framing.digits) {
            let [x, y] = read.line.middle;
            let line = Line { middle: [x + left as f32, y + top as f32], ..read.line };
            let has_its_digits = framing.digits.is_none_or(|digits| digits == read.verdict.lit_digits());
            readouts.push(Readout {
                line,
                bounds: bounds(&line, width, height),
                is_sure: has_its_digits && read.verdict.is_sure(),
                cells: read.verdict.cells,
                colons: read.verdict.colons,
            });
        }
        if readouts.is_empty() { Err(Remark::NoDisplay) } else { Ok(in_reading_order(readouts)) }
    }

    /// A PNG file of the photo, in which each display is outlined and labelled: green if it is sure, or else amber.
    pub fn marked_png(&self, readouts: &[Readout]) -> Vec<u8> {
        picture::png(&self.marked(readouts))
    }

    /// The same as a JPEG file.
    pub fn marked_jpeg(&self, readouts: &[Readout]) -> Vec<u8> {
        picture::jpeg(&self.marked(readouts))
    }

    fn marked(&self, readouts: &[Readout]) -> RgbImage {
        let labels = readouts.iter().map(|Readout { line, cells, colons, is_sure, .. }| Label {
            line: *line,
            panel: Panel::new(cells).colons(colons),
            is_sure: *is_sure,
        });
        marked::marked(&self.0, &labels.collect::<Vec<_>>()).unwrap_or_else(|| self.0.clone())
    }
}

fn bounds(line: &Line, width: u32, height: u32) -> [u32; 4] {
    let corners = line.corners(0.0);
    let range = |axis: usize, limit: u32| {
        let places = corners.map(|corner| (corner[axis].round() as u32).min(limit));
        places.into_iter().min().unwrap_or_default()..places.into_iter().max().unwrap_or_default()
    };
    let across = range(0, width);
    let down = range(1, height);
    [across.start, down.start, across.end - across.start, down.end - down.start]
}

/// From the top, and from the left among those that stand side by side.
fn in_reading_order(mut rest: Vec<Readout>) -> Vec<Readout> {
    rest.sort_by(|a, b| a.line.middle[1].total_cmp(&b.line.middle[1]));
    let mut ordered = Vec::new();
    while let Some(highest) = rest.first().map(|first| first.line) {
        let is_beside =
            |other: &mut Readout| highest.down(other.line.middle) <= highest.height.max(other.line.height) * 0.7;
        let mut level: Vec<Readout> = rest.extract_if(.., is_beside).collect();
        level.sort_by_key(|readout| readout.bounds[0]);
        ordered.extend(level);
    }
    ordered
}
