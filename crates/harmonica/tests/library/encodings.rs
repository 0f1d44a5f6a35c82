use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1252};
use reedout_harmonica::ReadOptions;

use crate::{Views, read, read_with, refusal, with};

#[test]
fn short_titles_in_old_encodings_are_guessed_and_reported() {
    let titles = [
        (GBK, "送别"),
        (GBK, "小星星"),
        (GBK, "茉莉花"),
        (BIG5, "兩隻老虎"),
        (BIG5, "月亮代表我的心"),
        (SHIFT_JIS, "さくら"),
        (WINDOWS_1252, "Frère Jacques"),
    ];
    for (encoding, title) in titles {
        let song = read(encoding.encode(&format!("{title}\r\n1 2 3")).0);
        assert_eq!((song.song().title(), song.codes()), (Some(title), vec!["guessed-encoding"]));
    }
}

#[test]
fn a_named_encoding_is_believed() {
    let song =
        read_with(BIG5.encode("中\n1").0, &with(|options: &mut ReadOptions| options.encoding = "big5".parse().ok()));
    assert_eq!((song.song().title(), song.codes()), (Some("中"), vec![]));
}

#[test]
fn every_line_end_counts_once() {
    for end in ["\n", "\r\n", "\r\r\n", "\r"] {
        assert_eq!(refusal(["1", "2 2", "9"].join(end)).place().unwrap().line(), 3);
    }
}

#[test]
fn utf16_needs_no_mark() {
    let bytes: Vec<u8> = "送别\n5 3 5".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(read(bytes).song().title(), Some("送别"));
}

#[test]
fn damaged_utf8_is_refused_at_the_damage() {
    let error = refusal(["两只老虎\n1 2 3\n跑得".as_bytes(), b"\xE5\xBF"].concat());
    assert_eq!((error.code(), error.place().unwrap().line()), ("bad-encoding", 3));
}
