//! The marks in one sentence.

use super::{Flaw, Marks, Verdict, places::Places};
use crate::{
    Lang,
    message::{Words, words},
};

impl Marks<'_> {
    /// The score with its counts, and the bars to practise.
    pub fn summary(&self, lang: Lang) -> String {
        let score = self.score();
        let counts = self.counts(lang);
        let [part, practise] = [self.part_played(), self.to_practise(lang)].map(|words| words.get(lang).to_owned());
        words!("Score {score}%{part}: {counts}.{practise}", "得分 {score}%{part}：{counts}。{practise}")
            .get(lang)
            .to_owned()
    }

    /// Only how many notes were right, wrong, missed and extra.
    pub fn counts(&self, lang: Lang) -> String {
        let right = self.count(Verdict::Right);
        let wrong = self.count(Verdict::Wrong);
        let missed = self.count(Verdict::Missed);
        let extra = self.strays.len();
        let flaws = self.flaws(lang);
        let flaws = flaws.get(lang);
        let counts = words!(
            "{right} right{flaws}, {wrong} wrong, {missed} missed, {extra} extra",
            "对 {right} 个{flaws}，错 {wrong} 个，漏 {missed} 个，多 {extra} 个"
        );
        counts.get(lang).to_owned()
    }

    fn part_played(&self) -> Words {
        let played = self.attempted.len();
        let asked = self.asked.len();
        if played == 0 || played >= asked {
            return Words::default();
        }
        words!(" for {played} of the {asked} notes", "（共 {asked} 个音，只吹了其中 {played} 个）")
    }

    fn flaws(&self, lang: Lang) -> Words {
        let counted = |flaw: Flaw| {
            let count = self.counted().filter(|&note| self.flaw(note) == Some(flaw)).count();
            let words = match flaw {
                Flaw::Blurred => words!("{count} with another hole", "{count} 个带响了别的孔"),
                Flaw::OffPitch => words!("{count} off pitch", "{count} 个音不准"),
                Flaw::OffBeat => words!("{count} off the beat", "{count} 个不在拍子上"),
            };
            (count > 0).then(|| words.get(lang).to_owned())
        };
        let flaws: Vec<String> =
            [Flaw::Blurred, Flaw::OffPitch, Flaw::OffBeat].into_iter().filter_map(counted).collect();
        let flaws = flaws.join(lang.pick(", ", "，"));
        if flaws.is_empty() { Words::default() } else { words!(" ({flaws})", "（其中 {flaws}）") }
    }

    fn to_practise(&self, lang: Lang) -> Words {
        let places = Places::of(self.fitted);
        let mut weakest = self.weakest();
        weakest.sort_by_key(|bar| bar.start);
        let bars: Vec<String> = weakest.iter().map(|bar| places.bar(bar.start, lang)).collect();
        let bars = bars.join(lang.pick(", ", "、"));
        if bars.is_empty() { Words::default() } else { words!(" Practise {bars}.", "建议练习：{bars}。") }
    }
}
