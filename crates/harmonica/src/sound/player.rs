//! Rendering a sound a block at a time.

use std::{
    io::{self, Seek, Write},
    ops::{Range, RangeInclusive},
};

use super::reed::{Reeds, add_click};

/// Seconds after which a tone's release, or a click, has died away.
const RINGING: f64 = 0.1;

/// A song on a synthesised reed, which is rendered only as its samples are asked for.
///
/// [`Arrangement::sound`](crate::Arrangement::sound) makes one.
#[derive(Debug)]
pub struct Sound {
    score: Score,
    reeds: Reeds,
    rate: u32,
    length: usize,
    rendered: usize,
}

/// All that sounds. Each list is in order of time, which is in seconds.
#[derive(Debug)]
pub(super) struct Score {
    pub tones: Vec<Tone>,
    pub count_in: Vec<Click>,
    pub beats: Vec<Click>,
    /// No tone or beat starts before this.
    pub entry: f64,
    /// After this long the tones and beats come again, for ever.
    pub period: Option<f64>,
    /// When one round has died away.
    pub seconds: f64,
}

/// A note. Times are in seconds.
#[derive(Debug)]
pub(super) struct Tone {
    pub start: f64,
    /// When the next may start.
    pub end: f64,
    /// How long the reed is blown.
    pub held: f64,
    pub midi: i32,
}

#[derive(Debug)]
pub(super) struct Click {
    pub start: f64,
    pub starts_bar: bool,
}

impl Sound {
    /// The samples a second that can be asked for, which are those that sound cards run at.
    pub const RATES: RangeInclusive<u32> = 8_000..=384_000;

    pub(super) fn new(score: Score, is_tremolo: bool, rate: u32) -> Self {
        let rate = rate.clamp(*Self::RATES.start(), *Self::RATES.end());
        let length = if score.period.is_some() { usize::MAX } else { (score.seconds * f64::from(rate)) as usize };
        Self { score, reeds: Reeds::new(is_tremolo, rate.into()), rate, length, rendered: 0 }
    }

    /// Samples a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The next samples, from -1 to 1. There are fewer than `count` only at the end.
    pub fn next_block(&mut self, count: usize) -> Vec<f32> {
        let rate = f64::from(self.rate);
        let mut block = vec![0.0; count.min(self.length - self.rendered)];
        let from = self.rendered as f64 / rate;
        self.rendered += block.len();
        let to = self.rendered as f64 / rate;

        add_clicks(&mut block, rate, &self.score.count_in, from..to);
        let Some(period) = self.score.period else {
            self.add_round(&mut block, from..to, self.score.entry);
            return block;
        };
        // A round may begin before the entry, and its rests and the ring of its last note may outlast its `seconds`.
        let first = ((from - self.score.seconds) / period - 1.0).max(0.0) as u64;
        let last = (to / period) as u64 + 1;
        for round in first..=last {
            let shift = round as f64 * period;
            self.add_round(&mut block, from - shift..to - shift, self.score.entry - shift);
        }
        block
    }

    /// Adds what sounds in that `time` of a round, unless it starts before `entry`.
    fn add_round(&mut self, block: &mut [f32], time: Range<f64>, entry: f64) {
        let Score { tones, beats, .. } = &self.score;
        let past = tones.partition_point(|tone| tone.start < entry || tone.end + RINGING < time.start);
        for tone in tones[past..].iter().take_while(|tone| tone.start < time.end) {
            self.reeds.add(block, time.start - tone.start, tone.held, tone.midi);
        }
        add_clicks(block, self.rate.into(), &beats[beats.partition_point(|beat| beat.start < entry)..], time);
    }

    /// As 16-bit mono.
    pub(super) fn write_wav(mut self, out: impl Write + Seek) -> hound::Result<()> {
        const BLOCK: usize = 1 << 14;
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec { channels: 1, sample_rate: self.rate, bits_per_sample: 16, sample_format };
        let mut wav = hound::WavWriter::new(out, spec)?;
        while self.rendered < self.length {
            let block = self.next_block(BLOCK);
            let mut samples = wav.get_i16_writer(block.len() as u32);
            block.iter().for_each(|sample| samples.write_sample((sample * 32767.0).round() as i16));
            samples.flush()?;
        }
        wav.finalize()
    }
}

fn add_clicks(block: &mut [f32], rate: f64, clicks: &[Click], time: Range<f64>) {
    let ended = clicks.partition_point(|click| click.start + RINGING < time.start);
    for click in clicks[ended..].iter().take_while(|click| click.start < time.end) {
        add_click(block, rate, time.start - click.start, click.starts_bar);
    }
}

pub(super) fn as_io(error: hound::Error) -> io::Error {
    if let hound::Error::IoError(error) = error { error } else { io::Error::other(error) }
}
