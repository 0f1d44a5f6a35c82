//! What each fuzz target does with its bytes. None of it may panic, hang or run out of memory.

use std::{
    io::{Cursor, Write, sink},
    ops::ControlFlow,
};

use reedout_harmonica::{
    Book, Fit, FitOptions, Fonts, Format, Harp, ReadOptions, Sheet, SheetOptions, SoundOptions, Source, Style,
    TabOptions, breaths, fold,
};
use reedout_scan::{Framing, Layout, Mend, Photo, Scanner};
use reedout_segments::{
    AnyWiring, Bus, Capture, Cell, Font, FrameSolution, Language, LcdInput, Observation, Solution, Text, Wiring,
};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

pub type Check = fn(&[u8]);

pub const TARGETS: &[(&str, Check)] = &[
    ("typed", |bytes| song(bytes, None)),
    ("je", |bytes| song(bytes, Some(Format::Je))),
    ("tab", |bytes| song(bytes, Some(Format::Tab))),
    ("fanqie", |bytes| song(bytes, Some(Format::Fanqie))),
    ("jianpu-ly", |bytes| song(bytes, Some(Format::JianpuLy))),
    ("abc", |bytes| song(bytes, Some(Format::Abc))),
    ("musicxml", |bytes| song(bytes, Some(Format::MusicXml))),
    ("mxl", |bytes| song(&zipped(&["META-INF/container.xml", "score.xml"], bytes), None)),
    ("midi", |bytes| song(bytes, Some(Format::Midi))),
    ("picture", picture),
    ("picture-file", |bytes| _ = Photo::open(bytes)),
    ("layout", layout),
    ("breath", |bytes| with_text(bytes, |source| _ = breaths(source))),
    ("lcd", |bytes| with_text(bytes, lcd)),
    ("instrument", |bytes| with_text(bytes, instrument)),
    ("wiring", |bytes| with_text(bytes, wiring)),
    ("digits", |bytes| with_text(bytes, digits)),
    ("bytes", |bytes| with_text(bytes, pasted_bytes)),
    ("solve", solve),
    ("frame", |bytes| with_text(bytes, frame)),
    ("solve-frames", solve_frames),
    ("bus", bus),
    ("vcd", |bytes| capture(&[b"$timescale 1us $end\n", bytes].concat(), bytes.len())),
    ("csv", |bytes| capture(bytes, bytes.len())),
    ("sigrok", |bytes| capture(&zipped(&["metadata", "logic-1-1"], bytes), bytes.len())),
];

/// Reads a song, and writes it in every way that is quick.
fn song(bytes: &[u8], format: Option<Format>) {
    let mut options = ReadOptions::default();
    options.format = format;
    let mut fitting = FitOptions::default();
    fitting.fit = bytes.len().is_multiple_of(3).then_some(Fit::Easy);
    let Ok(fitted) = Book::open(bytes, &options).and_then(|book| book.song(1)?.fit(&fitting)) else {
        return;
    };
    if fitted.notes().len() < 2000 {
        // These may refuse a song, such as one that is too high for the format.
        let _ = fitted.write_tab(&mut sink(), &TabOptions::default());
        let _ = fitted.write_plain(&mut sink());
        let _ = fitted.write_midi(&mut sink(), &SoundOptions::default());
        let _ = fitted.write_musicxml(&mut sink(), Style::Arrows);
        fitted.times(&SoundOptions::default());
        fitted.mark(&[]).weakest();
    }
    if fitted.notes().len() < 100 && bytes.len().is_multiple_of(8) {
        Sheet::new(&[fitted], &SheetOptions::default(), &mut Fonts::default());
    }
}

/// A picture or a PDF, as a page of a song and as a photo of a display.
fn picture(bytes: &[u8]) {
    if bytes.len().is_multiple_of(2) {
        let mut scanner = Scanner::default();
        let _ = scanner.read(bytes, |_| ()).and_then(|()| scanner.finish());
    } else {
        let _ = Photo::open(bytes).and_then(|photo| photo.displays(&Framing::default()));
    }
}

/// What a browser has stored of a picture: a line with its layout, a line with a correction, and then its text.
fn layout(bytes: &[u8]) {
    let Ok(stored) = str::from_utf8(bytes) else { return };
    let [layout, mend, text] = stored.splitn(3, '\n').collect::<Vec<_>>()[..] else { return };
    let Ok(mut layout) = serde_json::from_str::<Layout>(layout) else { return };
    let Ok(mend) = serde_json::from_str::<Mend>(mend) else { return };
    let Ok(book) = Book::open(text, &ReadOptions::default()) else { return };
    let Ok(song) = book.song(1) else { return };
    let width = bytes.len() as f32;
    for piece in layout.pieces(&song, book.source().text(), width).into_iter().flatten() {
        piece.hole_row(width);
    }
    let _ = layout.mend(&song, book.source().text(), &mend);
}

fn with_text(bytes: &[u8], check: fn(&Source)) {
    Source::decode(bytes.into(), None).iter().for_each(check);
}

fn lcd(source: &Source) {
    match LcdInput::parse(source.text(), fold) {
        Ok(input) => input.draw(|line| sink().write_all(line)).expect("a sink takes anything"),
        Err(error) => _ = error.span().map(|span| source.place(span)),
    }
}

