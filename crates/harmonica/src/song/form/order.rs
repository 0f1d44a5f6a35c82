//! A song's bars in the order of play.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use super::{
    codas, endings,
    faults::{Fault, FaultKind},
    loops::Loops,
    player::{Performance, Player, Visit},
};
use crate::{
    Message,
    message::Warnings,
    song::{
        Bar, Marked, Playback, Sign, Song,
        limits::{MAX_WORD_BYTES, too_many_words},
        numbering,
    },
};

/// What a chord or a mark counts as among a song's words, besides its letters. Each is copied when a song is written
/// out, so there has to be a limit. This one leaves room for two or three on every note of the longest song.
const MARKING_BYTES: usize = 8;

/// Completes the signs that writers leave to the player, numbers the bars, and warns of signs that do not add up.
pub(crate) fn settle(song: &mut Song, warnings: &mut Warnings) {
    let ordered: HashSet<&str> = song.order.iter().map(String::as_str).collect();
    let starts_part = |bar: &Bar| bar.marks().section.as_deref().is_some_and(|name| ordered.contains(name));
    let mut faults = Vec::new();
    let has_signs = song.bars.iter().any(Bar::has_signs);
    if has_signs {
        codas::settle(&mut song.bars);
    }
    endings::settle(&mut song.bars, &starts_part, &mut faults);
    for start in Loops::find(&song.bars, &starts_part).implied {
        song.bars[start].opens += u8::from(start > 0);
    }
    numbering::number_bars(song, warnings);

    // A song that is too long to play is refused when it is fitted, and may still be fitted without its repeats.
    if has_signs && let Ok(performance) = song.perform(&song.playback) {
        faults.extend(idle_exits(song, &performance));
        faults.extend(&performance.faults);
        let is_as_printed = |printed: Performance| printed.visits == performance.visits;
        if !song.playback.is_empty() && song.perform(&Playback::default()).is_ok_and(is_as_printed) {
            song.playback = Playback::default();
        }
    } else {
        song.playback = Playback::default();
    }
    faults.sort();
    faults.dedup();
    for fault in faults {
        warnings.add(fault.code(), |_| fault.message(song));
    }
}

/// A To Coda, or a Fine before the end, that is never obeyed suggests a jump that was left out or not understood.
fn idle_exits(song: &Song, performance: &Performance) -> Vec<Fault> {
    let is_obeyed = |sign| performance.exits.iter().any(|&bar| song.bars[bar].has(sign));
    let last_played = performance.visits.last().map_or(0, |visit| visit.bar as usize);
    let first_idle = |sign, kind| {
        let is_idle = |&bar: &usize| song.bars[bar].has(sign) && !song.bars[bar].jumps();
        let bar = (0..last_played).find(is_idle).filter(|_| !is_obeyed(sign))?;
        Some(Fault { bar, kind })
    };
    let fine = first_idle(Sign::Fine, FaultKind::IdleFine);
    fine.into_iter().chain(first_idle(Sign::ToCoda, FaultKind::IdleToCoda)).collect()
}

impl Song {
    /// The bars in the order of play, or each once as printed.
    pub(crate) fn visits(&self, repeats: bool) -> Result<Vec<Visit>, Message> {
        if repeats {
            let visits = self.perform(&self.playback)?.visits;
            if self.word_bytes(&visits) > MAX_WORD_BYTES { Err(too_many_words()) } else { Ok(visits) }
        } else {
            Ok((0..self.bars.len() as u32).map(|bar| Visit { bar, pass: 1 }).collect())
        }
    }

    fn word_bytes(&self, visits: &[Visit]) -> usize {
        let bytes_of = |(bar, marked): (&Bar, &[Marked])| {
            let sung: usize = self.syllables(bar.range()).iter().map(|syllable| syllable.text.len()).sum();
            let marks = bar.marks();
            // Each remark is copied when a song is written out, which takes room however short it is.
            let remarks: usize = marks.text.iter().map(|text| size_of::<String>() + text.len()).sum();
            let markings: usize = marked.iter().map(|marked| MARKING_BYTES + marked.marking.symbols()).sum();
            sung + remarks + markings + marks.section.as_ref().map_or(0, String::len)
        };
        let bytes: Vec<usize> = self.marked_bars().map(bytes_of).collect();
        visits.iter().fold(0, |sum, visit| sum.saturating_add(bytes[visit.bar as usize]))
    }

    fn perform(&self, playback: &Playback) -> Result<Performance, Message> {
        let parts = self.sections();
        let starts_part = |bar: &Bar| bar.marks().section.as_deref().is_some_and(|name| parts.contains_key(name));
        let loops = Loops::find(&self.bars, &starts_part);
        let mut player = Player::new(&self.bars, &loops, playback);
        // Whatever stands before the first section is an introduction.
        player.play(0..parts.values().map(|part| part.start).min().unwrap_or(self.bars.len()))?;
        for part in self.order.iter().filter_map(|name| parts.get(name.as_str())) {
            player.play(part.clone())?;
        }
        Ok(player.finish())
    }

    /// The verse that is sung on one playing of a bar. A refrain has one line of words for every pass.
    pub(crate) fn verse_of(&self, visit: Visit) -> u8 {
        if self.lyrics.is_empty() {
            return 0;
        }
        let verses = self.syllables(self.bars[visit.bar as usize].range()).iter().map(|syllable| syllable.verse);
        verses.clone().filter(|&verse| u32::from(verse) < visit.pass).max().or(verses.min()).unwrap_or(0)
    }

    /// The bars of each section, if the song gives an order for them.
    pub(crate) fn sections(&self) -> HashMap<&str, Range<usize>> {
        let mut parts = HashMap::new();
        let mut end = self.bars.len();
        for (index, bar) in self.bars.iter().enumerate().rev().filter(|_| !self.order.is_empty()) {
            if let Some(name) = &bar.marks().section {
                parts.insert(name.as_str(), index..end);
                end = index;
            }
        }
        parts
    }
}
