//! `--expect`: what every photo has to show.

use reedout_harmonica::fold;
use reedout_scan::Readout;
use reedout_segments::{Cell, Font, Language, Segment};

use crate::{commands::seg::typed::Typed, report::Report};

const ANY_NUMERAL: char = '#';

pub struct Expectation {
    shapes: Vec<Shape>,
    language: Language,
}

/// One display's text, with 0 and with 8 in the place of each `#`. Where the two differ, any numeral will do.
struct Shape {
    text: String,
    with_zeros: Vec<Cell>,
    with_eights: Vec<Cell>,
}

impl Shape {
    fn fits(&self, readout: &Readout) -> bool {
        let lit = || readout.cells().iter().filter(|&&cell| cell != Cell::DARK);
        let is_alike = |(seen, (zero, eight)): (&Cell, (&Cell, &Cell))| {
            let is_same = seen == zero || (seen.character().is_some() && seen.character() == zero.character());
            let is_numeral = seen.character().is_some_and(|character| character.is_ascii_digit());
            seen.has(Segment::Point) == zero.has(Segment::Point) && if zero == eight { is_same } else { is_numeral }
        };
        lit().count() == self.with_zeros.len() && lit().zip(self.with_zeros.iter().zip(&self.with_eights)).all(is_alike)
    }
}

impl Expectation {
    pub fn new(texts: &[String], language: Language) -> Result<Self, Report> {
        let mut shapes = Vec::new();
        for text in texts {
            let text: String = text.chars().map(fold).collect();
            let lit_cells = |numeral: &str| -> Result<Vec<Cell>, Report> {
                let typed = Typed::new("--expect", &text.replace(ANY_NUMERAL, numeral), language);
                let cells = typed.digits(0..typed.text().len(), Font::STANDARD)?.cells;
                Ok(cells.into_iter().filter(|&cell| cell != Cell::DARK).collect())
            };
            shapes.push(Shape { with_zeros: lit_cells("0")?, with_eights: lit_cells("8")?, text });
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
        Err(Report::new(problem).code("expectation"))
    }
}
