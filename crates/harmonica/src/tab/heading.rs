//! What stands above a tab: the song, the instrument, and a key to the marks that it uses.

use std::io;

use unicode_width::UnicodeWidthStr;

use super::{Grid, Paint, markings};
use crate::{Arrangement, Breath, Format, Lang, Style};

impl Arrangement {
    /// `1=C  4/4`.
    pub(crate) fn signature(&self) -> String {
        let metre = self.song.metre.filter(|_| self.song.has_rhythm).map(|metre| format!("  {metre}"));
        format!("1={}{}", self.shown_key(), metre.unwrap_or_default())
    }

    /// The marks beside holes that this song uses, each with its meaning.
    pub(crate) fn technique_legend(&self, lang: Lang) -> Vec<(&'static str, &'static str)> {
        let mut used = Vec::new();
        for hole in self.holes.iter().flatten().filter(|hole| hole.technique.effort() > 0) {
            if !used.contains(&hole.technique) {
                used.push(hole.technique);
            }
        }
        used.sort_by_key(|technique| technique.effort());
        let lacking = (self.unplayable() > 0).then_some((Style::NO_HOLE, lang.pick("no hole", "吹不出")));
        let meaning = lang.pick("a substitute for the note in brackets", "替代音，括号内是原来的音");
        let substitute = (!self.placing.detours.is_empty()).then_some((Style::SUBSTITUTE, meaning));
        let techniques = used.into_iter().map(|technique| (technique.suffix(), technique.word(lang)));
        techniques.chain(lacking).chain(substitute).collect()
    }

    /// "Order: A A B", if the sections are not played as printed.
    pub(crate) fn order_line(&self, lang: Lang) -> Option<String> {
        let order = &self.song.order;
        (!order.is_empty()).then(|| format!("{}{}", lang.pick("Order: ", "演奏顺序："), order.join(" ")))
    }
}

pub(super) fn write(fitted: &Arrangement, grid: &mut Grid) -> io::Result<()> {
    let song = &fitted.song;
    let lang = grid.options.lang;
    let style = grid.options.style;
    let breath = |breath: Breath| [style.sign(breath), breath.word(lang)].join(" ");
    let signature =
        fitted.signature() + &song.expression.as_ref().map(|words| format!("  {words}")).unwrap_or_default();
    let harp = fitted.harp.describe();
    let blow = breath(Breath::Blow);
    let draw = breath(Breath::Draw);
    let mut pieces = Vec::new();
    if let Some(title) = song.title() {
        pieces.extend([(title, Paint::Number), ("    ", Paint::Plain)]);
    }
    pieces.extend([signature.as_str(), "    ", harp.get(lang)].map(|text| (text, Paint::Plain)));
    // 吹 and 吸 need no key for a reader of Chinese.
    if (style, lang) != (Style::Chinese, Lang::Chinese) {
        pieces.extend([
            ("    ", Paint::Plain),
            (blow.as_str(), Paint::Breath(Breath::Blow)),
            ("  ", Paint::Plain),
            (&draw, Paint::Breath(Breath::Draw)),
        ]);
    }
    if song.title.is_some() && pieces.iter().map(|(text, _)| text.width()).sum::<usize>() > grid.options.width {
        pieces[1].0 = "\n";
    }
    grid.line(&pieces)?;

    let about: Vec<&str> = song.subtitles.iter().chain(&song.credits).map(String::as_str).collect();
    let read_as = (song.format == Format::Je).then(|| {
        lang.pick("Read as JE notation: (5) is low and [5] is high.", "按 JE 谱读取：(5) 为低音，[5] 为高音。")
            .to_owned()
    });
    let lines = [
        Some(about.join("  ")),
        read_as,
        fitted.explanation(lang),
        fitted.order_line(lang),
        Some(legend(fitted, lang)),
    ];
    lines.iter().flatten().filter(|line| !line.is_empty()).try_for_each(|line| grid.line(&[(line, Paint::Quiet)]))
}

fn legend(fitted: &Arrangement, lang: Lang) -> String {
    let notes = || fitted.song.notes.iter();
    let midis = || notes().enumerate().filter_map(|(index, note)| Some(note.midi()? + fitted.placing.offset(index)));
    let one = fitted.harp.one();
    let marks = [
        (midis().any(|midi| midi < one), "5,", lang.pick("low", "低音")),
        (midis().any(|midi| midi >= one + 12), "5'", lang.pick("high", "高音")),
        (notes().any(|note| note.value.underlines > 0), "5_", lang.pick("half a beat", "半拍")),
        (notes().any(|note| note.held), "~5", lang.pick("keep holding", "延续前音")),
    ];
    let used = marks.into_iter().filter(|(used, ..)| *used).map(|(_, mark, meaning)| (mark, meaning));
    used.chain(markings::legend(&fitted.song, lang))
        .chain(fitted.technique_legend(lang))
        .map(|(mark, meaning)| [mark, meaning].join(" "))
        .collect::<Vec<_>>()
        .join("   ")
}
