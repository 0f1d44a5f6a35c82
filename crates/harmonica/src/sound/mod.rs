//! A fitted song as sound.

mod clock;
mod limits;
mod options;
mod player;
mod reed;

use std::{
    io::{self, Seek, Write},
    ops::Range,
};

pub(crate) use clock::Clock;
pub use options::SoundOptions;
pub use player::Sound;
use player::{Click, Tone};

use crate::{Arrangement, Message, song::Marking};

const WAV_RATE: u32 = 44_100;
/// Seconds after the last note, in which it dies away.
const TAIL: f64 = 0.3;
/// Seconds of silence before the next note. One pitch twice needs the most to be heard as two notes.
const GAP: f64 = 0.04;
const REPEATED_GAP: f64 = 0.075;
const SLURRED_GAP: f64 = 0.01;
/// The share of its length that a note keeps however short it is, unless it is staccato.
const LEAST_HELD: f64 = 0.65;
const STACCATO: f64 = 0.5;

/// When things happen, in seconds from the start of the sound.
struct Schedule {
    first: usize,
    notes: Vec<Range<f64>>,
    /// Each with whether it starts a bar.
    clicks: Vec<(f64, bool)>,
}

impl Arrangement {
    /// When each note sounds in [`write_wav`](Self::write_wav), in seconds.
    pub fn times(&self, options: &SoundOptions) -> Vec<Range<f64>> {
        self.schedule(&SoundOptions { metronome: false, ..options.clone() }).notes
    }

    fn schedule(&self, options: &SoundOptions) -> Schedule {
        let asked = options.notes.clone().unwrap_or(0..usize::MAX);
        let played = self.played.get(asked.start..asked.end.min(self.played.len())).unwrap_or_default();
        let clock = Clock::new(self, options);
        let from =
            played.first().filter(|_| asked.start > 0).map(|first| clock.pulse_before(first.start)).unwrap_or_default();
        let (mut clicks, lead) = if options.count_in { clock.count_in(from) } else { (Vec::new(), 0.0) };
        let offset = 0.05 + lead - clock.seconds(from);
        clicks.iter_mut().for_each(|(at, _)| *at += 0.05);
        // With no rhythm, a phrase or a line ends in a breath.
        let mut breaths = 0.0;
        let time = |(index, note): (usize, &crate::fit::Played)| {
            let range = clock.seconds(note.start) + offset + breaths
                ..clock.seconds(note.start + note.length) + offset + breaths;
            let bar = &self.song.bars[note.bar as usize];
            let ends_line = bar.breaks && note.note + 1 == bar.notes.end;
            let ends_phrase = played.get(index + 1).is_some_and(|next| self.song.notes[next.note as usize].after_gap);
            breaths += if self.song.has_rhythm {
                0.0
            } else {
                (range.end - range.start) * if ends_line { 1.0 } else { 0.5 * f64::from(u8::from(ends_phrase)) }
            };
            range
        };
        let notes: Vec<Range<f64>> = played.iter().enumerate().map(time).collect();
        if let Some(last) = played.last().filter(|_| options.metronome && self.song.has_rhythm) {
            // With this many clicks the sound is refused, so there is no need for the rest.
            let pulses = clock.pulses(from..last.start + last.length).take(limits::MAX_SOUNDS);
            clicks.extend(pulses.map(|(at, strong)| (clock.seconds(at) + offset, strong)));
        }
        Schedule { first: asked.start, notes, clicks }
    }

    /// The song on a synthesised reed, at `rate` samples a second or the nearest of [`Sound::RATES`]. Notes with no
    /// hole sound too.
    ///
    /// # Errors
    /// If the sound is over the limit of two hours or of 100,000 notes and clicks.
    pub fn sound(&self, options: &SoundOptions, rate: u32) -> Result<Sound, Message> {
        let Schedule { first, notes, clicks } = self.schedule(options);
        let seconds = notes.last().map_or(0.0, |last| last.end) + TAIL;
        limits::check(seconds, notes.len() + clicks.len())?;
        let tones = (first..).zip(notes).filter(|_| !options.mute).map(|(note, time)| self.tone(note, time));
        let clicks = clicks.into_iter().map(|(start, starts_bar)| Click { start, starts_bar });
        Ok(Sound::new(tones.collect(), clicks.collect(), seconds, self.harp.is_tremolo(), rate))
    }

    fn tone(&self, note: usize, time: Range<f64>) -> Tone {
        let printed = self.played[note].note as usize;
        let midi = self.note(note).midi();
        let is_struck_again = note + 1 < self.played.len() && self.note(note + 1).midi() == midi;
        let gap = if is_struck_again {
            REPEATED_GAP
        } else if self.song.notes[printed].slurred {
            SLURRED_GAP
        } else {
            GAP
        };
        let length = time.end - time.start;
        let is_staccato = self.song.is_marked(printed, &Marking::Staccato);
        let held = if is_staccato { STACCATO * length } else { (length - gap).max(LEAST_HELD * length) };
        Tone { start: time.start, end: time.end, held, midi }
    }

    /// Writes the song's [`sound`](Self::sound) as 16-bit mono at 44.1 kHz.
    ///
    /// # Errors
    /// If `out` fails, or the sound is over the limit of two hours or of 100,000 notes and clicks. In that case the
    /// error holds a [`Message`], and nothing has been written.
    pub fn write_wav(&self, out: impl Write + Seek, options: &SoundOptions) -> io::Result<()> {
        self.sound(options, WAV_RATE).map_err(io::Error::other)?.write_wav(out).map_err(player::as_io)
    }
}
