//! Fanqie script (番茄简谱).

mod markings;
mod remark;
mod voices;

use remark::Remark;
use voices::{Layout, Line};

use super::{
    cursor::Cursor,
    lenders::{Holdings, Lenders},
    parts,
};
use crate::{
    Song,
    lyrics::Syntax,
    message::{Message, Words, words},
    pitch::Degree,
    song::{BarLine, Beats, Builder, MAX_DEPTH, Marking, Metre, Passes, Sign, Sound, Span, Tuplet, gcd, too_deep},
    text::{folded, lines},
};

const LYRICS: Syntax = Syntax { skip: '@', glue: '~' };

/// A note as written. Its length is known only once its marks, dashes and tuplet are.
struct Written {
    sound: Sound,
    degree: Degree,
    explicit: bool,
    halvings: u8,
    dots: u8,
    holds: i64,
    /// The slurs that open on it.
    opens: u8,
    closes: u8,
    markings: Vec<Marking>,
}

struct Reader {
    builder: Builder,
    /// The notes since the last bar line.
    bar: Vec<Written>,
    /// No note or dash has come since then.
    is_after_bar_line: bool,
    /// Open brackets: whether each is a tuplet, and the count of notes before its first.
    open: Vec<(bool, usize)>,
    opening_slurs: u8,
    /// How many notes have been read, and where those of this line went.
    count: usize,
    placed: Vec<usize>,
    accidentals: Vec<Degree>,
    last: Option<Degree>,
    verse: usize,
}

pub(super) fn read(text: &str, part: Option<usize>, mut builder: Builder) -> Result<Song, Message> {
    let Layout { voices, systems } = Layout::of(text);
    let names: Vec<Words> = voices.iter().map(|voice| Words::quoted(&voice.name)).collect();
    let chosen = parts::choose_and_tell(part, &names, 0, &mut builder)?;
    let read = |index: usize, builder| read_voice(text, voices.get(index).map(|voice| voice.number), builder);
    let mut builder = read(chosen, builder)?;
    let holdings: Vec<Holdings> = voices.iter().map(|voice| voice.holdings).collect();
    Lenders { voices: &holdings, chosen, systems: &systems }.lend(&mut builder, read);
    builder.finish()
}

fn read_voice(text: &str, chosen: Option<u32>, builder: Builder) -> Result<Builder, Message> {
    let mut reader = Reader {
        builder,
        bar: Vec::new(),
        is_after_bar_line: true,
        open: Vec::new(),
        opening_slurs: 0,
        count: 0,
        placed: Vec::new(),
        accidentals: Vec::new(),
        last: None,
        verse: 0,
    };
    let mut in_our_voice = true;
    for (at, text) in lines(text, 0) {
        let span = Span::from(at..at + text.len());
        match Line::parse(text, at) {
            Some(Line { letter: 'Q', voice, value, .. }) => {
                in_our_voice = voice.is_none() || voice == chosen;
                if in_our_voice {
                    reader.music(value)?;
                }
            }
            Some(Line { letter: 'C', value, .. }) if in_our_voice => reader.sing(value.rest()),
            Some(Line { letter, value, .. }) => reader.header(letter, value.rest().trim(), span)?,
            None if text.trim().is_empty()
                || text.trim_start().starts_with(['#', '＃'])
                || text.trim() == "[fenye]" => {}
            None => reader.builder.skip(span),
        }
    }
    Ok(reader.builder)
}

impl Reader {
    fn header(&mut self, letter: char, value: &str, span: Span) -> Result<(), Message> {
        match letter {
            'B' => self.builder.title(value),
            'Z' => self.builder.credit(value),
            'D' if !value.is_empty() => {
                let key = value
                    .trim_start_matches("1=")
                    .parse()
                    .map_err(|error: Message| error.at(self.builder.place(span)))?;
                self.builder.key(key, 0);
            }
            'P' => self.metre(value, span),
            'J' => match folded(value).parse() {
                Ok(tempo) => self.builder.tempo(tempo),
                Err(_) => self.builder.expression(value),
            },
            _ => {}
        }
        Ok(())
    }

