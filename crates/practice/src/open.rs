//! A song file as text for the page's editor.

use reedout_harmonica::{Book, Encoding, FitOptions, Format, Lang, Message, ReadOptions, Size};
use serde::{Deserialize, Serialize};

use crate::{
    Engine, Parts, Report,
    engine::NamedSong,
    limits,
    request::{language, parsed},
};

/// How to open a file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct OpenRequest {
    /// The language of the answer.
    #[serde(deserialize_with = "language")]
    pub lang: Lang,
    /// The part with the melody, from 1, or 0 for the likeliest.
    pub part: usize,
    /// The file's encoding, if the user has named it.
    #[serde(deserialize_with = "parsed")]
    pub encoding: Option<Encoding>,
    /// The browser's language tag, which helps to guess the encoding.
    pub locale: Option<String>,
}

/// A file as text that can be edited.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Opened {
    /// The file's own text, or plain notation for MIDI and MusicXML, which nobody edits by hand.
    pub text: String,
    /// What was chosen or guessed on the way.
    pub notices: Vec<Report>,
    /// The parts of a file that was turned into plain notation. To get another, the file must be opened again.
    pub choice: Option<Parts>,
}

struct Editable {
    text: String,
    messages: Vec<Message>,
    converted_from: Option<Parts>,
    /// Of a song that was converted, whose text may be far longer than its file.
    size: Size,
}

fn editable(file: Vec<u8>, options: &ReadOptions, lang: Lang) -> Result<Editable, Message> {
    let book = Book::open(file, options)?;
    if !matches!(book.format(), Format::Midi | Format::MusicXml) {
        let messages = book.source().warning().into_iter().cloned().collect();
        let text = book.source().text().to_owned();
        return Ok(Editable { text, messages, converted_from: None, size: Size::default() });
    }
    let song = book.song(1)?;
    let size = song.size(&FitOptions::default())?;
    let mut plain = Vec::new();
    // Writing to a vector fails only for a song that is too long to have a size.
    let _ = song.write_plain(&mut plain);
    Ok(Editable {
        text: String::from_utf8_lossy(&plain).into_owned(),
        messages: [song.notices(), song.warnings()].concat(),
        converted_from: Some(Parts::of(&song, lang)),
        size,
    })
}

impl Engine {
    /// Turns a file that the user chose into text.
    ///
    /// # Errors
    /// If it is not a song file, or would turn into more text than the page takes.
    pub fn open(&self, file: Vec<u8>, request: &OpenRequest) -> Result<Opened, Report> {
        let mut options = ReadOptions::default();
        options.part = Some(request.part).filter(|&part| part > 0);
        options.encoding = request.encoding;
        options.locale.clone_from(&request.locale);
        let opened = editable(file, &options, request.lang).map_err(|error| Report::of(&error, request.lang))?;
        limits::check_size(opened.size, request.lang)?;
        let notices = Report::all(&opened.messages, request.lang);
        Ok(Opened { text: opened.text, notices, choice: opened.converted_from })
    }

    /// Makes the page start on this file. Returns what was chosen or guessed in turning it into text.
    ///
    /// # Errors
    /// If it is not a song file.
    pub fn start_with(&mut self, file: Vec<u8>, options: &ReadOptions) -> Result<Vec<Message>, Message> {
        let opened = editable(file.clone(), options, Lang::default())?;
        // The options were about the file, and what has been converted or decoded no longer needs them.
        let mut read = if opened.converted_from.is_some() { ReadOptions::default() } else { options.clone() };
        read.encoding = None;
        self.named = Some(NamedSong { text: opened.text, read, file, file_read: options.clone() });
        Ok(opened.messages)
    }

    /// Makes the page start on a picture, which it will scan for itself. `text` is what the picture reads as.
    pub fn start_with_picture(&mut self, file: Vec<u8>, text: String) {
        self.named = Some(NamedSong { text, read: ReadOptions::default(), file, file_read: ReadOptions::default() });
    }

    /// The file that was given to [`start_with`](Self::start_with), for the page to keep with its song.
    pub fn starting_file(&self) -> Option<&[u8]> {
        self.named.as_ref().map(|song| song.file.as_slice())
    }
}
