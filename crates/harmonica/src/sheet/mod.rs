//! Sheets to print. One layout makes pages of marks, and PDF, SVG and PNG only draw them.

mod breaks;
mod chart;
mod columns;
mod draw;
mod fonts;
mod heading;
mod marks;
mod over;
mod pages;
mod signs;
mod system;
#[cfg(test)]
mod tests;
mod typeset;

pub use fonts::Fonts;
use pages::{Bookmark, Page};
use typeset::Typesetter;

use crate::{Arrangement, Lang, Message, Style};

/// What a sheet is laid out on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
    /// A page for each line, this many points wide, to stack on a screen.
    Lines(u16),
}

/// How a sheet looks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SheetOptions {
    /// The paper.
    pub paper: Paper,
    /// Large print.
    pub large: bool,
    /// The language of the heading and legend.
    pub lang: Lang,
    /// How breaths are written.
    pub style: Style,
    /// Ends with the instrument's hole chart.
    pub chart: bool,
    /// The title of a book of several songs.
    pub book_title: Option<String>,
}

/// Songs laid out on pages. Several songs make a book with contents.
pub struct Sheet<'a> {
    fonts: &'a Fonts,
    title: String,
    pages: Vec<Page>,
    bookmarks: Vec<Bookmark>,
    warnings: Vec<Message>,
}

impl<'a> Sheet<'a> {
    /// Lays out `songs`.
    pub fn new(songs: &[Arrangement], options: &SheetOptions, fonts: &'a mut Fonts) -> Self {
        let mut setter = Typesetter::new(fonts, options);
        let title = match songs {
            [song] => song.song.title().unwrap_or_default().to_owned(),
            _ => options
                .book_title
                .as_deref()
                .map_or_else(|| options.lang.pick("Songbook", "口琴曲集").to_owned(), crate::source::tidy),
        };
        let (pages, bookmarks) = pages::lay_out(songs, &title, &mut setter);
        let warnings = setter.warnings();
        Self { fonts, title, pages, bookmarks, warnings }
    }

    /// Names the characters that no font has.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// The whole sheet as a PDF, with searchable text, subset fonts and bookmarks.
    ///
    /// # Errors
    /// If a font cannot be embedded.
    pub fn pdf(&self) -> Result<Vec<u8>, Message> {
        draw::pdf(self)
    }

    /// Each page as an SVG that needs no fonts.
    pub fn svgs(&self) -> impl ExactSizeIterator<Item = String> {
        self.pages.iter().map(|page| draw::svg(page, self))
    }

    /// The same for one HTML document: an SVG that defines the glyphs, and each page as an SVG that refers to them.
    pub fn inline_svgs(&self) -> (String, Vec<String>) {
        draw::inline_svgs(self)
    }

    /// Each page as a PNG at 150 dots an inch. A page fails if it is too large for a picture.
    pub fn pngs(&self) -> impl ExactSizeIterator<Item = Result<Vec<u8>, Message>> {
        self.pages.iter().map(|page| draw::png(page, self.fonts))
    }
}
