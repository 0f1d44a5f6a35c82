//! Saying how a song was moved, and why.

use super::{Arrangement, placing::Stretch, shift::Reason};
use crate::{
    Lang,
    message::{Words, counted, words},
    pitch::Key,
};

/// More changes than this are counted, not listed. The music shows where they are.
const MOST_LISTED: usize = 4;

/// "up an octave" or "down 3 semitones".
fn interval(semitones: i32) -> Words {
    let (way, chinese) = if semitones > 0 { ("up", "升高") } else { ("down", "降低") };
    match semitones.unsigned_abs() as usize {
        0 => words!("by nothing", "不移调"),
        12 => words!("{way} an octave", "{chinese}一个八度"),
        size if size % 12 == 0 => {
            let octaves = size / 12;
            words!("{way} {octaves} octaves", "{chinese} {octaves} 个八度")
        }
        size => {
            let semitones = counted(size, "semitone");
            words!("{way} {semitones}", "{chinese} {size} 个半音")
        }
    }
}

impl Arrangement {
    /// How the song was moved and why. `None` if it is played by its numbers in its own key.
    pub fn explanation(&self, lang: Lang) -> Option<String> {
        let sentences = [self.opening(lang), self.sounding_sentence()].into_iter().flatten();
        let sentences = sentences.chain(self.change_sentences(lang)).chain(self.substitutes()).chain(self.chords());
        let sentences: Vec<String> = sentences.map(|sentence| sentence.get(lang).to_owned()).collect();
        (!sentences.is_empty()).then(|| sentences.join(lang.pick(" ", "")))
    }

    fn first_stretch(&self) -> &Stretch {
        &self.placing.stretches[0]
    }

    fn opening(&self, lang: Lang) -> Option<Words> {
        let first = self.first_stretch();
        let written = self.song.key;
        let from_numbers = self.song.one.midi() + first.shift - self.harp.one();
        let moved = interval(from_numbers);
        let moved = moved.get(lang);
        // What the source's undotted 1 has become, in any octave.
        let new_one = self.harp.degree(self.harp.one() + from_numbers.rem_euclid(12));
        Some(match self.reason {
            Reason::Numbers | Reason::Easy if from_numbers == 0 && first.shift % 12 == 0 => return None,
            Reason::Numbers | Reason::Easy if from_numbers == 0 => {
                words!("Played by its numbers.", "按原谱的数字演奏。")
            }
            Reason::Octaves(missing) if missing > self.unplayable => {
                let notes = counted(missing, "note");
                words!(
                    "Moved {moved}: as written, {notes} would have no hole.",
                    "已{moved}：按原谱有 {missing} 个音吹不出。"
                )
            }
            Reason::Numbers | Reason::Octaves(_) | Reason::Easy if first.keeps_numbers => {
                words!("Moved {moved}: it is easier there.", "已{moved}：这样更容易吹。")
            }
            Reason::Rekeyed(missing) => {
                let notes = counted(missing, "note");
                words!(
                    "The original's numbers (1={written}) would leave {notes} with no hole, so its 1 is written here as {new_one}.",
                    "按原谱（1={written}）的数字有 {missing} 个音吹不出，所以把原谱的 1 改记作 {new_one}。",
                )
            }
            Reason::Numbers | Reason::Octaves(_) | Reason::Easy => words!(
                "To suit this harmonica, the original's 1 (1={written}) is written here as {new_one}.",
                "为了适合这把口琴，把原谱（1={written}）的 1 改记作 {new_one}。",
            ),
            Reason::Pitch => words!(
                "Kept in its own key, {written}, to play along with a recording.",
                "保持原调（{written}调），可以跟着录音吹。"
            ),
            Reason::Position(position) => words!("Played in position {position}.", "用第 {position} 把位演奏。"),
            Reason::Asked if first.shift == 0 => {
                words!("Played at the written pitch, as asked.", "按要求保持记谱音高。")
            }
            Reason::Asked => {
                let moved = interval(first.shift);
                let moved = moved.get(lang);
                words!("Moved {moved} from the written pitch, as asked.", "已按要求从记谱音高{moved}。")
            }
        })
    }

