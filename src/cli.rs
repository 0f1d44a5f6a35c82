//! The command line's outer shape. Each command declares its own options.

use std::path::PathBuf;

use clap::{
    Parser, Subcommand,
    builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser},
};
use reedout_harmonica::{Lang, Message};

use crate::{
    commands::{breath, export, fit, harps, help, lcd, listen, practice, seg, tab},
    console::{Console, Outcome},
};

/// Harmonica tab for any song, and a toolkit for seven-segment displays
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = "Example:\n  echo \"1 2 3 1 | 3 4 5 -\" | reedout tab")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// The language of headings, advice and messages [default: the locale's]
    #[arg(long, global = true, display_order = 900, ignore_case = true, value_parser = lang())]
    pub lang: Option<Lang>,
    /// Exit with 1 after a warning
    #[arg(long, global = true, display_order = 901)]
    pub strict: bool,
}

pub const LANGS: Choices<Lang> = &[("en", Lang::English), ("zh", Lang::Chinese)];

/// Takes the usual tags of the two languages too.
fn lang() -> impl TypedValueParser<Value = Lang> {
    let names = [
        PossibleValue::new("en").aliases(["en-US", "en-GB"]),
        PossibleValue::new("zh").aliases(["zh-CN", "zh_CN", "zh-Hans"]),
    ];
    PossibleValuesParser::new(names).try_map(|name| choose(LANGS, &name[..2]).ok_or("not a choice"))
}

#[derive(Subcommand)]
pub enum Command {
    Tab(tab::Args),
    Practice(practice::Args),
    Export(Box<export::Args>),
    Listen(listen::Args),
    Fit(fit::Args),
    Harps(harps::Args),
    Seg(seg::Args),
    Breath(breath::Args),
    Lcd(lcd::Args),
    Completions(help::Completions),
    Man(help::ManualPage),
}

impl Command {
    pub fn run(self, console: &mut Console) -> Outcome {
        match self {
            Self::Tab(args) => tab::run(&args, console),
            Self::Export(args) => export::run(&args, console),
            Self::Listen(args) => listen::run(&args, console),
            Self::Practice(args) => practice::run(&args, console),
            Self::Fit(args) => fit::run(&args, console),
            Self::Harps(args) => harps::run(&args, console),
            Self::Seg(args) => seg::run(&args, console),
            Self::Breath(args) => breath::run(&args, console),
            Self::Lcd(args) => lcd::run(&args, console),
            Self::Completions(args) => help::completions(&args, console),
            Self::Man(_) => help::man(console),
        }
    }
}

/// The names that an option takes, with what each means.
pub type Choices<T> = &'static [(&'static str, T)];

pub fn choose<T: Copy>(choices: Choices<T>, name: &str) -> Option<T> {
    choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| *value)
}

pub fn name_of<T: PartialEq>(choices: Choices<T>, value: T) -> &'static str {
    choices.iter().find(|(_, known)| *known == value).map_or("", |(name, _)| name)
}

/// A parser for an option whose type lives in a library, which does not know clap.
pub fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name))
        .try_map(move |name| choose(choices, &name).ok_or("not a choice"))
}

/// A parser for a file to write, whose extension picks its format.
pub fn by_extension<T: Copy + Send + Sync>(formats: Choices<T>) -> impl TypedValueParser<Value = (PathBuf, T)> {
    PathBufValueParser::new().try_map(move |path| {
        let format = path.extension().and_then(|extension| choose(formats, extension.to_str()?));
        let known = || formats.iter().map(|(name, _)| format!(".{name}")).collect::<Vec<_>>().join(", ");
        format.map(|format| (path, format)).ok_or_else(|| format!("the name must end in one of {}", known()))
    })
}

/// A parser that shows the library's hint along with its complaint.
pub fn with_hint<T: std::str::FromStr<Err = Message>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Message| format!("{error}; {}", error.hint(Lang::English).unwrap_or_default()))
}
