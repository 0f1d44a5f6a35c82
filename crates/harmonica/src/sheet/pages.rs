//! Filling pages with blocks, and a book's contents and page numbers.

use super::{
    chart::chart,
    heading::{heading, paragraph},
    marks::{Block, Bounds, Ink, Mark, Point, bounds_of},
    system::music,
    typeset::Typesetter,
};
use crate::Arrangement;

/// Characters. More would be too small to read across the top of a page.
const LONGEST_RUNNING_TITLE: usize = 200;

/// All that a layout makes.
#[derive(Default)]
pub(super) struct Document {
    pub title: String,
    pub pages: Vec<Page>,
    pub bookmarks: Vec<Bookmark>,
    pub longest: LongestSong,
}

/// The song that takes the most pages of paper. A sheet for a screen has no such pages.
#[derive(Default)]
pub(super) struct LongestSong {
    pub title: String,
    pub pages: usize,
}

#[derive(Default)]
pub(super) struct Page {
    pub size: Point,
    pub marks: Vec<Mark>,
    pub notes: Vec<(usize, Bounds)>,
    /// Places that lead to a bookmark, by its index.
    pub links: Vec<(Bounds, usize)>,
}

pub(super) struct Bookmark {
    pub title: String,
    pub page: usize,
    pub y: f32,
}

struct Filler {
    pages: Vec<Page>,
    size: Point,
    margin: f32,
    /// The bottom of the last block, unless the page is still empty.
    y: Option<f32>,
}

impl Filler {
    fn new(setter: &Typesetter) -> Self {
        Self {
            pages: vec![Page { size: setter.page, ..Page::default() }],
            size: setter.page,
            margin: setter.margin,
            y: None,
        }
    }

    /// Whether each block gets a page that is cut to its height.
    fn cuts_pages(&self) -> bool {
        self.size[1].is_infinite()
    }

    /// Turns the page unless this much still fits.
    fn make_room(&mut self, height: f32) {
        if self.y.is_some_and(|y| self.cuts_pages() || y + height > self.size[1] - 1.15 * self.margin) {
            self.pages.push(Page { size: self.size, ..Page::default() });
            self.y = None;
        }
    }

    /// Returns where the block went.
    fn place(&mut self, block: Block) -> Bounds {
        let bounds = bounds_of(&block.marks);
        self.make_room(block.lead + bounds.height());
        let cuts = self.cuts_pages();
        let top = if cuts && self.pages.len() > 1 { block.lead } else { self.margin };
        let by = [self.margin, self.y.map_or(top, |y| y + block.lead) - bounds.top];
        if let Some(page) = self.pages.last_mut() {
            if cuts {
                let bottom = block.notes.iter().map(|(_, note)| note.bottom).fold(bounds.bottom, f32::max);
                page.size[1] = (bottom + by[1]).ceil() + 1.0;
            }
            page.marks.extend(block.marks.into_iter().map(|mark| mark.moved(by)));
            page.notes.extend(block.notes.into_iter().map(|(note, bounds)| (note, bounds.moved(by))));
        }
        self.y = Some(bounds.bottom + by[1]);
        bounds.moved(by)
    }

    /// Names a song in the top margin of each page that it runs on to from `first`.
    fn head_later_pages(&mut self, first: usize, title: &str, setter: &mut Typesetter) {
        if self.cuts_pages() || title.is_empty() {
            return;
        }
        let title = running_title(title);
        for page in &mut self.pages[first + 1..] {
            let style = setter.fitted(&title, setter.sized(0.56).inked(Ink::Grey), setter.width);
            page.marks.push(setter.centred(&title, style, [self.size[0] / 2.0, 0.7 * self.margin]));
        }
    }

    /// Starts a new page unless all the blocks fit on this one. Returns the page and the height at which they start.
    fn place_together(&mut self, mut blocks: Vec<Block>, lead: f32) -> (usize, f32) {
        if let Some(first) = blocks.first_mut() {
            first.lead = lead;
        }
        let height = |block: &Block| block.lead + bounds_of(&block.marks).height();
        self.make_room(blocks.iter().map(height).sum());
        let start = (self.pages.len() - 1, self.y.unwrap_or(0.0));
        let mut blocks = blocks.into_iter().peekable();
        while let Some(block) = blocks.next() {
            // Words that are typed under a line of music stay on its page.
            if let Some(words) = blocks.peek().filter(|next| next.notes.is_empty() && !block.notes.is_empty()) {
                self.make_room(height(&block) + height(words));
            }
            self.place(block);
        }
        start
    }
}

