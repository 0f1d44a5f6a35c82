//! The program as a user runs it.

mod contest;
mod export;
mod frames;
mod help;
mod listen;
mod photos;
mod practice;
mod recordings;
mod released;
mod scan;
mod seg;
mod server;
mod tab;

use std::{
    fs,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

struct Run {
    code: i32,
    out: String,
    err: String,
}

/// A scratch folder to run the program in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().expect("a scratch folder"))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).expect("the file is written");
        self
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_reedout"));
        command.args(args.split_whitespace()).current_dir(self.0.path()).env("LANGUAGE", "en").env_remove("COLUMNS");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, args: &str, input: impl AsRef<[u8]>) -> Run {
        finish(self.command(args), input)
    }
}

fn finish(mut command: Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().expect("the program starts");
    // The program may refuse its arguments before it reads.
    let _ = child.stdin.take().expect("a pipe").write_all(input.as_ref());
    let output = child.wait_with_output().expect("the program ends");
    let text = |bytes| String::from_utf8(bytes).expect("output is UTF-8");
    Run { code: output.status.code().expect("an exit status"), out: text(output.stdout), err: text(output.stderr) }
}

fn run(args: &str, input: impl AsRef<[u8]>) -> Run {
    Folder::new().run(args, input)
}

impl Run {
    fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect("a line of JSON")).collect()
    }

    #[track_caller]
    fn prints(&self, expected: &str) {
        assert_eq!((self.code, self.out.as_str(), self.err.as_str()), (0, expected, ""));
    }

    #[track_caller]
    fn refuses(&self, reason: &str) {
        assert_eq!((self.code, self.out.as_str()), (1, ""), "{}", self.err);
        assert!(self.err.contains(reason), "{reason:?} is not in:\n{}", self.err);
    }
}
