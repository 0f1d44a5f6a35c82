//! The events of a MIDI file, sorted into lines of notes. Times are in the file's own quarter notes.

use std::collections::{BTreeMap, VecDeque};

use midly::{MetaMessage, MidiMessage, Timing, TrackEventKind};

use super::{NOTATED, texts::Texts};
use crate::{
    Encoding,
    message::{Message, counted, words},
    read::lyrics::Sung,
    song::{Builder, Key, MAX_NOTES, Metre, Pitch, too_long},
};

const DRUMS: u8 = 9;

#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub start: f64,
    pub end: f64,
    pub midi: i32,
    pub velocity: u8,
}

/// The notes of one channel of one track, in order.
#[derive(Default)]
pub(super) struct Line {
    pub track: usize,
    channel: u8,
    pub name: String,
    pub program: u8,
    pub notes: Vec<Note>,
}

impl Line {
    pub fn describe(&self) -> String {
        let pitches = || self.notes.iter().map(|note| Pitch::from_midi(note.midi, Key::default()));
        let [low, high] = [pitches().min_by_key(|pitch| pitch.midi()), pitches().max_by_key(|pitch| pitch.midi())]
            .map(|pitch| pitch.map(|pitch| pitch.to_string()).unwrap_or_default());
        let name = if self.name.trim().is_empty() {
            format!("channel {}", self.channel + 1)
        } else {
            self.name.trim().to_owned()
        };
        format!("{name}: {}, {low} to {high}", counted(self.notes.len(), "note"))
    }
}

#[derive(Default)]
pub(super) struct File {
    pub lines: Vec<Line>,
    /// The length of a tick.
    pub tick: f64,
    /// Quarter notes a minute.
    pub tempos: Vec<(f64, f64)>,
    pub metres: Vec<(f64, Metre)>,
    /// Each with whether it is minor.
    pub keys: Vec<(f64, Key, bool)>,
    pub lyrics: Vec<(f64, Sung)>,
    pub notated: bool,
}

impl File {
    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.lines.iter().flat_map(|line| &line.notes)
    }

    /// The tempos that last, leaving out those that only shape a phrase.
    pub fn steady_tempos(&self) -> Vec<(f64, f64)> {
        let ends = self
            .tempos
            .iter()
            .skip(1)
            .map(|(at, _)| *at)
            .chain([self.notes().map(|note| note.end).fold(0.0, f64::max)]);
        let mut kept: Vec<(f64, f64)> = Vec::new();
        for (&(at, tempo), end) in self.tempos.iter().zip(ends) {
            if self.notated
                || (end - at >= 16.0 && kept.last().is_none_or(|(_, last)| (tempo / last - 1.0).abs() > 0.08))
            {
                kept.push((if kept.is_empty() { f64::MIN } else { at }, tempo));
            }
        }
        if kept.is_empty() {
            self.tempos.get(self.tempos.len() / 2).map(|&(_, tempo)| (f64::MIN, tempo)).into_iter().collect()
        } else {
            kept
        }
    }
}

fn damaged(problem: impl std::fmt::Display) -> Message {
    Message::new("damaged", words!("this MIDI file is damaged: {problem}", "这个 MIDI 文件已损坏：{problem}"))
        .with_hint(words!("download or export it again", "请重新下载或导出"))
}

pub(super) fn read(bytes: &[u8], encoding: Option<Encoding>, builder: &mut Builder) -> Result<File, Message> {
    // The parser overflows on this frame rate, in any header that it meets.
    if memchr::memmem::find_iter(bytes, b"MThd").any(|header| bytes.get(header + 12) == Some(&0x80)) {
        return Err(damaged("its frame rate is not valid"));
    }
    let (header, tracks) = midly::parse(bytes).map_err(damaged)?;
    let ticks = match header.timing {
        Timing::Metrical(ticks) => f64::from(ticks.as_int()),
        // A file timed in frames has no beat of its own, so it is given two a second until one is found.
        Timing::Timecode(rate, ticks) => f64::from(rate.as_f32()) * f64::from(ticks) / 2.0,
    };
    let (mut file, mut texts, mut found) =
        (File { tick: 1.0 / ticks.max(1.0), ..File::default() }, Texts::default(), 0);
    let mut size = 0;
    for (index, track) in tracks.enumerate() {
        let mut reader = Track {
            index,
            file: &mut file,
            texts: &mut texts,
            lines: BTreeMap::new(),
            sounding: BTreeMap::new(),
            programs: [0; 16],
        };
        let (mut now, mut ended) = (0u64, false);
        for event in track.map_err(damaged)? {
            let event = event.map_err(damaged)?;
            now += u64::from(event.delta.as_int());
            ended = event.kind == TrackEventKind::Meta(MetaMessage::EndOfTrack);
            size += usize::from(reader.event(now as f64 / ticks.max(1.0), event.kind));
            if size > 2 * MAX_NOTES {
                return Err(too_long());
            } else if ended {
                break;
            }
        }
        reader.finish(now as f64 / ticks.max(1.0));
        found += usize::from(ended || !is_cut_off(bytes));
    }
    let start = memchr::memmem::find(bytes, b"MThd").unwrap_or(0);
    if bytes.get(start + 10..start + 12).is_some_and(|count| found < usize::from(count[0]) << 8 | usize::from(count[1]))
    {
        return Err(damaged("it is cut off"));
    }
    if file.lines.is_empty() {
        return Err(Message::new(
            "no-notes",
            words!("the file has no notes, or only drums", "文件里没有音符，或只有鼓"),
        )
        .with_hint(words!("use a file that has the melody", "请使用带旋律的文件")));
    }
    if matches!(header.timing, Timing::Timecode(..)) {
        file.tempos = vec![(0.0, 120.0)];
    }
    file.tempos.sort_by(|a, b| a.0.total_cmp(&b.0));
    file.metres.sort_by(|a, b| a.0.total_cmp(&b.0));
    file.keys.sort_by(|a, b| a.0.total_cmp(&b.0));
    texts.decode(&mut file, encoding, builder);
    Ok(file)
}

