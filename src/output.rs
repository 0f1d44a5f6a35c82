//! Writing a file so that it appears whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter},
    path::{Path, PathBuf},
    sync::{Mutex, Once, PoisonError},
};

use reedout_harmonica::Lang;
use tempfile::TempPath;

use crate::report::Report;

/// Files that are written but not yet in place. Dropping one removes it.
static PENDING: Mutex<Vec<(TempPath, PathBuf)>> = Mutex::new(Vec::new());

fn pending<T>(use_list: impl FnOnce(&mut Vec<(TempPath, PathBuf)>) -> T) -> T {
    use_list(&mut PENDING.lock().unwrap_or_else(PoisonError::into_inner))
}

/// The output of one command: one file, or the pages of a picture. Nothing is replaced until all is written.
pub struct Output<'a> {
    inputs: &'a [PathBuf],
    lang: Lang,
}

impl<'a> Output<'a> {
    /// `inputs` are never replaced.
    pub fn new(inputs: &'a [PathBuf], lang: Lang) -> Self {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            // Without a handler, an interruption only leaves a stray temporary file.
            let _ = ctrlc::set_handler(|| {
                pending(|list| {
                    list.clear();
                    std::process::exit(130)
                })
            });
        });
        Self { inputs, lang }
    }

    /// Refuses a path that is one of the inputs, under any name.
    pub fn check(&self, path: &Path) -> Result<(), Report> {
        let is_input = |input: &PathBuf| same_file::is_same_file(input, path).unwrap_or(false);
        let is_stdin = || {
            same_file::Handle::from_path(path)
                .is_ok_and(|file| same_file::Handle::stdin().is_ok_and(|stdin| stdin == file))
        };
        if path.is_file() && (self.inputs.iter().filter(|input| input.is_file()).any(is_input) || is_stdin()) {
            let name = path.display();
            return Err(match self.lang {
                Lang::Chinese => Report::new(format!("{name} 是输入文件之一，不能覆盖"))
                    .hint("请给 -o 换一个名字，并且不要放在被读取的文件夹里"),
                _ => Report::new(format!("{name} is an input, and would be replaced"))
                    .hint("give -o another name, outside any folder that is read"),
            });
        }
        Ok(())
    }

    pub fn write(&self, path: &Path, fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<(), Report> {
        self.check(path)?;
        stage(path, fill).map_err(|error| match error.get_ref().and_then(|cause| cause.downcast_ref()) {
            Some(refusal) => Report::of(refusal, self.lang).file(path.display()),
            None => unwritable(path, &error),
        })
    }

    /// Puts the files in place.
    pub fn commit(self) -> Result<(), Report> {
        pending(|list| {
            list.drain(..)
                .try_for_each(|(staged, path)| staged.persist(&path).map_err(|error| unwritable(&path, &error.error)))
        })
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        pending(Vec::clear);
    }
}

fn stage(path: &Path, fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> io::Result<()> {
    // A link keeps pointing where it did.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    let file = match &old {
        Some(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        // A device or a pipe cannot be replaced, only written to.
        Some(old) if !old.is_file() => File::create(&path)?,
        _ => pending(|list| {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            let (file, staged) = tempfile::Builder::new()
                .prefix(".reedout-")
                .make_in(folder, |name| File::create_new(name))?
                .into_parts();
            list.push((staged, path.clone()));
            old.as_ref().map_or(Ok(()), |old| file.set_permissions(old.permissions())).map(|()| file)
        })?,
    };
    let mut out = BufWriter::with_capacity(1 << 16, file);
    fill(&mut out)?;
    let file = out.into_inner().map_err(io::IntoInnerError::into_error)?;
    if old.is_some_and(|old| old.is_file()) { file.sync_all() } else { Ok(()) }
}

fn unwritable(path: &Path, error: &io::Error) -> Report {
    let hint = match error.kind() {
        io::ErrorKind::NotFound => "make the folder first",
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "free some space, or write somewhere else"
        }
        io::ErrorKind::Other => "export less of it, or in another format",
        _ => "give -o a place where you may write",
    };
    Report::new(format!("cannot write {}: {error}", path.display())).hint(format!("{hint}; nothing was replaced"))
}
