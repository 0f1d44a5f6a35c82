//! Bars, tempos and metres along the time of a song that is played out.

use std::ops::Range;

use crate::{
    Arrangement, SoundOptions,
    song::{Beats, Metre},
};

const USUAL_TEMPO: f64 = 90.0;

/// One playing of one bar.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub start: Beats,
    pub length: Beats,
    /// Where in the metre it starts.
    pub offset: Beats,
    pub metre: Metre,
    /// Quarter notes a minute.
    pub tempo: f64,
    seconds: f64,
    /// Whether it is the rest of the bar that was played just before.
    goes_on: bool,
}

pub(crate) struct Clock(Vec<Stretch>);

impl Clock {
    pub fn new(fitted: &Arrangement, options: &SoundOptions) -> Self {
        let song = &fitted.song;
        let or_usual = |tempo: Option<u16>| tempo.map_or(USUAL_TEMPO, f64::from);
        let opening = or_usual(song.tempo);
        let tempo = options.tempo.unwrap_or(opening) * options.speed.unwrap_or(1.0);
        let scale = if tempo.is_finite() { tempo.clamp(1.0, 2000.0) / opening } else { 1.0 };
        let in_force = song.in_force();
        let mut start = Beats::ZERO;
        let mut seconds = 0.0;
        let mut last_bar = None;
        Self(
            fitted
                .visits
                .iter()
                .map(|visit| {
                    let bar = &song.bars[visit.bar as usize];
                    let printed = in_force[visit.bar as usize];
                    let metre = printed.metre.unwrap_or(Metre::COMMON);
                    let tempo = or_usual(printed.tempo) * scale;
                    let goes_on = last_bar.replace(visit.bar).is_some_and(|last: u32| {
                        last + 1 == visit.bar && song.bars[last as usize].number == bar.number
                    });
                    let length = song.length_of(bar);
                    let stretch = Stretch { start, length, offset: bar.offset, metre, tempo, seconds, goes_on };
                    (start, seconds) = (start + stretch.length, seconds + stretch.length.as_f64() * 60.0 / tempo);
                    stretch
                })
                .collect(),
        )
    }

    pub fn stretches(&self) -> &[Stretch] {
        &self.0
    }

    fn index_at(&self, time: Beats) -> usize {
        self.0.partition_point(|stretch| stretch.start <= time).saturating_sub(1)
    }

    fn at(&self, time: Beats) -> Option<&Stretch> {
        self.0.get(self.index_at(time))
    }

    /// A sign or a change in mid-bar makes several stretches of one bar.
    fn goes_on_with_bar(&self, index: usize) -> bool {
        self.0.get(index).is_some_and(|stretch| stretch.goes_on)
    }

    pub fn start_of_bar(&self, time: Beats) -> Beats {
        let first = (0..=self.index_at(time)).rfind(|&index| !self.goes_on_with_bar(index));
        first.and_then(|index| self.0.get(index)).map_or(time, |stretch| stretch.start)
    }

    /// The end of the song, for a time that is past it.
    pub fn end_of_bar(&self, time: Beats) -> Beats {
        let last = (self.index_at(time)..).find(|&index| !self.goes_on_with_bar(index + 1));
        last.and_then(|index| self.0.get(index)).map_or(time, |stretch| stretch.start + stretch.length)
    }

    pub fn seconds(&self, time: Beats) -> f64 {
        self.at(time).map_or(0.0, |stretch| stretch.seconds + (time - stretch.start).as_f64() * 60.0 / stretch.tempo)
    }

    pub fn pulse_before(&self, time: Beats) -> Beats {
        self.at(time).map_or(time, |stretch| {
            (time - (time - stretch.start + stretch.offset) % stretch.metre.pulse()).max(Beats::ZERO)
        })
    }

    /// The beats within `range`, each with whether it starts a bar.
    pub fn pulses(&self, range: Range<Beats>) -> impl Iterator<Item = (Beats, bool)> {
        let pulses = self.0.iter().flat_map(|stretch| {
            let pulse = stretch.metre.pulse();
            let line = stretch.start - stretch.offset;
            let all = (stretch.offset.count(pulse)..).map(move |count| {
                (line + pulse.times(count, 1), pulse.times(count, 1) % stretch.metre.length() == Beats::ZERO)
            });
            all.skip_while(|(at, _)| *at < stretch.start).take_while(|(at, _)| *at < stretch.start + stretch.length)
        });
        pulses.filter(move |(at, _)| range.contains(at))
    }

    /// At least a bar of clicks that leads into `time`, in seconds from the first, and how long they take.
    pub fn count_in(&self, time: Beats) -> (Vec<(f64, bool)>, f64) {
        let Some(stretch) = self.at(time) else { return Default::default() };
        let bar = stretch.metre.length();
        let pulse = stretch.metre.pulse();
        let beat = 60.0 / stretch.tempo;
        let into_bar = (time - stretch.start + stretch.offset) % bar;
        let lead = if into_bar >= pulse.times(3, 1) { into_bar } else { bar + into_bar };
        let clicks = (0..).map(|count| pulse.times(count, 1)).take_while(|&at| at < lead);
        (clicks.map(|at| (at.as_f64() * beat, at % bar == Beats::ZERO)).collect(), lead.as_f64() * beat)
    }
}
