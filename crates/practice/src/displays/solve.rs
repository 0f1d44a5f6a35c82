//! A wiring from the segments that the user has clicked, and the bytes that lit them.

use reedout_segments::{Cell, Conflict, FrameSolution, Language, Observation, Solution};
use serde::{Deserialize, Serialize};

use super::{face::Face, typed};
use crate::Report;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Question {
    observations: Vec<Seen>,
    /// With no observations, how many digits the display has.
    width: usize,
    radix: Option<u32>,
}

#[derive(Clone, Debug, Deserialize)]
struct Seen {
    /// What the page calls it. Those that are not filled in yet are not sent.
    number: usize,
    cells: Vec<u8>,
    bytes: String,
}

#[derive(Default, Serialize)]
pub struct Solved {
    /// The likeliest, once something has been observed.
    wiring: Option<String>,
    meaning: Vec<String>,
    /// What the observations leave open.
    open: Vec<String>,
    /// Bytes to send next.
    send: Vec<String>,
    /// For a frame, which the user can seldom send: what to wait for the display to show.
    observe: Vec<Face>,
    warnings: Vec<Report>,
}

impl Question {
    pub fn answer(&self, language: Language) -> Result<Solved, Report> {
        if self.observations.is_empty() {
            let send = Solution::unobserved(self.width).as_ref().map(probes).unwrap_or_default();
            return Ok(Solved { send, ..Solved::default() });
        }
        let observations = self.read(language)?;
        if let Ok(solution) = Solution::find(&observations) {
            return Ok(Solved {
                wiring: Some(solution.wiring().to_string()),
                meaning: solution.wiring().describe_in(language),
                open: solution.open_in(language),
                send: probes(&solution),
                ..Solved::default()
            });
        }
        let solution = FrameSolution::find(&observations).map_err(|conflict| self.refusal(&conflict, language))?;
        Ok(Solved {
            wiring: Some(solution.wiring().to_string()),
            meaning: solution.wiring().describe_in(language),
            open: solution.open_in(language),
            send: Vec::new(),
            observe: solution.to_observe().iter().map(|cells| Face::of(cells)).collect(),
            warnings: solution.doubts().iter().map(|doubt| Report::of_display(doubt, language)).collect(),
        })
    }

    fn read(&self, language: Language) -> Result<Vec<Observation>, Report> {
        let mut observations = Vec::new();
        for seen in &self.observations {
            let bytes = typed::bytes(&seen.bytes, self.radix, language);
            let bytes = bytes.map_err(|report| Report { line: Some(seen.number), ..report })?;
            observations.push(Observation::new(seen.cells.iter().copied().map(Cell::from_bits).collect(), bytes));
        }
        Ok(observations)
    }

    /// Its line is the number of the observation at fault.
    fn refusal(&self, conflict: &Conflict, language: Language) -> Report {
        let line = self.observations.get(conflict.observation()).map(|seen| seen.number);
        Report { line, ..Report::of_display(conflict, language) }
    }
}

fn probes(solution: &Solution) -> Vec<String> {
    solution.probes().iter().map(|probe| typed::hex(probe)).collect()
}
