//! The terminal: results to standard output, messages to standard error, and the exit status that follows.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    process::ExitCode,
    time::Instant,
};

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};
use reedout_harmonica::{Lang, Message, TabOptions};

use crate::report::{Report, Severity};

/// Why a command stopped early.
#[derive(Debug)]
pub enum Failure {
    Input(Report),
    Stdout(io::Error),
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Input(report)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Stdout(error)
    }
}

pub struct Console {
    pub lang: Lang,
    /// `None` if the language is only the locale's.
    pub chosen_lang: Option<Lang>,
    pub out: BufWriter<io::Stdout>,
    strict: bool,
    failed: bool,
    colour_messages: bool,
    interactive: bool,
    started: Instant,
    bar: Option<ProgressBar>,
    watched: bool,
}

impl Console {
    pub fn new(chosen_lang: Option<Lang>, strict: bool) -> Self {
        let is_chinese = || sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
        Self {
            lang: chosen_lang.unwrap_or_else(|| if is_chinese() { Lang::Chinese } else { Lang::English }),
            chosen_lang,
            out: BufWriter::with_capacity(1 << 16, io::stdout()),
            strict,
            failed: false,
            colour_messages: takes_colour(io::stderr()),
            interactive: io::stdout().is_terminal(),
            started: Instant::now(),
            bar: None,
            watched: io::stderr().is_terminal(),
        }
    }

    /// For results of many megabytes. Through a pipe of the usual size, a quarter of their time goes on waking its
    /// two ends in turn.
    pub fn widen_pipe(&self) {
        // That is the most that Linux gives by default. It refuses if standard output is no pipe, which does no harm.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(self.out.get_ref(), 1 << 20);
    }

    /// Whether results may be coloured.
    pub fn colour(&self) -> bool {
        takes_colour(io::stdout())
    }

    /// The columns that results may fill.
    pub fn width(&self) -> usize {
        let asked =
            std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok()).filter(|&columns| columns > 0);
        asked.or_else(|| terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into())).unwrap_or(80)
    }

    pub fn tab_options(&self) -> TabOptions {
        let mut options = TabOptions::default();
        (options.lang, options.width, options.colour) = (self.lang, self.width(), self.colour());
        options
    }

    pub fn pick<T>(&self, english: T, chinese: T) -> T {
        if self.lang == Lang::Chinese { chinese } else { english }
    }

    /// A library's message about `file`, in the user's language.
    pub fn about(&self, file: &str, message: &Message) -> Report {
        Report::of(message, self.lang).file(file)
    }

    pub fn report(&mut self, severity: Severity, report: &Report) {
        self.count(severity);
        if self.interactive {
            // Keeps results and messages in order. A failure here comes up again at the next write.
            let _ = self.out.flush();
        }
        let text = report.render(severity, self.lang, self.colour_messages) + "\n";
        // With standard error gone there is nobody left to tell.
        let write = || _ = io::stderr().write_all(text.as_bytes());
        self.bar.as_ref().map_or_else(write, |bar| bar.suspend(write));
    }

    /// Shows a bar once the work has taken a while, unless results are already scrolling by.
    pub fn progress(&mut self, done: u64, total: Option<u64>) {
        if self.bar.is_none()
            && self.watched
            && !(self.interactive && self.has_results())
            && self.started.elapsed().as_millis() > 700
        {
            let template = if total.is_some() { "{wide_bar} {percent}%  {eta}" } else { "{spinner} {elapsed}" };
            let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
            self.bar = Some(total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style));
        }
        if self.interactive && self.has_results() {
            self.end_progress();
        }
        if let Some(bar) = &self.bar {
            bar.set_position(done);
        }
    }

    fn has_results(&self) -> bool {
        !self.out.buffer().is_empty()
    }

    pub fn end_progress(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    pub fn warn_all<'a>(&mut self, file: &str, messages: impl IntoIterator<Item = &'a Message>) {
        for message in messages {
            self.report(Severity::Warning, &self.about(file, message));
        }
    }

    /// Lets a message that went out as JSON decide the exit status like any other.
    pub fn count(&mut self, severity: Severity) {
        self.failed |= severity == Severity::Error || (severity == Severity::Warning && self.strict);
    }

    pub fn finish(mut self, outcome: Outcome) -> ExitCode {
        self.end_progress();
        let flushed = self.out.flush();
        match outcome.and(flushed.map_err(Failure::Stdout)) {
            Ok(()) => {}
            Err(Failure::Stdout(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Err(Failure::Stdout(error)) => {
                self.report(Severity::Error, &Report::new(format!("cannot write the result: {error}")));
            }
            Err(Failure::Input(report)) => self.report(Severity::Error, &report),
        }
        if self.failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

/// Follows `NO_COLOR` and its kin. On Windows, asking also switches the console to ANSI escapes.
fn takes_colour(stream: impl anstream::stream::RawStream) -> bool {
    AutoStream::auto(stream).current_choice() == ColorChoice::AlwaysAnsi
}
