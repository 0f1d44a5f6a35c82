#!/usr/bin/env python3
"""Makes recordings with known notes, each with a CSV of onsets and pitches, to measure `reedout listen` on."""

import argparse
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

import mido
import numpy as np
import soundfile
from numpy.random import Generator
from numpy.typing import NDArray

RATE = 44_100
Sound = NDArray[np.float64]
# A voice sounds a MIDI pitch, which may be fractional, under an envelope.
Voice = Callable[[Generator, float, Sound], Sound]


def hertz(midi: float) -> float:
    return float(440 * 2 ** ((midi - 69) / 12))


def beating(one_reed: Voice) -> Voice:
    def both(random: Generator, midi: float, envelope: Sound) -> Sound:
        apart = np.interp(midi, [48, 100], [2, 8]) * random.uniform(0.8, 1.2) / hertz(midi) * 12 / np.log(2)
        late = int(random.integers(0, RATE // 100))
        second = np.pad(one_reed(random, midi + apart / 2, envelope), (late, 0))[: len(envelope)]
        return one_reed(random, midi - apart / 2, envelope) + random.uniform(0.6, 1) * second

    return both


def modelled(random: Generator, midi: float, envelope: Sound) -> Sound:
    """Uneven harmonics that grow with the breath, a fundamental that may be weak, and a pitch that sags."""
    timbre = np.random.default_rng(round(midi))
    phase = 2 * np.pi * np.cumsum(hertz(midi) * (1 - 0.003 * envelope)) / RATE + random.uniform(0, 7)
    slope, sound = timbre.uniform(0.4, 1.5), 0.01 * envelope * random.normal(size=len(envelope))
    for number in range(1, min(20, int(12_000 / hertz(midi))) + 1):
        level = number**-slope * 10 ** (timbre.uniform(-12, 3) / 20)
        sound += level * envelope ** (0.9 + 0.1 * number) * np.sin(number * phase + random.normal(0, 0.5))
    return sound


def sampled(bank: dict[float, Sound]) -> Voice:
    def voice(random: Generator, midi: float, envelope: Sound) -> Sound:
        nearest = min(bank, key=lambda known: abs(known - midi))
        sample, places = bank[nearest], np.arange(len(envelope)) * 2 ** ((midi - nearest) / 12)
        return np.asarray(np.interp(places, np.arange(len(sample)), sample, right=0) * envelope / sample.std())

    return voice


def font_bank(font: Path, scratch: Path) -> dict[float, Sound]:
    """The harmonica of a General MIDI sound font, a note every two seconds."""
    pitches, track = range(48, 97), mido.MidiTrack([mido.Message("program_change", program=22)])
    for pitch in pitches:
        track += [mido.Message("note_on", note=pitch, velocity=96), mido.Message("note_off", note=pitch, time=1680)]
        track.append(mido.Message("note_off", note=0, time=240))
    mido.MidiFile(tracks=[track]).save(scratch.with_suffix(".mid"))
    render = ["fluidsynth", "-niq", "-R0", "-C0", f"-r{RATE}", "-F", scratch, font, scratch.with_suffix(".mid")]
    subprocess.run(list(map(str, render)), check=True, capture_output=True)
    sound = soundfile.read(scratch)[0].mean(axis=1)
    for temporary in (scratch, scratch.with_suffix(".mid")):
        temporary.unlink()
    return {pitch: sound[2 * RATE * index :][: int(1.7 * RATE)] for index, pitch in enumerate(pitches)}


def reed_bank(folder: Path) -> dict[float, Sound]:
    """The FreePats button accordion, whose files are named an octave high and which is about 20 cents sharp."""
    bank = {}
    for path in folder.glob("*.flac"):
        if name := re.search(r"([A-G])([s#]?)(\d)$", path.stem):
            sound = soundfile.read(path)[0].mean(axis=1)
            speaks = int(np.argmax(np.abs(sound) > 0.3 * np.abs(sound).max()))
            bank["C D EF G A B".index(name[1]) + len(name[2]) + 12 * int(name[3]) + 0.2] = sound[speaks:]
    return bank


def play(random: Generator, voice: Voice, pitches: range) -> tuple[Sound, list[tuple[float, int]]]:
    """Forty notes with repeats and leaps, on an instrument that is unevenly out of tune."""
    scale = [pitch for pitch in pitches if pitch % 12 in (0, 2, 4, 5, 7, 9, 11)]
    cents = dict(zip(scale, random.uniform(-25, 25) + random.uniform(-12, 12, len(scale)), strict=True))
    beat, step = random.uniform(0.4, 0.8), int(random.integers(len(scale)))
    sound, notes, time = np.zeros(50 * RATE), [], 0.5
    for _ in range(40):
        move = random.choice([0, 0, 0, 1, -1, 1, -1, 2, -2, 3, -4, 7, -7])
        following = int(np.clip(step + move, 0, len(scale) - 1))
        length = beat * random.choice([0.5, 0.5, 1, 1, 1.5])
        held = length - (random.uniform(0.035, 0.1) if following == step else random.uniform(0, 0.06))
        at = np.arange(int((held + 0.15) * RATE)) / RATE
        envelope = np.clip(at / random.uniform(0.015, 0.06), 0, 1) * np.exp(
            -np.maximum(at - held, 0) / random.uniform(0.008, 0.025)
        )
        envelope *= 1 + 0.15 * np.sin(random.uniform(2, 12) * at + random.uniform(0, 7))
        note = voice(random, scale[step] + cents[scale[step]] / 100, envelope)
        sound[int(time * RATE) :][: len(note)] += note / note.std() * 10 ** (random.uniform(-4, 4) / 20)
        notes.append((time, scale[step]))
        time, step = time + length + beat * (random.random() < 0.08), following
    return sound[: int((time + 0.7) * RATE)], notes


def in_room(random: Generator, sound: Sound) -> Sound:
    """Reverberation of 0.3 to 0.8 s at 3 to 10 dB under the direct sound, a telephone's microphone, and noise."""
    at, size = np.arange(RATE) / RATE, 1 << (len(sound) + RATE).bit_length()
    echo = random.normal(size=RATE) * 10 ** (-3 * at / random.uniform(0.3, 0.8)) * (at > 0.005)
    echo *= 10 ** (random.uniform(-10, -3) / 20) / np.linalg.norm(echo)
    echo[0] = 1
    frequency = np.fft.rfftfreq(size, 1 / RATE)
    noise = np.fft.irfft(np.fft.rfft(random.normal(size=size)) / np.sqrt(frequency + 50))[: len(sound)]
    heard = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(echo, size) * frequency / np.hypot(frequency, 200))
    return np.asarray(heard[: len(sound)] + noise / noise.std() * sound.std() * 10 ** (-25 / 20))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--font", type=Path, action="append", default=[], help="a General MIDI sound font")
    parser.add_argument("--reeds", type=Path, help="the sustain samples of FreePats' button accordion HN")
    parser.add_argument("--takes", type=int, default=4, help="how many of each kind")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    voices = [("model", beating(modelled), range(48, 101))]
    voices += [("font", beating(sampled(font_bank(font, args.out / "bank.wav"))), range(55, 97)) for font in args.font]
    voices += [("reeds", sampled(reed_bank(args.reeds)), range(48, 82))] if args.reeds else []
    for index, (name, voice, pitches) in enumerate(voices):
        for take in range(args.takes):
            random = np.random.default_rng([args.seed, index, take])
            dry, notes = play(random, voice, pitches)
            for place, sound in [("dry", dry), ("room", in_room(random, dry))]:
                stem = args.out / f"{name}-{place}_{index}{take}"
                soundfile.write(stem.with_suffix(".wav"), 0.5 * sound / np.abs(sound).max(), RATE)
                stem.with_suffix(".csv").write_text(
                    "onset_s,midi\n" + "".join(f"{at:.4f},{midi}\n" for at, midi in notes)
                )


if __name__ == "__main__":
    main()
