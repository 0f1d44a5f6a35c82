//! Finding the display among lines with no names, from one known reading.
//!
//! Selects are lines that take turns. With each such group, the scan gives a pattern of the other lines for each turn.
//! The group and the choice of segments under which those are the known reading, and then digits, are the display's.

use std::collections::BTreeMap;

use super::{
    Lines, Rig, Scan,
    assign::{Assignment, assign, project},
    guess,
    scanner::{Image, Scanner},
    selects::groups,
    visits::{Pace, Strays, each_visit, quantile},
};
use crate::{
    Cell, Text, Wiring,
    capture::{Remark, Span, bits, mask_of, pins::Layout, session::Setting},
};

const MOST_PATTERNS: usize = 256;
/// A display may flash something at power-up, before the reading that the user saw first.
const FIRST_FRAMES: usize = 3;

/// The pattern on each digit, and how long it stayed.
type Frame = (Vec<u64>, u64);

struct Found {
    rig: Rig,
    score: f64,
    doubts: Vec<Remark>,
}

pub(super) fn rig(shown: &[Cell], setting: &Setting, remarks: &mut Vec<Remark>) -> Result<Rig, Remark> {
    let all = mask_of(0..setting.plan.lines.len());
    let mut found = Vec::new();
    for (selects_high, data_high) in [(true, true), (true, false), (false, true), (false, false)] {
        for selects in
            groups(setting.spans, all, selects_high).into_iter().chain((shown.len() == 1 && selects_high).then_some(0))
        {
            let lines = Lines { selects, selects_high, data: all & !selects, data_high };
            let scans: &[Scan] = if selects == 0 { &[Scan::None] } else { &[Scan::ByDigit, Scan::BySegment] };
            let fits = |scan: &&Scan| match scan {
                Scan::ByDigit => selects.count_ones() as usize >= shown.len(),
                Scan::BySegment => matches!(selects.count_ones(), 7 | 8),
                _ => true,
            };
            found.extend(scans.iter().filter(fits).filter_map(|&scan| attempt(lines, scan, shown, setting)));
        }
    }
    let Some(best) = found.into_iter().reduce(|best, next| if next.score > best.score + 1e-9 { next } else { best })
    else {
        let (shown, listing) = (Text(shown), setting.header.listing());
        let hint = "give the very first reading, with its point and a space for each dark digit; \
            for a driver chip, give --bus and --pins";
        return Err(
            Remark::new(format!("no choice of lines shows \"{shown}\" and then digits; {listing}")).with_hint(hint)
        );
    };
    remarks.extend(best.doubts);
    Ok(guess::with_dimming(best.rig, setting))
}

/// The lines of a single digit that often change along with others, as its point would and a stranger would not.
fn companions(images: &[(Image, u64)]) -> u64 {
    let usual = quantile(images.iter().map(|(_, time)| *time), 0.9).unwrap_or_default();
    let lasting: Vec<u64> = images.iter().filter(|(_, time)| *time >= usual / 50).map(|(image, _)| image[0]).collect();
    let changes =
        |line: usize| lasting.windows(2).map(|pair| pair[0] ^ pair[1]).filter(move |changed| changed >> line & 1 == 1);
    mask_of(
        (0..64).filter(|&line| {
            3 * changes(line).filter(|changed| changed.count_ones() > 1).count() > changes(line).count()
        }),
    )
}

