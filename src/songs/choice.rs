//! A song file as it is named on the command line, with what is wanted of it: `hymns.abc#3,5-7#part=2#title=Amen`.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use super::folder::files_in;
use crate::{console::Console, input::Input, report::Report};

const SEPARATOR: char = '#';
/// The title comes last, and so may hold the separator.
const TITLE: &str = "title=";

#[derive(Default)]
pub struct Choice {
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    /// From 1, in the order asked for. Empty if none was named.
    pub tunes: Vec<RangeInclusive<usize>>,
    pub part: Option<usize>,
    pub title: Option<String>,
}

impl Choice {
    /// The files that were named and those in the folders that were, or else standard input.
    pub fn all(names: &[PathBuf], console: &Console) -> Result<Vec<Self>, Report> {
        if names.is_empty() {
            return Ok(vec![Self::default()]);
        }
        let mut choices = Vec::new();
        for name in names {
            if name.is_dir() {
                let files = files_in(name, console)?;
                choices.extend(files.into_iter().map(|path| Self { path: Some(path), ..Self::default() }));
            } else {
                choices.push(Self::parse(name, console)?);
            }
        }
        Ok(choices)
    }

    pub fn parse(name: &Path, console: &Console) -> Result<Self, Report> {
        let Some((path, mut wishes)) = split(name) else {
            return Ok(Self { path: Some(name.to_owned()), ..Self::default() });
        };
        let mut choice = Self { path: Some(path.into()), ..Self::default() };
        loop {
            if let Some(title) = wishes.strip_prefix(TITLE) {
                choice.title = Some(title.to_owned()).filter(|title| !title.trim().is_empty());
                return Ok(choice);
            }
            let (wish, rest) = wishes.split_once(SEPARATOR).unwrap_or((wishes, ""));
            choice.grant(wish).ok_or_else(|| not_understood(wish, path, console))?;
            if rest.is_empty() {
                return Ok(choice);
            }
            wishes = rest;
        }
    }

    pub fn input(&self) -> Input<'_> {
        Input::new(self.path.as_deref())
    }

    fn grant(&mut self, wish: &str) -> Option<()> {
        let number = |text: &str| text.trim().parse::<usize>().ok().filter(|&number| number > 0);
        if let Some(part) = wish.strip_prefix("part=") {
            self.part = Some(number(part)?);
            return Some(());
        }
        for item in wish.strip_prefix("tune=").unwrap_or(wish).split([',', '，']) {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            self.tunes.push(Some(number(first)?..=number(last)?).filter(|tunes| !tunes.is_empty())?);
        }
        Some(())
    }
}

/// The file and what follows its separator. A file's own name may hold one, as in `Etude in C#.mid`.
fn split(name: &Path) -> Option<(&str, &str)> {
    let text = name.to_str().filter(|_| !name.exists())?;
    let mut splits = text.rmatch_indices(SEPARATOR).map(|(at, _)| (&text[..at], &text[at + 1..]));
    splits.find(|(path, _)| *path == "-" || Path::new(path).is_file())
}

fn not_understood(wish: &str, path: &str, console: &Console) -> Report {
    let problem = console
        .pick(format!("`#{wish}` after the file's name is not understood"), format!("无法识别文件名后面的 `#{wish}`"));
    let hint = console.pick(
        "write #3 or #2,5-7 for songs of a book, #part=2 for a part, and last #title=WORDS",
        "选曲集里的曲子写 #3 或 #2,5-7，选声部写 #part=2，标题写在最后：#title=文字",
    );
    Report::new(problem).file(path).hint(hint)
}
