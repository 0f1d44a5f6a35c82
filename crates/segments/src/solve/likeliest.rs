//! Which of the wirings that fit a board is most likely to have.

use alloc::{vec, vec::Vec};

use super::search::Family;
use crate::{Segment, Wiring};

/// The bit orders of common chips, libraries and tutorials, the commonest first.
pub(crate) const KNOWN_ORDERS: [Wiring; 5] =
    [Wiring::STANDARD, Wiring::of("max7219"), Wiring::of("abcdefgp"), Wiring::of("gfedcbap"), Wiring::of("pdcegbfa")];

pub(super) struct Ranking {
    /// Left to right, the six-digit TM1637's, right to left, and the ways to swap two modules of four.
    digit_orders: Vec<Vec<u8>>,
}

impl Ranking {
    pub fn new(width: usize) -> Self {
        let places = || 0..width as u8;
        let mut digit_orders: Vec<Vec<u8>> = vec![places().collect()];
        digit_orders.extend((width == 6).then(|| vec![2, 1, 0, 5, 4, 3]));
        digit_orders.push(places().rev().collect());
        if width == 8 {
            digit_orders.extend([3, 4].map(|swap| places().map(|place| place ^ swap).collect()));
        }
        Self { digit_orders }
    }

    /// Lower is likelier.
    pub fn oddness(&self, family: &Family) -> usize {
        let order = order_oddness(family.order);
        let digits = self.digit_orders.iter().position(|digits| family.allows(digits)).unwrap_or(16);
        order + digits + usize::from(family.mode.invert) + 2 * usize::from(family.mode.transpose)
    }

    pub fn wiring(&self, family: &Family) -> Wiring {
        let width = family.mode.width;
        let leftmost_free = |free: &mut u16, places: &u16| {
            let place = (places & *free).trailing_zeros();
            *free &= !(1 << place);
            Some(place as u8)
        };
        let known = self.digit_orders.iter().find(|digits| family.allows(digits)).cloned();
        let digits = known.unwrap_or_else(|| family.places[..width].iter().scan(u16::MAX, leftmost_free).collect());
        // A known board that is upside down sends the same bytes as an odd one that is upright.
        if KNOWN_ORDERS.iter().any(|known| known.order == turned(family.order)) {
            let digits: Vec<u8> = digits.iter().map(|place| width as u8 - 1 - place).collect();
            return Wiring { flip: true, ..family.mode.wiring(turned(family.order), &digits) };
        }
        family.mode.wiring(family.order, &digits)
    }
}

/// Lower is likelier: a known order, then one that is upside down, then the rest.
pub(super) fn order_oddness(order: [Segment; 8]) -> usize {
    let known = |order: [Segment; 8]| KNOWN_ORDERS.iter().position(|known| known.order == order);
    let moved = order.iter().zip(Segment::ALL).filter(|&(&found, usual)| found != usual).count();
    known(order).or_else(|| Some(8 + known(turned(order))?)).unwrap_or(32 + moved)
}

fn turned(order: [Segment; 8]) -> [Segment; 8] {
    order.map(|segment| Segment::ALL[[3, 4, 5, 0, 1, 2, 6, 7][segment as usize]])
}
