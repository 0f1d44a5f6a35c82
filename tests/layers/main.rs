//! Holds the source to the rules of ARCHITECTURE.md.

mod imports;

use std::{
    fs,
    path::{Path, PathBuf},
};

use imports::{Imports, at_depth, files, of_crate, ring, route};

/// More levels of modules than any crate has.
const DEEPEST: usize = 6;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn libraries() -> Vec<PathBuf> {
    let crates = fs::read_dir(root().join("crates")).expect("the libraries");
    crates.map(|entry| entry.expect("a library").path().join("src")).collect()
}

/// Each line of the libraries that is not a comment and that `is_wrong` finds fault with.
fn library_lines(is_wrong: impl Fn(&str) -> bool) -> Vec<String> {
    let mut found = Vec::new();
    for path in libraries().iter().flat_map(|library| files(library, "rs")).filter(|path| !path.ends_with("tests.rs")) {
        let text = fs::read_to_string(&path).expect("text");
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        found.extend(code.filter(|line| is_wrong(line)).map(|line| format!("{}: {line}", path.display())));
    }
    found
}

#[test]
fn a_ring_is_found_through_a_re_export() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("lib.rs"), "mod a; mod b; pub use a::A; pub use b::B;").unwrap();
    fs::write(folder.path().join("a.rs"), "use crate::B; pub struct A;").unwrap();
    fs::write(folder.path().join("b.rs"), "pub struct B(super::A);").unwrap();
    assert_eq!(ring(&of_crate(folder.path())).unwrap(), "a -> b -> a");
}

#[test]
fn no_two_files_or_modules_import_each_other() {
    let mut found = Vec::new();
    for folder in libraries().into_iter().chain([root().join("src")]) {
        let imports = of_crate(&folder);
        found.extend((1..=DEEPEST).flat_map(|depth| ring(&at_depth(&imports, depth))));
    }
    found.dedup();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn no_two_scripts_of_the_page_import_each_other() {
    let name = |path: &Path| vec![path.canonicalize().unwrap().to_string_lossy().into_owned()];
    let mut imports = Imports::new();
    for path in files(&root().join("web"), "js") {
        let text = fs::read_to_string(&path).unwrap();
        let imported = text.lines().filter_map(|line| line.split_once(" from \".")?.1.strip_suffix("\";"));
        imports.insert(name(&path), imported.map(|other| name(&path.with_file_name(format!(".{other}")))).collect());
    }
    assert!(imports.values().any(|imported| !imported.is_empty()));
    assert_eq!(ring(&imports), None);
}

#[test]
fn the_model_knows_no_reader_or_fit_and_no_output_knows_a_reader() {
    let imports = at_depth(&of_crate(&root().join("crates/harmonica/src")), 1);
    let knows = |from: &str, to: &str| route(&imports, &vec![from.to_owned()], &vec![to.to_owned()]).is_some();
    assert!(knows("read", "song") && knows("sheet", "fit"));
    assert!(!knows("song", "fit"));
    for module in ["song", "fit", "tab", "sheet", "write", "sound", "listen", "marks"] {
        assert!(!knows(module, "read"), "{module} imports read");
    }
}

#[test]
fn the_libraries_name_no_option_or_command() {
    let names_a_flag =
        |line: &str| line.split("--").skip(1).any(|rest| rest.starts_with(|first: char| first.is_ascii_lowercase()));
    assert_eq!(library_lines(|line| names_a_flag(line) || line.contains("`reedout ")), [""; 0]);
}

#[test]
fn the_libraries_use_no_file_socket_clock_or_thread() {
    const OUTSIDE: [&str; 9] =
        ["fs::", "net::", "std::env", "process::", "thread::", "Instant", "SystemTime", "println!", "eprint"];
    let names = |line: &str, word: &str| {
        line.match_indices(word).any(|(at, _)| !line[..at].ends_with(|before: char| before.is_alphanumeric()))
    };
    assert_eq!(library_lines(|line| OUTSIDE.iter().any(|word| names(line, word))), [""; 0]);
}
