//! What the marks with no agreed meaning ask for on this instrument.

use super::{
    dialect::Dialect,
    figures::{Figures, Seen},
    instrument::all_bend,
    legend::Meaning,
    token::Figure,
};
use crate::{
    Breath, Harp, Lang, Technique,
    message::{Words, words},
    song::{Builder, Span},
};

pub(super) struct Marks {
    /// How this instrument raises a note by a semitone, which is what `#` asks for.
    raise: Technique,
    star: Option<Meaning>,
    slash: Option<Meaning>,
    pub brackets: Option<Meaning>,
}

impl Marks {
    /// Warns of each meaning that is a guess. In a tab that we printed, `*` marks a substitute and changes nothing.
    pub fn decide(harp: &Harp, dialect: &Dialect, figures: &Figures, is_printed: bool, builder: &mut Builder) -> Self {
        let has = |technique| harp.holes().any(|hole| hole.technique() == technique);
        let raise = [Technique::Slide, Technique::Upper].into_iter().find(|&way| has(way)).unwrap_or(Technique::Over);
        let has_slide = raise == Technique::Slide;
        let bends = has(Technique::Bend(1));
        let marks_slide =
            figures.any(|figure| figure.is_slid || figure.has_sharp || figure.has_star || figure.slashes > 0);

        let star = if has_slide {
            Some(Meaning::Slide)
        } else {
            (bends && all_bend(figures, dialect, |figure| figure.has_star)).then_some(Meaning::Bend)
        };
        let slash = if has_slide { Some(Meaning::Slide) } else { bends.then_some(Meaning::Bend) };
        let brackets = if dialect.brackets_draw && !harp.is_tremolo() {
            Some(Meaning::Breath(Breath::Draw))
        } else {
            (has_slide && !marks_slide && figures.first(|seen| seen.is_alone_in_brackets).is_some())
                .then_some(Meaning::Slide)
        };

        let mut guess = |said: Option<Meaning>, meaning, sign: &str, is_marked: fn(&Seen) -> bool| {
            if let Some(span) = figures.first(is_marked).filter(|_| said.is_none() && !is_printed) {
                warn_of_guess(meaning, sign, span, builder);
            }
            said.or(meaning).filter(|_| !is_printed)
        };
        // On a harmonica that bends, `-3/` is well known.
        let is_slash_guessed: fn(&Seen) -> bool = if bends { |_| false } else { |seen| seen.figure.slashes > 0 };
        Self {
            raise,
            star: guess(dialect.star, star, "*", |seen| seen.figure.has_star),
            slash: guess(dialect.slash, slash, "/", is_slash_guessed),
            brackets: guess(dialect.brackets, brackets, "( )", |seen| seen.is_alone_in_brackets),
        }
    }

    /// `bend` is the semitones of the marks that can only be bends.
    pub fn technique(&self, figure: &Figure, bend: u8, is_in_brackets: bool) -> Technique {
        let count = |wanted: Meaning| {
            let count_if = |meaning: Option<Meaning>, count: u8| if meaning == Some(wanted) { count } else { 0 };
            let others = count_if(self.star, figure.has_star.into()) + count_if(self.brackets, is_in_brackets.into());
            count_if(self.slash, figure.slashes).saturating_add(others)
        };
        let bend = bend.saturating_add(count(Meaning::Bend));
        if figure.is_slid || count(Meaning::Slide) > 0 {
            Technique::Slide
        } else if figure.has_sharp {
            self.raise
        } else if figure.is_over {
            Technique::Over
        } else if bend > 0 {
            Technique::Bend(bend)
        } else {
            Technique::Plain
        }
    }
}

pub(super) fn warn_of_guess(meaning: Option<Meaning>, sign: &str, span: Span, builder: &mut Builder) {
    let taken: Words = match meaning {
        Some(Meaning::Breath(Breath::Draw)) => words!("taken to mean draw", "已按吸气读取"),
        Some(Meaning::Breath(Breath::Blow)) => words!("taken to mean blow", "已按吹气读取"),
        Some(Meaning::Bend) => words!("taken to mean a bend", "已按压音读取"),
        Some(Meaning::Slide) => words!("taken to mean the slide", "已读作按下推键"),
        None => words!("taken to change nothing", "已按不改变音高读取"),
    };
    let english = taken.get(Lang::English);
    let chinese = taken.get(Lang::Chinese);
    let sample = sign.replace(' ', "4");
    builder.warn("guessed-sign", span, || {
        (
            words!(
                "`{sign}` has no agreed meaning in tab, and was {english}",
                "孔位谱里的 `{sign}` 没有统一的含义，{chinese}"
            ),
            words!(
                "add a line that says what it means, such as `{sample} = bend` or `{sample} = slide`",
                "请加一行说明它的含义，如“{sample} = 压音”或“{sample} = 推键”"
            ),
        )
    });
}
