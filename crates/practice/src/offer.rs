//! A message's remedy, as something that the page can do.

use reedout_harmonica::{Named, Remedy};
use serde::Serialize;

use crate::Repeats;

/// What a button beside a message would do. The page chooses the button's words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Offer {
    /// Change these settings.
    Set {
        /// The new values.
        settings: Settings,
    },
    /// Let the user choose, since only they know the answer.
    Choose {
        /// What they are to choose.
        control: Control,
    },
    /// Give the file to [`ScanRequest::scan`](crate::ScanRequest::scan), since it is a picture.
    Scan,
}

/// New values for some fields of a [`SongRequest`](crate::SongRequest), by name. In JSON the others are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Settings {
    /// The kind of typed jianpu, or hole tab.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notation: Option<&'static str>,
    /// What an attached dash means.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dash: Option<&'static str>,
    /// Whether repeats are played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeats: Option<&'static str>,
    /// The instrument.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub harp: Option<&'static str>,
    /// The instrument's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// The techniques that the player has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allow: Option<&'static str>,
    /// How to choose the transposition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fit: Option<&'static str>,
}

/// Something that the page lets the user choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Control {
    /// The encoding with which to open the file again.
    Encoding,
    /// The instrument and its key.
    Harp,
    /// The part with the melody.
    Part,
}

impl Offer {
    /// `None` if the page cannot do it, so that the message's hint stands by itself.
    pub(crate) fn of(remedy: Remedy) -> Option<Self> {
        let mut settings = Settings::default();
        match remedy {
            Remedy::ReadAs(format) => settings.notation = Some(format.name()),
            Remedy::ReadDashAs(dash) => settings.dash = Some(dash.name()),
            Remedy::IgnoreRepeats => settings.repeats = Some(Repeats::Once.name()),
            Remedy::UseKey(key) => settings.key = Some(key.to_string()),
            Remedy::Refit { harp, allow, fit, .. } => {
                settings.harp = harp;
                settings.allow = allow.map(Named::name);
                settings.fit = fit.map(Named::name);
            }
            Remedy::ChooseEncoding => return Some(Self::Choose { control: Control::Encoding }),
            Remedy::ChooseHarp | Remedy::CompareHarps => return Some(Self::Choose { control: Control::Harp }),
            Remedy::ChoosePart => return Some(Self::Choose { control: Control::Part }),
            Remedy::Scan => return Some(Self::Scan),
            _ => return None,
        }
        Some(Self::Set { settings })
    }
}
