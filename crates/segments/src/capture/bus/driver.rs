//! Showing what a chip holds, and saying what was wrong on its bus.

use super::{layout::Layout, run::Run};
use crate::{
    capture::{
        bits::{LineSet, set_of},
        chips::{Fault, Kind, Update},
        decoder::{Decoder, Setting},
        finding::{Finding, repeated},
        levels::Span,
        plan::Hookup,
        rate::Rate,
        remark::Remark,
        timeline::{Face, Timeline},
        unknown::Unknowns,
    },
    language::Phrase,
    words::{Words, words},
};

pub(super) struct Driver {
    run: Run,
    layout: Layout,
    rate: Rate,
    pins: LineSet,
    unknowns: Unknowns,
    /// A bit for each chip that has held digits, and for each that has been on while it did.
    written: u64,
    lit: u64,
}

impl Driver {
    pub fn new(run: Run, layout: Layout, hookup: &Hookup, setting: &Setting) -> Self {
        let pins = set_of(hookup.pins.iter().copied());
        Self { run, layout, rate: setting.header.rate, pins, unknowns: Unknowns::new(setting), written: 0, lit: 0 }
    }

    fn show(&mut self, timeline: &mut Timeline) {
        for Update { time, modules } in self.run.updates.finished.drain(..) {
            for (index, module) in modules.iter().enumerate().filter(|(_, module)| module.is_lit()) {
                self.written |= 1 << index;
                self.lit |= u64::from(module.is_on) << index;
            }
            timeline.show(time, self.layout.face(&modules));
        }
    }

    /// Writes may be missed while the pins are unknown, so what the chip holds is no longer known.
    fn lose_track(&mut self, span: &Span, timeline: &mut Timeline) {
        self.run.finish();
        self.show(timeline);
        timeline.show(span.start, Face::default());
        self.run.chip = self.run.chip.restarted();
    }

    fn fault_remarks(&self) -> impl Iterator<Item = Remark> {
        self.run.tally.faults.iter().filter_map(|tallied| {
            let count = tallied.count;
            let first = self.rate.spelt(tallied.first);
            match tallied.fault {
                Fault::Unlike => None,
                Fault::UnknownCommand => Some(Remark::of(Finding::UnknownCommands { count, first }).into_warning()),
                Fault::Other { code, text, kind } => {
                    let remark = Remark::new(code, repeated(&text.into(), count, &first));
                    Some(if kind == Kind::PassedOver { remark } else { remark.into_warning() })
                }
            }
        })
    }

    fn never_on(&self) -> Option<Remark> {
        let dark = self.written & !self.lit;
        let number = dark.trailing_zeros() + 1;
        let display = match self.lit {
            0 => words!("the display", "显示"),
            _ => words!("chip {number} from the left", "左起第 {number} 块芯片"),
        };
        let text = words!("digits are written, but {} is never switched on", "写入了数字，但{}始终没有开启", display);
        let hint = words!(
            "the set-up has to wake the chip and turn its display on, since both are off at power-up",
            "芯片上电时处于关闭状态，初始化时必须唤醒它并开启显示"
        );
        (dark != 0).then(|| Remark::warning("never-on", text).with_hint(hint))
    }
}

impl Decoder for Driver {
    fn push(&mut self, span: Span, timeline: &mut Timeline) {
        let is_blind = span.levels.unknown & self.pins == self.pins;
        self.unknowns.push(&span, if is_blind { self.pins } else { 0 });
        if is_blind {
            return self.lose_track(&span, timeline);
        }
        self.run.feed(&span);
        self.show(timeline);
    }

    fn has_glitches(&self) -> bool {
        false
    }

    fn finish(&mut self, timeline: &mut Timeline) -> Vec<Remark> {
        self.run.finish();
        self.show(timeline);
        let mut remarks = Vec::new();
        if let Some(assumed) = self.run.updates.assumed.as_ref().filter(|assumed| !assumed.is_empty()) {
            remarks.push(missed_set_up(assumed));
        }
        remarks.extend(self.never_on());
        remarks.extend(self.fault_remarks());
        remarks.extend(self.unknowns.warning());
        if self.run.framer.is_in_write() {
            let text = words!("the capture is cut off in the middle of a write", "波形在一次写入的中途结束了");
            remarks.push(Remark::warning("cut-off", text));
        }
        remarks
    }
}

fn missed_set_up(assumed: &[Phrase]) -> Remark {
    let assumed = Words {
        english: assumed.iter().map(|phrase| phrase.english).collect::<Vec<_>>().join(", "),
        chinese: assumed.iter().map(|phrase| phrase.chinese).collect::<Vec<_>>().join("，"),
    };
    let text = words!(
        "the capture starts after the set-up commands; assuming that {}",
        "波形里没有录到初始化命令，因此假定：{}",
        assumed
    );
    Remark::new("set-up-assumed", text)
}
