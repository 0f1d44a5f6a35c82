//! The socket over which the page sends its microphone, and hears back what was played.

use std::{ops::Range, sync::Arc};

use axum::{
    extract::{
        State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::Response,
};
use reedout_harmonica::{Coach, Harp, Heard, Lang, Style, Verdict};
use serde::{Deserialize, Serialize};

use super::{App, MAX_REQUEST, Shared, SongRequest, microphone::Microphone, view::Way};
use crate::report::Report;

/// Samples come as binary messages of 32-bit floats, low byte first.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Order {
    Rate {
        rate: u32,
    },
    /// Names the instrument on which to find what is heard.
    Song {
        song: SongRequest,
    },
    Wait {
        song: SongRequest,
    },
    /// The song's sound starts after so many seconds.
    Timed {
        song: SongRequest,
        delay: f64,
    },
    Stop,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum News {
    Heard(Way),
    Quiet,
    Mark { note: usize, verdict: &'static str },
    Next { note: usize },
    Done { finished: bool, score: u8, summary: String, advice: Vec<String>, weakest: Option<[usize; 2]> },
}

#[derive(Default)]
struct Session {
    microphone: Option<Microphone>,
    harp: Harp,
    lang: Lang,
    coach: Option<Coach>,
}

pub async fn connect(State(app): Shared, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(MAX_REQUEST).on_upgrade(|socket| converse(socket, app))
}

async fn converse(mut socket: WebSocket, app: Arc<App>) {
    let mut session = Session::default();
    while let Some(Ok(message)) = socket.recv().await {
        let mut news = Vec::new();
        match message {
            Message::Binary(bytes) => session.hear(&bytes, &mut news),
            Message::Text(text) => {
                let Ok(order) = serde_json::from_str(&text) else { return };
                // The page has shown the song's error already.
                let _ = tokio::task::block_in_place(|| session.obey(order, &app, &mut news));
            }
            _ => {}
        }
        for item in news {
            if socket.send(Message::text(serde_json::to_string(&item).unwrap_or_default())).await.is_err() {
                return;
            }
        }
    }
}

impl Session {
    fn obey(&mut self, order: Order, app: &App, news: &mut Vec<News>) -> Result<(), Report> {
        match order {
            Order::Rate { rate } => self.microphone = Microphone::new(rate),
            Order::Song { song } => (self.harp, self.lang) = (song.fit(&app.opening)?.harp().clone(), song.lang()),
            Order::Wait { song } => {
                let coach = self
                    .coach
                    .insert(Coach::waiting(song.fit(&app.opening)?, song.sound().notes.unwrap_or(0..usize::MAX)));
                news.extend(coach.next().map(|note| News::Next { note }));
            }
            Order::Timed { song, delay } => {
                let now = self.microphone.as_ref().map_or(0.0, Microphone::now);
                self.coach = Some(Coach::timed(song.fit(&app.opening)?, &song.sound(), now + delay));
            }
            Order::Stop => self.finish(news),
        }
        Ok(())
    }

    fn hear(&mut self, bytes: &[u8], news: &mut Vec<News>) {
        let Some(microphone) = &mut self.microphone else { return };
        let samples = bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample));
        microphone.push(samples, |heard| {
            news.push(match heard {
                Heard::Start { midi, .. } => News::Heard(Way::new(
                    self.harp.jianpu(midi),
                    self.harp.hole_near(midi, None),
                    Style::for_lang(self.lang),
                )),
                _ => News::Quiet,
            });
            let Some(coach) = &mut self.coach else { return };
            let before = coach.next();
            news.extend(coach.hear(heard).map(|(note, verdict)| News::Mark { note, verdict: verdict.name() }));
            news.extend(coach.next().filter(|&next| Some(next) != before).map(|note| News::Next { note }));
        });
        let Some(coach) = &mut self.coach else { return };
        news.extend(
            coach.pass(microphone.now()).into_iter().map(|note| News::Mark { note, verdict: Verdict::Missed.name() }),
        );
        if coach.next().is_none() {
            self.finish(news);
        }
    }

    fn finish(&mut self, news: &mut Vec<News>) {
        const WIDEST_LOOP: usize = 24;
        let Some(coach) = self.coach.take() else { return };
        let (marks, lang) = (coach.marks(), self.lang);
        // The worst bar, and the others if they are near it.
        let widen = |worst: Range<usize>, other: Range<usize>| {
            Some(worst.start.min(other.start)..worst.end.max(other.end))
                .filter(|both| both.len() <= WIDEST_LOOP)
                .unwrap_or(worst)
        };
        let weakest = marks.weakest().into_iter().reduce(widen).map(|notes| [notes.start, notes.end]);
        let in_full = |warning: reedout_harmonica::Message| {
            [Some(warning.text(lang)), warning.hint(lang)].into_iter().flatten().map(str::to_owned).collect()
        };
        let advice = marks.warning().map_or_else(|| marks.advice(lang), in_full);
        news.push(News::Done {
            finished: coach.next().is_none(),
            score: marks.score(),
            summary: marks.summary(lang),
            advice,
            weakest,
        });
    }
}
