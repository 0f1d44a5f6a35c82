//! A position in a line of text, for readers that go character by character.

use crate::{song::Span, text::fold};

/// Sees each character as its ASCII twin.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    rest: &'a str,
    /// The offset in the source at which `rest` ends.
    end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, offset: usize) -> Self {
        Self { rest: text, end: offset + text.len() }
    }

    pub fn at(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn since(&self, start: usize) -> Span {
        (start..self.at()).into()
    }

    /// What is left, as it was typed.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    #[inline]
    pub fn peek(&self) -> Option<char> {
        match *self.rest.as_bytes().first()? {
            byte @ b' '..=b'~' => Some(byte.into()),
            _ => { *self }.bump_any(),
        }
    }

    pub fn second(&self) -> Option<char> {
        self.rest.chars().nth(1).map(fold)
    }

    #[inline]
    pub fn bump(&mut self) -> Option<char> {
        if let Some(&byte @ b' '..=b'~') = self.rest.as_bytes().first() {
            self.rest = &self.rest[1..];
            return Some(byte.into());
        }
        self.bump_any()
    }

    #[cold]
    fn bump_any(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let character = characters.next()?;
        self.rest = characters.as_str();
        Some(fold(character))
    }

    #[inline]
    pub fn eat(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.bump().is_some()
    }

    /// Takes all of `wanted` or none of it, in either case.
    pub fn eat_word(&mut self, wanted: &str) -> bool {
        let word = |cursor: &mut Self| {
            wanted
                .chars()
                .all(|letter| cursor.bump().is_some_and(|found| found.eq_ignore_ascii_case(&letter)))
                .then_some(())
        };
        self.attempt(word).is_some()
    }

    /// What it took, as it was typed.
    pub fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let before = self.rest;
        while self.peek().is_some_and(&wanted) {
            self.bump();
        }
        &before[..before.len() - self.rest.len()]
    }

    /// How many it took.
    pub fn eat_run(&mut self, wanted: char) -> usize {
        std::iter::from_fn(|| self.eat(wanted).then_some(())).count()
    }

    /// What stands before `closing`, which it takes too. `None`, with nothing taken, if the line ends or another
    /// `opening` comes first, so that a line of brackets that never close is not searched over and over.
    pub fn eat_enclosed(&mut self, opening: char, closing: char) -> Option<&'a str> {
        self.attempt(|cursor| {
            Some(cursor.eat_while(|next| next != closing && next != opening)).filter(|_| cursor.eat(closing))
        })
    }

    /// The same between two of one mark, such as quotes.
    pub fn eat_through(&mut self, mark: char) -> Option<&'a str> {
        self.eat_enclosed(mark, mark)
    }

    /// Up to nine digits.
    #[inline]
    pub fn number(&mut self) -> Option<u32> {
        let mut number = self.digit()?;
        for _ in 1..9 {
            let Some(digit) = self.digit() else { break };
            number = number * 10 + digit;
        }
        Some(number)
    }

    #[inline]
    fn digit(&mut self) -> Option<u32> {
        let digit = self.peek()?.to_digit(10)?;
        self.bump();
        Some(digit)
    }

    /// Moves only if `read` finds something.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        read(&mut trial).inspect(|_| *self = trial)
    }
}
