//! Working out a harmonica's kind and key from the notes that it sounds, as the player slides along it.

use std::collections::BTreeSet;

use reedout_harmonica::{Harp, HarpKey, Heard, Technique};

use super::News;

/// The kinds that are sold to beginners, each with what counts against it for being rarer.
const KINDS: [(&str, u32); 5] =
    [("tremolo-24", 0), ("diatonic", 0), ("chromatic-12", 2), ("tremolo-21", 4), ("chromatic-16", 4)];
/// What counts against a harmonica: a note that it lacks, and a reed that was passed over or was never reached.
const LACKED: u32 = 12;
const PASSED_OVER: u32 = 2;
const NOT_REACHED: u32 = 1;
/// Those within this of the best are offered too, up to so many.
const NEARLY_AS_GOOD: u32 = 6;
const MOST_GUESSES: usize = 3;
/// Blowing alone gives three names of notes, which three keys share. The whole scale tells them apart.
const FEWEST_NAMES: usize = 7;

#[derive(Default)]
pub(super) struct Identifier {
    heard: BTreeSet<i32>,
}

impl Identifier {
    pub fn hear(&mut self, heard: Heard) -> Option<News> {
        let Heard::End(Some(note)) = heard else { return None };
        let known = self.heard.len();
        self.heard.extend([Some(note.midi), note.second, note.third].into_iter().flatten());
        (self.heard.len() > known).then(|| News::Guess { notes: self.heard.len(), harps: self.guesses() })
    }

    fn guesses(&self) -> Vec<[String; 2]> {
        let names: BTreeSet<i32> = self.heard.iter().map(|midi| midi % 12).collect();
        if names.len() < FEWEST_NAMES {
            return Vec::new();
        }
        let in_best_key = |(id, rarity): (&str, u32)| {
            let harp = Harp::named(id).ok()?;
            let keyed = HarpKey::all().map(|key| harp.in_key(key));
            keyed.map(|harp| (rarity + self.misfit(&harp), harp)).min_by_key(|(misfit, _)| *misfit)
        };
        let mut ranked: Vec<(u32, Harp)> = KINDS.into_iter().filter_map(in_best_key).collect();
        ranked.sort_by_key(|(misfit, _)| *misfit);
        let least = ranked.first().map_or(0, |(misfit, _)| *misfit);
        let likely = ranked.iter().take(MOST_GUESSES).filter(|(misfit, _)| *misfit <= least + NEARLY_AS_GOOD);
        likely.map(|(_, harp)| [harp.id().to_owned(), harp.key().to_string()]).collect()
    }

    fn misfit(&self, harp: &Harp) -> u32 {
        let plain = harp.holes().filter(|hole| hole.technique() == Technique::Plain);
        let reeds: BTreeSet<i32> = plain.map(|hole| hole.midi()).collect();
        let is_within = |&reed: &i32| self.heard.first() < Some(&reed) && Some(&reed) < self.heard.last();
        let unheard = reeds.difference(&self.heard).map(|reed| if is_within(reed) { PASSED_OVER } else { NOT_REACHED });
        LACKED * self.heard.difference(&reeds).count() as u32 + unheard.sum::<u32>()
    }
}
