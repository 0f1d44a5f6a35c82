//! What the page starts from: the built-in songs, what can be chosen, and what the host was asked for.

use reedout_harmonica::{Allow, Dash, Encoding, Fit, HarpKey, Lang, Named};
use serde::Serialize;

use crate::{
    Engine, Repeats,
    engine::TYPED_FORMATS,
    tunes::{Tune, tunes},
};

/// All that the page needs before it has a song, for a host to send as JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Start {
    run: String,
    tunes: Vec<Tune>,
    harps: Vec<HarpName>,
    keys: Vec<String>,
    choices: Choices,
    asked: Asked,
    file: Option<StartingFile>,
    usual_address: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
struct HarpName {
    id: String,
    en: String,
    zh: String,
}

/// The names that each of these fields of a request takes.
#[derive(Clone, Debug, Serialize)]
struct Choices {
    fit: Vec<&'static str>,
    allow: Vec<&'static str>,
    notation: Vec<&'static str>,
    dash: Vec<&'static str>,
    repeats: Vec<&'static str>,
}

/// The settings that the host was started with.
#[derive(Clone, Debug, Serialize)]
struct Asked {
    text: Option<String>,
    tune: Option<u32>,
    lang: Option<&'static str>,
    harp: Option<String>,
    key: Option<String>,
    allow: Option<&'static str>,
    fit: Option<&'static str>,
}

/// How the file that the host was started with was read, so that the page can keep that with the song.
#[derive(Clone, Debug, Serialize)]
struct StartingFile {
    name: Option<String>,
    encoding: Option<&'static str>,
    part: Option<usize>,
    notation: Option<&'static str>,
    dash: Option<&'static str>,
}

fn names<T: Named>() -> Vec<&'static str> {
    T::NAMES.iter().map(|(name, _)| *name).collect()
}

impl Engine {
    /// What the page starts from.
    pub fn start(&self) -> Start {
        let harps = self.harps().map(|harp| HarpName {
            id: harp.id().to_owned(),
            en: harp.name(Lang::English).to_owned(),
            zh: harp.name(Lang::Chinese).to_owned(),
        });
        Start {
            run: self.run.clone(),
            tunes: tunes(),
            harps: harps.collect(),
            keys: HarpKey::all().map(|key| key.to_string()).collect(),
            choices: Choices {
                fit: names::<Fit>(),
                allow: names::<Allow>(),
                notation: TYPED_FORMATS.map(Named::name).into(),
                dash: names::<Dash>(),
                repeats: names::<Repeats>(),
            },
            asked: Asked {
                text: self.named.as_ref().map(|song| song.text.clone()),
                tune: self.tune,
                lang: self.lang.map(Named::name),
                harp: self.fit.harp.as_ref().map(|harp| harp.id().to_owned()),
                key: self.fit.key.map(|key| key.to_string()),
                allow: self.fit.allow.map(Named::name),
                fit: self.fit.fit.map(Named::name),
            },
            file: self.named.as_ref().map(|song| StartingFile {
                name: self.file_name.clone(),
                encoding: song.file_read.encoding.map(Encoding::name),
                part: song.file_read.part,
                notation: song.file_read.format.filter(|format| TYPED_FORMATS.contains(format)).map(Named::name),
                dash: song.file_read.dash.map(Named::name),
            }),
            usual_address: self.usual_address.clone(),
        }
    }
}
