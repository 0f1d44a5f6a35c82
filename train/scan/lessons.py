"""What each network is shown in one step, and how wrong its answers are."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from examples import SLOT
from labels import QUESTIONS
from networks import SLOT_OUTPUTS

STRIPS_IN_BATCH = 16
SLOTS_IN_STRIP = 192
PATCHES_IN_BATCH = 6
# Pitch and length are what a learner plays, so the other questions count for less.
WEIGHTS = {"kind": 1.0, "octave": 1.0, "underlines": 1.0, "accidental": 0.7}
OTHER_WEIGHT = 0.4


def shown(ink: np.typing.NDArray[np.uint8]) -> Tensor:
    """Bytes as ink from 0 to 1, of a slightly different strength each time."""
    image = (torch.from_numpy(ink).float()[:, None] - 43) / 170
    return image * torch.empty(len(image), 1, 1, 1).uniform_(0.8, 1.2)


def surprise(scores: Tensor, truth: Tensor) -> Tensor:
    """Cross-entropy less that of a perfect answer, which is not zero where the truth is a share."""
    perfect = functional.binary_cross_entropy(truth, truth, reduction="none")
    return functional.binary_cross_entropy_with_logits(scores, truth, reduction="none") - perfect


class Reading:
    def __init__(self, shards: list[Path]) -> None:
        self.shards = []
        for shard in map(np.load, shards):
            self.shards.append({name: shard[name] for name in ("ink", "presence", "answers")})

    def losses(self, network: nn.Sequential, random: np.random.Generator) -> dict[str, Tensor]:
        inks = []
        presences = []
        answers = []
        for number in random.integers(len(self.shards), size=STRIPS_IN_BATCH):
            shard = self.shards[number]
            start = random.integers(len(shard["answers"]) - SLOTS_IN_STRIP)
            end = start + SLOTS_IN_STRIP
            inks.append(np.roll(shard["ink"][:, start * SLOT : end * SLOT], random.choice([-1, 0, 0, 0, 1]), 0))
            presences.append(shard["presence"][start:end])
            answers.append(shard["answers"][start:end])
        scores = network(shown(np.stack(inks))).permute(0, 2, 3, 1).reshape(STRIPS_IN_BATCH, -1, SLOT_OUTPUTS)
        # A symbol that is cut by the end of a strip cannot be read.
        inner = slice(6, -6)
        scores = scores[:, inner].flatten(0, 1)
        presence = torch.from_numpy(np.stack(presences)[:, inner]).float().flatten(0, 1)
        right = torch.from_numpy(np.stack(answers)[:, inner]).long().flatten(0, 1)
        is_asked = right[:, 0] >= 0
        asked = max(1, int(is_asked.sum()))
        losses = {"presence": surprise(scores[:, :2], presence).sum() / asked}
        parts = scores[is_asked, 2:].split(list(QUESTIONS.values()), dim=1)
        for question, part, answer in zip(QUESTIONS, parts, right[is_asked].T, strict=True):
            loss = functional.cross_entropy(part, answer, ignore_index=-1, reduction="sum") / asked
            losses[question] = loss * WEIGHTS.get(question, OTHER_WEIGHT)
        return losses


class Finding:
    def __init__(self, shards: list[Path]) -> None:
        self.patches = np.concatenate([np.load(shard)["patches"] for shard in shards])
        self.maps = np.concatenate([np.load(shard)["maps"] for shard in shards])

    def losses(self, network: nn.Sequential, random: np.random.Generator) -> dict[str, Tensor]:
        chosen = random.integers(len(self.patches), size=PATCHES_IN_BATCH)
        scores = network(shown(self.patches[chosen]))
        maps = torch.from_numpy(self.maps[chosen]).float()
        nearness = maps[:, :3].amax(dim=1)
        errors = (scores[:, 3:] - maps[:, 3:]).abs() * nearness[:, None]
        wrong = surprise(scores[:, :3], maps[:, :3])
        return {
            "notes": 10 * wrong[:, 0].mean(),
            # Headings are rare, and would be ignored at the same weight.
            "headings": 20 * wrong[:, 1].mean(),
            "staves": 5 * wrong[:, 2].mean(),
            "offset": 3 * errors[:, 0].mean(),
            "size": 12 * errors[:, 1].mean(),
        }
