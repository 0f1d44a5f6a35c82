//! The file formats, and telling them apart.

mod csv;
mod pieces;
mod sigrok;
mod vcd;

use std::io::{self, Read, Seek};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{
    Remark,
    session::{Session, Stop},
};
use pieces::Pieces;

const FORMATS: &str = "export the capture as VCD, as a sigrok session (.sr), or as CSV with one column a channel";

pub(super) fn read(mut input: impl Read + Seek, session: &mut Session) -> Result<(), Stop> {
    let mut head = Vec::new();
    input.by_ref().take(4096).read_to_end(&mut head).map_err(unreadable)?;
    if head.starts_with(b"PK\x03\x04") {
        return sigrok::read(&head, input, session);
    }
    // UTF-16 that is mostly ASCII has a zero in every other byte.
    let has_zeros = |offset| 4 * head.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count() > head.len();
    let encoding = [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(at, _)| has_zeros(at) && !has_zeros(1 - at));
    let ascii: Vec<u8> = head.iter().copied().filter(|&byte| byte != 0).collect();
    let refusal = match () {
        () if ascii.trim_ascii().is_empty() => Some("the file is empty"),
        () if head.starts_with(b"\x1F\x8B") => {
            Some("the file is compressed with gzip; unpack it, or pipe it through zcat")
        }
        () if encoding.is_none() && ascii.len() < head.len() => Some("this is neither text nor a sigrok session"),
        () => None,
    };
    refusal.map_or(Ok(()), |problem| Err(Remark::new(problem).with_hint(FORMATS)))?;
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(encoding.map(|(_, encoding)| encoding)).bom_override(true).utf8_passthru(true).strip_bom(true);
    let mut text = decoder.build(head.as_slice().chain(input));
    let is_vcd = ["$var", "$scope", "$timescale", "$date", "$version", "$comment"]
        .iter()
        .any(|word| memchr::memmem::find(&ascii, word.as_bytes()).is_some());
    if is_vcd { vcd::read(Pieces::new(&mut text), session) } else { csv::read(Pieces::new(&mut text), session) }
}

fn unreadable(error: io::Error) -> Remark {
    Remark::new(format!("cannot read the capture: {error}"))
}

fn cut_off() -> Remark {
    Remark::warning("the capture is cut off here").with_hint("the readings go as far as it does")
}

/// A number with a unit such as `10 us` or `1.5 MHz`, in seconds or hertz, as a numerator and a denominator.
fn quantity(text: &str, unit: &str) -> Option<(f64, f64)> {
    let text = text.trim();
    let (number, rest) =
        text.split_at(text.find(|any: char| !any.is_ascii_digit() && !".,".contains(any)).unwrap_or(text.len()));
    let word: String = rest.trim_start().chars().take_while(|any| any.is_alphabetic()).collect();
    let prefix = word.strip_suffix(unit).or(word.is_empty().then_some(""))?;
    let power = ["f", "p", "n", "u", "m", "", "k", "M", "G"]
        .iter()
        .position(|known| *known == prefix.replace(['µ', 'μ'], "u"))? as i32
        - 5;
    let number: f64 =
        number.trim_end_matches(',').replace(',', ".").parse().ok().filter(|number| (1e-9..1e15).contains(number))?;
    Some((number * 1000f64.powi(power.max(0)), 1000f64.powi(-power.min(0))))
}
