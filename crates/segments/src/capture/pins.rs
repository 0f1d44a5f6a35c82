//! Which channel is which pin: as the user said, or by the usual names.

use std::cmp::Reverse;

use super::{
    bits::MAX_LINES,
    chips::{Bus, Model, Names},
    finding::{Finding, Role},
    options::Capture,
    remark::Remark,
    remedy::Remedy,
    signals::{Header, Line, Signal, is_ascending},
};
use crate::words::words;

const SEGMENT_PREFIXES: [&str; 6] = ["", "seg", "segment", "s", "c", "led"];
const POINTS: &[&str] = &["dp", "p", "dot", "point", "segdp", "h", "segh", "segp", "sdp", "cdp"];
const SEGMENT_VECTORS: &[&str] =
    &["seg", "segs", "segment", "segments", "sseg", "ssd", "seg7", "sevenseg", "cathode", "cathodes"];
const DIGIT_VECTORS: &[&str] = &[
    "an", "anode", "anodes", "dig", "digs", "digit", "digits", "sel", "select", "com", "digsel", "cathode", "cathodes",
];
/// With whether the lowest number is the leftmost, which on FPGA boards it is not.
const DIGIT_PREFIXES: [(&str, bool); 8] = [
    ("dig", true),
    ("digit", true),
    ("d", true),
    ("com", true),
    ("cc", true),
    ("ca", true),
    ("sel", true),
    ("an", false),
];

pub(super) fn no_display(header: &Header) -> Remark {
    let listing = header.listing();
    let text = words!("no display's pins were found by name; {}", "按名称找不到数码管的引脚；{}", listing);
    Remark::new("no-display", text).with_remedy(Remedy::IdentifyDisplay)
}

/// The lines of the first of `names` that a channel has, whatever its case and trimmings: `o_SEG_n`, `CS#`, `spi_clk`.
fn usual(header: &Header, names: &[impl AsRef<str>], widths: std::ops::RangeInclusive<usize>) -> Option<Vec<Line>> {
    let is_called = |signal: &Signal, wanted: &str, loosely: bool| {
        let name = signal.name.to_ascii_lowercase();
        let all = name.split(|any: char| !any.is_alphanumeric()).filter(|word| !word.is_empty());
        let words: Vec<&str> = all.filter(|word| !["o", "i", "n", "io", "out", "pin"].contains(word)).collect();
        words.concat() == wanted || (loosely && wanted.len() > 1 && words.contains(&wanted))
    };
    let attempts = [false, true].into_iter().flat_map(|loosely| names.iter().map(move |name| (name.as_ref(), loosely)));
    attempts
        .map(|(name, loosely)| header.find(|signal| is_called(signal, name, loosely)))
        .find(|lines| widths.contains(&lines.len()))
}

fn single(header: &Header, names: &[impl AsRef<str>]) -> Option<Line> {
    usual(header, names, 1..=1).map(|lines| lines[0])
}

/// `prefix0` or `prefix1`, and those that follow.
fn numbered(header: &Header, prefix: &str, widths: std::ops::RangeInclusive<usize>) -> Vec<Vec<Line>> {
    let each = (0..=MAX_LINES).map(|number| usual(header, &[format!("{prefix}{number}")], widths.clone()));
    each.enumerate()
        .skip_while(|(number, found)| *number == 0 && found.is_none())
        .map_while(|(_, found)| found)
        .collect()
}

pub(super) fn segments(capture: &Capture, header: &Header) -> Result<Vec<[Option<Line>; 8]>, Remark> {
    let set = |lines: &[Option<Line>]| std::array::from_fn(|bit| lines.get(bit).copied().flatten());
    let probed = |lines: Vec<Line>| lines.into_iter().map(Some).collect::<Vec<_>>();
    let named =
        |name: &String| if name == "-" { Ok(vec![None]) } else { header.named(name, Role::Segment).map(probed) };
    let mut items: Vec<Vec<Option<Line>>> =
        header.spelt_out(&capture.segments).iter().map(named).collect::<Result<_, _>>()?;
    if items.is_empty() {
        let lettered =
            |prefix: &&str| "abcdefg".chars().map(|letter| single(header, &[format!("{prefix}{letter}")])).collect();
        let counted = || Some(numbered(header, "seg", 1..=1).concat()).filter(|lines| matches!(lines.len(), 7 | 8));
        let one: Option<Vec<Line>> = SEGMENT_PREFIXES
            .iter()
            .find_map(lettered)
            .or_else(|| usual(header, SEGMENT_VECTORS, 7..=8))
            .or_else(counted);
        let with_point = |lines: Vec<Line>| [probed(lines), vec![single(header, POINTS)]].concat();
        let several =
            || ["hex", "seg"].iter().flat_map(|prefix| numbered(header, prefix, 7..=8)).rev().map(probed).collect();
        return Ok(one.map_or_else(several, |lines| vec![with_point(lines)]).iter().map(|lines| set(lines)).collect());
    }
    let count = items.concat().len();
    if count > 8 && !items.iter().all(|item| matches!(item.len(), 7 | 8)) {
        let size = [8, 7].into_iter().find(|size| count % size == 0).ok_or_else(|| {
            Remark::of(Finding::SegmentCount(count)).with_hint(words!(
                "name seven or eight for each digit; seg[6:0] is part of a vector",
                "每一位请指定七根或八根；用 seg[6:0] 可以只取向量的一部分"
            ))
        })?;
        let is_one_vector = items.len() == 1;
        items = items.concat().chunks(size).map(<[_]>::to_vec).collect();
        if is_one_vector {
            items.reverse();
        }
    }
    Ok(if count <= 8 { vec![set(&items.concat())] } else { items.iter().map(|lines| set(lines)).collect() })
}

