//! The tables that sigrok and Saleae Logic export, also after a spreadsheet has saved them.

use std::ops::Range;

use super::{
    faults::{FORMATS, time_goes_backwards},
    pieces::{Pieces, is_line_end},
    quantity::quantity,
};
use crate::{
    capture::{
        levels::Levels,
        rate::Rate,
        remark::Remark,
        session::{Session, Stop},
        signals::{Header, Signal},
    },
    words::words,
};

const LONGEST_PREAMBLE: usize = 1000;

/// What stands above the first row of levels.
#[derive(Default)]
struct Preamble {
    sample_rate: Option<f64>,
    /// From sigrok's comment, which has the names when the headings only say `logic`.
    channels: Vec<String>,
    headings: Vec<String>,
    separator: u8,
}

/// How the time of a row is found.
struct Clock {
    rate: Rate,
    /// The column with the time, and the ticks in its unit. Without one, rows are ticks.
    column: Option<(usize, f64)>,
    origin: f64,
}

pub(super) fn read(mut lines: Pieces, session: &mut Session) -> Result<(), Stop> {
    let preamble = preamble(&mut lines)?;
    let mut row = Vec::new();
    split(lines.piece(), preamble.separator, &mut row);
    let first: Vec<Option<f64>> = row.iter().map(|span| number(&lines.piece()[span.clone()])).collect();
    let clock = clock(&preamble, &first, session)?;
    let is_used = |&column: &usize| {
        first[column].is_some() || preamble.headings.get(column).is_some_and(|heading| !heading.is_empty())
    };
    let columns: Vec<usize> = (0..first.len())
        .filter(|&column| clock.column.is_none_or(|(time, _)| time != column))
        .filter(is_used)
        .collect();
    let signal = |(index, &column): (usize, &usize)| {
        let own = preamble.headings.get(column).filter(|heading| *heading != "logic");
        Signal::new(&own.or(preamble.channels.get(index)).cloned().unwrap_or_else(|| format!("D{index}")), 1, column)
    };
    let wanted =
        session.begin(Header { signals: columns.iter().enumerate().map(signal).collect(), rate: clock.rate })?;
    let mut count = 0;
    let mut time = 0;
    loop {
        let line = lines.piece();
        split(line, preamble.separator, &mut row);
        if !row.iter().all(Range::is_empty) && !is_comment(line) {
            if row.len() != first.len() {
                return Err(lines.fault(uneven_row(row.len(), first.len()), 0..line.len()));
            }
            time = match clock.column {
                None => count,
                Some((column, scale)) => {
                    let field = row[column].clone();
                    match number(&line[field.clone()]).map(|value| ((value - clock.origin) * scale).round()) {
                        None => return Err(lines.fault(not_a_time(), field)),
                        Some(ticks) if ticks < time as f64 => return Err(lines.fault(out_of_order(), field)),
                        Some(ticks) => (ticks as u64).max(time),
                    }
                }
            };
            let mut levels = Levels::default();
            for (place, span) in wanted.iter().map(|line| &row[columns[line.signal]]).enumerate() {
                match level(&line[span.clone()]) {
                    Some(true) => levels.high |= 1 << place,
                    Some(false) => levels.low |= 1 << place,
                    None if session.relies_on(place) => return Err(lines.fault(not_a_level(), span.clone())),
                    None => levels.unknown |= 1 << place,
                }
            }
            session.levels(time, levels)?;
            count += 1;
            clock.column.map_or_else(|| session.levels(count, levels), |_| Ok(()))?;
        }
        if !lines.advance(is_line_end)? {
            return Ok(());
        }
    }
}

fn uneven_row(columns: usize, expected: usize) -> Remark {
    let text = words!(
        "this row has {columns} columns, and the first has {expected}",
        "这一行有 {columns} 列，而第一行有 {expected} 列"
    );
    Remark::new("bad-csv", text).with_hint(FORMATS)
}

fn not_a_time() -> Remark {
    Remark::new("bad-csv", words!("this time is not a plain number", "这个时间不是单纯的数字")).with_hint(words!(
        "export seconds, with no units, grouping or dates",
        "请以秒导出，不要带单位、千位分隔符或日期"
    ))
}

fn out_of_order() -> Remark {
    time_goes_backwards()
        .with_hint(words!("keep the rows in order, and the times as exported", "请保持导出时的行序，也不要改动时间"))
}

fn not_a_level() -> Remark {
    Remark::new("bad-csv", words!("this is not 0 or 1", "这不是 0 或 1"))
        .with_hint(words!("export the digital channels only, one a column", "请只导出数字通道，每个通道一列"))
}

