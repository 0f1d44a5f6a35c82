//! A page as an SVG. Glyphs are outlines, with the words laid invisibly over them to be found and copied.

use std::collections::BTreeMap;

use quick_xml::escape::escape;

use super::{glyphs, outline};
use crate::{
    Fonts, Sheet,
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

pub(in crate::sheet) fn svg(page: &Page, sheet: &Sheet) -> String {
    let (mut out, mut used) = (opening(page), Used::new());
    out.extend(["<title>", &escape(&sheet.title), "</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"]);
    push_page(&mut out, page, sheet.fonts, &mut used);
    out + &definitions(used, sheet.fonts) + "</svg>\n"
}

pub(in crate::sheet) fn inline_svgs(sheet: &Sheet) -> (String, Vec<String>) {
    let mut used = Used::new();
    let inline = |page| {
        let mut out = opening(page);
        push_page(&mut out, page, sheet.fonts, &mut used);
        out + "</svg>"
    };
    let pages = sheet.pages.iter().map(inline).collect();
    (format!("{OPENING} width=\"0\" height=\"0\">{}</svg>", definitions(used, sheet.fonts)), pages)
}

fn opening(page: &Page) -> String {
    let [width, height] = page.size.map(short);
    format!("{OPENING} width=\"{width}pt\" height=\"{height}pt\" viewBox=\"0 0 {width} {height}\">\n")
}

fn push_page(out: &mut String, page: &Page, fonts: &Fonts, used: &mut Used) {
    for (note, bounds) in &page.notes {
        let [x, y, width, height] = [bounds.left, bounds.top, bounds.width(), bounds.height()].map(short);
        *out += &format!(
            "<rect data-note=\"{note}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"4\" fill=\"none\"/>\n"
        );
    }
    let mut words = String::new();
    for ink in Ink::ALL.into_iter().filter(|&ink| page.marks.iter().any(|mark| mark.ink == ink)) {
        let ([red, green, blue], name, mut filled) = (ink.rgb(), ink.name(), String::new());
        *out += &format!("<g class=\"{name}\" color=\"#{red:02x}{green:02x}{blue:02x}\" fill=\"currentColor\">\n");
        for mark in page.marks.iter().filter(|mark| mark.ink == ink) {
            match (&mark.shape, outline(mark)) {
                (Shape::Text(run), _) => {
                    let (y, size) = (short(run.origin[1]), short(run.size));
                    for (glyph @ Glyph { face, id, .. }, x, _) in glyphs(run, fonts) {
                        used.insert((face, id), glyph);
                        let x = short(x);
                        *out += &format!(
                            "<use href=\"#g{face}-{id}\" transform=\"translate({x} {y})scale({size}e-3)\"/>\n"
                        );
                    }
                    if !run.text.bytes().all(|byte| byte.is_ascii_digit()) {
                        let ([x, length], text) = ([run.origin[0], mark.bounds.width()].map(short), escape(&*run.text));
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

fn definitions(used: Used, fonts: &Fonts) -> String {
    let mut out = "<defs>\n".to_owned();
    for ((face, id), glyph) in used {
        out += &format!("<path id=\"g{face}-{id}\" d=\"");
        push_steps(&mut out, &fonts.outline(glyph).0);
        out += "\"/>\n";
    }
    out + "</defs>\n"
}
