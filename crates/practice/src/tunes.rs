//! The built-in songs, with their titles and credits in each language.

use reedout_harmonica::{Book, Lang, ReadOptions};
use serde::Serialize;

struct BuiltIn {
    /// The page keeps a song's settings under this, so it never changes.
    id: &'static str,
    file: &'static str,
    /// The language that the file's own heading is not in, and the heading in that language.
    other_lang: Lang,
    other_heading: &'static str,
}

macro_rules! built_in {
    ($id:literal, $lang:ident, $heading:literal) => {
        BuiltIn {
            id: $id,
            file: include_str!(concat!("../songs/", $id, ".txt")),
            other_lang: Lang::$lang,
            other_heading: $heading,
        }
    };
}

/// The page starts on the first in English, and on the second in Chinese.
const BUILT_IN: &[BuiltIn] = &[
    built_in!("twinkle", Chinese, "title: 小星星\ncredit: 法国民谣\ncredit: 简·泰勒 词"),
    built_in!("two-tigers", English, "title: Two Tigers"),
    built_in!("ode-to-joy", Chinese, "title: 欢乐颂\ncredit: 贝多芬 曲"),
    built_in!("amazing-grace", Chinese, "title: 奇异恩典\ncredit: 美国民谣\ncredit: 约翰·牛顿 词"),
    built_in!("farewell", English, "title: Farewell\ncredit: John P. Ordway; words by Li Shutong"),
    built_in!("jasmine", English, "title: Jasmine Flower\ncredit: Chinese folk song"),
    built_in!("mary-lamb", Chinese, "title: 玛丽有只小羊羔\ncredit: 美国儿歌\ncredit: 萨拉·黑尔 词"),
    built_in!("little-bee", English, "title: Little Bee (Lightly Row)\ncredit: German folk song"),
    built_in!("happy-birthday", Chinese, "title: 生日快乐\ncredit: 希尔姐妹 词曲"),
    built_in!("oh-susanna", Chinese, "title: 哦，苏珊娜\ncredit: 斯蒂芬·福斯特 词曲"),
    built_in!("saints", Chinese, "title: 圣者进行曲\ncredit: 美国黑人灵歌"),
];

/// A built-in song: as its file has it, and in each language.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Tune {
    id: &'static str,
    #[serde(flatten)]
    original: Edition,
    en: Edition,
    zh: Edition,
}

#[derive(Clone, Debug, Serialize)]
struct Edition {
    title: Option<String>,
    text: String,
}

impl Edition {
    fn of(text: String) -> Self {
        let song = Book::open(text.as_str(), &ReadOptions::default()).and_then(|book| book.song(1));
        Self { title: song.ok().and_then(|song| song.title().map(str::to_owned)), text }
    }
}

impl BuiltIn {
    /// A file's heading is all that comes before the line with its key.
    fn text(&self, lang: Lang) -> String {
        match self.file.split_once("\n1=") {
            Some((_, music)) if lang == self.other_lang => format!("{}\n1={music}", self.other_heading),
            _ => self.file.to_owned(),
        }
    }
}

pub(crate) fn tunes() -> Vec<Tune> {
    let tune = |song: &BuiltIn| Tune {
        id: song.id,
        original: Edition::of(song.file.to_owned()),
        en: Edition::of(song.text(Lang::English)),
        zh: Edition::of(song.text(Lang::Chinese)),
    };
    BUILT_IN.iter().map(tune).collect()
}
