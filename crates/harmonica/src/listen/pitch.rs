//! The pitch of one frame: the series of harmonics that best explains its peaks.

use super::spectrum::{Spectra, WINDOW};

const MOST_PEAKS: usize = 28;
/// Hertz. Well below any harmonica, so that a hum or a man's voice is seen for what it is.
const LOWEST: f32 = 58.0;
const HIGHEST: f32 = 4_300.0;
/// How far a peak stands above the spectrum around it.
const PROMINENCE: f32 = 2.2;
/// How much of its height a past peak keeps from one frame to the next. What falls faster is a room's echo.
const MEMORY: f32 = 0.985;

/// Higher harmonics count for less, or half the pitch would always explain as much.
const ROLL_OFF: f32 = 0.35;
/// What a series is worth if its fundamental is missing.
const ROOTLESS: f32 = 0.6;
const HARMONICS: usize = 16;

#[derive(Clone, Copy)]
struct Peak {
    hertz: f32,
    amplitude: f32,
    weight: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pitch {
    pub hertz: f32,
    /// The amplitude of all its harmonics.
    pub level: f32,
    /// Their share of the frame's power.
    pub purity: f32,
    /// Another pitch that is nearly as strong.
    pub second: Option<f32>,
    salience: f32,
}

pub(super) fn midi_of(hertz: f32) -> f32 {
    69.0 + 12.0 * (hertz / 440.0).log2()
}

pub(super) struct Finder {
    peaks: Vec<Peak>,
    recent: Vec<f32>,
    weights: [f32; HARMONICS + 1],
}

impl Finder {
    pub fn new(spectra: &Spectra) -> Self {
        let weights = std::array::from_fn(|number| (number as f32).powf(-ROLL_OFF));
        Self { peaks: Vec::new(), recent: vec![0.0; spectra.frame(0).len()], weights }
    }

    pub fn find(&mut self, spectra: &Spectra) -> Option<Pitch> {
        let frame = spectra.frame(0);
        self.recent
            .iter_mut()
            .zip(frame)
            .for_each(|(recent, now)| *recent = if *now > *recent * MEMORY { *now } else { *recent * MEMORY + 1e-12 });
        self.find_peaks(frame, spectra.bin_hertz);
        let mut pitch = self.best(spectra)?;
        // A sine's peak is spread over its neighbours, by an amount that follows from the window.
        let spread = 1.5 / (WINDOW * spectra.bin_hertz);
        let power: f32 =
            frame[(100.0 / spectra.bin_hertz) as usize..].iter().map(|amplitude| amplitude * amplitude).sum();
        pitch.purity = pitch.level * pitch.level * spread / power;
        self.peaks.retain(|peak| harmonic(peak.hertz, pitch.hertz).is_none());
        if self.peaks.iter().map(|peak| peak.weight).sum::<f32>() > 0.4 * pitch.salience {
            pitch.second = self
                .best(spectra)
                .filter(|second| second.salience > 0.4 * pitch.salience && second.level > 0.25 * pitch.level)
                .map(|second| second.hertz);
        }
        Some(pitch)
    }

    fn find_peaks(&mut self, frame: &[f32], bin_hertz: f32) {
        self.peaks.clear();
        let least = (frame.iter().fold(0.0, |most, &amplitude| if amplitude > most { amplitude } else { most }) * 0.01)
            .max(2e-5);
        let (lobe, first) = ((60.0 / bin_hertz).ceil() as usize, (LOWEST / bin_hertz) as usize);
        let loud = frame[..frame.len() - 1]
            .iter()
            .copied()
            .enumerate()
            .skip(first)
            .filter(|&(_, amplitude)| amplitude >= least);
        for (bin, amplitude) in loud {
            let (before, after) = (frame[bin - 1], frame[bin + 1]);
            if amplitude <= before || amplitude < after {
                continue;
            }
            let valley = |side: &[f32]| {
                side.iter().fold(amplitude, |lowest, &other| if other < lowest { other } else { lowest })
            };
            let floor =
                valley(&frame[bin.saturating_sub(lobe)..bin]) + valley(&frame[bin..frame.len().min(bin + lobe + 1)]);
            if 2.0 * amplitude > PROMINENCE * floor {
                let [before, after] = [before, after].map(|side| (side.max(1e-9) / amplitude).ln());
                let offset = 0.5 * (before - after) / (before + after).min(-1e-6);
                let weight = amplitude / self.recent[bin].sqrt();
                self.peaks.push(Peak { hertz: (bin as f32 + offset) * bin_hertz, amplitude, weight });
            }
        }
        self.peaks.sort_unstable_by(|a, b| b.weight.total_cmp(&a.weight));
        self.peaks.truncate(MOST_PEAKS);
    }

    fn best(&self, spectra: &Spectra) -> Option<Pitch> {
        let least = 0.03 * self.peaks.first()?.amplitude;
        let is_there = |hertz: f32| spectra.near(0, hertz) > least;
        let is_possible = |hertz: f32| is_there(3.0 * hertz) && is_there(2.0 * hertz) || is_there(hertz);
        let mut tried: Vec<f32> = Vec::with_capacity(32);
        let mut best: Option<(f32, f32)> = None;
        for hertz in self.peaks.iter().take(4).flat_map(|peak| (1..=8u8).map(|number| peak.hertz / f32::from(number))) {
            if (LOWEST..HIGHEST).contains(&hertz)
                && is_possible(hertz)
                && !tried.iter().any(|other| (hertz - other).abs() < 0.006 * hertz)
            {
                tried.push(hertz);
                let salience = self.salience(hertz);
                best = best.filter(|&(_, most)| most >= salience).or(Some((hertz, salience)));
            }
        }
        let (rough, salience) = best?;
        let (mut sum, mut weights, mut power) = (0.0, 0.0, 0.0);
        for (peak, number) in self.peaks.iter().filter_map(|peak| Some((peak, harmonic(peak.hertz, rough)? as f32))) {
            // A high harmonic gives the pitch more finely.
            let weight = peak.amplitude * number.min(6.0);
            (sum, weights, power) =
                (sum + weight * peak.hertz / number, weights + weight, power + peak.amplitude * peak.amplitude);
        }
        Some(Pitch { hertz: sum / weights, level: power.sqrt(), salience, ..Pitch::default() })
    }

    fn salience(&self, hertz: f32) -> f32 {
        let (mut sum, mut present) = (0.0, 0u32);
        for peak in &self.peaks {
            if let Some(number) =
                harmonic(peak.hertz, hertz).filter(|&number| number <= HARMONICS && present >> number & 1 == 0)
            {
                (sum, present) = (sum + peak.weight * self.weights[number], present | 1 << number);
            }
        }
        // A small microphone loses a low fundamental, but then the harmonics above it are all there.
        if present & 0b10 != 0 || (hertz < 220.0 && present & 0b11100 == 0b11100) { sum } else { sum * ROOTLESS }
    }
}

/// Which harmonic of `fundamental` a peak is, if any.
#[inline]
fn harmonic(hertz: f32, fundamental: f32) -> Option<usize> {
    let number = (hertz / fundamental + 0.5) as usize;
    let leeway = (6.0 + 0.012 * hertz).min(0.2 * fundamental);
    (number > 0 && (hertz - number as f32 * fundamental).abs() < leeway).then_some(number)
}
