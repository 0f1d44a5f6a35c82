//! Straightens the user's page, and finds the gaps at which it can be cut.

use std::ops::Range;

use image::{Rgb, RgbImage, imageops};

use crate::{
    layout::{PageLayout, RowLayout},
    picture::{
        edges,
        ink::{Between, brightness, grey, ink, is_unevenly_lit, median, whiten},
    },
    rows::{Kind, Point, Question, Row, Zoom},
};

/// Pixels. Smaller digits are enlarged so that the holes under them are sharp, and larger ones only waste room.
const SMALLEST_DIGIT: f32 = 16.0;
const LARGEST_DIGIT: f32 = 24.0;
/// The most that a straightened page may have, in all and along a side, which is JPEG's limit.
const MOST_PIXELS: f32 = 24e6;
const LONGEST_SIDE: f32 = 60_000.0;
/// A page is left as it is if no row rises or falls by this many digit heights.
const LEVEL: f32 = 0.35;
/// Digit heights of a photo that are kept round its rows, for the title and more verses. The rest is mostly table.
const SIDE_MARGIN: f32 = 3.5;
const TOP_MARGIN: f32 = 20.0;
const BOTTOM_MARGIN: f32 = 40.0;
/// Digit heights under a row that may be its words.
const DEEPEST_WORDS: f32 = 14.0;
/// Digit heights over a row's middle between which its chords, arcs and endings stop.
const TOP: Range<f32> = 1.2..4.2;
/// Digit heights. A word that the border cuts is shorter, even where blur joins its letters.
const LONGEST_WORD: f32 = 15.0;
/// Ink fainter than this is paper.
const FAINT: f32 = 0.35;

/// The x's of the picture that belong to one column, which meet the next one's in the gutter.
pub(crate) fn span(columns: &[Vec<Row>], index: usize) -> Range<f32> {
    let gutter = |after: usize| {
        let right = columns[after].iter().map(Row::right).fold(f32::MIN, f32::max);
        (right + columns[after + 1].iter().map(Row::left).fold(f32::MAX, f32::min)) / 2.0
    };
    let left = index.checked_sub(1).map_or(f32::MIN, gutter);
    left..if index + 1 < columns.len() { gutter(index) } else { f32::MAX }
}

/// A turn about the picture's corner that makes the rows level on the whole.
#[derive(Clone, Copy)]
struct Turn {
    sine: f32,
    cosine: f32,
}

impl Turn {
    fn apply(self, Point { x, y }: Point) -> Point {
        Point { x: x * self.cosine + y * self.sine, y: y * self.cosine - x * self.sine }
    }

    fn undo(self, point: Point) -> Point {
        Self { sine: -self.sine, ..self }.apply(point)
    }
}

pub(crate) struct Upright {
    pub picture: RgbImage,
    /// With no notes yet, since those are known only when all pages have been read.
    pub layout: PageLayout,
    turn: Turn,
    /// The point of the turned picture that is this one's corner.
    corner: Point,
    zoom: f32,
}

impl Upright {
    /// `rows` are one or more, from the top.
    pub fn new(posed: &RgbImage, rows: &[Row], slope: f32, span: Range<f32>) -> Self {
        let size = median(rows.iter().map(|row| row.curve.size));
        let is_level = rows.iter().all(|row| {
            [row.left(), row.right()].iter().all(|&x| (row.curve.y(x) - row.curve.middle().y).abs() < LEVEL * size)
        });
        let is_photo = !is_level || is_unevenly_lit(posed);
        let (sine, cosine) = if is_level { (0.0, 1.0) } else { slope.atan().sin_cos() };
        let turn = Turn { sine, cosine };
        let height = |row: &Row| turn.apply(row.curve.middle()).y;
        let mut corner = Point { x: span.start.max(0.0), y: 0.0 };
        let mut end = Point { x: span.end.min(posed.width() as f32), y: posed.height() as f32 };
        if is_photo {
            let across = || rows.iter().flat_map(Row::present).map(|symbol| turn.apply(symbol.place).x);
            corner.x = across().fold(f32::MAX, f32::min) - SIDE_MARGIN * size;
            end.x = across().fold(f32::MIN, f32::max) + SIDE_MARGIN * size;
            let edge = |y: f32| turn.apply(Point { x: rows[0].curve.middle().x, y }).y;
            corner.y = (height(&rows[0]) - TOP_MARGIN * size).max(edge(0.0));
            end.y = (height(&rows[rows.len() - 1]) + BOTTOM_MARGIN * size).min(edge(posed.height() as f32));
        }
        let extent = Point { x: (end.x - corner.x).max(1.0), y: (end.y - corner.y).max(1.0) };
        let zoom = if size < SMALLEST_DIGIT { (SMALLEST_DIGIT / size).ceil() } else { (LARGEST_DIGIT / size).min(1.0) };
        let zoom = zoom.min((MOST_PIXELS / (extent.x * extent.y)).sqrt()).min(LONGEST_SIDE / extent.x.max(extent.y));
        let picture = RgbImage::new((extent.x * zoom).ceil() as u32, (extent.y * zoom).ceil() as u32);
        let mut upright = Self { picture, layout: PageLayout::default(), turn, corner, zoom };
        upright.paint(posed, if is_level { &[] } else { rows });
        if is_photo {
            whiten(&mut upright.picture);
        }
        upright.lay_out(rows);
        if is_photo {
            upright.rub_out_edges();
        }
        upright
    }

