//! The command line's outer shape. Each command declares its own options.

use clap::{
    CommandFactory, Parser, Subcommand,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};
use reedout_harmonica::{Lang, Named};

use crate::{
    commands::{breath, export, fit, harps, help, lcd, listen, practice, scan, seg, tab},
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

/// Takes the usual tags of the two languages too.
fn lang() -> impl TypedValueParser<Value = Lang> {
    let names = [
        PossibleValue::new("en").aliases(["en-US", "en-GB"]),
        PossibleValue::new("zh").aliases(["zh-CN", "zh_CN", "zh-Hans"]),
    ];
    PossibleValuesParser::new(names).try_map(|name| Lang::named(&name[..2]).ok_or("not a choice"))
}

#[derive(Subcommand)]
pub enum Command {
    Tab(tab::Args),
    Practice(practice::Args),
    Scan(scan::Args),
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
            Self::Scan(args) => scan::run(&args, console),
            Self::Export(args) => export::run(&args, console),
            Self::Listen(args) => listen::run(&args, console),
            Self::Practice(args) => practice::run(&args, console),
            Self::Fit(args) => fit::run(&args, console),
            Self::Harps(args) => harps::run(&args, console),
            Self::Seg(args) => seg::run(&args, console),
            Self::Breath(args) => breath::run(&args, console),
            Self::Lcd(args) => lcd::run(&args, console),
            Self::Completions(args) => help::completions(&args, Cli::command(), console),
            Self::Man(_) => help::man(Cli::command(), console),
        }
    }
}
