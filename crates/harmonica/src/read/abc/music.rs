//! A line of ABC music.

use super::{bars::quoted_ending, key::accidental, tune::Tune};
use crate::{
    message::{Message, words},
    pitch::{Pitch, letter_number},
    read::cursor::Cursor,
    song::{Beats, Marking, Metre, Sign, Sound, Span, Tuplet},
    text::fold,
};

/// A multiple of the unit length: `3`, `/`, `3/2` or `//`.
#[inline(always)]
fn length(cursor: &mut Cursor) -> (i64, i64) {
    if !matches!(cursor.peek(), Some('/'..='9')) {
        return (1, 1);
    }
    let numerator = cursor.number().unwrap_or(1);
    let mut denominator = 1i64;
    while cursor.eat('/') {
        denominator = denominator.saturating_mul(cursor.number().filter(|&divisor| divisor > 0).unwrap_or(2).into());
    }
    (numerator.into(), denominator)
}

impl<'a> Tune<'a> {
    pub(super) fn music_line(&mut self, mut cursor: Cursor<'a>) -> Result<(), Message> {
        if self.voices.is_active() && !cursor.rest().starts_with("[V:") {
            self.singer.start_line();
        }
        while let Some(character) = cursor.peek() {
            let start = cursor.at();
            if character == ' ' {
                cursor.bump();
                continue;
            }
            // Most of a tune is notes, which need none of the tests below.
            if matches!(character, 'A'..='G' | 'a'..='g') && self.voices.is_active() && !self.music.overlay {
                self.note(&mut cursor)?;
                continue;
            }
            let inline = character == '['
                && cursor.rest().as_bytes().get(2) == Some(&b':')
                && cursor.second().is_some_and(|letter| letter.is_ascii_alphabetic());
            match character {
                '%' => break,
                _ if inline => self.inline_field(&mut cursor)?,
                _ if !self.voices.is_active() => _ = cursor.bump(),
                '|' | ':' | ']' => self.bar(&mut cursor)?,
                '[' if matches!(cursor.second(), Some('|' | '0'..='9' | ']')) => self.bar(&mut cursor)?,
                '[' if quoted_ending(&mut { cursor }).is_some() => self.bar(&mut cursor)?,
                '"' => self.annotation(&mut cursor),
                '!' | '+' => self.decoration(&mut cursor),
                _ if self.music.overlay => _ = cursor.bump(),
                '^' | '_' | '=' | 'z' | 'x' | '[' => self.sound(&mut cursor)?,
                'Z' | 'X' => self.bars_of_rest(&mut cursor)?,
                '(' if cursor.second().is_some_and(|next| next.is_ascii_digit()) => self.tuplet(&mut cursor),
                '{' => self.graces(&mut cursor),
                // A space, which may have a width.
                'y' => _ = cursor.bump().map(|_| length(&mut cursor)),
                _ => {
                    cursor.bump();
                    self.mark(character, cursor.since(start), cursor.rest())?;
                }
            }
        }
        // A sign after the line's last bar line belongs to that bar line.
        if self.builder.position() == Beats::ZERO {
            self.place_waiting_signs();
        }
        Ok(())
    }

    fn inline_field(&mut self, cursor: &mut Cursor<'a>) -> Result<(), Message> {
        let start = cursor.at();
        let text = cursor.eat_while(|character| character != ']');
        cursor.eat(']');
        let letter = char::from(text.as_bytes()[1]);
        self.field(letter, text[3..].trim(), cursor.since(start))?;
        if letter == 'V' && self.voices.is_active() {
            self.singer.start_line();
        }
        Ok(())
    }

    fn mark(&mut self, character: char, span: Span, ahead: &str) -> Result<(), Message> {
        if let Some(&name) = self.symbols.get(&character) {
            self.named_decoration(name, span, ahead);
            return Ok(());
        }
        match character {
            '(' => self.builder.open_slur(self.builder.count(), span)?,
            ')' => _ = self.builder.close_slur(),
            '-' => self.tie(),
            'S' => self.builder.sign(Sign::Segno),
            'O' => self.builder.sign(Sign::Coda),
            '&' => {
                self.music.overlay = true;
                self.builder.warn("unsupported", span, || {
                    (
                        words!("the second voice after & is left out", "& 之后的第二声部已略去"),
                        words!("give it a V: of its own to choose it as a part", "给它单独的 V:，就可以作为声部选择"),
                    )
                });
            }
            '.' | 'H'..='Y' => self.add_short_decoration(character, ahead),
            // Spacing, line breaks, rolls and bowing.
            '`' | '\\' | '$' | '*' | '~' | 'u' | 'v' => {}
            _ => self.builder.skip(span),
        }
        Ok(())
    }

