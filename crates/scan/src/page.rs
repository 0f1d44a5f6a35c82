//! Reads one picture, trying other sizes, ways up and light on dark until it reads well.

use image::{GrayImage, ImageBuffer, Pixel, RgbImage, imageops};

use crate::{
    picture::ink::{brightness, grey, ink, is_light_on_dark, scaled},
    remark::Remark,
    rows::{self, Curve, Found, Kind, Point, Question, Row, Symbol},
};

/// Pixels across a page at the first search. A page is 50 to 120 digit heights wide.
const FIRST_WIDTH: f32 = 700.0;
/// If that finds nothing: a close-up of a few bars, and a page with very small print.
const OTHER_ZOOMS: [f32; 2] = [0.4, 2.0];
/// No search takes in more pixels than this, which bounds its time and memory.
const MOST_SEARCHED: f32 = 8e6;
/// Digit heights in pixels at which the finder is at its best, and the one that is aimed for outside those.
const GOOD_SIZES: std::ops::Range<f32> = 6.3..13.0;
const BEST_SIZE: f32 = 8.5;
/// A page with larger digits than this is scaled down to the second size before it is read.
const LARGEST_READ: f32 = 19.0;
const READ_SIZE: f32 = 16.0;
/// A note is clear if its pitch and length are both right with this probability.
const CLEAR: f32 = 0.8;
/// The least that a row holds: a last note and its bar line.
const LEAST_IN_A_ROW: f32 = 1.3;
/// The finder gives real rows over 0.9, and other lines seldom over 0.7.
const SURE_ROW: f32 = 0.8;
const USUAL_SIZES: std::ops::Range<f32> = 0.75..1.35;
/// A picture with fewer clear notes than this, or a smaller share of them, is not jianpu.
const FEWEST_NOTES: usize = 4;
const LEAST_CLEAR_SHARE: f32 = 0.35;
/// With this many and this share, nothing else is worth trying.
const ENOUGH_NOTES: usize = 8;
const GOOD_SHARE: f32 = 0.75;
/// Rows with bar lines that show a picture to be jianpu, though its notes cannot be made out.
const FEWEST_BLURRED_ROWS: usize = 2;
/// Digit heights from the middle of a row's first and last symbols to the picture's edges.
const LEAST_LEFT_MARGIN: f32 = 0.2;
const LEAST_RIGHT_MARGIN: f32 = 0.8;
/// The share of its width that staves must add up to, for a picture to be staff notation.
const STAFF_WIDTHS: f32 = 1.0;

/// What was done to a picture before it was read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pose {
    /// Clockwise.
    pub quarter_turns: u8,
    pub is_inverted: bool,
}

impl Pose {
    pub fn apply<P: Pixel<Subpixel = u8> + 'static>(
        self,
        picture: &ImageBuffer<P, Vec<u8>>,
    ) -> ImageBuffer<P, Vec<u8>> {
        let mut posed = match self.quarter_turns {
            1 => imageops::rotate90(picture),
            2 => imageops::rotate180(picture),
            3 => imageops::rotate270(picture),
            _ => picture.clone(),
        };
        if self.is_inverted {
            imageops::invert(&mut posed);
        }
        posed
    }

    /// Where a point of the posed picture is in the original, which has this width and height.
    pub fn undo(self, Point { x, y }: Point, width: f32, height: f32) -> Point {
        match self.quarter_turns {
            1 => Point { x: y, y: height - x },
            2 => Point { x: width - x, y: height - y },
            3 => Point { x: width - y, y: x },
            _ => Point { x, y },
        }
    }
}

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
    notes: usize,
    clear_notes: usize,
}

impl Page {
    fn clear_share(&self) -> f32 {
        self.clear_notes as f32 / self.notes.max(1) as f32
    }

    fn reads_well(&self) -> bool {
        self.clear_notes >= ENOUGH_NOTES && self.clear_share() >= GOOD_SHARE
    }

    fn merit(&self) -> f32 {
        self.clear_notes as f32 * self.clear_share()
    }

