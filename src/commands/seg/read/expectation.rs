//! `--expect`: what every photo has to show.

use reedout_harmonica::fold;
use reedout_scan::Readout;
use reedout_segments::{Cell, Font, Language, Segment};

use crate::{commands::seg::typed::Typed, report::Report};

const ANY_NUMERAL: char = '#';
/// Stands in front, for a place that a small number leaves dark.
const SPARE_PLACE: char = '?';

pub struct Expectation {
    shapes: Vec<Shape>,
    language: Language,
}

/// One display's text, with 0 and with 8 in the place of each `#`. Where the two differ, any numeral will do.
struct Shape {
    text: String,
    spare_places: usize,
    with_zeros: Vec<Cell>,
    with_eights: Vec<Cell>,
}

impl Shape {
    fn fits(&self, readout: &Readout) -> bool {
        let Some(spare) = readout.cells().len().checked_sub(self.with_zeros.len()) else { return false };
        let (leading, cells) = readout.cells().split_at(spare);
        let may_lead =
            |cell: &Cell| !cell.has(Segment::Point) && matches!(cell.character(), Some('0'..='9' | '-' | ' '));
        let has_same_colons = readout.to_string().matches(':').count() == self.text.matches(':').count();
        let is_alike = |(seen, (zero, eight)): (&Cell, (&Cell, &Cell))| {
            let is_same = seen == zero || (seen.character().is_some() && seen.character() == zero.character());
            let is_numeral = seen.character().is_some_and(|character| character.is_ascii_digit());
            seen.has(Segment::Point) == zero.has(Segment::Point) && if zero == eight { is_same } else { is_numeral }
        };
        let is_led_rightly = spare <= self.spare_places && leading.iter().all(may_lead);
        is_led_rightly
            && has_same_colons
            && cells.iter().zip(self.with_zeros.iter().zip(&self.with_eights)).all(is_alike)
    }
}

impl Expectation {
    pub fn new(texts: &[String], language: Language) -> Result<Self, Report> {
        let mut shapes = Vec::new();
        for text in texts {
            let text: String = text.chars().map(fold).collect();
            let fixed = text.trim().trim_start_matches(SPARE_PLACE);
            let spare_places = text.trim().len() - fixed.len();
            let cells = |numeral: &str| -> Result<Vec<Cell>, Report> {
                let typed = Typed::new("--expect", &fixed.replace(ANY_NUMERAL, numeral), language);
                Ok(typed.digits(0..typed.text().len(), Font::STANDARD)?.cells)
            };
            shapes.push(Shape { spare_places, with_zeros: cells("0")?, with_eights: cells("8")?, text });
        }
        Ok(Self { shapes, language })
    }

    /// The expected displays must be among those that were read, in their order.
    pub fn check(&self, readouts: &[Readout]) -> Result<(), Report> {
        let mut rest = readouts.iter();
        let Some(Shape { text, .. }) = self.shapes.iter().find(|shape| !rest.any(|readout| shape.fits(readout))) else {
            return Ok(());
        };
        let problem = self.language.pick(format!("no display shows \"{text}\""), format!("没有哪个数码管显示“{text}”"));
        let report = Report::new(problem).code("expectation");
        let hint =
            self.language.pick("give the displays in reading order", "请按从上到下、从左到右的顺序给出各个数码管");
        Err(if self.shapes.len() > 1 { report.hint(hint) } else { report })
    }
}
