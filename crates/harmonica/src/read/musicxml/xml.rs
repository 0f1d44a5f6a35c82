//! XML read as a stream, with small trees made of the elements that need them. No entity is ever expanded or fetched.

use quick_xml::{
    Reader, escape,
    events::{BytesStart, Event},
};

use crate::{
    Source,
    message::{Message, words},
    song::{MAX_DEPTH, Span, too_deep},
};

/// More than any note or direction has.
const MAX_TREE: usize = 10_000;

pub(super) struct Element<'a> {
    tag: BytesStart<'a>,
    pub span: Span,
    text: String,
    pub children: Vec<Self>,
}

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        let value = self.tag.try_get_attribute(name).ok()??.value;
        Some(escape::unescape(&value).unwrap_or_default().trim().to_owned())
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name() == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name() == name)
    }

    /// The text of a child, parsed.
    pub fn value<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.child(name)?.text().parse().ok()
    }

    /// The number in a child, rounded. Some programs write every number with a decimal point.
    pub fn whole<T: TryFrom<i64>>(&self, name: &str) -> Option<T> {
        T::try_from(self.value::<f64>(name)?.round() as i64).ok()
    }
}

pub(super) struct Stream<'a> {
    source: &'a Source,
    reader: Reader<&'a [u8]>,
    depth: usize,
}

impl<'a> Stream<'a> {
    pub fn new(source: &'a Source) -> Self {
        let mut reader = Reader::from_str(source.text());
        let config = reader.config_mut();
        (config.expand_empty_elements, config.allow_dangling_amp) = (true, true);
        Self { source, reader, depth: 0 }
    }

    fn malformed(&self, problem: impl std::fmt::Display, at: u64) -> Message {
        // The parser speaks only English, and the place says as much to a reader of Chinese.
        Message::new("damaged", words!("this is not well-formed XML: {problem}", "这个 XML 文件在此处损坏或不完整"))
            .with_hint(words!("download or export it again", "请重新下载或导出"))
            .at(self.source.place(at as usize..at as usize + 1))
    }

    /// The next child of the element that is open, without its content. Text on the way is added to `text`.
    fn next_with_text(&mut self, mut text: Option<&mut String>) -> Result<Option<Element<'a>>, Message> {
        loop {
            let start = self.reader.buffer_position();
            let event =
                self.reader.read_event().map_err(|error| self.malformed(error, self.reader.error_position()))?;
            let span = Span::from(start as usize..self.reader.buffer_position() as usize);
            match (event, &mut text) {
                (Event::Start(_), _) if self.depth == MAX_DEPTH => {
                    return Err(too_deep().at(self.source.place(span.range())));
                }
                (Event::Start(tag), _) => {
                    self.depth += 1;
                    return Ok(Some(Element { tag, span, text: String::new(), children: Vec::new() }));
                }
                (Event::Eof, _) if self.depth > 0 => return Err(self.malformed("the file is cut off", start)),
                (Event::End(_) | Event::Eof, _) => {
                    self.depth = self.depth.saturating_sub(1);
                    return Ok(None);
                }
                (Event::DocType(doctype), _) if doctype.contains("<!ENTITY") => {
                    let problem = words!(
                        "this file defines XML entities, which are never expanded",
                        "这个文件定义了 XML 实体，不会被展开"
                    );
                    let hint = words!("export it again from a notation program", "请用制谱软件重新导出");
                    return Err(Message::new("entities", problem).with_hint(hint).at(self.source.place(span.range())));
                }
                (Event::Text(piece), Some(text)) if !(text.is_empty() && piece.trim_ascii().is_empty()) => {
                    text.push_str(&piece)
                }
                (Event::CData(piece), Some(text)) => text.push_str(&piece),
                (Event::GeneralRef(_), Some(text)) => {
                    let reference = self.source.text().get(span.range()).unwrap_or_default();
                    text.push_str(&escape::unescape(reference).unwrap_or(reference.into()));
                }
                _ => {}
            }
        }
    }

    /// The next child of the element that is open. Its content is still to come.
    pub fn next(&mut self) -> Result<Option<Element<'a>>, Message> {
        self.next_with_text(None)
    }

    /// Reads the content of the element that [`next`](Self::next) just returned.
    pub fn fill(&mut self, mut element: Element<'a>) -> Result<Element<'a>, Message> {
        self.fill_within(&mut element, &mut { MAX_TREE })?;
        Ok(element)
    }

    fn fill_within(&mut self, element: &mut Element<'a>, room: &mut usize) -> Result<(), Message> {
        while let Some(mut child) = self.next_with_text(Some(&mut element.text))? {
            *room = room
                .checked_sub(1)
                .ok_or_else(|| self.malformed("an element is far too large", child.span.start.into()))?;
            self.fill_within(&mut child, room)?;
            element.children.push(child);
        }
        Ok(())
    }
}
