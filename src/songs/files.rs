//! Reading the songs of the files that were named.

use std::ops::RangeInclusive;

use reedout_harmonica::{Arrangement, Book, FitOptions, Message, ReadOptions, Size, Song};

use super::{Choice, ReadArgs, SongArgs, allowance::Allowance, pictures};
use crate::{
    console::{Console, Outcome},
    input::Input,
    report::{Report, Severity},
};

/// The steps of progress in one file.
const STEPS: u64 = 1000;

/// One song of a batch, or the reason that it failed.
pub struct Entry<'a, T> {
    pub input: Input<'a>,
    pub tune: usize,
    /// Its file holds other songs too.
    pub is_from_book: bool,
    pub outcome: Result<T, Report>,
}

/// A file that has been opened, and the songs that are wanted of it.
struct Opened {
    book: Book,
    tunes: Vec<RangeInclusive<usize>>,
}

impl Opened {
    fn count(&self) -> usize {
        self.tunes.iter().map(|tunes| tunes.clone().count()).sum()
    }

    fn song(&self, tune: usize, choice: &Choice) -> Result<Song, Message> {
        let mut song = self.book.song(tune)?;
        if let Some(title) = &choice.title {
            song.set_title(title);
        }
        Ok(song)
    }
}

impl ReadArgs {
    fn open(&self, choice: &Choice, options: &ReadOptions, console: &mut Console) -> Result<Opened, Report> {
        let input = choice.input();
        let bytes = input.bytes(Book::MAX_BYTES as u64, console)?;
        // How to read the other files says nothing of the text that a picture gives.
        let (bytes, mut options) = match pictures::notation(&bytes, &input.label(), console)? {
            Some(text) => (text.into_bytes(), ReadOptions::default()),
            None => (bytes, options.clone()),
        };
        options.part = choice.part.or(options.part);
        let book = Book::open(bytes, &options).map_err(|error| console.about(&input.label(), &error))?;
        let usual = self.tune.map_or(1..=book.count(), |tune| tune as usize..=tune as usize);
        // Of the numbers past the book's end, one is enough to get the error.
        let clipped =
            |tunes: &RangeInclusive<usize>| *tunes.start()..=(book.count() + 1).clamp(*tunes.start(), *tunes.end());
        let tunes = if choice.tunes.is_empty() { vec![usual] } else { choice.tunes.iter().map(clipped).collect() };
        let opened = Opened { book, tunes };
        let count = opened.count();
        if choice.title.is_some() && count > 1 {
            let problem =
                console.pick(format!("one title was given for {count} songs"), format!("{count} 首曲子只给了一个标题"));
            let hint = console
                .pick("name each song by itself, as in FILE#3#title=WORDS", "请逐首指定，例如 文件#3#title=文字");
            return Err(Report::new(problem).file(input.label()).hint(hint));
        }
        Ok(opened)
    }

    /// Hands each song of each file to `visit`, holding one file at a time. Failures are reported, and handed on too.
    pub fn for_each<T>(
        &self,
        choices: &[Choice],
        console: &mut Console,
        prepare: impl Fn(Song) -> Result<T, Message>,
        size: impl Fn(&T) -> Size,
        mut visit: impl FnMut(Entry<T>, &mut Console) -> Outcome,
    ) -> Outcome {
        let options = self.options(console)?;
        for (index, choice) in (0..).zip(choices) {
            let input = choice.input();
            let label = input.label();
            let opened = self.open(choice, &options, console);
            let is_from_book = opened.as_ref().is_ok_and(|opened| opened.book.count() > 1);
            let mut hand_on = |tune, outcome: Result<T, Report>, console: &mut Console| {
                if let Err(report) = &outcome {
                    console.report(Severity::Error, report);
                }
                visit(Entry { input, tune, is_from_book, outcome }, console)
            };
            let opened = match opened {
                Ok(opened) => opened,
                Err(report) => {
                    let first = choice.tunes.first().map(|tunes| *tunes.start());
                    hand_on(first.unwrap_or(self.tune.unwrap_or(1) as usize), Err(report), console)?;
                    continue;
                }
            };
            let count = opened.count();
            let mut allowance = Allowance::for_file(opened.book.source().text().len());
            for (done, tune) in (1..).zip(opened.tunes.iter().cloned().flatten()) {
                if let Err(report) = allowance.check(tune, console) {
                    hand_on(tune, Err(report.file(&label)), console)?;
                    break;
                }
                let outcome = opened.song(tune, choice).and_then(&prepare);
                if done < count {
                    allowance.spend(outcome.as_ref().map(&size));
                }
                hand_on(tune, outcome.map_err(|error| console.about(&label, &error)), console)?;
                console
                    .progress(index * STEPS + STEPS * done as u64 / count as u64, Some(STEPS * choices.len() as u64));
            }
        }
        Ok(())
    }
}

impl SongArgs {
    /// The one song of a file, or the one that is asked for.
    pub fn one(&self, choice: &Choice, options: &FitOptions, console: &mut Console) -> Result<Arrangement, Report> {
        let label = choice.input().label();
        let opened = self.read.open(choice, &self.read.options(console)?, console)?;
        let count = opened.count();
        if count > 1 {
            let problem =
                console.pick(format!("this is a book of {count} songs"), format!("这是一本有 {count} 首曲子的曲集"));
            return Err(Report::new(problem)
                .file(label)
                .hint(console.pick("choose one with --tune", "请用 --tune 选择一首")));
        }
        let song = opened.song(*opened.tunes[0].start(), choice);
        song.and_then(|song| song.fit(options)).map_err(|error| console.about(&label, &error))
    }

    /// Hands each song of each file, fitted, to `visit`.
    pub fn for_each(
        &self,
        choices: &[Choice],
        console: &mut Console,
        visit: impl FnMut(Entry<Arrangement>, &mut Console) -> Outcome,
    ) -> Outcome {
        let options = self.fit_options(console)?;
        self.read.for_each(choices, console, |song| song.fit(&options), Arrangement::size, visit)
    }
}

/// Tells the user what was chosen for a song and what was doubtful.
pub fn report_messages(input: Input, song: &Song, warnings: &[Message], console: &mut Console) {
    let label = input.label();
    for notice in song.notices() {
        console.report(Severity::Notice, &console.about(&label, notice));
    }
    console.warn_all(&label, warnings);
}
