//! Spelt pitches, keys, and the numbers that they have in a key.

use std::fmt;

use crate::text::folded;

/// Semitones above the tonic for each degree of the major scale.
pub(crate) const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const LETTERS: &str = "CDEFGAB";

/// A pitch with its spelling, so that C sharp is not D flat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pitch {
    /// From 0 for C.
    letter: u8,
    /// Semitones from the natural.
    alter: i8,
    midi: i16,
}

impl Pitch {
    /// `letter` counts from 0 for C. Absurd values are clamped, and the song's builder refuses the result.
    pub fn new(letter: i32, alter: i32, octave: i32) -> Self {
        let letter = letter.clamp(0, 6);
        let alter = alter.clamp(-24, 24);
        let midi = 12 * (octave.clamp(-50, 50) + 1) + MAJOR[letter as usize] + alter;
        Self { letter: letter as u8, alter: alter as i8, midi: midi as i16 }
    }

    /// The pitch in the fourth octave that has this place on the line of [fifths](Self::fifths).
    pub fn from_fifths(fifths: i32) -> Self {
        Self::new((fifths * 4).rem_euclid(7), (fifths + 1).div_euclid(7), 4)
    }

    /// Reads a name such as `C#4`.
    pub fn parse(name: &str) -> Option<Self> {
        let (class, octave) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        let (letter, alter) = parse_class(class)?;
        Some(Self::new(letter, alter, octave.parse().ok()?))
    }

    /// Spells a MIDI note as it is most often written in `key`.
    pub fn from_midi(midi: i32, key: Key) -> Self {
        Degree::above_one(midi - key.one().midi(), None).pitch(key.one())
    }

    pub fn letter(self) -> usize {
        self.letter.into()
    }

    pub fn letter_name(self) -> char {
        char::from(LETTERS.as_bytes()[self.letter()])
    }

    /// The same sound, with no more than a double sharp or flat.
    pub fn simplified(self) -> Self {
        if self.alter().abs() > 2 { Self::from_midi(self.midi(), Key::default()) } else { self }
    }

    /// Without its octave, as in `F#`.
    pub fn class_name(self) -> String {
        let mut name = String::new();
        self.push_class_name(&mut name);
        name
    }

    pub fn push_class_name(self, text: &mut String) {
        text.push(self.letter_name());
        for _ in 0..self.alter.unsigned_abs() {
            text.push(if self.alter > 0 { '#' } else { 'b' });
        }
    }

    pub fn alter(self) -> i32 {
        self.alter.into()
    }

    pub fn octave(self) -> i32 {
        (self.midi() - self.alter()).div_euclid(12) - 1
    }

    pub fn midi(self) -> i32 {
        self.midi.into()
    }

    /// Its place on the line of fifths, with C at 0.
    pub fn fifths(self) -> i32 {
        [0, 2, 4, -1, 1, 3, 5][self.letter()] + 7 * self.alter()
    }

    /// The pitch `steps` letter names and `semitones` above this one.
    pub fn moved(self, steps: i32, semitones: i32) -> Self {
        let step = 7 * self.octave() + i32::from(self.letter) + steps;
        let natural = Self::new(step.rem_euclid(7), 0, step.div_euclid(7));
        Self::new(natural.letter() as i32, self.midi() + semitones - natural.midi(), natural.octave())
    }

    /// Moved by the plainest interval of that size.
    pub fn transposed(self, semitones: i32) -> Self {
        let interval = Degree::above_one(semitones, Some(false));
        self.moved(i32::from(interval.digit - 1) + 7 * i32::from(interval.octave), semitones)
    }

    pub fn octaves_up(self, octaves: i32) -> Self {
        Self::new(self.letter() as i32, self.alter(), self.octave().saturating_add(octaves))
    }
}

impl fmt::Display for Pitch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.class_name(), self.octave())
    }
}

/// The number of a letter name, from 0 for C.
pub(crate) fn letter_number(letter: char) -> Option<i32> {
    let letter = letter.to_ascii_uppercase();
    matches!(letter, 'A'..='G').then(|| (letter as i32 - 'A' as i32 + 5) % 7)
}

/// A letter with an accidental on either side: `Bb`, `bB`, `♭B`, `#F`, `F#`, `降B`.
fn parse_class(name: &str) -> Option<(i32, i32)> {
    let sign = |character| match character {
        '#' | '升' => Some(1),
        'b' | '♭' | '$' | '降' => Some(-1),
        _ => None,
    };
    match folded(name).trim().chars().collect::<Vec<_>>()[..] {
        [letter] => Some((letter_number(letter)?, 0)),
        [first, second] => letter_number(first).zip(sign(second)).or(letter_number(second).zip(sign(first))),
        _ => None,
    }
}

/// A major key, which names the note that is called 1. It parses from and displays as `C`, `F#` or `Bb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key {
    fifths: i8,
}

impl Key {
    /// The key with this many sharps, or flats if negative. One beyond seven takes its simpler name.
    pub fn from_fifths(fifths: i32) -> Self {
        Self { fifths: if fifths.abs() > 7 { (fifths % 12 + 17) % 12 - 5 } else { fifths } as i8 }
    }

    /// Reads a name such as `Bb`, `bB` or `升F`.
    pub fn named(name: &str) -> Option<Self> {
        let (letter, alter) = parse_class(name)?;
        Some(Self::from_fifths(Pitch::new(letter, alter, 4).fifths()))
    }

    /// The usual name for the key whose 1 is this MIDI note.
    pub fn from_midi(midi: i32) -> Self {
        Self::from_fifths((midi * 7 + 5).rem_euclid(12) - 5)
    }

