//! ABC 2.1, read as loosely as abc2midi reads it.

mod fields;
mod music;
mod text;
mod voices;

use std::ops::Range;

use fields::Settings;
use music::Music;
use voices::Voices;

use super::cursor::Cursor;
use crate::{
    Song,
    message::{Message, words},
    song::{Builder, Span},
    source::lines,
};

/// A tune runs from its `X:` line to the next.
pub(super) fn split(text: &str) -> Vec<Range<usize>> {
    let starts_line = |&at: &usize| {
        text[..at].trim_end_matches([' ', '\t', '\u{A0}']).chars().next_back().is_none_or(|before| before == '\n')
    };
    let mut starts: Vec<usize> = memchr::memmem::find_iter(text.as_bytes(), "X:").filter(starts_line).collect();
    if starts.is_empty() {
        starts.push(0);
    }
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

/// The letter and the value of a line such as `K:G`.
fn field(line: &str) -> Option<(char, &str)> {
    let mut cursor = Cursor::new(line.trim_start(), 0);
    let letter = cursor.bump().filter(|letter| letter.is_ascii_alphabetic() || *letter == '+')?;
    // `A:|` is a note and a repeat.
    let is_music = matches!(letter, 'A'..='G' | 'a'..='g' | 'z') && matches!(cursor.second(), Some('|' | ':'));
    (cursor.eat(':') && !is_music).then(|| (letter, text::without_comment(cursor.rest()).trim()))
}

struct Tune<'a> {
    builder: Builder,
    settings: Settings,
    voices: Voices<'a>,
    music: Music,
    in_body: bool,
    /// The header's `P:`.
    order: Option<(&'a str, Span)>,
    parts: Vec<char>,
}

pub(super) fn read(
    text: &str,
    file_header: Range<usize>,
    tune: Range<usize>,
    part: Option<usize>,
    mut builder: Builder,
) -> Result<Song, Message> {
    let voices = Voices::find(&text[tune.clone()], part, &mut builder)?;
    let mut reader = Tune {
        builder,
        settings: Settings::default(),
        voices,
        music: Music::default(),
        in_body: false,
        order: None,
        parts: Vec::new(),
    };
    let file_header = &text[..text.floor_char_boundary(file_header.end.min(4096))];
    for (at, line) in lines(file_header, 0) {
        if let Some((letter @ ('L' | 'M'), value)) = field(line) {
            reader.field(letter, value, (at..at + line.len()).into())?;
        }
    }
    // A blank line ends a tune, unless the whole tune has been pasted with blank lines in it.
    let (mut ended, mut spaced_out) = (false, false);
    for (at, line) in lines(&text[tune.clone()], tune.start) {
        let span = Span::from(at..at + line.len());
        if line.trim().is_empty() {
            spaced_out |= reader.builder.count() == 0;
            ended = !spaced_out;
        } else if line.trim_start().starts_with('%') {
        } else if ended {
            if line.matches('|').count() > 1 {
                reader.builder.warn("after-blank-line", span, || {
                    (
                        words!(
                            "a blank line ended the tune, so this line was not read",
                            "空行已结束了这首曲子，这一行没有读取"
                        ),
                        words!("remove the blank line if the tune goes on", "如果曲子还没完，请删去空行"),
                    )
                });
            }
        } else if let Some((letter, value)) = field(line) {
            reader.field(letter, value, span)?;
        } else if reader.in_body || line.contains('|') {
            reader.start_body();
            reader.music_line(Cursor::new(line, at))?;
        }
    }
    reader.finish()
}

impl<'a> Tune<'a> {
    fn start_body(&mut self) {
        if !std::mem::replace(&mut self.in_body, true) {
            self.settings.fix_unit();
            self.voices.start_body();
        }
    }

    fn field(&mut self, letter: char, value: &'a str, span: Span) -> Result<(), Message> {
        let ours = !self.in_body || self.voices.is_active();
        match letter {
            'T' if !self.in_body => self.builder.title(&text::unescape(value)),
            'T' if self.order.is_none() => self.builder.section(&text::unescape(value)),
            'C' => self.builder.credit(&text::unescape(value)),
            'W' => self.builder.text(&text::unescape(value)),
            'w' if ours => self.music.sing(value, &mut self.builder),
            'P' if !self.in_body => self.order = Some((value, span)),
            'P' => self.part(value),
            'V' if self.voices.switch(value) => {
                self.settings.clef(value);
            }
            'K' if ours => {
                self.settings.key(value, span, &mut self.builder)?;
                self.start_body();
            }
            'L' if ours => self.settings.unit(value, span, &self.builder)?,
            'M' if ours => self.settings.metre(value, span, &mut self.builder),
            'Q' => self.settings.tempo(value, &mut self.builder),
            'm' => self.builder.warn("unsupported", span, || {
                (
                    words!("macros are not expanded", "宏不会展开"),
                    words!("the notes that they ornament are played plain", "相应的音不加装饰"),
                )
            }),
            _ => {}
        }
        Ok(())
    }

    fn part(&mut self, label: &str) {
        match label.chars().next().filter(|_| self.order.is_some()) {
            // A part that several voices mark begins where the first of them does.
            Some(letter) if self.parts.contains(&letter) || !letter.is_ascii_uppercase() => {}
            Some(letter) => {
                self.parts.push(letter);
                self.builder.section(letter.encode_utf8(&mut [0; 4]));
                self.music.start_part();
            }
            None if self.voices.is_active() => self.builder.section(label),
            None => {}
        }
    }

    fn finish(mut self) -> Result<Song, Message> {
        self.place_waiting_sign();
        if let Some((value, span)) = self.order {
            let order = fields::part_order(value).map_err(|error| error.at(self.builder.song.place(span)))?;
            let (known, unknown): (Vec<char>, Vec<char>) = order.iter().partition(|letter| self.parts.contains(letter));
            // A lone letter that the body lacks only names the first part.
            if let Some(letter) = unknown.first().filter(|_| order.len() > 1 && !self.parts.is_empty()) {
                self.builder.warn("unknown-section", span, || {
                    (
                        words!("the tune has no part {letter}", "曲子里没有 {letter} 段"),
                        words!("start it with a P:{letter} line", "请用 P:{letter} 行标出这个段落"),
                    )
                });
            }
            self.builder.song.order = known.iter().map(char::to_string).collect();
        }
        self.builder.finish()
    }
}
