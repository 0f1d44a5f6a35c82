//! The polarities and the kind of scan, for lines whose roles are known.

use super::{
    Direct, Rig, Scan,
    visits::{Drive, quantile},
};
use crate::{
    Cell, Segment, Wiring,
    capture::{
        Reading, Remark, Span,
        pins::Layout,
        session::{Decoder, Setting},
        timeline::Timeline,
    },
};

const TRIAL_READINGS: usize = 300;
const TRIAL_CHANGES: usize = 10_000;
/// Seconds. A longer gap is a blink, and not dimming.
const LONGEST_GAP: f64 = 0.025;

/// The rig under which the selects take turns and the readings look most like numbers.
pub(super) fn rig(layout: &Layout, setting: &Setting) -> Result<Rig, Remark> {
    let (capture, width) = (setting.capture, layout.segments.len().max(layout.digits.len()));
    let wiring = capture.wiring.unwrap_or_default();
    if let Some(count) = wiring.digit_count().filter(|&count| count != width) {
        return Err(Remark::new(format!("the wiring is for {count} digits, and the lines for {width}"))
            .with_hint("list the lines from left to right in --digits, and leave digits= out of --wiring"));
    }
    let levels = |given: Option<bool>| given.map_or(vec![true, false], |high| vec![high]);
    let digit_levels = levels(capture.digits_high.or(layout.digits.is_empty().then_some(true)));
    let scans: &[Scan] = if layout.digits.len() > 1 { &[Scan::ByDigit, Scan::BySegment] } else { &[Scan::None] };
    // Inversion is the polarity of the segments, which is applied before the wiring.
    let (positive, mut rigs) = (Wiring { invert: false, ..wiring }, Vec::new());
    for (&scan, segments_high) in scans.iter().flat_map(|scan| {
        levels(capture.segments_high.or(wiring.invert.then_some(false))).into_iter().map(move |high| (scan, high))
    }) {
        let rig = |&digits_high| Rig { layout: layout.clone(), wiring: positive, segments_high, digits_high, scan };
        rigs.extend(
            digit_levels.iter().map(rig).map(|rig| (crowding(&rig, setting.spans), with_dimming(rig, setting))),
        );
    }
    let least =
        |scan: Scan| rigs.iter().filter(|(_, rig)| rig.scan == scan).map(|(crowding, _)| *crowding).fold(1.0, f64::min);
    let takes_turns = |(crowding, rig): &&(f64, Rig)| *crowding < 0.25 && *crowding <= least(rig.scan);
    let any_takes_turns = rigs.iter().any(|rig| takes_turns(&rig));
    let suspects =
        rigs.iter().filter(|rig| if any_takes_turns { takes_turns(rig) } else { rig.1.scan != Scan::BySegment });
    let scored = suspects.map(|(crowding, rig)| (plausibility(&trial(rig, setting)) - crowding, rig));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.map(|(_, rig)| rig.clone()).ok_or_else(|| Remark::new("no lines were named"))
}

/// The share of the time for which several selects are on. A long pause counts like one step of the scan.
fn crowding(rig: &Rig, spans: &[Span]) -> f64 {
    let lines = rig.lines();
    if lines.selects.count_ones() < 2 {
        return 0.0;
    }
    let drives = super::Lines { data: 0, ..lines }.drives(spans);
    let cap = quantile(drives.iter().map(Drive::length), 0.8).unwrap_or_default();
    let time = |selected: u32| {
        drives
            .iter()
            .filter(|drive| drive.key.count_ones() >= selected)
            .map(|drive| drive.length().min(cap) as f64)
            .sum::<f64>()
    };
    if time(1) > 0.0 { time(2) / time(1) } else { 1.0 }
}

