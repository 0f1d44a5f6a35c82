//! Where in a song a note is, in words.

use crate::{Arrangement, Lang, message::words};

pub(super) struct Places<'a> {
    fitted: &'a Arrangement,
    /// For each played note, which playing of its printed note it is, from 1.
    passes: Vec<u32>,
    /// How often each printed note is played.
    playings: Vec<u32>,
}

impl<'a> Places<'a> {
    pub fn of(fitted: &'a Arrangement) -> Self {
        let mut playings = vec![0; fitted.song.notes.len()];
        let mut passes = Vec::with_capacity(fitted.played.len());
        for played in &fitted.played {
            playings[played.note as usize] += 1;
            passes.push(playings[played.note as usize]);
        }
        Self { fitted, passes, playings }
    }

    /// "bar 3", or "line 3" in a song with no rhythm. The note may be just past the song's end.
    pub fn bar(&self, note: usize, lang: Lang) -> String {
        let song = &self.fitted.song;
        let number = song.bars[self.fitted.played[note.min(self.passes.len() - 1)].bar as usize].number;
        let words = match number {
            _ if !song.has_rhythm && !song.is_barred() => words!("line {number}", "第 {number} 行"),
            0 => words!("the pickup", "弱起小节"),
            _ => words!("bar {number}", "第 {number} 小节"),
        };
        words.get(lang).to_owned()
    }

    /// The same, with the pass if the note is played more than once: "bar 3, pass 2".
    pub fn pass(&self, note: usize, lang: Lang) -> String {
        let note = note.min(self.passes.len() - 1);
        let bar = self.bar(note, lang);
        let pass = self.passes[note];
        if self.playings[self.fitted.played[note].note as usize] == 1 {
            return bar;
        }
        words!("{bar}, pass {pass}", "{bar}（第 {pass} 遍）").get(lang).to_owned()
    }
}
