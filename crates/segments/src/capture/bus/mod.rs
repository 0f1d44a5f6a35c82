//! A display behind a driver chip.
//!
//! 1. [`traffic`] finds the chip and its pins, or checks what their names say.
//! 2. A [`run`] takes the chip through the capture, and gives what its memory held.
//! 3. The [`layout`] turns a memory into a face. It is given, usual, or found by [`shows`] from the first reading.
//! 4. The [`driver`] puts the faces on the timeline, and says what was wrong.

mod driver;
mod layout;
mod run;
mod select;
mod shows;
pub(super) mod traffic;

use driver::Driver;
use layout::Layout;
use run::Run;

use super::{
    decoder::{Decoder, Setting},
    finding::Finding,
    plan::Hookup,
    remark::Remark,
};
use crate::AnyWiring;

pub(super) fn decoder(
    hookup: &Hookup,
    setting: &Setting,
    remarks: &mut Vec<Remark>,
) -> Result<Box<dyn Decoder>, Remark> {
    let Setting { capture, header, plan, spans } = setting;
    let model = hookup.bus.model();
    let lesson = run::Lesson::learn(hookup, spans, setting);
    let updates = lesson.start().through(spans).updates.finished;
    let mut layout = Layout::usual(model, capture, &updates)?;
    match &capture.shows {
        _ if capture.raw => {}
        Some(shown) => layout = shows::layout(layout, model, shown, &updates, remarks)?,
        None => remarks.extend(layout.doubt(model, capture, &updates).or_else(|| layout.misfit(&updates))),
    }
    let run: Run = lesson.start();
    let is_usual = layout.wiring == AnyWiring::Plain(hookup.bus.wiring());
    let is_found = capture.shows.is_some() || (capture.given_wiring().is_none() && !is_usual);
    let found = is_found.then_some(&layout.wiring);
    let channels = hookup.pins.iter().map(|&pin| header.label(plan.lines[pin]));
    let chosen = Finding::Chip {
        bus: hookup.bus,
        pins: model.pin_names().into_iter().map(str::to_owned).zip(channels).collect(),
        chips: Some(run.chip.chained()).filter(|&chips| chips > 1),
        wiring: found.and_then(AnyWiring::as_plain).copied(),
        frame: found.and_then(AnyWiring::as_frame).cloned(),
        baud: run.framer.baud(),
    };
    remarks.insert(0, Remark::of(chosen));
    Ok(Box::new(Driver::new(run, layout, hookup, setting)))
}
