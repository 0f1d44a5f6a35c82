"""Trains one network. Stopped and started again, it goes on where it was."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn

import networks
from muon import Muon

MUON_RATE = 0.012
ADAM_RATE = 0.004
WARM_UP_STEPS = 60
# The rate falls to nothing over this share of the steps.
COOLING = 0.7
STEPS_IN_REPORT = 500


class Lesson(Protocol):
    def losses(self, network: nn.Sequential, random: np.random.Generator) -> dict[str, Tensor]: ...


@dataclass
class Course:
    name: str
    network: Callable[[], nn.Sequential]
    lesson: Callable[[list[Path]], Lesson]
    steps: int
    shards: list[Path]
    work: Path
    weights: Path


def train(course: Course) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    lesson = course.lesson(course.shards)
    network = course.network().to(memory_format=torch.channels_last)
    hidden = [layer.convolution.weight for layer in network[1:-1]]
    others = [weight for weight in network.parameters() if all(weight is not each for each in hidden)]
    muon = Muon(hidden)
    adam = torch.optim.Adam(others, betas=(0.9, 0.98), fused=True)
    checkpoint = course.work / f"{course.name}.pt"
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        adam.load_state_dict(saved["adam"])
        muon.velocities = saved["muon"]
        done = saved["step"]
    totals: dict[str, float] = Counter()  # type: ignore[assignment]
    start = time.monotonic()
    for step in range(done + 1, course.steps + 1):
        torch.manual_seed(step)
        losses = lesson.losses(network, np.random.default_rng(step))
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        pace = min(1, step / WARM_UP_STEPS, (1 - step / course.steps) / COOLING + 0.01)
        adam.param_groups[0]["lr"] = ADAM_RATE * pace
        adam.step()
        muon.step(MUON_RATE * pace)
        for name, loss in losses.items():
            totals[name] += loss.item() / STEPS_IN_REPORT
        if step % STEPS_IN_REPORT == 0:
            figures = " ".join(f"{name} {total:.4f}" for name, total in totals.items())
            print(f"{course.name} {step} {time.monotonic() - start:.0f} s: {figures}", flush=True)
            totals.clear()
            state = {"network": network.state_dict(), "adam": adam.state_dict(), "muon": muon.velocities}
            torch.save(state | {"step": step}, checkpoint)
    networks.save(network, course.weights / f"{course.name}.bin")
