//! Instruments as data: which reed of which hole sounds which note.

mod chart;
mod file;
mod hole;
mod keys;
mod label;
mod options;

use std::sync::{Arc, OnceLock};

pub(crate) use chart::ChartRow;
use file::Model;
pub use hole::{Breath, Hole, Technique};
pub use label::Style;
pub use options::FitOptions;

use crate::{
    Allow, HarpKey, Lang, Remedy, Source,
    message::{Message, Words, quote, words},
    pitch::Degree,
};

macro_rules! built_in {
    ($($id:literal),*) => { [$(($id, include_str!(concat!("../../harps/", $id, ".toml")))),*] };
}

const BUILT_IN: &[(&str, &str)] = &built_in![
    "tremolo-24",
    "tremolo-24-pair",
    "tremolo-21",
    "diatonic",
    "paddy-richter",
    "country",
    "harmonic-minor",
    "chromatic-12",
    "chromatic-16"
];

/// A harmonica in a key. The default is the 24-hole tremolo in C.
#[derive(Clone, Debug)]
pub struct Harp {
    model: Arc<Model>,
    key: HarpKey,
}

impl Harp {
    /// Every built-in instrument, in C.
    pub fn built_in() -> impl Iterator<Item = Self> {
        (0..BUILT_IN.len()).filter_map(Self::nth_built_in)
    }

    fn nth_built_in(index: usize) -> Option<Self> {
        static PARSED: [OnceLock<Option<Harp>>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
        let (id, text) = BUILT_IN[index];
        PARSED[index].get_or_init(|| Self::parse(id, &Source::from(text.to_owned())).ok()).clone()
    }

    /// The built-in instrument with this [`id`](Self::id), in C.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(id: &str) -> Result<Self, Message> {
        let index = BUILT_IN.iter().position(|(known, _)| known.eq_ignore_ascii_case(id));
        index.and_then(Self::nth_built_in).ok_or_else(|| {
            let id = quote(id);
            let known = BUILT_IN.iter().map(|(id, _)| *id).collect::<Vec<_>>().join(", ");
            Message::new("unknown-harp", words!("no harmonica is called {id}", "没有名为 {id} 的口琴"))
                .with_hint(words!("choose one of {known}", "请从 {known} 中选择").offering(Remedy::LoadHarp))
        })
    }

    /// Reads an instrument file, and calls the instrument `id`.
    ///
    /// # Errors
    /// If the file is malformed.
    pub fn parse(id: &str, file: &Source) -> Result<Self, Message> {
        let model = file::read(id, file)?;
        Ok(Self { key: model.key, model: Arc::new(model) })
    }

    /// The same model in another key.
    #[must_use]
    pub fn in_key(&self, key: HarpKey) -> Self {
        Self { model: Arc::clone(&self.model), key }
    }

    /// The same instrument with only the notes that these techniques reach.
    #[must_use]
    pub fn limited_to(&self, allow: Allow) -> Self {
        let mut model = Model::clone(&self.model);
        model.holes.retain(|hole| allow.covers(hole.technique));
        Self { model: Arc::new(model), key: self.key }
    }

    /// The name that chooses it, such as `tremolo-24`.
    pub fn id(&self) -> &str {
        &self.model.id
    }

    pub(crate) fn built_in_id(&self) -> Option<&'static str> {
        BUILT_IN.iter().map(|(id, _)| *id).find(|id| *id == self.id())
    }

    /// The model's name for people, such as "24-hole tremolo".
    pub fn name(&self, lang: Lang) -> &str {
        self.model.name.get(lang)
    }

    /// Its key.
    pub fn key(&self) -> HarpKey {
        self.key
    }

    /// Every way to sound a note, hole by hole.
    pub fn holes(&self) -> impl Iterator<Item = Hole> + '_ {
        let shift = (self.one() - self.model.key.one().midi()) as i16;
        self.model.holes.iter().map(move |hole| Hole { midi: hole.midi + shift, ..*hole })
    }

    /// The easiest way to sound a MIDI note.
    pub fn hole_for(&self, midi: i32, allow: Allow) -> Option<Hole> {
        let ways = self.holes().filter(|hole| hole.midi() == midi && allow.covers(hole.technique));
        ways.min_by_key(|hole| hole.technique.effort())
    }

    /// The hole that a player who meant `intended` most likely sounded `midi` on.
    pub fn hole_near(&self, midi: i32, intended: Option<Hole>) -> Option<Hole> {
        let distance = |hole: &Hole| intended.map_or(0, |intended| hole.number.abs_diff(intended.number));
        self.holes().filter(|hole| hole.midi() == midi).min_by_key(|hole| (hole.technique.effort(), distance(hole)))
    }

    /// The number of a MIDI note on this instrument's chart, in plain notation, such as `5,`.
    pub fn jianpu(&self, midi: i32) -> String {
        self.degree(midi).to_string()
    }

    pub(crate) fn degree(&self, midi: i32) -> Degree {
        let sharp = self.hole_for(midi, Allow::All).map(|hole| match hole.technique {
            Technique::Plain => matches!((midi - self.one()).rem_euclid(12), 1 | 6),
            technique => !matches!(technique, Technique::Bend(_)),
        });
        Degree::above_one(midi - self.one(), sharp)
    }

    /// The MIDI note of undotted 1.
    pub(crate) fn one(&self) -> i32 {
        self.key.one().midi()
    }

    pub(crate) fn is_tremolo(&self) -> bool {
        self.model.tremolo
    }

    pub(crate) fn hole_count(&self) -> u8 {
        self.model.holes.last().map_or(0, |hole| hole.number)
    }

    /// "24-hole tremolo in C".
    pub(crate) fn describe(&self) -> Words {
        let key = self.key;
        let english = self.name(Lang::English);
        let chinese = self.name(Lang::Chinese);
        words!("{english} in {key}", "{key}调{chinese}")
    }
}

impl Default for Harp {
    fn default() -> Self {
        Self::nth_built_in(0).unwrap_or_else(|| Self { model: Arc::default(), key: HarpKey::default() })
    }
}
