//! A photo with what was read drawn on it.

use std::borrow::Cow;

use image::{RgbImage, imageops};
use reedout_segments::Panel;
use tiny_skia::{FillRule, IntSize, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::line::{Area, Line, Point};

const SURE_COLOUR: [u8; 3] = [60, 230, 100];
const UNSURE_COLOUR: [u8; 3] = [255, 176, 0];
const REGION_COLOUR: [u8; 3] = [70, 160, 255];
/// In widths of the photo.
const REGION_WIDTH: f32 = 0.004;
/// A small picture is enlarged until it has about this many pixels, so that its labels can be read.
const LEAST_PIXELS: f32 = 200_000.0;
/// A large one is shrunk to this at most, which is plenty to check a reading by, and spares a phone's memory.
const MOST_PIXELS: f32 = 4_000_000.0;
// In heights of a digit.
const OUTLINE_MARGIN: f32 = 0.2;
const OUTLINE_WIDTH: f32 = 0.06;
const LABEL_HEIGHT: f32 = 0.9;

pub(super) struct Label<'a> {
    pub line: Line,
    pub panel: Panel<'a>,
    pub is_sure: bool,
}

impl Label<'_> {
    /// What its outline takes up.
    fn extent(&self) -> Option<Rect> {
        Some(polygon(&self.line.corners(OUTLINE_MARGIN * self.line.height))?.bounds())
    }

    /// Above its display, or else beside or below it, so that it hides no other. If there is no such room, it is small.
    fn frame(&self, all: &[Label], photo: Area) -> Option<Rect> {
        let own = self.extent()?;
        let [panel_width, panel_height] = self.panel.size();
        let height = LABEL_HEIGHT * self.line.height;
        let width = height * panel_width / panel_height;
        let left = own.left().max(0.0);
        let corners =
            [[left, own.top() - height], [own.right(), own.top()], [left - width, own.top()], [left, own.bottom()]];
        let is_free = |frame: &Rect| {
            let inner = frame.inset(1.0, 1.0).unwrap_or(*frame);
            let is_in_view =
                [inner.left(), inner.right()].iter().all(|&x| photo.contains([x, inner.bottom().max(0.0)]));
            is_in_view && all.iter().filter_map(Label::extent).all(|other| other.intersect(&inner).is_none())
        };
        let small = Rect::from_xywh(left, own.top() - height / 3.0, width / 3.0, height / 3.0);
        corners.into_iter().filter_map(|[x, y]| Rect::from_xywh(x, y, width, height)).find(is_free).or(small)
    }

    fn draw(&self, frame: Rect, canvas: &mut Pixmap, onto_canvas: Transform) -> Option<()> {
        let colour = if self.is_sure { SURE_COLOUR } else { UNSURE_COLOUR };
        let outline = polygon(&self.line.corners(OUTLINE_MARGIN * self.line.height))?;
        let stroke = Stroke { width: OUTLINE_WIDTH * self.line.height, ..Stroke::default() };
        canvas.stroke_path(&outline, &paint(colour), &stroke, onto_canvas, None);
        canvas.fill_rect(frame, &paint(Panel::BACKGROUND), onto_canvas, None);
        let scale = frame.height() / self.panel.size()[1];
        let onto_frame = onto_canvas.pre_translate(frame.left(), frame.top()).pre_scale(scale, scale);
        for shape in self.panel.colour(colour).shapes() {
            canvas.fill_path(&polygon(shape.corners())?, &paint(shape.colour()), FillRule::Winding, onto_frame, None);
        }
        Some(())
    }
}

fn paint([red, green, blue]: [u8; 3]) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn polygon(corners: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for &[x, y] in corners {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path.close();
    path.finish()
}

/// The picture grows at the top if a label has no room there.
pub(super) fn marked(photo: &RgbImage, labels: &[Label], region: Option<Area>) -> Option<RgbImage> {
    let whole = Area { top_left: [0.0; 2], size: [photo.width() as f32, photo.height() as f32] };
    let frames: Vec<Rect> = labels.iter().map(|label| label.frame(labels, whole)).collect::<Option<_>>()?;
    let shrink = (photo.pixels().len() as f32 / MOST_PIXELS).sqrt().ceil() as u32;
    let photo = match shrink {
        0 | 1 => Cow::Borrowed(photo),
        _ => Cow::Owned(imageops::thumbnail(photo, photo.width().div_ceil(shrink), photo.height().div_ceil(shrink))),
    };
    let scale = 1.0 / shrink as f32;
    let zoom = (LEAST_PIXELS / photo.pixels().len() as f32).sqrt().ceil().max(1.0) as u32;
    let overhangs = frames.iter().map(|frame| -scale * frame.top());
    let headroom = overhangs.fold(0.0, f32::max).ceil() as u32;
    let size = IntSize::from_wh(zoom * photo.width(), zoom * (photo.height() + headroom))?;
    let mut pixels = Vec::with_capacity(4 * size.width() as usize * size.height() as usize);
    for y in 0..size.height() {
        for x in 0..size.width() {
            let row = (y / zoom).checked_sub(headroom);
            pixels.extend(row.map_or(Panel::BACKGROUND, |row| photo.get_pixel(x / zoom, row).0));
            pixels.push(u8::MAX);
        }
    }
    let mut canvas = Pixmap::from_vec(pixels, size)?;
    let onto_canvas =
        Transform::from_scale(zoom as f32, zoom as f32).pre_translate(0.0, headroom as f32).pre_scale(scale, scale);
    if let Some(Area { top_left: [x, y], size: [width, height] }) = region {
        let outline = PathBuilder::from_rect(Rect::from_xywh(x, y, width, height)?);
        let stroke = Stroke { width: REGION_WIDTH * whole.size[0], ..Stroke::default() };
        canvas.stroke_path(&outline, &paint(REGION_COLOUR), &stroke, onto_canvas, None);
    }
    for (label, frame) in labels.iter().zip(frames) {
        label.draw(frame, &mut canvas, onto_canvas);
    }
    let colours = canvas.data().as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]);
    RgbImage::from_raw(size.width(), size.height(), colours.collect())
}