    fn metre(&mut self, value: &str, span: Span) {
        match folded(value).split([' ', '(', ',']).find_map(Metre::parse) {
            Some(metre) => self.builder.metre(metre),
            None => self.builder.skip(span),
        }
    }

    fn sing(&mut self, text: &str) {
        for (&note, sung) in self.placed.iter().zip(LYRICS.syllables(&text.replace(['/', '{', '}', '_'], " "))) {
            self.builder.sing(note, self.verse, &sung.text, sung.joined);
        }
        self.verse += 1;
    }

    fn music(&mut self, mut cursor: Cursor) -> Result<(), Message> {
        self.placed.clear();
        self.verse = 0;
        self.is_after_bar_line = true;
        while let (start, Some(character)) = (cursor.at(), cursor.peek()) {
            if character == '|' || (character == ':' && cursor.second() == Some('|')) {
                self.bar_line(&mut cursor)?;
                self.is_after_bar_line = true;
                continue;
            }
            cursor.bump();
            match character {
                '0'..='9' => self.note(character as u8 - b'0', cursor.since(start)),
                '-' => self.hold(cursor.since(start))?,
                '(' => self.open(&mut cursor, start)?,
                ')' => self.close(cursor.since(start)),
                '[' if cursor.eat_word("fenye]") => {}
                '[' if self.is_after_bar_line => self.ending(&mut cursor, start),
                '[' => self.graces(&mut cursor, start),
                '{' => {
                    cursor.eat_enclosed('{', '}');
                    self.builder.warn("unsupported", cursor.since(start), || {
                        (
                            words!("this second voice is left out", "这段临时声部已略去"),
                            words!("the melody is whole without it", "不影响主旋律"),
                        )
                    });
                }
                '"' => {
                    let remark = cursor.eat_through('"').unwrap_or_default();
                    self.remark(remark, cursor.since(start))?;
                }
                '&' => self.ornament(cursor.eat_while(|letter| letter.is_ascii_lowercase()))?,
                ']' => {
                    // The bracket is drawn with no hook at its end.
                    cursor.eat('/');
                    self.flush()?;
                    self.builder.stop_ending();
                }
                '<' => self.add_sign("crescendo"),
                '>' => self.add_sign("diminuendo"),
                ' ' | '!' | '~' | '^' | '+' | '*' => {}
                '#' | '$' if self.stands_before_a_note(cursor, start) => self.misplaced(character, cursor.since(start)),
                mark if self.mark(mark, cursor.at()) => {}
                _ => {
                    cursor.eat_while(char::is_alphabetic);
                    self.builder.skip(cursor.since(start));
                }
            }
            self.is_after_bar_line &= !matches!(character, '0'..='9' | '-');
            if self.bar.len() > 4096 {
                self.flush()?;
            }
        }
        self.flush()?;
        self.builder.line_break();
        Ok(())
    }

    fn note(&mut self, digit: u8, span: Span) {
        // 8 is a hidden rest, and 9 a beat of percussion.
        let degree = Degree { digit: if digit > 7 { 0 } else { digit }, alter: 0, octave: 0 };
        let sound = Sound::new(None, Beats::ONE, span);
        let opens = std::mem::take(&mut self.opening_slurs);
        self.bar.push(Written {
            sound,
            degree,
            explicit: false,
            halvings: 0,
            dots: 0,
            holds: 0,
            opens,
            closes: 0,
            markings: Vec::new(),
        });
        self.count += 1;
    }

    fn hold(&mut self, span: Span) -> Result<(), Message> {
        match self.bar.last_mut() {
            Some(note) => note.holds += 1,
            None if self.builder.count() > 0 => {
                self.builder.tie();
                self.builder.push(Sound::new(self.builder.last_pitch(), Beats::ONE, span))?;
            }
            None => self.builder.skip(span),
        }
        Ok(())
    }

