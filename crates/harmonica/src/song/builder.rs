//! The one way in which every reader makes a [`Song`], so that limits and notation rules hold for all.

use std::sync::Arc;

use super::{
    Bar, BarLine, Beats, Key, MAX_DEPTH, MAX_NOTES, MAX_SYMBOLS, MAX_VERSES, Metre, Note, Passes, Pitch, Sign, Song,
    Span, Syllable, Tuplet, Value, form, numbering, too_deep, too_long,
};
use crate::{
    FitOptions, Format, Source,
    message::{Message, Warnings, Words, counted, quote, words},
    source::tidy,
};

/// A note or rest as a reader finds it, of any length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sound {
    pub pitch: Option<Pitch>,
    /// Before the tuplet applies.
    pub written: Beats,
    pub tuplet: Tuplet,
    pub starts_tuplet: bool,
    pub span: Span,
}

impl Sound {
    pub fn new(pitch: Option<Pitch>, written: Beats, span: Span) -> Self {
        Self { pitch, written, tuplet: Tuplet::NONE, starts_tuplet: false, span }
    }
}

pub(crate) struct Builder {
    pub song: Song,
    pub warnings: Warnings,
    /// Draws bar lines by the metre, for formats that need not write them.
    pub auto_bars: bool,
    /// The bar being filled.
    open: Bar,
    key: Key,
    metre: Option<Metre>,
    tempo: Option<u16>,
    /// Time since the last bar line.
    position: Beats,
    /// The position and the note from which the current endings branch.
    fork: (Beats, Option<Note>),
    /// The note that a tie into the next one would come from.
    previous: Option<Note>,
    /// What the tuplet under way has filled.
    tuplet_length: Beats,
    open_repeats: usize,
    open_slurs: Vec<usize>,
    last_sound: Option<usize>,
    struck: usize,
    symbols: usize,
    graces: Option<(Span, usize)>,
}

impl Builder {
    pub fn new(format: Format, source: Arc<Source>) -> Self {
        let mut warnings = Warnings::default();
        source.warning().into_iter().for_each(|guess| warnings.push(guess.clone()));
        let song = Song {
            title: None,
            subtitles: Vec::new(),
            credits: Vec::new(),
            format,
            key: Key::default(),
            one: Key::default().one(),
            tonic: 0,
            metre: None,
            tempo: None,
            has_rhythm: true,
            notes: Vec::with_capacity(256),
            bars: Vec::with_capacity(64),
            lyrics: Vec::new(),
            order: Vec::new(),
            parts: (Vec::new(), 0),
            defaults: FitOptions::default(),
            warnings: Vec::new(),
            notices: Vec::new(),
            source,
        };
        Self {
            song,
            warnings,
            auto_bars: false,
            open: Bar::default(),
            key: Key::default(),
            metre: None,
            tempo: None,
            position: Beats::ZERO,
            fork: (Beats::ZERO, None),
            previous: None,
            tuplet_length: Beats::ZERO,
            open_repeats: 0,
            open_slurs: Vec::new(),
            last_sound: None,
            struck: 0,
            symbols: 0,
            graces: None,
        }
    }

    /// `describe` gives the problem and the way out.
    pub fn warn(&mut self, code: &'static str, span: Span, describe: impl FnOnce() -> (Words, Words)) {
        let song = &self.song;
        self.warnings.add(code, |code| {
            let (problem, hint) = describe();
            Message::new(code, problem).with_hint(hint).at(song.place(span))
        });
    }

    pub fn error(&self, code: &'static str, span: Span, problem: Words, hint: Words) -> Message {
        Message::new(code, problem).with_hint(hint).at(self.song.place(span))
    }

    /// The first is the title, and any others are subtitles.
    pub fn title(&mut self, text: &str) {
        match tidy(text) {
            text if text.is_empty() => {}
            text if self.song.title.is_none() => self.song.title = Some(text),
            text => self.song.subtitles.push(text),
        }
    }

    pub fn credit(&mut self, text: &str) {
        self.song.credits.extend(Some(tidy(text)).filter(|text| !text.is_empty()));
    }

