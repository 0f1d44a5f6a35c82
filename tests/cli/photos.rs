//! `seg read`. The pictures are those of `seg show`, which the networks were not trained on.

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde_json::Value;
use tiny_skia::{Color, FilterQuality, Pixmap, PixmapPaint, Transform};

use crate::Folder;

const WIDTH: u32 = 800;
const HEIGHT: u32 = 600;

/// Where a display lies in a photo.
#[derive(Clone, Copy, Debug)]
struct Pose {
    /// Pixels from the top of its case to the bottom.
    height: f32,
    degrees: f32,
    middle: [f32; 2],
}

const LEVEL: Pose = Pose { height: 90.0, degrees: 0.0, middle: [400.0, 300.0] };

fn wall() -> Pixmap {
    let mut wall = Pixmap::new(WIDTH, HEIGHT).expect("a picture");
    wall.fill(Color::from_rgba8(150, 145, 135, 255));
    wall
}

fn hang(wall: &mut Pixmap, text: &str, colour: &str, pose: Pose) {
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("seg show --colour {colour} -o display.png"), text).code, 0);
    let display = Pixmap::load_png(folder.path("display.png")).expect("a PNG");
    let zoom = pose.height / display.height() as f32;
    let onto_wall = Transform::from_translate(-0.5 * display.width() as f32, -0.5 * display.height() as f32)
        .post_scale(zoom, zoom)
        .post_rotate(pose.degrees)
        .post_translate(pose.middle[0], pose.middle[1]);
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    wall.draw_pixmap(0, 0, display.as_ref(), &paint, onto_wall, None);
}

fn png(picture: &Pixmap) -> Vec<u8> {
    picture.encode_png().expect("a PNG")
}

fn photo(text: &str) -> Vec<u8> {
    let mut wall = wall();
    hang(&mut wall, text, "red", LEVEL);
    png(&wall)
}

fn pose() -> impl Strategy<Value = Pose> {
    (28.0..140f32, -15.0..15f32, 350.0..450f32, 200.0..400f32).prop_map(|(height, degrees, x, y)| Pose {
        height,
        degrees,
        middle: [x, y],
    })
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(7), max_shrink_iters: 0, failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_shown_reads_back(
        text in "-?[0-9]{1,3}\\.[0-9]{1,2}|[0-9]{3,5}|[0-9]{2}:[0-9]{2}|[0-9AbCdEF]{4}",
        colour in prop::sample::select(&["red", "green", "blue", "amber", "white"][..]),
        pose in pose(),
    ) {
        let mut wall = wall();
        hang(&mut wall, &text, colour, pose);
        prop_assert_eq!(Folder::new().run("seg read", png(&wall)).out, format!("{text}\n"));
    }
}

#[test]
fn displays_come_in_reading_order_and_a_region_picks_one() {
    let mut wall = wall();
    for (text, middle) in [("56.7", [220.0, 420.0]), ("890", [600.0, 170.0]), ("23.4", [200.0, 180.0])] {
        hang(&mut wall, text, "green", Pose { middle, ..LEVEL });
    }
    let folder = Folder::new().with("panel.png", png(&wall));
    folder.run("seg read panel.png", "").prints("23.4\n890\n56.7\n");
    let line: Value =
        serde_json::from_str(&folder.run("seg read panel.png --region 0,300,800,300 --json", "").out).unwrap();
    let [display] = &line["displays"].as_array().unwrap()[..] else { panic!("{line}") };
    assert_eq!((display["text"].as_str(), display["sure"].as_bool()), (Some("56.7"), Some(true)));
    assert!((370..400).contains(&display["box"][1].as_u64().unwrap()), "in the whole photo's pixels: {display}");
    folder.run("seg read panel.png --region 900,0,10,10", "").refuses("800");
}

