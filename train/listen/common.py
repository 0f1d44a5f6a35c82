"""What the parts of the synthesiser share."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import fft

Signal = NDArray[np.float32]
Curve = NDArray[np.float64]
Random = np.random.Generator

RATE = 22_050
# Levels and pitches are worked out once in this many samples, and joined by straight lines.
CONTROL_STEP = 45
CONTROL_RATE = RATE / CONTROL_STEP


@dataclass
class Label:
    """One reed as it is played. Times are in seconds."""

    start: float
    end: float
    # The MIDI pitch at each control step from the start.
    pitches: Curve
    # Seconds from the start for which the network may say either, because nobody could tell yet.
    grace: float = 0.008
    # A neighbouring hole that is so faint that it may be heard or not.
    is_faint: bool = False


def amplitude(decibels: Curve | float) -> Curve:
    return np.asarray(10 ** (np.asarray(decibels) / 20))


def hertz(midi: Curve | float) -> Curve:
    return np.asarray(440 * 2 ** ((np.asarray(midi) - 69) / 12))


def log_uniform(random: Random, low: float, high: float) -> float:
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


def wander(random: Random, count: int, knots: float) -> Curve:
    """A smooth random curve of about unit size, which turns about `knots` times."""
    values = random.normal(size=int(knots) + 3)
    places = random.random() + np.linspace(0, knots, count)
    below = places.astype(int)
    eased = (1 - np.cos(np.pi * (places - below))) / 2
    return np.asarray(values[below] * (1 - eased) + values[below + 1] * eased)


def to_samples(curves: Curve) -> Signal:
    """From control steps to samples, along the last axis."""
    steps = curves.astype(np.float32)
    ramp = np.arange(CONTROL_STEP, dtype=np.float32) / CONTROL_STEP
    samples = steps[..., :-1, None] + np.diff(steps)[..., None] * ramp
    return np.asarray(samples.reshape(*steps.shape[:-1], -1))


def add_at(sound: Signal, seconds: float, piece: Signal) -> None:
    first = max(0, round(seconds * RATE))
    room = sound[first : first + len(piece)]
    room += piece[: len(room)]


def filtered(sound: Signal, frequencies: list[float], decibels: Curve | list[float]) -> Signal:
    """With that gain at each frequency, and straight lines between them on a logarithmic scale."""
    size = fft.next_fast_len(len(sound), real=True)
    bins = np.log(np.maximum(fft.rfftfreq(size, 1 / RATE), 1))
    gains = amplitude(np.interp(bins, np.log(frequencies), decibels)).astype(np.float32)
    return np.asarray(fft.irfft(fft.rfft(sound, size) * gains, size)[: len(sound)])


def noise(random: Random, count: int) -> Signal:
    return random.standard_normal(count, dtype=np.float32)


def unit(sound: Signal) -> Signal:
    """At a root mean square of 1, over the part of it that is not silent."""
    loud = sound[np.abs(sound) > 1e-3 * np.abs(sound).max()]
    return np.asarray(sound / np.sqrt(np.mean(loud**2))) if len(loud) else sound
