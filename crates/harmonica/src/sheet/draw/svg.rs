//! A page as an SVG. Glyphs are outlines, with the words laid invisibly over them to be found and copied.

use std::{collections::BTreeMap, ops::Range};

use quick_xml::escape::escape;

use super::{glyphs, outline};
use crate::{
    Fonts, Geometry, GlyphOutline, NoteBox, PageGeometry,
    sheet::{
        fonts::Glyph,
        marks::{Ink, Shape, Step},
        pages::Page,
    },
};

/// To two places. Going through an integer is several times as fast as formatting a float.
fn push_length(out: &mut String, length: f32) {
    let hundredths = (length * 100.0).round() as i64;
    let digit = |value: u64| char::from(b'0' + (value % 10) as u8);
    let size = hundredths.unsigned_abs();
    out.extend([if hundredths < 0 { "-" } else { "" }, itoa::Buffer::new().format(size / 100)]);
    out.extend(['.', digit(size / 10), digit(size)]);
}

fn short(length: f32) -> String {
    let mut text = String::with_capacity(8);
    push_length(&mut text, length);
    text
}

fn push_steps(out: &mut String, steps: &[Step]) {
    for step in steps {
        out.push(match step {
            Step::Move(_) => 'M',
            Step::Line(_) => 'L',
            Step::Curve(_) => 'C',
            Step::Close => 'Z',
        });
        for &length in step.points().as_flattened() {
            push_length(out, length);
            out.push(' ');
        }
    }
}

const OPENING: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\"";

/// The glyphs that have been referred to, by face and id.
type Used = BTreeMap<(usize, u32), Glyph>;

pub(in crate::sheet) fn svg(page: &Page, title: &str, fonts: &Fonts) -> String {
    let mut used = Used::new();
    let mut out = opening(page);
    out.extend(["<title>", &escape(title), "</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"]);
    push_note_boxes(&mut out, page);
    push_marks(&mut out, page, fonts, &mut used);
    out + &definitions(used, fonts) + "</svg>\n"
}

pub(in crate::sheet) fn inline_svgs(pages: &[Page], fonts: &Fonts) -> (String, Vec<String>) {
    let mut used = Used::new();
    let inline = |page| {
        let mut out = opening(page);
        push_note_boxes(&mut out, page);
        push_marks(&mut out, page, fonts, &mut used);
        out + "</svg>"
    };
    let pages = pages.iter().map(inline).collect();
    (format!("{OPENING} width=\"0\" height=\"0\">{}</svg>", definitions(used, fonts)), pages)
}

pub(in crate::sheet) fn geometry(pages: &[Page], drawn: Range<usize>, fonts: &Fonts) -> Geometry {
    let mut used = Used::new();
    let measure = |(index, page)| {
        let mut svg = String::new();
        if drawn.contains(&index) {
            svg = opening(page);
            push_marks(&mut svg, page, fonts, &mut used);
            svg += "</svg>";
        }
        let [width, height] = page.size;
        PageGeometry { width, height, svg, notes: note_boxes(page).collect() }
    };
    let pages = pages.iter().enumerate().map(measure).collect();
    Geometry { glyphs: outlines(used, fonts).collect(), pages }
}

fn opening(page: &Page) -> String {
    let [width, height] = page.size.map(short);
    format!("{OPENING} width=\"{width}pt\" height=\"{height}pt\" viewBox=\"0 0 {width} {height}\">\n")
}

fn note_boxes(page: &Page) -> impl Iterator<Item = NoteBox> {
    page.notes.iter().map(|&(id, bounds)| NoteBox {
        id,
        x: bounds.left,
        y: bounds.top,
        width: bounds.width(),
        height: bounds.height(),
    })
}

fn push_note_boxes(out: &mut String, page: &Page) {
    for NoteBox { id, x, y, width, height } in note_boxes(page) {
        let [x, y, width, height] = [x, y, width, height].map(short);
        *out += &format!(
            "<rect data-note=\"{id}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"4\" fill=\"none\"/>\n"
        );
    }
}

fn push_marks(out: &mut String, page: &Page, fonts: &Fonts, used: &mut Used) {
    let mut words = String::new();
    for ink in Ink::ALL.into_iter().filter(|&ink| page.marks.iter().any(|mark| mark.ink == ink)) {
        let [red, green, blue] = ink.rgb();
        let name = ink.name();
        let mut filled = String::new();
        *out += &format!("<g class=\"{name}\" color=\"#{red:02x}{green:02x}{blue:02x}\" fill=\"currentColor\">\n");
        for mark in page.marks.iter().filter(|mark| mark.ink == ink) {
            match (&mark.shape, outline(mark)) {
                (Shape::Text(run), _) => {
                    let y = short(run.origin[1]);
                    let size = short(run.size);
                    for (glyph @ Glyph { face, id, .. }, x, _) in glyphs(run, fonts) {
                        used.insert((face, id), glyph);
                        let x = short(x);
                        *out += &format!(
                            "<use href=\"#g{face}-{id}\" transform=\"translate({x} {y})scale({size}e-3)\"/>\n"
                        );
                    }
                    if !run.text.bytes().all(|byte| byte.is_ascii_digit()) {
                        let [x, length] = [run.origin[0], mark.bounds.width()].map(short);
                        let text = escape(&*run.text);
                        words += &format!(
                            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" textLength=\"{length}\">{text}</text>\n"
                        );
                    }
                }
                (_, Some((steps, Some(pen)))) => {
                    const PEN: &str =
                        r#"fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round""#;
                    *out += &format!("<path {PEN} stroke-width=\"{}\" d=\"", short(pen));
                    push_steps(out, &steps);
                    *out += "\"/>\n";
                }
                (_, Some((steps, None))) => push_steps(&mut filled, &steps),
                (_, None) => {}
            }
        }
        if !filled.is_empty() {
            out.extend(["<path d=\"", &filled, "\"/>\n"]);
        }
        *out += "</g>\n";
    }
    out.extend(["<g fill-opacity=\"0\">\n", &words, "</g>\n"]);
}

fn outlines(used: Used, fonts: &Fonts) -> impl Iterator<Item = GlyphOutline> {
    used.into_iter().map(|((face, id), glyph)| {
        let mut path = String::new();
        push_steps(&mut path, &fonts.outline(glyph).0);
        GlyphOutline { id: format!("g{face}-{id}"), path }
    })
}

fn definitions(used: Used, fonts: &Fonts) -> String {
    let mut out = "<defs>\n".to_owned();
    for GlyphOutline { id, path } in outlines(used, fonts) {
        out.extend(["<path id=\"", &id, "\" d=\"", &path, "\"/>\n"]);
    }
    out + "</defs>\n"
}
