//! Frames in which every digit is laid out alike: in eight bits of its own, in one order.
//!
//! Nearly all boards are, so a few observations settle such a frame, and it says where the unseen segments are too.

use alloc::{vec, vec::Vec};

use super::histories::Histories;
use crate::{Segment, frame::Led, solve::likeliest::order_oddness};

/// The eight bits of the frame that one digit may have.
type Window = [usize; 8];
/// Bit `n` stands for window `n` of a shape.
type Windows = u128;

/// What a layout's oddness grows by for each digit that is not the next after its neighbour.
const JUMP_ODDNESS: usize = 3;
/// Orders that are looked at in one shape. With more, the observations say next to nothing.
const MOST_ORDERS: usize = 6000;

/// A way to cut a frame into windows.
struct Shape {
    windows: Vec<Window>,
    oddness: usize,
}

fn shapes(bytes: usize) -> Vec<Shape> {
    let shape = |oddness, count: usize, bit: &dyn Fn(usize, usize) -> usize| Shape {
        windows: (0..count).map(|window| core::array::from_fn(|index| bit(window, index))).collect(),
        oddness,
    };
    let mut shapes = vec![
        shape(0, bytes, &|byte, bit| 8 * byte + bit),
        // A digit that straddles two bytes has the high half of the first and the low half of the second, or the reverse.
        shape(6, bytes - 1, &|byte, bit| 8 * byte + 4 + bit),
        shape(6, bytes - 1, &|byte, bit| if bit < 4 { 8 * (byte + 1) + 4 + bit } else { 8 * byte + bit - 4 }),
    ];
    // In a transposed frame each segment has a row of one or two bytes, and each digit a column.
    for row_bytes in [1, 2] {
        for header in 0..(bytes + 1).saturating_sub(8 * row_bytes) {
            shapes
                .push(shape(4 + header.min(2), 8 * row_bytes, &|column, row| 8 * (header + row * row_bytes) + column));
        }
    }
    shapes
}

pub(super) struct Layout {
    /// By digit, and then by segment. A digit that was always dark has none.
    bits: Vec<Option<[usize; 8]>>,
    /// Lower is likelier.
    pub oddness: usize,
}

impl Layout {
    pub fn bit_of(&self, led: Led) -> Option<usize> {
        self.bits[led.digit].map(|bits| bits[led.segment as usize])
    }
}

/// The likeliest layout in which each LED's bit did as it did, unless the LED `is_excused`.
pub(super) fn find(histories: &Histories, is_excused: &dyn Fn(Led) -> bool) -> Option<Layout> {
    let digits: Vec<usize> = (0..histories.width()).filter(|&digit| !histories.is_dark(digit)).collect();
    let mut best = None;
    for shape in shapes(histories.bits.len() / 8) {
        let fitting = |index: usize, led: Led| -> Windows {
            let fits = |bit: usize| histories.bits[bit].is_some() && (is_excused(led) || histories.may_drive(bit, led));
            shape.windows.iter().rev().fold(0, |set, window| set << 1 | Windows::from(fits(window[index])))
        };
        let allowed = core::array::from_fn(|index| {
            Segment::ALL.map(|segment| digits.iter().map(|&digit| fitting(index, Led { digit, segment })).collect())
        });
        let mut search = Search { shape: &shape, digits: &digits, width: histories.width(), allowed, orders: 0, best };
        search.extend(Segment::ALL, 0, &vec![Windows::MAX; digits.len()]);
        best = search.best;
    }
    best
}

struct Search<'a> {
    shape: &'a Shape,
    /// Those that were ever lit.
    digits: &'a [usize],
    width: usize,
    /// By a window's bit and the segment that it is supposed to light: the windows that each digit may then have.
    allowed: [[Vec<Windows>; 8]; 8],
    orders: usize,
    best: Option<Layout>,
}

impl Search<'_> {
    /// Tries each segment that is left for bit `index` of the windows.
    fn extend(&mut self, order: [Segment; 8], index: usize, open: &[Windows]) {
        if index == 8 {
            self.orders += 1;
            return self.consider(order, open);
        }
        for choice in index..8 {
            let mut order = order;
            order.swap(index, choice);
            let allowed = &self.allowed[index][order[index] as usize];
            let left: Vec<Windows> = open.iter().zip(allowed).map(|(open, allowed)| open & allowed).collect();
            if !left.contains(&0) && self.orders < MOST_ORDERS {
                self.extend(order, index + 1, &left);
            }
        }
    }

    fn consider(&mut self, order: [Segment; 8], open: &[Windows]) {
        for windows in [false, true].into_iter().filter_map(|from_the_end| share_out(open, from_the_end)) {
            let steps: Vec<usize> = windows.array_windows().map(|[one, next]| next.wrapping_sub(*one)).collect();
            let jumps = steps.array_windows().filter(|[step, next]| step != next).count();
            let is_backwards = windows.first() > windows.last();
            let oddness = self.shape.oddness + order_oddness(order) + JUMP_ODDNESS * jumps + usize::from(is_backwards);
            if self.best.as_ref().is_some_and(|best| best.oddness <= oddness) {
                continue;
            }
            let mut bits = vec![None; self.width];
            for (&digit, window) in self.digits.iter().zip(windows) {
                let by_segment = bits[digit].insert([0; 8]);
                order
                    .iter()
                    .zip(self.shape.windows[window])
                    .for_each(|(&segment, bit)| by_segment[segment as usize] = bit);
            }
            self.best = Some(Layout { bits, oddness });
        }
    }
}

/// A window for each digit. Those with the least choice go first, and take the first that is free or the last.
fn share_out(open: &[Windows], from_the_end: bool) -> Option<Vec<usize>> {
    let mut turns: Vec<usize> = (0..open.len()).collect();
    turns.sort_by_key(|&digit| open[digit].count_ones());
    let mut windows = vec![0; open.len()];
    let mut free = Windows::MAX;
    for digit in turns {
        let choices = open[digit] & free;
        let last = choices.checked_ilog2()?;
        windows[digit] = if from_the_end { last } else { choices.trailing_zeros() } as usize;
        free ^= 1 << windows[digit];
    }
    Some(windows)
}
