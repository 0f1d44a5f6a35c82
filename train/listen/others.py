"""All that a microphone hears besides the harmonica: an accompaniment, speech, a metronome, knocks and the room."""

import subprocess
import tempfile
from pathlib import Path

import mido
import numpy as np
import soundfile
from scipy import signal

from common import RATE, Random, Signal, add_at, amplitude, filtered, log_uniform, noise, unit

# General MIDI programs, from 0. Strings that are struck or plucked accompany most often. No reed is among them.
STRUCK = [0, 0, 0, 1, 2, 3, 4, 5, 6, 11, 24, 24, 25, 25, 26, 27, 28, 46, 105, 107]
BASSES = [32, 33, 34, 35]
DRUMS = [36, 38, 42, 42, 46, 51, 56, 75, 76]
DRUM_CHANNEL = 9
TICKS_A_SECOND = 1000
VOICES = ["en", "en-us", "cmn", "yue", "de", "fr", "es", "ja", "ru"]
VARIANTS = ["m1", "m3", "m7", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt2", "Annie", "steph"]
SYLLABLES = [
    "ma",
    "ni",
    "hao",
    "la",
    "one",
    "two",
    "three",
    "yi",
    "er",
    "san",
    "we",
    "go",
    "now",
    "so",
    "a",
    "oh",
    "um",
]


def accompaniment(random: Random, font: Path, seconds: float) -> Signal:
    """Chords, broken chords, a bass and drums, played by FluidSynth."""
    events = [
        (0.0, mido.Message("program_change", channel=0, program=int(random.choice(STRUCK)))),
        (0.0, mido.Message("program_change", channel=1, program=int(random.choice(BASSES + [0, 24])))),
    ]

    def strike(channel: int, midi: int, start: float, length: float) -> None:
        velocity = int(random.integers(55, 115))
        events.append((start, mido.Message("note_on", channel=channel, note=midi, velocity=velocity)))
        events.append((start + length, mido.Message("note_off", channel=channel, note=midi)))

    beat = random.uniform(0.25, 0.9)
    key = int(random.integers(46, 66))
    is_broken = random.random() < 0.4
    has_drums = random.random() < 0.3
    has_bass = random.random() < 0.7
    ring = random.uniform(0.6, 0.98) * (3 if is_broken else 1)
    strum = random.choice([0, 0.012])
    for count in range(int(seconds / beat)):
        if count % 4 == 0:
            root = key + int(random.choice([0, 5, 7, 9, 2]))
            chord = [root, root + int(random.choice([3, 4])), root + 7, root + 12][: random.integers(3, 5)]
        for index, midi in enumerate([int(random.choice(chord))] if is_broken else chord):
            strike(0, midi, count * beat + index * strum, ring * beat)
        if has_bass and count % 2 == 0:
            strike(1, root - int(random.choice([12, 24])), count * beat, 1.8 * beat)
        if has_drums:
            strike(DRUM_CHANNEL, int(random.choice(DRUMS)), count * beat, 0.1)

    track = mido.MidiTrack()
    last = 0
    for time, message in sorted(events, key=lambda event: event[0]):
        tick = round(time * TICKS_A_SECOND)
        track.append(message.copy(time=tick - last))
        last = tick
    with tempfile.TemporaryDirectory() as folder:
        mido.MidiFile(ticks_per_beat=TICKS_A_SECOND // 2, tracks=[track]).save(f"{folder}/a.mid")
        options = ["-niq", "-C0", "-R0", f"-r{RATE}", "-O", "float", "-o", "synth.default-soundfont="]
        options += ["-o", "synth.dynamic-sample-loading=1", "-F", f"{folder}/a.wav"]
        subprocess.run(["fluidsynth", *options, font, f"{folder}/a.mid"], check=True, capture_output=True)
        return unit(soundfile.read(f"{folder}/a.wav", dtype="float32")[0].mean(axis=1))


def speech(random: Random) -> Signal:
    words = " ".join(
        random.choice(SYLLABLES) + random.choice(["", "", ",", "?"]) for _ in range(random.integers(1, 14))
    )
    voice = f"{random.choice(VOICES)}+{random.choice(VARIANTS)}"
    manner = ["-p", str(random.integers(15, 99)), "-s", str(random.integers(80, 190))]
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run(["espeak-ng", "-v", voice, *manner, "-w", file.name, words], check=True, capture_output=True)
        sound = soundfile.read(file.name, dtype="float32")[0]
    # Played faster, it is a child.
    return unit(signal.resample_poly(sound, int(random.integers(7, 12)), 10).astype(np.float32))


def tick(random: Random) -> Signal:
    """A metronome's beep or click, or a knock."""
    length = random.uniform(0.02, 0.13)
    times = np.arange(int(length * RATE)) / RATE
    edges = np.minimum(1, np.minimum(times, length - times) / random.uniform(0.001, 0.008))
    decay = np.exp(-times / random.choice([0.008, 0.03, 1]))
    if random.random() < 0.3:
        return np.asarray(noise(random, len(times)) * edges * np.exp(-times / 0.012), np.float32)
    turns = 2 * np.pi * log_uniform(random, 400, 3000) * times
    overtone = random.uniform(0, 0.4) * (random.random() < 0.3) * np.sin(random.uniform(1.4, 2.9) * turns)
    return np.asarray((np.sin(turns) + overtone) * edges * decay, np.float32)


def in_room(random: Random, sound: Signal) -> Signal:
    decay = random.uniform(0.12, 0.9)
    times = np.arange(int(decay * RATE)) / RATE
    response = noise(random, len(times)) * amplitude(-60 * times / decay) * (times > random.uniform(0.002, 0.015))
    response *= amplitude(random.uniform(-20, 0)) / np.sqrt((response**2).sum())
    response[0] = 1
    return np.asarray(signal.oaconvolve(sound, response.astype(np.float32))[: len(sound)])


def through_microphone(random: Random, sound: Signal) -> Signal:
    """Adds noise and knocks to a sound of about unit level, colours it, and may overload it or cut off its top."""
    bands = [50.0, 120, 250, 500, 1000, 2000, 4000, 8000]
    colour = random.normal(0, 4, len(bands)) - random.uniform(0, 8) * np.arange(len(bands))
    sound = sound + unit(filtered(noise(random, len(sound)), bands, colour)) * float(amplitude(random.uniform(-52, -3)))
    for _ in range(random.poisson(2)):
        thump = filtered(noise(random, 2000), bands, (-random.uniform(0, 7) * np.arange(len(bands))).tolist())
        knock = unit(thump) * np.exp(-np.arange(2000, dtype=np.float32) / random.uniform(60, 500))
        add_at(sound, random.uniform(0, len(sound) / RATE), knock * float(amplitude(random.uniform(-20, 6))))
    if random.random() < 0.15:
        drive = random.uniform(0.1, 0.8)
        sound = np.tanh(drive * sound) / drive
    top = float(random.choice([3600, 5200, 7600, 11000, 11000, 11000, 11000]))
    bottom = log_uniform(random, 40, 400)
    return filtered(sound, [bottom / 4, bottom, top, top * 1.08], [-30, 0, 0, -70])
