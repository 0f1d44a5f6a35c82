//! Messages in the page's language, and the refusals that only the page has.

use std::{fmt, io};

use reedout_harmonica::{Lang, Message, Place};
use reedout_scan::Remark;
use reedout_segments::{Diagnostic, Language};
use serde::Serialize;

use crate::Offer;

/// A [`Message`] in one language. As an error, it is the engine's refusal of a request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// A lasting name for this kind of message.
    pub code: &'static str,
    /// What happened.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// The line of the text, from 1.
    pub line: Option<usize>,
    /// The column in characters, from 1.
    pub column: Option<usize>,
    /// A button that would do it.
    pub offer: Option<Box<Offer>>,
    /// A second button, with another way out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_offer: Option<Box<Offer>>,
}

impl Report {
    pub(crate) fn of(message: &Message, lang: Lang) -> Self {
        Self {
            code: message.code(),
            message: message.text(lang).to_owned(),
            hint: message.hint(lang).map(str::to_owned),
            line: message.place().map(Place::line),
            column: message.place().map(Place::column),
            offer: message.remedy().and_then(Offer::of).map(Box::new),
            other_offer: message.other_remedy().and_then(Offer::of).map(Box::new),
        }
    }

    pub(crate) fn all<'a>(messages: impl IntoIterator<Item = &'a Message>, lang: Lang) -> Vec<Self> {
        messages.into_iter().map(|message| Self::of(message, lang)).collect()
    }

    pub(crate) fn of_picture(remark: &Remark, lang: Lang) -> Self {
        Self::refusal(remark.code(), &remark.text(lang), remark.hint(lang))
    }

    pub(crate) fn of_display(diagnostic: &impl Diagnostic, language: Language) -> Self {
        let hint = diagnostic.hint_in(language).map(str::to_owned);
        Self { hint, ..Self::refusal(diagnostic.code(), &diagnostic.text_in(language).to_string(), "") }
    }

    pub(crate) fn refusal(code: &'static str, message: &str, hint: &str) -> Self {
        Self {
            code,
            message: message.to_owned(),
            hint: Some(hint.to_owned()),
            line: None,
            column: None,
            offer: None,
            other_offer: None,
        }
    }

    pub(crate) fn too_many_notes(lang: Lang) -> Self {
        match lang {
            Lang::Chinese => Self::refusal("too-long", "练习页最多支持 20,000 个音", "请检查反复次数，或把曲子拆开"),
            _ => Self::refusal(
                "too-long",
                "the page takes songs of up to 20,000 notes",
                "check its repeat counts, or split it",
            ),
        }
    }

    pub(crate) fn too_many_symbols(lang: Lang) -> Self {
        match lang {
            Lang::Chinese => Self::refusal(
                "too-long",
                "练习页最多支持 100,000 个符号（音符、休止符、增时线、小节和文字都计算在内），展开反复后最多 1,000,000 个",
                "请检查反复次数和过长的音或休止，或把曲子拆开",
            ),
            _ => Self::refusal(
                "too-long",
                "the page takes songs of up to 100,000 symbols, counting notes, rests, dashes, bars and letters, or \
                1,000,000 with repeats played out",
                "check its repeat counts and its longest notes and rests, or split it",
            ),
        }
    }

    pub(crate) fn too_long_to_hear(lang: Lang) -> Self {
        match lang {
            Lang::Chinese => {
                Self::refusal("too-long", "声音文件将超过 20 分钟", "请加快速度、把曲子拆开，或改为下载 MIDI")
            }
            _ => Self::refusal(
                "too-long",
                "the sound file would last over 20 minutes",
                "raise the speed, split the song, or download it as MIDI",
            ),
        }
    }

    /// Only someone who has added a lesson sees this, and the tests show it to them first.
    pub(crate) fn bad_lesson(file: &str, fault: &str) -> Self {
        Self::refusal("bad-lesson", &format!("{file}: {fault}"), "mend the lesson, and build again")
    }

    /// Writing to memory fails only at a limit, or where the format cannot hold the song.
    pub(crate) fn unwritable(error: &io::Error, lang: Lang) -> Self {
        if let Some(message) = error.get_ref().and_then(|cause| cause.downcast_ref()) {
            return Self::of(message, lang);
        }
        match lang {
            Lang::Chinese => Self::refusal("bad-input", &format!("无法生成这种文件：{error}"), "请改用其他格式"),
            _ => Self::refusal("bad-input", &error.to_string(), "choose another kind of file"),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Report {}