/// The data lines that mostly do the same in one scan as in the one before, and the selects in the order of their turns.
fn survey(lines: Lines, spans: &[Span]) -> (u64, Vec<usize>) {
    if lines.selects == 0 {
        let changes = |line: usize| {
            spans.windows(2).filter(|pair| (pair[0].levels.high ^ pair[1].levels.high) >> line & 1 == 1).count()
        };
        let mut counts: Vec<usize> = bits(lines.data).map(changes).collect();
        counts.sort_unstable_by(|a, b| b.cmp(a));
        // Even the busiest segment changes only a few times as often as the quietest.
        let most = counts.get(5).map_or(usize::MAX, |sixth| 8 * sixth + 8);
        return (mask_of(bits(lines.data).filter(|&line| changes(line) <= most)), Vec::new());
    }
    let drives = lines.drives(spans);
    let (mut strays, mut visits) = (Strays::new(Pace::of(&drives).dwell), Vec::new());
    // For each visit, the percentage of it for which each line was active.
    each_visit(&drives, |visit| {
        if !strays.includes(visit) && visit.key.is_power_of_two() && visit.on > 0 {
            visits.push((
                visit.key.trailing_zeros() as usize,
                visit.lit.map(|lit| (100.0 * lit as f64 / visit.on as f64) as u8),
            ));
        }
    });
    let levels = |line: usize| visits.iter().map(move |(_, levels)| u64::from(levels[line]));
    let extremes = |line: usize| quantile(levels(line), 0.01).zip(quantile(levels(line), 0.99));
    // The display may be dimmed, so what "lit" is comes from the lines that are lit only sometimes.
    let brightest =
        bits(lines.data).filter_map(extremes).filter(|&(low, high)| high > 2 * low + 2).map(|(_, high)| high);
    let full = quantile(brightest, 0.5).unwrap_or(100);
    let is_steady = |&line: &usize| {
        let mut last = [None; 64];
        let is_odd = |(select, levels): &&(usize, [u8; 64])| {
            let (level, is_lit) = (10 * u64::from(levels[line]) / full, 2 * u64::from(levels[line]) > full);
            last[*select].replace(is_lit) == Some(!is_lit) || matches!(level, 3..7 | 15..)
        };
        visits.iter().filter(is_odd).count() <= visits.len() / 6
    };
    let mut turns: Vec<usize> = bits(lines.selects).collect();
    turns.sort_by_key(|&select| visits.iter().position(|(visited, _)| *visited == select));
    (mask_of(bits(lines.data).filter(is_steady)), turns)
}

/// Each steady image, and how long it stayed.
fn images(lines: Lines, setting: &Setting) -> Vec<(Image, u64)> {
    let (drives, mut starts) = (lines.drives(setting.spans), Vec::<(u64, Option<Image>)>::new());
    let mut scanner = Scanner::new(lines.selects.max(1), Pace::of(&drives), setting.header.rate);
    let mut sink =
        |time: u64, image: Option<&Image>| starts.extend((starts.len() < 4096).then(|| (time, image.copied())));
    if lines.selects == 0 {
        drives.iter().for_each(|drive| sink(drive.start, Some(&[drive.data; 64])));
    } else {
        drives.iter().for_each(|drive| scanner.push(drive, &mut sink));
        scanner.finish(&mut sink);
    }
    let ends = starts
        .iter()
        .skip(1)
        .map(|(start, _)| *start)
        .chain(drives.last().map(|last| last.end).filter(|_| starts.len() < 4096));
    starts.iter().zip(ends).filter_map(|((start, image), end)| Some(((*image)?, end.saturating_sub(*start)))).collect()
}

