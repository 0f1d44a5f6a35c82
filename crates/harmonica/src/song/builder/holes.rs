//! What a song that came as hole tab knows of its instrument.

use super::Builder;
use crate::{Allow, Fit, Harp, Hole};

impl Builder {
    /// Numbers the song as this instrument's chart does, so that by its numbers it keeps its holes.
    pub fn written_for(&mut self, harp: &Harp) {
        self.key(harp.key().key, 0);
        self.song.one = harp.key().one();
        self.song.written_for = harp.built_in_id();
    }

    /// The hole that the author chose for the note with this index.
    pub fn written_on(&mut self, note: usize, hole: Hole) {
        let holes = &mut self.song.written_holes;
        holes.resize(holes.len().max(note + 1), None);
        holes[note] = Some(hole);
    }

    /// Sets the song's defaults so that on the same instrument its holes survive, bends and all.
    pub fn keep_written_holes(&mut self) {
        let written = &self.song.written_holes;
        let holes = || written.iter().flatten();
        let least = [Allow::Plain, Allow::Bends, Allow::All]
            .into_iter()
            .find(|allow| holes().all(|hole| allow.covers(hole.technique)));
        self.song.defaults.allow = least.filter(|&allow| allow != Allow::Plain);
        // Our own tab shows notes that have no hole, and the best fit would move the song to find them one.
        if holes().count() < self.struck {
            self.song.defaults.fit = Some(Fit::Numbers);
        }
    }
}
