//! The marks in the player's terms.

use super::{Marks, NOTICEABLE, OFF_THE_BEAT, Verdict, places::Places};
use crate::{
    Breath, Hole, Lang, Technique,
    message::{Words, words},
    statistics::median,
};

/// When the harmonica is less than this part of the sound in most notes, one in ten or more is misheard.
const DROWNED_PURITY: f32 = 0.85;
/// When this many of its bass notes were heard, others of its notes may have been taken for the player's.
const DROWNED_BASS_NOTES: usize = 2;
/// Fewer notes than this are late each by itself, and show no habit.
const FEWEST_FOR_A_LAG: usize = 4;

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

/// What to say if those are more than one hole.
pub(super) fn several_holes(holes: impl Iterator<Item = Hole>) -> Option<Words> {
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

impl Marks<'_> {
    fn played(&self, heard: usize, note: usize, lang: Lang) -> String {
        let number = self.fitted.harp.jianpu(self.heard[heard].midi + self.octaves());
        let unknown = || words!("played a {number} that this harmonica lacks", "奏出了这把琴没有的 {number}");
        self.hole_heard(heard, note).map_or_else(unknown, |hole| action(hole, true)).get(lang).to_owned()
    }

    fn several_holes(&self, heard: usize, note: usize) -> Option<Words> {
        several_holes(self.heard[heard].holes().filter_map(|midi| self.hole_sounding(midi, self.hole(note))))
    }

    /// What is to be said of the take as a whole, before any one bar.
    fn general_advice(&self) -> impl Iterator<Item = Words> {
        let purity = median(self.heard.iter().map(|note| note.purity)).unwrap_or(1.0);
        let is_drowned = purity < DROWNED_PURITY || self.bass_notes >= DROWNED_BASS_NOTES;
        let drowned = is_drowned.then(|| {
            words!(
                "a backing track or other sound is nearly as loud as the harmonica, so these marks are unreliable; \
                use headphones, or play nearer the microphone",
                "伴奏或其他声音几乎和口琴一样响，所以评分可能不准；请戴上耳机，或离麦克风近一些"
            )
        });
        let is_unmatched = self.attempted.is_empty() && !self.heard.is_empty();
        let unmatched = is_unmatched.then(|| {
            words!(
                "what was heard is not like any part of the song; check the song, the harmonica and its key",
                "听到的音和这首曲子的哪一段都对不上；请检查曲子、口琴和调是否选对了"
            )
        });
        let lag = self.habitual_lag().map(|lag| match lag.abs() {
            seconds if lag > 0.0 => words!(
                "you were about {seconds:.1} s behind the beat all along; take a slower speed, and start each note \
                with the click",
                "你一直比拍子慢了约 {seconds:.1} 秒；把速度放慢一些，每个音和节拍声同时出声"
            ),
            seconds => words!(
                "you were about {seconds:.1} s ahead of the beat all along; wait for the click",
                "你一直比拍子快了约 {seconds:.1} 秒；等节拍声响了再出声"
            ),
        });
        [drowned, unmatched, lag].into_iter().flatten().chain(self.reeds_out_of_tune())
    }

    /// Seconds by which most notes came after a coach's beat. `None` if they were not played to one.
    pub fn lag(&self) -> Option<f64> {
        let lateness: Vec<f64> = self.notes.iter().filter_map(|mark| mark.late).collect();
        if self.is_coached && lateness.len() >= FEWEST_FOR_A_LAG { median(lateness) } else { None }
    }

    fn habitual_lag(&self) -> Option<f64> {
        self.lag().filter(|lag| lag.abs() > OFF_THE_BEAT)
    }

    /// Lateness that is no more than the habitual `lag` has been remarked on already.
    fn remarks(&self, note: usize, lag: f64, lang: Lang) -> impl Iterator<Item = Words> {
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
            (_, None) if self.is_beside_failed_bend(note) => None,
            (_, None) => Some(words!("you left out a {number}; {wanted}", "漏了一个 {number}；{should}{wanted}")),
            _ => None,
        };
        let crowd = mark.heard.and_then(|heard| self.several_holes(heard, note));
        let leeway = if self.is_coached { OFF_THE_BEAT } else { 2.0 * NOTICEABLE };
        let timing =
            mark.late.filter(|late| late.abs().min((late - lag).abs()) > leeway).map(|late| match late.abs() {
                seconds if late > 0.0 => {
                    words!("the {number} came {seconds:.1} s late", "{number} 晚了 {seconds:.1} 秒")
                }
                seconds => words!("the {number} came {seconds:.1} s early", "{number} 早了 {seconds:.1} 秒"),
            });
        [pitch, crowd, timing].into_iter().flatten()
    }

    /// What went wrong and what to do instead, a sentence each, in the order of the song.
    pub fn advice(&self, lang: Lang) -> Vec<String> {
        let mut all: Vec<(usize, Words)> =
            self.returns.iter().map(|&note| (note, words!("you went back to here", "你从这里重来了一遍"))).collect();
        all.extend(self.strays.iter().filter(|_| !self.attempted.is_empty()).map(|&(heard, place)| {
            let played = self.played(heard, place, lang);
            (place, words!("an extra note: you {played}", "多了一个音：你{played}"))
        }));
        let notes: Vec<usize> = self.counted().collect();
        let lag = self.habitual_lag().unwrap_or_default();
        for run in notes.chunk_by(|&a, &b| self.notes[a].heard.is_none() && self.notes[b].heard.is_none()) {
            match run.len() {
                count @ 3.. => {
                    all.push((run[0], words!("you left out {count} notes from here", "从这里起漏了 {count} 个音")))
                }
                _ => all
                    .extend(run.iter().flat_map(|&note| self.remarks(note, lag, lang).map(move |words| (note, words)))),
            }
        }
        all.extend(
            (self.stopped && !self.attempted.is_empty())
                .then(|| (self.attempted.end, words!("you stopped here", "你停在了这里"))),
        );
        all.sort_by_key(|(note, _)| *note);
        let places = Places::of(self.fitted);
        let placed = all
            .iter()
            .map(|(note, words)| format!("{}{}{}", places.pass(*note, lang), lang.pick(": ", "："), words.get(lang)));
        let mut lines: Vec<String> =
            self.general_advice().map(|words| words.get(lang).to_owned()).chain(placed).collect();
        lines.dedup();
        lines
    }
}
