//! The engine through its public interface, with requests as the page sends them.

use reedout_harmonica::{Dash, Fonts, ReadOptions};
use reedout_practice::{Drawing, Engine, Live, News, OpenRequest, Order, Report, SongRequest, View};
use serde_json::{Value, json};

fn request(json: Value) -> SongRequest {
    serde_json::from_value(json).expect("a request")
}

fn view(json: Value) -> Result<View, Report> {
    Engine::default().view(&request(json), &mut Fonts::default())
}

fn numbers(view: &View) -> Vec<&str> {
    view.notes.iter().map(|note| note.way.jianpu.as_str()).collect()
}

#[test]
fn taking_an_offer_ends_its_message() {
    let cases = [
        (json!({ "text": "(5 6) 1 2 | 3 2 1 1 2 |" }), "guessed-brackets", json!({ "notation": "je" })),
        (json!({ "text": "4 5 6 5 4 5 6 7" }), "tab-or-jianpu", json!({ "notation": "tab" })),
        (json!({ "text": "13 14 16 15 14 13" }), "tab-or-jianpu", json!({ "notation": "plain" })),
        (json!({ "text": "5- 1 2" }), "guessed-dash", json!({ "dash": "hold" })),
        (json!({ "text": "1 #1 2 #2 | 3 4 #4 5 |" }), "no-hole", json!({ "harp": "tremolo-24-pair" })),
        (json!({ "text": "6, 1 2", "harp": "diatonic", "fit": "numbers" }), "no-hole", json!({ "allow": "bends" })),
        (json!({ "text": "fit: numbers\n6, 1 2", "harp": "diatonic" }), "no-hole", json!({ "fit": "best" })),
        (json!({ "text": "order: A\nsection: A\n1\nsection: B\n3" }), "never-played", json!({ "repeats": "once" })),
    ];
    for (mut song, code, settings) in cases {
        let message = |song: &Value| view(song.clone()).unwrap().messages.into_iter().find(|found| found.code == code);
        let before = message(&song).unwrap();
        assert_eq!(json!(before.offer), json!({ "kind": "set", "settings": settings }));
        assert!(!before.hint.unwrap().contains("--"));
        song.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
        assert_eq!(message(&song), None, "{song}");
    }
}

#[test]
fn hole_tab_opens_as_its_own_text_and_is_shown_by_its_notes() {
    let tab = "Dawn\n4 -4 5 -5";
    let opened = Engine::default().open(tab.into(), &OpenRequest::default()).unwrap();
    let shown = view(json!({ "text": opened.text })).unwrap();
    assert_eq!((opened.text.as_str(), numbers(&shown)), (tab, vec!["1", "2", "3", "4"]));
    assert_eq!(shown.messages[0].code, "tab-harp");
}

#[test]
fn a_guessed_encoding_offers_a_choice_and_a_named_one_is_believed() {
    let sakura = b"\x82\xB3\x82\xAD\x82\xE7\n6 6 7";
    let open = |json| Engine::default().open(sakura.to_vec(), &serde_json::from_value::<OpenRequest>(json).unwrap());
    let guessed = open(json!({})).unwrap();
    assert_eq!(json!(guessed.notices[0].offer), json!({ "kind": "choose", "control": "encoding" }));
    assert_eq!(open(json!({ "locale": "ja" })).unwrap().text, "さくら\n6 6 7");
    let named = open(json!({ "encoding": "shift_jis" })).unwrap();
    assert_eq!((named.text.as_str(), named.notices), ("さくら\n6 6 7", vec![]));
}

#[test]
fn geometry_has_a_box_on_its_line_for_every_note_and_every_glyph_that_is_used() {
    let view = view(json!({ "text": "1 2_ 3_ 5 - |\n".repeat(12), "width": 300, "geometry": true })).unwrap();
    let Drawing::Geometry { sheet } = &view.drawing else { panic!("{:?}", view.drawing) };
    let mut ids = Vec::new();
    for line in &sheet.pages {
        for note in &line.notes {
            assert!(note.x >= 0.0 && note.x + note.width <= line.width && note.y + note.height <= line.height);
            ids.push(note.id);
        }
        for used in line.svg.split("href=\"#").skip(1) {
            assert!(sheet.glyphs.iter().any(|glyph| used.starts_with(&format!("{}\"", glyph.id))));
        }
    }
    assert_eq!(ids, view.notes.iter().map(|note| note.id).collect::<Vec<_>>());
}

