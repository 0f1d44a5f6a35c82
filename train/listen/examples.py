"""Makes a take, has the listener gather its evidence, and says what the network should answer for each pitch."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from common import CONTROL_RATE, RATE, Label, Random, Signal, add_at, amplitude, hertz, unit
from others import accompaniment, in_room, speech, through_microphone, tick
from player import Performance

SECONDS = 10
# Takes are known by their seeds. Those after the usual ones are low, as on a low harmonica or a 16-hole chromatic.
USUAL_TAKES = 2000
LOW_TAKES = 350
# As in the listener's `network` module: the size of the evidence, and the oldest note of each young age.
EVIDENCE = 243
AGE_LIMITS = [0.032, 0.056, 0.08, 0.112]
SILENT = 0
EITHER = -1
# Evidence lies within 2 of 0, and is kept as bytes.
BYTE_SCALE = 63
# Seconds after a note for which it may be heard or not, and before it.
RINGING = 0.035
AHEAD = 0.016
# Semitones within which a pitch is a note's, and within which it may be taken for that or not.
SAME = 0.35
NEAR = 0.7


@dataclass
class Examples:
    evidence: NDArray[np.int8]
    answers: NDArray[np.int8]


def add_plain_tones(random: Random, sound: Signal) -> list[Label]:
    """A tone with no harmonics is a note too, once it has lasted longer than a metronome's beep."""
    labels = []
    for start in np.arange(0.3, SECONDS - 1.5, 1.5).tolist():
        midi = random.uniform(60, 103)
        times = np.arange(int(random.uniform(0.3, 1.2) * RATE)) / RATE
        edges = np.minimum(1, np.minimum(times, times[-1] - times) / random.uniform(0.002, 0.04))
        add_at(sound, start, np.asarray(edges * np.sin(2 * np.pi * hertz(midi) * times), np.float32))
        labels.append(Label(start, start + times[-1], np.array([midi]), grace=0.14))
    return labels


def make_take(random: Random, font: Path, is_low: bool) -> tuple[Signal, list[Label]]:
    sound = np.zeros(SECONDS * RATE, np.float32)
    labels: list[Label] = []
    kind = random.choice(["harmonica", "tones", "speech", "none"], p=[0.89, 0.01, 0.08, 0.02])
    if kind == "harmonica":
        performance = Performance(random, SECONDS, is_low)
        sound, labels = unit(performance.sound), performance.labels
    if kind == "tones":
        labels = add_plain_tones(random, sound)
    if kind == "none" or random.random() < 0.25:
        add_at(sound, 0, accompaniment(random, font, SECONDS) * float(amplitude(random.uniform(-20, -2))))
    for _ in range(5 if kind == "speech" else int(random.random() < 0.08)):
        add_at(sound, random.uniform(0, SECONDS - 1), speech(random) * float(amplitude(random.uniform(-18, -2))))
    if random.random() < 0.13:
        beats = [tick(random) * float(amplitude(random.uniform(-10, 14))) for _ in range(2)]
        starts = sorted({round(label.start, 1): label.start for label in labels}.values())
        steady = np.arange(0.2, SECONDS, random.uniform(0.35, 1)).tolist()
        for count, start in enumerate(starts if random.random() < 0.5 else steady):
            add_at(sound, start + random.normal(0, 0.015), beats[count % 4 == 0])
    if random.random() < 0.7:
        sound = in_room(random, sound)
    if random.random() < 0.9:
        sound = through_microphone(random, sound)
    return np.asarray(sound * amplitude(random.uniform(-40, -15)), np.float32), labels


def answers_for(times: Signal, pitches: Signal, labels: list[Label]) -> NDArray[np.int8]:
    answers = np.full(len(times), SILENT, np.int8)
    for label in labels:
        rows = np.flatnonzero((times > label.start - AHEAD) & (times < label.end + RINGING))
        ages = times[rows] - label.start
        steps = np.clip((ages * CONTROL_RATE).astype(int), 0, len(label.pitches) - 1)
        distances = np.abs(pitches[rows] - label.pitches[steps])
        answers[rows[(distances < NEAR) & (answers[rows] == SILENT)]] = EITHER
        is_clear = (distances < SAME) & (ages > label.grace) & (times[rows] < label.end) & (not label.is_faint)
        answers[rows[is_clear]] = 1 + np.searchsorted(AGE_LIMITS, ages[is_clear])
    return answers


def make_examples(seed: int, font: Path, tool: Path) -> Examples:
    random = np.random.default_rng(seed)
    sound, labels = make_take(random, font, seed >= USUAL_TAKES)
    printed = subprocess.run([tool], input=sound.tobytes(), capture_output=True, check=True).stdout
    rows = np.frombuffer(printed, np.float32).reshape(-1, 2 + EVIDENCE)
    answers = answers_for(rows[:, 0], rows[:, 1], labels)
    is_kept = answers != EITHER
    return Examples(np.round(rows[is_kept, 2:] * BYTE_SCALE).astype(np.int8), answers[is_kept])
