//! From the pitch of each frame to notes.

use std::collections::VecDeque;

use super::{
    Heard, HeardNote,
    attack::Series,
    pitch::{Finder, Pitch, midi_of},
    spectrum::{HOP, Spectra},
    track::{APART, Contour, Track},
};

/// MIDI notes, a little wider than any harmonica.
const RANGE: std::ops::Range<f32> = 46.5..106.0;
/// The share of a frame's power that a pitch needs.
const PURE: f32 = 0.35;
/// How many frames must agree on a pitch, and within how many semitones.
const AGREE: usize = 3;
const STEADY: f32 = 0.35;
/// A new pitch must have risen from this share of its level, within so many frames.
const RISE: f32 = 0.54;
const RISE_FRAMES: usize = 13;
/// The same for a pitch whose harmonics the note before has too, and the share of that note's level that it needs.
const RISE_SHARED: f32 = 0.4;
const LEAP: f32 = 0.35;
/// With no rise, it must last this many frames, and the note before must have faded to this share of it.
const PATIENCE: usize = 14;
const FADED: f32 = 0.3;
/// The same pitch is struck again if it dips to these shares of its levels before and after, and is back to the third.
const DIP_BEFORE: f32 = 0.37;
const DIP_AFTER: f32 = 0.65;
const DIP_BACK: f32 = 0.34;
const DIP_FRAMES: usize = 10;
/// Seconds. Nobody repeats a note faster, but reeds may beat so.
const QUICKEST: f32 = 0.11;
/// A sound below this share of the last note is its echo. The share halves in `ECHO_LIFE` seconds.
const ECHO: f32 = 0.2;
const ECHO_LIFE: f32 = 0.4;
/// Seconds within which a note may still turn out to be another, below which it is none, and below which it is brief.
const UNSETTLED: f32 = 0.1;
const SHORTEST: f32 = 0.06;
const BRIEF: f32 = 0.14;
/// Semitones within which an unbent reed stays.
const STILL: f32 = 0.1;
/// Semitones over which a sound that slides ranges, and the shares of the last note under which it is only a fringe.
const SLIDING: f32 = 0.2;
const FRINGE: f32 = 0.36;
const FRINGE_OF_BEND: f32 = 0.8;
/// Below this MIDI note a sound may be a voice, whose pitch moves more than this from frame to frame.
const VOICES: f32 = 63.0;
const ROUGH: f32 = 0.035;

pub(super) struct Detector {
    finder: Finder,
    /// The latest frames that agree on a pitch, as its MIDI note and level.
    run: VecDeque<(f32, f32)>,
    open: Option<Track>,
    /// The level under which a sound is taken for an echo.
    echo: f32,
    /// Semitones by which the instrument is sharp.
    tuning: f32,
    /// The last note, and when it ended.
    last: (Contour, f64),
    /// When the last note that was surely a reed's ended.
    last_reed: f64,
}

impl Detector {
    pub fn new(spectra: &Spectra) -> Self {
        let (run, last) = (VecDeque::new(), (Contour::default(), 0.0));
        Self { finder: Finder::new(spectra), run, open: None, echo: 0.0, tuning: 0.0, last, last_reed: f64::MIN }
    }

    pub fn step(&mut self, spectra: &Spectra, tell: &mut dyn FnMut(Heard)) {
        let pitch =
            self.finder.find(spectra).filter(|pitch| pitch.purity > PURE && RANGE.contains(&midi_of(pitch.hertz)));
        let midi = pitch.map_or(f32::MIN, |pitch| midi_of(pitch.hertz));
        let stray = self.run.iter().rposition(|(other, _)| (other - midi).abs() > STEADY);
        self.run.drain(..stray.map_or(usize::from(self.run.len() > PATIENCE), |last| last + 1));
        self.run.extend(pitch.map(|pitch| (midi, pitch.level)));
        if let Some((start, pitch)) = pitch.and_then(|pitch| Some((self.attack(spectra, pitch)?, pitch))) {
            self.begin(start, pitch, tell);
        }
        let (level, now) = (self.open.as_mut().map_or(0.0, |open| open.follow(spectra, pitch)), spectra.time(0.0));
        self.echo = (self.echo * 0.5f32.powf(HOP / ECHO_LIFE)).max(ECHO * level);
        if self.open.as_ref().is_some_and(|open| open.has_ended(now)) {
            self.close(now, tell);
        }
    }

