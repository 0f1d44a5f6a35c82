//! A song and the page's settings.

use std::str::FromStr;

use reedout_harmonica::{Allow, Dash, Fit, Format, HarpKey, Lang, Named, Paper, SheetOptions, SoundOptions, Style};
use reedout_scan::Layout;
use serde::{Deserialize, Deserializer};

/// A song, and all the settings that bear on it.
///
/// In JSON a choice is its name. An empty or unknown name leaves the matter to the song, so that settings which another
/// version of the page saved never stop it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct SongRequest {
    /// The song, in any text format.
    pub text: String,
    /// Whether the text began as the file given to [`Engine::start_with`](crate::Engine::start_with).
    pub named: bool,
    /// The song of a book, from 1.
    pub tune: usize,
    /// The part with the melody, from 1, or 0 for the likeliest.
    pub part: usize,
    /// The kind of typed jianpu.
    #[serde(deserialize_with = "choice")]
    pub notation: Option<Format>,
    /// What an attached dash means.
    #[serde(deserialize_with = "choice")]
    pub dash: Option<Dash>,
    /// Whether repeats are played.
    #[serde(deserialize_with = "choice")]
    pub repeats: Option<Repeats>,
    /// The instrument's id. It never names a file.
    pub harp: String,
    /// The instrument's key.
    #[serde(deserialize_with = "parsed")]
    pub key: Option<HarpKey>,
    /// The techniques that the player has.
    #[serde(deserialize_with = "choice")]
    pub allow: Option<Allow>,
    /// How to choose the transposition.
    #[serde(deserialize_with = "choice")]
    pub fit: Option<Fit>,
    /// The fit for a song that names none, when `fit` names none either.
    #[serde(deserialize_with = "choice")]
    pub usual_fit: Option<Fit>,
    /// The language of the answer.
    #[serde(deserialize_with = "language")]
    pub lang: Lang,
    /// The width of the sheet, in points.
    pub width: u16,
    /// Asks for the sheet as [`Drawing::Geometry`](crate::Drawing::Geometry).
    pub geometry: bool,
    /// With `geometry`, the first line to draw and the one after the last. The others then have an empty SVG.
    pub lines: Option<[usize; 2]>,
    /// With `geometry`, asks for the holes alone, to go between the [pieces](crate::View::pieces) of these pages.
    pub layout: Option<Layout>,
    /// The first note to play, and the one after the last.
    pub notes: Option<[usize; 2]>,
    /// The one of those to start at.
    pub from: Option<usize>,
    /// Goes round their bars until it is stopped.
    pub looped: bool,
    /// A share of the song's tempo.
    pub speed: Option<f64>,
    /// Starts the sound with a bar of clicks.
    pub count_in: bool,
    /// Clicks on every beat.
    pub metronome: bool,
    /// Leaves the melody to the player.
    pub mute: bool,
}

/// What to do with a song's repeats and jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repeats {
    /// Follow them.
    Follow,
    /// Play each bar once, as printed.
    Once,
}

impl Named for Repeats {
    const NAMES: &'static [(&'static str, Self)] = &[("follow", Self::Follow), ("once", Self::Once)];
}

fn choice<'a, D: Deserializer<'a>, T: Named>(json: D) -> Result<Option<T>, D::Error> {
    Ok(T::named(&String::deserialize(json)?))
}

pub(crate) fn parsed<'a, D: Deserializer<'a>, T: FromStr>(json: D) -> Result<Option<T>, D::Error> {
    Ok(String::deserialize(json)?.parse().ok())
}

pub(crate) fn language<'a, D: Deserializer<'a>>(json: D) -> Result<Lang, D::Error> {
    Ok(choice(json)?.unwrap_or_default())
}

impl SongRequest {
    pub(crate) fn sheet_options(&self, paper: Paper) -> SheetOptions {
        let mut options = SheetOptions::default();
        options.paper = paper;
        options.lang = self.lang;
        options.style = Style::for_lang(self.lang);
        options
    }

    pub(crate) fn sound_options(&self) -> SoundOptions {
        let mut options = SoundOptions::default();
        options.notes = self.notes.map(|[first, end]| first..end);
        options.from = self.from;
        options.looped = self.looped;
        options.speed = self.speed;
        options.count_in = self.count_in;
        options.metronome = self.metronome;
        options.mute = self.mute;
        options
    }
}
