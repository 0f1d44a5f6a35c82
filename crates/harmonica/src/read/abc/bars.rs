//! Bar lines, with their repeat signs and endings.

use super::tune::Tune;
use crate::{
    message::Message,
    read::cursor::Cursor,
    song::{BarLine, Passes, Span},
    text::folded,
};

impl Tune<'_> {
    pub(super) fn bar(&mut self, cursor: &mut Cursor) -> Result<(), Message> {
        let start = cursor.at();
        let mut closing = 0u16;
        let mut strokes = 0;
        let mut thick = false;
        let mut opening = 0;
        loop {
            match cursor.peek() {
                Some(':') if strokes == 0 => closing = closing.saturating_add(1),
                Some(':') => opening += 1,
                Some('|') => strokes += 1,
                Some(']') => thick = true,
                Some('[') if matches!(cursor.second(), Some('|' | ']')) => thick = true,
                _ => break,
            }
            cursor.bump();
        }
        if strokes == 0 && closing > 1 {
            (closing, opening, strokes) = (1, 1, 1);
        }
        let is_line = strokes > 0 || closing > 0;
        if is_line {
            self.bar_line(
                closing,
                if thick {
                    BarLine::Final
                } else if strokes > 1 {
                    BarLine::Double
                } else {
                    BarLine::Single
                },
                cursor.since(start),
            )?;
        }
        if opening > 0 {
            self.builder.restart_repeat();
        }
        let passes = cursor.attempt(|cursor| {
            cursor.eat_run(' ');
            if let Some(label) = quoted_ending(cursor) {
                return Some(labelled_passes(label));
            }
            (cursor.eat('[') || is_line).then_some(())?;
            let list = folded(cursor.eat_while(|character| matches!(character, '0'..='9' | ',' | '-')));
            cursor.eat('.');
            list.starts_with(|first: char| first.is_ascii_digit()).then(|| Passes::parse(&list))
        });
        match passes {
            Some(passes) => {
                if passes.is_some_and(|passes| passes.has(1)) {
                    self.imply_repeat_start(cursor.since(start))?;
                }
                self.builder.ending_if_numbered(passes, cursor.since(start));
            }
            None if cursor.at() == start => {
                cursor.bump();
                self.builder.skip(cursor.since(start));
            }
            None => {}
        }
        Ok(())
    }

    fn bar_line(&mut self, colons: u16, line: BarLine, span: Span) -> Result<(), Message> {
        self.place_waiting_signs();
        self.music.accidentals.clear();
        self.music.overlay = false;
        self.singer.bar_line();
        self.builder.forget_long_slurs();
        self.builder.bar_line(line);
        if colons > 0 {
            self.imply_repeat_start(span)?;
            self.builder.close_repeat(colons.saturating_add(1));
            self.music.has_repeated = true;
        } else if line > BarLine::Single && self.music.has_repeated {
            self.music.double_bar = Some(self.builder.cut());
        }
        Ok(())
    }

    fn imply_repeat_start(&mut self, span: Span) -> Result<(), Message> {
        match self.music.double_bar.take() {
            Some(bar) if self.builder.open_repeats() == 0 && bar < self.builder.cut() => {
                self.builder.open_repeat_at(bar, span)
            }
            _ => Ok(()),
        }
    }
}

/// The label of an ending such as `["1, 2"`. A chord may start with its symbol too, but is closed by a `]`.
pub(super) fn quoted_ending<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    cursor.attempt(|cursor| {
        (cursor.eat('[') && cursor.eat('"')).then_some(())?;
        let label = cursor.eat_through('"')?;
        let mut ahead = *cursor;
        ahead.eat_while(|next| !matches!(next, '[' | ']' | '|'));
        let is_chord = ahead.peek() == Some(']') && !label.starts_with(|first: char| first.is_ascii_digit());
        (!is_chord).then_some(label)
    })
}

/// The passes that a label names, in figures or in words.
fn labelled_passes(label: &str) -> Option<Passes> {
    const ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];
    let label = label.to_lowercase();
    let in_words = ORDINALS.iter().position(|ordinal| label.starts_with(ordinal));
    let figures = label.replace(|letter: char| !matches!(letter, '0'..='9' | '-'), " ").replace(" - ", "-");
    in_words.map(|index| Passes::only(index + 1)).or_else(|| Passes::parse(&figures))
}
