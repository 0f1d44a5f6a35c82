"""Someone playing: tunes, repeats, bends, several holes at once, and the faults of a beginner."""

from dataclasses import dataclass

import numpy as np

from common import CONTROL_RATE, RATE, Curve, Label, Random, Signal, add_at, amplitude, log_uniform, wander
from reeds import Breath, Instrument, render

SCALE = np.array([midi for midi in range(55, 101) if midi % 12 in (0, 2, 4, 5, 7, 9, 11)])
# The notes of neighbouring holes, with the same breath.
BLOWN = [midi for midi in range(55, 109) if midi % 12 in (0, 4, 7)]
DRAWN = [55, 59, 62, 67, 71, 74, 77, 81, 83, 86, 89, 93, 95, 98, 101, 105]


@dataclass
class Style:
    """Each share is of the notes."""

    beat: float
    repeats: float
    chords: float
    bends: float
    slaps: float
    chugs: float
    octaves: float
    vibrato: float
    # How much the loudness varies from note to note and within one, in decibels.
    dynamics: float
    # Semitones from C, with the instrument's own tuning.
    key: float
    # The degree of the scale that the playing keeps coming back to.
    register: int

    @staticmethod
    def draw(random: Random, is_tremolo: bool) -> "Style":
        is_blues = not is_tremolo and random.random() < 0.5
        return Style(
            beat=log_uniform(random, 0.2, 0.5) if is_blues else log_uniform(random, 0.25, 0.9),
            repeats=random.uniform(0.1, 0.35),
            chords=random.choice([0, 0.1, 0.35, 0.9], p=[0.35, 0.25, 0.25, 0.15]),
            bends=random.uniform(0.2, 0.6) if is_blues else 0.08,
            slaps=random.uniform(0, 0.3) * is_blues,
            chugs=random.uniform(0, 0.35) * is_blues,
            octaves=random.choice([0.02, 0.5], p=[0.88, 0.12]),
            vibrato=random.choice([0, 0.2, 0.6]),
            dynamics=random.uniform(0.5, 4),
            key=random.integers(-5, 6) + random.uniform(-0.4, 0.4),
            register=int(random.integers(3, 11) if is_blues or random.random() < 0.2 else random.integers(4, 26)),
        )


def bend(random: Random, times: Curve) -> Curve:
    """Semitones below the reed's own pitch."""
    depth = random.choice([0.5, 1, 1, 1, 2, 3]) * random.uniform(0.8, 1.1)

    def step(at: float) -> Curve:
        return np.asarray((1 + np.tanh((times - at) / random.uniform(0.015, 0.07))) / 2)

    length = times[-1]
    shapes = [
        1 - step(random.uniform(0.03, 0.15)),
        step(length - random.uniform(0.02, 0.15)),
        step(length * random.uniform(0.2, 0.45)) - step(length * random.uniform(0.55, 0.8)),
        1 - step(length * random.uniform(0.3, 0.7)),
        1 + 0.12 * wander(random, len(times), 6 * length),
    ]
    return np.asarray(depth * shapes[random.integers(len(shapes))])


def breathe(random: Random, style: Style, length: float) -> tuple[Curve, Curve]:
    """The pressure of one note, and how far its pitch lies from the reed's."""
    times = np.arange(max(8, round(length * CONTROL_RATE))) / CONTROL_RATE
    decibels = 0.6 * style.dynamics * wander(random, len(times), 2.5 * length)
    if random.random() < 0.3:
        decibels -= random.uniform(0, 14) * (times / times[-1]) ** random.uniform(1, 5)
    if random.random() < 0.15:
        decibels -= random.uniform(0, 9) * np.exp(-times / random.uniform(0.05, 0.3))
    offsets = -random.uniform(0, 0.25) * (random.random() < 0.4) * np.exp(-times / 0.03)
    if random.random() < style.vibrato:
        wave = np.sin(2 * np.pi * random.uniform(3.5, 7.5) * times + random.uniform(0, 6)) * np.minimum(1, times / 0.3)
        decibels += random.uniform(0.3, 2.8) * wave
        offsets = offsets + random.uniform(0, 0.2) * (random.random() < 0.5) * wave
    if random.random() < style.bends:
        depth = bend(random, times)
        offsets = offsets - depth
        decibels -= random.uniform(0, 4) * np.minimum(depth, 1)
    return amplitude(decibels - decibels.max()), offsets


def neighbours(random: Random, midi: int, count: int) -> list[int]:
    row = BLOWN if midi in BLOWN else sorted({*DRAWN, midi})
    at = row.index(midi)
    first = max(0, at - int(random.integers(count + 1)))
    return [other for other in row[first : first + count + 1] if other != midi]


