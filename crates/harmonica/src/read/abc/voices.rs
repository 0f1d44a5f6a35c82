//! A tune's voices, of which one is read.

use super::lines::{Line, lines};
use crate::{
    Message,
    message::Words,
    read::{lenders::Holdings, parts},
    song::Builder,
};

const MAX_VOICES: usize = 256;

/// The voices that have music.
pub(super) struct Cast<'a> {
    voices: Vec<Voice<'a>>,
    /// The voice in which the body starts.
    first: &'a str,
}

/// Whether the music so far is in the voice that is being read.
pub(super) struct Voices<'a> {
    first: &'a str,
    chosen: &'a str,
    active: bool,
}

#[derive(Default)]
struct Voice<'a> {
    id: &'a str,
    name: &'a str,
    has_music: bool,
    holdings: Holdings,
}

fn id_of(value: &str) -> &str {
    value.split_whitespace().next().unwrap_or_default()
}

fn name_of(value: &str) -> Option<&str> {
    let (_, name) = value.split_once(" name=").or(value.split_once(" nm="))?;
    name.strip_prefix('"').map_or(name.split(' ').next(), |quoted| quoted.split('"').next())
}

/// The voice that `value` names, added to the list if it is new.
fn select<'a>(voices: &mut Vec<Voice<'a>>, value: &'a str) -> usize {
    let id = id_of(value);
    if !voices.iter().any(|voice| voice.id == id) && voices.len() < MAX_VOICES {
        voices.push(Voice { id, name: id, ..Voice::default() });
    }
    let index = voices.iter().position(|voice| voice.id == id).unwrap_or(MAX_VOICES - 1);
    voices[index].name = name_of(value).unwrap_or(voices[index].name);
    index
}

impl<'a> Cast<'a> {
    pub fn find(tune: &'a str) -> Self {
        let mut voices = Vec::new();
        let mut current = 0;
        let mut in_body = false;
        for (_, line) in memchr::memmem::find(tune.as_bytes(), b"V:").into_iter().flat_map(|_| lines(tune, 0)) {
            match line {
                Line::Field('V', value) => current = select(&mut voices, value),
                Line::Field('K', _) if !in_body => (current, in_body) = (0, true),
                Line::Field('w', _) if current < voices.len() => voices[current].holdings.words = true,
                Line::Music(line) if in_body => {
                    for (index, mut piece) in line.split("[V:").enumerate() {
                        if let Some((value, rest)) = piece.split_once(']').filter(|_| index > 0) {
                            (current, piece) = (select(&mut voices, value.trim()), rest);
                        }
                        if piece.contains(|character| matches!(character, 'A'..='G' | 'a'..='g')) {
                            // Music before any V: is voice 1.
                            current = if voices.is_empty() { select(&mut voices, "1") } else { current };
                            voices[current].has_music = true;
                            voices[current].holdings.chords |= piece.contains('"');
                        }
                    }
                }
                _ => {}
            }
        }
        let first = voices.first().map_or("", |voice| voice.id);
        voices.retain(|voice| voice.has_music);
        Self { voices, first }
    }

    pub fn choose(&self, asked: Option<usize>, builder: &mut Builder) -> Result<usize, Message> {
        let likeliest = parts::likeliest(self.voices.iter().map(|voice| (voice.name, voice.holdings.words)));
        let names: Vec<Words> = self.voices.iter().map(|voice| Words::quoted(&format!("V:{}", voice.name))).collect();
        parts::choose_and_tell(asked, &names, likeliest, builder)
    }

    pub fn holdings(&self) -> Vec<Holdings> {
        self.voices.iter().map(|voice| voice.holdings).collect()
    }

    pub fn following(&self, index: usize) -> Voices<'a> {
        Voices { first: self.first, chosen: self.voices.get(index).map_or(self.first, |voice| voice.id), active: true }
    }
}

impl<'a> Voices<'a> {
    pub fn start_body(&mut self) {
        self.active = self.first == self.chosen;
    }

    /// Follows a `V:` field, and says whether it is the chosen voice.
    pub fn switch(&mut self, value: &'a str) -> bool {
        self.active = id_of(value) == self.chosen;
        self.active
    }

    pub fn is_active(&self) -> bool {
        self.active
    }
}
