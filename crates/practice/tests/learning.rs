//! Practice, lessons, drills and the tuner, with our own sound as the player.

use std::collections::HashSet;

use reedout_harmonica::{Fonts, Harp, Technique};
use reedout_practice::{Engine, Live};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const RATE: u32 = 16_000;

fn parse<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).expect("a request")
}

/// With a second of silence after it.
fn sound(song: Value) -> Vec<f32> {
    let mut player = Engine::default().play(&parse(json!({ "song": song, "rate": RATE }))).expect("a song");
    let blocks = std::iter::repeat_with(|| player.next_block()).take_while(|block| !block.is_empty());
    blocks.flatten().chain([0.0; RATE as usize]).collect()
}

fn played(text: &str) -> Vec<f32> {
    sound(json!({ "text": text, "fit": "numbers" }))
}

/// The news after an order, as the page gets it.
fn news(order: Value, samples: &[f32]) -> Vec<Value> {
    let engine = Engine::default();
    let mut live = Live::default();
    let mut news = Vec::new();
    for order in [json!({ "type": "rate", "rate": RATE }), order] {
        news.extend(live.obey(parse(order), &engine).expect("a song"));
    }
    news.extend(samples.chunks(256).flat_map(|block| live.hear(block.iter().copied())));
    news.iter().map(|news| json!(news)).collect()
}

fn fields(news: &[Value], kind: &str, field: &str) -> Value {
    news.iter().filter(|news| news["type"] == kind).map(|news| news[field].clone()).collect()
}

fn course(harp: &str, lang: &str) -> Value {
    json!(Engine::default().course(&parse(json!({ "harp": harp, "lang": lang }))).expect("sound lessons"))
}

fn lessons(harp: &str, lang: &str) -> Vec<Value> {
    parse(course(harp, lang)["lessons"].take())
}

#[test]
fn every_round_of_a_loop_that_ends_as_it_starts_is_heard_afresh() {
    let song = json!({ "text": "tempo=160\n5 5 | 1 2 3 1 |", "notes": [2, 6], "looped": true });
    let take = played(&format!("tempo=160\n{}1 2 5 1", "1 2 3 1 ".repeat(2)));
    let waited = news(json!({ "type": "round", "song": song }), &take);
    assert_eq!(fields(&waited, "done", "score"), json!([100, 100]));
    assert_eq!(fields(&waited, "next", "note").as_array().unwrap()[..5], [2, 3, 4, 5, 2]);
    let timed = news(json!({ "type": "round", "song": song, "delay": 0 }), &take);
    assert_eq!(fields(&timed, "done", "score"), json!([100, 100, 75]));
    assert_eq!(fields(&timed, "done", "again"), json!([true, true, true]));
}

#[test]
fn a_loop_with_no_holes_ends_at_once() {
    let song = json!({ "text": "1 | #4 #5 |", "fit": "numbers", "notes": [1, 3], "looped": true });
    let news = news(json!({ "type": "round", "song": song }), &[0.0; 8000]);
    assert_eq!(fields(&news, "done", "again"), json!([false]));
}

#[test]
fn every_weak_place_is_offered_and_each_step_is_counted() {
    let bars = |wrong: &str| format!("2/4 tempo=200\n1 2 | {wrong} | {}{wrong} | {wrong} | 1 2 |", "1 2 | ".repeat(7));
    let news = news(json!({ "type": "timed", "song": { "text": bars("3 4") }, "delay": 0 }), &played(&bars("3 6")));
    assert_eq!(fields(&news, "done", "spots"), json!([[[2, 4], [18, 22]]]));
    assert_eq!(fields(&news, "done", "steps")[0]["3>4"], json!([3, 3]));
}

