//! The input of jianpu-ly: words separated by spaces.

mod chords;
mod commands;
mod lexer;
mod lyrics;
mod markings;
mod note;

use std::ops::Range;

use chords::ShortRepeat;
pub(super) use lexer::gives_itself_away;
use lexer::{LAYOUT, header, hides_notes, word_spans};
use lyrics::Verse;
use note::{NoteWord, Side, note_word};

use super::{
    lenders::{Holdings, Lenders},
    parts,
};
use crate::{
    Remedy, Song,
    message::{Message, Words, quote, words},
    pitch::{Degree, Key, Pitch},
    song::{BarLine, Beats, Builder, MAX_DEPTH, Marking, Metre, Passes, Sign, Sound, Span, Tuplet, too_deep},
    text::{folded, lines},
};

/// The stretches of `range` between the words `divider`.
fn divide(text: &str, range: Range<usize>, divider: &str) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    let mut start = range.start;
    for (at, line) in lines(&text[range.clone()], range.start).filter(|(_, line)| line.contains(divider)) {
        for (span, _) in word_spans(line.split('%').next().unwrap_or_default(), at).filter(|(_, word)| *word == divider)
        {
            pieces.push(start..span.range().start);
            start = span.range().end;
        }
    }
    pieces.push(start..range.end);
    pieces
}

pub(super) fn split(text: &str) -> Vec<Range<usize>> {
    divide(text, 0..text.len(), "NextScore")
}

/// What a `}` closes.
enum Block {
    /// With the index of its first note, if it is one that LilyPond prints as `%` signs.
    Repeat(u16, Option<usize>),
    /// With the number of the alternative under way.
    Alternatives(usize),
}

struct Reader<'a> {
    builder: Builder,
    /// The last note, which dashes may still lengthen, and what follows it.
    pending: Option<Sound>,
    on_pending: Vec<Marking>,
    /// What belongs to the next note.
    waiting: Vec<Marking>,
    tied: bool,
    slurs_closing: usize,
    octave: i8,
    keep_length: bool,
    halvings: u8,
    tuplets: Vec<Tuplet>,
    starts_tuplet: bool,
    blocks: Vec<Block>,
    /// A repeat that has closed, unless alternatives follow.
    closing: Option<u16>,
    /// A `ToCoda` has been read, and its jump has not.
    awaits_coda: bool,
    side: Option<Side>,
    verses: Vec<Verse<'a>>,
    short_repeats: Vec<ShortRepeat>,
}

pub(super) fn read(
    text: &str,
    score: Range<usize>,
    part: Option<usize>,
    mut builder: Builder,
) -> Result<Song, Message> {
    let all = divide(text, score.clone(), "NextPart");
    let name = |part: &Range<usize>| {
        let instrument = text[part.clone()].lines().filter_map(header).find(|(name, _)| name == "instrument");
        instrument.map(|(_, value)| Words::quoted(value)).unwrap_or_default()
    };
    let chosen = parts::choose_and_tell(part, &all.iter().map(name).collect::<Vec<_>>(), 0, &mut builder)?;
    for (name, value) in text[score.clone()].lines().filter_map(header) {
        match name.as_str() {
            "title" if builder.current_title().is_none() => builder.title(value),
            "subtitle" | "subsubtitle" => builder.text(value),
            "composer" | "poet" | "arranger" => builder.credit(value),
            _ => {}
        }
    }
    let own_chords = chords::find(&text[all[chosen].clone()], all[chosen].start);
    let chords = if own_chords.is_empty() { chords::find(&text[score.clone()], score.start) } else { own_chords };
    let mut reader = read_part(text, all[chosen].clone(), builder)?;
    chords::place(&chords, &reader.short_repeats, &mut reader.builder);

    let is_verse = |line: &str| ["L:", "H:"].iter().any(|start| line.trim_start().starts_with(start));
    let holdings = |part: &Range<usize>| Holdings { words: text[part.clone()].lines().any(is_verse), chords: false };
    let lenders = Lenders { voices: &all.iter().map(holdings).collect::<Vec<_>>(), chosen, systems: &[] };
    lenders.lend(&mut reader.builder, |index, builder| Ok(read_part(text, all[index].clone(), builder)?.builder));
    reader.builder.finish()
}

