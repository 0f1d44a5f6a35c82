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
    built_in!("hot-cross-buns", Chinese, "title: 热十字面包\ncredit: 英国儿歌"),
    built_in!("cuckoo", English, "title: Cuckoo\ncredit: German folk song"),
    built_in!("buzz-buzz", English, "title: Buzz, Buzz, Buzz\ncredit: Bohemian folk song"),
    built_in!("winter-goodbye", English, "title: Winter, Goodbye\ncredit: German folk song"),
    built_in!("jingle-bells", Chinese, "title: 铃儿响叮当\ncredit: 詹姆斯·皮尔庞特 词曲"),
    built_in!("little-ducks", English, "title: All My Little Ducks\ncredit: German folk song"),
    built_in!("london-bridge", Chinese, "title: 伦敦桥\ncredit: 英国儿歌"),
    built_in!("old-macdonald", Chinese, "title: 老麦克唐纳\ncredit: 美国儿歌"),
    built_in!("au-clair", Chinese, "title: 在月光下\ncredit: 法国民谣"),
    built_in!("long-long-ago", Chinese, "title: 多年以前\ncredit: 托马斯·贝利 词曲"),
    built_in!("happy-new-year", English, "title: Happy New Year (Clementine)\ncredit: American melody"),
    built_in!("red-river-valley", Chinese, "title: 红河谷\ncredit: 加拿大民歌"),
    built_in!("auld-lang-syne", Chinese, "title: 友谊地久天长\ncredit: 苏格兰民歌\ncredit: 罗伯特·彭斯 词"),
    built_in!("silent-night", Chinese, "title: 平安夜\ncredit: 格鲁伯 曲\ncredit: 莫尔 词，约翰·扬 英译"),
    built_in!("brahms-lullaby", Chinese, "title: 勃拉姆斯摇篮曲\ncredit: 勃拉姆斯 曲"),
    built_in!("going-home", Chinese, "title: 念故乡\ncredit: 德沃夏克 曲"),
    built_in!("old-folks", Chinese, "title: 故乡的亲人\ncredit: 斯蒂芬·福斯特 曲"),
    built_in!("sakura", English, "title: Sakura\ncredit: Japanese folk song"),
    built_in!("arirang", English, "title: Arirang\ncredit: Korean folk song"),
    built_in!("little-cabbage", English, "title: Little Cabbage\ncredit: Chinese folk song from Hebei"),
    built_in!("rainy-day", English, "title: Rainy Day\ncredit: Hakka folk song from Guangdong"),
    built_in!("fengyang-song", English, "title: Song of Fengyang\ncredit: Chinese folk song from Anhui"),
    built_in!("fengyang-drum", English, "title: Fengyang Flower Drum\ncredit: Chinese folk song from Anhui"),
    built_in!("meng-jiangnu", English, "title: Lady Meng Jiang\ncredit: Chinese folk song from Jiangsu"),
    built_in!("little-cowherd", English, "title: The Little Cowherd\ncredit: Chinese folk song from Hebei"),
    built_in!("embroidered-purse", English, "title: Embroidering a Purse\ncredit: Chinese love song from Shanxi"),
    built_in!("west-pass", English, "title: Leaving by the West Pass\ncredit: Chinese love song from Shanxi"),
    built_in!("crescent-moon", English, "title: The Crescent Moon\ncredit: Chinese folk song from Jiangsu"),
    built_in!("wuxi-scenery", English, "title: Scenes of Wuxi\ncredit: Chinese folk song from Jiangsu"),
    built_in!("purple-bamboo", English, "title: Purple Bamboo\ncredit: Chinese love song from Jiangsu"),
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

/// A song for a lesson, in which words in another language would only be in the way.
pub(crate) fn exercise_of(id: &str, lang: Lang) -> Option<String> {
    let song = BUILT_IN.iter().find(|song| song.id == id)?;
    let is_wanted = |line: &&str| lang != song.other_lang || !line.starts_with("L:");
    Some(song.text(lang).split_inclusive('\n').filter(is_wanted).collect())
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