    pub fn count(&self) -> usize {
        self.song.notes.len()
    }

    pub fn position(&self) -> Beats {
        self.position
    }

    pub fn current_key(&self) -> Key {
        self.key
    }

    pub fn current_metre(&self) -> Option<Metre> {
        self.metre
    }

    /// `tonic` is the degree that the tune comes home to, from 0.
    pub fn key(&mut self, key: Key, tonic: usize) {
        if self.struck == 0 {
            (self.song.key, self.song.one, self.song.tonic) = (key, key.one(), tonic);
        } else if key != self.key {
            self.starting_bar().marks_mut().key = Some(key);
        }
        self.key = key;
    }

    pub fn metre(&mut self, metre: Metre) {
        if self.count() == 0 {
            self.song.metre = Some(metre);
        } else if self.metre != Some(metre) {
            if self.auto_bars {
                self.bar_line(BarLine::Single);
            }
            self.starting_bar().marks_mut().metre = Some(metre);
        }
        self.metre = Some(metre);
    }

    /// Ignores a number that no music has.
    pub fn tempo(&mut self, quarters_a_minute: f64) {
        let tempo = Some(quarters_a_minute.round() as u16);
        if !(10.0..=1000.0).contains(&quarters_a_minute) {
            return;
        } else if self.struck == 0 {
            self.song.tempo = tempo;
        } else if tempo != self.tempo {
            self.starting_bar().marks_mut().tempo = tempo;
        }
        self.tempo = tempo;
    }

    /// The first bar lacks all but `length`.
    pub fn pickup(&mut self, length: Beats) {
        self.position = self.metre.map_or(Beats::ZERO, |metre| (metre.length() - length) % metre.length());
    }

    pub fn section(&mut self, name: &str) {
        let name = tidy(name);
        match &mut self.starting_bar().marks_mut().section {
            _ if name.is_empty() => {}
            Some(earlier) => earlier.extend([" ", &name]),
            none => *none = Some(name),
        }
    }

    /// Words to show as they are, after the notes so far.
    pub fn text(&mut self, text: &str) {
        let text = Some(tidy(text)).filter(|text| !text.is_empty());
        match self.ended_bar() {
            Some(bar) => bar.marks_mut().text.extend(text),
            None => self.song.subtitles.extend(text),
        }
    }

    pub fn sing(&mut self, note: usize, verse: usize, text: &str, joined: bool) {
        let text = tidy(text);
        if verse >= MAX_VERSES.into() {
            self.warn("too-many-verses", Span::default(), || {
                (
                    words!("only {MAX_VERSES} verses are kept", "只保留前 {MAX_VERSES} 段歌词"),
                    words!("split the song", "请把曲子拆开"),
                )
            });
        } else if !text.is_empty() && note < self.count() {
            self.song.lyrics.push(Syllable { note: note as u32, verse: verse as u8, text: text.into(), joined });
        }
    }

    /// Warns that the text at `span` was passed over.
    pub fn skip(&mut self, span: Span) {
        let source = Arc::clone(&self.song.source);
        self.warn("skipped", span, || {
            let text = quote(source.text().get(span.range()).unwrap_or_default());
            (
                words!("{text} was not understood, and was skipped", "无法识别 {text}，已跳过"),
                words!("check that no note is missing here", "请检查这里是否少了音符"),
            )
        });
    }

    /// Counts grace notes, which are left out.
    pub fn grace(&mut self, span: Span) {
        self.graces.get_or_insert((span, 0)).1 += 1;
    }

    /// Adds a sound, as several tied notes if need be, and returns the index of the first.
    #[inline]
    pub fn push(&mut self, sound: Sound) -> Result<usize, Message> {
        let (first, in_range) = (self.count(), sound.pitch.is_none_or(|pitch| (0..=127).contains(&pitch.midi())));
        match Value::common(sound.written) {
            Some(value) if in_range && !self.auto_bars && !sound.tuplet.is_some() => {
                self.last_sound = Some(first);
                self.push_piece(&Sound { written: Beats::ZERO, ..sound }, value).map(|()| first)
            }
            _ => self.push_in_pieces(sound, in_range),
        }
    }

