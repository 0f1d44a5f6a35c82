//! What every request has in common: the options that the host was started with, and the way from a text to its holes.

use reedout_harmonica::{Arrangement, Book, Fit, FitOptions, Format, Harp, Lang, ReadOptions};

use crate::{Repeats, Report, SongRequest, limits};

/// The formats that the page chooses between. All are typed numbers, and some texts could be any of them.
pub(crate) const TYPED_FORMATS: [Format; 3] = [Format::Plain, Format::Je, Format::Tab];

/// Answers the page's requests. It remembers none of them, since each carries its song and settings whole.
///
/// Its fields are what the user asked of the host, as on a command line. By default they asked nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Engine {
    /// Tells this run of the host from others, so that a reload does not apply its options again.
    pub run: String,
    /// The language to start in.
    pub lang: Option<Lang>,
    /// The instrument and the fit to start with. An instrument from a file joins the built-in ones.
    pub fit: FitOptions,
    /// The song of a book to start with, from 1.
    pub tune: Option<u32>,
    /// The name of the file that is given to [`start_with`](Self::start_with).
    pub file_name: Option<String>,
    /// The address that the host usually has, if it had to take another. A browser keeps songs apart for each.
    pub usual_address: Option<String>,
    pub(crate) named: Option<NamedSong>,
}

/// The song that the host was started with.
#[derive(Clone, Debug)]
pub(crate) struct NamedSong {
    pub text: String,
    /// How to read it, for as long as the page stays on it.
    pub read: ReadOptions,
    /// The file that the text was made from, and how that was read.
    pub file: Vec<u8>,
    pub file_read: ReadOptions,
}

impl Engine {
    /// The built-in instruments, and the user's own if they named one.
    pub(crate) fn harps(&self) -> impl Iterator<Item = Harp> {
        let own = self.fit.harp.clone().filter(|own| Harp::named(own.id()).is_err());
        Harp::built_in().chain(own)
    }

    pub(crate) fn book(&self, request: &SongRequest) -> Result<Book, Report> {
        let named = self.named.as_ref().filter(|_| request.named);
        let mut options = named.map(|song| song.read.clone()).unwrap_or_default();
        options.dash = request.dash.or(options.dash);
        if request.part > 0 {
            options.part = Some(request.part);
        }
        let open = |options: &ReadOptions| {
            Book::open(request.text.as_str(), options).map_err(|error| Report::of(&error, request.lang))
        };
        let book = open(&options)?;
        // A choice between the kinds of typed numbers leaves a text in another format alone.
        if request.notation.is_none() || !TYPED_FORMATS.contains(&book.format()) {
            return Ok(book);
        }
        options.format = request.notation;
        open(&options)
    }

    pub(crate) fn fitted(&self, request: &SongRequest) -> Result<Arrangement, Report> {
        self.fitted_from(&self.book(request)?, request)
    }

    pub(crate) fn fitted_from(&self, book: &Book, request: &SongRequest) -> Result<Arrangement, Report> {
        let song = book.song(request.tune.clamp(1, book.count()));
        let fitted = song.and_then(|song| {
            let mut options = self.fit_options(request);
            options.fit = options.fit.or(request.usual_fit.filter(|_| song.own_fit().is_none()));
            song.fit(&options)
        });
        let fitted = fitted.map_err(|error| Report::of(&error, request.lang))?;
        limits::check(&fitted, request.lang)?;
        Ok(fitted)
    }

    /// The instrument that a request names, whatever its text.
    pub(crate) fn harp(&self, request: &SongRequest) -> Harp {
        self.fit_options(request).instrument()
    }

    fn fit_options(&self, request: &SongRequest) -> FitOptions {
        // The page has no control for a position or an exact shift, so those stand until it chooses a fit.
        let lasting_fit = self.fit.fit.filter(|fit| matches!(fit, Fit::Position(_) | Fit::Transpose(_)));
        let mut options = FitOptions::default();
        options.harp = self.harps().find(|harp| harp.id() == request.harp);
        options.key = request.key;
        options.allow = request.allow;
        options.fit = request.fit.or(lasting_fit);
        options.no_repeats = request.repeats.map_or(self.fit.no_repeats, |repeats| repeats == Repeats::Once);
        options
    }
}