    pub fn is_handwritten(&self) -> bool {
        let notes = self.columns.iter().flatten().flat_map(Row::notes);
        2.0 * notes.map(|note| note.odds(Question::Handwritten)[1]).sum::<f32>() > self.notes as f32
    }
}

fn is_clear(note: &Symbol) -> bool {
    note.sureness_of_pitch() * note.sureness_of_length() >= CLEAR
}

/// What the two networks make of a line that may be a row of notes.
struct Evidence {
    /// The finder's.
    likelihood: f32,
    /// Its digits' height over the page's usual one.
    size: f32,
    /// The notes on it, where a dash or a bar line counts as half.
    worth: f32,
    clear_share: f32,
    has_sound: bool,
}

impl Evidence {
    fn of(row: &Row, usual_size: f32) -> Self {
        let worth = |symbol: &Symbol| match symbol.kind {
            Kind::Digit(_) => symbol.presence * symbol.sureness(Question::Kind),
            Kind::Dash | Kind::Bar(_) => symbol.presence / 2.0,
            _ => 0.0,
        };
        Self {
            likelihood: row.curve.likelihood,
            size: row.curve.size / usual_size,
            worth: row.present().map(worth).sum(),
            clear_share: row.notes().filter(|note| is_clear(note)).count() as f32 / row.notes().count().max(1) as f32,
            has_sound: row.present().any(|symbol| symbol.is_note() || symbol.kind == Kind::Dash),
        }
    }

    /// The finder is sure of a real row however blurred it is. One that it doubts has to read clearly, in the page's
    /// own size, which a watermark and the numbers of two endings do not.
    fn is_music(&self) -> bool {
        let reads_clearly = self.clear_share > 0.5 && USUAL_SIZES.contains(&self.size);
        self.has_sound && self.worth >= LEAST_IN_A_ROW && (self.likelihood >= SURE_ROW || reads_clearly)
    }
}

/// It has the look of music, whatever its notes are.
fn is_barred(row: &Row) -> bool {
    let sure_bars = row.present().filter(|symbol| matches!(symbol.kind, Kind::Bar(_)) && symbol.presence > CLEAR);
    row.curve.likelihood >= SURE_ROW && sure_bars.count() > 1
}

/// A picture that is cropped close still leaves a row's last bar line in, and its first digit whole.
fn runs_off(row: &Row, width: f32) -> bool {
    let is_open = row.present().last().is_some_and(|last| !matches!(last.kind, Kind::Bar(_)));
    let starts_on_note = row.present().next().is_some_and(Symbol::is_note);
    let size = row.curve.size;
    (is_open && width - row.right() < LEAST_RIGHT_MARGIN * size)
        || (starts_on_note && row.left() < LEAST_LEFT_MARGIN * size)
}

fn has_bar_line(row: &Row) -> bool {
    row.present().any(|symbol| matches!(symbol.kind, Kind::Bar(_)))
}

/// Searches at about this zoom, and again if the digits turn out to be of an awkward size.
fn search(picture: &GrayImage, zoom: f32) -> Found {
    let largest = (MOST_SEARCHED / (picture.width() as f32 * picture.height() as f32)).sqrt();
    let at = |zoom: f32| {
        let small = if zoom == 1.0 { brightness(picture) } else { brightness(&scaled(picture, zoom)) };
        let zoom = small.width as f32 / picture.width() as f32;
        rows::find(&ink(small)).scaled(zoom.recip())
    };
    let zoom = zoom.min(largest);
    let first = at(zoom);
    if first.rows.is_empty() || GOOD_SIZES.contains(&(first.size * zoom)) {
        return first;
    }
    at((BEST_SIZE / first.size).min(largest))
}

/// The picture at the size that the reader likes, and that zoom.
pub(crate) fn for_reading(picture: &GrayImage, size: f32) -> (GrayImage, f32) {
    let small = if size > LARGEST_READ { scaled(picture, READ_SIZE / size) } else { picture.clone() };
    let zoom = small.width() as f32 / picture.width() as f32;
    (small, zoom)
}

