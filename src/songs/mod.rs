//! The options that say which songs to read and how to fit them, shared by every command that takes a song.

mod allowance;
mod choice;
mod files;
mod folder;
pub mod pictures;

use std::path::{Path, PathBuf};

pub use choice::Choice;
use clap::value_parser;
pub use files::{Entry, report_messages};
use reedout_harmonica::{
    Allow, Dash, Encoding, Fit, FitOptions, Format, Harp, HarpKey, Named, ReadOptions, Style, TabOptions,
};

use crate::{
    console::Console,
    input::{Input, MIB},
    parsers::{one_of, with_hint},
    report::Report,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct ReadArgs {
    /// The song's format [default: told from the content]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::NAMES))]
    from: Option<Format>,
    /// The harmonica that a hole tab was written for [default: told from its holes and signs]
    #[arg(long, value_name = "NAME|FILE")]
    from_harp: Option<PathBuf>,
    /// That harmonica's key [default: the one that the tab names, or C]
    #[arg(long, value_name = "K", value_parser = with_hint::<HarpKey>)]
    from_key: Option<HarpKey>,
    /// Only this song of a book, from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub tune: Option<u32>,
    /// The part, voice or track with the melody, from 1 [default: chosen from the music]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    part: Option<u32>,
    /// What an attached dash (5-) means in plain notation [default: told from the song]
    #[arg(long, value_name = "MEANING", value_parser = one_of(Dash::NAMES))]
    dash: Option<Dash>,
    /// The text's encoding, such as gbk [default: told from the content]
    #[arg(long, value_name = "NAME", value_parser = with_hint::<Encoding>)]
    encoding: Option<Encoding>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Instrument")]
pub struct HarpArgs {
    /// The harmonica: a name from `reedout harps`, or an instrument file [default: tremolo-24]
    #[arg(long, value_name = "NAME|FILE")]
    harp: Option<PathBuf>,
    /// The harmonica's key, such as G, Bb or low-F [default: C]
    #[arg(long, value_name = "K", value_parser = with_hint::<HarpKey>)]
    key: Option<HarpKey>,
    /// The techniques that you have [default: plain]
    #[arg(long, value_name = "WHAT", value_parser = one_of(Allow::NAMES))]
    allow: Option<Allow>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Fitting")]
pub struct FitArgs {
    /// Leave the fewest notes out, play by the numbers, keep the pitch, or arrange it so that every note has a hole [default: best]
    #[arg(long, value_name = "HOW", group = "shift", value_parser = one_of(Fit::NAMES))]
    fit: Option<Fit>,
    /// Play in this position: 2 puts the tonic on draw 2
    #[arg(long, value_name = "N", group = "shift", value_parser = value_parser!(u8).range(1..=12))]
    position: Option<u8>,
    /// Move exactly this many semitones from the written pitch
    #[arg(long, value_name = "N", group = "shift", allow_negative_numbers = true, value_parser = value_parser!(i8).range(-96..=96))]
    transpose: Option<i8>,
    /// Play each bar once, as printed
    #[arg(long)]
    no_repeats: bool,
}

#[derive(clap::Args)]
pub struct SongArgs {
    #[command(flatten)]
    pub read: ReadArgs,
    #[command(flatten)]
    play: PlayArgs,
}

#[derive(clap::Args)]
pub struct PlayArgs {
    #[command(flatten)]
    harp: HarpArgs,
    #[command(flatten)]
    fit: FitArgs,
}

#[derive(clap::Args)]
pub struct StyleArgs {
    /// How breaths are written: ↓10, -10, I10 or 吸10 [default: arrows, or chinese in Chinese]
    #[arg(long, value_parser = one_of(Style::NAMES))]
    style: Option<Style>,
}

impl StyleArgs {
    pub fn style(&self, console: &Console) -> Style {
        self.style.unwrap_or(Style::for_lang(console.lang))
    }

    pub fn tab_options(&self, console: &Console) -> TabOptions {
        let mut options = console.tab_options();
        options.style = self.style(console);
        options
    }
}

/// A built-in instrument, or the one in a file.
pub fn load_harp(name: &Path, console: &mut Console) -> Result<Harp, Report> {
    match Harp::named(&name.to_string_lossy()) {
        Ok(harp) => Ok(harp),
        Err(error) if name.extension().is_none() && !name.exists() => Err(Report::of(&error, console.lang)),
        Err(_) => {
            let input = Input::new(Some(name));
            let source = input.text(MIB, console)?;
            Harp::parse(&input.name(), &source).map_err(|error| console.about(&input.label(), &error))
        }
    }
}

impl ReadArgs {
    pub fn options(&self, console: &mut Console) -> Result<ReadOptions, Report> {
        let mut options = ReadOptions::default();
        options.format = self.from;
        options.encoding = self.encoding;
        options.dash = self.dash;
        options.locale = sys_locale::get_locale();
        options.part = self.part.map(|part| part as usize);
        options.harp = self.from_harp.as_deref().map(|name| load_harp(name, console)).transpose()?;
        options.key = self.from_key;
        Ok(options)
    }
}

impl PlayArgs {
    pub fn fit_options(&self, console: &mut Console) -> Result<FitOptions, Report> {
        let mut options = FitOptions::default();
        options.harp = self.harp.harp.as_deref().map(|name| load_harp(name, console)).transpose()?;
        options.key = self.harp.key;
        options.allow = self.harp.allow;
        options.no_repeats = self.fit.no_repeats;
        options.fit = self.fit.fit.or(self.fit.position.map(Fit::Position)).or(self.fit.transpose.map(Fit::Transpose));
        Ok(options)
    }

    /// What `--harp` names, which may be a file.
    pub fn harp_file(&self) -> Option<&PathBuf> {
        self.harp.harp.as_ref()
    }
}

impl SongArgs {
    pub fn fit_options(&self, console: &mut Console) -> Result<FitOptions, Report> {
        self.play.fit_options(console)
    }

    /// What `--harp` and `--from-harp` name, which may be files.
    pub fn harp_files(&self) -> impl Iterator<Item = PathBuf> {
        self.play.harp_file().into_iter().chain(&self.read.from_harp).cloned()
    }
}
