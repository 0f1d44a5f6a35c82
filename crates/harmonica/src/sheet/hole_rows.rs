//! Rows of holes alone, to be let into a score that someone else has printed.

use super::{
    heading::paragraph,
    legend::{Replaced, legend},
    marks::{Bounds, Ink, Mark, bounds_of},
    pages::Page,
    typeset::Typesetter,
};
use crate::Arrangement;

/// How the labels of a song are set.
#[derive(Clone, Copy)]
struct Form {
    /// Ems to a digit's height. At 2 a hole's number is nearly as large as a digit.
    size: f32,
    /// The breath stands over the hole, which takes little over half the width.
    is_stacked: bool,
}

/// The first that fits every row is taken, or else the last, staggered where it has to be.
const FORMS: [Form; 6] = [
    Form { size: 2.0, is_stacked: false },
    Form { size: 1.8, is_stacked: false },
    Form { size: 1.6, is_stacked: false },
    Form { size: 1.8, is_stacked: true },
    Form { size: 1.6, is_stacked: true },
    Form { size: 1.4, is_stacked: true },
];
/// Ems from a stacked breath down to its hole.
const STACK: f32 = 0.6;
/// Ems between two labels.
const GAP: f32 = 0.1;
/// The share of its width by which a label may be pushed aside, and still be plainly under its note.
const LARGEST_PUSH: f32 = 0.4;
/// Ems from one level of labels to the next, and to the first one's baseline.
const LEVEL: f32 = 0.86;
const BASELINE: f32 = 0.7;

/// A row of notes in a picture, for [`Sheet::hole_rows`](crate::Sheet::hole_rows). Lengths are in points.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HoleRow {
    /// The width of its page.
    pub width: f32,
    /// The height that is left empty over the holes, for the notes.
    pub above: f32,
    /// The height that is left empty under them, for the words.
    pub below: f32,
    /// The height of a digit.
    pub digit_height: f32,
    /// How far the middle of the digits is from the top of the page.
    pub digit_middle: f32,
    /// Each note's [`sheet_id`](crate::PlayedNote::sheet_id) and the x of its middle, from left to right.
    pub notes: Vec<(usize, f32)>,
}

struct Label {
    note: usize,
    /// About x = 0 and its baseline.
    marks: Vec<Mark>,
    width: f32,
    note_x: f32,
    x: f32,
    level: u8,
}

/// Moves a label's number under its sign, and its tint round both.
fn stack(marks: &mut [Mark], em: f32) {
    let [sign, number, rest @ ..] = marks else { return };
    for (mark, down) in [(&mut *sign, 0.0), (&mut *number, STACK * em)] {
        mark.shift([-(mark.bounds.left + mark.bounds.right) / 2.0, down]);
    }
    let both = sign.bounds.with(number.bounds).grown(GAP * em / 4.0);
    for tint in rest {
        tint.bounds = Bounds { top: tint.bounds.top, bottom: tint.bounds.bottom + STACK * em, ..both };
    }
}

fn labels(fitted: &Arrangement, row: &HoleRow, form: Form, setter: &mut Typesetter) -> Vec<Label> {
    setter.em = form.size * row.digit_height;
    let is_struck = |&&(note, _): &&(usize, f32)| fitted.song.notes.get(note).is_some_and(|note| note.is_struck());
    let label = |&(note, x): &(usize, f32)| {
        let mut marks = setter.hole_label(fitted.holes[note], fitted.replaced(note).is_some());
        if form.is_stacked {
            stack(&mut marks, setter.em);
        }
        Label { note, width: bounds_of(&marks).width() + GAP * setter.em, marks, note_x: x, x, level: 0 }
    };
    row.notes.iter().filter(is_struck).map(label).collect()
}

