//! A page as an SVG. Glyphs are outlines, with the words laid invisibly over them to be found and copied.

use std::collections::BTreeMap;

use quick_xml::escape::escape;

use super::{glyphs, outline};
use crate::{
    Sheet,
    sheet::{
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

/// One element a line, in groups that are not nested: the practice page patches its sheet by that.
pub(in crate::sheet) fn svg(page: &Page, sheet: &Sheet) -> String {
    let [width, height] = page.size.map(short);
    let mut out = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}pt\" height=\"{height}pt\" viewBox=\"0 0 {width} {height}\">\n\
         <title>{}</title>\n<rect class=\"paper\" width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n<g fill=\"none\">\n",
        escape(&sheet.title)
    );
    for (note, bounds) in &page.notes {
        let [x, y, width, height] = [bounds.left, bounds.top, bounds.width(), bounds.height()].map(short);
        out += &format!(
            "<rect data-note=\"{note}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"4\"/>\n"
        );
    }
    let (mut used, mut words) = (BTreeMap::new(), String::new());
    for ink in Ink::ALL {
        let ([red, green, blue], mut filled) = (ink.rgb(), BTreeMap::<i32, String>::new());
        out += &format!(
            "</g>\n<g class=\"{}\" color=\"#{red:02x}{green:02x}{blue:02x}\" fill=\"currentColor\">\n",
            ink.name()
        );
        for mark in page.marks.iter().filter(|mark| mark.ink == ink) {
            match (&mark.shape, outline(mark)) {
                (Shape::Text(run), _) => {
                    let (y, scale) = (short(run.origin[1]), format!("{}e-3", short(run.size)));
                    for (glyph, x, _) in glyphs(run, sheet.fonts) {
                        used.insert((glyph.face, glyph.id), glyph);
                        out += &format!(
                            "<use href=\"#g{}-{}\" transform=\"translate({} {y})scale({scale})\"/>\n",
                            glyph.face,
                            glyph.id,
                            short(x)
                        );
                    }
                    if !run.text.bytes().all(|byte| byte.is_ascii_digit()) {
                        let [x, size, length] = [run.origin[0], run.size, mark.bounds.width()].map(short);
                        words += &format!(
                            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" textLength=\"{length}\">{}</text>\n",
                            escape(&*run.text)
                        );
                    }
                }
                (_, Some((steps, Some(pen)))) => {
                    out += &format!(
                        "<path fill=\"none\" stroke=\"currentColor\" stroke-linecap=\"round\" stroke-linejoin=\"round\" stroke-width=\"{}\" d=\"",
                        short(pen)
                    );
                    push_steps(&mut out, &steps);
                    out += "\"/>\n";
                }
                // Shapes share a path with those at about their height, so that a small change redraws little.
                (_, Some((steps, None))) => {
                    push_steps(filled.entry((mark.bounds.top / 60.0) as i32).or_default(), &steps)
                }
                (_, None) => {}
            }
        }
        out.extend(filled.values().flat_map(|steps| ["<path d=\"", steps, "\"/>\n"]));
    }
    out.extend(["</g>\n<g fill-opacity=\"0\">\n", &words, "</g>\n<defs>\n"]);
    for ((face, id), glyph) in used {
        out += &format!("<path id=\"g{face}-{id}\" d=\"");
        push_steps(&mut out, &sheet.fonts.outline(glyph).0);
        out += "\"/>\n";
    }
    out + "</defs>\n</svg>\n"
}
