use std::fs;

use crate::Folder;

fn names(folder: &Folder) -> Vec<String> {
    let mut names: Vec<String> = fs::read_dir(folder.path(""))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into())
        .collect();
    names.sort();
    names
}

#[test]
fn the_extension_picks_the_format() {
    let folder = Folder::new().with("song", "1 2 3 |");
    for (name, start) in [
        ("a.pdf", "%PDF"),
        ("a.svg", "<svg"),
        ("a.PNG", "PNG"),
        ("a.wav", "RIFF"),
        ("a.mid", "MThd"),
        ("a.musicxml", "<?xml"),
        ("a.txt", "title"),
    ] {
        folder.run(&format!("export song -o {name}"), "").prints("");
        assert!(String::from_utf8_lossy(&fs::read(folder.path(name)).unwrap()[..6]).contains(start), "{name}");
    }
    assert_eq!(folder.run("export song -o a.doc", "").code, 2);
}

#[test]
fn an_input_is_never_replaced() {
    let folder = Folder::new().with("song.txt", "1 2 3");
    fs::hard_link(folder.path("song.txt"), folder.path("twin.txt")).unwrap();
    for output in ["song.txt", "./song.txt", "twin.txt"] {
        folder.run(&format!("export song.txt -o {output}"), "").refuses("is an input");
    }
    assert_eq!(fs::read(folder.path("song.txt")).unwrap(), b"1 2 3");
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new().with("old.musicxml", "old");
    folder.run("export -o old.musicxml --transpose 60", "1 1''").refuses("too high");
    folder.run("export -o absent/new.pdf", "1 2").refuses("make the folder first");
    assert_eq!(
        (fs::read(folder.path("old.musicxml")).unwrap(), names(&folder)),
        (b"old".to_vec(), vec!["old.musicxml".to_owned()])
    );
}

#[test]
fn later_pages_of_a_picture_get_numbered_files() {
    let folder = Folder::new();
    let export = folder.run("export -o long.svg", "1 2 3 4 | ".repeat(90));
    assert!(export.err.contains("2 pages, one a file: long.svg to long-2.svg"), "{}", export.err);
    assert_eq!(names(&folder), ["long-2.svg", "long.svg"]);
}

#[test]
fn a_book_goes_on_past_a_bad_song_but_a_sound_takes_only_one() {
    let folder = Folder::new().with("a", "title: A\n1").with("bad", "8").with("b", "title: B\n2");
    let export = folder.run("export a bad b -o book.txt", "");
    assert!(export.code == 1 && export.err.contains("without 1 of the 3 songs"), "{}", export.err);
    assert_eq!(folder.run("tab book.txt --json", "").json().len(), 2);
    folder.run("export a b -o both.wav", "").refuses("holds one song");
}

#[test]
fn with_no_system_fonts_a_missing_character_is_named() {
    let export = Folder::new().run("export -o a.pdf --no-system-fonts", "送别\n1 2");
    assert!(
        export.code == 0 && export.err.contains("U+9001") && export.err.contains("fonts-noto-cjk"),
        "{}",
        export.err
    );
}

#[test]
fn a_tempo_may_be_a_share_of_the_songs() {
    let folder = Folder::new().with("song", "tempo=120\n1 2 3 4 |");
    folder.run("export song -o half.mid --tempo 50%", "").prints("");
    assert_eq!(folder.run("tab half.mid --json", "").json()[0]["tempo"], 60);
}
