//! A song file as text for the page's editor.

use reedout_harmonica::{Book, Fit, FitOptions, Format, Message, ReadOptions, Source};

use super::view::Parts;

pub struct Editable {
    pub text: String,
    /// What was chosen or guessed on the way.
    pub messages: Vec<Message>,
    /// The parts of a file that was turned into plain notation, since nobody edits MIDI or MusicXML by hand.
    pub converted_from: Option<Parts>,
}

impl Editable {
    pub fn new(file: Vec<u8>, options: &ReadOptions) -> Result<Self, Message> {
        let book = Book::open(file.clone(), options)?;
        if !matches!(book.format(), Format::Midi | Format::MusicXml) {
            let source = Source::decode(file, options.encoding)?;
            let messages = source.warning().into_iter().cloned().collect();
            return Ok(Self { text: source.text().to_owned(), messages, converted_from: None });
        }
        let (song, mut own_numbers, mut plain) = (book.song(1)?, FitOptions::default(), Vec::new());
        let (messages, parts) = ([song.notices(), song.warnings()].concat(), Parts::of(&song));
        (own_numbers.key, own_numbers.fit) = (song.key().parse().ok(), Some(Fit::Numbers));
        // Writing to a vector cannot fail.
        let _ = song.fit(&own_numbers)?.write_plain(&mut plain);
        let is_about_the_song = |line: &&str| !["harp:", "key:", "fit:"].iter().any(|header| line.starts_with(header));
        let text = String::from_utf8_lossy(&plain).split_inclusive('\n').filter(is_about_the_song).collect();
        Ok(Self { text, messages, converted_from: Some(parts) })
    }
}
