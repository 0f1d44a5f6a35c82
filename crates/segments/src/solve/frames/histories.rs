//! What each bit and each LED did from one observation to the next. A bit can only drive an LED that did the same.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use crate::{
    Cell, Checksum, Method, Segment,
    frame::{Led, is_set},
    solve::observation::Observation,
};

/// Frames that a checksum has to fit. With fewer, one of the methods would too often fit by chance.
const FRAMES_FOR_SUM: usize = 3;
const FRAMES_FOR_CRC: usize = 5;

/// The number of a history. Two that are equal were lit in the same observations.
pub(super) type History = usize;
pub(super) const NEVER_LIT: History = 0;
pub(super) const ALWAYS_LIT: History = 1;

pub(super) fn is_constant(history: History) -> bool {
    history <= ALWAYS_LIT
}

pub(super) struct Histories {
    pub invert: bool,
    pub checksum: Option<Checksum>,
    /// `None` for the bits of the checksum.
    pub bits: Vec<Option<History>>,
    /// By digit, and then by segment.
    leds: Vec<[History; 8]>,
}

impl Histories {
    /// All the observations have as many cells as the first, and as many bytes.
    pub fn of(observations: &[Observation], invert: bool, checksum: Option<Checksum>) -> Self {
        let count = observations.len();
        let mut numbers = BTreeMap::from([(vec![false; count], NEVER_LIT), (vec![true; count], ALWAYS_LIT)]);
        let mut number = |is_lit: &dyn Fn(&Observation) -> bool| {
            let next = numbers.len();
            *numbers.entry(observations.iter().map(is_lit).collect()).or_insert(next)
        };
        let Observation { cells, bytes } = &observations[0];
        let is_data = |bit: usize| checksum.is_none_or(|checksum| checksum.byte != bit / 8);
        let bits =
            (0..8 * bytes.len()).map(|bit| is_data(bit).then(|| number(&|each| is_set(&each.bytes, bit) != invert)));
        let bits = bits.collect();
        let leds =
            (0..cells.len()).map(|digit| Segment::ALL.map(|segment| number(&|each| each.cells[digit].has(segment))));
        Self { invert, checksum, bits, leds: leds.collect() }
    }

    pub fn width(&self) -> usize {
        self.leds.len()
    }

    pub fn leds(&self) -> impl Iterator<Item = Led> + use<> {
        (0..self.width()).flat_map(|digit| Segment::ALL.map(|segment| Led { digit, segment }))
    }

    pub fn of_led(&self, led: Led) -> History {
        self.leds[led.digit][led.segment as usize]
    }

    pub fn may_drive(&self, bit: usize, led: Led) -> bool {
        self.bits[bit] == Some(self.of_led(led))
    }

    pub fn is_dark(&self, digit: usize) -> bool {
        self.leds[digit] == [NEVER_LIT; 8]
    }

    pub fn bits_with(&self, history: History) -> impl Iterator<Item = usize> {
        (0..self.bits.len()).filter(move |&bit| self.bits[bit] == Some(history))
    }

    /// The LEDs of each history.
    pub fn classes(&self) -> BTreeMap<History, Vec<Led>> {
        let mut classes: BTreeMap<History, Vec<Led>> = BTreeMap::new();
        self.leds().for_each(|led| classes.entry(self.of_led(led)).or_default().push(led));
        classes
    }

    /// An LED that changed, and for which there is no bit left that changed with it.
    pub fn orphan(&self) -> Option<Led> {
        let mut classes = self.classes().into_iter().filter(|(history, _)| !is_constant(*history));
        classes.find_map(|(history, leds)| leds.get(self.bits_with(history).count()).copied())
    }
}

/// Tries the last byte that ever changes.
pub(super) fn checksum(observations: &[Observation]) -> Option<Checksum> {
    let mut frames: Vec<&[u8]> = observations.iter().map(|each| &each.bytes[..]).collect();
    frames.sort_unstable();
    frames.dedup();
    let first = frames.first()?;
    let byte = (0..first.len()).rfind(|&byte| frames.iter().any(|frame| frame[byte] != first[byte]))?;
    let has_enough = |method: &Method| {
        frames.len()
            >= if matches!(method, Method::Crc(_) | Method::ReflectedCrc(_)) { FRAMES_FOR_CRC } else { FRAMES_FOR_SUM }
    };
    let mut candidates = Method::all().filter(has_enough).map(|method| Checksum::fitted(method, byte, first));
    candidates.find(|checksum| frames.iter().all(|frame| checksum.due(frame) == frame[byte]))
}

/// The observations with dark digits added at one end, until each has `width`.
pub(super) fn padded(observations: &[Observation], width: usize, on_the_left: bool) -> Vec<Observation> {
    let pad = |each: &Observation| {
        let dark = vec![Cell::DARK; width - each.cells.len()];
        let parts = if on_the_left { [&dark[..], &each.cells] } else { [&each.cells[..], &dark] };
        Observation::new(parts.concat(), each.bytes.clone())
    };
    observations.iter().map(pad).collect()
}
