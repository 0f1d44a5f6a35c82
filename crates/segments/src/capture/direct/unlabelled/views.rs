//! What a hypothesis makes of the capture: a pattern of lines for each digit, over time.

use super::{flashes::Usual, survey::Survey};
use crate::capture::{
    bits::{LineSet, MAX_LINES, bits, has, set_of},
    decoder::Setting,
    direct::{
        drive::Matrix,
        rig::Scan,
        scan::{Image, Scanner},
    },
};

/// How many images are kept. It bounds the memory that a wrong hypothesis takes, under which the image never rests.
const MOST_IMAGES: usize = 4096;
/// A point changes along with a segment more than once in this many of its changes. A stranger hardly ever does.
const CHANGES_PER_COINCIDENCE: usize = 3;

/// The display for a time.
pub(super) struct View {
    /// For each digit, its active segment lines.
    pub patterns: Vec<LineSet>,
    /// In ticks.
    pub length: u64,
}

pub(super) struct Views {
    pub views: Vec<View>,
    /// Each digit's line, in the order of the patterns.
    pub digits: Vec<usize>,
    /// The lines that may be segments.
    pub segments: LineSet,
    /// Those that may be the point, even if the first reading has none.
    pub points: LineSet,
}

/// An image, and the ticks for which it held.
struct Held {
    image: Image,
    length: u64,
}

impl Views {
    pub fn of(survey: &Survey, scan: Scan, setting: &Setting) -> Self {
        let images = images(survey.matrix, setting);
        let scanned = survey.matrix.scanned.lines;
        let data = survey.matrix.data.lines;
        match scan {
            Scan::BySegment => {
                let digits: Vec<usize> = bits(following_lines(&images, scanned, scan)).collect();
                let pattern =
                    |image: &Image, digit| set_of(bits(scanned).filter(|&segment| has(image[segment], digit)));
                Self { views: views(&images, &digits, pattern), digits, segments: scanned, points: scanned }
            }
            Scan::ByDigit => {
                let digits = survey.turns.clone();
                let views = views(&images, &digits, |image, digit| image[digit]);
                Self { views, digits, segments: data, points: following_lines(&images, scanned, scan) }
            }
            Scan::None | Scan::Dimmed => {
                let digits = vec![0];
                let views = views(&images, &digits, |image, digit| image[digit]);
                Self { points: accompanying_lines(&views), views, digits, segments: data }
            }
        }
    }
}

fn views(images: &[Held], digits: &[usize], pattern: impl Fn(&Image, usize) -> LineSet) -> Vec<View> {
    let view = |held: &Held| View {
        patterns: digits.iter().map(|&digit| pattern(&held.image, digit)).collect(),
        length: held.length,
    };
    images.iter().map(view).collect()
}

/// The time from which an image holds, or from which none does.
struct Onset {
    time: u64,
    image: Option<Image>,
}

fn images(matrix: Matrix, setting: &Setting) -> Vec<Held> {
    let drives = matrix.drives(setting.spans);
    let mut onsets = Vec::new();
    let mut sink = |time: u64, image: Option<&Image>| {
        if onsets.len() < MOST_IMAGES {
            onsets.push(Onset { time, image: image.copied() });
        }
    };
    if matrix.scanned.lines == 0 {
        for drive in drives.iter().take(MOST_IMAGES) {
            sink(drive.start, Some(&[drive.data; MAX_LINES]));
        }
    } else {
        let mut scanner = Scanner::new(&matrix, &drives, setting.header.rate);
        for drive in &drives {
            scanner.push(drive, &mut sink);
        }
        scanner.stop(&mut sink);
    }
    // This ends the last image, unless there were too many to know how long that held.
    if let Some(last) = drives.last() {
        sink(last.end, None);
    }
    let held =
        |[onset, next]: &[Onset; 2]| Some(Held { image: onset.image?, length: next.time.saturating_sub(onset.time) });
    onsets.array_windows().filter_map(held).collect()
}

/// The data lines that follow the scan: in some image they are lit with some scanned lines, and not with others.
fn following_lines(images: &[Held], scanned: LineSet, scan: Scan) -> LineSet {
    let mut following = 0;
    for Held { image, .. } in images {
        let mut lit_with_any = 0;
        let mut lit_with_all = LineSet::MAX;
        for line in bits(scanned) {
            // A segment that no digit has may be skipped, and would then make an idle line seem to follow.
            let may_be_skipped = scan == Scan::BySegment && image[line] == 0;
            if !may_be_skipped {
                lit_with_any |= image[line];
                lit_with_all &= image[line];
            }
        }
        following |= lit_with_any & !lit_with_all;
    }
    following
}

/// The lines of a single digit that often change along with others, as its point would and a stranger would not.
fn accompanying_lines(views: &[View]) -> LineSet {
    let usual = Usual::of(views.iter().map(|view| view.length));
    let lasting: Vec<LineSet> =
        views.iter().filter(|view| !usual.is_flash(view.length)).map(|view| view.patterns[0]).collect();
    let mut changes = [0; MAX_LINES];
    let mut coincidences = [0; MAX_LINES];
    for [pattern, next] in lasting.array_windows() {
        let changed = pattern ^ next;
        for line in bits(changed) {
            changes[line] += 1;
            coincidences[line] += usize::from(changed.count_ones() > 1);
        }
    }
    set_of((0..MAX_LINES).filter(|&line| CHANGES_PER_COINCIDENCE * coincidences[line] > changes[line]))
}
