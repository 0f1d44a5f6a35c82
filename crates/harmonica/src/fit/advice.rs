//! Putting a fit into words: how the song was moved, and what would play the notes left out.

use super::{
    Arrangement, Fit,
    shift::{Pitches, Reach, Reason},
};
use crate::{
    Allow, Harp, Lang,
    message::{Message, Words, counted, words},
    song::Key,
};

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
    /// The key to print after `1=`: the song's while the digits are its own, and otherwise the instrument's.
    pub(crate) fn shown_key(&self) -> Key {
        if self.keeps_numbers() { self.song.key } else { self.harp.key().key }
    }

    /// How the song was moved and why. `None` if it is played by its numbers in its own key.
    pub fn explanation(&self, lang: Lang) -> Option<String> {
        let in_key = self.shift % 12 == 0;
        let (written, sounding) = (self.song.key, Key::from_midi(self.song.one.midi() + self.shift));
        let moved = |semitones| interval(semitones).get(lang).to_owned();
        let from_numbers = self.song.one.midi() + self.shift - self.harp.one();
        let sounds = if in_key {
            Words::default()
        } else {
            words!(" It sounds in {sounding}.", "实际音高为{sounding}调。")
        };
        let sounds = sounds.get(lang);
        let text = match self.reason {
            Reason::Numbers if in_key => return None,
            Reason::Numbers => words!("Played by its numbers.{sounds}", "按原谱的数字演奏。{sounds}"),
            Reason::Octaves(missing) => {
                let why = match counted(missing, "note") {
                    notes if missing > self.unplayable => {
                        words!("as written, {notes} would have no hole", "按原谱有 {missing} 个音吹不出")
                    }
                    _ => words!("it is easier there", "这样更容易吹"),
                };
                let (why, moved) = (why.get(lang), moved(from_numbers));
                words!("Moved {moved}: {why}.{sounds}", "已{moved}：{why}。{sounds}")
            }
            Reason::Rekeyed(missing) => {
                let (notes, moved) = (counted(missing, "note"), moved(from_numbers));
                words!(
                    "Renumbered from 1={written}, {moved}: its own numbers leave {notes} with no hole.{sounds}",
                    "已由 1={written} 改写，{moved}：按原谱的数字有 {missing} 个音吹不出。{sounds}",
                )
            }
            Reason::Pitch => words!(
                "Kept in its own key, {written}, to play along with a recording.",
                "保持原调（{written}调），可以跟着录音吹。"
            ),
            Reason::Position(position) => {
                words!("Played in position {position}.{sounds}", "用第 {position} 把位演奏。{sounds}")
            }
            Reason::Asked if self.shift == 0 => {
                words!("Played at the written pitch, as asked.", "按要求保持记谱音高。")
            }
            Reason::Asked => {
                let moved = moved(self.shift);
                words!("Moved {moved} from the written pitch, as asked.{sounds}", "已按要求从记谱音高{moved}。{sounds}")
            }
        };
        Some(text.get(lang).to_owned())
    }
}

/// A warning that counts the notes with no hole, and names an option that plays them.
///
/// A fit that the song chose and the player did not, `is_songs_fit`, is the first thing to give up.
pub(super) fn left_out(fitted: &Arrangement, pitches: &Pitches, is_songs_fit: bool) -> Option<Message> {
    const NAMED: usize = 6;
    let mut lacking = fitted.played.iter().filter(|note| fitted.holes[note.note as usize].is_none()).peekable();
    let first = **lacking.peek()?;
    let mut degrees = Vec::new();
    for degree in lacking.map(|note| fitted.degree(note.pitch)) {
        if degrees.len() <= NAMED && !degrees.contains(&degree) {
            degrees.push(degree);
        }
    }
    let names =
        degrees.iter().enumerate().map(|(index, degree)| if index < NAMED { degree.to_string() } else { "…".into() });
    let (names, count, harp) = (names.collect::<Vec<_>>().join(" "), fitted.unplayable, fitted.harp.describe());
    let (notes, english, chinese) = (counted(count, "note"), harp.get(Lang::English), harp.get(Lang::Chinese));
    let problem =
        words!("no hole on the {english} for {notes}: {names}", "有 {count} 个音在{chinese}上吹不出：{names}");
    let hint = match remedy(fitted, pitches, is_songs_fit) {
        Some(option) => words!("{option} plays every note", "使用 {option} 可以吹出全部的音"),
        None => words!("`reedout fit` lists the instruments that come closest", "`reedout fit` 会列出最合适的口琴"),
    };
    Some(
        Message::new("no-hole", problem)
            .with_hint(hint)
            .at(fitted.song.place(fitted.song.notes[first.note as usize].span)),
    )
}

/// The smallest change that leaves nothing out.
fn remedy(fitted: &Arrangement, pitches: &Pitches, is_songs_fit: bool) -> Option<String> {
    let plays_all = |harp: &Harp, allow, shift| pitches.cost(&Reach::of(harp, allow), shift).0 == 0;
    let best_plays_all = |harp: &Harp| plays_all(harp, fitted.allow, pitches.choose(harp, fitted.allow, Fit::Best).0);
    let refit = || best_plays_all(&fitted.harp).then_some("--fit best");
    let technique = || {
        let techniques = [(Allow::Bends, "--allow bends"), (Allow::All, "--allow all")];
        techniques
            .into_iter()
            .find_map(|(allow, option)| plays_all(&fitted.harp, allow, fitted.shift).then_some(option))
    };
    if let Some(option) = if is_songs_fit { refit().or_else(technique) } else { technique().or_else(refit) } {
        return Some(option.to_owned());
    }
    let others =
        ["tremolo-24-pair", "chromatic-12", "chromatic-16"].into_iter().skip(usize::from(!fitted.harp.is_tremolo()));
    others.filter_map(|id| Some(Harp::named(id).ok()?.in_key(fitted.harp.key()))).find_map(|harp| {
        let option = format!("--harp {}", harp.id());
        if plays_all(&harp, fitted.allow, fitted.shift) {
            return Some(option);
        }
        let fixed = matches!(fitted.reason, Reason::Pitch | Reason::Position(_) | Reason::Asked);
        best_plays_all(&harp).then(|| option + if fixed { " --fit best" } else { "" })
    })
}
