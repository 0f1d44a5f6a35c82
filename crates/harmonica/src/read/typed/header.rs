//! Lines of the form `name: value`.

use crate::{
    Allow, Fit, FitOptions, Harp,
    message::{Message, quote, words},
    source::{fold, folded},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Title,
    Subtitle,
    /// A credit that stands by itself.
    Credit,
    /// A credit that needs its name, such as `作词：`.
    NamedCredit,
    Section,
    Order,
    Text,
    /// With the verse, from 1, or 0 if it is not given.
    Lyrics(u8),
    Commas,
    Harp,
    Key,
    Fit,
    Allow,
}

const CREDITS: &[&str] = &[
    "lyricist",
    "lyrics by",
    "words by",
    "music by",
    "arranger",
    "author",
    "artist",
    "source",
    "copyright",
    "作词",
    "作曲",
    "作詞",
    "词",
    "詞",
    "曲",
    "词曲",
    "詞曲",
    "编曲",
    "編曲",
    "演唱",
    "原唱",
    "记谱",
    "制谱",
    "扒谱",
    "译配",
    "作者",
    "来源",
    "歌手",
];

/// The field that a line sets, and where its value starts.
pub(super) fn header(line: &str) -> Option<(Field, usize)> {
    let (colon, mark) = line.char_indices().take(24).find(|&(_, character)| fold(character) == ':')?;
    let name = folded(&line[..colon]).trim().to_ascii_lowercase();
    let field = match name.as_str() {
        "title" | "标题" | "歌名" | "曲名" => Field::Title,
        "subtitle" | "副标题" => Field::Subtitle,
        "composer" | "credit" => Field::Credit,
        "section" => Field::Section,
        "order" => Field::Order,
        "text" => Field::Text,
        "l" | "歌词" => Field::Lyrics(0),
        "commas" => Field::Commas,
        "harp" => Field::Harp,
        "key" => Field::Key,
        "fit" => Field::Fit,
        "allow" => Field::Allow,
        name if CREDITS.contains(&name) => return Some((Field::NamedCredit, 0)),
        name => Field::Lyrics(name.strip_prefix('l')?.parse().ok()?),
    };
    Some((field, colon + mark.len_utf8()))
}

/// Sets one of a song's own defaults.
pub(super) fn set_default(defaults: &mut FitOptions, field: Field, value: &str) -> Result<(), Message> {
    let value = folded(value);
    let value = value.split(" %").next().unwrap_or_default().trim();
    let unknown = |choices: &str| {
        let value = quote(value);
        Message::new("bad-setting", words!("{value} is not a choice here", "这里不能写 {value}"))
            .with_hint(words!("write {choices}", "请写 {choices}"))
    };
    match field {
        Field::Harp => defaults.harp = Some(Harp::named(value)?),
        Field::Key => defaults.key = Some(value.parse()?),
        Field::Allow => {
            let allow = [("plain", Allow::Plain), ("bends", Allow::Bends), ("all", Allow::All)]
                .into_iter()
                .find(|(name, _)| *name == value);
            defaults.allow = Some(allow.ok_or_else(|| unknown("plain / bends / all"))?.1);
        }
        _ => {
            let fit = match value.split_once(' ') {
                None if value == "best" => Some(Fit::Best),
                None if value == "numbers" => Some(Fit::Numbers),
                None if value == "pitch" => Some(Fit::Pitch),
                Some(("position", number)) => {
                    number.parse().ok().filter(|number| (1..=12).contains(number)).map(Fit::Position)
                }
                Some(("transpose", number)) => number.parse().ok().map(Fit::Transpose),
                _ => None,
            };
            defaults.fit = Some(fit.ok_or_else(|| unknown("best / numbers / pitch / position N / transpose N"))?);
        }
    }
    Ok(())
}