    fn tie(&mut self) {
        self.builder.tie();
        self.music.tied = self.music.last;
    }

    fn tuplet(&mut self, cursor: &mut Cursor) {
        cursor.bump();
        let notes = cursor.number().unwrap_or(3).clamp(1, 99);
        let mut next = || cursor.eat(':').then(|| cursor.number()).flatten().filter(|number| (1..100).contains(number));
        let time = next();
        let count = next();
        let usual = match notes {
            2 | 4 | 8 => 3,
            5 | 7 | 9 if self.settings.metre.is_some_and(Metre::is_compound) => 3,
            _ => 2,
        };
        self.music.tuplet =
            Some((Tuplet { notes: notes as u16, time: time.unwrap_or(usual) as u16 }, count.unwrap_or(notes), true));
    }

    /// A pitch as written, with the accidentals of the bar.
    #[inline(always)]
    pub(super) fn pitch(&mut self, cursor: &mut Cursor) -> Option<Pitch> {
        let start = cursor.at();
        let explicit = matches!(cursor.peek()?, '^' | '_' | '=').then(|| accidental(cursor)).flatten();
        if explicit.is_some() && length(cursor) != (1, 1) {
            self.builder.microtone(cursor.since(start));
        }
        let name = cursor.peek()?;
        let letter = letter_number(name)?;
        cursor.bump();
        let mut octave = 4 + i32::from(name.is_ascii_lowercase());
        while let Some(mark @ ('\'' | ',')) = cursor.peek() {
            octave += if mark == ',' { -1 } else { 1 };
            cursor.bump();
        }
        if let Some(alter) = explicit {
            let pitch = Pitch::new(letter, alter, octave);
            self.music.accidentals.mark(pitch);
            return Some(pitch);
        }
        let carried =
            self.music.tied.filter(|tied| (tied.letter() as i32, tied.octave()) == (letter, octave)).map(Pitch::alter);
        let in_bar = self.music.accidentals.reaching(Pitch::new(letter, 0, octave));
        Some(Pitch::new(letter, carried.or(in_bar).unwrap_or(self.settings.signature[letter as usize]), octave))
    }

    /// The highest note of a chord, the length of its first, and whether the highest is tied.
    fn chord(&mut self, cursor: &mut Cursor) -> Option<(Pitch, (i64, i64), bool)> {
        let mut top: Option<(Pitch, _, _)> = None;
        let start = cursor.at();
        cursor.bump();
        while !cursor.eat(']') {
            let Some(character) = cursor.peek().filter(|&character| character != '|') else {
                self.warn_of_open_chord(cursor.since(start));
                break;
            };
            if matches!(character, '!' | '"') {
                if character == '!' { self.decoration(cursor) } else { self.annotation(cursor) }
            } else if !matches!(character, 'A'..='G' | 'a'..='g' | '^' | '_' | '=') {
                cursor.bump();
            } else if let Some(pitch) = self.pitch(cursor) {
                let multiple = length(cursor);
                let tied = cursor.eat('-');
                top = match top {
                    Some((higher, ..)) if higher.midi() >= pitch.midi() => top,
                    _ => Some((pitch, top.map_or(multiple, |(_, first, _)| first), tied)),
                };
            }
        }
        top
    }

    fn warn_of_open_chord(&mut self, span: Span) {
        let problem = words!(
            "this chord is not closed, so it takes in the rest of its bar",
            "这个和弦没有闭合，本小节剩下的音都算在了和弦里"
        );
        let hint = words!("close it with ]", "请用 ] 闭合");
        self.builder.warn("unclosed", span, || (problem, hint));
    }