    /// Whether the mark just read at `start` is apart from the last note, and touches the next.
    fn stands_before_a_note(&self, cursor: Cursor, start: usize) -> bool {
        let is_apart = self.bar.last().is_some_and(|note| note.sound.span.range().end < start);
        is_apart && matches!(cursor.peek(), Some('1'..='7'))
    }

    fn misplaced(&mut self, accidental: char, span: Span) {
        self.mark(accidental, span.range().end);
        let problem = words!("this accidental was given to the note before it", "这个升降号已算在它前面的音上");
        let hint = words!("Fanqie script writes it after its note: 4#, 7$", "番茄简谱的升降号写在音符后面：4#、7$");
        self.builder.warn("guessed-accidental", span, || (problem, hint));
    }

    /// Gives a mark to the last note, if it is one.
    fn mark(&mut self, mark: char, end: usize) -> bool {
        let Some(note) = self.bar.last_mut() else { return false };
        match mark {
            '\'' => note.degree.octave = note.degree.octave.saturating_add(1),
            ',' => note.degree.octave = note.degree.octave.saturating_sub(1),
            '/' => note.halvings = (note.halvings + 1).min(10),
            '.' => note.dots = (note.dots + 1).min(4),
            '#' | '$' | '=' => {
                (note.degree.alter, note.explicit) = (i8::from(mark == '#') - i8::from(mark == '$'), true)
            }
            _ => return false,
        }
        note.sound.span.end = end as u32;
        true
    }

    fn open(&mut self, cursor: &mut Cursor, start: usize) -> Result<(), Message> {
        let is_tuplet = cursor.eat('y');
        cursor.eat_run(' ');
        match self.bar.last_mut().filter(|_| cursor.peek() == Some('-')) {
            Some(held) => held.opens = held.opens.saturating_add(1),
            None => self.opening_slurs = self.opening_slurs.saturating_add((!is_tuplet).into()),
        }
        self.open.push((is_tuplet, self.count.saturating_sub(usize::from(cursor.peek() == Some('-')))));
        if self.open.len() > MAX_DEPTH { Err(too_deep().at(self.builder.place(cursor.since(start)))) } else { Ok(()) }
    }

    /// Closes the innermost bracket that did not open on this very note, so that `(1 (1) 1)` is a chain of two.
    fn close(&mut self, span: Span) {
        let Some(index) = self.open.iter().rposition(|&(_, before)| before + 1 < self.count) else {
            if self.open.pop().is_none() {
                self.builder.skip(span);
            }
            return;
        };
        let (is_tuplet, before) = self.open.remove(index);
        let first = self.bar.len().saturating_sub(self.count - before);
        if !is_tuplet {
            if let Some(note) = self.bar.last_mut() {
                note.closes = note.closes.saturating_add(1);
            }
            return;
        }
        let unit = Beats::new(1, 1024);
        let lengths = || self.bar[first..].iter().map(|note| note.length().count(unit));
        let parts = lengths().sum::<i64>() / lengths().fold(0, gcd).max(1);
        let tuplet = Tuplet::of(if parts % 3 == 0 && parts > 4 && self.bar.len() - first < 6 {
            3
        } else {
            parts.min(99) as u16
        });
        for (index, note) in self.bar[first..].iter_mut().enumerate() {
            (note.sound.tuplet, note.sound.starts_tuplet) = (tuplet, index == 0);
        }
    }

