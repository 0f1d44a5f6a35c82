//! The tables that sigrok and Saleae Logic export, also after a spreadsheet has saved them.

use std::ops::Range;

use super::{
    FORMATS,
    pieces::{Pieces, is_line_end},
    quantity,
};
use crate::capture::{
    Levels, Remark,
    remark::Rate,
    session::{Session, Stop},
    signals::{Header, Signal},
};

const LONGEST_PREAMBLE: usize = 1000;

/// What stands above the first row of numbers.
#[derive(Default)]
struct Preamble {
    sample_rate: Option<f64>,
    /// From sigrok's comment, which has the names when the headings only say `logic`.
    channels: Vec<String>,
    headings: Vec<u8>,
}

/// How the time of a row is found.
struct Clock {
    rate: Rate,
    /// Ticks for each unit of the first column. Without one, rows are ticks.
    scale: Option<f64>,
    origin: f64,
}

pub(super) fn read(mut lines: Pieces, session: &mut Session) -> Result<(), Stop> {
    let (preamble, separator) = preamble(&mut lines)?;
    let (mut row, mut headings) = (Vec::new(), Vec::new());
    split(lines.piece(), separator, &mut row);
    split(&preamble.headings, separator, &mut headings);
    let columns = row.len();
    let heading = |span: &Range<usize>| tidied(&preamble.headings[span.clone()]);
    let headings: Vec<String> = headings.iter().filter(|_| headings.len() == columns).map(heading).collect();
    let first = number(&lines.piece()[row[0].clone()]).unwrap_or_default();
    let clock = clock(&preamble, &headings, columns, first, session)?;
    let skipped = usize::from(clock.scale.is_some());
    let name = |column: usize| {
        let own = headings.get(column).filter(|heading| *heading != "logic");
        own.or(preamble.channels.get(column - skipped)).cloned().unwrap_or_else(|| format!("D{}", column - skipped))
    };
    let signals = (skipped..columns).map(|column| Signal::new(&name(column), 1, column)).collect();
    let wanted = session.begin(Header { signals, rate: clock.rate })?;
    let (mut count, mut before) = (0, 0);
    loop {
        let line = lines.piece();
        split(line, separator, &mut row);
        if !row.is_empty() && !is_comment(line) {
            if row.len() != columns {
                let problem = format!("this row has {} columns, and the first has {columns}", row.len());
                return Err(lines.fault(Remark::new(problem).with_hint(FORMATS), 0..line.len()));
            }
            let time = clock.scale.map_or(Some(count), |scale| {
                Some((number(&line[row[0].clone()])? - clock.origin) * scale)
                    .filter(|&ticks| ticks > -0.5)
                    .map(|ticks| ticks.round() as u64)
            });
            let out_of_order = || {
                Remark::new("this is not a time at or after the row before")
                    .with_hint("keep the rows in order, with all their decimals")
            };
            before = time.filter(|&time| time >= before).ok_or_else(|| lines.fault(out_of_order(), row[0].clone()))?;
            let mut levels = Levels::default();
            for (place, span) in wanted.iter().map(|line| &row[skipped + line.signal]).enumerate() {
                match level(&line[span.clone()]) {
                    Some(true) => levels.high |= 1 << place,
                    Some(false) => levels.low |= 1 << place,
                    None => {
                        return Err(lines.fault(
                            Remark::new("this is not 0 or 1")
                                .with_hint("export the digital channels only, one a column"),
                            span.clone(),
                        ));
                    }
                }
            }
            session.levels(before, levels)?;
            count += 1;
            clock.scale.map_or_else(|| session.levels(count, levels), |_| Ok(()))?;
        }
        if !lines.advance(is_line_end)? {
            return Ok(());
        }
    }
}

/// Leaves `lines` at the first row of numbers, and returns what separates them too.
fn preamble(lines: &mut Pieces) -> Result<(Preamble, u8), Stop> {
    let (mut preamble, mut row) = (Preamble::default(), Vec::new());
    for _ in 0..LONGEST_PREAMBLE {
        if !lines.advance(is_line_end)? {
            break;
        }
        let (line, text) = (lines.piece(), tidied(lines.piece()));
        let separator = [b';', b'\t'].into_iter().find(|separator| line.contains(separator)).unwrap_or(b',');
        split(line, separator, &mut row);
        let after =
            |label: &str| text.to_ascii_lowercase().find(label).and_then(|at| Some(text[at..].split_once(':')?.1));
        if let Some((rate, _)) = after("samplerate").and_then(|rest| quantity(rest, "Hz")) {
            preamble.sample_rate = Some(rate);
        } else if is_comment(line) {
            let names = after("channels (").map(|list| list.split([',', ';', '\t']).map(|name| name.trim().to_owned()));
            preamble.channels.extend(names.into_iter().flatten().filter(|name| !name.is_empty()));
        } else if row.len() > 1
            && row[1..].iter().all(|span| level(&line[span.clone()]).is_some())
            && !is_counting(line, &row)
        {
            if number(&line[row[0].clone()]).is_some() {
                return Ok((preamble, separator));
            }
            if line[row[0].clone()].first().is_some_and(u8::is_ascii_digit) {
                return Err(lines.fault(
                    Remark::new("this is not a time in seconds")
                        .with_hint("export again, with ISO 8601 time stamps off"),
                    row[0].clone(),
                ));
            }
            preamble.headings = line.to_vec();
        } else if row.len() > 1
            && row.iter().all(|span| number(&line[span.clone()]).is_some())
            && !preamble.headings.is_empty()
        {
            return Ok((preamble, separator));
        } else if row.len() > 1 {
            preamble.headings = line.to_vec();
        }
    }
    Err(Remark::new("this is not a capture: it has neither VCD commands nor rows of 0 and 1").with_hint(FORMATS).into())
}

