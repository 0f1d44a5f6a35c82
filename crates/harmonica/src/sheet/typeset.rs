//! Measuring and setting text, and the measures that the rest of the layout shares.

use std::collections::BTreeSet;

use super::{
    Fonts, Paper, SheetOptions,
    marks::{Bounds, Ink, Mark, Point, Run, Shape, bounds_of},
};
use crate::{
    Remedy,
    lyrics::stands_alone,
    message::{Message, words},
};

/// A size, weight and ink for text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Type {
    pub size: f32,
    pub bold: bool,
    pub ink: Ink,
}

impl Type {
    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn inked(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }
}

pub(super) struct Typesetter<'a> {
    fonts: &'a mut Fonts,
    pub options: &'a SheetOptions,
    /// The size of a note's digit, in which every other length is given.
    pub em: f32,
    pub page: Point,
    pub margin: f32,
    /// The width between the margins.
    pub width: f32,
    missing: BTreeSet<char>,
}

impl<'a> Typesetter<'a> {
    pub fn new(fonts: &'a mut Fonts, options: &'a SheetOptions) -> Self {
        let (page, margin) = match options.paper {
            Paper::A4 => ([595.28, 841.89], 46.0),
            Paper::Letter => ([612.0, 792.0], 46.0),
            Paper::Lines(width) => ([f32::from(width.max(220)), f32::INFINITY], 8.0),
        };
        let em = if options.large { 23.0 } else { 16.5 };
        Self { fonts, options, em, page, margin, width: page[0] - 2.0 * margin, missing: BTreeSet::new() }
    }

    /// Black regular type of `scale` ems.
    pub fn sized(&self, scale: f32) -> Type {
        Type { size: scale * self.em, bold: false, ink: Ink::Black }
    }

    /// The extent of `text` about the start of its baseline.
    pub fn measure(&mut self, text: &str, style: Type) -> Bounds {
        let mut bounds = Bounds::default();
        for character in text.chars() {
            let glyph = self.fonts.load(character, style.bold);
            if glyph.id == 0 {
                self.missing.insert(character);
            }
            let top = bounds.top.min(-glyph.top * style.size);
            let bottom = bounds.bottom.max(-glyph.bottom * style.size);
            bounds = Bounds::new(0.0, top, bounds.right + glyph.advance * style.size, bottom);
        }
        bounds
    }

    pub fn text(&mut self, text: &str, style: Type, origin: Point) -> Mark {
        let run = Run { origin, size: style.size, bold: style.bold, text: text.into() };
        Mark { bounds: self.measure(text, style).moved(origin), shape: Shape::Text(run), ink: style.ink }
    }

    pub fn centred(&mut self, text: &str, style: Type, centre: Point) -> Mark {
        let mark = self.text(text, style, centre);
        let width = mark.bounds.width();
        mark.moved([-width / 2.0, 0.0])
    }

    /// `style`, made smaller if `text` would be wider than `room`.
    pub fn fitted(&mut self, text: &str, style: Type, room: f32) -> Type {
        Type { size: style.size * (room / self.measure(text, style).width()).min(1.0), ..style }
    }

    /// `text` in lines no wider than `room`, each a mark on the baseline 0.
    pub fn wrapped(&mut self, text: &str, style: Type, room: f32) -> Vec<Mark> {
        let mut lines = Vec::new();
        let mut start = 0;
        let mut width = 0.0;
        // The last place where the line may break, and the width up to it.
        let mut gap: Option<(usize, f32)> = None;
        for (at, character) in text.char_indices() {
            if at > start && (stands_alone(character) || text[..at].ends_with(' ')) {
                gap = Some((at, width));
            }
            let advance = self.fonts.load(character, style.bold).advance * style.size;
            if width + advance > room && at > start && character != ' ' {
                let (end, used) = gap.take().unwrap_or((at, width));
                lines.push(self.text(text[start..end].trim_end(), style, [0.0, 0.0]));
                (start, width) = (end, width - used);
            }
            width += advance;
        }
        lines.extend((start < text.len()).then(|| self.text(text[start..].trim_end(), style, [0.0, 0.0])));
        lines
    }

    pub fn warnings(self) -> Vec<Message> {
        const NAMED: usize = 12;
        if self.missing.is_empty() {
            return Vec::new();
        }
        let names: Vec<String> = self
            .missing
            .iter()
            .take(NAMED)
            .map(|&character| format!("{character} (U+{:04X})", u32::from(character)))
            .collect();
        let count = self.missing.len();
        let names = names.join(", ") + if self.missing.len() > NAMED { ", …" } else { "" };
        let family = if self.missing.iter().copied().any(stands_alone) {
            "Noto Sans CJK (fonts-noto-cjk)"
        } else {
            "Noto (fonts-noto-core)"
        };
        let problem = words!(
            "no font has {count} of the characters, so they are printed as boxes: {names}",
            "有 {count} 个字符没有字体，只能用方框代替：{names}"
        );
        let hint = words!("install {family}", "请安装 {family}").offering(Remedy::ChooseFont);
        vec![Message::new("missing-glyphs", problem).with_hint(hint)]
    }
}

/// Sets groups of marks side by side from x = 0, each after its gap.
pub(super) fn side_by_side(groups: impl IntoIterator<Item = (f32, Vec<Mark>)>) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut x = 0.0;
    for (gap, group) in groups.into_iter().filter(|(_, group)| !group.is_empty()) {
        let bounds = bounds_of(&group);
        x += if marks.is_empty() { 0.0 } else { gap };
        marks.extend(group.into_iter().map(|mark| mark.moved([x - bounds.left, 0.0])));
        x += bounds.width();
    }
    marks
}
