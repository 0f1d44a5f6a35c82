//! Rendering a sound a block at a time.

use std::{
    io::{self, Seek, Write},
    ops::RangeInclusive,
};

use super::reed::{Reeds, add_click};

/// Seconds after which a tone's release, or a click, has died away.
const RINGING: f64 = 0.1;

/// A song on a synthesised reed, which is rendered only as its samples are asked for.
///
/// [`Arrangement::sound`](crate::Arrangement::sound) makes one.
#[derive(Debug)]
pub struct Sound {
    tones: Vec<Tone>,
    clicks: Vec<Click>,
    reeds: Reeds,
    rate: u32,
    length: usize,
    rendered: usize,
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

    /// Both lists are in order of time.
    pub(super) fn new(tones: Vec<Tone>, clicks: Vec<Click>, seconds: f64, is_tremolo: bool, rate: u32) -> Self {
        let rate = rate.clamp(*Self::RATES.start(), *Self::RATES.end());
        let length = (seconds * f64::from(rate)) as usize;
        Self { tones, clicks, reeds: Reeds::new(is_tremolo, rate.into()), rate, length, rendered: 0 }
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

        let ended = self.tones.partition_point(|tone| tone.end + RINGING < from);
        for tone in self.tones[ended..].iter().take_while(|tone| tone.start < to) {
            self.reeds.add(&mut block, from - tone.start, tone.held, tone.midi);
        }
        let ended = self.clicks.partition_point(|click| click.start + RINGING < from);
        for click in self.clicks[ended..].iter().take_while(|click| click.start < to) {
            add_click(&mut block, rate, from - click.start, click.starts_bar);
        }
        block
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

pub(super) fn as_io(error: hound::Error) -> io::Error {
    if let hound::Error::IoError(error) = error { error } else { io::Error::other(error) }
}
