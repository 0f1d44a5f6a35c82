//! The marks in the player's terms.

use super::{Marks, NOTICEABLE, Verdict};
use crate::{
    Breath, Hole, Lang, Technique,
    message::{Words, words},
};

/// When the harmonica is less than this part of the sound in most notes, one in ten or more is misheard.
const DROWNED_PURITY: f32 = 0.85;

/// "draw hole 10", or with `past`, "drew hole 10".
pub(super) fn action(hole: Hole, past: bool) -> Words {
    let (verb, chinese) = match hole.breath {
        Breath::Blow => (if past { "blew" } else { "blow" }, "吹"),
        Breath::Draw => (if past { "drew" } else { "draw" }, "吸"),
    };
    let [how, chinese_how] = [Lang::English, Lang::Chinese].map(|lang| match hole.technique {
        Technique::Plain => String::new(),
        technique => lang.pick(format!(" ({})", technique.word(lang)), format!("（{}）", technique.word(lang))),
    });
    let number = hole.number;
    let done = if past { "了" } else { "" };
    words!("{verb} hole {number}{how}", "{chinese}{done}第{number}孔{chinese_how}")
}

impl Marks<'_> {
    /// The hole of a note of the song, which may be just past its end.
    pub(super) fn hole(&self, note: usize) -> Option<Hole> {
        (note < self.notes.len()).then(|| self.fitted.note(note).hole())?
    }

    /// The hole of a heard note, where the song had come to `note`.
    pub(super) fn hole_heard(&self, heard: usize, note: usize) -> Option<Hole> {
        self.fitted.harp.hole_near(self.heard[heard].midi, self.hole(note))
    }

    /// "bar 3", or "line 3" in a song with no rhythm.
    fn place(&self, note: usize, lang: Lang) -> String {
        let song = &self.fitted.song;
        let played = &self.fitted.played;
        let number = song.bars[played[note.min(played.len() - 1)].bar as usize].number;
        let words = match number {
            _ if !song.has_rhythm && !song.is_barred() => {
                words!("line {number}", "第 {number} 行")
            }
            0 => words!("the pickup", "弱起小节"),
            _ => words!("bar {number}", "第 {number} 小节"),
        };
        words.get(lang).to_owned()
    }

    fn played(&self, heard: usize, note: usize, lang: Lang) -> String {
        let number = self.fitted.harp.jianpu(self.heard[heard].midi);
        let unknown = || words!("played {number}, which this harmonica lacks", "奏出了这把琴没有的 {number}");
        self.hole_heard(heard, note).map_or_else(unknown, |hole| action(hole, true)).get(lang).to_owned()
    }

    fn several_holes(&self, heard: usize, note: usize) -> Option<Words> {
        let holes = self.heard[heard].holes().filter_map(|midi| self.fitted.harp.hole_near(midi, self.hole(note)));
        let mut numbers: Vec<u8> = holes.map(|hole| hole.number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        match numbers[..] {
            [low, high] => Some(words!(
                "two holes at once, {low} and {high}; make your mouth smaller",
                "第{low}孔和第{high}孔同时响了；口形再小一些"
            )),
            [low, middle, high] => Some(words!(
                "three holes at once, {low}, {middle} and {high}; make your mouth much smaller, as if to whistle",
                "第{low}、{middle}、{high}孔同时响了；口形要小得多，像吹口哨那样"
            )),
            _ => None,
        }
    }

    /// What is to be said of the take as a whole, before any one bar.
    fn general_advice(&self) -> impl Iterator<Item = Words> {
        let mut purities: Vec<f32> = self.heard.iter().map(|note| note.purity).collect();
        purities.sort_unstable_by(f32::total_cmp);
        let is_drowned = purities.get(purities.len() / 2).is_some_and(|&purity| purity < DROWNED_PURITY);
        let drowned = is_drowned.then(|| {
            words!(
                "a backing track or other sound is nearly as loud as the harmonica, so these marks are unreliable; \
                use headphones, or play nearer the microphone",
                "伴奏或其他声音几乎和口琴一样响，所以评分可能不准；请戴上耳机，或离麦克风近一些"
            )
        });
        drowned.into_iter().chain(self.reeds_out_of_tune())
    }

    fn remarks(&self, note: usize, lang: Lang) -> impl Iterator<Item = Words> {
        let mark = self.notes[note];
        let number = self.fitted.harp.jianpu(self.fitted.note(note).midi());
        let wanted = self
            .hole(note)
            .map_or_else(|| words!("the {number} has no hole here", "这把琴没有 {number}"), |hole| action(hole, false));
        let wanted = wanted.get(lang);
        let intonation = self.intonation(note);
        let should = if self.hole(note).is_some() { "应该" } else { "" };
        let pitch = match (mark.verdict, mark.heard) {
            _ if intonation.is_some() => intonation,
            (Verdict::Wrong, Some(heard)) => {
                let played = self.played(heard, note, lang);
                Some(words!("you {played}; {wanted}", "你{played}；{should}{wanted}"))
            }
            // After a bend that never got down, the note that it returns to is the one that was held all along.
            (_, None) if self.follows_failed_bend(note) => None,
            (_, None) => Some(words!("you left out a {number}; {wanted}", "漏了一个 {number}；{should}{wanted}")),
            _ => None,
        };
        let crowd = mark.heard.and_then(|heard| self.several_holes(heard, note));
        let timing = mark.late.filter(|late| late.abs() > 2.0 * NOTICEABLE).map(|late| match late.abs() {
            seconds if late > 0.0 => words!("the {number} came {seconds:.1} s late", "{number} 晚了 {seconds:.1} 秒"),
            seconds => words!("the {number} came {seconds:.1} s early", "{number} 早了 {seconds:.1} 秒"),
        });
        [pitch, crowd, timing].into_iter().flatten()
    }

    /// What went wrong and what to do instead, a sentence each, in the order of the song.
    pub fn advice(&self, lang: Lang) -> Vec<String> {
        let mut all: Vec<(usize, Words)> =
            self.returns.iter().map(|&note| (note, words!("you went back to here", "你从这里重来了一遍"))).collect();
        all.extend(self.strays.iter().map(|&(heard, place)| {
            let played = self.played(heard, place, lang);
            (place, words!("an extra note: you {played}", "多了一个音：你{played}"))
        }));
        let notes: Vec<usize> = self.attempted.clone().collect();
        for run in notes.chunk_by(|&a, &b| self.notes[a].heard.is_none() && self.notes[b].heard.is_none()) {
            match run.len() {
                count @ 3.. => {
                    all.push((run[0], words!("you left out {count} notes from here", "从这里起漏了 {count} 个音")))
                }
                _ => all.extend(run.iter().flat_map(|&note| self.remarks(note, lang).map(move |words| (note, words)))),
            }
        }
        all.extend(
            (self.stopped && !self.attempted.is_empty())
                .then(|| (self.attempted.end, words!("you stopped here", "你停在了这里"))),
        );
        all.sort_by_key(|(note, _)| *note);
        let placed = all
            .iter()
            .map(|(note, words)| format!("{}{}{}", self.place(*note, lang), lang.pick(": ", "："), words.get(lang)));
        let mut lines: Vec<String> =
            self.general_advice().map(|words| words.get(lang).to_owned()).chain(placed).collect();
        lines.dedup();
        lines
    }

    /// The score with its counts, and the bars to practise.
    pub fn summary(&self, lang: Lang) -> String {
        let [right, wrong, missed] =
            [Verdict::Right, Verdict::Wrong, Verdict::Missed].map(|verdict| self.count(verdict));
        let score = self.score();
        let extra = self.strays.len();
        let mut weakest = self.weakest();
        weakest.sort_by_key(|bar| bar.start);
        let bars =
            weakest.iter().map(|bar| self.place(bar.start, lang)).collect::<Vec<_>>().join(lang.pick(", ", "、"));
        let practise =
            if bars.is_empty() { Words::default() } else { words!(" Practise {bars}.", "建议练习：{bars}。") };
        let practise = practise.get(lang);
        let played = self.attempted.len();
        let asked = self.asked.len();
        let part = if played < asked {
            words!(" for {played} of the {asked} notes", "（共 {asked} 个音，只吹了其中 {played} 个）")
        } else {
            Words::default()
        };
        let part = part.get(lang);
        let blurred = match self.blurred() {
            0 => Words::default(),
            count => words!(" ({count} with another hole)", "（其中 {count} 个带响了别的孔）"),
        };
        let blurred = blurred.get(lang);
        let summary = words!(
            "Score {score}%{part}: {right} right{blurred}, {wrong} wrong, {missed} missed, {extra} extra.{practise}",
            "得分 {score}%{part}：对 {right} 个{blurred}，错 {wrong} 个，漏 {missed} 个，多 {extra} 个。{practise}"
        );
        summary.get(lang).to_owned()
    }
}