    fn sounding_sentence(&self) -> Option<Words> {
        let first = self.first_stretch();
        // A song that had to be renumbered may never have been in the key that its source gives.
        let is_renumbered = matches!(self.reason, Reason::Easy | Reason::Rekeyed(_)) && !first.keeps_numbers;
        let shown_one = if is_renumbered { self.shown_key().one() } else { self.song.one };
        let sounding_one = if is_renumbered { self.harp.one() } else { self.song.one.midi() + first.shift };
        let sounding = Key::from_midi(sounding_one);
        ((sounding_one - shown_one.midi()) % 12 != 0)
            .then(|| words!("It sounds in {sounding}.", "实际音高为{sounding}调。"))
    }

    fn change_sentences(&self, lang: Lang) -> Vec<Words> {
        let count = self.placing.stretches.len() - 1;
        if count > MOST_LISTED {
            return vec![words!(
                "It changes key or octave {count} times. Keep the same harmonica, and play the holes as shown.",
                "全曲转调或换八度 {count} 次，不必换琴，照孔位吹即可。"
            )];
        }
        let pairs = self.placing.stretches.windows(2);
        let is_octave = |pair: &&[Stretch]| (pair[1].shift - pair[0].shift) % 12 == 0;
        let mut sentences = Vec::new();
        let new_keys = pairs.clone().filter(|pair| !is_octave(pair)).map(|pair| {
            let place = self.place_of(&pair[1], lang);
            let key = pair[1].key;
            lang.pick(format!("1={key} at {place}"), format!("{place}转 1={key}"))
        });
        let new_keys = new_keys.collect::<Vec<_>>().join(lang.pick(", then ", "，"));
        if !new_keys.is_empty() {
            sentences.push(words!(
                "The key changes to {new_keys}: keep the same harmonica, and play by the numbers.",
                "{new_keys}：不必换琴，照数字吹即可。"
            ));
        }
        for pair in pairs {
            // Where typed numbers are kept through a change of key, their dots may still change.
            let keeps_dots = pair.iter().all(|stretch| stretch.keeps_numbers) && !self.song.format.is_staff();
            let one = |stretch: &Stretch| stretch.key.one().midi() + stretch.shift;
            let semitones = match () {
                () if is_octave(&pair) => pair[1].shift - pair[0].shift,
                () if keeps_dots && one(&pair[1]) != one(&pair[0]) => one(&pair[1]) - one(&pair[0]),
                () => continue,
            };
            let place = self.place_of(&pair[1], lang);
            let moved = interval(semitones);
            let moved = moved.get(lang);
            sentences.push(words!("From {place} it is moved {moved}.", "从{place}起{moved}。"));
        }
        sentences
    }

    /// "bar 17".
    fn place_of(&self, stretch: &Stretch, lang: Lang) -> String {
        let bar = self.song.bars.partition_point(|bar| bar.range().end <= stretch.first);
        let number = self.song.bars[bar].number;
        if self.song.is_barred() {
            lang.pick(format!("bar {number}"), format!("第 {number} 小节"))
        } else {
            lang.pick(format!("line {number}"), format!("第 {number} 行"))
        }
    }

    fn substitutes(&self) -> Option<Words> {
        let notes = self.song.notes.iter().enumerate().take(self.placing.detours.len());
        match notes.filter(|(index, note)| note.is_struck() && self.placing.detour(*index) != 0).count() {
            0 => None,
            1 => Some(words!("One note has no hole, and is replaced.", "有 1 个吹不出的音已换成替代音。")),
            count => {
                Some(words!("{count} notes have no hole, and are replaced.", "有 {count} 个吹不出的音已换成替代音。"))
            }
        }
    }

    fn chords(&self) -> Option<Words> {
        let is_moved = self.placing.stretches.iter().any(|stretch| stretch.shift % 12 != 0);
        (is_moved && self.song.has_chords()).then(|| words!("The chords are moved to match.", "和弦已随之移调。"))
    }
}
