//! One printed symbol, with all that the network thinks of it. `train/scan/labels.py` has the same lists.

use std::ops::Range;

use super::curve::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BarKind {
    Single,
    Double,
    RepeatStart,
    RepeatEnd,
    RepeatBoth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Digit(u8),
    Dash,
    /// The dot that lengthens a note.
    Dot,
    Bar(BarKind),
    Open,
    Close,
    /// As in `1=G`.
    Key,
    /// A key's letter by itself, which might be a chord or a harmonica's key.
    BareKey,
    Metre,
    /// The line that joins the voices of a system.
    Brace,
}

impl Kind {
    const AFTER_DIGITS: [Self; 12] = [
        Self::Dash,
        Self::Bar(BarKind::Single),
        Self::Bar(BarKind::Double),
        Self::Bar(BarKind::RepeatStart),
        Self::Bar(BarKind::RepeatEnd),
        Self::Bar(BarKind::RepeatBoth),
        Self::Open,
        Self::Close,
        Self::Key,
        Self::BareKey,
        Self::Metre,
        Self::Brace,
    ];

    fn numbered(answer: usize) -> Self {
        answer.checked_sub(8).map_or(Self::Digit(answer as u8), |rest| Self::AFTER_DIGITS[rest])
    }
}

/// What the network is asked about each symbol. An answer is a number.
#[derive(Clone, Copy)]
pub(crate) enum Question {
    Kind,
    /// From two down to two up.
    Octave,
    Underlines,
    /// None, sharp, flat or natural.
    Accidental,
    ArcStart,
    ArcEnd,
    Triplet,
    /// The number of the ending that this note starts, or 0.
    Ending,
    Handwritten,
    /// At a bar line: none, Fine, D.C., D.S., a segno or a coda sign.
    Sign,
    /// Of a bar line or a brace: alone, running on down from the top voice, or coming from above.
    Joined,
    /// A key's, from C.
    Letter,
    /// The upper and the lower number of a metre.
    Beats,
    Unit,
}

/// How many answers each question has.
pub(super) const CHOICES: [usize; 14] = [20, 5, 4, 4, 2, 2, 2, 4, 2, 6, 3, 7, 10, 3];
pub(super) const ANSWERS: usize = 74;

impl Question {
    /// Where its answers are among all of them.
    fn answers(self) -> Range<usize> {
        let start: usize = CHOICES[..self as usize].iter().sum();
        start..start + CHOICES[self as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    pub kind: Kind,
    pub place: Point,
    /// The probability that there is anything here at all.
    pub presence: f32,
    /// These start as the likeliest answers. A bar's sum may choose others.
    pub is_there: bool,
    pub underlines: u8,
    pub is_triplet: bool,
    /// The probability of each answer to each question.
    odds: [f32; ANSWERS],
}

impl Symbol {
    pub fn new(place: Point, presence: f32, odds: [f32; ANSWERS]) -> Self {
        let mut symbol = Self { odds, ..Self::dot(place, presence) };
        symbol.kind = Kind::numbered(symbol.answer(Question::Kind));
        symbol.underlines = symbol.answer(Question::Underlines) as u8;
        symbol
    }

    pub fn dot(place: Point, presence: f32) -> Self {
        let is_there = presence > 0.5;
        Self { kind: Kind::Dot, place, presence, is_there, underlines: 0, is_triplet: false, odds: [0.0; ANSWERS] }
    }

    pub fn is_note(&self) -> bool {
        matches!(self.kind, Kind::Digit(_))
    }

    pub fn odds(&self, question: Question) -> &[f32] {
        &self.odds[question.answers()]
    }

    /// Takes another reading's word on the ending that this note starts, if that saw more of one.
    pub fn take_ending(&mut self, other: &Self) {
        let theirs = other.odds(Question::Ending);
        if theirs[0] < self.odds(Question::Ending)[0] {
            self.odds[Question::Ending.answers()].copy_from_slice(theirs);
        }
    }

    pub fn answer(&self, question: Question) -> usize {
        let odds = self.odds(question);
        (0..odds.len()).rev().max_by(|&one, &other| odds[one].total_cmp(&odds[other])).unwrap_or(0)
    }

    pub fn sureness(&self, question: Question) -> f32 {
        self.odds(question)[self.answer(question)]
    }

    /// The probability that it is there, or that it is not, whichever has been decided.
    pub fn sureness_of_presence(&self) -> f32 {
        if self.is_there { self.presence } else { 1.0 - self.presence }
    }

    /// Of a note: the probability that its digit, octave and accidental are all right.
    pub fn sureness_of_pitch(&self) -> f32 {
        let questions = [Question::Kind, Question::Octave, Question::Accidental];
        questions.into_iter().map(|question| self.sureness(question)).product()
    }

    /// The probability that all which bears on the bar's sum is right.
    pub fn sureness_of_length(&self) -> f32 {
        let is_timed = self.is_note() && self.is_there;
        let underlines = if is_timed { self.odds(Question::Underlines)[usize::from(self.underlines)] } else { 1.0 };
        underlines * self.sureness_of_presence()
    }
}

#[cfg(test)]
impl Symbol {
    /// A symbol of which the network is sure, unless `odds` says otherwise for some questions.
    pub fn sure(kind: Kind, odds: &[(Question, &[f32])]) -> Self {
        let mut all = [0.0; ANSWERS];
        let start = |question: usize| CHOICES[..question].iter().sum::<usize>();
        let number = (0..CHOICES[0]).find(|&number| Kind::numbered(number) == kind).unwrap_or(0);
        for question in 0..CHOICES.len() {
            all[start(question) + [number, 2].get(question).unwrap_or(&0)] = 1.0;
        }
        for (question, given) in odds {
            let answers = &mut all[question.answers()];
            answers.fill(0.0);
            answers[..given.len()].copy_from_slice(given);
        }
        Self { kind, ..Self::new(Point::default(), 1.0, all) }
    }
}
