"""A harmonica, by additive synthesis. Every instrument, player and note is drawn anew, from wide ranges."""

from dataclasses import dataclass

import numpy as np

from common import (
    CONTROL_RATE,
    RATE,
    Curve,
    Random,
    Signal,
    amplitude,
    hertz,
    log_uniform,
    noise,
    to_samples,
    wander,
)

MOST_HARMONICS = 22
TOP_HERTZ = 10_500
# Seconds for which a reed is rendered after the breath has stopped.
TAIL = 0.3


@dataclass
class Instrument:
    """What stays the same through a take."""

    # Decibels that the harmonics lose with each doubling of their number.
    slope: float
    # Decibels by which the even harmonics, and the fundamental, stand out.
    even: float
    fundamental: float
    # How far each note's harmonics stray from that, and how far they move while it sounds, in decibels.
    scatter: float
    motion: float
    # The resonances of mouth and hands: decibels at each half octave from 125 Hz.
    formants: Curve
    # Beats a second between the two reeds of a C5, or 0 for one reed; and how loud the second is.
    beat: float
    second_reed: float
    attack: float
    release: float
    breath_noise: float
    # Semitones by which a held pitch is unsteady.
    jitter: float

    @staticmethod
    def draw(random: Random, is_tremolo: bool) -> "Instrument":
        is_plain = random.random() < 0.15
        half_octaves = np.arange(15)
        # So small a thing hardly radiates its low notes, whose strength is in their harmonics at 1 to 2 kHz.
        peak = random.uniform(6, 8.2)
        radiation = random.uniform(0, 6.5) * np.minimum(half_octaves - peak, 0)
        resonance = random.uniform(0, 12) * np.exp(-(((half_octaves - peak) / random.uniform(0.8, 2.2)) ** 2))
        return Instrument(
            slope=random.uniform(3, 15),
            even=random.uniform(-12, 4),
            fundamental=random.uniform(-8, 10),
            scatter=1 if is_plain else random.uniform(2, 7),
            motion=0 if is_plain else random.uniform(0.3, 3.5),
            formants=random.normal(0, 4, len(half_octaves)) + radiation + resonance,
            beat=random.uniform(1.5, 7) if is_tremolo else 0,
            second_reed=random.uniform(0.45, 1),
            attack=log_uniform(random, 0.012, 0.07),
            release=log_uniform(random, 0.006, 0.035),
            breath_noise=float(amplitude(random.uniform(-55, -15))),
            jitter=0 if is_plain else log_uniform(random, 0.004, 0.05),
        )


@dataclass
class Breath:
    """What the player does to one reed, at each control step."""

    pitches: Curve
    # From 0 to about 1. The reed follows it with some delay.
    pressure: Curve
    level: float


def follow(pressure: Curve, attack: float, release: float) -> Curve:
    """A reed swells in an S and rings out exponentially."""
    rise = 1 - np.exp(-3.2 / (attack * CONTROL_RATE))
    fall = 1 - np.exp(-1 / (release * CONTROL_RATE))
    swing = []
    drive = 0.0
    value = 0.0
    for target in pressure.tolist():
        drive = drive + 2 * rise / (1 + rise) * (target - drive) if target > drive else target
        value += (rise if drive > value else fall) * (drive - value)
        swing.append(value)
    return np.array(swing)


def harmonic_levels(random: Random, instrument: Instrument, pitches: Curve) -> Curve:
    """Amplitudes by harmonic and control step, whose squares add up to about 1."""
    steps = len(pitches)
    numbers = np.arange(1, min(MOST_HARMONICS, int(TOP_HERTZ / hertz(pitches.max()))) + 1)
    decibels = -instrument.slope * np.log2(numbers) + random.normal(0, instrument.scatter, len(numbers))
    decibels[1::2] += instrument.even
    decibels[0] += instrument.fundamental
    half_octaves = 2 * np.log2(numbers[:, None] * hertz(pitches) / 125)
    # The hands open and close, which moves every resonance.
    hands = 0.25 * instrument.motion * wander(random, steps, 2 * steps / CONTROL_RATE)
    knots = 3 * steps / CONTROL_RATE
    moving = instrument.motion * 0.6 * wander(random, steps * len(numbers), knots * len(numbers)).reshape(-1, steps)
    levels = amplitude(decibels[:, None] + np.interp(half_octaves + hands, range(15), instrument.formants) + moving)
    return np.asarray(levels / np.sqrt((levels**2).sum(axis=0).mean()))


def render(random: Random, instrument: Instrument, breath: Breath) -> Signal:
    tail = int(TAIL * CONTROL_RATE)
    pressure = np.pad(breath.pressure, (0, tail))
    steps = len(pressure)
    pitches = np.pad(breath.pitches, (0, tail), mode="edge")
    pitches = pitches + instrument.jitter * wander(random, steps, 14 * steps / CONTROL_RATE)
    # A low reed is slower.
    inertia = 2 ** ((72 - pitches[0]) / 36) * log_uniform(random, 0.7, 1.4)
    swing = follow(pressure, instrument.attack * inertia, instrument.release * inertia)
    levels = harmonic_levels(random, instrument, pitches)
    # The upper harmonics come last and go first.
    numbers = np.arange(1, len(levels) + 1)
    envelopes = to_samples(levels * swing ** (1 + random.uniform(0, 0.45) * np.log2(numbers))[:, None])

    frequencies = to_samples(hertz(pitches)).astype(np.float64)
    beat = instrument.beat * 2 ** ((pitches[0] - 72) / 30) * random.uniform(0.75, 1.25)
    reeds = [(-beat / 2, 1.0), (beat / 2, instrument.second_reed * random.uniform(0.8, 1.1))] if beat else [(0, 1.0)]
    # Where two reeds differ in tone, each harmonic beats to a depth of its own.
    unlike = random.uniform(0, 5) * (random.random() < 0.6)
    # Two reeds that are alike in all but phase cancel at the same moment in every odd harmonic.
    shared_phases = random.uniform(0, 2 * np.pi, len(numbers))
    sound = np.zeros(envelopes.shape[1], np.float32)
    for offset, gain in reeds:
        turns = ((np.cumsum(frequencies + offset) / RATE + random.random()) % 1 * 2 * np.pi).astype(np.float32)
        phases = shared_phases + unlike * random.normal(0, 0.4, len(numbers))
        gains = gain * amplitude(random.normal(0, unlike, len(numbers))) / np.sqrt(len(reeds))
        for number, envelope, phase, each in zip(
            numbers.tolist(), envelopes, phases.tolist(), gains.tolist(), strict=False
        ):
            sound += each * envelope * np.sin(number * turns + phase)
    hiss = instrument.breath_noise * to_samples(pressure) * noise(random, len(sound))
    return np.asarray(breath.level * (sound + hiss), np.float32)
