//! Which harmonica a tab was written for, and in which key.

use super::{
    dialect::Dialect,
    figures::{Figures, Seen},
    heading::Heading,
    legend::Meaning,
    page::Page,
    stated::Stated,
    token::Figure,
};
use crate::{
    Breath, Harp, Lang, Message, ReadOptions, Remedy, Technique,
    message::{Hint, Words, words},
    song::Builder,
};

const DIATONIC_HOLES: u8 = 10;
const CHROMATIC_HOLES: u8 = 12;
pub(super) const LONG_CHROMATIC_HOLES: u8 = 16;
pub(super) const TREMOLO_HOLES: u8 = 24;
/// A melody comes to hole 11 from one of these. Beside lower holes, `12` and `23` are two holes at once.
const NEAR_THE_TOP: std::ops::RangeInclusive<u8> = 8..=10;

struct Evidence {
    /// Figures from 11 to 24.
    high: usize,
    /// Figures that are too large for any hole, and so are several.
    too_high: usize,
    /// The highest hole that a chromatic has.
    highest: u8,
    /// Whether the melody climbs past hole 10, or lies there.
    climbs_past_ten: bool,
    /// Whether odd holes blow and even ones draw, but for a slip in twenty.
    alternates: bool,
    bends: usize,
    slides: usize,
    sharps: usize,
    /// Whether some `*` or `/` stands on a hole that does not bend.
    has_mark_that_cannot_bend: bool,
    says_slide: bool,
    /// `4B` and `4>` are diatonic players' signs.
    has_diatonic_signs: bool,
}

impl Evidence {
    fn gather(figures: &Figures, dialect: &Dialect) -> Self {
        let is_high = |figure: &Figure| (DIATONIC_HOLES + 1..=TREMOLO_HOLES).contains(&figure.number);
        let is_step_up = |low: &Seen, high: &Seen| {
            NEAR_THE_TOP.contains(&low.figure.number)
                && is_high(&high.figure)
                && high.figure.number <= LONG_CHROMATIC_HOLES
        };
        let has_signs = figures.any(|figure| dialect.breath(figure).is_some());
        let breaks_alternation = |figure: &Figure| {
            let breath = dialect.breath(figure).or(dialect.bare.filter(|_| has_signs));
            breath.is_some_and(|breath| (breath == Breath::Blow) != (figure.number % 2 == 1))
        };
        let is_vague = |figure: &Figure| {
            figure.number <= LONG_CHROMATIC_HOLES
                && ((figure.has_star && dialect.star.is_none()) || (figure.slashes > 0 && dialect.slash.is_none()))
        };
        let high = figures.count(is_high);
        let vague = figures.count(is_vague);
        let numbers = figures.all().iter().map(|seen| seen.figure.number);
        Self {
            high,
            too_high: figures.count(|figure| figure.number > TREMOLO_HOLES),
            highest: numbers.filter(|&number| number <= LONG_CHROMATIC_HOLES).max().unwrap_or_default(),
            climbs_past_ten: 2 * high > figures.len()
                || figures.all().array_windows().any(|[one, next]| is_step_up(one, next) || is_step_up(next, one)),
            alternates: 20 * figures.count(breaks_alternation) <= figures.len(),
            bends: figures.count(|figure| dialect.bend(figure) > 0 || figure.is_over),
            slides: figures.count(|figure| figure.is_slid),
            sharps: figures.count(|figure| figure.has_sharp),
            has_mark_that_cannot_bend: vague > 0 && !all_bend(figures, dialect, is_vague),
            says_slide: [dialect.brackets, dialect.star, dialect.slash].contains(&Some(Meaning::Slide)),
            has_diatonic_signs: dialect.bare == Some(Breath::Draw)
                || (dialect.bare.is_none()
                    && diatonic_has(figures, dialect, |figure| figure.has_sharp, Technique::Over)),
        }
    }

