//! A chord symbol.

use std::{borrow::Cow, fmt};

use crate::{
    pitch::{Pitch, letter_number},
    text::fold,
};

/// No symbol has more bytes than this. `C#m(maj7,add11,b13)/G#` has 22.
const LONGEST_SYMBOL: usize = 40;
/// Nearly all chords have one of these qualities, which therefore need neither checking nor a copy.
const COMMON_QUALITIES: [&str; 4] = ["", "m", "7", "m7"];
/// What a quality may start with. A longer name comes before any that it starts with.
const TRIADS: [&str; 12] = ["maj", "Maj", "min", "dim", "aug", "m", "M", "-", "+", "°", "º", "ø"];
/// These start a quality only before a number, or `Do` and `Ami` would be chords.
const TRIADS_WITH_A_NUMBER: [&str; 4] = ["ma", "mi", "o", "dom"];
/// What may follow the triad by itself.
const WORDS: [&str; 10] = ["sus", "alt", "maj", "Maj", "aug", "dim", "M", "Δ", "△", "+"];
/// What may follow it before a number.
const CHANGES: [&str; 10] = ["add#", "addb", "add", "omit", "no", "#", "b", "+", "-", "/"];
/// The steps that chords are built of.
const STEPS: [&str; 9] = ["11", "13", "2", "3", "4", "5", "6", "7", "9"];

/// MusicXML's names for the kinds of chord, each with the qualities that spell it. The first is the usual one.
const KINDS: [(&str, &[&str]); 25] = [
    ("major", &["", "M", "maj"]),
    ("minor", &["m", "min", "-"]),
    ("augmented", &["aug", "+"]),
    ("diminished", &["dim", "°", "º"]),
    ("dominant", &["7", "dom7"]),
    ("major-seventh", &["maj7", "M7", "Maj7", "Δ7", "△7", "Δ", "△"]),
    ("minor-seventh", &["m7", "min7", "-7"]),
    ("diminished-seventh", &["dim7", "°7", "º7", "o7"]),
    ("augmented-seventh", &["aug7", "+7", "7#5", "7+5"]),
    ("half-diminished", &["m7b5", "m7-5", "m7(b5)", "ø7", "ø"]),
    ("major-minor", &["m(maj7)", "mM7", "mmaj7"]),
    ("major-sixth", &["6"]),
    ("minor-sixth", &["m6", "min6"]),
    ("dominant-ninth", &["9"]),
    ("major-ninth", &["maj9", "M9"]),
    ("minor-ninth", &["m9", "min9"]),
    ("dominant-11th", &["11"]),
    ("major-11th", &["maj11", "M11"]),
    ("minor-11th", &["m11"]),
    ("dominant-13th", &["13"]),
    ("major-13th", &["maj13", "M13"]),
    ("minor-13th", &["m13"]),
    ("suspended-second", &["sus2"]),
    ("suspended-fourth", &["sus4", "sus"]),
    ("power", &["5"]),
];

/// A symbol such as `F#m7/A`. The octaves of its pitches mean nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chord {
    pub root: Pitch,
    /// What follows the root, as the source spells it: `m7`.
    pub quality: Cow<'static, str>,
    pub bass: Option<Pitch>,
}

/// A kind of chord such as `dominant`, and the steps that differ from it.
pub(crate) struct Recipe {
    pub kind: &'static str,
    pub changes: Vec<Change>,
}

pub(crate) struct Change {
    pub step: &'static str,
    pub semitones: i8,
    /// `add`, `alter` or `subtract`.
    pub action: &'static str,
}

impl Chord {
    /// Reads a whole symbol, such as `F#m7b5/A` or `♭B7`. Words such as `Bad` and `Do` are none.
    pub fn parse(symbol: &str) -> Option<Self> {
        if symbol.len() > LONGEST_SYMBOL {
            return None;
        }
        let symbol: Cow<str> = match symbol.is_ascii() {
            true => symbol.into(),
            false => symbol.chars().map(|any| if any == '♭' { 'b' } else { fold(any) }).collect(),
        };
        let mut rest = symbol.trim();
        let root = take_pitch(&mut rest)?;
        if let Some(common) = COMMON_QUALITIES.into_iter().find(|common| *common == rest) {
            return Some(Self { root, quality: common.into(), bass: None });
        }
        let bass = rest.rsplit_once('/').and_then(|(quality, name)| {
            let bass = bass_named(name)?;
            rest = quality;
            Some(bass)
        });
        is_quality(rest).then(|| Self { root, quality: rest.to_owned().into(), bass })
    }

    /// The usual way to write what MusicXML calls `minor-seventh`, and so on.
    pub fn quality_of_kind(kind: &str) -> Option<&'static str> {
        KINDS.iter().find(|(name, _)| *name == kind).map(|(_, qualities)| qualities[0])
    }

    /// Its quality in MusicXML's terms, or `None` if they have no way to say it.
    pub fn recipe(&self) -> Option<Recipe> {
        // A suspension is a kind, to which the seventh is added.
        let quality = match self.quality.split_once("sus") {
            Some(("7", step)) => format!("sus{step}add7"),
            _ => self.quality.replace("69", "6/9"),
        };
        let spellings =
            KINDS.iter().flat_map(|(kind, qualities)| qualities.iter().map(move |quality| (*kind, *quality)));
        let mut starts: Vec<_> =
            spellings.filter_map(|(kind, start)| Some((kind, quality.strip_prefix(start)?))).collect();
        starts.sort_by_key(|(_, rest)| rest.len());
        starts.into_iter().find_map(|(kind, rest)| Some(Recipe { kind, changes: changes(rest)? }))
    }

    pub fn push_to(&self, text: &mut String) {
        self.root.push_class_name(text);
        text.push_str(&self.quality);
        if let Some(bass) = self.bass {
            text.push('/');
            bass.push_class_name(text);
        }
    }

    /// The same chord with its root and bass moved.
    pub fn moved(self, move_pitch: impl Fn(Pitch) -> Pitch) -> Self {
        Self { root: move_pitch(self.root), quality: self.quality, bass: self.bass.map(move_pitch) }
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut symbol = String::new();
        self.push_to(&mut symbol);
        out.write_str(&symbol)
    }
}

