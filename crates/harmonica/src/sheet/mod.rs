//! Sheets to print. One layout makes pages of marks, and PDF, SVG and PNG only draw them.

mod breaks;
mod chart;
mod columns;
mod cutter;
mod draw;
mod fonts;
mod geometry;
mod heading;
mod hole_rows;
mod legend;
mod limits;
mod markings;
mod marks;
mod options;
mod over;
mod pages;
mod rests;
mod signs;
mod system;
#[cfg(test)]
mod tests;
mod typeset;
mod upbeats;

pub use fonts::Fonts;
pub use geometry::{Geometry, GlyphOutline, NoteBox, PageGeometry};
pub use hole_rows::HoleRow;
pub use options::{Paper, SheetOptions};
use pages::Document;
use typeset::Typesetter;

use crate::{Arrangement, Message, Size, text::tidy};

/// Songs laid out on pages. Several songs make a book with contents.
pub struct Sheet<'a> {
    fonts: &'a Fonts,
    document: Document,
    warnings: Vec<Message>,
}

impl<'a> Sheet<'a> {
    /// Lays out `songs`, unless they are over the limits of a sheet.
    ///
    /// # Errors
    /// If one or all of them fail [`check_size`](Self::check_size), or one takes more than 1,000 pages of paper.
    pub fn try_new(songs: &[Arrangement], options: &SheetOptions, fonts: &'a mut Fonts) -> Result<Self, Message> {
        let mut all = Size::default();
        for size in songs.iter().map(Arrangement::size) {
            Self::check_size(size)?;
            all += size;
        }
        Self::check_size(all)?;
        let sheet = Self::new(songs, options, fonts);
        let longest = &sheet.document.longest;
        limits::check_pages(longest.pages, &longest.title)?;
        Ok(sheet)
    }

    /// Lets a program that gathers songs for a book stop as soon as there are too many.
    ///
    /// # Errors
    /// If one song prints more than 250,000 symbols, or several more than a million with a hundred for each heading.
    pub fn check_size(size: Size) -> Result<(), Message> {
        limits::check_size(size)
    }

    /// Lays out `songs`, however large they are. For songs from a user's file, see [`try_new`](Self::try_new).
    pub fn new(songs: &[Arrangement], options: &SheetOptions, fonts: &'a mut Fonts) -> Self {
        let mut setter = Typesetter::new(fonts, options);
        let title = match songs {
            [song] => song.song.title().unwrap_or_default().to_owned(),
            _ => {
                options.book_title.as_deref().map_or_else(|| options.lang.pick("Songbook", "口琴曲集").to_owned(), tidy)
            }
        };
        let document = pages::lay_out(songs, &title, &mut setter);
        let mut warnings = setter.warnings();
        warnings.extend(limits::many_pages(document.longest.pages, &document.longest.title));
        Self { fonts, document, warnings }
    }

    /// Only the holes, for a score that is printed already: a page with the legend, and then one for each row.
    pub fn hole_rows(song: &Arrangement, rows: &[HoleRow], options: &SheetOptions, fonts: &'a mut Fonts) -> Self {
        let mut setter = Typesetter::new(fonts, options);
        let document = Document { pages: hole_rows::pages(song, rows, &mut setter), ..Document::default() };
        let warnings = setter.warnings();
        Self { fonts, document, warnings }
    }

    /// Names the characters that no font has, and a song that takes more pages than is likely.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// The whole sheet as a PDF, with searchable text, subset fonts and bookmarks.
    ///
    /// # Errors
    /// If a font cannot be embedded.
    pub fn pdf(&self) -> Result<Vec<u8>, Message> {
        draw::pdf(&self.document, self.fonts)
    }

    /// Each page as an SVG that needs no fonts.
    pub fn svgs(&self) -> impl ExactSizeIterator<Item = String> {
        let title = pages::running_title(&self.document.title);
        self.document.pages.iter().map(move |page| draw::svg(page, &title, self.fonts))
    }

    /// The same for one HTML document: an SVG that defines the glyphs, and each page as an SVG that refers to them.
    pub fn inline_svgs(&self) -> (String, Vec<String>) {
        draw::inline_svgs(&self.document.pages, self.fonts)
    }

    /// The pages for a screen, with their sizes and the places of their notes as numbers.
    pub fn geometry(&self) -> Geometry {
        self.geometry_of(0..usize::MAX)
    }

    /// The same, but quicker: only these pages are drawn, and the SVGs of the others are empty.
    pub fn geometry_of(&self, pages: std::ops::Range<usize>) -> Geometry {
        draw::geometry(&self.document.pages, pages, self.fonts)
    }

    /// Each page as a PNG at 150 dots an inch. A page fails if it is too large for a picture.
    pub fn pngs(&self) -> impl ExactSizeIterator<Item = Result<Vec<u8>, Message>> {
        self.document.pages.iter().map(|page| draw::png(page, self.fonts))
    }
}