#[test]
fn scattered_mistakes_are_all_offered_and_a_long_stretch_is_cut_into_loops() {
    let spots = |bar: &str, wrong: &str, wrong_bars: &[usize]| {
        let bars = |wrong| (1..=12).map(move |number| if wrong_bars.contains(&number) { wrong } else { bar });
        let text = |wrong| format!("2/4 tempo=140\n{} |", bars(wrong).collect::<Vec<_>>().join(" | "));
        let order = json!({ "type": "round", "song": { "text": text(bar) }, "delay": 0 });
        fields(&news(order, &played(&text(wrong))), "done", "spots")[0].take()
    };
    assert_eq!(spots("1 2", "1 6", &[2, 5, 7, 10, 11]), json!([[2, 4], [8, 10], [12, 14], [18, 22]]));
    assert_eq!(spots("1_ 2_ 3_ 4_", "1_ 6_ 3_ 4_", &[1, 2, 3, 4, 5, 6, 7, 8]), json!([[0, 24], [24, 32]]));
}

#[test]
fn a_note_that_is_off_the_beat_or_too_short_is_told_as_flawed() {
    let order = json!({ "type": "round", "song": { "text": "tempo=60\n1 2 3 4 |" }, "delay": 0 });
    let late = news(order, &played("tempo=60\n1 0_ 2_ 3 4 |"));
    assert_eq!((fields(&late, "flaw", "note"), fields(&late, "done", "score")), (json!([1]), json!([87])));

    let lesson = &lessons("tremolo-24", "en")[2];
    let order = json!({ "type": "round", "song": lesson["song"], "lesson": lesson["id"] });
    let short = news(order, &played("tempo=120\n1 - - 0 1 - - 0 1 0 1 - - 0"));
    assert_eq!((fields(&short, "flaw", "note"), fields(&short, "flaw", "flawed")), (json!([2]), json!([true])));
}

#[test]
fn another_engine_takes_a_run_up_from_what_the_page_was_told() {
    let text = "1 2 3 4 | 5 - - - |";
    let first = news(json!({ "type": "round", "song": { "text": text } }), &played("1 5 2 3"));
    assert_eq!(fields(&first, "guidance", "text")[0], "you blew hole 13; move 3 holes to the left, and draw hole 10");
    let mut attempts: Vec<Value> = Vec::new();
    for change in first.iter().filter(|news| news["type"] == "attempts") {
        attempts.truncate(parse(change["kept"].clone()));
        attempts.extend(parse::<Vec<Value>>(change["attempts"].clone()));
    }
    let order = json!({ "type": "round", "song": { "text": text, "from": 3 }, "begun": 0, "attempts": attempts });
    let second = news(order, &played("4 5"));
    assert_eq!(fields(&second, "mark", "verdict"), json!(["right", "wrong", "right", "right", "right"]));
    assert_eq!((fields(&second, "done", "score"), fields(&second, "done", "played")), (json!([80]), json!([5])));
}