    fn push_in_pieces(&mut self, sound: Sound, in_range: bool) -> Result<usize, Message> {
        let (first, span) = (self.count(), sound.span);
        if !in_range {
            let problem = words!("this note is too high or too low for any instrument", "这个音超出了任何乐器的音域");
            return Err(self.error("out-of-range", span, problem, words!("check its octave", "请检查它的八度记号")));
        }
        let length = sound.tuplet.scale(sound.written);
        if length.max(sound.written) > Beats::LONGEST || length <= Beats::ZERO {
            let problem =
                words!("a note must last more than 0 and at most 1024 beats", "音的时值必须大于 0 且不超过 1024 拍");
            return Err(self.error("bad-length", span, problem, words!("check its length", "请检查它的时值")));
        }
        self.last_sound = Some(first);

        let mut sound = if sound.written.is_plain() { sound } else { self.as_tuplet(sound, length) };
        while sound.written > Beats::ZERO {
            let value = self.next_value(&sound);
            sound.written = sound.written - value.length();
            self.push_piece(&sound, value)?;
            sound.starts_tuplet = false;
        }
        Ok(first)
    }

    /// Finds the tuplet for a length such as a third of a beat, or rounds one that no tuplet explains.
    fn as_tuplet(&mut self, sound: Sound, length: Beats) -> Sound {
        let denominator = length.denominator();
        let tuplet = Tuplet::of(u16::try_from(denominator >> denominator.trailing_zeros()).unwrap_or(u16::MAX));
        let written = length.times(tuplet.notes.into(), tuplet.time.into());
        if tuplet.notes < 100 && written.is_plain() {
            return Sound { written, tuplet, starts_tuplet: self.tuplet_length.is_plain(), ..sound };
        }
        let unit = Beats::new(1, 64);
        Sound::new(sound.pitch, unit.times((length + Beats::new(1, 128)).count(unit).max(1), 1), sound.span)
    }

    /// How much of `sound` the next printed number takes.
    fn next_value(&self, sound: &Sound) -> Value {
        let mut length = sound.written;
        if sound.tuplet.is_some() || !self.position.is_plain() {
            return Value::within(length, 2);
        }
        let metre = self.metre.unwrap_or(Metre::COMMON);
        if self.auto_bars && self.position < metre.length() {
            length = length.min(metre.length() - self.position);
        }
        let whole = Value::within(length, 2);
        let in_dotted_beats = metre.is_compound() && self.song.format.is_staff() && length > Beats::whole(2);
        if whole.length() == length && !in_dotted_beats {
            return whole;
        }
        let to_pulse = metre.pulse() - self.position % metre.pulse();
        Value::within(if to_pulse < metre.pulse() || in_dotted_beats { length.min(to_pulse) } else { length }, 1)
    }

    /// `sound` holds what is left after this piece.
    #[inline(always)]
    fn push_piece(&mut self, sound: &Sound, value: Value) -> Result<(), Message> {
        let Sound { pitch, span, .. } = *sound;
        let tuplet = if sound.tuplet.is_some() { sound.tuplet } else { Tuplet::NONE };
        let starts_tuplet = tuplet.is_some()
            && (sound.starts_tuplet || self.song.notes.last().is_none_or(|last| last.tuplet != tuplet));
        let length = tuplet.scale(value.length());
        let tied = pitch.is_some() && sound.written > Beats::ZERO;
        let mut note = Note {
            pitch,
            value,
            length,
            tuplet,
            starts_tuplet,
            tied,
            held: false,
            slurred: false,
            after_gap: false,
            span,
        };
        note.held = self.previous.is_some_and(|previous| previous.ties_into(&note));
        self.struck += usize::from(note.is_struck());
        self.symbols += 1 + usize::from(value.dashes);
        if self.struck > MAX_NOTES || self.symbols > MAX_SYMBOLS {
            return Err(too_long().at(self.song.place(span)));
        }

        self.tuplet_length = if starts_tuplet {
            length
        } else if tuplet.is_some() {
            self.tuplet_length + length
        } else {
            Beats::ZERO
        };
        self.position += length;
        self.previous = Some(note);
        self.song.notes.push(note);
        // The slack lets a bar with a rounded tuplet in it close.
        if self.auto_bars && self.position + Beats::new(1, 100_000) >= self.metre.unwrap_or(Metre::COMMON).length() {
            self.bar_line(BarLine::Single);
        }
        Ok(())
    }

