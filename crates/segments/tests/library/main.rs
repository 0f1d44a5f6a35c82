//! The crate through its public interface.

mod boards;
mod buses;
mod capture_files;
mod chips;
mod direct_lines;
mod drivers;
mod faults;
mod frames;
mod messages;
mod solving;
mod wirings;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use reedout_segments::{Cell, Font, Wiring};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

fn cells(text: &str) -> Vec<Cell> {
    Font::STANDARD.cells(text).collect::<Result<_, _>>().expect("every character has a glyph")
}

fn encode(wiring: &Wiring, cells: &[Cell]) -> Vec<u8> {
    wiring.encode(cells).expect("the text fits").collect()
}

fn decode(wiring: &Wiring, bytes: &[u8]) -> Vec<Cell> {
    wiring.decode(bytes).expect("the bytes fit").collect()
}

/// Any eight-letter wiring of a display of `width` digits.
fn wiring(width: usize) -> impl Strategy<Value = Wiring> {
    let order = Just("abcdefgp".chars().collect::<Vec<_>>()).prop_shuffle();
    let digits = Just((1..=width).map(|place| place.to_string()).collect::<Vec<_>>()).prop_shuffle();
    (order, digits, any::<[bool; 3]>()).prop_map(move |(order, digits, [flip, transpose, invert])| {
        let switches = [(flip, ",flip"), (transpose && width == 8, ",transpose"), (invert, ",invert")];
        let switches: String = switches.iter().filter(|(on, _)| *on).map(|(_, name)| *name).collect();
        Wiring::of(&format!("{},digits={}{switches}", String::from_iter(order), digits.join("-")))
    })
}

/// Texts with the repeats and blanks that leave a wiring open, and arbitrary patterns.
fn text(width: usize) -> impl Strategy<Value = Vec<Cell>> {
    let cell = prop_oneof![3 => prop::sample::select(cells("0118. -4")), 1 => any::<u8>().prop_map(Cell::from_bits)];
    prop::collection::vec(cell, width)
}
