//! A take written down, with no song to compare it to.

use super::wrong_key::other_key;
use crate::{
    Allow, Arrangement, Book, Fit, FitOptions, Harp, HeardNote, ReadOptions,
    message::{Message, counted, words},
};

/// Seconds of silence that end a phrase, and a line.
const PHRASE: f64 = 0.25;
const LINE: f64 = 0.8;

impl Harp {
    /// The notes as a song with no rhythm, with a phrase between any two pauses. Its warnings are about the take.
    ///
    /// # Errors
    /// If there are no notes, or over a million.
    pub fn transcribe(&self, heard: &[HeardNote]) -> Result<Arrangement, Message> {
        let mut text = format!("notation: plain\nrhythm: none\n1={}\n", self.key().key);
        for (index, note) in heard.iter().enumerate() {
            let pause = heard.get(index + 1).map_or(0.0, |next| next.start - note.end);
            text.extend([
                self.jianpu(note.midi).as_str(),
                if pause > LINE {
                    "\n"
                } else if pause > PHRASE {
                    "  "
                } else {
                    " "
                },
            ]);
        }
        let options = FitOptions {
            harp: Some(self.clone()),
            allow: Some(Allow::All),
            fit: Some(Fit::Numbers),
            ..FitOptions::default()
        };
        let mut fitted = Book::open(text, &ReadOptions::default())?.song(1)?.fit(&options)?;
        fitted.warnings = self.doubt(heard, fitted.unplayable()).into_iter().collect();
        Ok(fitted)
    }

    fn doubt(&self, heard: &[HeardNote], lacking: usize) -> Option<Message> {
        let plain = |harp: &Self| heard.iter().filter(|note| harp.hole_for(note.midi, Allow::Plain).is_some()).count();
        // Nearer keys on the circle of fifths come last, and win a tie.
        let keys = (1..=6)
            .rev()
            .flat_map(|fifths| [-7 * fifths, 7 * fifths])
            .map(|semitones| self.in_key(self.key_at(semitones)));
        let best = keys.max_by_key(plain)?;
        if heard.len() >= 8
            && 10 * plain(&best) >= 9 * heard.len()
            && 10 * plain(&best) >= 10 * plain(self) + heard.len()
        {
            return Some(other_key(best.key()));
        }
        let notes = counted(lacking, "note");
        (lacking > 0).then(|| {
            Message::new("no-hole", words!("this harmonica has no hole for {notes}", "有 {lacking} 个音在这把琴上没有"))
                .with_hint(words!(
                    "name the one that was played, with --harp and --key",
                    "请用 --harp 和 --key 指定所用的口琴"
                ))
        })
    }
}
