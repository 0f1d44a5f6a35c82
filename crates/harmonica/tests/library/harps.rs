use reedout_harmonica::{Allow, Harp, Lang, Source, Style};

fn parse(text: &str) -> Result<Harp, reedout_harmonica::Message> {
    Harp::parse("mine.toml", &Source::from(text.to_owned()))
}

#[test]
fn every_built_in_instrument_loads() {
    let sizes: Vec<usize> = Harp::built_in().map(|harp| harp.holes().count()).collect();
    assert_eq!(sizes, [24, 48, 21, 42, 40, 43, 43, 48, 64]);
}

#[test]
fn bends_follow_from_the_reeds() {
    let harp = Harp::named("diatonic").unwrap();
    let hole_3: Vec<_> =
        harp.holes().filter(|hole| hole.number() == 3).map(|hole| (hole.label(Style::Signs), hole.midi())).collect();
    let expected = [("+3", 67), ("-3", 71), ("-3'", 70), ("-3''", 69), ("-3'''", 68), ("+3o", 72)];
    assert_eq!(hole_3, expected.map(|(label, midi)| (label.to_owned(), midi)));
}

#[test]
fn keys_from_g_lie_below_c() {
    for (key, midi) in [("C", 60), ("G", 55), ("F#", 66), ("low-F", 53), ("high-G", 67)] {
        let harp = Harp::named("diatonic").unwrap().in_key(key.parse().unwrap());
        assert_eq!((harp.holes().next().unwrap().midi(), harp.key().to_string()), (midi, key.to_owned()));
    }
}

#[test]
fn a_file_names_its_reeds_in_its_own_key() {
    let harp = parse("name = “Little”\nkey = \"G\"\nblow = \"G3 –\"\ndraw\u{A0}= \"A3 D4\"").unwrap();
    assert_eq!((harp.name(Lang::Chinese), harp.jianpu(62)), ("Little", "5,".into()));
    assert_eq!(harp.in_key("A".parse().unwrap()).hole_for(64, Allow::Plain).unwrap().number(), 2);
}

#[test]
fn a_bad_file_is_refused_at_the_fault() {
    for (text, line, column) in [
        ("blow = \"C4 H4\"\ndraw = \"D4 G4\"", 1, 12),
        ("blow = \"C4 E4\"\ndraw = \"D4\"", 2, 8),
        ("blow = \"C4\"\ndraw = \"D4\"\nbend = true", 3, 1),
    ] {
        let error = parse(text).unwrap_err();
        assert_eq!(error.place().map(|place| (place.line(), place.column())), Some((line, column)), "{error}");
    }
}

#[test]
fn an_instrument_with_a_blank_name_goes_by_its_id() {
    let harp = parse("name = \" \"\nname-zh = \"\"\nblow = \"C4\"\ndraw = \"D4\"").unwrap();
    assert_eq!([Lang::English, Lang::Chinese].map(|lang| harp.name(lang)), ["mine.toml"; 2]);
}
