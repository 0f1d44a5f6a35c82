//! Finding the display among lines with no names, from one known reading.
//!
//! 1. [`groups`] finds sets of lines that take turns. Each, with a polarity and a kind of scan, is a hypothesis.
//! 2. [`survey`] leaves out the other lines that have nothing to do with that scan.
//! 3. [`views`] runs the scan, which gives a pattern of lines for each digit over time.
//! 4. [`assign`] finds which line is which segment, so that the patterns are the known reading, and then digits.
//! 5. [`order`] finds which digit stands where.
//!
//! The hypothesis under which the patterns are digits for the most time is the display.

mod assign;
mod flashes;
mod groups;
mod order;
mod survey;
mod views;

use assign::{Assignment, SCORE_TOLERANCE};
pub(super) use groups::taking_turns;
use views::Views;

use super::{
    dimming,
    drive::{Matrix, Side},
    rig::{Rig, Scan, byte_of},
};
use crate::{
    Cell, Text, Wiring,
    capture::{bits::set_of, decoder::Setting, levels::Level, plan::Layout, remark::Remark, remedy::Remedy},
    words::words,
};

/// What a hypothesis loses from its score for each digit that the first reading lacks, and for not being scanned. It is
/// small, so that it only decides between hypotheses that are otherwise about equal.
const ODDNESS_PENALTY: f64 = 0.01;

/// A way in which the lines may be a display.
#[derive(Clone, Copy)]
struct Hypothesis {
    /// Every line that is not scanned is taken for a data line.
    matrix: Matrix,
    scan: Scan,
}

/// A hypothesis under which the first reading appears, and the evidence for it.
struct Found {
    rig: Rig,
    assignment: Assignment,
    /// How many more digits it has than the first reading.
    spare_digits: usize,
    is_order_sure: bool,
}

pub(super) fn rig(shown: &[Cell], setting: &Setting, remarks: &mut Vec<Remark>) -> Result<Rig, Remark> {
    let mut best: Option<Found> = None;
    for hypothesis in hypotheses(shown.len(), setting) {
        let Some(found) = test(hypothesis, shown, setting) else { continue };
        if best.as_ref().is_none_or(|best| found.score() > best.score() + SCORE_TOLERANCE) {
            best = Some(found);
        }
    }
    let best = best.ok_or_else(|| not_found(shown, setting))?;
    remarks.extend(best.doubts());
    Ok(dimming::allow_for(best.rig, setting))
}

/// Those that could show a reading of `width` digits. Of two that do equally well, the earlier is taken.
fn hypotheses(width: usize, setting: &Setting) -> Vec<Hypothesis> {
    let all = set_of(0..setting.plan.lines.len());
    let mut hypotheses = Vec::new();
    for scanned_level in Level::BOTH {
        let mut groups = groups::taking_turns(Side { lines: all, active: scanned_level }, setting.spans);
        // A single digit may have no scanned lines. Their level then makes no difference, so one is tried.
        if width == 1 && scanned_level == Level::High {
            groups.push(0);
        }
        for data_level in Level::BOTH {
            for &group in &groups {
                let scanned = Side { lines: group, active: scanned_level };
                let data = Side { lines: all & !group, active: data_level };
                for scan in possible_scans(group.count_ones() as usize, width) {
                    hypotheses.push(Hypothesis { matrix: Matrix { scanned, data }, scan });
                }
            }
        }
    }
    hypotheses
}

fn possible_scans(scanned_lines: usize, width: usize) -> Vec<Scan> {
    if scanned_lines == 0 {
        return vec![Scan::None];
    }
    let mut scans = Vec::new();
    if scanned_lines >= width {
        scans.push(Scan::ByDigit);
    }
    // Seven segments, and perhaps a point.
    if matches!(scanned_lines, 7 | 8) {
        scans.push(Scan::BySegment);
    }
    scans
}

/// `None` if no choice of segments shows the first reading and then digits.
fn test(hypothesis: Hypothesis, shown: &[Cell], setting: &Setting) -> Option<Found> {
    let Hypothesis { matrix, scan } = hypothesis;
    let survey = survey::survey(matrix, setting.spans);
    let views = Views::of(&survey, scan, setting);

    let spare_digits = views.digits.len().checked_sub(shown.len())?;
    let padded = [&vec![Cell::DARK; spare_digits], shown].concat();
    let assignment = assign::best(&views, &padded)?;

    let cell = |&pattern| Cell::from_bits(byte_of(pattern, &assignment.segments));
    let seen: Vec<Cell> = assignment.first_patterns.iter().map(cell).collect();
    let selects = match scan {
        Scan::None => Vec::new(),
        _ => order::from_the_left(&seen, &padded).into_iter().map(|digit| views.digits[digit]).collect(),
    };
    let segment_side = if scan == Scan::BySegment { matrix.scanned } else { matrix.data };
    let digit_side = if scan == Scan::BySegment { matrix.data } else { matrix.scanned };
    let rig = Rig {
        layout: Layout { segments: vec![assignment.segments], digits: selects },
        wiring: Wiring::STANDARD,
        segments_active: segment_side.active,
        digits_active: digit_side.active,
        scan,
    };
    Some(Found { rig, assignment, spare_digits, is_order_sure: order::is_sure(&padded) })
}

impl Found {
    /// Other things being equal, the display is as wide as the reading, and scanned.
    fn score(&self) -> f64 {
        let for_spare_digits = ODDNESS_PENALTY * self.spare_digits as f64;
        let for_no_scan = if self.rig.scan == Scan::None { ODDNESS_PENALTY } else { 0.0 };
        self.assignment.score - for_spare_digits - for_no_scan
    }

    fn doubts(&self) -> Vec<Remark> {
        let mut doubts = Vec::new();
        if self.assignment.is_tied {
            let text = words!(
                "the capture has too few different digits to tell all the segments apart",
                "波形里出现的数字种类太少，无法分清所有的段"
            );
            let hint = words!("capture more readings", "请多采集一些读数");
            doubts.push(Remark::warning("segments-guessed", text).with_hint(hint));
        }
        if !self.is_order_sure {
            let text = words!(
                "the first reading has digits that are alike, so their order is a guess",
                "第一个读数里有几位是相同的，因此它们的顺序是猜测的"
            );
            doubts.push(Remark::warning("digit-order-guessed", text).with_remedy(Remedy::SettleDigitOrder));
        }
        doubts
    }
}

fn not_found(shown: &[Cell], setting: &Setting) -> Remark {
    let shown = Text(shown);
    let listing = setting.header.listing();
    let text = words!(
        "no choice of lines shows \"{shown}\" and then digits; {}",
        "无论怎样选线，都无法先显示“{shown}”再显示数字；{}",
        listing
    );
    Remark::new("first-reading-not-found", text).with_remedy(Remedy::CorrectFirstReading)
}
