//! A folder of songs.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::{console::Console, input::Input, report::Report};

/// What Windows keeps in a folder, and hides by other means than a dot.
const WINDOWS_FILES: [&str; 2] = ["desktop.ini", "Thumbs.db"];

/// All that a file manager shows in it, in the order in which it shows them.
pub fn files_in(folder: &Path, console: &Console) -> Result<Vec<PathBuf>, Report> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
    let mut files = list().map_err(|error| Input::new(Some(folder)).unreadable(&error, console))?;
    files.retain(|file| !is_hidden(&name_of(file)));
    files.sort_by_cached_key(|file| (with_wide_numbers(&name_of(file)), file.clone()));
    if files.is_empty() {
        let problem = console.pick("this folder has no files", "这个文件夹里没有文件");
        let hint = console.pick("name a song, or a folder of songs", "请指定一首曲子，或一个装有曲子的文件夹");
        return Err(Report::new(problem).code("unreadable").file(folder.display()).hint(hint));
    }
    Ok(files)
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || WINDOWS_FILES.iter().any(|hidden| hidden.eq_ignore_ascii_case(name))
}

/// A name in lower case with zeros before each number, so that `2` sorts before `10`.
fn with_wide_numbers(name: &str) -> String {
    let characters: Vec<char> = name.to_lowercase().chars().collect();
    let runs = characters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let widened =
        |run: String| if run.starts_with(|first: char| first.is_ascii_digit()) { format!("{run:0>20}") } else { run };
    runs.map(String::from_iter).map(widened).collect()
}
