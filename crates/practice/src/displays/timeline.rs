//! The readings in a capture, for the page to step through.

use std::{io::Cursor, ops::ControlFlow};

use reedout_segments::{Bus, Capture, Cell, Event, Language, Reading, Remark};
use serde::{Deserialize, Serialize};

use super::{face::Face, typed};
use crate::Report;

/// Readings. Nobody steps through more, and a noisy capture can have millions.
const MOST_READINGS: usize = 20_000;

/// The screen's fields. What is left empty is found from the capture.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Question {
    shows: String,
    wiring: String,
    chip: String,
    /// `clk=D0,dio=D1`.
    pins: String,
    segments: String,
    digits: String,
    encoding: String,
    raw: bool,
}

#[derive(Default, Serialize)]
pub struct Timeline {
    readings: Vec<Moment>,
    notices: Vec<Report>,
    warnings: Vec<Report>,
}

#[derive(Serialize)]
struct Moment {
    start: f64,
    end: f64,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    Face(Face),
    Bytes(String),
}

impl Question {
    pub fn answer(&self, file: &[u8], language: Language) -> Result<Timeline, Report> {
        let mut timeline = Timeline::default();
        let mut readings: Vec<Reading> = Vec::new();
        let outcome = self.capture(language)?.read(Cursor::new(file), |event| {
            match event {
                Event::Reading(reading) if readings.len() <= MOST_READINGS => readings.push(reading.clone()),
                Event::Notice(remark) => timeline.notices.push(report(&remark, language)),
                Event::Warning(remark) => timeline.warnings.push(report(&remark, language)),
                _ => {}
            }
            if readings.len() > MOST_READINGS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match outcome {
            Err(remark) if readings.is_empty() => return Err(report(&remark, language)),
            // The readings up to the damage are worth having.
            Err(remark) => timeline.warnings.push(report(&remark, language)),
            Ok(()) => {}
        }
        if readings.len() > MOST_READINGS {
            readings.pop();
            timeline.warnings.push(too_many(language));
        }
        if !self.raw {
            timeline.warnings.extend(doubt(&readings, language));
        }
        timeline.readings = readings.iter().map(|reading| self.moment(reading)).collect();
        Ok(timeline)
    }

    fn capture(&self, language: Language) -> Result<Capture, Report> {
        let mut capture = Capture::default();
        capture.bus = Bus::all().find(|bus| bus.name() == self.chip);
        capture.pins = list(&self.pins).iter().map(|item| pin(item, language)).collect::<Result<_, _>>()?;
        capture.segments = list(&self.segments);
        capture.digits = list(&self.digits);
        capture.encoding = Some(self.encoding.clone()).filter(|name| !name.is_empty());
        capture.raw = self.raw;
        if self.raw {
            return Ok(capture);
        }
        if let Some(wiring) = typed::wiring(&self.wiring, language)? {
            capture.set_wiring(&wiring);
        }
        capture.shows = Some(typed::cells(&self.shows, language)?).filter(|cells| !cells.is_empty());
        Ok(capture)
    }

    fn moment(&self, reading: &Reading) -> Moment {
        let content = if self.raw {
            Content::Bytes(typed::hex(&reading.bytes()))
        } else {
            Content::Face(Face::with_text(reading.cells(), reading.to_string()))
        };
        Moment { start: reading.start(), end: reading.end(), content }
    }
}

fn list(text: &str) -> Vec<String> {
    text.split([',', '，']).map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect()
}

fn pin(item: &str, language: Language) -> Result<(String, String), Report> {
    let Some((pin, channel)) = item.split_once(['=', '＝']) else {
        return Err(Report::refusal(
            "bad-pins",
            &language.pick(format!("`{item}` has no ="), format!("`{item}` 里没有 =")),
            language
                .pick("write each pin and its channel: clk=D0,dio=D1", "请写出每个引脚及其通道，例如 clk=D0,dio=D1"),
        ));
    };
    Ok((pin.trim().to_owned(), channel.trim().to_owned()))
}

fn report(remark: &Remark, language: Language) -> Report {
    let line = remark.place().and_then(|(number, ..)| usize::try_from(number).ok());
    Report { line, ..Report::of_display(remark, language) }
}

fn too_many(language: Language) -> Report {
    Report::refusal(
        "too-long",
        language.pick("these are only the first 20,000 readings", "这里只列出了前 20,000 个读数"),
        language.pick("the command line prints them all", "用命令行可以输出全部读数"),
    )
}

/// If the readings are dark or garbled, as they are under a wrong wiring.
fn doubt(readings: &[Reading], language: Language) -> Option<Report> {
    let lit = || readings.iter().flat_map(Reading::cells).filter(|&&cell| cell != Cell::DARK);
    let unnamed = lit().filter(|cell| cell.character().is_none()).count();
    let hint = language.pick(
        "give the first reading, the wiring or the lines, and read it again",
        "请填写第一个读数、接线或各条线，然后重新读取",
    );
    if lit().next().is_none() {
        let problem = language.pick("the display shows nothing in this capture", "在这段波形里数码管什么也没有显示");
        return Some(Report::refusal("nothing-shown", problem, hint));
    }
    let problem = language.pick("many of the patterns are not digits", "很多图案都不是数字");
    (4 * unnamed > lit().count()).then(|| Report::refusal("not-digits", problem, hint))
}