    /// When a note at `pitch` started, if one has.
    fn attack(&self, spectra: &Spectra, pitch: Pitch) -> Option<f64> {
        if pitch.level < self.echo || self.run.len() < 2 {
            return None;
        }
        if let Some(open) = self.open.as_ref().filter(|open| open.interval(pitch.hertz).abs() < APART) {
            return repeat(spectra, open.hertz).filter(|&start| ((start - open.start) as f32) > QUICKEST);
        }
        if self.run.len() < AGREE {
            return None;
        }
        let rise = match &self.open {
            // In a beat's trough the odd harmonics are gone, and the even ones look like a note an octave up.
            Some(open) if is_harmonic(open.interval(pitch.hertz)) => {
                let age = ((spectra.time(0.0) - open.start) as f32 / HOP) as usize;
                let rise = Series::new(spectra, pitch.hertz, age.clamp(2, 40), None).rise(RISE_FRAMES.min(age));
                Some(rise).filter(|rise| rise.from < RISE_SHARED && pitch.level > LEAP * open.peak)
            }
            open => {
                let rise =
                    Series::new(spectra, pitch.hertz, AGREE, open.as_ref().map(|open| open.hertz)).rise(RISE_FRAMES);
                Some(rise).filter(|rise| rise.from < RISE)
            }
        };
        let has_faded = |open: &Track| match open.interval(pitch.hertz) {
            interval if interval.abs() < 2.5 => pitch.second.is_none() && pitch.level > LEAP * open.peak,
            _ => (0..PATIENCE).all(|ago| spectra.near(ago, open.hertz) < FADED * spectra.near(ago, pitch.hertz)),
        };
        let has_taken_over = || self.run.len() >= PATIENCE && self.open.as_ref().is_some_and(has_faded);
        rise.map(|rise| rise.start).or_else(|| has_taken_over().then_some(PATIENCE as f32)).map(|ago| spectra.time(ago))
    }

    fn begin(&mut self, start: f64, pitch: Pitch, tell: &mut dyn FnMut(Heard)) {
        // What was heard for a moment at the start of a note was that note, on its way in.
        let is_lead_in = |open: &mut Track| {
            let (length, interval) = ((start - open.start) as f32, open.interval(pitch.hertz).abs());
            length < if interval < 1.5 || is_harmonic(interval) { UNSETTLED } else { SHORTEST }
        };
        let lead_in = self.open.take_if(is_lead_in);
        self.close(start, tell);
        let start = lead_in.map_or(start, |open| open.start.max(start - f64::from(UNSETTLED))).max(self.last.1);
        self.open =
            Some(Track::new(start, pitch.hertz, self.run.iter().rev().take(AGREE).skip(1).rev().copied().collect()));
        tell(Heard::Start { time: start, midi: (midi_of(pitch.hertz) - self.tuning).round() as i32 });
    }

    /// Ends the note, at `latest` if not before.
    pub fn close(&mut self, latest: f64, tell: &mut dyn FnMut(Heard)) {
        let Some(open) = self.open.take() else { return };
        let (contour, end) = (open.contour(), open.end.min(latest));
        let (length, is_still, (before, gap)) =
            ((end - open.start) as f32, contour.wander < STILL, (self.last.0, open.start - self.last.1));
        let is_reed = if contour.middle < VOICES { is_still && length > 2.0 * BRIEF } else { length > BRIEF };
        let is_voice = contour.middle < VOICES
            && (contour.roughness > ROUGH || length < 1.5 * BRIEF)
            && open.start - self.last_reed > 1.5;
        // A reed that is let go slides as it dies away, and one that is coming in slides too.
        let faint = if (contour.middle - before.middle).abs() < 1.5 && before.wander > SLIDING {
            FRINGE_OF_BEND
        } else {
            FRINGE
        };
        let is_slide =
            length < 1.6 * BRIEF && contour.wander > SLIDING && gap < 0.15 && contour.level < faint * before.level;
        if length < SHORTEST || is_voice || is_slide {
            return tell(Heard::End(None));
        }
        let is_bent = contour.top - contour.middle > 0.1;
        let midi = if is_bent { contour.top } else { contour.middle - self.tuning }.round() as i32;
        let sharp = contour.middle - midi as f32;
        if is_still {
            self.tuning += 0.3 * (0.6 * sharp - self.tuning);
        }
        if is_reed {
            self.last_reed = end;
        }
        self.last = (contour, end);
        tell(Heard::End(Some(HeardNote {
            start: open.start,
            end,
            midi,
            cents: (100.0 * sharp).round() as i32,
            second: open.second(midi),
        })));
    }
}

/// When the pitch started again, if it has just come out of a dip.
fn repeat(spectra: &Spectra, hertz: f32) -> Option<f64> {
    const BEFORE: usize = 20;
    // Most frames are nowhere near a dip, and are told so cheaply.
    let quick = Series::new(spectra, hertz, 1, None);
    (1..DIP_FRAMES).step_by(2).find(|&ago| quick.level(ago) < 1.3 * DIP_AFTER)?;
    let series = Series::new(spectra, hertz, DIP_FRAMES + BEFORE, None);
    let rise = series.rise(DIP_FRAMES);
    let before = || (rise.bottom..rise.bottom + BEFORE).map(|ago| series.level(ago)).fold(0.0, f32::max);
    (rise.from < DIP_AFTER && series.level(0) > DIP_BACK && series.level(rise.bottom) < DIP_BEFORE * before())
        .then(|| spectra.time(rise.start))
}

fn is_harmonic(semitones: f32) -> bool {
    [12.0, 19.0, 24.0, 28.0].iter().any(|harmonic| (semitones - harmonic).abs() < 0.5)
}
