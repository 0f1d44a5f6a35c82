//! Wirings, and what is open about them, as sentences.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::search::Family;
use crate::{Segment, Wiring};

/// `1`, `1 and 2`, `1, 2 and 3`.
pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>, last_joint: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [rest @ .., last] if !rest.is_empty() => format!("{} {last_joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

impl Wiring {
    /// What the wiring means, in a few sentences.
    pub fn describe(&self) -> Vec<String> {
        let like = |preset: &str| self.order == Self::of(preset).order;
        let known = [("tm1637", ", as on a TM1637, TM1638 or HT16K33"), ("max7219", ", as on a MAX7219")];
        let known = known.into_iter().find(|(preset, _)| like(preset)).map_or("", |(_, words)| words);
        let segments = listed(self.order[..self.lines()].iter().map(|segment| segment.letter()), "and");
        let places = &self.digits[..self.digit_count];
        let digits = match places {
            _ if places.is_sorted() => "Bytes go to the digits from left to right.".into(),
            _ if places.iter().rev().is_sorted() => "Bytes go to the digits from right to left.".into(),
            _ => {
                format!("Bytes go to digits {}, counted from the left.", listed(places.iter().map(|at| at + 1), "and"))
            }
        };
        let sentences = [
            self.flip.then(|| "The display is upside down. Turned upright, it is wired like this:".into()),
            Some(format!("Bits 0 to {} are segments {segments}{known}.", self.lines() - 1)),
            Some(digits),
            self.transpose
                .then(|| "Bits and bytes then change places, so each byte sent is one segment of every digit.".into()),
            Some(format!("A {} lights a segment.", u8::from(!self.invert))),
        ];
        sentences.into_iter().flatten().collect()
    }
}

/// What is undecided. Bits and digits are given for the mode of `likeliest`.
pub(super) fn open(families: &[Family], likeliest: &Family) -> Vec<String> {
    let (mode, mut sentences) = (likeliest.mode, Vec::new());
    if families.iter().any(|family| family.mode.invert != mode.invert) {
        sentences.push("Either a 1 or a 0 may light a segment.".into());
    }
    if families.iter().any(|family| family.mode.transpose != mode.transpose) {
        sentences.push("A byte may be one digit, or one segment of every digit.".into());
    }
    let (mut segments, mut digits) = ([0u16; 8], [0u16; 16]);
    for family in families.iter().filter(|family| family.mode == mode) {
        segments.iter_mut().zip(family.order).for_each(|(set, segment)| *set |= 1 << segment as u8);
        digits.iter_mut().zip(family.places).for_each(|(set, places)| *set |= places);
    }
    let (bits, bytes) = if mode.transpose { (("Bytes", 1), ("Bits", 0)) } else { (("Bits", 0), ("Bytes", 1)) };
    sentences.extend(groups(&segments, bits, "segments", |segment| Segment::ALL[segment].letter().into()));
    sentences.extend(groups(&digits, bytes, "digits", |place| (place + 1).to_string()));
    sentences
}

/// A sentence for each set of several things, with the bits or bytes that share it.
fn groups(sets: &[u16], (unit, first): (&str, usize), things: &str, name: impl Fn(usize) -> String) -> Vec<String> {
    let is_new = |&(at, set): &(usize, &u16)| set.count_ones() > 1 && !sets[..at].contains(set);
    let sentence = |(_, &set): (usize, &u16)| {
        let sharing = listed((0..sets.len()).filter(|&at| sets[at] == set).map(|at| at + first), "and");
        let members = listed((0..16).filter(|member| set >> member & 1 == 1).map(&name), "and");
        format!(
            "{unit} {sharing} drive {things} {members}, in {} order.",
            if set.count_ones() == 2 { "either" } else { "some" }
        )
    };
    sets.iter().enumerate().filter(is_new).map(sentence).collect()
}
