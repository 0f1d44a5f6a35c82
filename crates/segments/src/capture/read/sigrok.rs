//! sigrok's session files: a zip of a description and raw samples.

use std::io::{BufReader, Read, Seek};

use zip::{ZipArchive, read::read_zipfile_from_stream};

use super::{
    faults::{FORMATS, cut_off, unreadable},
    quantity::quantity,
};
use crate::{
    capture::{
        event::Event,
        levels::Levels,
        rate::Rate,
        remark::Remark,
        session::{Session, Stop},
        signals::{Header, Signal},
    },
    words::words,
};

struct Samples {
    /// What the names of the entries with samples start with.
    prefix: String,
    size: usize,
    /// The bit of a sample that each wanted line is.
    wanted: Vec<usize>,
    count: u64,
    /// Bytes that have been read and not yet looked at, after the last sample that was.
    buffer: Vec<u8>,
    levels: Levels,
}

/// `head` has been read from `input` already.
pub(super) fn read(head: &[u8], mut input: impl Read + Seek, session: &mut Session) -> Result<(), Stop> {
    if input.rewind().is_err() {
        return read_in_order(head.chain(input), session);
    }
    if let Ok(mut archive) = ZipArchive::new(BufReader::new(&mut input)) {
        let mut samples = Samples::new(&mut archive.by_name("metadata").map_err(|_| not_a_session())?, session)?;
        let number = |name: &str| match name.strip_prefix(&samples.prefix)? {
            "" => Some(0),
            rest => rest.strip_prefix('-')?.parse::<u64>().ok(),
        };
        let mut chunks: Vec<(u64, usize)> = (0..archive.len())
            .filter_map(|index| Some((number(&archive.name_for_index(index)?.ok()?)?, index)))
            .collect();
        chunks.sort_unstable();
        return chunks
            .into_iter()
            .try_for_each(|(_, index)| samples.read(&mut archive.by_index(index).map_err(damaged)?, session));
    }
    input.rewind().map_err(unreadable)?;
    read_in_order(BufReader::new(input), session).and(Err(Stop::CutOff(cut_off())))
}

/// For a pipe, or a file that has lost the index at its end. sigrok writes the description first.
fn read_in_order(mut input: impl Read, session: &mut Session) -> Result<(), Stop> {
    let mut samples: Option<Samples> = None;
    while let Some(mut entry) = read_zipfile_from_stream(&mut input).map_err(|_| Stop::CutOff(cut_off()))? {
        let name = entry.name().map_err(damaged)?.into_owned();
        match &mut samples {
            None if name == "metadata" => samples = Some(Samples::new(&mut entry, session)?),
            None if name.starts_with("logic") => {
                let hint = words!("name the file instead of piping it", "请直接给出文件名，不要通过管道传入");
                return Err(not_a_session().with_hint(hint).into());
            }
            Some(samples) if name.starts_with(&samples.prefix) => samples.read(&mut entry, session)?,
            _ => {}
        }
    }
    Ok(samples.map(drop).ok_or_else(not_a_session)?)
}

fn not_a_session() -> Remark {
    let text = words!("this is a zip file, but not a sigrok session", "这是 zip 文件，但不是 sigrok 会话");
    Remark::new("not-a-capture", text).with_hint(FORMATS)
}

fn damaged(error: impl std::fmt::Display) -> Stop {
    let text = words!("the capture is cut off or damaged: {error}", "波形文件不完整或已损坏：{error}");
    let hint = words!("the readings go as far as it could be read", "读数只到能读出的地方为止");
    Stop::CutOff(Remark::warning("cut-off", text).with_hint(hint))
}

impl Samples {
    fn new(metadata: &mut impl Read, session: &mut Session) -> Result<Self, Stop> {
        let mut bytes = Vec::new();
        metadata.take(1 << 20).read_to_end(&mut bytes).map_err(damaged)?;
        let text = String::from_utf8_lossy(&bytes);
        let first_device = text.lines().take_while(|line| line.trim() != "[device 2]");
        let pairs: Vec<(&str, &str)> = first_device
            .filter_map(|line| line.split_once('='))
            .map(|(key, value)| (key.trim(), value.trim()))
            .collect();
        let value = |wanted: &str| pairs.iter().find(|(key, _)| *key == wanted).map(|(_, value)| *value);
        let size: Option<usize> =
            value("unitsize").and_then(|size| size.parse().ok()).filter(|size| (1..=128).contains(size));
        let size = size.ok_or_else(|| {
            Remark::new("no-logic-channels", words!("the session has no logic channels", "这个会话里没有逻辑通道"))
                .with_hint(words!("record the pins as digital channels", "请用数字通道采集这些引脚"))
        })?;
        let rate = value("samplerate").and_then(|rate| quantity(rate, "Hz")).map(|rate| rate.numerator);
        if rate.is_none() {
            let text = words!(
                "the session gives no sample rate, so it is taken to be 1 MHz",
                "会话里没有采样率，按 1 MHz 处理"
            );
            session.remark(Remark::warning("rate-assumed", text))?;
        }
        let probe = |(key, name): &(&str, &str)| {
            let bit = key.strip_prefix("probe")?.parse::<usize>().ok()?.checked_sub(1).filter(|&bit| bit < 8 * size)?;
            Some(Signal::new(&name.replace("\\s", " "), 1, bit))
        };
        let signals: Vec<Signal> = pairs.iter().filter_map(probe).collect();
        let bits: Vec<usize> = signals.iter().map(|signal| signal.source).collect();
        let wanted = session
            .begin(Header { signals, rate: Rate(rate.unwrap_or(1e6)) })?
            .iter()
            .map(|line| bits[line.signal])
            .collect();
        let prefix = value("capturefile").unwrap_or("logic-1").to_owned();
        Ok(Self { prefix, size, wanted, count: 0, buffer: Vec::new(), levels: Levels::default() })
    }

    fn read(&mut self, entry: &mut impl Read, session: &mut Session) -> Result<(), Stop> {
        loop {
            let outcome = entry.take(1 << 16).read_to_end(&mut self.buffer);
            self.look(session)?;
            session.say(Event::Progress)?;
            if outcome.map_err(damaged)? == 0 {
                return Ok(());
            }
        }
    }

    fn look(&mut self, session: &mut Session) -> Result<(), Stop> {
        let size = self.size;
        let whole = self.buffer.len() / size * size;
        let mut at = if self.count == 0 { 0 } else { size };
        while at < whole {
            if self.count == 0 || self.buffer[at..at + size] != self.buffer[at - size..at] {
                let is_high = |&(_, bit): &(usize, &usize)| self.buffer[at + bit / 8] >> (bit % 8) & 1 == 1;
                let high = self.wanted.iter().enumerate().filter(is_high).fold(0, |high, (place, _)| high | 1 << place);
                self.levels = Levels { high, low: !high, unknown: 0 };
                session.levels(self.count, self.levels)?;
            }
            // Most samples repeat the one before, and a run of them is passed over in one comparison.
            let run = 64 * size;
            let repeats =
                at + size + run <= whole && self.buffer[at..at + run] == self.buffer[at + size..at + size + run];
            let step = if repeats { 65 } else { 1 };
            at += step * size;
            self.count += step as u64;
        }
        self.buffer.drain(..whole.saturating_sub(size));
        if self.count > 0 { session.levels(self.count, self.levels) } else { Ok(()) }
    }
}
