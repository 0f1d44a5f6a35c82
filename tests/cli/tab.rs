use std::fs;

use serde_json::{Value, json};

use crate::{Folder, run};

#[test]
fn json_has_the_promised_fields() {
    let song = &run("tab --json", "title: T\n1=G 2/4 tempo=90\n5,_ 5,_ | 1 ~ 1 |\nL: a b c").json()[0];
    let first = json!({"bar": 0, "start": 0.0, "beats": 0.5, "written": 50, "midi": 67, "shift": 17, "substitute": false, "jianpu": "5,", "hole": 7, "breath": "blow", "technique": "plain", "lyric": "a"});
    assert_eq!(song["notes"][0], first);
    let about = json!({"file": "-", "tune": 1, "title": "T", "format": "plain", "song_key": "G", "metre": "2/4", "tempo": 90,
        "harp": "tremolo-24", "harp_key": "C", "transpose": 17, "unplayable": 0, "warnings": []});
    about.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(&song[name], value, "{name}"));
}

#[test]
fn one_bad_file_does_not_stop_a_batch() {
    let batch = Folder::new().with("bad", "1 8").with("good", "1 2").run("tab --json bad absent good", "");
    let codes: Vec<Value> = batch.json().iter().map(|song| song["error"]["code"].clone()).collect();
    assert_eq!((batch.code, codes), (1, vec![json!("bad-note"), json!("unreadable"), Value::Null]));
    assert_eq!(batch.json()[0]["error"]["column"], 3);
}

#[test]
fn strict_fails_on_a_warning_even_in_json() {
    assert_eq!((run("tab --json", "5- 1").code, run("tab --json --strict", "5- 1").code), (0, 1));
}

#[test]
fn messages_follow_the_language() {
    run("tab --lang zh", "1 8").refuses("8 不是音符");
    assert!(run("tab --lang zh", "1 2").out.contains("吹9  吸10"));
}

#[test]
fn options_beat_the_songs_own_defaults() {
    let song = &run("tab --json --key A", "harp: diatonic\nkey: G\n1").json()[0];
    assert_eq!((&song["harp"], &song["harp_key"]), (&json!("diatonic"), &json!("A")));
}

#[test]
fn bad_usage_exits_with_2() {
    for args in ["tab --key H", "tab --fit pitch --transpose 2", "tab --tune 0"] {
        assert_eq!(run(args, "1").code, 2, "{args}");
    }
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("big")).unwrap().set_len(33 << 20).unwrap();
    folder.run("tab big", "").refuses("32 MiB");
}

#[test]
fn fit_gives_options_that_tab_takes() {
    let song = "1=D\n1 2 3 4 #4 5 6 7";
    for candidate in run("fit --json", song).json().iter().take(4) {
        let options: Vec<&str> = candidate["options"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        let tab = &run(&format!("tab --json {}", options.join(" ")), song).json()[0];
        assert_eq!((&tab["unplayable"], &tab["transpose"]), (&json!(0), &candidate["transpose"]));
    }
}

#[test]
fn tune_picks_one_song_of_a_book() {
    let book = "X:1\nT:One\nK:C\nC\n\nX:2\nT:Two\nK:C\nD\n";
    assert_eq!(run("tab --json", book).json().len(), 2);
    assert_eq!(run("tab --json --tune 2", book).json()[0]["title"], "Two");
    run("tab --tune 3", book).refuses("the file has 2 songs");
}

#[test]
fn the_built_in_songs_are_clean() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/songs")).unwrap();
    for song in files.map(|file| file.unwrap().path()).filter(|path| !path.ends_with("SOURCES.md")) {
        let tab = run("tab --strict", std::fs::read(song).unwrap());
        assert_eq!((tab.code, tab.err.as_str()), (0, ""));
    }
}

#[test]
fn jumps_and_brackets_that_never_close_are_read_in_a_long_song() {
    let notes = |song: String| run("tab --json", song).json()[0]["notes"].as_array().map(Vec::len);
    assert_eq!(notes("Segno 1 ToCoda 2 D.S. | ".repeat(2000)), Some(6000));
    assert_eq!(notes(format!("X:1\nK:C\n{}", "c{".repeat(2000))), Some(2000));
}

#[test]
fn a_fit_that_the_song_chose_is_the_first_thing_to_give_up() {
    assert!(run("tab --harp diatonic", "fit: numbers\n6, 1 2").err.contains("--fit best plays every note"));
}

#[test]
fn the_mark_stands_under_its_note_after_chinese_text_and_the_column_counts_the_whole_line() {
    let drawn = run("tab", "两只：1 2 9 1 |").err;
    assert!(drawn.contains("<stdin>:1:8\n  |\n1 | 两只：1 2 9 1 |\n  |           ^\n"), "{drawn}");
    assert!(run("tab", "1 2 ".repeat(100) + "9").err.contains("<stdin>:1:401\n"));
}

