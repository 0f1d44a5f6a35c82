//! A song as a file to download.

use std::io::Cursor;

use reedout_harmonica::{Fonts, Paper, Sheet};

use crate::{Engine, Report, SongRequest, limits::LONGEST_SOUND};

impl Engine {
    /// The sheet on A4 paper.
    ///
    /// # Errors
    /// If the song cannot be read or is too long, or a font cannot be embedded.
    pub fn pdf(&self, request: &SongRequest, fonts: &mut Fonts) -> Result<Vec<u8>, Report> {
        let sheet = Sheet::try_new(&[self.fitted(request)?], &request.sheet_options(Paper::A4), fonts);
        sheet.and_then(|sheet| sheet.pdf()).map_err(|error| Report::of(&error, request.lang))
    }

    /// The song as a MIDI file.
    ///
    /// # Errors
    /// If the song cannot be read, or MIDI cannot hold it.
    pub fn midi(&self, request: &SongRequest) -> Result<Vec<u8>, Report> {
        let mut file = Vec::new();
        let written = self.fitted(request)?.write_midi(&mut file, &request.sound_options());
        written.map_err(|error| Report::unwritable(&error, request.lang))?;
        Ok(file)
    }

    /// The song as a WAV file.
    ///
    /// # Errors
    /// If the song cannot be read, or would last over 20 minutes.
    pub fn wav(&self, request: &SongRequest) -> Result<Vec<u8>, Report> {
        let fitted = self.fitted(request)?;
        let options = request.sound_options();
        if fitted.times(&options).last().is_some_and(|last| last.end > LONGEST_SOUND) {
            return Err(Report::too_long_to_hear(request.lang));
        }
        let mut file = Vec::new();
        fitted.write_wav(Cursor::new(&mut file), &options).map_err(|error| Report::unwritable(&error, request.lang))?;
        Ok(file)
    }

    /// When each note starts and ends in [`wav`](Self::wav), in seconds.
    ///
    /// # Errors
    /// If the song cannot be read.
    pub fn times(&self, request: &SongRequest) -> Result<Vec<[f64; 2]>, Report> {
        let times = self.fitted(request)?.times(&request.sound_options());
        Ok(times.iter().map(|time| [time.start, time.end]).collect())
    }
}