#[test]
fn the_options_of_the_named_song_last_only_while_the_page_is_on_it() {
    let mut engine = Engine::default();
    let mut options = ReadOptions::default();
    options.dash = Some(Dash::Hold);
    assert_eq!(engine.start_with(b"5- 1".to_vec(), &options), Ok(vec![]));
    let view = |named| engine.view(&request(json!({ "text": "5- 1", "named": named })), &mut Fonts::default()).unwrap();
    assert_eq!(numbers(&view(true)), ["5", "1"]);
    assert_eq!(numbers(&view(false)), ["5,", "1"]);
}

#[test]
fn a_round_on_another_harmonica_offers_its_key() {
    const WAV_HEADER: usize = 44;
    let engine = Engine::default();
    let text = "1 2 3 1 | 3 4 5 - |";
    let take = engine.wav(&request(json!({ "text": text, "key": "G" }))).unwrap();
    let mut live = Live::default();
    live.obey(Order::Rate { rate: 44_100 }, &engine).unwrap();
    live.obey(Order::Timed { song: request(json!({ "text": text })), delay: 0.0 }, &engine).unwrap();
    let samples = take[WAV_HEADER..].as_chunks().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / 32768.0);
    let news = live.hear(samples);
    let Some(News::Done { finished: true, offer, .. }) = news.last() else { panic!("{news:?}") };
    assert_eq!(json!(offer), json!({ "kind": "set", "settings": { "key": "G" } }));
}

#[test]
fn every_request_refuses_a_song_of_few_notes_that_is_too_long_for_the_page() {
    let engine = Engine::default();
    let songs = [
        format!("X:1\nL:1/4\nK:C\nC {}", "z1024 ".repeat(100)),
        "X:1\nM:4/4\nK:C\nC|Z9999|Z9999|Z9999|".to_owned(),
        format!("title: {}\n1", "a".repeat(100_000)),
        "1 |: |: |: 0 :| x99 :| x99 :| x60".to_owned(),
        format!("|: |: 1 :| x99 :| x99\nL: {}", "a".repeat(3000)),
    ];
    for text in songs {
        let song = request(json!({ "text": text }));
        let refusals = [
            engine.view(&song, &mut Fonts::default()).err(),
            engine.pdf(&song, &mut Fonts::default()).err(),
            engine.midi(&song).err(),
            engine.wav(&song).err(),
            engine.times(&song).err(),
            Live::default().obey(Order::Wait { song: song.clone() }, &engine).err(),
        ];
        for refusal in refusals {
            assert!(refusal.unwrap().message.contains("up to 100,000 symbols"));
        }
    }
}

#[test]
fn a_file_that_would_turn_into_too_much_text_is_not_opened() {
    let note = "<note><pitch><step>C</step><octave>5</octave></pitch><duration>1000</duration></note>";
    let measures = format!("<measure>{note}</measure>").repeat(101);
    let file = format!("<score-partwise><part id=\"P1\">{measures}</part></score-partwise>");
    let refusal = Engine::default().open(file.into(), &OpenRequest::default()).unwrap_err();
    assert!(refusal.message.contains("up to 100,000 symbols"), "{refusal}");
}

#[test]
fn lines_that_are_not_asked_for_keep_their_notes_but_are_not_drawn() {
    let lines = |wanted: Value| {
        let view = view(json!({ "text": "1 2 3 4 |".repeat(20), "geometry": true, "lines": wanted })).unwrap();
        let Drawing::Geometry { sheet } = view.drawing else { panic!("geometry was asked for") };
        sheet.pages
    };
    let all = lines(Value::Null);
    let some = lines(json!([4, 6]));
    assert!(some.len() == all.len() && all.len() > 6);
    for (index, (line, whole)) in some.iter().zip(&all).enumerate() {
        assert_eq!(line.notes.len(), whole.notes.len());
        assert_eq!(line.svg, if (4..6).contains(&index) { whole.svg.as_str() } else { "" });
    }
}

