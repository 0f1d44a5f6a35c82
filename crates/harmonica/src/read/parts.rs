//! Choosing among a file's parts, voices or tracks, and saying which was chosen.

use crate::{
    Lang, Remedy,
    message::{Message, Words, counted, words},
    song::Builder,
    text::tidy,
};

/// The index of the part that was asked for, or else of the `likeliest`.
pub(super) fn choose(asked: Option<usize>, count: usize, likeliest: usize) -> Result<usize, Message> {
    let count = count.max(1);
    match asked {
        None => Ok(likeliest),
        Some(number) if (1..=count).contains(&number) => Ok(number - 1),
        Some(number) => {
            let parts = counted(count, "part");
            Err(Message::new(
                "no-such-part",
                words!(
                    "there is no part {number}: the song has {parts}",
                    "没有第 {number} 声部：这首曲子共有 {count} 个声部"
                ),
            )
            .with_hint(
                words!("choose a part from 1 to {count}", "选择第 1 到 {count} 声部").offering(Remedy::ChoosePart),
            ))
        }
    }
}

/// Chooses, and if there was a choice, says which it was and lists the others.
pub(super) fn choose_and_tell(
    asked: Option<usize>,
    names: &[Words],
    likeliest: usize,
    builder: &mut Builder,
) -> Result<usize, Message> {
    const LISTED: usize = 24;
    let chosen = choose(asked, names.len(), likeliest)?;
    if names.len() > 1 {
        let describe = |index: usize, lang| match tidy(names[index].get(lang)).as_str() {
            "" => (index + 1).to_string(),
            name => format!("{} ({name})", index + 1),
        };
        let list = |lang| {
            let others = (0..names.len()).filter(|&index| index != chosen).take(LISTED);
            let others: Vec<String> = others.map(|index| describe(index, lang)).collect();
            others.join(", ") + if names.len() > LISTED + 1 { ", …" } else { "" }
        };
        let melody = describe(chosen, Lang::English);
        let melody_zh = describe(chosen, Lang::Chinese);
        let others = list(Lang::English);
        let others_zh = list(Lang::Chinese);
        let notice = Message::new("part", words!("the melody is taken from part {melody}", "旋律取自声部 {melody_zh}"));
        let hint = words!("choose another: {others}", "改选其他声部：{others_zh}").offering(Remedy::ChoosePart);
        builder.notice(notice.with_hint(hint));
        builder.parts(names, chosen);
    }
    Ok(chosen)
}

/// What a part's name says about whether it has the tune, from the least likely.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Accompaniment,
    /// Low or inner, though a solo may be written for it.
    Supporting,
    Unknown,
    Voice,
    Soprano,
    Melody,
}

impl Role {
    pub fn named(name: &str) -> Self {
        const SUPPORTING: [&str; 10] =
            ["bass", "drum", "perc", "chord", "accomp", "harmony", "back", "counter", "贝斯", "和声"];
        const MELODY: [&str; 6] = ["melod", "mélod", "harmonica", "旋律", "口琴", "メロディ"];
        const SOPRANO: [&str; 3] = ["sopran", "cantus", "女高"];
        const VOICE: [&str; 7] = ["vocal", "voice", "voix", "lead", "singer", "人声", "主唱"];
        /// These borrow the names of voices, as a soprano saxophone and a lead guitar do.
        const INSTRUMENTS: [&str; 5] = ["sax", "recorder", "cornet", "guitar", "synth"];
        let name = name.to_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let is_sung = !mentions(&INSTRUMENTS);
        match () {
            () if names_an_accompaniment(&name) && !mentions(&MELODY) => Self::Accompaniment,
            () if mentions(&SUPPORTING) || names_an_accompaniment(&name) => Self::Supporting,
            () if mentions(&MELODY) => Self::Melody,
            () if is_sung && (mentions(&SOPRANO) || matches!(name.trim(), "s" | "s." | "s1")) => Self::Soprano,
            () if is_sung && mentions(&VOICE) => Self::Voice,
            () => Self::Unknown,
        }
    }
}

/// The name must say nothing else, since a track is often named after its song.
fn names_an_accompaniment(name: &str) -> bool {
    const WORDS: &str =
        "left lh linke gauche izquierda sinistra drum drums perc percussion chords accomp accompaniment";
    const BESIDE: &str = "hand main mano piano pno klavier guitar track set kit";
    let name = name.replace('.', "");
    let mut words = name.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let is_in = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    let says_only_that =
        words.clone().any(|word| is_in(WORDS, word)) && words.all(|word| is_in(WORDS, word) || is_in(BESIDE, word));
    says_only_that || ["left hand", "左手", "伴奏", "和弦"].iter().any(|phrase| name.contains(phrase))
}

/// In a score: the first part, unless names or lyrics point to another.
pub(super) fn likeliest<'a>(parts: impl Iterator<Item = (&'a str, bool)>) -> usize {
    let rank = |(name, has_lyrics): (&str, bool)| match Role::named(name) {
        Role::Melody => 5,
        Role::Soprano => 4,
        _ if has_lyrics => 3,
        Role::Voice => 2,
        Role::Unknown | Role::Supporting => 1,
        Role::Accompaniment => 0,
    };
    parts.map(rank).enumerate().min_by_key(|&(_, rank)| -rank).map_or(0, |(index, _)| index)
}