    /// Ties the last note to the next, if that has the same pitch.
    pub fn tie(&mut self) {
        for note in self.song.notes.last_mut().into_iter().chain(&mut self.previous) {
            note.tied = note.pitch.is_some();
        }
    }

    /// Starts a slur on the note with this index, which may be still to come.
    pub fn open_slur(&mut self, note: usize, span: Span) -> Result<(), Message> {
        self.open_slurs.push(note);
        if self.open_slurs.len() > MAX_DEPTH { Err(too_deep().at(self.song.place(span))) } else { Ok(()) }
    }

    /// Ends the innermost slur on the last note, if one is open.
    pub fn close_slur(&mut self) -> bool {
        let (Some(first), last) = (self.open_slurs.pop(), self.count().saturating_sub(1)) else { return false };
        self.song.notes.get_mut(first..last).into_iter().flatten().for_each(|note| note.slurred = true);
        true
    }

    /// Where the innermost open slur starts.
    pub fn slur_start(&self) -> Option<usize> {
        self.open_slurs.last().copied()
    }

    /// Drops the innermost slur, which turned out to be a tie.
    pub fn cancel_slur(&mut self) {
        self.open_slurs.pop();
    }

    /// What [`push`](Self::push) last returned.
    pub fn last_sound(&self) -> Option<usize> {
        self.last_sound
    }

    /// Forgets slurs so long that they were surely never meant to stay open.
    pub fn forget_long_slurs(&mut self) {
        let count = self.count();
        self.open_slurs.retain(|&first| first + 48 > count);
    }

    pub fn bars_of_rest(&mut self, count: u32, span: Span) -> Result<(), Message> {
        for bar in 0..count {
            if bar > 0 {
                self.bar_line(BarLine::Single);
            }
            self.push(Sound::new(None, self.metre.unwrap_or(Metre::COMMON).length(), span))?;
        }
        Ok(())
    }

    pub fn bar_line(&mut self, line: BarLine) {
        self.position = Beats::ZERO;
        if let Some(bar) = self.ended_bar() {
            bar.line = bar.line.max(line);
        }
    }

    pub fn line_break(&mut self) {
        if let Some(bar) = self.ended_bar() {
            bar.breaks = true;
        }
    }

    /// Cuts the bar here, and returns the index that the next will have.
    pub fn cut(&mut self) -> usize {
        if self.open.range().start < self.count() {
            self.close_open_bar();
        }
        self.song.bars.len()
    }

    fn close_open_bar(&mut self) {
        let end = self.count() as u32;
        self.open.notes.end = end;
        self.song.bars.push(std::mem::replace(&mut self.open, Bar { notes: end..end, ..Bar::default() }));
    }

    fn starting_bar(&mut self) -> &mut Bar {
        self.cut();
        &mut self.open
    }

    fn ended_bar(&mut self) -> Option<&mut Bar> {
        self.cut();
        self.song.bars.last_mut()
    }

    pub fn open_repeats(&self) -> usize {
        self.open_repeats
    }

    pub fn open_repeat(&mut self, span: Span) -> Result<(), Message> {
        let here = self.cut();
        self.open_repeat_at(here, span)
    }

    /// Opens a repeat at a place that [`cut`](Self::cut) returned.
    pub fn open_repeat_at(&mut self, bar: usize, span: Span) -> Result<(), Message> {
        let bar = self.song.bars.get_mut(bar).unwrap_or(&mut self.open);
        bar.opens += 1;
        self.open_repeats += 1;
        if self.open_repeats.max(bar.opens.into()) > MAX_DEPTH {
            Err(too_deep().at(self.song.place(span)))
        } else {
            Ok(())
        }
    }