#[test]
fn a_log_has_a_row_for_every_photo_even_if_it_cannot_be_read() {
    let folder = Folder::new().with("1.png", photo("20.5")).with("2.png", png(&wall())).with("3.png", photo("-3.7"));
    let run = folder.run("seg read 1.png 2.png gone.png 3.png --csv -o seen.png", "");
    let rows: Vec<String> = run.out.lines().map(|row| row.split(',').take(4).collect::<Vec<_>>().join(",")).collect();
    assert_eq!(
        rows,
        ["file,display,text,sure", "1.png,1,20.5,true", "2.png,,,false", "gone.png,,,false", "3.png,1,-3.7,true"]
    );
    assert!(run.code == 1 && run.err.contains("no seven-segment display"), "{}", run.err);
    assert!(
        Pixmap::load_png(folder.path("seen-4.png")).is_ok()
            && folder.path("seen-2.png").exists()
            && !folder.path("seen-3.png").exists()
    );
}

#[test]
fn a_fixed_camera_can_say_what_it_expects() {
    let folder = Folder::new().with("meter.png", photo("20.5"));
    folder.run("seg read meter.png --expect ##.# --digits 3", "").prints("20.5\n");
    let unexpected = folder.run("seg read meter.png --expect ###", "");
    assert!(unexpected.code == 1 && unexpected.err.contains("no display shows"), "{}", unexpected.err);
    let miscounted = folder.run("seg read meter.png --digits 6", "");
    assert!(miscounted.code == 0 && miscounted.err.contains("unsure"), "{}", miscounted.err);
}

#[test]
fn a_sign_may_come_and_go_but_a_colon_is_no_point() {
    let folder =
        Folder::new().with("cold.png", photo("-5.6")).with("mild.png", photo("5.6")).with("clock.png", photo("12:34"));
    folder.run("seg read cold.png mild.png --expect ?#.# --digits 2", "").prints("cold.png: -5.6\nmild.png: 5.6\n");
    assert_eq!(folder.run("seg read clock.png --expect ##.##", "").code, 1);
}

#[test]
fn a_digit_is_whole_at_the_edge_of_a_region_and_unsure_at_that_of_the_photo() {
    let whole = Folder::new().with("whole.png", photo("8888"));
    let [left, ..]: [u64; 4] =
        serde_json::from_value(whole.run("seg read whole.png --json", "").json()[0]["displays"][0]["box"].clone())
            .unwrap();
    let through_first_digit = left + 20;
    whole.run(&format!("seg read whole.png --region {through_first_digit},240,400,120"), "").prints("8888\n");
    let mut wall = wall();
    hang(&mut wall, "8888", "red", Pose { middle: [400.0 - through_first_digit as f32, 300.0], ..LEVEL });
    assert!(whole.run("seg read", png(&wall)).err.contains("unsure"));
}

#[test]
fn a_photo_that_is_upside_down_is_doubted_until_it_is_turned() {
    let mut wall = wall();
    hang(&mut wall, "23.4", "red", Pose { degrees: 180.0, ..LEVEL });
    let folder = Folder::new().with("over.png", png(&wall));
    assert!(folder.run("seg read over.png", "").err.contains("--turn 180"));
    folder.run("seg read over.png --turn 180", "").prints("23.4\n");
}

#[test]
fn print_is_no_display() {
    let folder = Folder::new();
    assert_eq!(folder.run("export -o sheet.png", "1=C 4/4\n1 2 3 4 | 5 6 7 1' | 3 3 2 2 | 1 - - - |").code, 0);
    folder.run("seg read sheet.png", "").refuses("no seven-segment display");
}

#[test]
fn a_photo_of_a_scrambled_display_is_an_observation() {
    let folder = Folder::new();
    let wiring = "pgfedbac,digits=2-1-4-3";
    let sent = ["3F,06,5B,4F", "66,6D,7D,07"];
    for (name, bytes) in ["a.png", "b.png"].into_iter().zip(sent) {
        let shown = folder.run(&format!("seg decode {bytes} --wiring {wiring}"), "").out;
        std::fs::write(folder.path(name), photo(shown.trim_end())).unwrap();
    }
    let run = folder.run(&format!("seg solve a.png={} b.png={}", sent[0], sent[1]), "");
    assert!(run.out.starts_with(&format!("--wiring {wiring}\n")), "{}{}", run.out, run.err);
}
