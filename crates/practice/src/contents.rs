//! The titles in a book of songs.

use serde::Serialize;

use crate::{Engine, Report, SongRequest};

/// A browser takes seconds to open a longer list.
const MAX_LISTED: usize = 10_000;

/// What a text holds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Contents {
    /// How many songs it has.
    pub count: usize,
    /// The first 10,000 of them.
    pub tunes: Vec<Entry>,
}

/// One song of a book.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// Its title, if it has one and can be read.
    pub title: Option<String>,
    /// Whether it can be read.
    pub readable: bool,
}

impl Engine {
    /// Lists the songs of a text. One that has an error does not stop the rest.
    ///
    /// # Errors
    /// If the text is not in any song format.
    pub fn contents(&self, request: &SongRequest) -> Result<Contents, Report> {
        // A part is chosen for one song, and the others may not have it.
        let book = self.book(&SongRequest { part: 1, ..request.clone() })?;
        let entry = |number| match book.song(number) {
            Ok(song) => Entry { title: song.title().map(str::to_owned), readable: true },
            Err(_) => Entry { title: None, readable: false },
        };
        Ok(Contents { count: book.count(), tunes: (1..=book.count().min(MAX_LISTED)).map(entry).collect() })
    }
}