/// `add9`, or `(b9,#11)`.
fn changes(mut rest: &str) -> Option<Vec<Change>> {
    let mut changes = Vec::new();
    loop {
        rest = rest.trim_start_matches(['(', ',', ')']);
        if rest.is_empty() {
            return Some(changes);
        }
        let sign = take(&mut rest, &CHANGES)?;
        let step = take(&mut rest, &STEPS)?;
        let semitones = i8::from(sign.ends_with(['#', '+'])) - i8::from(sign.ends_with(['b', '-']));
        let action = match sign {
            "omit" | "no" => "subtract",
            _ if step == "5" => "alter",
            _ => "add",
        };
        changes.push(Change { step, semitones, action });
    }
}

/// A capital letter with one accidental before it, or up to two after it.
fn take_pitch(rest: &mut &str) -> Option<Pitch> {
    let alter_of = |sign: &str| if sign == "#" { 1 } else { -1 };
    let before = take(rest, &["#", "b"]);
    let letter = rest.chars().next().filter(char::is_ascii_uppercase).and_then(letter_number)?;
    *rest = &rest[1..];
    let alter = match before {
        Some(sign) => alter_of(sign),
        None => take(rest, &["##", "bb", "#", "b"]).map_or(0, |signs| alter_of(&signs[..1]) * signs.len() as i32),
    };
    Some(Pitch::new(letter, alter, 4))
}

/// A bass may be in lower case, as in `G/b`.
fn bass_named(name: &str) -> Option<Pitch> {
    let whole = |mut name: &str| take_pitch(&mut name).filter(|_| name.is_empty());
    let (letter, signs) = name.split_at_checked(1)?;
    whole(name).or_else(|| whole(&(letter.to_ascii_uppercase() + signs)))
}

fn is_quality(mut rest: &str) -> bool {
    if take_with_step(&mut rest, &TRIADS_WITH_A_NUMBER).is_none() {
        take(&mut rest, &TRIADS);
    }
    let mut is_in_brackets = false;
    // Steps do not run together, as they do in the year `A2024`.
    let mut follows_step = false;
    while !rest.is_empty() {
        if take(&mut rest, if is_in_brackets { &[")"] } else { &["("] }).is_some() {
            is_in_brackets = !is_in_brackets;
            follows_step = false;
        } else if take_with_step(&mut rest, &CHANGES).is_some()
            || (!follows_step && take(&mut rest, &["69"]).or_else(|| take(&mut rest, &STEPS)).is_some())
        {
            follows_step = true;
        } else if take(&mut rest, &WORDS).is_some() || (is_in_brackets && take(&mut rest, &[","]).is_some()) {
            follows_step = false;
        } else {
            return false;
        }
    }
    !is_in_brackets
}

/// Takes the first of `names` that the text starts with.
fn take(rest: &mut &str, names: &[&'static str]) -> Option<&'static str> {
    let name = names.iter().find(|name| rest.starts_with(**name))?;
    *rest = &rest[name.len()..];
    Some(name)
}

fn take_with_step(rest: &mut &str, names: &[&'static str]) -> Option<()> {
    let mut ahead = *rest;
    take(&mut ahead, names)?;
    take(&mut ahead, &STEPS)?;
    *rest = ahead;
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(symbol: &str) -> Option<String> {
        Chord::parse(symbol).map(|chord| chord.to_string())
    }

    #[test]
    fn usual_symbols_read_back_as_they_are() {
        let symbols = "C Am Bb F#m7b5/A C° Gsus4 Gsus Dadd9 Cmaj7 CM7 CΔ7 Cø7 Co7 Cdim7 C+ Caug C7+5 C-7 C6/9 C69 \
                       C6/9/E C5 G7sus4 Am(maj7) AmM7 E7(b9,#11) Bbm/Db C7alt Dmi7 C7(no3) Badd#11 Bbb A13";
        for symbol in symbols.split(' ') {
            assert_eq!(spelt(symbol).as_deref(), Some(symbol));
        }
    }

    #[test]
    fn accidentals_may_stand_on_either_side() {
        for (symbol, usual) in
            [("bB", "Bb"), ("♭B7", "Bb7"), ("#Fm", "F#m"), ("F♯m7♭5", "F#m7b5"), ("D/#F", "D/F#"), ("G/b", "G/B")]
        {
            assert_eq!(spelt(symbol).as_deref(), Some(usual));
        }
    }

    #[test]
    fn words_are_not_chords() {
        for word in
            "Amen Bad Fine Do Go Ami Add Dam Ago Coda D.C. DC Bass am b # H7 A1 C8 A2024 C/ C/H C( C) ".split(' ')
        {
            assert_eq!(spelt(word), None, "{word}");
        }
    }
}