/// Whether the last chunk claims more bytes than there are.
fn is_cut_off(bytes: &[u8]) -> bool {
    let Some(start) = memchr::memmem::rfind(bytes, b"MTrk") else { return true };
    bytes[start + 4..]
        .split_first_chunk()
        .is_none_or(|(length, rest)| u32::from_be_bytes(*length) as usize > rest.len())
}

struct Track<'a, 'b> {
    index: usize,
    file: &'b mut File,
    texts: &'b mut Texts<'a>,
    lines: BTreeMap<u8, Line>,
    /// The notes that are down on each channel and key, oldest first.
    sounding: BTreeMap<(u8, u8), VecDeque<usize>>,
    programs: [u8; 16],
}

impl<'a> Track<'a, '_> {
    /// Returns whether the event may have been kept.
    fn event(&mut self, now: f64, event: TrackEventKind<'a>) -> bool {
        match event {
            TrackEventKind::Midi { channel, message } if channel != DRUMS => {
                return self.message(now, channel.as_int(), message);
            }
            TrackEventKind::Meta(MetaMessage::Tempo(micros)) if micros > 0 => {
                self.file.tempos.push((now, 6e7 / f64::from(micros.as_int())))
            }
            TrackEventKind::Meta(MetaMessage::TimeSignature(count, power, ..)) => {
                self.file.metres.extend(Metre::new(count.into(), 1 << power.min(7)).map(|metre| (now, metre)))
            }
            TrackEventKind::Meta(MetaMessage::KeySignature(fifths, minor)) => {
                self.file.keys.push((now, Key::from_fifths(fifths.into()), minor))
            }
            TrackEventKind::Meta(MetaMessage::TrackName(name)) => self.texts.names.push((self.index, name)),
            TrackEventKind::Meta(MetaMessage::Lyric(text)) => self.texts.lyrics.push((now, text)),
            TrackEventKind::Meta(MetaMessage::Text(text)) if text == NOTATED.as_bytes() => self.file.notated = true,
            TrackEventKind::Meta(MetaMessage::Text(text)) => self.texts.others.push((now, text)),
            _ => return false,
        }
        true
    }

    fn message(&mut self, now: f64, channel: u8, message: MidiMessage) -> bool {
        match message {
            MidiMessage::NoteOn { key, vel } if vel > 0 => {
                let program = self.programs[usize::from(channel)];
                let line = self.lines.entry(channel).or_insert_with(|| Line {
                    track: self.index,
                    channel,
                    program,
                    ..Line::default()
                });
                self.sounding.entry((channel, key.as_int())).or_default().push_back(line.notes.len());
                line.notes.push(Note { start: now, end: f64::MAX, midi: key.as_int().into(), velocity: vel.as_int() });
                return true;
            }
            MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                let note = self.sounding.get_mut(&(channel, key.as_int())).and_then(VecDeque::pop_front);
                if let Some((note, line)) = note.zip(self.lines.get_mut(&channel)) {
                    line.notes[note].end = now;
                }
            }
            MidiMessage::ProgramChange { program } => self.programs[usize::from(channel)] = program.as_int(),
            _ => {}
        }
        false
    }

    fn finish(self, end: f64) {
        for mut line in self.lines.into_values() {
            // A note that is never released is given a beat.
            line.notes.iter_mut().filter(|note| note.end > end).for_each(|note| note.end = note.start + 1.0);
            self.file.lines.push(line);
        }
    }
}