/// Treats a display with at most one select as scanned if it keeps going dark and coming back the same.
pub(super) fn with_dimming(rig: Rig, setting: &Setting) -> Rig {
    if rig.scan != Scan::None || setting.capture.min_time == Some(0.0) {
        return rig;
    }
    let (drives, longest) = (
        rig.lines().drives(&setting.spans[..setting.spans.len().min(TRIAL_CHANGES)]),
        setting.header.rate.ticks(LONGEST_GAP),
    );
    let pulses = drives.split_inclusive(|drive| drive.key == 0).filter(|pulse| pulse.len() > 1);
    let main_pattern = |pulse: &[Drive]| {
        pulse.iter().filter(|drive| drive.key != 0).max_by_key(|drive| drive.length()).map(|drive| drive.data)
    };
    let pulses: Vec<_> =
        pulses.map(|pulse| (main_pattern(pulse), pulse[pulse.len() - 1].end - pulse[0].start)).collect();
    let repeats = pulses.windows(2).filter(|pair| pair[0].0 == pair[1].0 && pair[0].1 < longest).count();
    let scan = if rig.layout.digits.is_empty() { Scan::Dimmed } else { Scan::ByDigit };
    if repeats >= 8 && 2 * repeats > pulses.len() { Rig { scan, ..rig } } else { rig }
}

fn trial(rig: &Rig, setting: &Setting) -> Vec<Reading> {
    let (mut decoder, mut timeline) =
        (Direct::new(rig.clone(), setting), Timeline::new(setting.header.rate, setting.capture.min_time));
    let mut end = 0;
    for span in setting.spans {
        decoder.push(*span, &mut timeline);
        end = span.end;
        if timeline.ready.len() >= TRIAL_READINGS {
            return timeline.ready;
        }
    }
    decoder.finish(&mut timeline);
    timeline.finish(end);
    timeline.ready
}

/// From 0 to 1. Some patterns are each other's inverses: 1 and E, 0 and -, 8 and a dark digit.
fn plausibility(readings: &[Reading]) -> f64 {
    let worth = |cell: &Cell| {
        let glyph = match cell.character() {
            Some('8') => 0.75,
            Some('0'..='9') => 1.0,
            Some(' ') => 0.7,
            Some('A' | 'b' | 'C' | 'd' | 'E' | 'F' | '-') => 0.7,
            Some(letter) if letter.is_alphabetic() => 0.4,
            Some(_) => 0.2,
            None => 0.0,
        };
        glyph - if cell.has(Segment::Point) { 0.1 } else { 0.0 }
    };
    let cells = || readings.iter().flat_map(Reading::cells);
    cells().map(worth).sum::<f64>() / cells().count().max(1) as f64
}

/// Whether `shown` is among the first readings that are not dark.
pub(super) fn starts_with(rig: &Rig, shown: &[Cell], setting: &Setting) -> bool {
    let readings = trial(rig, setting);
    readings
        .iter()
        .map(|reading| trimmed(reading.cells()))
        .filter(|cells| !cells.is_empty())
        .take(2)
        .any(|cells| cells == trimmed(shown))
}

fn trimmed(cells: &[Cell]) -> &[Cell] {
    let is_lit = |cell: &Cell| *cell != Cell::DARK;
    cells.iter().position(is_lit).zip(cells.iter().rposition(is_lit)).map_or(&[], |(first, last)| &cells[first..=last])
}

/// A warning if the two selects never share a level, which is all that tells which is off.
pub(super) fn doubt(rig: &Rig, setting: &Setting) -> Option<Remark> {
    let selects = rig.lines().selects;
    let is_shared = |span: &Span| span.levels.high & selects == selects || span.levels.low & selects == selects;
    let is_known = setting.capture.digits_high.is_some() || setting.capture.shows.is_some();
    let is_floating = |span: &Span| (span.levels.high | span.levels.low) & selects != selects;
    let alternate = selects.count_ones() == 2
        && !setting.spans.iter().any(|span| is_shared(span) || (is_floating(span) && span.start > 0));
    (rig.scan == Scan::ByDigit && alternate && !is_known).then(|| {
        Remark::warning("the two selects only ever alternate, so the digits may be the wrong way round")
            .with_hint("say which level selects a digit, with --digits-active high or --digits-active low")
    })
}
