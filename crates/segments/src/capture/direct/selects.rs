//! Selects whose names say nothing, beside segments whose names do.

use super::{drive::Side, named, rig::Scan, trial, unlabelled::taking_turns};
use crate::{
    capture::{
        bits::{bits, set_of},
        decoder::Setting,
        levels::{Level, narrowed},
        plan::Layout,
        remark::Remark,
        remedy::Remedy,
    },
    words::{AND, Words, words},
};

/// Lines are the selects if the segments change this many times for each reading under them. A scan repeats itself.
const CHANGES_PER_READING: usize = 6;
/// Seconds. Digits that follow each other more slowly are seen one after the other.
const SLOWEST_TURN: f64 = 0.02;

/// The layout, with selects if it has none and other lines take turns with its segments.
pub(in crate::capture) fn with_found_selects(layout: &Layout, setting: &Setting, remarks: &mut Vec<Remark>) -> Layout {
    let Setting { header, plan, spans, .. } = setting;
    let others = set_of(plan.named..plan.lines.len());
    let slowest = header.rate.ticks(SLOWEST_TURN);
    let changes = narrowed(spans, layout.lines()).filter(|span| span.length() < slowest).count();
    if others == 0 || changes < CHANGES_PER_READING {
        return layout.clone();
    }
    let mut groups = Level::BOTH.map(|active| taking_turns(Side { lines: others, active }, spans)).concat();
    groups.sort_by_key(|group| std::cmp::Reverse(group.count_ones()));
    let with_selects = |group| {
        let mut digits: Vec<usize> = bits(group).collect();
        if digits.iter().all(|&line| plan.lines[line].signal == plan.lines[digits[0]].signal) {
            digits.reverse();
        }
        Layout { digits, ..layout.clone() }
    };
    let explains_the_changes = |layout: &Layout| {
        let rig = named::rig(layout, setting).ok().flatten().filter(|rig| rig.scan != Scan::None);
        rig.is_some_and(|rig| (1..=changes / CHANGES_PER_READING).contains(&trial::lit_readings(&rig, setting)))
    };
    let Some(found) = groups.into_iter().map(with_selects).find(explains_the_changes) else { return layout.clone() };
    let names = Words::list(found.digits.iter().map(|&line| header.label(plan.lines[line])), AND);
    let text = words!(
        "{} take turns, so they are read as the selects; that they stand in this order is a guess",
        "{} 轮流有效，因此按位选线读取；它们从左到右的顺序是猜测的",
        names
    );
    remarks.push(Remark::warning("selects-guessed", text).with_remedy(Remedy::NameSelects));
    found
}