fn instrument(source: &Source) {
    let Ok(harp) = Harp::parse("fuzz", source) else { return };
    let _ = harp.write_chart(&mut sink(), &TabOptions::default());
    let mut options = FitOptions::default();
    options.harp = Some(harp);
    let fitted = Book::open("1, #4 5 7''", &ReadOptions::default()).and_then(|book| book.song(1)?.fit(&options));
    let _ = fitted.map(|fitted| fitted.write_tab(&mut sink(), &TabOptions::default()));
}

/// A wiring reads back as itself, and takes any bytes.
fn wiring(source: &Source) {
    match source.text().parse::<Wiring>() {
        Ok(wiring) => {
            assert_eq!(wiring.to_string().parse(), Ok(wiring));
            wiring.describe();
            let sent = source.text().as_bytes().iter().copied().take(wiring.digit_count().unwrap_or(8));
            let cells: Vec<Cell> = wiring.decode(&sent.collect::<Vec<_>>()).into_iter().flatten().collect();
            let _ = wiring.encode(&cells).map(Iterator::count);
        }
        Err(error) => _ = (source.place(error.span()), error.to_string(), error.hint().to_string()),
    }
}

fn frame(source: &Source) {
    let text = format!("frame={}", source.text());
    match text.parse::<AnyWiring>() {
        Ok(wiring) => {
            assert_eq!(wiring.to_string().parse().as_ref(), Ok(&wiring));
            wiring.describe_in(Language::English);
            let blank = wiring.encode(&[]).expect("nothing fits any display");
            assert_eq!(wiring.as_frame().and_then(|frame| frame.mismatch(&blank)), None);
        }
        Err(error) => _ = (&text[error.span()], error.to_string()),
    }
}

/// What a display is said to show reads back the same. Its segments need not: a `q` is also a 9 with no tail.
fn digits(source: &Source) {
    match Font::STANDARD.cells(source.text()).collect::<Result<Vec<Cell>, _>>() {
        Ok(cells) => {
            let shown = Text(&cells).to_string();
            assert_eq!(Text(&Font::STANDARD.cells(&shown).flatten().collect::<Vec<_>>()).to_string(), shown);
        }
        Err(error) => _ = (source.place(error.span()), error.to_string(), error.hint().to_string()),
    }
}

fn pasted_bytes(source: &Source) {
    for radix in [None, Some(2), Some(10)] {
        let _ = reedout_segments::pasted_bytes(source.text(), radix).map_err(|error| source.place(error.span()));
    }
}

/// The first byte is the display's width. Then come its segments and the bytes sent, by turns.
fn solve(bytes: &[u8]) {
    let Some((width, rest)) = bytes.split_first() else { return };
    let width = usize::from(width % 4 + 1);
    let plain = Wiring::default();
    let observation = |both: &[u8]| {
        Observation::new(both[..width].iter().map(|&byte| plain.cell(byte)).collect(), both[width..].to_vec())
    };
    match Solution::find(&rest.chunks_exact(2 * width).take(4).map(observation).collect::<Vec<_>>()) {
        Ok(solution) => {
            assert!(solution.allows(&solution.wiring()) && solution.open().is_empty() == (solution.count() == 1))
        }
        Err(conflict) => _ = conflict.to_string(),
    }
}

/// The first two bytes give the numbers of digits and of bytes in a frame.
fn solve_frames(bytes: &[u8]) {
    let [width, length, rest @ ..] = bytes else { return };
    let width = usize::from(width % 6 + 1);
    let length = usize::from(length % 9 + 1);
    let observation = |both: &[u8]| {
        Observation::new(both[..width].iter().copied().map(Cell::from_bits).collect(), both[width..].to_vec())
    };
    match FrameSolution::find(&rest.chunks_exact(width + length).take(12).map(observation).collect::<Vec<_>>()) {
        Ok(solution) => _ = (solution.open_in(Language::English), solution.wiring().describe_in(Language::English)),
        Err(conflict) => _ = conflict.to_string(),
    }
}

/// Each byte is the levels of three lines and the time for which they hold, so that the chips are reached at once.
fn bus(bytes: &[u8]) {
    let mut csv = "Time [s],clk,din,cs\n".to_owned();
    let mut micros = 0u64;
    for byte in bytes {
        csv += &format!("{},{},{},{}\n", micros as f64 / 1e6, byte & 1, byte >> 1 & 1, byte >> 2 & 1);
        micros += 1 << (byte >> 4);
    }
    capture(csv.as_bytes(), bytes.len());
}

fn capture(bytes: &[u8], way: usize) {
    let mut capture = Capture::default();
    capture.bus = Bus::all().nth(way % 17);
    capture.shows = way.is_multiple_of(3).then(|| Font::STANDARD.cells("12.34").flatten().collect());
    capture.raw = way.is_multiple_of(7);
    let _ = capture.read(Cursor::new(bytes), |_| ControlFlow::Continue(()));
}

/// Entries with a zero byte between them, zipped here since a fuzzer never gets a checksum right.
fn zipped(names: &[&str], bytes: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in names.iter().zip(bytes.splitn(names.len(), |&byte| byte == 0)) {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
            .expect("an entry");
        zip.write_all(part).expect("its bytes");
    }
    zip.finish().expect("a zip file").into_inner()
}