/// A title as it is repeated on every page, so cut short if it is long. The heading has all of it.
pub(super) fn running_title(title: &str) -> String {
    match title.char_indices().nth(LONGEST_RUNNING_TITLE) {
        Some((cut, _)) => format!("{}…", &title[..cut]),
        None => title.to_owned(),
    }
}

pub(super) fn lay_out(songs: &[Arrangement], title: &str, setter: &mut Typesetter) -> Document {
    let mut body = Filler::new(setter);
    let mut bookmarks = Vec::new();
    let mut longest = LongestSong::default();
    let em = setter.em;
    let lang = setter.options.lang;
    for (number, fitted) in (1..).zip(songs) {
        let untitled = || lang.pick(format!("Song {number}"), format!("第 {number} 首"));
        let title =
            fitted.song.title().map(str::to_owned).or_else(|| (songs.len() > 1).then(untitled)).unwrap_or_default();
        let mut blocks = heading(fitted, &title, setter);
        let mut lines = music(fitted, setter);
        if let Some(first) = lines.first_mut() {
            first.lead += 0.3 * em;
        }
        blocks.extend(lines);
        let (page, y) = body.place_together(blocks, 2.6 * em);
        body.head_later_pages(page, &title, setter);
        let pages = body.pages.len() - page;
        if pages > longest.pages && !body.cuts_pages() {
            longest = LongestSong { title: title.clone(), pages };
        }
        bookmarks.push(Bookmark { title, page, y });
    }
    let mut charted = Vec::new();
    for harp in songs.iter().map(|fitted| &fitted.harp).filter(|_| setter.options.chart) {
        if !charted.contains(&(harp.id(), harp.key())) {
            charted.push((harp.id(), harp.key()));
            let allow = songs.iter().map(|fitted| fitted.allow).max().unwrap_or_default();
            let title = format!("{}{}", lang.pick("Hole chart: ", "音位图："), harp.describe().get(lang));
            let mut blocks = paragraph(&title, setter.sized(0.9).bold(), 0.0, setter);
            blocks.extend(chart(harp, allow, setter));
            let (page, y) = body.place_together(blocks, 2.6 * em);
            bookmarks.extend((songs.len() > 1).then_some(Bookmark { title, page, y }));
        }
    }
    if body.cuts_pages() {
        body.pages.retain(|page| page.size[1].is_finite());
        return Document { title: title.to_owned(), pages: body.pages, bookmarks, longest };
    }
    let mut pages = Vec::new();
    if songs.len() > 1 {
        // The contents are set twice, since their own length moves every page number.
        let length = contents(title, &bookmarks, setter).len();
        bookmarks.iter_mut().for_each(|bookmark| bookmark.page += length);
        pages = contents(title, &bookmarks, setter);
    }
    pages.append(&mut body.pages);
    let style = setter.sized(0.55).inked(Ink::Grey);
    let count = pages.len();
    for (number, page) in (1..).zip(&mut pages).filter(|_| count > 1) {
        page.marks.push(setter.centred(
            &number.to_string(),
            style,
            [setter.page[0] / 2.0, setter.page[1] - 0.62 * setter.margin],
        ));
    }
    Document { title: title.to_owned(), pages, bookmarks, longest }
}

fn contents(title: &str, bookmarks: &[Bookmark], setter: &mut Typesetter) -> Vec<Page> {
    let mut filler = Filler::new(setter);
    let em = setter.em;
    let width = setter.width;
    filler.place_together(paragraph(title, setter.sized(1.8).bold(), 0.5, setter), 0.0);
    filler.place_together(
        paragraph(setter.options.lang.pick("Contents", "目录"), setter.sized(0.95).bold(), 0.0, setter),
        1.6 * em,
    );
    for (index, bookmark) in bookmarks.iter().enumerate() {
        let style = setter.sized(0.72);
        let fitted = setter.fitted(&bookmark.title, style, width - 4.0 * em);
        let name = setter.text(&bookmark.title, fitted, [0.0, 0.0]);
        let number = setter.text(&(bookmark.page + 1).to_string(), style, [0.0, 0.0]);
        let left = width - number.bounds.width();

        let rule = Mark::rectangle(Bounds::new(name.bounds.right + 0.4 * em, -0.02 * em, left - 0.4 * em, 0.0))
            .inked(Ink::Grey);
        let marks = vec![name, rule, number.moved([left, 0.0])];
        let bounds = bounds_of(&marks);
        // Rows are spaced by their baselines, whatever their letters.
        let placed =
            filler.place(Block::of(marks, (if index == 0 { 1.3 } else { 1.0 } * em + bounds.top).max(0.1 * em)));
        filler.y = Some(placed.bottom - bounds.bottom + 0.22 * em);
        if let Some(page) = filler.pages.last_mut() {
            page.links.push((placed, index));
        }
    }
    filler.pages
}