/// Whether a row could be the headings `Time,0,1`.
fn is_counting(line: &[u8], row: &[Range<usize>]) -> bool {
    line[row[0].clone()].first().is_some_and(u8::is_ascii_alphabetic)
}

fn clock(
    preamble: &Preamble,
    headings: &[String],
    columns: usize,
    first: f64,
    session: &mut Session,
) -> Result<Clock, Stop> {
    let heading = headings
        .first()
        .map(|heading| heading.to_ascii_lowercase().replace([' ', '[', ']', '(', ')'], ""))
        .unwrap_or_default();
    let is_unlabelled_time = headings.is_empty()
        && columns != preamble.channels.len()
        && (!preamble.channels.is_empty() || preamble.sample_rate.is_none());
    let unit = heading.strip_prefix("time").or(heading.strip_suffix("seconds")).or(is_unlabelled_time.then_some(""));
    let by_row = |scale, session: &mut Session| {
        let assumed = Remark::warning("the file gives no sample rate, so it is taken to be 1 MHz");
        preamble.sample_rate.map_or_else(|| session.remark(assumed), |_| Ok(()))?;
        Ok(Clock { rate: Rate(preamble.sample_rate.unwrap_or(1e6)), scale, origin: first.min(0.0) })
    };
    let per_second = match (unit, preamble.sample_rate) {
        (None, _) => return by_row(heading.starts_with("sample").then_some(1.0), session),
        (Some("ms" | "milli"), _) => 1e3,
        (Some("us" | "µs" | "micro"), _) => 1e6,
        (Some("ns" | "nano"), _) => 1e9,
        (Some("ps" | "pico"), _) => 1e12,
        // sigrok counts in the largest unit that is no longer than a sample.
        (Some(""), Some(rate)) => (0..6).map(|power| 1000f64.powi(power)).find(|&unit| unit >= rate).unwrap_or(1e15),
        (Some(_), _) => 1.0,
    };
    // Some versions of sigrok round a sample's length down to that unit, and count from one sample.
    let rounded = preamble.sample_rate.filter(|rate| first > 0.0 && first == (per_second / rate).floor());
    Ok(match rounded {
        Some(rate) => Clock { rate: Rate(rate), scale: Some(1.0 / first), origin: first },
        None => {
            Clock { rate: Rate(per_second.max(1e9)), scale: Some((1e9 / per_second).max(1.0)), origin: first.min(0.0) }
        }
    })
}

fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b';' | b'#', ..] | [b'"', b';' | b'#', ..])
}

/// The fields of a row, without quotes, spaces, or the empty ones that a spreadsheet adds at the end.
fn split(line: &[u8], separator: u8, fields: &mut Vec<Range<usize>>) {
    let is_trimming = |byte: u8| matches!(byte, b' ' | b'"' | b'\x1A');
    let (mut start, mut quoted) = (0, false);
    fields.clear();
    for (at, &byte) in line.iter().chain(&[separator]).enumerate() {
        quoted ^= byte == b'"';
        if byte == separator && (!quoted || at == line.len()) {
            let first = (start..at).find(|&at| !is_trimming(line[at])).unwrap_or(at);
            fields.push(first..(first..at).rfind(|&at| !is_trimming(line[at])).map_or(first, |last| last + 1));
            start = at + 1;
        }
    }
    while fields.pop_if(|field| Range::is_empty(field)).is_some() {}
}

fn tidied(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(['\u{A0}', '\u{3000}'], " ").replace('"', "").trim().to_owned()
}

#[inline]
fn level(field: &[u8]) -> Option<bool> {
    match field {
        [digit @ (b'0' | b'1')] => Some(*digit == b'1'),
        _ => number(field).filter(|&value| value == 0.0 || value == 1.0).map(|value| value == 1.0),
    }
}

fn number(field: &[u8]) -> Option<f64> {
    let plain = || std::str::from_utf8(field).ok()?.parse().ok();
    let retyped = || tidied(field).replace(',', ".").replace(['−', '–'], "-").parse().ok();
    plain().or_else(retyped).filter(|value: &f64| value.is_finite())
}
