//! How large a song the page takes.

use reedout_harmonica::{Arrangement, Lang, Size};

use crate::Report;

/// A browser lays out more than this too slowly to practise with.
const MAX_NOTES: usize = 20_000;
/// Room for the bars and lyrics of that many notes. A rest or a letter adds some 150 bytes to each answer.
const MAX_PRINTED: usize = 100_000;
/// Several requests are worked on at once, and each holds the song played out.
const MAX_PLAYED: usize = 1_000_000;
/// Seconds of a WAV file, all of which is held in memory by the host and again by the page.
pub(crate) const LONGEST_SOUND: f64 = 20.0 * 60.0;

pub(crate) fn check(fitted: &Arrangement, lang: Lang) -> Result<(), Report> {
    if fitted.notes().len() > MAX_NOTES {
        return Err(Report::too_many_notes(lang));
    }
    check_size(fitted.size(), lang)
}

pub(crate) fn check_size(size: Size, lang: Lang) -> Result<(), Report> {
    if size.printed > MAX_PRINTED || size.played > MAX_PLAYED { Err(Report::too_many_symbols(lang)) } else { Ok(()) }
}
