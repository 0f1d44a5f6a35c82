//! Makes one line of notes out of the reeds that sound, and tells the events.

use super::{
    heard::Heard,
    interval::is_harmonic,
    judge::Judge,
    onset,
    pitch::Pitch,
    sounding::Sounding,
    spectrum::Spectra,
    track::{Track, Tracks},
};

/// Reeds that start within this of each other are one chord.
const CHORD_SECONDS: f64 = 0.07;
/// The first of them is not the note if it stops within this and another goes on. It may be a metronome's beep.
const FALSE_START_SECONDS: f64 = 0.17;
/// A note is over when it has not been played for this long, which outlasts a beat's trough or a knock.
const OVER_SECONDS: f64 = 0.1;
/// In a slur two reeds sound together for at most this long.
const SLUR_SECONDS: f64 = 0.14;
/// A note under this share of its height, 4 dB down, is giving way to a louder reed.
const FADING_SHARE: f32 = 0.63;
/// A reed that came in with no attack, or long ago, is a note once it has been alone for this long.
const ALONE_SECONDS: f64 = 0.08;
/// A reed may take this long to settle, and until then may be heard as a pitch beside its own or a harmonic away.
const SETTLING_SECONDS: f64 = 0.1;
/// How far off its pitch it may be meanwhile. This takes in a semitone, and leaves out a whole tone.
const SETTLING_SEMITONES: f32 = 1.5;
/// Any other pitch is absorbed only if it is shorter than this, and so too short to be kept as a note.
const STRAY_SECONDS: f64 = 0.06;
/// An echo does not keep this share, 3 dB down, of its own height and of the next note's level.
const LASTING_SHARE: f32 = 0.7;
/// A pitch that only borrows the note's harmonics may be as loud, but explains the sound less well than this.
const LASTING_SALIENCE: f32 = 0.8;

#[derive(Default)]
pub(crate) struct Detector {
    sounding: Option<Sounding>,
    judge: Judge,
}

/// A reed whose start has not been made a note yet, as it stands to the note that is sounding.
struct Newcomer {
    /// Whether it is that note's own reed, struck again.
    is_repeat: bool,
    starts_with_note: bool,
    /// Whether that note's reed has gone off, so young that it was only the newcomer on its way in.
    follows_false_start: bool,
    /// Whether the network saw it struck.
    was_struck: bool,
    /// Whether it lies on a harmonic of that note, or that note on one of its own.
    is_harmonic: bool,
    /// Seconds since it started, and since it was last heard beside that note.
    age: f64,
    seconds_alone: f64,
    /// Whether that note is fading, and has fallen below it.
    has_overtaken: bool,
    /// Whether that note's harmonics are still nearly as loud as they were.
    is_note_held: bool,
}

#[derive(Debug, PartialEq, Eq)]
enum Role {
    /// It starts a note.
    Note,
    /// It is one more hole of the note that is sounding.
    Companion,
    /// It is too soon to say.
    Undecided,
}

impl Newcomer {
    fn role(&self) -> Role {
        if self.is_repeat || self.follows_false_start {
            return Role::Note;
        }
        if self.starts_with_note || (!self.was_struck && (self.is_harmonic || self.is_note_held)) {
            return Role::Companion;
        }
        let is_slurred_to =
            self.was_struck && self.age < SLUR_SECONDS && (self.has_overtaken || self.seconds_alone > 0.0);
        if is_slurred_to || self.seconds_alone > ALONE_SECONDS { Role::Note } else { Role::Undecided }
    }
}

