//! One pass over one capture: from the header, through learning, to the last remark.

use std::ops::ControlFlow;

use super::{
    bits::{LineSet, has},
    bus, choice,
    decoder::{Decoder, Setting},
    direct,
    event::Event,
    health::{self, Health},
    levels::{Levels, Span, narrow},
    options::Capture,
    plan::{Plan, Subject},
    remark::Remark,
    signals::{Header, Line},
    timeline::Timeline,
};
use crate::words::words;

/// How many changes are held back to learn from.
const LEARNING: usize = 100_000;
/// How many readings are told together, which is faster than one by one.
const BATCH: usize = 32;

/// Why reading ended before the file did.
pub(super) enum Stop {
    Fault(Remark),
    /// The file ends in the middle of something.
    CutOff(Remark),
    Asked,
}

impl From<Remark> for Stop {
    fn from(remark: Remark) -> Self {
        Self::Fault(remark)
    }
}

/// What is known before the decoder starts.
struct Learning {
    header: Header,
    plan: Plan,
    /// Whether the plan has been checked against what the lines do.
    is_settled: bool,
    held: Vec<Span>,
    remarks: Vec<Remark>,
}

struct Running {
    decoder: Box<dyn Decoder>,
    timeline: Timeline,
    /// `None` once it has found a fault, or if the readings are bytes.
    health: Option<Health>,
}

pub(super) struct Session<'a> {
    capture: &'a Capture,
    tell: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    learning: Option<Learning>,
    running: Option<Running>,
    /// The lines that are still followed.
    focus: LineSet,
    current: Option<Span>,
    steps: u32,
}

impl<'a> Session<'a> {
    pub fn new(capture: &'a Capture, tell: &'a mut dyn FnMut(Event) -> ControlFlow<()>) -> Self {
        Self { capture, tell, learning: None, running: None, focus: LineSet::MAX, current: None, steps: 0 }
    }

    /// The lines whose levels are wanted, one for each bit from the lowest.
    pub fn begin(&mut self, header: Header) -> Result<Vec<Line>, Stop> {
        let plan = Plan::new(self.capture, &header)?;
        let lines = plan.lines.clone();
        self.learning = Some(Learning { header, plan, is_settled: false, held: Vec::new(), remarks: Vec::new() });
        Ok(lines)
    }

    /// Whether the line in this place is known to be one of the display's, so that a fault in it matters.
    pub fn relies_on(&self, place: usize) -> bool {
        match &self.learning {
            Some(learning) if !learning.is_settled => place < learning.plan.named,
            _ => has(self.focus, place),
        }
    }

