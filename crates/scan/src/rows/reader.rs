//! Straightens a row into a strip, and reads the symbols along it.

use std::sync::LazyLock;

use image::GrayImage;

use super::{
    curve::{Curve, Point},
    symbol::{ANSWERS, CHOICES, Symbol},
};
use crate::{
    network::{Grid, Network, probability},
    picture::ink::{Between, ink},
};

static READER: LazyLock<Network> = LazyLock::new(|| Network::new(include_bytes!("../../weights/reader.bin")));

/// A strip, in its own pixels: its height, the middle of its digits, and their height.
const HEIGHT: usize = 64;
const MIDDLE: f32 = 37.0;
const DIGIT_HEIGHT: f32 = 14.0;
/// The network answers for each slot of this many pixels, two slots at a time.
const SLOT: usize = 2;
/// A slot's outputs start with whether a symbol is there, and whether a dot is.
const SYMBOL: usize = 0;
const DOT: usize = 1;
const OUTPUTS: usize = 2 + ANSWERS;
/// Digit heights that are read past each end of a row, since the finder is vague about those.
const MARGIN: f32 = 3.5;
/// Something less likely than this is not kept even as a possibility.
const UNLIKELY: f32 = 0.02;
/// No two symbols are this few slots apart.
const NEAREST: usize = 2;

/// A row's ink, with the point of the picture that each column is centred on.
pub(crate) struct Strip {
    pub ink: Grid,
    middles: Vec<Point>,
}

/// Digits in `picture` should be under 20 pixels high, or thin lines may fall between the samples.
pub(crate) fn strip(picture: &GrayImage, curve: &Curve) -> Strip {
    cut(picture, curve, false)
}

/// The same, as it would be if the picture were the other way up.
pub(crate) fn overturned_strip(picture: &GrayImage, curve: &Curve) -> Strip {
    cut(picture, curve, true)
}

fn cut(picture: &GrayImage, curve: &Curve, is_overturned: bool) -> Strip {
    let step = curve.size / DIGIT_HEIGHT;
    let mut middles = Vec::new();
    let mut x = curve.left() - MARGIN * curve.size;
    while x < curve.right() + MARGIN * curve.size || middles.len() % (2 * SLOT) != 0 {
        middles.push(Point { x, y: curve.y(x) });
        x += step * curve.slope(x).atan().cos();
    }
    if is_overturned {
        middles.reverse();
    }
    let downwards = if is_overturned { -step } else { step };
    let width = middles.len();
    let columns = picture.width() as usize;
    let pixels = picture.as_raw();
    let mut values = vec![0.0; width * HEIGHT];
    for (column, middle) in middles.iter().enumerate() {
        let (sine, cosine) = curve.slope(middle.x).atan().sin_cos();
        for row in 0..HEIGHT {
            let distance = (row as f32 + 0.5 - MIDDLE) * downwards;
            let across = Between::new(middle.x - distance * sine, columns);
            let down = Between::new(middle.y + distance * cosine, picture.height() as usize);
            values[row * width + column] = down.mix(|y| across.mix(|x| pixels[y * columns + x].into())) / 255.0;
        }
    }
    Strip { ink: ink(Grid { width, height: HEIGHT, channels: 1, values }), middles }
}

/// The slot that is surest of a symbol, with its two neighbours.
struct Peak {
    slot: usize,
    presences: [f32; 3],
}

impl Peak {
    fn presence(&self) -> f32 {
        self.presences[1]
    }

    /// Each of its slots, with a share by how sure that is.
    fn shares(&self) -> impl Iterator<Item = (usize, f32)> {
        let total: f32 = self.presences.iter().sum();
        (self.slot - 1..).zip(self.presences.map(|presence| presence / total))
    }
}

fn peaks(slots: &[[f32; OUTPUTS]], channel: usize) -> impl Iterator<Item = Peak> {
    let score = move |slot: usize| slots[slot][channel];
    let is_peak = move |&slot: &usize| {
        (slot - NEAREST..=slot + NEAREST).all(|other| (score(other), other) <= (score(slot), slot))
    };
    let peaks = (NEAREST..slots.len().saturating_sub(NEAREST)).filter(is_peak);
    let peaks = peaks.map(move |slot| Peak { slot, presences: [slot - 1, slot, slot + 1].map(score).map(probability) });
    peaks.filter(|peak| peak.presence() > UNLIKELY)
}

/// The probability of each answer.
fn odds(slots: &[[f32; OUTPUTS]], peak: &Peak) -> [f32; ANSWERS] {
    let mut odds = [0.0; ANSWERS];
    for (slot, share) in peak.shares() {
        odds.iter_mut().zip(&slots[slot][OUTPUTS - ANSWERS..]).for_each(|(sum, score)| *sum += score * share);
    }
    let mut rest = &mut odds[..];
    for count in CHOICES {
        let (scores, later) = rest.split_at_mut(count);
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        scores.iter_mut().for_each(|score| *score = (*score - best).exp());
        let sum: f32 = scores.iter().sum();
        scores.iter_mut().for_each(|score| *score /= sum);
        rest = later;
    }
    odds
}

pub(crate) fn read(strip: &Strip) -> Vec<Symbol> {
    let outputs = READER.run(&strip.ink);
    let slots = outputs.values.as_chunks().0;
    let place = |peak: &Peak| {
        let column = peak.shares().map(|(slot, share)| (slot as f32 + 0.5) * share).sum::<f32>() * SLOT as f32;
        let between = Between::new(column, strip.middles.len());
        Point { x: between.mix(|at| strip.middles[at].x), y: between.mix(|at| strip.middles[at].y) }
    };
    let mut symbols = Vec::new();
    symbols.extend(peaks(slots, SYMBOL).map(|peak| Symbol::new(place(&peak), peak.presence(), odds(slots, &peak))));
    symbols.extend(peaks(slots, DOT).map(|peak| Symbol::dot(place(&peak), peak.presence())));
    symbols.sort_by(|one, other| one.place.x.total_cmp(&other.place.x));
    symbols
}