    pub fn x(&self, place: Point) -> f32 {
        (self.turn.apply(place).x - self.corner.x) * self.zoom
    }

    /// Draws the page so that each of the rows is straight, and what lies between two is stretched evenly.
    fn paint(&mut self, posed: &RgbImage, rows: &[Row]) {
        // Sampling alone would drop thin lines from a page that shrinks by much.
        let shrink = if self.zoom < 0.7 { self.zoom } else { 1.0 };
        let side = |pixels: u32| ((pixels as f32 * shrink) as u32).max(1);
        let small = (shrink < 1.0).then(|| imageops::thumbnail(posed, side(posed.width()), side(posed.height())));
        let source = small.as_ref().unwrap_or(posed);
        let shrink = Zoom::between(posed, source);
        let turn = self.turn;
        let heights: Vec<f32> = rows.iter().map(|row| turn.apply(row.curve.middle()).y).collect();
        let turned = |pixel: u32, corner: f32| corner + (pixel as f32 + 0.5) / self.zoom;
        let sags: Vec<Vec<f32>> = (rows.iter().zip(&heights))
            .map(|(row, &y)| {
                let sag = |column| {
                    let x = turn.undo(Point { x: turned(column, self.corner.x), y }).x;
                    let x = x.clamp(row.curve.left(), row.curve.right());
                    turn.apply(Point { x, y: row.curve.y(x) }).y - y
                };
                (0..self.picture.width()).map(sag).collect()
            })
            .collect();
        for (line, pixels) in self.picture.enumerate_rows_mut() {
            let y = turned(line, self.corner.y);
            let next = heights.partition_point(|&height| height <= y);
            let between = next.checked_sub(1).zip(heights.get(next));
            let share = between.map_or(0.0, |(last, height)| (y - heights[last]) / (height - heights[last]));
            let rows = (!rows.is_empty()).then(|| Between::new(next as f32 - 0.5 + share, rows.len()));
            for (column, _, pixel) in pixels {
                let sag = rows.map_or(0.0, |rows| rows.mix(|row| sags[row][column as usize]));
                let from = shrink.apply(turn.undo(Point { x: turned(column, self.corner.x), y: y + sag }));
                let across = Between::new(from.x, source.width() as usize);
                let down = Between::new(from.y, source.height() as usize);
                let at = |x: usize, y: usize, channel: usize| f32::from(source.get_pixel(x as u32, y as u32)[channel]);
                *pixel = Rgb([0, 1, 2].map(|channel| (down.mix(|y| across.mix(|x| at(x, y, channel))) + 0.5) as u8));
            }
        }
    }

    fn rub_out_edges(&mut self) {
        let rows = &self.layout.rows;
        let (first, last) = (&rows[0], &rows[rows.len() - 1]);
        let across = first.left + first.size..rows.iter().map(|row| row.right - row.size).fold(0.0, f32::max);
        edges::rub_out(&mut self.picture, &[across, first.top..last.cut + 3.0 * last.size], LONGEST_WORD * first.size);
    }

