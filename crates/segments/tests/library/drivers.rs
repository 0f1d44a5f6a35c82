//! What firmware sends to a driver chip.

use reedout_segments::Wiring;

use crate::{boards::Probe, cells, encode};

pub const CLOCK: usize = 0;
pub const DATA: usize = 1;
pub const SELECT: usize = 2;

pub fn clock_out(probe: &mut Probe, bits: impl IntoIterator<Item = bool>) {
    for bit in bits {
        [(CLOCK, false), (DATA, bit), (CLOCK, true)].into_iter().for_each(|(pin, high)| probe.set(pin, high, 3));
    }
}

pub fn high_first(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1))
}

pub fn idle(names: &str) -> Probe {
    let mut probe = Probe::new(names);
    (0..probe.names.len()).for_each(|pin| probe.set(pin, true, 5));
    probe
}

/// I²C. A TM1637 takes the low bit first, and its data line wobbles during the ninth clock.
pub fn two_wire(probe: &mut Probe, bytes: &[u8]) {
    let is_titan = probe.names[DATA] == "dio";
    probe.set(DATA, false, 5);
    for &byte in bytes {
        clock_out(probe, high_first(&[if is_titan { byte.reverse_bits() } else { byte }]).chain([false]));
        [true, false].into_iter().filter(|_| is_titan).for_each(|high| probe.set(DATA, high, 1));
    }
    clock_out(probe, [false]);
    probe.set(DATA, true, 10);
}

pub fn selected(probe: &mut Probe, bits: impl IntoIterator<Item = bool>) {
    probe.set(SELECT, false, 5);
    clock_out(probe, bits);
    probe.set(SELECT, true, 10);
}

pub fn strobed(probe: &mut Probe, bytes: &[u8]) {
    selected(probe, high_first(&bytes.iter().map(|byte| byte.reverse_bits()).collect::<Vec<_>>()));
}

pub fn bytes(text: &str, wiring: &str) -> Vec<u8> {
    encode(&Wiring::of(wiring), &cells(text))
}