    /// `mentioned` are the instruments that the words speak of. They count only where the holes leave a choice.
    fn decide(&self, mentioned: &[&'static str]) -> &'static str {
        let only = if let [only] = mentioned { *only } else { "" };
        let is_past_diatonic = self.high > self.too_high && (self.climbs_past_ten || self.alternates);
        let may_be_tremolo = self.alternates && self.bends == 0 && self.slides == 0 && !self.says_slide;
        let sharps_slide = self.sharps > 0 && !self.has_diatonic_signs;
        let has_slide = self.slides > self.bends
            || self.says_slide
            || (self.bends == 0 && (sharps_slide || self.has_mark_that_cannot_bend));
        if may_be_tremolo && (is_past_diatonic || only == "tremolo-24") {
            if self.sharps > 0 { "tremolo-24-pair" } else { "tremolo-24" }
        } else if has_slide || (self.bends == 0 && (is_past_diatonic || only.starts_with("chromatic"))) {
            if self.highest > CHROMATIC_HOLES || only == "chromatic-16" { "chromatic-16" } else { "chromatic-12" }
        } else {
            ["paddy-richter", "country", "harmonic-minor"]
                .into_iter()
                .find(|id| mentioned.contains(id))
                .unwrap_or("diatonic")
        }
    }
}

/// Whether a diatonic has the technique on each of the figures that are `is_marked`.
fn diatonic_has(
    figures: &Figures,
    dialect: &Dialect,
    is_marked: impl Fn(&Figure) -> bool,
    technique: Technique,
) -> bool {
    let holes: Vec<_> =
        Harp::named("diatonic").unwrap_or_default().holes().filter(|hole| hole.technique() == technique).collect();
    let has = |figure: &Figure| {
        let breath = dialect.breath(figure).or(dialect.bare);
        holes.iter().any(|hole| hole.number() == figure.number && Some(hole.breath()) == breath)
    };
    !figures.any(|figure| is_marked(figure) && !has(figure))
}

pub(super) fn all_bend(figures: &Figures, dialect: &Dialect, is_marked: impl Fn(&Figure) -> bool) -> bool {
    diatonic_has(figures, dialect, is_marked, Technique::Bend(1))
}

/// Says in a notice what was not the user's own choice.
pub(super) fn choose(
    page: &Page,
    figures: &Figures,
    dialect: &Dialect,
    stated: &Stated,
    options: &ReadOptions,
    builder: &mut Builder,
) -> Harp {
    let heading = page.heading.as_ref();
    let seen = Evidence::gather(figures, dialect);
    // Sites file a tab under `Chromatic` whatever its length.
    let declared = stated.declared.clone().map(|harp| match harp.id() {
        "chromatic-12" if seen.highest > CHROMATIC_HOLES => Harp::named("chromatic-16").unwrap_or(harp),
        _ => harp,
    });
    let named = options.harp.clone().or_else(|| heading?.instrument.model.clone()).or(declared);
    let is_model_assumed = named.is_none();
    let model = named.unwrap_or_else(|| Harp::named(seen.decide(&stated.mentioned)).unwrap_or_default());
    let key = options.key.or(heading.map(|heading| heading.instrument.key)).or(stated.key.map(|stated| stated.key));
    let harp = model.in_key(key.unwrap_or(model.key()));

    warn_of_doubts(&harp, heading.filter(|_| is_model_assumed), stated, options, builder);
    if options.harp.is_none() || options.key.is_none() {
        let source = heading.map(|heading| heading.span).or(stated.key.map(|key| key.span)).or(figures.first(|_| true));
        let place = source.and_then(|span| builder.place(span));
        let text = told(&harp, is_model_assumed && stated.named != Some(harp.id()), key.is_none());
        builder.notice(Message::new("tab-harp", text).with_hint(name_it()).at(place));
    }
    harp
}

/// `unknown` is a heading that names no built-in instrument.
fn warn_of_doubts(
    harp: &Harp,
    unknown: Option<&Heading>,
    stated: &Stated,
    options: &ReadOptions,
    builder: &mut Builder,
) {
    if let Some(heading) = unknown {
        let problem = words!(
            "this harmonica is not a built-in one, so its holes may sound other notes",
            "这把口琴不是内置型号，各孔的音可能不同"
        );
        builder.warn("guessed-harp", heading.span, || (problem, name_it()));
    }
    if let Some(stated) = stated.key.filter(|key| stated.is_cross_harp && !key.is_of_harp && options.key.is_none()) {
        let problem = words!(
            "this was taken as the harmonica's key, but it may be the song's",
            "已把这里当作口琴的调，但它也可能是曲子的调"
        );
        builder.warn("guessed-harp", stated.span, || (problem, name_it()));
    }
    if let Some(span) = stated.other_key {
        let described = harp.describe();
        let english = described.get(Lang::English);
        let chinese = described.get(Lang::Chinese);
        let problem = words!(
            "this names a second harmonica, but all the holes were read as on the {english}",
            "这里提到了另一把口琴，但所有孔位都已按{chinese}读取"
        );
        let hint = words!(
            "if the harmonica changes here, start a new song with a `Title:` line",
            "如果在这里换琴，请加一行“标题：”另起一首"
        );
        builder.warn("guessed-harp", span, || (problem, hint));
    }
}

fn told(harp: &Harp, is_model_assumed: bool, is_key_assumed: bool) -> Words {
    let described = harp.describe();
    let english = described.get(Lang::English);
    let chinese = described.get(Lang::Chinese);
    match (is_model_assumed, is_key_assumed) {
        (false, false) => {
            words!("read as tab for the {english}, as it says", "已按谱上所写，作为{chinese}的孔位谱读取")
        }
        (false, true) => {
            words!("read as tab for the {english}; the key is assumed", "已作为{chinese}的孔位谱读取；调是假定的")
        }
        (true, false) => words!(
            "read as tab for the {english}; the instrument is assumed from the holes and signs",
            "已作为{chinese}的孔位谱读取；琴的种类是根据孔位和记号推测的"
        ),
        (true, true) => words!(
            "read as tab for the {english}; the instrument and key are assumed",
            "已作为{chinese}的孔位谱读取；琴的种类和调都是假定的"
        ),
    }
}

pub(super) fn name_it() -> Hint {
    words!(
        "for another harmonica, add a line such as `Harp: chromatic in G`",
        "如果是别的口琴，请加一行说明，如“口琴：G调半音阶”"
    )
    .offering(Remedy::NameTabHarp)
}
