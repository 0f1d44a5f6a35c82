//! Reads one picture, trying other sizes, ways up and light on dark until it reads well.

mod evidence;
mod pose;

use evidence::{SURE_ROW, bar_lines, clear_notes, is_barred};
use image::{GrayImage, RgbImage};
pub(crate) use pose::Pose;

use crate::{
    picture::ink::{brightness, grey, ink, is_light_on_dark, scaled},
    remark::Remark,
    rows::{self, BarKind, Curve, Found, Kind, Question, Row, Symbol, Zoom},
};

/// Pixels across a page at the first search. A page is 50 to 120 digit heights wide.
const FIRST_WIDTH: f32 = 700.0;
/// If that finds nothing: a close-up of a few bars, and a page with very small print.
const OTHER_ZOOMS: [f32; 2] = [0.4, 2.0];
/// No search takes in more pixels than this, which bounds its time and memory.
const MOST_SEARCHED: f32 = 8e6;
/// Digit heights in pixels at which the finder is at its best, and the one that is aimed for outside those.
const GOOD_SIZES: std::ops::Range<f32> = 5.8..14.5;
const BEST_SIZE: f32 = 8.5;
/// A page with larger digits than this is scaled down to the second size before it is read.
const LARGEST_READ: f32 = 19.0;
const READ_SIZE: f32 = 16.0;
/// A picture with fewer clear notes than this is jianpu only if they stand in bars.
const FEWEST_NOTES: usize = 4;
/// With no bar line, fewer different notes than this are a pattern or a column of letters.
const FEWEST_DEGREES: usize = 3;
/// With a smaller share of clear notes, what was read is of no use.
const LEAST_CLEAR_SHARE: f32 = 0.35;
/// With this many and this share, nothing else is worth trying.
const ENOUGH_NOTES: usize = 8;
const GOOD_SHARE: f32 = 0.75;
/// Rows with bar lines that show a picture to be jianpu, though its notes cannot be made out.
const FEWEST_BLURRED_ROWS: usize = 2;
/// The share of its width that staves must add up to, for a picture to be staff notation.
const STAFF_WIDTHS: f32 = 1.0;

/// A picture that has been read. Places are in its own pixels, once it is posed.
#[derive(Default)]
pub(crate) struct Page {
    pub pose: Pose,
    pub found: Found,
    /// The rows of each column, from the top.
    pub columns: Vec<Vec<Row>>,
    /// Keys and metres that stand by themselves.
    pub headings: Vec<Symbol>,
    /// A row runs off the left or the right of the picture.
    pub is_cut_off: bool,
    has_staves: bool,
    /// Its longest row reads better upside down. Many digits are other digits that way up.
    is_overturned: bool,
}

impl Page {
    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.columns.iter().flatten()
    }

    fn notes(&self) -> usize {
        self.rows().flat_map(Row::notes).count()
    }

    fn clear_notes(&self) -> usize {
        self.rows().map(clear_notes).sum()
    }

    fn clear_share(&self) -> f32 {
        self.clear_notes() as f32 / self.notes().max(1) as f32
    }

    fn reads_well(&self) -> bool {
        self.clear_notes() >= ENOUGH_NOTES && self.clear_share() >= GOOD_SHARE && !self.is_overturned
    }

    fn has_a_tune(&self) -> bool {
        let has = |digit: &u8| self.rows().flat_map(Row::notes).any(|note| note.kind == Kind::Digit(*digit));
        (1..=7).filter(has).count() >= FEWEST_DEGREES
    }

    fn merit(&self) -> f32 {
        self.clear_notes() as f32 * self.clear_share()
    }

    pub fn is_handwritten(&self) -> bool {
        let handwritten = self.rows().flat_map(Row::notes).map(|note| note.odds(Question::Handwritten)[1]);
        2.0 * handwritten.sum::<f32>() > self.notes() as f32
    }

    /// Why no song can be made of it, if that is so.
    pub fn refusal(&self) -> Option<Remark> {
        let barred_rows = self.rows().filter(|row| is_barred(row)).count();
        let has_bars = self.rows().any(|row| bar_lines(row).next().is_some());
        let is_song = match has_bars {
            true => self.clear_share() >= LEAST_CLEAR_SHARE && (self.clear_notes() >= FEWEST_NOTES || barred_rows > 0),
            false => self.reads_well() && self.has_a_tune(),
        };
        if is_song {
            None
        } else if self.has_staves {
            Some(Remark::StaffNotation)
        } else if has_bars && self.notes() >= ENOUGH_NOTES && self.is_handwritten() {
            Some(Remark::Handwritten)
        } else if barred_rows >= FEWEST_BLURRED_ROWS {
            Some(Remark::TooBlurred)
        } else {
            Some(Remark::NoJianpu)
        }
    }
}

/// Searches at about this zoom, and again if the digits turn out to be of an awkward size.
fn search(picture: &GrayImage, zoom: f32) -> Found {
    let largest = (MOST_SEARCHED / (picture.width() as f32 * picture.height() as f32)).sqrt();
    let at = |zoom: f32| {
        let small = scaled(picture, zoom);
        rows::find(&ink(brightness(&small))).scaled(Zoom::between(&small, picture))
    };
    let zoom = zoom.min(largest);
    let first = at(zoom);
    if first.rows.is_empty() || GOOD_SIZES.contains(&(first.size * zoom)) {
        return first;
    }
    at((BEST_SIZE / first.size).min(largest))
}

