//! What the displays screen asks: to solve a wiring, to decode bytes, and to read a capture or a photo.

mod decode;
mod face;
mod lcd;
mod photo;
mod solve;
mod timeline;
mod typed;

use face::Face;
use reedout_harmonica::Lang;
use reedout_segments::{Bus, Language, Wiring};
use serde::{Deserialize, Serialize};

use crate::{Report, request::language};

/// One question about a seven-segment display.
#[derive(Clone, Debug, Deserialize)]
pub struct DisplayRequest {
    #[serde(default, deserialize_with = "language")]
    lang: Lang,
    #[serde(flatten)]
    question: Question,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Question {
    Choices,
    Spell { text: String },
    Solve(solve::Question),
    Decode(decode::Question),
    Capture(timeline::Question),
    Photo,
    Lcd { text: String },
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Choices { wirings: Vec<&'static str>, chips: Vec<&'static str> },
    Face(Face),
    Solved(solve::Solved),
    Decoded(decode::Decoded),
    Timeline(timeline::Timeline),
    Photo(photo::Seen),
    Lcd { drawing: String },
}

impl DisplayRequest {
    /// The answer, for a host to turn into JSON. `file` is the capture or the photo, if the question is about one.
    ///
    /// # Errors
    /// If what was typed or opened cannot be used.
    pub fn answer(&self, file: &[u8]) -> Result<impl Serialize + use<>, Report> {
        let language = if self.lang == Lang::Chinese { Language::Chinese } else { Language::English };
        Ok(match &self.question {
            Question::Choices => {
                Answer::Choices { wirings: Wiring::presets().collect(), chips: Bus::all().map(Bus::name).collect() }
            }
            Question::Spell { text } => Answer::Face(Face::of(&typed::cells(text, language)?)),
            Question::Solve(question) => Answer::Solved(question.answer(language)?),
            Question::Decode(question) => Answer::Decoded(question.answer(language)?),
            Question::Capture(question) => Answer::Timeline(question.answer(file, language)?),
            Question::Photo => Answer::Photo(photo::read(file).map_err(|error| Report::of_picture(&error, self.lang))?),
            Question::Lcd { text } => Answer::Lcd { drawing: lcd::draw(text, language)? },
        })
    }
}
