//! A display whose segment and digit lines were probed directly.
//!
//! First a [`rig`] is chosen from the start of the capture. It says what each line does.
//!
//! 1. [`named`] finds the polarities and the kind of scan, for lines whose roles are known.
//! 2. [`unlabelled`] finds the roles too, from one known reading, and [`selects`] finds selects that have odd names.
//! 3. [`dimming`] notices a display that is not scanned, but pulsed.
//!
//! Rigs are compared by a [`trial`] read. Then the [`display`] streams the whole capture through the chosen one.
//!
//! 1. [`drive`] turns levels into the LEDs that have current.
//! 2. [`scan`] turns those into the images that the eye sees.
//! 3. The [`rig`] turns an image into a face, for the timeline.
//! 4. [`summary`] says what was measured on the way.

mod dimming;
mod display;
mod drive;
mod named;
mod rig;
mod scan;
mod selects;
mod still_faces;
mod summary;
mod trial;
mod unlabelled;

pub(super) use dimming::SPANS_EXAMINED;
use display::Display;
use rig::{Rig, Scan};
pub(super) use selects::with_found_selects;

use super::{
    decoder::{Decoder, Setting},
    pins::no_display,
    plan::Subject,
    remark::Remark,
    remedy::Remedy,
};
use crate::words::words;

pub(super) fn decoder(setting: &Setting, remarks: &mut Vec<Remark>) -> Result<Box<dyn Decoder>, Remark> {
    if setting.capture.frame.is_some() {
        let text = words!(
            "a frame's wiring needs a chip, and these are a display's own lines",
            "帧的接线只适用于芯片，而这些是数码管本身的引脚"
        );
        return Err(Remark::new("frame-needs-chip", text).with_remedy(Remedy::NameChip));
    }
    let rig = choose_rig(setting, remarks)?;
    remarks.insert(0, Remark::of(rig.finding(setting)));
    remarks.extend(named::doubt_about_selects(&rig, setting));
    Ok(Box::new(Display::new(rig, setting)))
}

/// Whether the display is neither scanned nor dimmed, has no other line that could turn out to select it, and has
/// shown all the readings that a trial takes. Then [`SPANS_EXAMINED`] spans teach all that more would.
pub(super) fn is_plainly_still(setting: &Setting) -> bool {
    let Setting { capture, plan, .. } = setting;
    let Subject::Lines(layout) = &plan.subject else { return false };
    let may_have_selects = !layout.digits.is_empty() || plan.lines.len() > plan.named || capture.shows.is_some();
    let is_still = |rig: Rig| rig.scan == Scan::None && trial::is_complete(&rig, setting);
    !may_have_selects && named::rig(layout, setting).is_ok_and(|rig| rig.is_some_and(is_still))
}

/// The lines' names are believed, unless the user gives a first reading that they do not lead to.
fn choose_rig(setting: &Setting, remarks: &mut Vec<Remark>) -> Result<Rig, Remark> {
    let by_name = match &setting.plan.subject {
        Subject::Lines(layout) => named::rig(layout, setting)?,
        _ => None,
    };
    let Some(shown) = &setting.capture.shows else {
        return by_name.ok_or_else(|| no_display(setting.header));
    };
    match by_name {
        Some(rig) if trial::starts_with(&rig, shown, setting) => Ok(rig),
        _ => unlabelled::rig(shown, setting, remarks),
    }
}