    /// Opens a repeat in a format where repeats do not nest, so that one left open is forgotten.
    pub fn restart_repeat(&mut self) {
        if self.open_repeats > 0 && self.starting_bar().opens == 0 {
            self.song.bars.iter_mut().rfind(|bar| bar.opens > 0).into_iter().for_each(|bar| bar.opens = 0);
        }
        self.starting_bar().opens = 1;
        self.open_repeats = 1;
    }

    pub fn close_repeat(&mut self, times: u16) {
        let nested = self.open_repeats > 0;
        self.open_repeats = self.open_repeats.saturating_sub(1);
        let taken = self.ended_bar().is_some_and(|bar| bar.closes > 0);
        if self.open.opens > 0 {
            self.open.opens -= 1;
        } else if taken && nested {
            let end = self.count() as u32;
            self.song.bars.push(Bar { notes: end..end, closes: times, ..Bar::default() });
        } else if let Some(bar) = self.song.bars.last_mut() {
            bar.closes = bar.closes.max(times);
        }
    }

    /// Starts an ending. Unless the source stops it, its reach is worked out at the finish.
    pub fn ending(&mut self, passes: Passes) {
        if passes.has(1) {
            self.fork = (self.position, self.previous);
        } else {
            self.position = if self.auto_bars { self.fork.0 } else { self.position };
            self.previous = self.fork.1;
        }
        let bar = self.starting_bar();
        (bar.ending, bar.starts_ending) = (bar.ending.with(passes), true);
    }

    pub fn stop_ending(&mut self) {
        self.ended_bar().into_iter().for_each(|bar| bar.stops_ending = true);
    }

    pub fn sign(&mut self, sign: Sign) {
        let bar = if Sign::AT_START.contains(&sign) { Some(self.starting_bar()) } else { self.ended_bar() };
        bar.into_iter().for_each(|bar| bar.signs |= 1 << sign as u8);
    }

    pub fn finish(mut self) -> Result<Song, Message> {
        if let Some(name) = self.starting_bar().marks().section.clone().filter(|_| self.song.order.is_empty()) {
            self.text(&name);
        }
        if self.struck == 0 {
            let hint = words!(
                "write notes as the numbers 1 to 7, or name the format with --from",
                "请用数字 1 到 7 写音符，或用 --from 指定格式"
            );
            return Err(Message::new("no-notes", words!("no notes were found", "没有找到音符")).with_hint(hint));
        }
        if let Some((span, count)) = self.graces {
            let notes = counted(count, "grace note");
            self.warn("grace-notes", span, || {
                (
                    words!("{notes} left out", "略去了 {count} 个倚音"),
                    words!("the melody is whole without them", "不影响主旋律"),
                )
            });
        }
        let Self { mut song, mut warnings, .. } = self;
        song.lyrics.sort_by_key(|syllable| (syllable.note, syllable.verse));
        song.lyrics.dedup_by_key(|syllable| (syllable.note, syllable.verse));
        if let Some(last) = song.notes.last_mut() {
            last.slurred = false;
        }
        if song.format.is_staff() {
            song.one = fewest_dots(&song);
        }
        form::settle(&mut song.bars, &song.order);
        numbering::number_bars(&mut song, &mut warnings);
        song.warnings = warnings.finish();
        Ok(song)
    }
}

/// The octave of undotted 1 in which the song needs the fewest octave dots.
fn fewest_dots(song: &Song) -> Pitch {
    let mut counts = [0; 13];
    for midi in song.notes.iter().filter_map(Note::midi) {
        counts[((midi - song.one.midi()).div_euclid(12) + 6) as usize] += 1;
    }
    let dots = |octave: &i32| (0..).zip(counts).map(|(other, count)| count * (other - 6 - octave).abs()).sum::<i32>();
    song.one.octaves_up((-6..=6).rev().min_by_key(dots).unwrap_or_default())
}