#[test]
fn each_remedy_is_worded_as_an_option_in_both_languages() {
    let cases: [(&str, &[u8], &str); 14] = [
        ("tab", b"(5 6) 1 2 | 3 2 1 1 2 |", "--from je"),
        ("tab", b"5- 1 2", "--dash hold"),
        ("tab", b"1 #1 2 #2 | 3 4 #4 5 |", "--harp tremolo-24-pair"),
        ("tab --harp diatonic --fit numbers", b"6, 1 2 3", "--allow bends"),
        ("tab", b"1,,, 1 1''' 5_", "`reedout fit`"),
        ("tab", b"order: A\nsection: A\n1 2\nsection: B\n3 4", "--no-repeats"),
        ("tab", b"1 2 $ 3", "--from"),
        ("tab", b"\xCB\xCD\xB1\xF0\n1 2", "--encoding"),
        ("tab --tune 2", b"1 2", "--tune"),
        ("tab --part 2", b"1 2", "--part"),
        ("tab", b"1 2 5(low)", "--transpose"),
        ("tab --harp kazoo", b"1 2", "--harp"),
        ("tab", b"fLaC", "`reedout listen`"),
        ("export --no-system-fonts -o a.svg", "送别\n1 2".as_bytes(), "--font"),
    ];
    for (args, song, option) in cases {
        for lang in ["en", "zh"] {
            let said = run(&format!("{args} --lang {lang}"), song).err;
            assert!(said.contains(option), "{option} is not in:\n{said}");
        }
    }
}

#[test]
fn the_encoding_option_is_not_offered_for_a_file_that_it_does_not_reach() {
    let unmarked: Vec<u8> = "name = \"mine\"".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::new().with("mine.toml", &unmarked);
    for refused in [folder.run("tab --harp mine.toml", "1 2 3"), folder.run("seg decode", &unmarked)] {
        refused.refuses("save the file as UTF-8");
        assert!(!refused.err.contains("--encoding"), "{}", refused.err);
    }
}

#[test]
fn a_small_book_of_huge_songs_is_read_only_so_far() {
    let huge = format!("title: Huge\n|: |: 1{} :| x30 :| x30\n", " -".repeat(999));
    let book = huge.repeat(5) + "title: Small\n1 2\n";
    for command in ["tab", "fit"] {
        let all = run(&format!("{command} --json"), &book);
        let last = all.json().pop().unwrap();
        assert_eq!((all.code, &last["tune"], &last["error"]["code"]), (1, &4.into(), &"too-long".into()));
        assert!(all.err.contains("the songs from 4 on were not read"), "{}", all.err);
        assert_eq!(run(&format!("{command} --tune 6"), &book).code, 0);
    }
}

#[test]
fn a_book_goes_on_past_a_song_that_is_too_long_but_not_past_many() {
    let too_long = format!("title: Too long\n|: |: 1{} :| x99 :| x99\n", " -".repeat(999));
    let last = |count| run("tab --json", too_long.repeat(count) + "title: Small\n1 2\n").json().pop().unwrap();
    assert_eq!(last(1)["title"], "Small");
    assert_eq!(last(9)["tune"], 5);
}

#[test]
fn a_chart_shows_only_the_techniques_that_are_allowed() {
    let count =
        |options| run(&format!("harps diatonic --json{options}"), "").json()[0]["notes"].as_array().unwrap().len();
    assert_eq!([count(" --allow plain"), count(" --allow bends")], [20, 32]);
    assert_eq!(count(""), count(" --allow all"));
}

#[test]
fn a_folder_stands_for_its_files_in_the_order_of_a_file_manager() {
    let folder = Folder::new();
    fs::create_dir(folder.path("class")).unwrap();
    folder.run("tab class", "").refuses("this folder has no files");
    for name in ["10.txt", "b.txt", "2.txt", "C.txt", ".DS_Store", "Thumbs.db"] {
        fs::write(folder.path("class").join(name), format!("title: {name}\n1 2 3")).unwrap();
    }
    let titles: Vec<_> = folder.run("tab class --json", "").json().iter().map(|song| song["title"].clone()).collect();
    assert_eq!(titles, ["2.txt", "10.txt", "b.txt", "C.txt"]);

    folder.run("export class -o book.txt", "").prints("");
    assert!(folder.run("export class -o class/book.txt", "").err.contains("taken for one of its songs"));
    folder.run("export class -o class/book.txt", "").refuses("outside any folder that is read");
    fs::create_dir(folder.path("class/old")).unwrap();
    let with_folder = folder.run("tab class", "");
    assert_eq!(with_folder.code, 1);
    assert!(with_folder.err.contains("old: is a directory"), "{}", with_folder.err);
}

#[test]
fn a_posted_tab_is_offered_the_harmonica_that_it_was_written_for() {
    let blues = "-2 -3' 4 -4' -4 -5 6\n-2 -2\" 1 -1 2 -2";
    assert!(run("tab", blues).err.contains("--harp diatonic plays every note"));
    assert_eq!(run("tab --harp diatonic --json", blues).json()[0]["unplayable"], 0);
}

#[test]
fn an_instrument_that_a_tab_names_is_not_called_assumed() {
    let told = run("tab", "G调半音阶口琴\n+5 +5 +7 +7 -7 -7 +7\n-6< -6 +6 +6 -5 -5 +5").err;
    assert!(told.contains("12-hole chromatic in G, as it says"), "{told}");
    let told = run("tab", "Chromatic Fantasy\nKey: G\n4 -4 5 -5 6 -6 -7 7").err;
    assert!(told.contains("the instrument is assumed"), "{told}");
    let told = run("tab", "Chromatic Study, Look Sharp\nKey: G\n4 -4 5 -5 6 -6 -7 7").err;
    assert!(told.contains("the instrument is assumed"), "{told}");
    let told = run("tab", "For chromatic harmonica\nKey: G\n4 -4 5 -5 6 -6 -7 7").err;
    assert!(told.contains("as it says"), "{told}");
}

#[test]
fn a_dash_before_a_note_offers_to_read_the_numbers_as_holes() {
    assert!(run("tab", "4 - 4 5 -5 6").err.contains("give --from tab"));
}
