//! Listening while the user plays: orders and samples go in, and news comes out.

use std::ops::Range;

use reedout_harmonica::{Coach, Harp, Heard, Lang, Marks, PitchFrame, Verdict};
use serde::{Deserialize, Serialize};

use crate::{Engine, Offer, Report, SongRequest, Way, microphone::Microphone};

/// Notes. A longer loop would no longer be practice of the weak spot.
const WIDEST_LOOP: usize = 24;
/// Stands for no sound at all, whose level has no bottom.
const SILENCE_DECIBELS: f32 = -120.0;

/// What the page tells [`Live`] to do.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// Starts listening anew.
    Rate {
        /// Samples a second.
        rate: u32,
    },
    /// Names the instrument on which to find what is heard, and the language of the news.
    Song {
        /// The song on the page.
        song: SongRequest,
    },
    /// Starts a round that waits for each note.
    Wait {
        /// The song, and which notes of it.
        song: SongRequest,
    },
    /// Starts a round that is played in time.
    Timed {
        /// The song, with the settings of its sound.
        song: SongRequest,
        /// Seconds until that sound starts.
        delay: f64,
    },
    /// Ends the round.
    Stop,
    /// Starts or stops the [`News::Pitch`] of each moment.
    Pitches {
        /// Whether they are wanted.
        on: bool,
    },
}

/// What [`Live`] tells the page. A note is an index into [`View::notes`](crate::View::notes).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum News {
    /// A note has begun to sound.
    Heard(Way),
    /// It has stopped.
    Quiet,
    /// The sound at one moment, if it has been asked for.
    #[non_exhaustive]
    Pitch {
        /// Milliseconds since listening began.
        time: u64,
        /// The pitch in cents, which is 100 times its MIDI note, if a reed is played.
        cents: Option<i32>,
        /// Decibels against full scale.
        level: i32,
        /// The percentage of the sound that is that reed's.
        purity: u8,
    },
    /// A note of the song was played, or went by.
    Mark {
        /// The note.
        note: usize,
        /// The [name](Verdict::name) of how it went.
        verdict: &'static str,
    },
    /// The song waits on another note.
    Next {
        /// The note.
        note: usize,
    },
    /// The round is over.
    #[non_exhaustive]
    Done {
        /// Whether it reached its last note.
        finished: bool,
        /// From 0 to 100.
        score: u8,
        /// How many notes that is for.
        played: usize,
        /// How many the round had.
        notes: usize,
        /// The counts in a sentence.
        summary: String,
        /// What to do better, a line each.
        advice: Vec<String>,
        /// A button for the last line of the advice.
        offer: Option<Offer>,
        /// The first note of the bars to practise, and the note after their last.
        weakest: Option<[usize; 2]>,
    },
}

/// One page's microphone, and the round that is under way. Its only clock is the count of the samples that it is given.
#[derive(Default)]
pub struct Live {
    microphone: Option<Microphone>,
    harp: Harp,
    lang: Lang,
    coach: Option<Coach>,
    tells_pitches: bool,
}

impl News {
    fn pitch(frame: PitchFrame) -> Self {
        Self::Pitch {
            time: (1000.0 * frame.time) as u64,
            cents: frame.midi.map(|midi| (100.0 * midi).round() as i32),
            level: (20.0 * frame.level.log10()).max(SILENCE_DECIBELS).round() as i32,
            purity: (100.0 * frame.purity).round() as u8,
        }
    }
}

impl Live {
    /// Carries out an order.
    ///
    /// # Errors
    /// If its song cannot be read. Nothing has changed then.
    pub fn obey(&mut self, order: Order, engine: &Engine) -> Result<Vec<News>, Report> {
        let mut news = Vec::new();
        match order {
            Order::Rate { rate } => self.microphone = Microphone::new(rate),
            Order::Song { song } => {
                self.harp = engine.fitted(&song)?.harp().clone();
                self.lang = song.lang;
            }
            Order::Wait { song } => {
                let notes = song.sound_options().notes.unwrap_or(0..usize::MAX);
                let coach = Coach::waiting(engine.fitted(&song)?, notes);
                news.extend(coach.next().map(|note| News::Next { note }));
                self.coach = Some(coach);
            }
            Order::Timed { song, delay } => {
                let now = self.microphone.as_ref().map_or(0.0, Microphone::now);
                self.coach = Some(Coach::timed(engine.fitted(&song)?, &song.sound_options(), now + delay));
            }
            Order::Pitches { on } => self.tells_pitches = on,
            Order::Stop => news.extend(self.finish()),
        }
        Ok(news)
    }

    /// Takes the next samples, from -1 to 1. They are ignored until an [`Order::Rate`] has given a usable rate.
    pub fn hear(&mut self, samples: impl IntoIterator<Item = f32>) -> Vec<News> {
        let Some(microphone) = &mut self.microphone else { return Vec::new() };
        let mut events = Vec::new();
        let mut news = Vec::new();
        let show = |frame| news.extend(self.tells_pitches.then(|| News::pitch(frame)));
        microphone.push(samples.into_iter(), |heard| events.push(heard), show);
        let now = microphone.now();

        for heard in events {
            news.push(self.sounding(heard));
            let Some(coach) = &mut self.coach else { continue };
            let before = coach.next();
            news.extend(coach.hear(heard).map(|(note, verdict)| News::Mark { note, verdict: verdict.name() }));
            news.extend(coach.next().filter(|&next| Some(next) != before).map(|note| News::Next { note }));
        }
        let Some(coach) = &mut self.coach else { return news };
        let missed = coach.pass(now);
        news.extend(missed.into_iter().map(|note| News::Mark { note, verdict: Verdict::Missed.name() }));
        if coach.next().is_none() {
            news.extend(self.finish());
        }
        news
    }

    fn sounding(&self, heard: Heard) -> News {
        match heard {
            Heard::Start { midi, .. } => {
                News::Heard(Way::new(self.harp.jianpu(midi), self.harp.hole_near(midi, None), self.lang))
            }
            _ => News::Quiet,
        }
    }

    fn finish(&mut self) -> Option<News> {
        let coach = self.coach.take()?;
        let marks = coach.marks();
        // In the wrong key every note is wrong, and there is only one thing to say.
        let (advice, offer) = match marks.warning().map(|warning| Report::of(&warning, self.lang)) {
            Some(warning) => ([warning.message].into_iter().chain(warning.hint).collect(), warning.offer),
            None => (marks.advice(self.lang), None),
        };
        Some(News::Done {
            finished: coach.next().is_none(),
            score: marks.score(),
            played: marks.attempted().len(),
            notes: marks.asked().len(),
            summary: marks.summary(self.lang),
            advice,
            offer: offer.map(|offer| *offer),
            weakest: weakest(&marks).map(|notes| [notes.start, notes.end]),
        })
    }
}

/// The worst bar, and the next worst if they are near it.
fn weakest(marks: &Marks) -> Option<Range<usize>> {
    marks.weakest().into_iter().reduce(|worst, other| {
        let both = worst.start.min(other.start)..worst.end.max(other.end);
        if both.len() <= WIDEST_LOOP { both } else { worst }
    })
}