    /// A note that starts with its letter. Most have nothing more than a length, and take a short way.
    #[inline]
    fn note(&mut self, cursor: &mut Cursor) -> Result<(), Message> {
        let mut ahead = *cursor;
        let pitch = self.pitch(&mut ahead);
        let (numerator, denominator) = length(&mut ahead);
        let span = ahead.since(cursor.at());
        while ahead.eat(' ') {}
        let is_followed = matches!(ahead.peek(), Some('-' | ')' | '{' | '>' | '<'));
        let is_awaited = self.music.tuplet.is_some() || self.music.broken.is_some();
        let written = self.settings.unit_length().times(numerator, denominator);
        if is_followed || is_awaited || written == Beats::ZERO {
            return self.sound(cursor);
        }
        *cursor = ahead;
        self.push(Sound::new(pitch.map(|pitch| self.settings.transposition.sounding(pitch)), written, span), pitch)
    }

    /// `written` is the sound's pitch before any transposition.
    #[inline]
    fn push(&mut self, sound: Sound, written: Option<Pitch>) -> Result<(), Message> {
        let note = self.builder.push(sound)?;
        if written.is_some() {
            self.singer.note(note);
        }
        if std::mem::take(&mut self.music.breathes) {
            self.builder.mark_last(Marking::Breath);
        }
        self.music.last = written;
        self.music.tied = None;
        Ok(())
    }

    fn sound(&mut self, cursor: &mut Cursor) -> Result<(), Message> {
        let start = cursor.at();
        let found = match cursor.peek() {
            Some('z' | 'x') => cursor.bump().map(|_| (None, (1, 1), false)),
            Some('[') => self.chord(cursor).map(|(pitch, multiple, tied)| (Some(pitch), multiple, tied)),
            _ => self.pitch(cursor).map(|pitch| (Some(pitch), (1, 1), false)),
        };
        let Some((pitch, inner, mut tied)) = found else {
            self.builder.skip(cursor.since(start));
            return Ok(());
        };
        let outer = length(cursor);
        let span = cursor.since(start);
        let after = cursor.eat_while(|character| matches!(character, '-' | ')' | ' ')).chars().map(fold);
        tied |= after.clone().any(|mark| mark == '-');
        // Grace notes may stand before a broken rhythm's mark, as in `A{g}<A`.
        let mut ahead = *cursor;
        let has_graces =
            ahead.eat('{') && ahead.eat_enclosed('{', '}').is_some() && broken_rhythm(&mut { ahead }).is_some();
        let graces = has_graces.then(|| std::mem::replace(cursor, ahead));
        let (own, left) = broken_rhythm(cursor).unzip();
        let scaled =
            |length: Beats, share: (i64, i64)| if share == (1, 1) { length } else { length.times(share.0, share.1) };
        let shares = own.into_iter().chain(std::mem::replace(&mut self.music.broken, left));
        let written = shares.fold(scaled(scaled(self.settings.unit_length(), inner), outer), scaled);
        let mut sound = Sound::new(pitch.map(|pitch| self.settings.transposition.sounding(pitch)), written, span);
        if written == Beats::ZERO {
            sound.pitch.into_iter().for_each(|pitch| self.add_marking(Marking::GraceBefore(pitch), ""));
            return Ok(());
        }
        if let Some((tuplet, left, starts)) = self.music.tuplet.take() {
            (sound.tuplet, sound.starts_tuplet) = (tuplet, starts);
            self.music.tuplet = (left > 1).then_some((tuplet, left - 1, false));
        }
        self.push(sound, pitch)?;
        if let Some(mut graces) = graces {
            self.graces(&mut graces);
        }
        if tied {
            self.tie();
        }
        after.filter(|&mark| mark == ')').for_each(|_| _ = self.builder.close_slur());
        Ok(())
    }

    fn bars_of_rest(&mut self, cursor: &mut Cursor) -> Result<(), Message> {
        let start = cursor.at();
        cursor.bump();
        let count = cursor.number().unwrap_or(1);
        self.builder.bars_of_rest(count, cursor.since(start))
    }
}

/// After `a>`: the share of its length that this note has, and that the next has.
fn broken_rhythm(cursor: &mut Cursor) -> Option<((i64, i64), (i64, i64))> {
    let mark = cursor.peek().filter(|mark| matches!(mark, '>' | '<'))?;
    let unit = 1 << cursor.eat_run(mark).min(4);
    let long = (2 * unit - 1, unit);
    let short = (1, unit);
    Some(if mark == '>' { (long, short) } else { (short, long) })
}
