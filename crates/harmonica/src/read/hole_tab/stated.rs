//! What the words of a tab say of its instrument: `Key: G`, `Harp: A`, `tabbed on a D diatonic`, `G调十孔口琴`.

use super::{page::Page, vocabulary::LONGEST_STATEMENT};
use crate::{
    Harp, HarpKey,
    song::Span,
    text::{fold, folded},
};

/// With more words than this, a line only mentions an instrument.
const MOST_WORDS: usize = 10;
const HARP_WORDS: [&str; 6] = ["harp", "harmonica", "diatonic", "chromatic", "tremolo", "richter"];
/// What may stand between a word and the key that it introduces.
const FILLERS: [&str; 6] = ["key", "of", "in", "the", "type", "is"];

/// Words for an instrument, the more exact first.
const MODELS: [Model; 7] = [
    Model { id: "paddy-richter", names: &["paddy"] },
    Model { id: "country", names: &["country tun", "country-tun", "乡村调音"] },
    Model { id: "harmonic-minor", names: &["harmonic minor h", "harmonic minor tun", "和声小调口琴"] },
    Model { id: "chromatic-16", names: &["16-hole", "16 hole", "16孔", "十六孔"] },
    Model { id: "chromatic-12", names: &["chromatic", "半音阶"] },
    Model { id: "tremolo-24", names: &["tremolo", "复音", "複音"] },
    Model { id: "diatonic", names: &["diatonic", "blues harp", "richter", "十孔", "10孔", "布鲁斯"] },
];

struct Model {
    id: &'static str,
    names: &'static [&'static str],
}

#[derive(Clone, Copy)]
pub(super) struct StatedKey {
    pub key: HarpKey,
    pub span: Span,
    /// If not, it may be the key of the song.
    pub is_of_harp: bool,
}

#[derive(Default)]
pub(super) struct Stated {
    /// From a line such as `Harp: chromatic`, which leaves no doubt.
    pub declared: Option<Harp>,
    /// The instruments that other lines mention.
    pub mentioned: Vec<&'static str>,
    /// The first of those that is plainly a harmonica, as in `chromatic harp` and not in `Chromatic Fantasy`.
    pub named: Option<&'static str>,
    pub key: Option<StatedKey>,
    /// A later line that gives the harmonica another key.
    pub other_key: Option<Span>,
    /// Whether it speaks of a position in which the song's key is not the harmonica's.
    pub is_cross_harp: bool,
}

impl Stated {
    pub fn gather(page: &Page, text: &str) -> Self {
        let mut stated = Self::default();
        for (span, line) in page.statements(text) {
            let line = folded(line);
            let lower = line.to_lowercase();
            let words = words_of(&line);
            let key = english_key(&words, span).or_else(|| chinese_key(&line, span));
            if let Some(key) = key {
                stated.note_key(key);
            }
            stated.is_cross_harp |=
                ["2nd pos", "second pos", "3rd pos", "third pos", "cross harp", "cross-harp", "position: 2", "二把位"]
                    .iter()
                    .any(|name| lower.contains(name));
            if words.len() <= MOST_WORDS {
                stated.note_model(&lower, &words);
            }
        }
        stated
    }

    fn note_key(&mut self, new: StatedKey) {
        match self.key {
            Some(old) if old.is_of_harp && new.is_of_harp && old.key != new.key => {
                self.other_key.get_or_insert(new.span);
            }
            Some(old) if old.is_of_harp || !new.is_of_harp => {}
            _ => self.key = Some(new),
        }
    }

    fn note_model(&mut self, lower: &str, words: &[&str]) {
        let model = MODELS.iter().find(|model| model.names.iter().any(|name| lower.contains(name)));
        let field = lower.split_once(':').map(|(field, _)| field.trim());
        if matches!(
            field,
            Some("harp" | "harp type" | "harmonica" | "harmonica type" | "instrument" | "tuning" | "口琴")
        ) {
            let by_id =
                words.iter().find_map(|word| Harp::built_in().find(|harp| harp.id() == *word && word.contains('-')));
            self.declared = self.declared.take().or(by_id).or_else(|| Harp::named(model?.id).ok());
        }
        let is_harmonica = |word: &&str| ["harp", "harmonica"].iter().any(|name| name.eq_ignore_ascii_case(word));
        if words.iter().any(is_harmonica) || lower.contains("口琴") {
            self.named = self.named.or(model.map(|model| model.id));
        }
        if let Some(model) = model.filter(|model| !self.mentioned.contains(&model.id)) {
            self.mentioned.push(model.id);
        }
    }
}

