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

use image::{GenericImageView, RgbImage, imageops};
use line::{Area, Line};
use marked::Label;
use reedout_segments::{Cell, Panel};
use search::{Read, Wanted};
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
    /// Where the digits are: x, y, width and height in pixels.
    pub region: Option<[u32; 4]>,
    /// How many digits are lit, not counting a minus. It decides about faint ones, and a display with another number is not sure.
    pub digits: Option<usize>,
}

/// One row of digits in a photo. It displays as its text, in which a dark digit between two others is a space.
#[derive(Clone, Debug)]
pub struct Readout {
    line: Line,
    bounds: [u32; 4],
    cells: Vec<Cell>,
    colons: Vec<bool>,
    doubt: Option<Doubt>,
}

/// Why a reading is not sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// Some digit or point is hard to see.
    Unclear,
    /// The photo's edge goes through a digit.
    Cut,
    /// It is no number, but would be one upside down or in a mirror.
    Turned,
    /// It has this many digits, and the framing another number.
    Digits(usize),
    /// The caller has rejected it.
    Rejected,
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
        self.doubt.is_none()
    }

    /// Why it is not sure.
    pub fn doubt(&self) -> Option<Doubt> {
        self.doubt
    }

    /// Makes it unsure, for a caller who knows that it cannot be right.
    pub fn reject(&mut self) {
        self.doubt.get_or_insert(Doubt::Rejected);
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

    /// Turns it clockwise by a quarter, for a camera that is mounted on its side or upside down.
    pub fn turn(&mut self) {
        self.0 = imageops::rotate90(&self.0);
    }

    /// Swaps its left and right, for a camera that gives a mirror image.
    pub fn mirror(&mut self) {
        imageops::flip_horizontal_in_place(&mut self.0);
    }

    /// Its displays, in reading order.
    ///
    /// # Errors
    /// If there are none, or the region lies outside the photo.
    pub fn displays(&self, framing: &Framing) -> Result<Vec<Readout>, Remark> {
        let (width, height) = self.0.dimensions();
        let region = framing.region.unwrap_or([0, 0, width, height]);
        if region[0] >= width || region[1] >= height {
            return Err(Remark::RegionOutside(width, height));
        }
        let Surroundings { pixels, left, top } = self.surroundings(region);
        let area = area([region[0] - left, region[1] - top, region[2], region[3]]);
        let mut readouts = Vec::new();
        for read in search::search(&Pyramid::new(&pixels), Wanted { area, digits: framing.digits }) {
            let [x, y] = read.line.middle;
            let line = Line { middle: [x + left as f32, y + top as f32], ..read.line };
            readouts.push(Readout {
                line,
                bounds: bounds(&line, width, height),
                doubt: doubt(&read, framing),
                cells: read.verdict.cells,
                colons: read.verdict.colons,
            });
        }
        if readouts.is_empty() { Err(Remark::NoDisplay) } else { Ok(in_reading_order(readouts)) }
    }

    /// A digit that the region's edge goes through is read whole, and so half the region's height is added all round.
    fn surroundings(&self, [x, y, width, height]: [u32; 4]) -> Surroundings<'_> {
        let margin = height / 2;
        let left = x.saturating_sub(margin);
        let top = y.saturating_sub(margin);
        let grown = |length: u32, before: u32| length.saturating_add(before).saturating_add(margin);
        let part = imageops::crop_imm(&self.0, left, top, grown(width, x - left), grown(height, y - top));
        let is_all = part.dimensions() == self.0.dimensions();
        Surroundings { pixels: if is_all { Cow::Borrowed(&self.0) } else { Cow::Owned(part.to_image()) }, left, top }
    }

    /// A PNG file of the photo, in which the region is outlined, and each display is outlined and labelled: green if it is
    /// sure, or else amber.
    pub fn marked_png(&self, readouts: &[Readout], framing: &Framing) -> Vec<u8> {
        picture::png(&self.marked(readouts, framing))
    }

    /// The same as a JPEG file.
    pub fn marked_jpeg(&self, readouts: &[Readout], framing: &Framing) -> Vec<u8> {
        picture::jpeg(&self.marked(readouts, framing))
    }

    fn marked(&self, readouts: &[Readout], framing: &Framing) -> RgbImage {
        let labels = readouts.iter().map(|readout| Label {
            line: readout.line,
            panel: Panel::new(&readout.cells).colons(&readout.colons),
            is_sure: readout.is_sure(),
        });
        marked::marked(&self.0, &labels.collect::<Vec<_>>(), framing.region.map(area)).unwrap_or_else(|| self.0.clone())
    }
}

/// A part of a photo, and where it starts.
struct Surroundings<'a> {
    pixels: Cow<'a, RgbImage>,
    left: u32,
    top: u32,
}

fn area(region: [u32; 4]) -> Area {
    let [x, y, width, height] = region.map(|length| length as f32);
    Area { top_left: [x, y], size: [width, height] }
}

fn doubt(read: &Read, framing: &Framing) -> Option<Doubt> {
    let digits = read.verdict.lit_digits();
    if read.is_cut {
        Some(Doubt::Cut)
    } else if read.verdict.may_be_turned() {
        Some(Doubt::Turned)
    } else if framing.digits.is_some_and(|expected| expected != digits) {
        Some(Doubt::Digits(digits))
    } else {
        (!read.verdict.is_sure()).then_some(Doubt::Unclear)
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