/// The picture at the size that the reader likes, if its digits are this high.
pub(crate) fn for_reading(picture: &GrayImage, size: f32) -> GrayImage {
    scaled(picture, if size > LARGEST_READ { READ_SIZE / size } else { 1.0 })
}

/// An ending's bracket is often printed too high for a row's strip, so the rows round a repeat sign are read again.
fn look_for_endings(column: &mut [Row], read: impl Fn(&Curve) -> Vec<Symbol>) {
    let repeats = |row: &Row| row.present().any(|symbol| symbol.kind == Kind::Bar(BarKind::RepeatEnd));
    for index in 0..column.len() {
        if !column[index.saturating_sub(1)..].iter().take(2 + index.min(1)).any(repeats) {
            continue;
        }
        let row = &mut column[index];
        for other in read(&row.curve.raised()).iter().filter(|symbol| symbol.is_there && symbol.is_note()) {
            let is_same = |symbol: &&mut Symbol| {
                symbol.is_note() && (symbol.place.x - other.place.x).abs() < row.curve.size / 4.0
            };
            row.symbols.iter_mut().filter(is_same).for_each(|note| note.take_ending(other));
        }
    }
}

fn attempt(picture: &GrayImage, pose: Pose, zoom: f32, progress: &mut dyn FnMut(f32)) -> Page {
    let width = picture.width() as f32;
    let found = search(picture, zoom);
    let staves = found.staves.iter().filter(|staff| staff.likelihood >= SURE_ROW);
    let has_staves = staves.map(|staff| staff.right() - staff.left()).sum::<f32>() > STAFF_WIDTHS * width;
    if found.rows.is_empty() {
        return Page { pose, found, has_staves, ..Page::default() };
    }
    let small = for_reading(picture, found.size);
    let read = |curve: &Curve| {
        let mut symbols = rows::read(&rows::strip(&small, &curve.scaled(Zoom::between(picture, &small))));
        symbols.iter_mut().for_each(|symbol| symbol.place = Zoom::between(&small, picture).apply(symbol.place));
        // Past the edge there is only the last column of pixels, drawn out.
        symbols.retain(|symbol| (0.0..width).contains(&symbol.place.x));
        symbols
    };
    let mut rows = Vec::new();
    for (index, curve) in found.rows.iter().enumerate() {
        progress((index + 1) as f32 / (found.rows.len() + 1) as f32);
        rows.push(Row { curve: curve.clone(), symbols: read(curve) });
    }
    evidence::sift(&mut rows, found.size);
    let is_heading =
        |symbol: &Symbol| symbol.is_there && matches!(symbol.kind, Kind::Key | Kind::BareKey | Kind::Metre);
    let headings = found.headings.iter().flat_map(read).filter(is_heading).collect();
    let is_cut_off = rows.iter().any(|row| evidence::runs_off(row, width));
    let is_overturned = rows.iter().max_by_key(|row| row.symbols.len()).is_some_and(|row| {
        let strip = rows::overturned_strip(&small, &row.curve.scaled(Zoom::between(picture, &small)));
        clear_notes(&Row { curve: row.curve.clone(), symbols: rows::read(&strip) }) > clear_notes(row)
    });
    let mut columns = rows::in_reading_order(rows, found.slope);
    columns.iter_mut().for_each(|column| look_for_endings(column, read));
    Page { pose, columns, found, headings, is_cut_off, has_staves, is_overturned }
}

/// The best of the attempts. `progress` is told what share of the rows has been read.
pub(crate) fn read(picture: &RgbImage, progress: &mut dyn FnMut(f32)) -> Page {
    let picture = grey(picture);
    let thumbnail = (FIRST_WIDTH / 2.0 / picture.width().min(picture.height()) as f32).min(1.0);
    let likeliest = Pose { quarter_turns: 0, is_inverted: is_light_on_dark(&brightness(&scaled(&picture, thumbnail))) };
    let mut try_as = |pose: Pose, zoom: f32| {
        let posed = pose.apply(&picture);
        attempt(&posed, pose, zoom * (FIRST_WIDTH / posed.width() as f32).min(1.0), progress)
    };
    let zooms = OTHER_ZOOMS.map(|zoom| (likeliest, zoom));
    let turns = [1, 3, 2].map(|quarter_turns| Pose { quarter_turns, ..likeliest });
    let poses = [Pose { is_inverted: !likeliest.is_inverted, ..likeliest }].into_iter().chain(turns);
    let mut best = try_as(likeliest, 1.0);
    for (pose, zoom) in zooms.into_iter().chain(poses.map(|pose| (pose, 1.0))) {
        if best.reads_well() {
            break;
        }
        let page = try_as(pose, zoom);
        let has_staves = best.has_staves || (page.has_staves && pose.quarter_turns == 0);
        if page.merit() > best.merit() {
            best = page;
        }
        best.has_staves = has_staves;
    }
    best
}
