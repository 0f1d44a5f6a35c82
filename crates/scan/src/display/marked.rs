//! A photo with what was read drawn on it.

use image::RgbImage;
use reedout_segments::Panel;
use tiny_skia::{FillRule, IntSize, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::line::{Line, Point};

const SURE_COLOUR: [u8; 3] = [60, 230, 100];
const UNSURE_COLOUR: [u8; 3] = [255, 176, 0];
/// A small picture is enlarged until it has about this many pixels, so that its labels can be read.
const LEAST_PIXELS: f32 = 200_000.0;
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
    /// Above its display.
    fn frame(&self) -> Option<Rect> {
        let corners = self.line.corners(OUTLINE_MARGIN * self.line.height);
        let left = corners.iter().map(|[x, _]| *x).fold(f32::MAX, f32::min).max(0.0);
        let bottom = corners.iter().map(|[_, y]| *y).fold(f32::MAX, f32::min);
        let height = LABEL_HEIGHT * self.line.height;
        let [panel_width, panel_height] = self.panel.size();
        Rect::from_xywh(left, bottom - height, height * panel_width / panel_height, height)
    }

    fn draw(&self, canvas: &mut Pixmap, onto_canvas: Transform) -> Option<()> {
        let colour = if self.is_sure { SURE_COLOUR } else { UNSURE_COLOUR };
        let outline = polygon(&self.line.corners(OUTLINE_MARGIN * self.line.height))?;
        let stroke = Stroke { width: OUTLINE_WIDTH * self.line.height, ..Stroke::default() };
        canvas.stroke_path(&outline, &paint(colour), &stroke, onto_canvas, None);
        let frame = self.frame()?;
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
pub(super) fn marked(photo: &RgbImage, labels: &[Label]) -> Option<RgbImage> {
    let zoom = (LEAST_PIXELS / photo.pixels().len() as f32).sqrt().ceil().max(1.0) as u32;
    let headroom = labels.iter().filter_map(Label::frame).map(|frame| -frame.top()).fold(0.0, f32::max).ceil() as u32;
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
    let onto_canvas = Transform::from_scale(zoom as f32, zoom as f32).pre_translate(0.0, headroom as f32);
    for label in labels {
        label.draw(&mut canvas, onto_canvas);
    }
    let colours = canvas.data().as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]);
    RgbImage::from_raw(size.width(), size.height(), colours.collect())
}
