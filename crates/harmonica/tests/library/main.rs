//! The library through its public interface.

mod abc;
mod coach;
mod easy;
mod encodings;
mod export;
mod fitting;
mod form;
mod habits;
mod harps;
mod hole_tab;
mod je;
mod jianpu_editors;
mod limits;
mod listening;
mod markings;
mod midi;
mod musicxml;
mod plain;
mod players;
mod robustness;
mod tab;

use proptest::test_runner::{Config, RngSeed};
use reedout_harmonica::{Arrangement, Book, Fit, FitOptions, Message, ReadOptions, TabOptions};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(24), failure_persistence: None, ..Config::default() }
}

fn with<T: Default>(change: impl FnOnce(&mut T)) -> T {
    let mut options = T::default();
    change(&mut options);
    options
}

fn try_fit(file: impl Into<Vec<u8>>, read: &ReadOptions, fit: &FitOptions) -> Result<Arrangement, Message> {
    Book::open(file, read)?.song(1)?.fit(fit)
}

/// By its numbers on a chromatic, so that no warning is about a missing hole.
fn as_written() -> FitOptions {
    with(|options: &mut FitOptions| {
        (options.harp, options.fit) = (reedout_harmonica::Harp::named("chromatic-16").ok(), Some(Fit::Numbers));
    })
}

#[track_caller]
fn read_with(file: impl Into<Vec<u8>>, options: &ReadOptions) -> Arrangement {
    try_fit(file, options, &as_written()).expect("the song reads")
}

#[track_caller]
fn read(file: impl Into<Vec<u8>>) -> Arrangement {
    read_with(file, &ReadOptions::default())
}

#[track_caller]
fn refusal(file: impl Into<Vec<u8>>) -> Message {
    try_fit(file, &ReadOptions::default(), &as_written()).map(drop).expect_err("the song is refused")
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("a vector takes anything");
    bytes
}

fn text_of(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    String::from_utf8(written(write)).expect("it is UTF-8")
}

fn printed(song: &Arrangement, options: &TabOptions) -> String {
    text_of(|out| song.write_tab(out, options))
}

/// Views of a song that read well in an assertion.
trait Views {
    fn numbers(&self) -> String;
    fn pitches(&self) -> Vec<i32>;
    fn starts(&self) -> Vec<f64>;
    fn lyrics(&self) -> String;
    fn codes(&self) -> Vec<&'static str>;
}

impl Views for Arrangement {
    fn numbers(&self) -> String {
        self.notes().map(|note| note.jianpu()).collect::<Vec<_>>().join(" ")
    }

    fn pitches(&self) -> Vec<i32> {
        self.notes().map(|note| note.written()).collect()
    }

    fn starts(&self) -> Vec<f64> {
        self.notes().filter_map(|note| Some((note.start()? * 100.0).round() / 100.0)).collect()
    }

    fn lyrics(&self) -> String {
        self.notes().map(|note| note.lyric().unwrap_or("_")).collect::<Vec<_>>().join(" ")
    }

    fn codes(&self) -> Vec<&'static str> {
        self.warnings().iter().map(Message::code).collect()
    }
}

/// Asserts the numbers of each text, and the codes of its warnings.
#[track_caller]
fn assert_reads(cases: &[(&str, &str, &[&str])]) {
    for &(text, numbers, codes) in cases {
        let song = read(text);
        assert_eq!((song.numbers().as_str(), &song.codes()[..]), (numbers, codes), "{text}");
    }
}
