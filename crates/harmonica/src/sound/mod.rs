//! A fitted song as sound.

mod clock;
mod limits;
mod options;
mod player;
mod reed;
mod schedule;

use std::{
    io::{self, Seek, Write},
    ops::Range,
};

pub(crate) use clock::Clock;
pub use options::SoundOptions;
pub use player::Sound;
use player::{Score, Tone};
pub use schedule::Timing;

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

impl Arrangement {
    /// The song on a synthesised reed, at `rate` samples a second or the nearest of [`Sound::RATES`]. Notes with no
    /// hole sound too.
    ///
    /// # Errors
    /// If the sound is over the limit of two hours or of 100,000 notes and clicks.
    pub fn sound(&self, options: &SoundOptions, rate: u32) -> Result<Sound, Message> {
        let schedule = self.schedule(options);
        let seconds = schedule.notes.last().map_or(0.0, |last| last.end) + TAIL;
        limits::check(seconds, schedule.notes.len() + schedule.count_in.len() + schedule.beats.len())?;
        let asked = schedule.asked.clone();
        let tone = |(note, time)| {
            let next = if note + 1 == asked.end && options.looped { asked.start } else { note + 1 };
            self.tone(note, next, time)
        };
        let score = Score {
            tones: schedule.asked.zip(schedule.notes).filter(|_| !options.mute).map(tone).collect(),
            count_in: schedule.count_in,
            beats: schedule.beats,
            entry: schedule.entry,
            period: schedule.period,
            seconds,
        };
        Ok(Sound::new(score, self.harp.is_tremolo(), rate))
    }

    fn tone(&self, note: usize, next: usize, time: Range<f64>) -> Tone {
        let printed = self.played[note].note as usize;
        let midi = self.note(note).midi();
        let is_struck_again = next < self.played.len() && self.note(next).midi() == midi;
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
        let options = SoundOptions { looped: false, ..options.clone() };
        self.sound(&options, WAV_RATE).map_err(io::Error::other)?.write_wav(out).map_err(player::as_io)
    }
}