fn attempt(picture: &GrayImage, pose: Pose, zoom: f32, progress: &mut dyn FnMut(f32)) -> Page {
    let found = search(picture, zoom);
    if found.rows.is_empty() {
        return Page { pose, found, ..Page::default() };
    }
    let (small, zoom) = for_reading(picture, found.size);
    let read = |curve: &Curve| {
        let mut symbols = rows::read(&rows::strip(&small, &curve.scaled(zoom)));
        for Symbol { place, .. } in &mut symbols {
            *place = Point { x: place.x / zoom, y: place.y / zoom };
        }
        // Past the edge there is only the last column of pixels, drawn out.
        symbols.retain(|symbol| (0.0..picture.width() as f32).contains(&symbol.place.x));
        symbols
    };
    let mut rows = Vec::new();
    for (index, curve) in found.rows.iter().enumerate() {
        progress((index + 1) as f32 / (found.rows.len() + 1) as f32);
        let row = Row { curve: curve.clone(), symbols: read(curve) };
        rows.extend(Evidence::of(&row, found.size).is_music().then_some(row));
    }
    // Among rows that have bar lines, one with none is a title's number, a date or a row of holes.
    if 2 * rows.iter().filter(|row| has_bar_line(row)).count() >= rows.len() {
        rows.retain(has_bar_line);
    }
    let is_heading =
        |symbol: &Symbol| symbol.is_there && matches!(symbol.kind, Kind::Key | Kind::BareKey | Kind::Metre);
    let headings = found.headings.iter().flat_map(read).filter(is_heading).collect();
    let is_cut_off = rows.iter().any(|row| runs_off(row, picture.width() as f32));
    let columns = rows::in_reading_order(rows, found.slope);
    let notes = || columns.iter().flatten().flat_map(Row::notes);
    let clear_notes = notes().filter(|note| is_clear(note)).count();
    Page { pose, notes: notes().count(), clear_notes, found, columns, headings, is_cut_off }
}

/// `progress` is told what share of the rows has been read.
pub(crate) fn read(picture: &RgbImage, progress: &mut dyn FnMut(f32)) -> Result<Page, Remark> {
    let picture = grey(picture);
    let first_zoom = |picture: &GrayImage| (FIRST_WIDTH / picture.width() as f32).min(1.0);
    let thumbnail = (FIRST_WIDTH / 2.0 / picture.width().min(picture.height()) as f32).min(1.0);
    let likeliest = Pose { quarter_turns: 0, is_inverted: is_light_on_dark(&brightness(&scaled(&picture, thumbnail))) };
    let zooms = [1.0].into_iter().chain(OTHER_ZOOMS).map(|zoom| (likeliest, zoom));
    let turns = [1, 3, 2].map(|quarter_turns| Pose { quarter_turns, ..likeliest });
    let poses = [Pose { is_inverted: !likeliest.is_inverted, ..likeliest }].into_iter().chain(turns);

    let mut best = Page::default();
    let mut has_staves = false;
    for (pose, zoom) in zooms.chain(poses.map(|pose| (pose, 1.0))) {
        let posed = pose.apply(&picture);
        let page = attempt(&posed, pose, zoom * first_zoom(&posed), progress);
        let sure_staves = page.found.staves.iter().filter(|staff| staff.likelihood >= SURE_ROW);
        let staves: f32 = sure_staves.map(|staff| staff.right() - staff.left()).sum();
        has_staves |= pose.quarter_turns == 0 && staves > STAFF_WIDTHS * posed.width() as f32;
        if page.merit() > best.merit() {
            best = page;
        }
        if best.reads_well() {
            return Ok(best);
        }
    }
    match best.clear_notes >= FEWEST_NOTES && best.clear_share() >= LEAST_CLEAR_SHARE {
        true => Ok(best),
        false if has_staves => Err(Remark::StaffNotation),
        false if best.notes >= ENOUGH_NOTES && best.is_handwritten() => Err(Remark::Handwritten),
        false if best.columns.iter().flatten().filter(|row| is_barred(row)).count() >= FEWEST_BLURRED_ROWS => {
            Err(Remark::TooBlurred)
        }
        false => Err(Remark::NoJianpu),
    }
}