fn attempt(mut lines: Lines, scan: Scan, shown: &[Cell], setting: &Setting) -> Option<Found> {
    let turns;
    (lines.data, turns) = survey(lines, setting.spans);
    let images = images(lines, setting);
    // A line that follows the scan is lit with some selects and not with others.
    let follows = |image: &Image| {
        let visited =
            || bits(lines.selects).map(|select| image[select]).filter(|&lit| lit != 0 || scan != Scan::BySegment);
        visited().fold(0, |any, lit| any | lit) & !visited().fold(!0, |all, lit| all & lit)
    };
    let following = images.iter().fold(0, |lines, (image, _)| lines | follows(image));
    let (digits, segments, points): (Vec<usize>, u64, u64) = match scan {
        Scan::BySegment => (bits(following).collect(), lines.selects, lines.selects),
        Scan::ByDigit => (turns, lines.data, following),
        _ => (vec![0], lines.data, companions(&images)),
    };
    let pattern = |image: &Image, digit: usize| match scan {
        Scan::BySegment => mask_of(bits(lines.selects).filter(|&select| image[select] >> digit & 1 == 1)),
        _ => image[digit],
    };
    let frames: Vec<Frame> = images
        .iter()
        .map(|(image, time)| (digits.iter().map(|&digit| pattern(image, digit)).collect(), *time))
        .collect();
    let padded = [&vec![Cell::DARK; digits.len().checked_sub(shown.len())?], shown].concat();
    let (first, assignment) = best_assignment(&frames, segments, points, &padded)?;

    let cells: Vec<Cell> =
        first.iter().map(|&pattern| Cell::from_bits(project(pattern, &assignment.segments))).collect();
    let (order, is_sure) = digit_order(&cells, &padded);
    let layout = Layout {
        segments: vec![assignment.segments],
        digits: order.iter().map(|&at| digits[at]).filter(|_| scan != Scan::None).collect(),
    };
    let (segments_high, digits_high) = if scan == Scan::BySegment {
        (lines.selects_high, lines.data_high)
    } else {
        (lines.data_high, lines.selects_high)
    };
    let doubts = [
        (
            assignment.is_tied,
            "the capture has too few different digits to tell all the segments apart",
            "capture more readings",
        ),
        (
            !is_sure,
            "the first reading has digits that are alike, so their order is a guess",
            "start with a reading whose digits all differ, or correct --digits",
        ),
    ];
    let doubts = doubts
        .into_iter()
        .filter(|doubt| doubt.0)
        .map(|(_, text, hint)| Remark::warning(text).with_hint(hint))
        .collect();
    // Other things being equal, the display is as wide as the reading, and scanned.
    let score =
        assignment.score - 0.01 * (digits.len() - shown.len()) as f64 - if scan == Scan::None { 0.01 } else { 0.0 };
    Some(Found { rig: Rig { layout, wiring: Wiring::STANDARD, segments_high, digits_high, scan }, score, doubts })
}

fn best_assignment<'a>(
    frames: &'a [Frame],
    segments: u64,
    points: u64,
    shown: &[Cell],
) -> Option<(&'a [u64], Assignment)> {
    let usual = quantile(frames.iter().map(|(_, time)| *time), 0.9)?.max(1);
    let mut shares: BTreeMap<u64, f64> = BTreeMap::new();
    for (patterns, time) in frames {
        patterns.iter().for_each(|pattern| *shares.entry(*pattern).or_default() += (*time).clamp(1, usual) as f64);
    }
    let mut patterns: Vec<(u64, f64)> = shares.into_iter().collect();
    patterns.sort_by(|a, b| b.1.total_cmp(&a.1));
    patterns.truncate(MOST_PATTERNS);
    let total: f64 = patterns.iter().map(|(_, share)| share).sum();
    patterns.iter_mut().for_each(|(_, share)| *share /= total);
    let firsts =
        frames.iter().filter(|(patterns, time)| *time >= usual / 50 && patterns.iter().any(|&pattern| pattern != 0));
    let tried = firsts
        .take(FIRST_FRAMES)
        .filter_map(|(first, _)| Some((&first[..], assign(segments, points, first, shown, &patterns)?)));
    tried.reduce(|best, next| if next.1.score > best.1.score + 1e-9 { next } else { best })
}

/// For each place, which of `cells` stands there, and whether nothing else would do. Where digits are alike, the scan is
/// taken to sweep from one end to the other.
fn digit_order(cells: &[Cell], shown: &[Cell]) -> (Vec<usize>, bool) {
    let count = cells.len();
    let is_sure = (1..count).all(|place| !shown[..place].contains(&shown[place]));
    let mut sweeps = [1, count - 1].into_iter().flat_map(|step| {
        (0..count).map(move |first| (0..count).map(|place| (first + place * step) % count).collect::<Vec<_>>())
    });
    let mut free: Vec<usize> = (0..count).collect();
    let mut take = |cell: &Cell| Some(free.remove(free.iter().position(|&at| cells[at] == *cell)?));
    let fitting = sweeps.find(|order| order.iter().map(|&at| cells[at]).eq(shown.iter().copied()));
    (fitting.unwrap_or_else(|| shown.iter().filter_map(&mut take).collect()), is_sure)
}