fn read_part(text: &str, part: Range<usize>, mut builder: Builder) -> Result<Reader<'_>, Message> {
    builder.bar_by_metre();
    builder.metre(Metre::COMMON);
    let mut reader = Reader {
        builder,
        pending: None,
        on_pending: Vec::new(),
        waiting: Vec::new(),
        tied: false,
        slurs_closing: 0,
        octave: 0,
        keep_length: false,
        halvings: 0,
        tuplets: Vec::new(),
        starts_tuplet: false,
        awaits_coda: false,
        blocks: Vec::new(),
        closing: None,
        side: None,
        verses: Vec::new(),
        short_repeats: Vec::new(),
    };
    reader.part(&text[part.clone()], part.start)?;
    reader.flush()?;
    reader.sing();
    Ok(reader)
}

impl<'a> Reader<'a> {
    fn part(&mut self, text: &'a str, offset: usize) -> Result<(), Message> {
        let mut lines = lines(text, offset);
        while let Some((at, line)) = lines.next() {
            let trimmed = line.trim_start();
            // A value that does not start on its own line runs to the next blank one.
            let mut value = |first: &'a str| match first.trim() {
                "" => lines.by_ref().map(|(_, line)| line).take_while(|line| !line.trim().is_empty()).collect(),
                first => vec![first],
            };
            if let Some(words) = trimmed.strip_prefix("L:").or(trimmed.strip_prefix("H:")) {
                self.verses.push(Verse { lines: value(words), is_hanzi: trimmed.starts_with('H') });
            } else if let Some((name, first)) = header(trimmed) {
                if name == "chords" {
                    value(first);
                } else if hides_notes(&name, first) {
                    self.builder.skip((at..at + line.len()).into());
                }
            } else if trimmed.starts_with("LP:") || trimmed.starts_with("LPH:") {
                if !trimmed.trim_end().trim_end_matches('H').ends_with(":LP") {
                    lines.by_ref().find(|(_, line)| line.trim_start().starts_with(":LP"));
                }
                self.builder.warn("unsupported", (at..at + line.len()).into(), || {
                    (
                        words!("LilyPond code is skipped", "LilyPond 代码已跳过"),
                        words!("any notes in it must be written as numbers", "其中的音符须写成数字"),
                    )
                });
            } else {
                let (music, offset) = match line.split_once("%% tempo:") {
                    Some((before, tempo)) => (tempo, at + before.len() + "%% tempo:".len()),
                    None => (line, at),
                };
                word_spans(music, offset)
                    .take_while(|(_, word)| !word.starts_with('%'))
                    .try_for_each(|(span, word)| self.word(word, span))?;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Message> {
        if let Some(sound) = self.pending.take() {
            self.builder.push(sound)?;
            self.on_pending.drain(..).for_each(|marking| self.builder.mark_last(marking));
        }
        if std::mem::take(&mut self.tied) {
            self.builder.tie();
        }
        (0..std::mem::take(&mut self.slurs_closing)).for_each(|_| _ = self.builder.close_slur());
        if let Some(times) = self.closing.take() {
            self.builder.close_repeat(times);
        }
        Ok(())
    }

    fn word(&mut self, word: &str, span: Span) -> Result<(), Message> {
        match word {
            "(" | "\\(" => self.builder.open_slur(
                self.pending.map_or(self.builder.last_sound().unwrap_or(0), |_| self.builder.count()),
                span,
            )?,
            ")" | "\\)" => self.slurs_closing += 1,
            "~" => self.tied = true,
            "<" => self.octave = self.octave.saturating_sub(1),
            ">" => self.octave = self.octave.saturating_add(1),
            "KeepLength" => self.keep_length = true,
            "OctavesBefore" => self.side = Some(Side::Before),
            "OctavesAfter" => self.side = Some(Side::After),
            "." => self.note(&NoteWord { is_dash: true, ..NoteWord::default() }, span)?,
            "A{" => {
                self.closing = None;
                self.flush()?;
                self.blocks.push(Block::Alternatives(1));
                self.builder.ending(Passes::only(1));
            }
            _ if self.marking(word, span) => {}
            _ if word.starts_with("g[") || word.ends_with("]g") => self.builder.skip(span),
            _ if word.starts_with('"') => commands::heed(word, span, &mut self.builder),
            _ if LAYOUT.contains(&word)
                || ["^", "_\"", "_\\", "Fr=", "slide="].iter().any(|start| word.starts_with(start)) => {}
            _ => self.note_or_direction(word, span)?,
        }
        Ok(())
    }

    fn note_or_direction(&mut self, word: &str, span: Span) -> Result<(), Message> {
        // Slurs and ties may touch their note.
        let bare = word.trim_end_matches(['(', ')', '~']);
        let Some(note) = note_word(bare, self.side.unwrap_or_default()) else {
            if word.starts_with('\\') {
                commands::heed(word, span, &mut self.builder);
                return Ok(());
            }
            self.flush()?;
            return self.direction(&folded(word), span);
        };
        if word.starts_with('\\') {
            commands::warn_of_leading_backslash(span, &mut self.builder);
        }
        if note.is_ambiguous && self.side.is_none() {
            let problem = words!(
                "an octave mark inside this chord was given to the note before it",
                "和弦中间的八度记号已算在它前面的音上"
            );
            let hint = words!(
                "write OctavesBefore or OctavesAfter to say which",
                "请写上 OctavesBefore 或 OctavesAfter 来指明"
            );
            self.builder.warn("guessed-octave", span, || (problem, hint));
        }
        self.note(&note, span)?;
        word[bare.len()..].split_inclusive(|_| true).try_for_each(|mark| self.word(mark, span))
    }

    fn note(&mut self, note: &NoteWord, span: Span) -> Result<(), Message> {
        self.octave = self.octave.saturating_add(note.shift);
        let halvings = note.halvings.unwrap_or(if self.keep_length && !note.is_dash { self.halvings } else { 0 });
        let written = Beats::new(1, 1 << halvings).dotted(note.dots);
        let mut pitch = note.top().map(|top| self.pitch(top));
        match &mut self.pending {
            Some(held) if note.is_dash => {
                held.written += written;
                return Ok(());
            }
            None if note.is_dash => {
                self.tied = true;
                pitch = self.builder.last_pitch();
            }
            _ => self.halvings = halvings,
        }
        self.flush()?;
        self.on_pending.append(&mut self.waiting);
        let tuplet = self.tuplets.last().copied().unwrap_or(Tuplet::NONE);
        self.pending =
            Some(Sound { pitch, written, tuplet, starts_tuplet: std::mem::take(&mut self.starts_tuplet), span });
        Ok(())
    }

    fn pitch(&self, written: Degree) -> Pitch {
        let degree = Degree { octave: written.octave.saturating_add(self.octave), ..written };
        degree.pitch(self.builder.current_key().one())
    }

    fn sign(&mut self, sign: Sign) {
        self.builder.sign(sign);
        // The format has no sign for a coda: it is what follows the jump.
        if sign == Sign::ToCoda {
            self.awaits_coda = true;
        } else if sign.is_jump() && std::mem::take(&mut self.awaits_coda) {
            self.builder.sign(Sign::Coda);
        }
    }

    fn direction(&mut self, word: &str, span: Span) -> Result<(), Message> {
        let signs = [
            ("Segno", Sign::Segno),
            ("ToCoda", Sign::ToCoda),
            ("Fine", Sign::Fine),
            ("DC", Sign::DaCapo),
            ("DS", Sign::DalSegno),
        ];
        let between = |start, end| word.strip_prefix(start).and_then(|rest: &str| rest.strip_suffix(end));
        if let Some((_, sign)) = signs.iter().find(|(name, _)| *name == word) {
            self.sign(*sign);
        } else if word == "|" {
            match self.blocks.last_mut() {
                Some(Block::Alternatives(number)) => {
                    *number += 1;
                    self.builder.close_repeat(2);
                    self.builder.ending(Passes::only(*number));
                }
                _ => self.builder.bar_line(BarLine::Single),
            }
        } else if word == "}" {
            match self.blocks.pop() {
                Some(Block::Repeat(times, first)) => {
                    self.closing = Some(times);
                    self.short_repeats
                        .extend(first.map(|first| ShortRepeat { notes: first..self.builder.count(), times }));
                }
                Some(Block::Alternatives(1)) => self.builder.close_repeat(2),
                Some(Block::Alternatives(_)) => self.builder.stop_ending(),
                None => self.builder.skip(span),
            }
        } else if word == "]" {
            self.tuplets.pop();
        } else if let Some(times) =
            between("R", "{").and_then(|times| if times.is_empty() { Some(2) } else { times.parse().ok() })
        {
            self.builder.open_repeat(span)?;
            self.blocks.push(Block::Repeat(u16::max(times, 1), (word != "R{").then(|| self.builder.count())));
        } else if let Some(notes) = between("", "[").and_then(|notes| notes.parse::<u8>().ok()) {
            self.tuplets.push(Tuplet::of(notes.into()).within(self.tuplets.last().copied().unwrap_or(Tuplet::NONE)));
            self.starts_tuplet = true;
        } else if let Some(count) = between("R*", "").and_then(|count| count.parse().ok()) {
            self.builder.bars_of_rest(count, span)?;
        } else if let Some(name) = between("letter", "") {
            self.builder.section(name);
        } else {
            self.setting(word, span)?;
        }
        if self.tuplets.len().max(self.blocks.len()) > MAX_DEPTH {
            Err(too_deep().at(self.builder.place(span)))
        } else {
            Ok(())
        }
    }

    fn setting(&mut self, word: &str, span: Span) -> Result<(), Message> {
        // LilyPond's way to name a length: 4 is a quarter note, and 4. a dotted one.
        let length = |name: &str| {
            Some(
                Beats::new(4, name.trim_end_matches('.').parse::<u8>().ok().filter(|&unit| unit > 0)?.into())
                    .dotted(name.ends_with('.').into()),
            )
        };
        let (metre, pickup) = word.split_once(',').unwrap_or((word, ""));
        let (left, right) = word.split_once('=').unwrap_or_default();
        if let Some(metre) = Metre::parse(metre) {
            self.builder.metre(metre);
            if let Some(length) = length(pickup) {
                self.builder.pickup(length);
            }
        } else if let Some((beat, count)) = length(left).zip(right.parse::<f64>().ok()) {
            self.builder.tempo(beat.as_f64() * count);
        } else if let Some((degree @ 1..=7, key)) = left.parse::<usize>().ok().zip(right.parse::<Key>().ok()) {
            self.builder.key(key.as_degree(degree - 1), degree - 1);
        } else if word.contains(|digit: char| digit.is_ascii_digit()) {
            let word = quote(word);
            let hint =
                words!("notes look like 5, q5' or s#4. with spaces between", "音符形如 5、q5'、s#4.，以空格分隔")
                    .offering(Remedy::ChooseFormat);
            return Err(self.builder.error(
                "bad-note",
                span,
                words!("{word} is not a note or a command of jianpu-ly", "{word} 不是 jianpu-ly 的音符或命令"),
                hint,
            ));
        } else {
            self.builder.skip(span);
        }
        Ok(())
    }

    fn sing(&mut self) {
        // As in LilyPond, a slur takes one syllable, and an interlude none.
        let is_sung = |&note: &usize| !self.builder.is_slurred_into(note) && !self.builder.is_in_interlude(note);
        let sung: Vec<usize> = self.builder.struck_from(0).filter(is_sung).collect();
        for (number, verse) in self.verses.iter().enumerate() {
            for (&note, syllable) in sung.iter().zip(verse.syllables()) {
                self.builder.sing(note, number, &syllable.text, syllable.joined);
            }
        }
    }
}
