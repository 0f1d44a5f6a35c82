//! Checking the plan, which the channels' names gave, against what the lines do.

use super::{
    bus::traffic::{self, Trial},
    chips::Family,
    decoder::Setting,
    direct,
    levels::change_counts,
    pins::is_pin_called,
    plan::{Hookup, Plan, Subject},
    remark::Remark,
    remedy::Remedy,
};
use crate::words::words;

/// With this many lines that change, they may be a display's own, and some will pass for bytes by chance.
const LINES_OF_A_DISPLAY: usize = 7;

/// What is to be decoded. `setting` has the first stretch of all the plan's lines.
pub(super) fn subject(setting: &Setting, remarks: &mut Vec<Remark>) -> Result<Subject, Remark> {
    let has_first_reading = setting.capture.shows.is_some();
    match &setting.plan.subject {
        Subject::Lines(layout) if has_first_reading => Ok(Subject::Lines(layout.clone())),
        Subject::Lines(layout) => Ok(Subject::Lines(direct::with_found_selects(layout, setting, remarks))),
        Subject::Chip(named) => Ok(Subject::Chip(checked(named, setting, remarks))),
        Subject::Unknown(refusal) => {
            let is_direct = || refusal.is_none() && direct::decoder(setting, &mut Vec::new()).is_ok();
            match (found(setting), refusal) {
                (Some(hookup), _) if !is_direct() => Ok(Subject::Chip(hookup)),
                (_, Some(refusal)) => Err(refusal.clone()),
                (_, None) => Ok(Subject::Unknown(None)),
            }
        }
    }
}

/// Whether the pins that the user gave are among the hookup's.
fn has_given_pins(hookup: &Hookup, plan: &Plan) -> bool {
    let pins = || hookup.bus.model().pins.iter().zip(&hookup.pins);
    plan.given_pins
        .iter()
        .all(|given| pins().any(|(names, &line)| line == given.line && is_pin_called(names, &given.name)))
}

/// The chip among lines whose names say nothing.
fn found(setting: &Setting) -> Option<Hookup> {
    let Setting { capture, plan, spans, .. } = setting;
    let changing_lines = change_counts(spans).iter().filter(|&&changes| changes > 1).count();
    let may_be_direct = changing_lines >= LINES_OF_A_DISPLAY && plan.given_pins.is_empty();
    let is_allowed = |hookup: &Hookup| {
        let is_believable = !may_be_direct || hookup.bus.model().family < Family::Register;
        capture.bus.map_or(is_believable, |bus| bus == hookup.bus) && has_given_pins(hookup, plan)
    };
    traffic::search(setting, is_allowed).into_iter().next().map(|trial| trial.hookup)
}

/// The `named` chip, unless the traffic is more like another's. One that the user has named is only doubted.
fn checked(named: &Hookup, setting: &Setting, remarks: &mut Vec<Remark>) -> Hookup {
    let own = Trial::of(named.clone(), setting);
    if own.is_faultless() {
        return own.hookup;
    }
    let last_family = if own.is_blank() { Family::CrystalDriver } else { Family::Register };
    let is_allowed = |hookup: &Hookup| {
        let is_same_chip = hookup.bus == named.bus;
        let is_rival = if is_same_chip { !own.fits() } else { hookup.bus.model().family <= last_family };
        let shares_a_pin = hookup.pins.iter().any(|pin| named.pins.contains(pin));
        is_rival && (shares_a_pin || !own.fits()) && has_given_pins(hookup, setting.plan)
    };
    let mut rivals = traffic::search(setting, is_allowed);
    rivals.retain(|rival| rival.rank() < own.rank());
    let is_given = setting.capture.bus.is_some();
    let best = rivals.iter().find(|rival| is_given && rival.hookup.bus == named.bus).or(rivals.first());
    let Some(Trial { hookup, .. }) = best else { return own.hookup };
    let expected = named.bus;
    let likelier = hookup.bus;
    if likelier == expected {
        let text = words!("the traffic is not on the pins that the names suggest", "数据并不在名称所指的那几个引脚上");
        remarks.push(Remark::new("other-pins", text));
    } else if is_given {
        let text = words!(
            "the traffic is more like that of the {likelier} than of the {expected}",
            "从数据看，这更像 {likelier}，而不是 {expected}"
        );
        remarks.push(Remark::warning("other-chip", text).with_remedy(Remedy::LeaveChipOut));
        return own.hookup;
    } else if !likelier.model().telltales.is_empty() {
        // A chip with no names of its own can only be told by its traffic, so that is no news.
        let text = words!(
            "the pins' names suggest the {expected}, but the traffic is that of the {likelier}",
            "引脚的名称像 {expected}，但从数据看是 {likelier}"
        );
        remarks.push(Remark::new("other-chip", text));
    }
    hookup.clone()
}