#[test]
fn the_usual_fit_gives_way_to_the_songs_own_and_to_the_chosen_one() {
    let lacking = |text: &str, fit: &str| {
        let view = view(json!({ "text": text, "fit": fit, "usualFit": "easy" })).unwrap();
        (view.has_own_fit, view.notes.iter().any(|note| note.way.hole.is_none()))
    };
    let scale = "1=C\n1 #1 2 #2 3 4 #4 5";
    assert_eq!(lacking(scale, ""), (false, false));
    assert_eq!(lacking(scale, "best"), (false, true));
    assert_eq!(lacking(&format!("fit: numbers\n{scale}"), ""), (true, true));
}

#[test]
fn a_book_is_listed_past_a_tune_that_cannot_be_read() {
    let text = "title: One\n1 9\ntitle: Two\n1 2\n";
    let contents = Engine::default().contents(&request(json!({ "text": text, "part": 5 }))).unwrap();
    let tunes = json!([{ "title": null, "readable": false }, { "title": "Two", "readable": true }]);
    assert_eq!(serde_json::to_value(contents).unwrap(), json!({ "count": 2, "tunes": tunes }));
}

#[test]
fn a_built_in_song_has_the_same_notes_in_both_languages_and_a_title_in_each() {
    let start = serde_json::to_value(Engine::default().start()).unwrap();
    for tune in start["tunes"].as_array().unwrap() {
        let [english, chinese] = ["en", "zh"].map(|lang| view(json!({ "text": tune[lang]["text"] })).unwrap());
        assert_eq!(numbers(&english), numbers(&view(json!({ "text": tune["text"] })).unwrap()));
        assert_eq!(numbers(&english), numbers(&chinese));
        assert!(english.title.unwrap().is_ascii());
        assert!(!chinese.title.unwrap().contains(|letter: char| letter.is_ascii()));
    }
}

#[test]
fn a_round_is_played_in_blocks_that_make_up_its_sound_file() {
    let song = json!({ "text": "1 2 0 5 -", "countIn": true, "speed": 0.8 });
    let engine = Engine::default();
    let wav = engine.wav(&request(song.clone())).unwrap();
    let rate = u32::from_le_bytes(wav[24..28].try_into().unwrap());
    let mut player = engine.play(&serde_json::from_value(json!({ "song": song, "rate": rate })).unwrap()).unwrap();
    assert_eq!(player.times(), engine.times(&request(song)).unwrap());

    let blocks = std::iter::repeat_with(|| player.next_block()).take_while(|block| !block.is_empty());
    let played: Vec<f32> = blocks.flatten().collect();
    let written = wav[44..].as_chunks().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / 32768.0);
    assert_eq!(written.len(), played.len());
    assert!(written.zip(played).all(|(written, played)| (written - played).abs() < 1e-4));
}

#[test]
fn the_pitch_of_each_moment_is_told_only_when_asked_for() {
    let tone = || (0..8000u16).map(|at| 0.1 * (f32::from(at) * 440.0 * std::f32::consts::TAU / 16_000.0).sin());
    let is_pitch = |news: &News| matches!(news, News::Pitch { .. });
    let mut live = Live::default();
    live.obey(Order::Rate { rate: 16_000 }, &Engine::default()).unwrap();
    assert!(!live.hear(tone()).iter().any(is_pitch));
    live.obey(Order::Pitches { on: true }, &Engine::default()).unwrap();
    let last = live.hear(tone()).into_iter().rfind(is_pitch).unwrap();
    assert!(matches!(last, News::Pitch { cents: Some(6899..=6901), level: -20, purity: 95.., .. }), "{last:?}");
}
