//! The `lcd` contest format, drawn as the command draws it.

use std::convert::Infallible;

use reedout_segments::{Language, LcdInput};

use super::typed;
use crate::Report;

pub fn draw(text: &str, language: Language) -> Result<String, Report> {
    let text = typed::plain(text, language)?;
    let input = LcdInput::parse(&text, |character| character)
        .map_err(|error| typed::blame(&error, &text, error.span().unwrap_or_default(), language))?;
    let mut drawing = String::new();
    let Ok(()) = input.draw(|line| {
        drawing += &String::from_utf8_lossy(line);
        Ok::<(), Infallible>(())
    });
    Ok(drawing)
}