    /// The usual name for the key that lies so many semitones higher. A fifth is seven semitones.
    pub fn moved(self, semitones: i32) -> Self {
        Self::from_midi(7 * self.fifths() + semitones)
    }

    pub fn fifths(self) -> i32 {
        self.fifths.into()
    }

    /// The written pitch of undotted 1: from G3 up to F#4.
    pub fn one(self) -> Pitch {
        let pitch = Pitch::from_fifths(self.fifths());
        pitch.octaves_up(-(pitch.midi() - 55).div_euclid(12))
    }

    /// What the key signature does to `letter`.
    pub fn alter_of(self, letter: i32) -> i32 {
        (self.fifths() + 5 - Pitch::new(letter, 0, 4).fifths()).div_euclid(7)
    }

    /// The key in which this one's 1 is called `degree`, counted from 0: A as 6 is the key of C.
    pub fn as_degree(self, degree: usize) -> Self {
        Self::from_fifths(self.fifths() - Pitch::new(degree as i32, 0, 4).fifths())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.one().class_name())
    }
}

/// The key that an instrument is sold in, such as `C`, `Bb` or `low-F`. G to B lie below C, and Db to F# above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HarpKey {
    pub(crate) key: Key,
    pub(crate) octave: i8,
}

impl HarpKey {
    /// The twelve usual keys, from G up to F#.
    pub fn all() -> impl Iterator<Item = Self> {
        (55..=66).map(|midi| Self { key: Key::from_midi(midi), octave: 0 })
    }

    /// The pitch of undotted 1, which is C5 on an instrument in C.
    pub(crate) fn one(self) -> Pitch {
        self.key.one().octaves_up(1 + i32::from(self.octave))
    }
}

impl fmt::Display for HarpKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", ["low-", "", "high-"][(self.octave + 1) as usize], self.key)
    }
}

/// A note as a number. It displays in plain notation, such as `#4'`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Degree {
    /// From 1 to 7.
    pub digit: u8,
    pub alter: i8,
    pub octave: i8,
}

impl Degree {
    /// The note `semitones` above undotted 1. Between two numbers it is `sharp` or flat, or else as is usual.
    #[inline]
    pub fn above_one(semitones: i32, sharp: Option<bool>) -> Self {
        let octave = semitones.div_euclid(12);
        let class = semitones - 12 * octave;
        let below = [0, 0, 1, 1, 2, 3, 3, 4, 4, 5, 5, 6][class as usize];
        let (index, alter) = match MAJOR[below] == class {
            true => (below, 0),
            false if sharp.unwrap_or(matches!(class, 1 | 6 | 8)) => (below, 1),
            false => (below + 1, -1),
        };
        Self { digit: index as u8 + 1, alter, octave: octave as i8 }
    }

    pub fn semitones(self) -> i32 {
        MAJOR[usize::from(self.digit - 1)] + i32::from(self.alter) + 12 * i32::from(self.octave)
    }

    pub fn pitch(self, one: Pitch) -> Pitch {
        one.moved(i32::from(self.digit - 1) + 7 * i32::from(self.octave), self.semitones())
    }

    /// Appends the plain notation. A tab has many, so this avoids the formatting machinery.
    pub fn push_to(self, out: &mut String) {
        for _ in 0..self.alter.unsigned_abs() {
            out.push(if self.alter > 0 { '#' } else { 'b' });
        }
        out.push(char::from(b'0' + self.digit % 8));
        for _ in 0..self.octave.unsigned_abs() {
            out.push(if self.octave > 0 { '\'' } else { ',' });
        }
    }
}

impl fmt::Display for Degree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.push_to(&mut text);
        out.pad(&text)
    }
}

/// Gives written pitches their numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    /// The written MIDI pitch that is called undotted 1.
    pub one: i32,
    pub spelling: Spelling,
}

/// Whether a note between two numbers is the lower one sharpened, or the upper one flattened.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Spelling {
    Usual,
    /// As the source has it, which is in this key.
    AsWrittenIn(Key),
    /// By semitones above 1, whether it is sharpened. `None` leaves it as is usual.
    Fixed([Option<bool>; 12]),
}

impl Scale {
    #[inline]
    pub fn degree(self, written: Pitch) -> Degree {
        let usual = Degree::above_one(written.midi() - self.one, None);
        if usual.alter == 0 { usual } else { self.respelt(usual, written) }
    }

    /// Spells a note that lies between two numbers.
    fn respelt(self, usual: Degree, written: Pitch) -> Degree {
        let is_sharp = match self.spelling {
            Spelling::Usual => None,
            // The key's own notes reach five fifths above its 1, and what lies further up is sharpened.
            Spelling::AsWrittenIn(key) => Some(written.fifths() - key.fifths() > 5),
            Spelling::Fixed(sharps) => sharps[usual.semitones().rem_euclid(12) as usize],
        };
        Degree::above_one(usual.semitones(), is_sharp)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undotted_one_lies_between_g3_and_f_sharp_4() {
        for (name, midi) in
            [("C", 60), ("#F", 66), ("Gb", 66), ("G", 55), ("bB", 58), ("♭B", 58), ("bb", 58), ("Cb", 59)]
        {
            assert_eq!(name.parse::<Key>().unwrap().one().midi(), midi, "{name}");
        }
    }

    #[test]
    fn degrees_are_spelt_in_their_key() {
        let spell =
            |key: &str, digit, alter| Degree { digit, alter, octave: 0 }.pitch(key.parse::<Key>().unwrap().one());
        assert_eq!(spell("D", 3, 0).to_string(), "F#4");
        assert_eq!(spell("Eb", 7, -1).to_string(), "Db5");
        assert_eq!(spell("B", 4, 1).to_string(), "E#4");
    }
}
