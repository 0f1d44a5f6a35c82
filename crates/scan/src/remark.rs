//! What we have to tell the user about a picture.

use std::fmt;

use reedout_harmonica::Lang;

pub(crate) const MAX_MIB: usize = 32;
/// The largest photos that phones take unless they are asked for more.
pub(crate) const MAX_MEGAPIXELS: u64 = 64;
/// No song is longer, so a PDF with more is a book.
pub(crate) const MAX_PAGES: usize = 20;

/// An error, a warning or a notice. Which of them it is follows from where it is returned.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// The file is no picture or PDF.
    NotAPicture,
    /// It is a picture of this kind, which is not read.
    UnknownFormat(&'static str),
    /// It cannot be decoded.
    Damaged,
    /// The PDF has a password.
    Locked,
    /// It is over [`MAX_BYTES`](crate::MAX_BYTES).
    TooManyBytes,
    /// It is over 64 megapixels.
    TooManyPixels,
    /// The song would have over 20 pages.
    TooManyPages,
    /// It shows no notes.
    NoJianpu,
    /// It shows only staves.
    StaffNotation,
    /// Its notes were written by hand.
    Handwritten,
    /// It seems to show notes, of which few can be made out.
    TooBlurred,
    /// This page, from 1, gave no notes and was left out, for this cause.
    LeftOut(usize, Box<Remark>),
    /// Many of the notes on this page, from 1, are likely to be wrong.
    ReadsBadly(usize),
    /// A row of this page, from 1, runs off the edge of the picture.
    CutOff(usize),
    /// The score has several voices, of which the top one was read.
    SeveralVoices,
    /// No key was found, so C is assumed.
    NoKey,
    /// The bars do not have the metre that was read, so their own is used.
    OtherMetre,
    /// The score has signs such as D.S., of which some may have been missed.
    Jumps,
    /// This page, from 1, names a key at its top, as the first page of another song would.
    OwnHeading(usize),
    /// This picture, from 1, was taken for two pages side by side.
    Columns(usize),
    /// The text has been edited, and has this many notes more than the pictures, or fewer if that is negative.
    OtherNotes(isize),
    /// The photo shows no seven-segment display.
    NoDisplay,
    /// The region to look in lies outside the photo, which has this width and height.
    RegionOutside(u32, u32),
}

/// The words of one remark: English, and then Chinese.
struct Words {
    code: &'static str,
    text: [String; 2],
    hint: [&'static str; 2],
}

fn words(code: &'static str, english: impl ToString, chinese: impl ToString, hint: [&'static str; 2]) -> Words {
    Words { code, text: [english.to_string(), chinese.to_string()], hint }
}

const SAVE_AS: [&str; 2] = ["save it as JPEG or PNG, or take a screenshot of it", "请另存为 JPEG 或 PNG，或者截图"];
const RETAKE: [&str; 2] = [
    "find a larger copy, or take the photo again: flat, in focus, in good light and with the page filling the frame",
    "请找一张更大的图，或者重拍：把谱放平，对好焦，光线充足，让谱占满画面",
];
const SPLIT: [&str; 2] = [
    "give only the pages of one song; from a book, print them to a new PDF or take screenshots",
    "请只提供一首曲子的那几页；如果是整本曲集，可以把这几页另存为 PDF 或截图",
];

