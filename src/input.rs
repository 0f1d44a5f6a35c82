//! Files named on the command line, or standard input.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
};

use reedout_harmonica::{Encoding, Source};

use crate::{
    cli::with_hint,
    console::Console,
    report::{Report, Severity},
};

pub const MIB: u64 = 1 << 20;

/// One input: a path, or standard input for `-`.
#[derive(Clone, Copy)]
pub struct Input<'a>(Option<&'a Path>);

impl<'a> Input<'a> {
    pub fn new(path: Option<&'a Path>) -> Self {
        Self(path.filter(|path| *path != Path::new("-")))
    }

    pub fn name(self) -> String {
        self.0.map_or_else(|| "-".to_owned(), |path| path.display().to_string())
    }

    /// The name for messages.
    pub fn label(self) -> String {
        if self.0.is_some() { self.name() } else { "<stdin>".to_owned() }
    }

    /// A reader, and the number of bytes to come if that is known.
    pub fn open(self, console: &mut Console) -> Result<(Box<dyn Read + Send + Sync>, Option<u64>), Report> {
        let Some(path) = self.0 else {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
                let prompt =
                    console.pick(format!("type or paste, then press {end}"), format!("请输入或粘贴，然后按 {end}"));
                console.report(Severity::Notice, &Report::new(prompt));
            }
            return Ok((Box::new(io::stdin()), None));
        };
        let file = File::open(path).map_err(|error| self.unreadable(&error, console))?;
        let size = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        Ok((Box::new(file), size))
    }

    /// All of it, unless it is over `limit` bytes.
    pub fn bytes(self, limit: u64, console: &mut Console) -> Result<Vec<u8>, Report> {
        let (reader, size) = self.open(console)?;
        let mut bytes = Vec::new();
        if size.is_none_or(|size| size <= limit) {
            bytes.reserve_exact(size.unwrap_or_default() as usize);
            reader.take(limit + 1).read_to_end(&mut bytes).map_err(|error| self.unreadable(&error, console))?;
            if bytes.len() as u64 <= limit {
                return Ok(bytes);
            }
        }
        let limit = limit / MIB;
        let problem = console
            .pick(format!("the input is over the limit of {limit} MiB"), format!("输入超过了 {limit} MiB 的上限"));
        Err(Report::new(problem)
            .code("too-big")
            .file(self.label())
            .hint(console.pick("split it into smaller files", "请拆成较小的文件")))
    }

    /// All of it as text, with a warning if its encoding had to be guessed.
    pub fn text(self, limit: u64, encoding: Option<Encoding>, console: &mut Console) -> Result<Source, Report> {
        let bytes = self.bytes(limit, console)?;
        let source = Source::decode(bytes, encoding).map_err(|error| console.about(&self.label(), &error))?;
        console.warn_all(&self.label(), source.warning());
        Ok(source)
    }

    pub fn unreadable(self, error: &io::Error, console: &Console) -> Report {
        let name = self.label();
        let hint = match error.kind() {
            io::ErrorKind::IsADirectory => console.pick("name the files in it", "请指定其中的文件"),
            io::ErrorKind::NotFound => console.pick("check the name and the folder", "请检查文件名和所在目录"),
            _ => console.pick("check that you may read it", "请检查是否有权读取"),
        };
        Report::new(console.pick(format!("cannot read {name}: {error}"), format!("无法读取 {name}：{error}")))
            .code("unreadable")
            .hint(hint)
    }
}

/// The input of a contest format.
#[derive(clap::Args)]
pub struct ContestInput {
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// The text's encoding, such as gbk [default: told from the content]
    #[arg(long, value_name = "NAME", value_parser = with_hint::<Encoding>)]
    encoding: Option<Encoding>,
}

impl ContestInput {
    /// Its name for messages, and its text.
    pub fn read(&self, console: &mut Console) -> Result<(String, Source), Report> {
        let input = Input::new(self.file.as_deref());
        Ok((input.label(), input.text(256 * MIB, self.encoding, console)?))
    }
}
