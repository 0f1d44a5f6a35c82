//! What each fuzz target does with its bytes. None of it may panic, hang or run out of memory.

use std::{
    io::{Cursor, Write, sink},
    ops::ControlFlow,
};

use reedout_harmonica::{
    Book, FitOptions, Fonts, Format, Harp, ReadOptions, Sheet, SheetOptions, SoundOptions, Source, Style, TabOptions,
    breaths,
};
use reedout_segments::{Bus, Capture, Cell, Font, Observation, Solution, Wiring};
use zip::{ZipWriter, write::SimpleFileOptions};

#[path = "../src/commands/seg/pasted.rs"]
mod pasted;

pub type Check = fn(&[u8]);

pub const TARGETS: &[(&str, Check)] = &[
    ("typed", |bytes| song(bytes, None)),
    ("fanqie", |bytes| song(bytes, Some(Format::Fanqie))),
    ("jianpu-ly", |bytes| song(bytes, Some(Format::JianpuLy))),
    ("abc", |bytes| song(bytes, Some(Format::Abc))),
    ("musicxml", |bytes| song(bytes, Some(Format::MusicXml))),
    ("midi", |bytes| song(bytes, Some(Format::Midi))),
    ("small", small),
    ("capture", |bytes| capture(bytes, bytes.len())),
    ("sigrok", sigrok),
];

/// Reads a song, and writes it in every way that is quick.
fn song(bytes: &[u8], format: Option<Format>) {
    let mut options = ReadOptions::default();
    options.format = format;
    let Ok(fitted) = Book::open(bytes, &options).and_then(|book| book.song(1)?.fit(&FitOptions::default())) else {
        return;
    };
    if fitted.notes().len() < 2000 {
        // These may refuse a song, such as one that is too high for the format.
        let _ = fitted.write_tab(&mut sink(), &TabOptions::default());
        let _ = fitted.write_plain(&mut sink());
        let _ = fitted.write_midi(&mut sink(), None);
        let _ = fitted.write_musicxml(&mut sink(), Style::Arrows);
        fitted.times(&SoundOptions::default());
        fitted.mark(&[]).weakest();
    }
    if fitted.notes().len() < 100 && bytes.len().is_multiple_of(8) {
        Sheet::new(&[fitted], &SheetOptions::default(), &mut Fonts::default());
    }
}

/// Instrument files, `breath`, wirings, display text and pasted bytes.
fn small(bytes: &[u8]) {
    let Ok(source) = Source::decode(bytes.into(), None) else { return };
    let _ = breaths(&source);
    let _ = Harp::parse("fuzz", &source).map(|harp| harp.write_chart(&mut sink(), &TabOptions::default()));
    let (first, rest) = source.text().split_once('\n').unwrap_or((source.text(), ""));
    let cells: Vec<Cell> = Font::STANDARD.cells(first).flatten().collect();
    let sent = pasted::bytes(rest, None).unwrap_or_default();
    if let Ok(wiring) = first.parse::<Wiring>() {
        assert_eq!(wiring.to_string().parse(), Ok(wiring));
        let _ = wiring.decode(&sent).map(|cells| wiring.encode(&cells.collect::<Vec<_>>()).map(Iterator::count).ok());
    }
    if sent.len() < 4 {
        let _ = Solution::find(&[Observation::new(cells, sent)]).map(|solution| solution.open());
    }
}

fn capture(bytes: &[u8], way: usize) {
    let mut capture = Capture::default();
    capture.bus = [Bus::Tm1637, Bus::Tm1638, Bus::Max7219, Bus::Ht16k33].get(way % 12).copied();
    capture.shows = (way % 12 == 4).then(|| Font::STANDARD.cells("12.34").flatten().collect());
    let _ = capture.read(Cursor::new(bytes), |_| ControlFlow::Continue(()));
}

/// The description, a zero byte and the samples, zipped here since a fuzzer never gets a checksum right.
fn sigrok(bytes: &[u8]) {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in ["metadata", "logic-1-1"].into_iter().zip(bytes.splitn(2, |&byte| byte == 0)) {
        zip.start_file(name, SimpleFileOptions::default()).expect("an entry");
        zip.write_all(part).expect("its bytes");
    }
    capture(&zip.finish().expect("a zip file").into_inner(), bytes.len());
}