impl Remark {
    #[expect(clippy::too_many_lines, reason = "it is one table, which the compiler holds to every remark")]
    fn words(&self) -> Words {
        match self {
            Self::NotAPicture => words(
                "not-a-picture",
                "this is not a picture or a PDF",
                "这不是图片，也不是 PDF",
                [
                    "pictures are read from PNG, JPEG, GIF, WebP, BMP and PDF",
                    "可以读取 PNG、JPEG、GIF、WebP、BMP 和 PDF",
                ],
            ),
            Self::UnknownFormat(name) => words(
                "unknown-picture",
                format!("{name} pictures cannot be read"),
                format!("无法读取 {name} 格式的图片"),
                SAVE_AS,
            ),
            Self::Damaged => words(
                "damaged-picture",
                "the file is damaged or cut short",
                "文件已损坏或不完整",
                ["download or save it again, or take a screenshot of it", "请重新下载或保存，或者截图"],
            ),
            Self::Locked => words(
                "locked-pdf",
                "the PDF has a password",
                "这个 PDF 有密码",
                ["open it, and take a screenshot of the song", "请打开它，把这首曲子截图"],
            ),
            Self::TooManyBytes => words(
                "too-big",
                format!("the file is over the limit of {MAX_MIB} MiB"),
                format!("文件超过了 {MAX_MIB} MiB 的上限"),
                SAVE_AS,
            ),
            Self::TooManyPixels => words(
                "too-big",
                format!("the picture is over the limit of {MAX_MEGAPIXELS} megapixels"),
                format!("图片超过了 {} 万像素的上限", MAX_MEGAPIXELS * 100),
                ["make it smaller, or take a screenshot of it", "请把它缩小，或者截图"],
            ),
            Self::TooManyPages => words(
                "too-long",
                format!("a song may have up to {MAX_PAGES} pages"),
                format!("一首曲子最多 {MAX_PAGES} 页"),
                SPLIT,
            ),
            Self::StaffNotation => words(
                "staff-notation",
                "this is staff notation, and only jianpu can be read from a picture",
                "这是五线谱，目前只能识别简谱的图片",
                [
                    "find the song in jianpu, or have a program such as Audiveris make MusicXML of it",
                    "请找这首曲子的简谱，或用 Audiveris 等软件转成 MusicXML",
                ],
            ),
            Self::Handwritten => words(
                "handwritten",
                "this looks handwritten, and only print is read reliably",
                "这看起来是手写的，而只有印刷的简谱才能准确识别",
                ["find a printed copy, or type the numbers", "请找印刷的谱，或者直接输入数字"],
            ),
            Self::TooBlurred => {
                words("too-blurred", "the notes are too small or blurred to read", "音符太小或太模糊，无法识别", RETAKE)
            }
            Self::LeftOut(page, cause) => {
                let Words { text: [english, chinese], hint, .. } = cause.words();
                let english = format!("page {page} was left out: {english}");
                words("page-left-out", english, format!("已跳过第 {page} 页：{chinese}"), hint)
            }
            Self::ReadsBadly(page) => words(
                "reads-badly",
                format!("page {page} reads badly, so many of its notes may be wrong"),
                format!("第 {page} 页识别得不好，可能有不少音是错的"),
                RETAKE,
            ),
            Self::CutOff(page) => words(
                "cut-off",
                format!("the notes of page {page} run off the edge of the picture, so some may be missing"),
                format!("第 {page} 页的音符超出了图片边缘，可能有遗漏"),
                ["take the picture again, with the whole width of the page in it", "请重拍，把整页的左右两边都拍进去"],
            ),
            Self::SeveralVoices => words(
                "several-voices",
                "the score has several voices, and the top one was read",
                "这份谱有多个声部，只识别了最上面的一个",
                [
                    "for another voice, cover or rub out the rest in the picture",
                    "如果要别的声部，请在图片里遮住其余声部",
                ],
            ),
            Self::NoKey => words(
                "no-key",
                "no key was found on the page, so it is taken to be 1=C",
                "没有在谱上找到调号，按 1=C 处理",
                ["that matters only if you want the song at its own pitch", "只有想按原调吹时，这才有影响"],
            ),
            Self::OtherMetre => words(
                "other-metre",
                "the bars do not add up to the metre that was read, so they were counted instead",
                "各小节的拍数和识别出的拍号不符，已按实际拍数处理",
                ["if the count is wrong, correct the metre in the text", "如果不对，请在文本里改正拍号"],
            ),
            Self::Jumps => words(
                "jumps",
                "the score has signs such as D.S. or Fine, which are easily missed",
                "谱上有 D.S.、Fine 之类的记号，它们容易漏识别",
                [
                    "listen to the order of play, and add any missing sign to the text",
                    "请听一遍演奏顺序，漏掉的记号可以在文本里补上",
                ],
            ),
            Self::OwnHeading(page) => words(
                "own-heading",
                format!("page {page} starts with a key of its own, so it may be another song"),
                format!("第 {page} 页开头另有调号，可能是另一首曲子"),
                SPLIT,
            ),
            Self::Columns(page) => words(
                "columns",
                format!("page {page} was read as two pages side by side, the left one first"),
                format!("第 {page} 张图按左右两页识别，先左后右"),
                ["if they are two songs, take a picture of each", "如果是两首曲子，请分开拍"],
            ),
            Self::OtherNotes(surplus) => {
                let count = surplus.unsigned_abs();
                let [english, chinese] = if *surplus > 0 { ["more", "多"] } else { ["fewer", "少"] };
                words(
                    "other-notes",
                    format!("the song no longer goes with its picture, since its notes are {count} {english}"),
                    format!("文本比图片{chinese}了 {count} 个音，两者对不上了"),
                    [
                        "make their numbers agree, and then add or remove notes on the picture",
                        "请先把音符数改回去，再到图片上增删音符",
                    ],
                )
            }
            Self::NoDisplay => words(
                "no-display",
                "no seven-segment display was found in this picture",
                "这张图片里没有找到七段数码管",
                [
                    "take it upright and closer, in focus and without glare; printed or dot-matrix digits are not read",
                    "请把相机摆正、靠近些重拍，对好焦，避开反光；印刷的数字和点阵屏无法识别",
                ],
            ),
            Self::RegionOutside(width, height) => words(
                "bad-region",
                format!("the region lies outside the picture, which is {width} by {height} pixels"),
                format!("指定的区域在图片之外，图片的大小是 {width} × {height} 像素"),
                ["count x and y from the top left corner", "x 和 y 从左上角算起"],
            ),
            Self::NoJianpu => words(
                "no-jianpu",
                "no jianpu was found in this picture",
                "这张图片里没有找到简谱",
                [
                    "give a picture of printed numbered notation, with the page filling the frame",
                    "请提供印刷简谱的图片，并让谱占满画面",
                ],
            ),
        }
    }

    /// The page that it is about, from 1.
    pub fn page(&self) -> Option<usize> {
        match *self {
            Self::LeftOut(page, _)
            | Self::ReadsBadly(page)
            | Self::CutOff(page)
            | Self::OwnHeading(page)
            | Self::Columns(page) => Some(page),
            _ => None,
        }
    }

    /// A lasting name for this kind of remark, such as `no-jianpu`.
    pub fn code(&self) -> &'static str {
        self.words().code
    }

    /// What happened.
    pub fn text(&self, lang: Lang) -> String {
        let [english, chinese] = self.words().text;
        if lang == Lang::Chinese { chinese } else { english }
    }

    /// What to do about it.
    pub fn hint(&self, lang: Lang) -> &'static str {
        self.words().hint[usize::from(lang == Lang::Chinese)]
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text(Lang::English))
    }
}

impl std::error::Error for Remark {}
