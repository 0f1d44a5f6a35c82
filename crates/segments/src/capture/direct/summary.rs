//! What is said about a scan once the capture has ended.

use super::{
    rig::{Rig, Scan},
    scan::{DARK, Measures, Overlap},
};
use crate::{
    Cell, Segment,
    capture::{bits::bits, rate::Rate, remark::Remark, remedy::Remedy},
    words::{AND, Words, words},
};

/// The percentage of a lit LED's brightness below which a ghost is not mentioned, since it would print as about 0.
const FAINTEST_GHOST: f64 = 0.1;

/// The percentage of a turn for which a late line is worth naming. Lines that only switch one by one overlap less.
const LATE: f64 = 2.0;
/// From this percentage on, its ghost is bright enough to spoil the reading for the eye.
const VERY_LATE: f64 = 30.0;

/// `labels` has the name of each line.
pub(super) fn summary(measures: &Measures, rig: &Rig, rate: Rate, labels: &[String]) -> Vec<Remark> {
    let remarks = [
        refresh(measures, rig, rate),
        ghosts(measures, rig),
        late_lines(measures, rate, labels),
        unsteadiness(measures, rate),
    ];
    remarks.into_iter().flatten().collect()
}

fn late_lines(measures: &Measures, rate: Rate, labels: &[String]) -> Option<Remark> {
    let late: Vec<Overlap> = measures.overlaps().filter(|overlap| overlap.percent >= LATE).collect();
    let worst = late.iter().max_by_key(|overlap| overlap.ticks)?;
    let names = Words::list(late.iter().map(|overlap| &labels[overlap.line]), AND);
    let time = rate.spelt(worst.ticks);
    let verb = if late.len() == 1 { "lets" } else { "let" };
    let text = words!(
        "{} {verb} go late, up to {time} into the next turn; the ghosts that this makes are left out",
        "{} 关断得太晚，最多延迟到下一位开始后 {time}；由此产生的鬼影已略去",
        names
    );
    let hint = words!(
        "wait that long after switching it off, or make its transistor turn off faster",
        "请在关断后等待这么久再切换，或者让它的三极管关断得更快"
    );
    let remark = Remark::new("late-select", text).with_hint(hint);
    Some(if worst.percent >= VERY_LATE { remark.into_warning() } else { remark })
}

fn refresh(measures: &Measures, rig: &Rig, rate: Rate) -> Option<Remark> {
    let hertz = measures.scans_a_second(rate)?;
    let scanned = rig.matrix().scanned.lines;
    let text = if rig.scan == Scan::BySegment {
        let duty = measures.duty(bits(scanned).max_by_key(|&line| measures.time_active(line))?);
        words!(
            "scanned by segment at {hertz:.1} Hz; an LED is lit {duty:.1}% of the time",
            "按段扫描，刷新率 {hertz:.1} Hz；每个 LED 有 {duty:.1}% 的时间点亮"
        )
    } else if scanned.count_ones() < 2 {
        words!("pulsed at {hertz:.1} Hz; the pulses are read as one", "以 {hertz:.1} Hz 的脉冲调光；这些脉冲按常亮读取")
    } else {
        let duties: Vec<String> =
            rig.layout.digits.iter().map(|&line| format!("{:.1}%", measures.duty(line))).collect();
        let duties = duties.join(" ");
        words!(
            "scanned by digit at {hertz:.1} Hz; duty from the left {duties}",
            "按位扫描，刷新率 {hertz:.1} Hz；从左到右的占空比为 {duties}"
        )
    };
    Some(Remark::new("refresh", text))
}

fn ghosts(measures: &Measures, rig: &Rig) -> Option<Remark> {
    let ghost = measures.brightest_ghost(&rig.matrix()).filter(|ghost| ghost.percent >= FAINTEST_GHOST)?;
    // Lighting that LED alone tells where the wiring puts it.
    let mut image = DARK;
    image[ghost.scanned_line] = 1 << ghost.data_line;
    let cells = rig.face(&image).cells;
    let place = cells.iter().position(|&cell| cell != Cell::DARK).unwrap_or_default();
    let is_lit = |segment: &Segment| cells.get(place).is_some_and(|cell| cell.has(*segment));
    let segment = Segment::ALL.into_iter().find(is_lit).map_or('?', Segment::letter);
    let digit = place + 1;
    let percent = ghost.percent;
    let text = words!(
        "left out ghosts of up to {percent:.1}% of a lit LED, on segment {segment} of digit {digit}",
        "已略去鬼影，最亮的在第 {digit} 位的 {segment} 段，亮度为正常的 {percent:.1}%"
    );
    let hint = words!(
        "to be rid of them, switch all off before selecting the next",
        "要消除鬼影，请在切换到下一位或下一段之前先全部熄灭"
    );
    Some(Remark::new("ghosts", text).with_hint(hint))
}

fn unsteadiness(measures: &Measures, rate: Rate) -> Option<Remark> {
    if measures.unsteady == 0 {
        return None;
    }
    let time = rate.spelt(measures.unsteady);
    let text = words!(
        "for {time} the display changed faster than it was scanned, and has no reading",
        "有 {time} 的时间里，显示内容变化得比扫描还快，因此没有读数"
    );
    Some(Remark::warning("unsteady", text).with_remedy(Remedy::CheckSelects))
}