/// Pushes labels apart, both ways alike, and says whether each is still under its note.
fn push_apart(labels: &mut [Label], width: f32) -> bool {
    let mut edge = 0.0f32;
    let mut rightwards = Vec::new();
    for label in labels.iter() {
        edge = label.note_x.max(edge + label.width / 2.0) + label.width / 2.0;
        rightwards.push(edge - label.width / 2.0);
    }
    let mut edge = width;
    for (label, pushed) in labels.iter_mut().zip(rightwards).rev() {
        edge = label.note_x.min(edge - label.width / 2.0) - label.width / 2.0;
        label.x = (pushed + edge + label.width / 2.0) / 2.0;
    }
    // Half of a push to the left may be off the page.
    let mut edge = 0.0f32;
    for label in labels.iter_mut() {
        label.x = label.x.max(edge + label.width / 2.0);
        edge = label.x + label.width / 2.0;
    }
    labels.iter().all(|label| (label.x - label.note_x).abs() <= LARGEST_PUSH * label.width)
}

/// Puts each label back under its note, on the highest level where it is clear of the last.
fn stagger(labels: &mut [Label]) {
    let mut edges = [f32::MIN; 2];
    for label in labels {
        let level = edges.iter().position(|&edge| edge <= label.note_x - label.width / 2.0).unwrap_or(0);
        edges[level] = label.note_x + label.width / 2.0;
        label.x = label.note_x.max(label.width / 2.0);
        label.level = level as u8;
    }
}

fn page(fitted: &Arrangement, row: &HoleRow, form: Form, setter: &mut Typesetter) -> Page {
    let mut labels = labels(fitted, row, form, setter);
    let em = setter.em;
    let step = if form.is_stacked { LEVEL + STACK } else { LEVEL };
    if !push_apart(&mut labels, row.width) {
        stagger(&mut labels);
    }
    let levels = labels.iter().map(|label| label.level + 1).max().unwrap_or(0);
    let bottom = row.above + (f32::from(levels) * step + GAP) * em;
    let mut page = Page { size: [row.width, bottom + row.below], ..Page::default() };
    for Label { note, marks, width, note_x, x, level } in labels {
        let digit = Bounds::new(note_x, row.digit_middle, note_x, row.digit_middle).grown(0.55 * row.digit_height);
        let top = row.digit_middle - 1.2 * row.digit_height;
        page.notes.push((note, Bounds::new(x - width / 2.0, top, x + width / 2.0, bottom).with(digit)));
        let baseline = row.above + (BASELINE + f32::from(level) * step) * em;
        page.marks.extend(marks.into_iter().map(|mark| mark.moved([x, baseline])));
    }
    page
}

/// What the marks mean, and how the song was moved.
fn legend_page(fitted: &Arrangement, setter: &mut Typesetter) -> Page {
    let mut blocks = legend(fitted, Replaced::Above, setter);
    if let Some(remark) = fitted.explanation(setter.options.lang) {
        blocks.extend(paragraph(&remark, setter.sized(0.56).inked(Ink::Grey), 0.0, setter));
    }
    let mut marks = Vec::new();
    let mut y = 0.0;
    for block in blocks {
        let bounds = bounds_of(&block.marks);
        let by = [setter.margin, y + block.lead - bounds.top];
        marks.extend(block.marks.into_iter().map(|mark| mark.moved(by)));
        y += block.lead + bounds.height();
    }
    Page { size: [setter.page[0], y + 0.4 * setter.em], marks, ..Page::default() }
}

pub(super) fn pages(fitted: &Arrangement, rows: &[HoleRow], setter: &mut Typesetter) -> Vec<Page> {
    let mut pages = vec![legend_page(fitted, setter)];
    let mut fits = |form: &Form| rows.iter().all(|row| push_apart(&mut labels(fitted, row, *form, setter), row.width));
    let form = FORMS.into_iter().find(|form| fits(form)).unwrap_or(FORMS[FORMS.len() - 1]);
    pages.extend(rows.iter().map(|row| page(fitted, row, form, setter)));
    pages
}