    fn lay_out(&mut self, rows: &[Row]) {
        let (width, height) = self.picture.dimensions();
        let size = median(rows.iter().map(|row| row.curve.size)) * self.zoom;
        let across = || rows.iter().flat_map(Row::present).map(|symbol| self.x(symbol.place));
        let left = (across().fold(f32::MAX, f32::min) - 1.5 * size).clamp(0.0, width as f32);
        let right = (across().fold(f32::MIN, f32::max) + 1.5 * size).clamp(left, width as f32);
        let profile = Profile::of(&self.picture, left as usize..right as usize);
        let mut laid: Vec<RowLayout> = Vec::new();
        for row in rows {
            let middle = (self.turn.apply(row.curve.middle()).y - self.corner.y) * self.zoom;
            let last_cut = laid.last().map_or(0.0, |last| last.cut);
            let top = profile.widest_gap(middle - TOP.end * size..middle - TOP.start * size).max(last_cut);
            if let Some(last) = laid.last_mut() {
                last.bottom = last.bottom.min(top);
            }
            let lowest = middle + depth(row) * size;
            let cut = profile.lightest(lowest..lowest + size, size).max(top);
            let bottom = profile.end_of_words(cut, size);
            let is_bar = |kind| matches!(kind, Kind::Bar(_));
            let bars = row.present().filter(|symbol| is_bar(symbol.kind)).map(|symbol| self.x(symbol.place)).collect();
            let end = row.present().map(|symbol| self.x(symbol.place) + 1.5 * size).fold(left, f32::max).min(right);
            laid.push(RowLayout { size, left, right: end, top, middle, cut, bottom, bars, notes: Vec::new() });
        }
        self.layout = PageLayout { width, height, rows: laid };
    }
}

/// Digit heights from a row's middle that its underlines and dots reach at the least.
fn depth(row: &Row) -> f32 {
    let low_dots = |octave: usize| 2usize.saturating_sub(octave) as f32;
    let depths =
        row.notes().map(|note| 0.2 * f32::from(note.underlines) + 0.3 * low_dots(note.answer(Question::Octave)));
    0.6 + depths.fold(0.0, f32::max)
}

/// How many pixels of ink each line of pixels has.
struct Profile(Vec<f32>);

impl Profile {
    fn of(picture: &RgbImage, columns: Range<usize>) -> Self {
        let ink = ink(brightness(&grey(picture)));
        let count = |line: &[f32]| line[columns.clone()].iter().filter(|&&value| value > FAINT).count() as f32;
        Self(ink.values.chunks_exact(ink.width).map(count).collect())
    }

    fn lines(&self, range: Range<f32>) -> Range<usize> {
        let line = |y: f32| (y as usize).min(self.0.len());
        line(range.start)..line(range.end).max(line(range.start))
    }

    /// The first line with the least ink round it, so that the gap between two underlines is not taken.
    fn lightest(&self, range: Range<f32>, size: f32) -> f32 {
        let round =
            |line: &usize| self.0[self.lines(*line as f32 - size / 8.0..*line as f32 + size / 8.0)].iter().sum::<f32>();
        let lines = self.lines(range);
        lines.clone().min_by(|one, other| round(one).total_cmp(&round(other))).unwrap_or(lines.start) as f32
    }

    /// Near the lower end of the longest run of lines that have the least ink.
    fn widest_gap(&self, range: Range<f32>) -> f32 {
        let lines = self.lines(range);
        let least = self.0[lines.clone()].iter().copied().fold(f32::MAX, f32::min);
        let mut run = 0;
        let runs = lines.clone().map(|line| {
            run = if self.0[line] <= least + 1.0 { run + 1 } else { 0 };
            (run, line)
        });
        runs.max().map_or(lines.start, |(run, last)| last - run / 3) as f32
    }

    /// Just under the last ink before a blank of two digits' height.
    fn end_of_words(&self, cut: f32, size: f32) -> f32 {
        let mut end = cut;
        for line in self.lines(cut..cut + DEEPEST_WORDS * size) {
            if line as f32 - end > 2.0 * size {
                break;
            }
            end = if self.0[line] > 1.0 { line as f32 } else { end };
        }
        (end + size / 4.0).min(self.0.len() as f32).floor().max(cut)
    }
}