/// Leaves `lines` at the first row that is mostly levels.
fn preamble(lines: &mut Pieces) -> Result<Preamble, Stop> {
    let mut preamble = Preamble::default();
    let mut row = Vec::new();
    for _ in 0..LONGEST_PREAMBLE {
        if !lines.advance(is_line_end)? {
            break;
        }
        let line = lines.piece();
        let text = tidied(line);
        preamble.separator = [b';', b'\t'].into_iter().find(|separator| line.contains(separator)).unwrap_or(b',');
        split(line, preamble.separator, &mut row);
        let fields = || row.iter().map(|span| &line[span.clone()]).filter(|field| !field.is_empty());
        let after =
            |label: &str| text.to_ascii_lowercase().find(label).and_then(|at| Some(text[at..].split_once(':')?.1));
        // Channels may be called 0 and 1.
        let may_be_headings = preamble.headings.is_empty() && line.first().is_some_and(u8::is_ascii_alphabetic);
        if let Some(rate) = after("samplerate").and_then(|rest| quantity(rest, "Hz")) {
            preamble.sample_rate = Some(rate.numerator);
        } else if is_comment(line) {
            let names = after("channels (").map(|list| list.split([',', ';', '\t']).map(|name| name.trim().to_owned()));
            preamble.channels.extend(names.into_iter().flatten().filter(|name| !name.is_empty()));
        } else if row.len() > 1 && 2 * fields().filter_map(level).count() > fields().count() && !may_be_headings {
            preamble.headings.truncate(if 2 * preamble.headings.len() > fields().count() { row.len() } else { 0 });
            return Ok(preamble);
        } else if fields().count() > preamble.headings.iter().filter(|heading| !heading.is_empty()).count().max(1) {
            // A title above the headings and a row of units below them have no more fields than they do.
            preamble.headings = row.iter().map(|span| tidied(&line[span.clone()])).collect();
        }
    }
    let text = words!(
        "this is not a capture: it has neither VCD commands nor rows of 0 and 1",
        "这不是波形文件：里面既没有 VCD 命令，也没有成行的 0 和 1"
    );
    Err(Remark::new("not-a-capture", text).with_hint(FORMATS).into())
}

fn clock(preamble: &Preamble, first_row: &[Option<f64>], session: &mut Session) -> Result<Clock, Stop> {
    let unit_of = |(column, heading): (usize, &String)| {
        let heading = heading.to_ascii_lowercase().replace([' ', '[', ']', '(', ')', '_'], "");
        let unit =
            heading.strip_prefix("time").filter(|unit| !unit.starts_with('r')).or(heading.strip_suffix("seconds"));
        Some((column, unit.or(heading.starts_with("sample").then_some("samples"))?.to_owned()))
    };
    let Preamble { sample_rate, channels, headings, .. } = preamble;
    let is_unlabelled =
        headings.is_empty() && first_row.len() != channels.len() && (!channels.is_empty() || sample_rate.is_none());
    let (column, unit) = headings.iter().enumerate().find_map(unit_of).or(is_unlabelled.then(Default::default)).unzip();
    let first = column.and_then(|column| *first_row.get(column)?).unwrap_or_default();
    let clock = |rate, scale, origin| Clock { rate: Rate(rate), column: column.map(|column| (column, scale)), origin };
    let per_second = match (unit.as_deref(), sample_rate) {
        (None | Some("samples"), _) => {
            if sample_rate.is_none() {
                let text = words!(
                    "the file gives no time or sample rate, so it is taken to be 1 MHz",
                    "文件里没有时间，也没有采样率，按 1 MHz 处理"
                );
                session.remark(Remark::warning("rate-assumed", text))?;
            }
            return Ok(clock(sample_rate.unwrap_or(1e6), 1.0, first.min(0.0)));
        }
        (Some("ms" | "milli"), _) => 1e3,
        (Some("us" | "µs" | "micro"), _) => 1e6,
        (Some("ns" | "nano"), _) => 1e9,
        (Some("ps" | "pico"), _) => 1e12,
        // sigrok counts in the largest unit that is no longer than a sample.
        (Some(""), Some(rate)) => (0..6).map(|power| 1000f64.powi(power)).find(|unit| unit >= rate).unwrap_or(1e15),
        (Some(_), _) => 1.0,
    };
    // Some versions of sigrok round a sample's length down to that unit, and count from one sample.
    Ok(match sample_rate.filter(|rate| first > 0.0 && first == (per_second / rate).floor()) {
        Some(rate) => clock(rate, 1.0 / first, first),
        None => clock(per_second.max(1e9), (1e9 / per_second).max(1.0), first.min(0.0)),
    })
}

fn is_comment(line: &[u8]) -> bool {
    // A spreadsheet's errors, such as #VALUE!, are no comments.
    matches!(line.strip_prefix(b"\"").unwrap_or(line), [b';', ..] | [b'#'] | [b'#', b' ' | b'#', ..])
}

/// The fields of a row, without their quotes and spaces.
fn split(line: &[u8], separator: u8, fields: &mut Vec<Range<usize>>) {
    let is_trimming = |byte: u8| matches!(byte, b' ' | b'"' | b'\x1A');
    let mut start = 0;
    let mut quoted = false;
    fields.clear();
    for (at, &byte) in line.iter().chain(&[separator]).enumerate() {
        quoted ^= byte == b'"';
        if byte == separator && (!quoted || at == line.len()) {
            let first = (start..at).find(|&at| !is_trimming(line[at])).unwrap_or(at);
            fields.push(first..(first..at).rfind(|&at| !is_trimming(line[at])).map_or(first, |last| last + 1));
            start = at + 1;
        }
    }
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
