//! Listening while the user plays: orders and samples go in, and news comes out.

mod identify;
mod microphone;
mod news;
mod order;
mod outcome;
mod round;
mod tuner;

use identify::Identifier;
use microphone::Microphone;
pub use news::News;
pub use order::{Order, RoundOrder};
use reedout_harmonica::{Harp, Heard, Lang};
use round::Round;
use tuner::Tuner;

use crate::{Engine, Report, Way};

/// One page's microphone, and the round that is under way. Its only clock is the count of the samples that it is given.
#[derive(Default)]
pub struct Live {
    microphone: Option<Microphone>,
    harp: Harp,
    lang: Lang,
    round: Option<Round>,
    tuner: Option<Tuner>,
    identifier: Option<Identifier>,
    tells_pitches: bool,
    is_sounding: bool,
    /// The latest frame's pitch, as a MIDI note with its fraction.
    pitch: Option<f32>,
}

impl Live {
    /// Carries out an order.
    ///
    /// # Errors
    /// If its song cannot be read. Nothing has changed then.
    pub fn obey(&mut self, order: Order, engine: &Engine) -> Result<Vec<News>, Report> {
        let mut news = Vec::new();
        match order {
            Order::Rate { rate } => {
                self.microphone = Microphone::new(rate);
                self.is_sounding = false;
            }
            Order::Song { song } => {
                self.harp = engine.fitted(&song)?.harp().clone();
                self.lang = song.lang;
            }
            Order::Wait { song } => self.begin(&RoundOrder::brief(song, None), engine, &mut news)?,
            Order::Timed { song, delay } => {
                self.begin(&RoundOrder::brief(song, Some(delay)), engine, &mut news)?;
            }
            Order::Round(order) => self.begin(&order, engine, &mut news)?,
            Order::Pitches { on } => self.tells_pitches = on,
            Order::Tune { song, bends } => {
                self.harp = engine.harp(&song);
                self.lang = song.lang;
                self.tuner = Some(Tuner::new(&self.harp, bends, song.lang));
            }
            Order::Identify => self.identifier = Some(Identifier::default()),
            Order::Stop => news.extend(self.round.take().map(|round| round.outcome(false))),
        }
        Ok(news)
    }

    fn begin(&mut self, order: &RoundOrder, engine: &Engine, news: &mut Vec<News>) -> Result<(), Report> {
        let now = self.microphone.as_ref().map_or(0.0, Microphone::now);
        self.round = Some(Round::begin(order, engine, now, self.is_sounding, news)?);
        Ok(())
    }

    /// Takes the next samples, from -1 to 1. They are ignored until an [`Order::Rate`] has given a usable rate.
    pub fn hear(&mut self, samples: impl IntoIterator<Item = f32>) -> Vec<News> {
        let Some(microphone) = &mut self.microphone else { return Vec::new() };
        let mut events = Vec::new();
        let mut frames = Vec::new();
        microphone.push(samples.into_iter(), |heard| events.push(heard), |frame| frames.push(frame));
        let now = microphone.now();

        let mut news = Vec::new();
        for frame in frames {
            self.pitch = frame.midi;
            news.extend(self.tells_pitches.then(|| News::pitch(frame)));
            news.extend(self.tuner.as_mut().and_then(|tuner| tuner.hear(frame.midi)));
        }
        for heard in events {
            self.is_sounding = matches!(heard, Heard::Start { .. });
            news.push(self.sounding(heard));
            self.tuner.iter_mut().filter(|_| !self.is_sounding).for_each(Tuner::rest);
            news.extend(self.identifier.as_mut().and_then(|identifier| identifier.hear(heard)));
            self.round = self.round.take().and_then(|round| round.hear(heard, &mut news));
        }
        self.round = self.round.take().and_then(|round| round.pass(now, self.pitch, &mut news));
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
}
