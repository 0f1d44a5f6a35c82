use super::*;

const MUSIC: &str = "1 2 3 1 | 3 4 5 - | 5_ 6_ 5_ 4_ 3 1 ||";

fn with_picture(music: &str) -> Folder {
    let folder = Folder::new();
    folder.run("export -o page.png --no-holes", format!("1=G 4/4\n{music}"));
    folder
}

#[test]
fn a_picture_is_printed_or_saved_as_plain_notation() {
    let folder = with_picture(MUSIC);
    let text = format!("1=G 4/4\nnotation: plain\n{MUSIC}\n");
    folder.run("scan page.png", "").prints(&text);
    folder.run("scan", fs::read(folder.path("page.png")).unwrap()).prints(&text);
    folder.run("scan page.png -o song.txt", "").prints("");
    assert_eq!(fs::read_to_string(folder.path("song.txt")).unwrap(), text);
}

#[test]
fn json_has_each_note_or_the_error() {
    let folder = with_picture(MUSIC).with("song.txt", MUSIC);
    let read = &folder.run("scan page.png page.png --json", "").json()[0];
    assert_eq!((&read["file"], &read["warnings"][0]["code"]), (&"page.png".into(), &"own-heading".into()));
    let note = &read["notes"][19];
    assert_eq!(format!("{} {} {}", note["jianpu"], note["beats"], note["page"]), r#""5" 2.0 2"#);
    assert_eq!(note["box"].as_array().unwrap().len(), 4);
    let failed = folder.run("scan page.png song.txt --json", "");
    assert_eq!(failed.json()[0]["file"], "song.txt");
    assert_eq!((failed.code, &failed.json()[0]["error"]["code"]), (1, &"not-a-picture".into()));
}

#[test]
fn the_page_with_holes_follows_the_instrument_and_never_replaces_the_picture() {
    let folder = with_picture(MUSIC);
    for args in ["-o tremolo.png", "-o diatonic.png --harp diatonic", "-o song.pdf --stages stages"] {
        folder.run(&format!("scan page.png {args}"), "").prints("");
    }
    let read = |name| fs::read(folder.path(name)).unwrap();
    assert_ne!(read("tremolo.png"), read("diatonic.png"));
    assert!(read("song.pdf").starts_with(b"%PDF"));
    assert_eq!(fs::read_dir(folder.path("stages")).unwrap().count(), 4);
    folder.run("scan page.png -o page.png", "").refuses("is an input");
}

#[test]
fn the_other_commands_take_a_picture_like_any_song() {
    let folder = with_picture(MUSIC).with("song.txt", format!("1=G 4/4\n{MUSIC}"));
    folder.run("export page.png -o take.wav", "").prints("");
    for command in ["tab", "fit", "listen take.wav --song"] {
        let from_text = folder.run(&format!("{command} song.txt"), "").out;
        folder.run(&format!("{command} page.png"), "").prints(&from_text.replace("song.txt", "page.png"));
    }
}

#[test]
fn doubtful_notes_are_named_in_the_users_language() {
    let folder = with_picture("1 2 3 4 | 5 4 3 2 3 | 1 - - - ||");
    assert!(folder.run("scan page.png", "").err.contains("unsure of 1 of the 10 notes: row 1 note "));
    assert!(folder.run("tab page.png --lang zh", "").err.contains("10 个音里有 1 个没有把握：第 1 行第 "));
}

#[test]
fn a_picture_of_something_else_is_refused() {
    let folder = Folder::new();
    folder.run("seg show HELLO -o display.png", "");
    folder.run("scan display.png --stages stages", "").refuses("no jianpu was found");
    assert!(folder.path("stages/page-1-rows.png").exists());
    let second = folder.with("page.png", fs::read(with_picture(MUSIC).path("page.png")).unwrap());
    let err = second.run("scan page.png display.png", "").err;
    assert!(err.contains("page 2 was left out") && err.contains("--> display.png"), "{err}");
    let folder = second;
    folder.run("tab display.png", "").refuses("no jianpu was found");
}
