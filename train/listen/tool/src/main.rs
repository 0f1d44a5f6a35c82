//! Reads sound at 22,050 samples a second, and writes a row for each pitch that the listener would ask its network
//! about: the time, the MIDI pitch, and the evidence. All are 32-bit floats with the low byte first.
//!
//! It is built from the listener's own source, so the network is trained on exactly what it will be shown.

#[allow(dead_code)]
#[path = "../../../../crates/harmonica/src/listen"]
mod listen {
    pub mod interval;
    pub mod network;
    pub mod pitch;
    pub mod spectrum;
}

use std::io::{self, BufWriter, Read, Write};

use listen::{
    network::{Assessor, FRAMES_A_STEP},
    pitch::PitchFinder,
    spectrum::Spectra,
};

const RATE: u32 = 22_050;

fn main() -> io::Result<()> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let samples: Vec<f32> = bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample)).collect();
    let mut rest = &samples[..];
    let mut spectra = Spectra::new(RATE);
    let mut finder = PitchFinder::default();
    let mut assessor = Assessor::default();
    let mut out = BufWriter::new(io::stdout().lock());
    while spectra.advance(&mut rest) {
        if !spectra.frame_count().is_multiple_of(FRAMES_A_STEP) {
            continue;
        }
        assessor.step(&spectra);
        for pitch in finder.find(spectra.ago(0)) {
            for value in [spectra.now() as f32, pitch.midi].into_iter().chain(assessor.evidence(&spectra, pitch)) {
                out.write_all(&value.to_le_bytes())?;
            }
        }
    }
    out.flush()
}
