//! The sound of one round, which is rendered as it plays.

use reedout_harmonica::Sound;
use serde::{Deserialize, Serialize};

use crate::{Engine, Report, SongRequest};

/// A short block lets the sound start at once, and costs little to throw away when it is stopped.
const BLOCKS_A_SECOND: u32 = 4;

/// What to play, and for which sound card.
#[derive(Clone, Debug, Default, Deserialize)]
#[non_exhaustive]
pub struct PlayRequest {
    /// The song, with the settings of its sound.
    pub song: SongRequest,
    /// Samples a second, within [`Sound::RATES`].
    pub rate: u32,
}

/// When things happen in a round's sound, in seconds.
#[derive(Clone, Debug, Serialize)]
pub struct Timing {
    times: Vec<[f64; 2]>,
    count_in: Vec<f64>,
    period: Option<f64>,
}

/// Hands out a round's sound.
#[derive(Debug)]
pub struct Player {
    timing: Timing,
    sound: Sound,
}

impl Player {
    /// When each note starts and ends, in seconds.
    pub fn times(&self) -> &[[f64; 2]] {
        &self.timing.times
    }

    /// Those `times`, the clicks of the `count_in` and the `period` of a loop, for a host to send as JSON.
    pub fn timing(&self) -> &Timing {
        &self.timing
    }

    /// The next samples, from -1 to 1. There are none once the sound is over, which a loop never is.
    pub fn next_block(&mut self) -> Vec<f32> {
        self.sound.next_block((self.sound.rate() / BLOCKS_A_SECOND) as usize)
    }
}

impl Engine {
    /// Gets ready to play a song.
    ///
    /// # Errors
    /// If it cannot be read, or would last over two hours.
    pub fn play(&self, request: &PlayRequest) -> Result<Player, Report> {
        let fitted = self.fitted(&request.song)?;
        let options = request.song.sound_options();
        let sound = fitted.sound(&options, request.rate).map_err(|error| Report::of(&error, request.song.lang))?;
        let timing = fitted.timing(&options);
        let times = timing.notes.iter().map(|time| [time.start, time.end]).collect();
        Ok(Player { timing: Timing { times, count_in: timing.count_in, period: timing.period }, sound })
    }
}