    /// The levels from `time` on. Time never goes back.
    #[inline]
    pub fn levels(&mut self, time: u64, levels: Levels) -> Result<(), Stop> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(1 << 14) {
            self.pass_on(false)?;
            self.say(Event::Progress)?;
        }
        let next = Span { start: time, end: time, levels: levels.only(self.focus) };
        let current = self.current.get_or_insert(next);
        current.end = time;
        if current.levels == next.levels {
            return Ok(());
        }
        let ended = std::mem::replace(current, next);
        if ended.end > ended.start { self.push(ended) } else { Ok(()) }
    }

    pub fn say(&mut self, event: Event) -> Result<(), Stop> {
        if (self.tell)(event).is_break() { Err(Stop::Asked) } else { Ok(()) }
    }

    pub fn remark(&mut self, remark: Remark) -> Result<(), Stop> {
        self.say(if remark.is_warning() { Event::Warning(remark) } else { Event::Notice(remark) })
    }

    #[inline]
    fn push(&mut self, span: Span) -> Result<(), Stop> {
        let Some(running) = &mut self.running else { return self.hold(span) };
        running.decoder.push(span, &mut running.timeline);
        if running.timeline.ready.len() < BATCH { Ok(()) } else { self.pass_on(false) }
    }

    fn hold(&mut self, span: Span) -> Result<(), Stop> {
        self.learning.iter_mut().for_each(|learning| learning.held.push(span));
        let is_known_early = self.is_known_early();
        if is_known_early || self.is_full() {
            self.settle()?;
        }
        // Without the other lines' changes there may be room for more.
        if is_known_early || self.is_full() {
            self.start()?;
            self.pass_on(true)?;
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.learning.as_ref().is_some_and(|learning| learning.held.len() >= LEARNING)
    }

    fn is_known_early(&self) -> bool {
        let Some(Learning { header, plan, held, .. }) = &self.learning else { return false };
        let setting = Setting { capture: self.capture, header, plan, spans: held };
        held.len() == direct::SPANS_EXAMINED && direct::is_plainly_still(&setting)
    }

    /// Decides what is decoded, and stops following the lines that it does not need.
    fn settle(&mut self) -> Result<(), Stop> {
        let Some(mut learning) = self.learning.take_if(|learning| !learning.is_settled) else { return Ok(()) };
        let setting =
            Setting { capture: self.capture, header: &learning.header, plan: &learning.plan, spans: &learning.held };
        learning.plan.subject = choice::subject(&setting, &mut learning.remarks)?;
        self.focus = learning.plan.focus(self.capture);
        narrow(&mut learning.held, self.focus);
        self.learning = Some(Learning { is_settled: true, ..learning });
        Ok(())
    }

    /// Makes the decoder, and gives it what was held back.
    fn start(&mut self) -> Result<(), Stop> {
        let Some(Learning { header, plan, held, mut remarks, .. }) = self.learning.take() else { return Ok(()) };
        let setting = Setting { capture: self.capture, header: &header, plan: &plan, spans: &held };
        let mut decoder = match &plan.subject {
            Subject::Chip(hookup) => bus::decoder(hookup, &setting, &mut remarks)?,
            _ => direct::decoder(&setting, &mut remarks)?,
        };
        let min_time = self.capture.min_time.or((!decoder.has_glitches()).then_some(0.0));
        let mut timeline = Timeline::new(header.rate, min_time);
        // Enough readings to show a broken segment wait for the verdict on that. The rest need no room.
        let mut held = held.into_iter();
        while timeline.ready.len() < health::MOST_READINGS
            && let Some(span) = held.next()
        {
            decoder.push(span, &mut timeline);
        }
        self.running = Some(Running { decoder, timeline, health: (!self.capture.raw).then(Health::default) });
        remarks.into_iter().try_for_each(|remark| self.remark(remark))?;
        if held.len() > 0 {
            self.pass_on(true)?;
        }
        held.try_for_each(|span| self.push(span))
    }

    /// Tells the readings that are ready. A broken segment is told before them, since it explains them.
    fn pass_on(&mut self, checks_health: bool) -> Result<(), Stop> {
        let Some(Running { timeline, health, .. }) = &mut self.running else { return Ok(()) };
        health.iter_mut().for_each(|health| health.see(&timeline.ready));
        let warning = health.as_ref().filter(|_| checks_health).and_then(Health::warning);
        health.take_if(|_| warning.is_some());
        let mut events = warning.map(Event::Warning).into_iter().chain(timeline.ready.iter().map(Event::Reading));
        let is_stopped = events.any(|event| (self.tell)(event).is_break());
        timeline.ready.clear();
        if is_stopped { Err(Stop::Asked) } else { Ok(()) }
    }

    fn drain(&mut self) -> Result<(), Stop> {
        let Some(last) = self.current.take() else {
            self.settle()?;
            let remark = Remark::new("no-samples", words!("the capture has no samples", "波形里没有采样数据"));
            return Err(remark.with_hint(words!("record or export it again", "请重新采集或导出")).into());
        };
        self.push(last)?;
        self.settle()?;
        self.start()?;
        let mut remarks = Vec::new();
        if let Some(Running { decoder, timeline, .. }) = &mut self.running {
            remarks = decoder.finish(timeline);
            remarks.extend(timeline.finish(last.end));
        }
        self.pass_on(true)?;
        remarks.into_iter().try_for_each(|remark| self.remark(remark))
    }

    pub fn finish(mut self, outcome: Result<(), Stop>) -> Result<(), Remark> {
        let has_samples = self.current.is_some();
        let ended = match outcome {
            Ok(()) => self.drain(),
            Err(Stop::CutOff(remark)) if has_samples => self.drain().and_then(|()| self.say(Event::Warning(remark))),
            Err(Stop::Fault(remark)) if has_samples => {
                // The damage is the thing to report, whatever comes of the readings before it.
                let _ = self.drain();
                Err(Stop::Fault(remark))
            }
            Err(stop) => Err(stop),
        };
        match ended {
            Err(Stop::Fault(remark) | Stop::CutOff(remark)) => Err(remark),
            Ok(()) | Err(Stop::Asked) => Ok(()),
        }
    }
}