    fn flush(&mut self) -> Result<(), Message> {
        for mut note in std::mem::take(&mut self.bar) {
            let same_line = |other: &Degree| (other.digit, other.octave) == (note.degree.digit, note.degree.octave);
            // In `((6 5) 5)` the outer bracket is there for the tie.
            let only_two = self.builder.slur_start() == self.builder.last_sound();
            let after_slur = self.builder.is_slurred_into(self.builder.count().saturating_sub(1));
            let tied_from = self.last.filter(|last| note.closes > 0 && same_line(last) && (only_two || after_slur));
            if note.explicit {
                self.accidentals.retain(|other| !same_line(other));
                self.accidentals.push(note.degree);
            } else {
                note.degree = tied_from.or(self.accidentals.iter().copied().find(same_line)).unwrap_or(note.degree);
            }
            let is_tie = tied_from == Some(note.degree);
            if is_tie {
                self.builder.tie();
                self.builder.cancel_slur();
            }
            note.sound.pitch = (note.degree.digit > 0).then(|| note.degree.pitch(self.builder.current_key().one()));
            note.sound.written = note.length();
            let index = self.builder.push(note.sound)?;
            note.markings.drain(..).for_each(|marking| self.builder.mark_last(marking));
            (u8::from(is_tie)..note.closes).for_each(|_| _ = self.builder.close_slur());
            (0..note.opens).try_for_each(|_| self.builder.open_slur(index, note.sound.span))?;
            self.placed.push(index);
            self.last = Some(note.degree);
        }
        Ok(())
    }

    fn bar_line(&mut self, cursor: &mut Cursor) -> Result<(), Message> {
        self.flush()?;
        self.accidentals.clear();
        let closes = cursor.eat(':');
        let strokes = cursor.eat_run('|');
        let thin = cursor.eat('/');
        cursor.eat('*');
        self.builder.bar_line(if strokes == 1 {
            BarLine::Single
        } else if thin {
            BarLine::Double
        } else {
            BarLine::Final
        });
        if closes {
            self.builder.close_repeat(2);
        }
        if cursor.eat(':') {
            self.builder.restart_repeat();
        }
        Ok(())
    }

    fn ending(&mut self, cursor: &mut Cursor, start: usize) {
        cursor.eat_while(|mark| matches!(mark, '+' | '/'));
        let label = folded(cursor.eat('"').then(|| cursor.eat_through('"')).flatten().unwrap_or_default());
        let later = || self.builder.follows_repeat().then(|| Passes::only(2));
        let passes = Passes::parse(&label).or_else(later);
        self.builder.ending_if_numbered(passes, cursor.since(start));
    }

    fn remark(&mut self, remark: &str, span: Span) -> Result<(), Message> {
        match Remark::parse(&folded(remark)) {
            Remark::Key(key) => {
                // A remark hangs on the note before it, and takes effect there.
                let own = self.bar.pop();
                self.flush()?;
                self.builder.key(key, 0);
                self.bar.extend(own);
            }
            Remark::Metre(metre) => self.metre(metre, span),
            Remark::Signs(signs) => signs.iter().try_for_each(|&sign| self.sign(sign))?,
            Remark::UnplayedJump => self.builder.unplayed_jump(span),
            Remark::Unfollowed => self.builder.pitch_remark(span),
            Remark::Other => self.add_remark(remark),
        }
        Ok(())
    }

    fn sign(&mut self, sign: Sign) -> Result<(), Message> {
        if !sign.starts_bar() {
            self.flush()?;
        }
        self.builder.sign(sign);
        Ok(())
    }

    fn ornament(&mut self, name: &str) -> Result<(), Message> {
        let signs = [
            ("dc", Sign::DaCapo),
            ("ds", Sign::DalSegno),
            ("fine", Sign::Fine),
            ("ty", Sign::Coda),
            ("hs", Sign::Segno),
        ];
        match signs.iter().find(|(known, _)| *known == name) {
            Some(&(_, sign)) => self.sign(sign)?,
            None => self.add_sign(name),
        }
        Ok(())
    }
}

impl Written {
    fn length(&self) -> Beats {
        Beats::new(1, 1 << self.halvings).dotted(self.dots) + Beats::whole(self.holds)
    }
}
