//! Text as people save it, and places in it.

mod encoding;

use std::{ops::Range, sync::OnceLock};

use crate::Message;
pub use encoding::Encoding;

/// Decoded text, with every kind of line end turned into `\n`.
#[derive(Debug, Default)]
pub struct Source {
    text: String,
    guess: Option<Message>,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    /// Decodes `bytes` as `encoding`, or as whatever they appear to be.
    ///
    /// # Errors
    /// If the bytes are not text in that encoding.
    pub fn decode(bytes: Vec<u8>, encoding: Option<Encoding>) -> Result<Self, Message> {
        let (text, guess) = encoding::decode(bytes, encoding)?;
        Ok(Self { guess, ..Self::from(text) })
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A warning that names the encoding, if it had to be guessed.
    pub fn warning(&self) -> Option<&Message> {
        self.guess.as_ref()
    }

    /// Where the bytes `span` of the text stand.
    pub fn place(&self, span: Range<usize>) -> Place {
        const CONTEXT: usize = 60;
        let start = self.text.floor_char_boundary(span.start);
        let starts = self.line_starts.get_or_init(|| {
            let after_newlines = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at as u32 + 1);
            std::iter::once(0).chain(after_newlines).collect()
        });
        let line = starts.partition_point(|&at| at as usize <= start);
        let before = &self.text[starts[line - 1] as usize..start];
        let after = &self.text[start..starts.get(line).map_or(self.text.len(), |&next| next as usize - 1)];
        let shown_before = &before[before.char_indices().nth_back(CONTEXT).map_or(0, |(at, _)| at)..];
        let shown_after = &after[..after.char_indices().nth(CONTEXT).map_or(after.len(), |(at, _)| at)];
        let cut = |whole: &str, shown: &str| if shown.len() < whole.len() { "…" } else { "" };
        let mark = cut(before, shown_before).len() + shown_before.len();
        Place {
            line,
            column: before.chars().count() + 1,
            excerpt: [cut(before, shown_before), shown_before, shown_after, cut(after, shown_after)].concat(),
            mark: mark..mark + shown_after.floor_char_boundary(span.end.saturating_sub(start)),
        }
    }
}

impl From<String> for Source {
    fn from(mut text: String) -> Self {
        if text.starts_with('\u{FEFF}') {
            text.drain(..'\u{FEFF}'.len_utf8());
        }
        // Old DOS editors end a file with Ctrl-Z.
        text.truncate(text.trim_end_matches('\x1A').len());
        for line_end in ["\r\r\n", "\r\n", "\r", "\u{2028}", "\u{2029}"] {
            if memchr::memmem::find(text.as_bytes(), line_end.as_bytes()).is_some() {
                text = text.replace(line_end, "\n");
            }
        }
        Self { text, ..Self::default() }
    }
}

/// A place in a text, with enough of its line to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    line: usize,
    column: usize,
    excerpt: String,
    mark: Range<usize>,
}

impl Place {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The line, cut short if it is long, and the bytes of it to mark.
    pub fn excerpt(&self) -> (&str, Range<usize>) {
        (&self.excerpt, self.mark.clone())
    }
}

/// Each line of `text` with its offset, where `text` itself starts at `offset`.
pub(crate) fn lines(text: &str, offset: usize) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.split_terminator('\n').scan(offset, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)))
}

/// The ASCII twin of a full-width or typographic character. Invisible characters count as spaces.
///
/// Unicode's own compatibility folding goes too far for notes: it turns the section mark ① into the note 1.
#[inline]
pub fn fold(character: char) -> char {
    match character {
        '\t' => ' ',
        '\0'..='\x7F' => character,
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        '‘' | '’' | '′' | '´' | 'ʼ' => '\'',
        '“' | '”' | '″' => '"',
        '‐'..='―' | '−' | '─' | '﹣' => '-',
        '│' | '∣' | '丨' | '︱' | '¦' => '|',
        '♯' => '#',
        '〜' | '∼' => '~',
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{AD}' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// `text` with every character [`fold`]ed.
pub(crate) fn folded(text: &str) -> String {
    text.chars().map(fold).collect()
}

/// A title or lyric made safe for any output: on one line, and with no control or direction-changing characters.
pub(crate) fn tidy(text: &str) -> String {
    let safe = |character: char| match character {
        '\t' | '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}' | '\u{200B}' => None,
        '\u{FFFE}' | '\u{FFFF}' => Some('\u{FFFD}'),
        _ if character.is_control() => Some('\u{FFFD}'),
        _ => Some(character),
    };
    text.chars().filter_map(safe).collect::<String>().trim().to_owned()
}