pub(super) fn digits(capture: &Capture, header: &Header, segments: &[[Option<Line>; 8]]) -> Result<Vec<Line>, Remark> {
    let mut lines = Vec::new();
    for name in &header.spelt_out(&capture.digits) {
        let mut named = header.named(name, Role::Select)?;
        if !is_ascending(name) {
            named.reverse();
        }
        lines.extend(named);
    }
    let is_free = |lines: &Vec<Line>| !lines.is_empty() && lines.iter().all(|line| !segments[0].contains(&Some(*line)));
    if !lines.is_empty() && (segments.len() > 1 || !is_free(&lines)) {
        return Err(Remark::of(Finding::MisplacedSelects).with_remedy(Remedy::NameOneSetOfSegments));
    }
    if lines.is_empty() && segments.len() == 1 {
        let ordered =
            |lines: Vec<Line>, forwards: bool| if forwards { lines } else { lines.into_iter().rev().collect() };
        let scalars = DIGIT_PREFIXES
            .iter()
            .map(|&(prefix, forwards)| ordered(numbered(header, prefix, 1..=1).concat(), forwards));
        let vectors = DIGIT_VECTORS.iter().filter_map(|name| Some(ordered(usual(header, &[name], 2..=32)?, false)));
        lines = scalars.chain(vectors).find(is_free).unwrap_or_default();
    }
    Ok(lines)
}

/// The chip that the user names or implies, or else the one that the names of the pins point to.
pub(super) fn bus(capture: &Capture, header: &Header) -> Option<Bus> {
    if capture.bus.is_some() {
        return capture.bus;
    }
    if capture.chips.is_some() {
        return Some(Bus::Max7219);
    }
    let is_there = |pin: &Names| given_channel(capture, pin).is_some() || single(header, pin).is_some();
    let telling = Bus::all().map(Bus::model).filter(|model| !model.telltales.is_empty());
    let possible = telling.filter(|model| model.telltales.iter().chain(model.pins).all(is_there));
    // A TM1638's pins include a TM1637's, so the chip that accounts for the most names wins.
    possible.min_by_key(|model| Reverse(model.telltales.len() + model.pins.len())).map(|model| model.bus)
}

/// The channel that the user gives for a pin.
fn given_channel(capture: &Capture, pin: Names) -> Option<&str> {
    let (_, channel) = capture.pins.iter().find(|(given, _)| is_pin_called(pin, given))?;
    Some(channel)
}

pub(super) fn is_pin_called(pin: Names, given: &str) -> bool {
    pin.iter().any(|name| name.eq_ignore_ascii_case(given))
}

/// The line of each of a chip's pins.
pub(super) fn pin_lines(model: &Model, capture: &Capture, header: &Header) -> Result<Vec<Line>, Remark> {
    for (given, _) in &capture.pins {
        if !model.pins.iter().any(|pin| is_pin_called(pin, given)) {
            let bus = model.bus;
            let text = words!("a {bus} has no pin `{given}`", "{bus} 没有名为 `{given}` 的引脚");
            return Err(Remark::new("no-such-pin", text).with_remedy(Remedy::RenamePins(model.pin_names())));
        }
    }
    let mut lines = Vec::new();
    for pin in model.pins {
        let found = match given_channel(capture, pin) {
            Some(channel) => header.named(channel, Role::Pin)?,
            None => Vec::from_iter(single(header, pin)),
        };
        let [line] = found[..] else {
            let name = pin[0];
            let listing = header.listing();
            let text = words!(
                "no single line was found for the pin {name}; {}",
                "无法确定引脚 {name} 是哪一根线；{}",
                listing
            );
            return Err(Remark::new("pin-not-found", text).with_remedy(Remedy::NamePins(model.pin_names())));
        };
        lines.push(line);
    }
    Ok(lines)
}
