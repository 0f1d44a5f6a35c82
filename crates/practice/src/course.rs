//! The lessons, which are the files in `course/`.

use include_dir::{Dir, File, include_dir};
use reedout_harmonica::{Allow, Fit, Harp, Lang, Named, Technique};
use serde::{Deserialize, Serialize};

use crate::{Engine, Report, SongRequest, Way, tunes};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/course");

/// The harmonicas whose holes are those that the lessons name.
const TAUGHT: [&str; 3] = ["tremolo-24", "tremolo-24-pair", "diatonic"];

/// A lesson's file. `course/README.md` explains each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonFile {
    drawing: String,
    check: Check,
    pass: u8,
    hold: Option<f64>,
    speed: Option<u8>,
    #[serde(default)]
    bends: bool,
    grade: u8,
    exercise: Option<String>,
    tune: Option<String>,
    en: Wording,
    zh: Wording,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Wording {
    title: String,
    text: Vec<String>,
    task: String,
    tip: String,
}

/// How an exercise is listened to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Check {
    /// Any note will do.
    Sound,
    /// The song waits for each note.
    Notes,
    Time,
}

/// What passes a lesson.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub check: Check,
    /// The least score.
    pub pass: u8,
    /// Seconds for which each note is to be held.
    pub hold: Option<f64>,
}

/// What there is to learn on one harmonica, for a host to send as JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Course {
    harp: String,
    key: String,
    /// `tremolo` or `diatonic`.
    name: &'static str,
    /// Whether the holes that the lessons name are this harmonica's.
    is_exact: bool,
    lessons: Vec<Lesson>,
    /// Every way to sound a note but overblowing, for the tuner and the bend trainer.
    holes: Vec<Sounded>,
}

#[derive(Clone, Debug, Serialize)]
struct Lesson {
    id: String,
    #[serde(flatten)]
    wording: Wording,
    /// An SVG.
    drawing: &'static str,
    check: Check,
    pass: u8,
    grade: u8,
    /// The id of the built-in song that it is of.
    tune: Option<String>,
    song: Exercise,
}

/// Some fields of a [`SongRequest`].
#[derive(Clone, Debug, Serialize)]
struct Exercise {
    text: String,
    fit: &'static str,
    allow: &'static str,
    speed: f64,
}

#[derive(Clone, Debug, Serialize)]
struct Sounded {
    midi: i32,
    #[serde(flatten)]
    way: Way,
}

/// `tremolo/02-hole-9.toml` is `tremolo-hole-9`, so that a learner keeps it when the lessons are numbered anew.
fn id_of(file: &File) -> Option<String> {
    let path = file.path();
    let (_, name) = path.file_name()?.to_str()?.strip_suffix(".toml")?.split_once('-')?;
    Some(format!("{}-{name}", path.parent()?.display()))
}

fn fault(file: &File, fault: &str) -> Report {
    Report::bad_lesson(&file.path().display().to_string(), fault)
}

fn read(file: &File) -> Result<LessonFile, Report> {
    toml::from_slice(file.contents()).map_err(|error| fault(file, &error.to_string()))
}

pub(crate) fn goal_of(id: &str) -> Option<Goal> {
    let mut files = FILES.dirs().flat_map(Dir::files);
    let lesson = read(files.find(|file| id_of(file).as_deref() == Some(id))?).ok()?;
    Some(Goal { check: lesson.check, pass: lesson.pass, hold: lesson.hold })
}

fn lesson(file: &File, is_exact: bool, lang: Lang) -> Result<Lesson, Report> {
    let id = id_of(file).ok_or_else(|| fault(file, "its name is not like 01-first-sound.toml"))?;
    let lesson = read(file)?;
    let drawing = FILES.get_file(format!("drawings/{}.svg", lesson.drawing)).and_then(File::contents_utf8);
    let text = lesson.exercise.or_else(|| tunes::exercise_of(lesson.tune.as_deref()?, lang));
    let song = Exercise {
        text: text.ok_or_else(|| fault(file, "it has no exercise, and names no built-in tune"))?,
        // Another harmonica may lack some of the notes.
        fit: if is_exact { Fit::Numbers } else { Fit::Easy }.name(),
        allow: if lesson.bends { Allow::Bends } else { Allow::Plain }.name(),
        speed: f64::from(lesson.speed.unwrap_or(100)) / 100.0,
    };
    Ok(Lesson {
        id,
        wording: if lang == Lang::Chinese { lesson.zh } else { lesson.en },
        drawing: drawing.ok_or_else(|| fault(file, "its drawing is not in the folder of drawings"))?,
        check: lesson.check,
        pass: lesson.pass,
        grade: lesson.grade,
        tune: lesson.tune,
        song,
    })
}

fn holes(harp: &Harp, lang: Lang) -> Vec<Sounded> {
    let holes = harp.holes().filter(|hole| hole.technique() != Technique::Over);
    holes.map(|hole| Sounded { midi: hole.midi(), way: Way::new(harp.jianpu(hole.midi()), Some(hole), lang) }).collect()
}

impl Engine {
    /// The course for the request's harmonica, or for the one that is most like it. The text is not read.
    ///
    /// # Errors
    /// If a lesson's file has a fault.
    pub fn course(&self, request: &SongRequest) -> Result<Course, Report> {
        let harp = self.harp(request);
        let name = if harp.id().starts_with("tremolo") { "tremolo" } else { "diatonic" };
        let is_exact = TAUGHT.contains(&harp.id());
        let mut files: Vec<&File> = FILES.get_dir(name).into_iter().flat_map(Dir::files).collect();
        files.sort_by_key(|file| file.path());
        Ok(Course {
            harp: harp.id().to_owned(),
            key: harp.key().to_string(),
            name,
            is_exact,
            lessons: files.into_iter().map(|file| lesson(file, is_exact, request.lang)).collect::<Result<_, _>>()?,
            holes: holes(&harp, request.lang),
        })
    }
}