/// Whether a line gives a key, and so is no title and no lyrics.
pub(super) fn gives_key(line: &str) -> bool {
    if line.len() > LONGEST_STATEMENT {
        return false;
    }
    let line = folded(line);
    english_key(&words_of(&line), Span::default()).or_else(|| chinese_key(&line, Span::default())).is_some()
}

fn words_of(line: &str) -> Vec<&str> {
    line.split([' ', ':', ',', '(', ')', '=', '.', ';']).filter(|word| !word.is_empty()).collect()
}

/// The key in `words[at]`, which is in capitals so that `a` is none. A minor key is the song's, and so is none either.
fn key_at(words: &[&str], at: usize) -> Option<HarpKey> {
    let name = *words.get(at)?;
    let is_word = |at: Option<usize>, word: &str| {
        at.and_then(|at| words.get(at)).is_some_and(|found| found.eq_ignore_ascii_case(word))
    };
    if !name.contains(char::is_uppercase) || is_word(Some(at + 1), "minor") {
        return None;
    }
    let octave = if is_word(at.checked_sub(1), "low") { "low-" } else { "" };
    let sign = if is_word(Some(at + 1), "flat") {
        "b"
    } else if is_word(Some(at + 1), "sharp") {
        "#"
    } else {
        ""
    };
    format!("{octave}{name}{sign}").parse().ok()
}

fn english_key(words: &[&str], span: Span) -> Option<StatedKey> {
    let is_among = |word: &str, names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let key_after = |at: usize| {
        let next =
            (at + 1..words.len()).find(|&next| !is_among(words[next], &FILLERS) && !is_among(words[next], &["low"]))?;
        key_at(words, next)
    };
    let key_before = |at: usize| {
        // `A harmonica is…` starts a sentence.
        let is_article = at == 1 && words[0] == "A" && words.len() > 3;
        let before =
            at.checked_sub(if at > 1 && is_among(words[at - 1], &["flat", "sharp", "major"]) { 2 } else { 1 })?;
        key_at(words, before).filter(|_| !is_article)
    };
    // What follows the word counts first, for `Key: G Harp: C`.
    let harps = || (0..words.len()).filter(|&at| is_among(words[at], &HARP_WORDS));
    if let Some(key) = harps().find_map(key_after).or_else(|| harps().find_map(key_before)) {
        return Some(StatedKey { key, span, is_of_harp: true });
    }
    let key = (0..words.len()).filter(|&at| is_among(words[at], &["key"])).find_map(key_after)?;
    Some(StatedKey { key, span, is_of_harp: false })
}

/// `G调`, `降B调` or `调性：G`. `原调` is the key of a recording.
fn chinese_key(line: &str, span: Span) -> Option<StatedKey> {
    let is_in_name = |any: char| fold(any).is_ascii_alphabetic() || matches!(any, '#' | '♭' | '升' | '降');
    let mut keys = line.match_indices('调').filter_map(|(at, word)| {
        let before = line[..at].trim_end();
        let rest = before.trim_end_matches(is_in_name);
        let after = &line[at + word.len()..];
        let value = after.trim_start_matches(['性', '号', '式', ':', ' ']);
        let following = &value[..value.len() - value.trim_start_matches(is_in_name).len()];
        let key = before[rest.len()..].parse().or_else(|_| following.parse()).ok()?;
        let is_of_harp = after.contains('琴') || rest.trim_end_matches([':', ' ']).ends_with('琴');
        (!rest.trim_end_matches([':', ' ', '调']).ends_with('原')).then_some(StatedKey { key, span, is_of_harp })
    });
    let first = keys.next()?;
    Some(if first.is_of_harp { first } else { keys.find(|key| key.is_of_harp).unwrap_or(first) })
}