class Performance:
    def __init__(self, random: Random, seconds: float, is_low: bool) -> None:
        is_tremolo = random.random() < 0.45
        self.random = random
        self.instrument = Instrument.draw(random, is_tremolo)
        self.style = Style.draw(random, is_tremolo)
        if is_low:
            self.style.register = int(random.integers(0, 7))
            self.style.key = random.uniform(-8.4, 0)
            self.style.chords *= 0.3
        self.sound: Signal = np.zeros(int(seconds * RATE), np.float32)
        self.labels: list[Label] = []

        time = random.uniform(0.1, 1.5)
        degree = self.style.register
        while time < seconds - 0.5:
            time = self.play_hole(time, int(SCALE[degree]))
            if random.random() < self.style.chugs:
                time = self.chug(time + random.uniform(0, 0.15))
            if random.random() < 0.13:
                time += log_uniform(random, 0.1, 1.5)
            direction = 1 if random.normal(self.style.register, 5) > degree else -1
            leap = direction * random.choice([1, 2, 3, 4, 7], p=[0.5, 0.25, 0.1, 0.08, 0.07])
            degree += leap if 0 <= degree + leap < len(SCALE) else -leap

    def play_hole(self, start: float, midi: int) -> float:
        """Plays one hole once or several times, and returns the time for the next."""
        random = self.random
        pressures: list[Curve] = []
        offsets: list[Curve] = []
        spans: list[slice] = []
        while not spans or (random.random() < self.style.repeats and len(spans) < 5):
            if spans:
                # The breath only falters between two notes, or stops.
                gap = round(log_uniform(random, 0.03, 0.13) * CONTROL_RATE)
                floor = float(amplitude(random.uniform(-30, -10))) * (random.random() < 0.5)
                pressures.append(np.full(gap, floor * pressures[-1][-1]))
                offsets.append(np.full(gap, offsets[-1][-1]))
            beats = random.choice([0.5, 1, 1.5, 2, 4], p=[0.38, 0.38, 0.08, 0.11, 0.05])
            pressure, offset = breathe(random, self.style, beats * self.style.beat * random.uniform(0.75, 1.05))
            first = sum(map(len, pressures))
            spans.append(slice(first, first + len(pressure)))
            pressures.append(pressure * random.uniform(0.8, 1))
            offsets.append(offset)

        level = float(amplitude(random.normal(0, self.style.dynamics)))
        pitch = self.style.key + np.concatenate(offsets) + random.normal(0, 0.05)
        pressure = np.concatenate(pressures)
        self.sound_reed(start, Breath(midi + pitch, pressure, level), spans, False)
        if random.random() < self.style.chords:
            for other in neighbours(random, midi, random.choice([1, 1, 2, 2, 3])):
                share = random.uniform(-24, 2) if random.random() < 0.4 else random.uniform(-8, 2)
                unbent = self.style.key + other + 0.3 * np.concatenate(offsets) + random.normal(0, 0.05)
                breath = Breath(unbent, pressure, level * float(amplitude(share)))
                self.sound_reed(start + random.uniform(0, 0.02), breath, spans, share < -11)
        elif random.random() < self.style.octaves and midi < 84:
            # The upper note of an octave cannot be told from the lower one's harmonics.
            upper = Breath(midi + 12 + pitch + random.normal(0, 0.06), pressure, level * random.uniform(0.3, 1.3))
            self.sound_reed(start, upper, spans, True)
        elif random.random() < self.style.slaps:
            steps = round(random.uniform(0.03, 0.07) * CONTROL_RATE)
            for other in neighbours(random, midi, 3):
                breath = Breath(
                    np.full(steps, self.style.key + other), np.ones(steps), level * random.uniform(0.1, 0.5)
                )
                self.sound_reed(start, breath, [slice(0, steps)], True)
        # In a slur the next hole speaks before this one is left.
        return float(start + len(pressure) / CONTROL_RATE + random.uniform(-0.03, 0.06))

    def chug(self, start: float) -> float:
        """A short chord on the lowest holes, between the notes."""
        random = self.random
        steps = round(random.uniform(0.09, 0.3) * CONTROL_RATE)
        level = float(amplitude(random.uniform(-14, 0)))
        pitch = self.style.key - random.uniform(0, 0.5) * np.linspace(random.random(), random.random(), steps)
        for midi in [[60, 64, 67, 72], [62, 67, 71, 74]][random.integers(2)][: random.integers(2, 5)]:
            breath = Breath(midi + pitch, np.ones(steps), level * random.uniform(0.4, 1))
            self.sound_reed(start + random.uniform(0, 0.015), breath, [slice(0, steps)], False)
        return float(start + steps / CONTROL_RATE + random.uniform(0, 0.1))

    def sound_reed(self, start: float, breath: Breath, spans: list[slice], is_faint: bool) -> None:
        add_at(self.sound, start, render(self.random, self.instrument, breath))
        for span in spans:
            times = (start + span.start / CONTROL_RATE, start + span.stop / CONTROL_RATE)
            self.labels.append(Label(*times, breath.pitches[span], is_faint=is_faint))