impl Detector {
    pub fn step(&mut self, tracks: &mut Tracks, spectra: &Spectra, tell: &mut dyn FnMut(Heard)) {
        let now = spectra.now();
        let mut newcomers: Vec<Track> = tracks.sounding().filter(|track| !track.is_spent).cloned().collect();
        newcomers.sort_by(|a, b| b.pitch.level.total_cmp(&a.pitch.level));
        for track in newcomers {
            match self.newcomer(&track, tracks, spectra).role() {
                Role::Note => {
                    let earliest = self.sounding.as_ref().map_or(0.0, |sounding| sounding.end - SLUR_SECONDS);
                    let start = onset::refine(spectra, track.pitch.hertz, track.start);
                    self.start_note(Sounding::new(&track, start.max(earliest)), tell);
                    tracks.spend(track.id);
                }
                // While the note is young, a companion may yet turn out to be all of it.
                Role::Companion if now - track.start > FALSE_START_SECONDS + CHORD_SECONDS => tracks.spend(track.id),
                Role::Companion | Role::Undecided => {}
            }
        }

        let Some(sounding) = &mut self.sounding else { return };
        if let Some(lead) = tracks.get(sounding.lead).filter(|lead| lead.is_played) {
            let is_repeated = |track: &&Track| {
                track.start > sounding.start - CHORD_SECONDS
                    && self.judge.is_last_note(track.pitch.midi)
                    && is_no_echo(track, lead, spectra)
            };
            let reeds = tracks.sounding().chain(tracks.doubted().filter(is_repeated));
            let others: Vec<Pitch> = reeds.filter(|track| track.id != lead.id).map(|track| track.pitch).collect();
            sounding.follow(lead, &others, spectra.ago(0), |midi| self.judge.nearest(midi));
            sounding.time_start(spectra, self.judge.last_end().unwrap_or_default());
            if let Some(bent) = sounding.take_bend(lead) {
                self.start_note(bent, tell);
            }
        } else if tracks.sounding().any(|track| track.is_spent && track.start >= sounding.start - CHORD_SECONDS) {
            // A chord lasts as long as any of its reeds.
            sounding.end = now;
        } else if now - sounding.end > OVER_SECONDS && !sounding.is_held(spectra.ago(0)) {
            self.end_note(f64::MAX, tell);
        }
    }

    /// The track of the note that is sounding.
    pub fn lead(&self) -> Option<u64> {
        self.sounding.as_ref().map(|sounding| sounding.lead)
    }

    /// Ends the note that is still sounding when the samples stop.
    pub fn finish(mut self, tell: &mut dyn FnMut(Heard)) {
        self.end_note(f64::MAX, tell);
    }

    fn newcomer(&self, track: &Track, tracks: &Tracks, spectra: &Spectra) -> Newcomer {
        let now = spectra.now();
        let sounding = self.sounding.as_ref();
        let lead = sounding.and_then(|sounding| tracks.get(sounding.lead));
        let starts_with_note = sounding.is_some_and(|sounding| track.start < sounding.start + CHORD_SECONDS);
        let was_brief = sounding.is_some_and(|sounding| sounding.end - sounding.start < FALSE_START_SECONDS);
        let is_fading = |lead: &Track| lead.pitch.level < track.pitch.level.min(FADING_SHARE * lead.height);
        Newcomer {
            is_repeat: self.lead() == Some(track.id) && track.was_struck,
            starts_with_note,
            follows_false_start: starts_with_note && was_brief && lead.is_none_or(|lead| !lead.is_on),
            was_struck: track.was_struck,
            is_harmonic: sounding.is_some_and(|sounding| is_harmonic((track.pitch.midi - sounding.centre()).abs())),
            age: now - track.start,
            seconds_alone: match lead {
                Some(lead) if lead.is_played => 0.0,
                _ => now - sounding.map_or(track.start, |sounding| sounding.end.max(track.start)),
            },
            has_overtaken: lead.is_some_and(is_fading),
            is_note_held: sounding.is_some_and(|sounding| sounding.is_held(spectra.ago(0))),
        }
    }

    fn start_note(&mut self, mut note: Sounding, tell: &mut dyn FnMut(Heard)) {
        match self.sounding.as_ref().filter(|old| is_lead_in(old, &note)) {
            // The new note takes its place. It gets no end, since the start that is told below corrects its own.
            Some(old) => note.start = old.start,
            None => self.end_note(note.start, tell),
        }
        // A start is found by looking back, and must not reach into the note before.
        note.start = note.start.max(self.judge.last_end().unwrap_or_default());
        tell(Heard::Start { time: note.start, midi: self.judge.nearest(note.centre()) });
        self.sounding = Some(note);
    }

    /// Ends the note that is sounding, if one is, at the time `latest` if not before.
    fn end_note(&mut self, latest: f64, tell: &mut dyn FnMut(Heard)) {
        if let Some(sounding) = self.sounding.take() {
            tell(Heard::End(self.judge.note(&sounding, latest)));
        }
    }
}

/// When a note is repeated together with its neighbour, the network is apt to take it for its own echo.
fn is_no_echo(track: &Track, lead: &Track, spectra: &Spectra) -> bool {
    let least = LASTING_SHARE * track.height.max(lead.pitch.level);
    track.pitch.salience > LASTING_SALIENCE && spectra.ago(0).level_of(track.pitch.hertz) > least
}

/// What was heard for a moment at the start of a note was that note, and for longer if the two are easily confused.
fn is_lead_in(old: &Sounding, new: &Sounding) -> bool {
    let distance = (new.centre() - old.centre()).abs();
    let are_alike = distance < SETTLING_SEMITONES || is_harmonic(distance);
    new.start - old.start < if are_alike { SETTLING_SECONDS } else { STRAY_SECONDS }
}
