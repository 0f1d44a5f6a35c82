//! When each note and click of a sound comes.

use std::ops::Range;

use super::{Clock, SoundOptions, limits, player::Click};
use crate::{Arrangement, song::Beats};

/// Seconds of silence at the start, so that a sound card which is just waking cuts nothing off.
const LEAD: f64 = 0.05;
/// With no rhythm a line ends in a breath, and a phrase in a shorter one. These are shares of the note before.
const LINE_BREATH: f64 = 1.0;
const PHRASE_BREATH: f64 = 0.5;
/// Seconds. A quicker loop would be a buzz, and would take longer to render than to play.
const SHORTEST_PERIOD: f64 = 0.25;

/// When things happen in a [`Sound`](crate::Sound), in seconds from its start.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Timing {
    /// The clicks before the first note.
    pub count_in: Vec<f64>,
    /// Each note, in the first round.
    pub notes: Vec<Range<f64>>,
    /// From one round of a loop to the next.
    pub period: Option<f64>,
}

#[derive(Default)]
pub(super) struct Schedule {
    pub asked: Range<usize>,
    pub notes: Vec<Range<f64>>,
    pub count_in: Vec<Click>,
    /// The metronome's clicks.
    pub beats: Vec<Click>,
    /// The notes and beats before this are left out of the first round.
    pub entry: f64,
    pub period: Option<f64>,
}

impl Arrangement {
    /// When each note sounds in [`write_wav`](Self::write_wav), in seconds.
    pub fn times(&self, options: &SoundOptions) -> Vec<Range<f64>> {
        self.timing(options).notes
    }

    /// The same, with the count-in and the length of a loop.
    pub fn timing(&self, options: &SoundOptions) -> Timing {
        let schedule = self.schedule(&SoundOptions { metronome: false, ..options.clone() });
        let count_in = schedule.count_in.iter().map(|click| click.start).collect();
        Timing { count_in, notes: schedule.notes, period: schedule.period }
    }

    pub(super) fn schedule(&self, options: &SoundOptions) -> Schedule {
        let asked = options.notes.clone().unwrap_or(0..usize::MAX);
        let asked = asked.start..asked.end.min(self.played.len());
        if asked.is_empty() {
            return Schedule::default();
        }
        let clock = Clock::new(self, options);
        let extent = self.extent(&clock, &asked, options.looped);
        let mut notes = self.seconds_of(&clock, &asked, extent.end);

        let from = options.from.filter(|from| asked.contains(from)).unwrap_or(asked.start);
        let from_note = self.played[from].start;
        let from_time = if from == asked.start { extent.start } else { clock.pulse_before(from_note) };
        let (count_in, counting) = if options.count_in { clock.count_in(from_time) } else { (Vec::new(), 0.0) };
        let breaths_before = notes[from - asked.start].start - clock.seconds(from_note);
        let offset = LEAD + counting - clock.seconds(from_time) - breaths_before;

        let end = match notes.last() {
            Some(last) if !self.song.has_rhythm => last.end + LINE_BREATH * (last.end - last.start),
            _ => clock.seconds(extent.end),
        };
        let period = options.looped.then(|| (end - clock.seconds(extent.start)).max(SHORTEST_PERIOD));
        notes.iter_mut().for_each(|time| *time = time.start + offset..time.end + offset);
        // With this many clicks the sound is refused, so there is no need for the rest.
        let most_beats = if options.metronome && self.song.has_rhythm { limits::MAX_SOUNDS } else { 0 };
        let beat = |(at, starts_bar)| Click { start: clock.seconds(at) + offset, starts_bar };
        Schedule {
            asked,
            notes,
            count_in: count_in.into_iter().map(|(at, starts_bar)| Click { start: LEAD + at, starts_bar }).collect(),
            beats: clock.pulses(extent).take(most_beats).map(beat).collect(),
            entry: counting + LEAD / 2.0,
            period,
        }
    }

    /// The time of the song that a sound of those notes covers.
    fn extent(&self, clock: &Clock, asked: &Range<usize>, is_looped: bool) -> Range<Beats> {
        let last = &self.played[asked.end - 1];
        let last_end = last.start + last.length;
        if !is_looped || !self.song.has_rhythm {
            let first = self.played[asked.start].start;
            return if asked.start == 0 { Beats::ZERO } else { clock.pulse_before(first) }..last_end;
        }
        // A bar of rest may close a phrase, but a longer rest is an interlude that nobody would loop.
        let latest = clock.end_of_bar(clock.end_of_bar(last_end - Beats::new(1, 64)));
        let end = if asked.end < self.played.len() { self.cut_before(clock, asked.end).min(latest) } else { latest };
        self.cut_before(clock, asked.start)..end
    }

    /// The bar line before a note, or the note itself if it is not the first of its bar.
    fn cut_before(&self, clock: &Clock, note: usize) -> Beats {
        let start = self.played[note].start;
        let line = clock.start_of_bar(start);
        if note > 0 && self.played[note - 1].start >= line { start } else { line }
    }

    /// From the song's start. A note that is tied past `end` is cut off there.
    fn seconds_of(&self, clock: &Clock, asked: &Range<usize>, end: Beats) -> Vec<Range<f64>> {
        let played = &self.played[asked.clone()];
        let mut breaths = 0.0;
        let mut times = Vec::with_capacity(played.len());
        for (index, note) in played.iter().enumerate() {
            let time = clock.seconds(note.start) + breaths..clock.seconds(end.min(note.start + note.length)) + breaths;
            let bar = &self.song.bars[note.bar as usize];
            let ends_line = bar.breaks && note.note + 1 == bar.notes.end;
            let ends_phrase = played.get(index + 1).is_some_and(|next| self.song.notes[next.note as usize].after_gap);
            if !self.song.has_rhythm && (ends_line || ends_phrase) {
                breaths += (time.end - time.start) * if ends_line { LINE_BREATH } else { PHRASE_BREATH };
            }
            times.push(time);
        }
        times
    }
}