#[test]
fn every_lesson_is_whole_in_both_languages_and_can_be_played_as_it_is_written() {
    for (harp, fewest) in [("tremolo-24", 12), ("diatonic", 8)] {
        let english = lessons(harp, "en");
        assert!(english.len() >= fewest);
        for (lesson, chinese) in english.iter().zip(lessons(harp, "zh")) {
            let id = &lesson["id"];
            assert_eq!(english.iter().filter(|other| other["id"] == *id).count(), 1, "{id}");
            assert!(["title", "text", "task", "tip"].iter().all(|part| lesson[part] != chinese[part]), "{id}");
            assert!(lesson["pass"].as_u64() <= Some(100) && lesson["grade"].as_u64() <= Some(5), "{id}");
            // The page puts a drawing into its document, under a policy that allows no styles.
            let drawing = lesson["drawing"].as_str().unwrap();
            assert!(drawing.starts_with("<svg") && drawing.contains(r#"viewBox="0 0 340 190""#), "{id}");
            assert!(
                !["style", "<script", "href", " id=", "=\"#"].iter().any(|banned| drawing.contains(banned)),
                "{id}"
            );
            let mut song = lesson["song"].clone();
            song["harp"] = harp.into();
            let view = Engine::default().view(&parse(song), &mut Fonts::default()).unwrap();
            assert!(view.notes.iter().all(|note| note.way.hole.is_some()), "{id}");
            assert!(view.messages.iter().all(|message| message.code == "missing-glyphs"), "{id}: {:?}", view.messages);
        }
    }
}

#[test]
fn a_lesson_of_each_kind_is_passed_by_its_own_demonstration() {
    for harp in ["tremolo-24", "diatonic"] {
        let mut kinds = HashSet::new();
        let kind = |lesson: &Value| [lesson["check"].clone(), lesson["song"]["allow"].clone()];
        for lesson in lessons(harp, "en").into_iter().filter(|lesson| kinds.insert(kind(lesson))) {
            let mut song = lesson["song"].clone();
            song["harp"] = harp.into();
            let delay = (lesson["check"] == "time").then_some(0);
            let order = json!({ "type": "round", "song": song, "lesson": lesson["id"], "delay": delay });
            assert_eq!(fields(&news(order, &sound(song)), "done", "passed"), json!([true]), "{}", lesson["id"]);
        }
    }
}

#[test]
fn a_lesson_takes_any_sound_or_asks_for_held_notes_as_its_file_says() {
    let passed = |id: &str, take: &str| {
        let lesson = lessons("tremolo-24", "en").into_iter().find(|lesson| lesson["id"] == id).unwrap();
        let order = json!({ "type": "round", "song": lesson["song"], "lesson": id });
        fields(&news(order, &played(take)), "done", "passed")
    };
    assert_eq!(passed("tremolo-first-sound", "5 6, 3'"), json!([true]));
    assert_eq!(passed("tremolo-one-clean-note", "tempo=180\n1 0 1 0 1 0 1"), json!([false]));
    assert_eq!(passed("tremolo-one-clean-note", "3 1 - 3 1 - 3 1 - 1 -"), json!([false]));
}

#[test]
fn a_lesson_leaves_out_words_in_the_other_language() {
    let has_words = |id: &str, lang| {
        let lesson = lessons("tremolo-24", lang).into_iter().find(|lesson| lesson["tune"] == id).unwrap();
        lesson["song"]["text"].as_str().unwrap().contains("\nL:")
    };
    assert_eq!([has_words("twinkle", "en"), has_words("twinkle", "zh")], [true, false]);
    assert_eq!([has_words("two-tigers", "en"), has_words("two-tigers", "zh")], [false, true]);
}

#[test]
fn a_run_in_the_wrong_key_makes_no_weak_steps() {
    let text = "tempo=160\n1 2 3 4 | 5 4 3 2 | 1 3 5 3 | 1 - - - |";
    let take = sound(json!({ "text": text, "key": "A", "fit": "numbers" }));
    let news = news(json!({ "type": "round", "song": { "text": text }, "delay": 0 }), &take);
    assert_eq!(fields(&news, "done", "offer")[0]["settings"]["key"], "A");
    assert_eq!(fields(&news, "done", "steps"), json!([{}]));
}

#[test]
fn another_harmonica_gets_the_nearest_course_and_is_told_so() {
    let nearest = |harp| [course(harp, "en")["name"].take(), course(harp, "en")["is_exact"].take()];
    assert_eq!(nearest("tremolo-21"), [json!("tremolo"), json!(false)]);
    assert_eq!(nearest("chromatic-12"), [json!("diatonic"), json!(false)]);
    assert_eq!(nearest(""), [json!("tremolo"), json!(true)]);
}

#[test]
fn thirty_tunes_of_several_grades_can_be_played_on_the_tremolo_as_they_are() {
    let engine = Engine::default();
    let tunes: Vec<Value> = parse(json!(engine.start())["tunes"].take());
    let mut counts = [0; 5];
    for tune in &tunes {
        let view =
            engine.view(&parse(json!({ "text": tune["text"], "fit": "numbers" })), &mut Fonts::default()).unwrap();
        assert!(view.notes.iter().all(|note| note.way.hole.is_some()), "{}", tune["id"]);
        counts[usize::from(view.grade) - 1] += 1;
    }
    assert!(tunes.len() >= 30 && counts[..3].iter().all(|&count| count >= 6), "{counts:?}");
}

#[test]
fn a_grade_depends_on_the_harmonica() {
    let grade = |harp| {
        let song = json!({ "text": "1 6, 1 2", "fit": "numbers", "allow": "bends", "harp": harp });
        Engine::default().grade(&parse(song)).unwrap()
    };
    assert_eq!((grade("tremolo-24"), grade("diatonic")), (1, 5));
}

#[test]
fn drills_are_playable_on_every_harmonica_and_follow_their_seed() {
    let engine = Engine::default();
    for harp in Harp::built_in() {
        for (kind, grade) in [("breath", 0), ("breath", 5), ("echo", 1), ("echo", 200), ("delay", 1)] {
            let drill = |seed| {
                let request = json!({ "song": { "harp": harp.id() }, "kind": kind, "grade": grade, "seed": seed });
                engine.drill(&parse(request)).unwrap()
            };
            let view =
                engine.view(&parse(json!({ "text": drill(1), "harp": harp.id() })), &mut Fonts::default()).unwrap();
            assert!(view.notes.iter().all(|note| note.way.hole.is_some()) && view.messages.is_empty(), "{}", drill(1));
            assert_eq!((1..9).any(|seed| drill(seed) != drill(1)), kind != "delay");
        }
    }
}

#[test]
fn the_drill_of_weak_steps_has_the_worst_first_and_none_that_is_learnt() {
    let drill = |steps| Engine::default().drill(&parse(json!({ "kind": "weak", "steps": steps })));
    let steps = json!({ "1>2": [1, 12], "6>7": [2, 4], "7>1'": [5, 6], "x>\n": [9, 9] });
    assert!(drill(steps).unwrap().ends_with("\n7 1' 7 1' | 6 7 6 7 ||"));
    assert_eq!(drill(json!({ "1>2": [0, 3] })), None);
}

#[test]
fn a_harmonica_is_known_by_a_slide_along_it_that_misses_some_reeds() {
    for (id, key) in [("tremolo-24", "C"), ("tremolo-24", "A"), ("diatonic", "G"), ("chromatic-12", "C")] {
        let harp = Harp::named(id).unwrap();
        let plain = harp.holes().filter(|hole| hole.technique() == Technique::Plain);
        let numbers: Vec<String> = plain.map(|hole| harp.jianpu(hole.midi())).collect();
        let text = format!("tempo=200\n{}", numbers[..numbers.len() - 2].join(" "));
        let take = sound(json!({ "text": text, "harp": id, "key": key, "fit": "numbers" }));
        let guesses = fields(&news(json!({ "type": "identify" }), &take), "guess", "harps");
        let last: Vec<[String; 2]> = parse(guesses.as_array().unwrap().last().unwrap().clone());
        assert_eq!(guesses[0], json!([]));
        // A chromatic and a tremolo differ only in the reeds at their ends, so both are offered.
        let place = last.iter().position(|guess| *guess == [id, key]);
        assert_eq!((place, last[0][1].as_str()), (Some(usize::from(id == "chromatic-12")), key), "{last:?}");
    }
}

#[test]
fn the_tuner_names_a_flat_reed_and_the_bend_trainer_its_bend() {
    let reading = |cents: f32, bends: bool| {
        let hertz = 587.33 * (cents / 1200.0).exp2();
        let wave = |phase: f32| (1..6u8).map(|number| 0.03 * (f32::from(number) * phase).sin()).sum();
        let tone: Vec<f32> =
            (0..RATE).map(|at| wave(at as f32 * hertz * std::f32::consts::TAU / RATE as f32)).collect();
        let news = news(json!({ "type": "tune", "song": { "harp": "diatonic" }, "bends": bends }), &tone);
        let last = news.into_iter().rfind(|news| news["type"] == "tuning").unwrap();
        let tens = (last["cents"].as_f64().unwrap() / 10.0).round();
        format!("{} {tens} {} {}", last["way"]["technique"], last["verdict"], last["held"]).replace('"', "")
    };
    assert_eq!(reading(10.0, false), "plain 1 true true");
    assert_eq!(reading(-70.0, false), "plain -7 flat true");
    assert_eq!(reading(-110.0, false), "plain 9 other true");
    assert_eq!(reading(-90.0, true), "bend1 1 true true");
}
