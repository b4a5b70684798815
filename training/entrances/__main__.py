"""Trains analyzers/video/words/movement.onnx on generated clips: python -m training.entrances FONTS PICTURES

A twentieth of the clips is held back and scored.
"""

import random
from pathlib import Path

import numpy as np
import torch
from refstudy.analyzers.video.words.movement import ENTRANCES, NETWORK_PATH, UNITS
from refstudy.analyzers.video.words.score import CELLS, PLANES, STEPS, arrival_score
from torch import nn

from ..words.material import Material, arguments
from .clips import KINDS, draw_clip

CLIPS, UPDATES, BATCH = 18000, 5000, 32
_HEADS = len(ENTRANCES), len(UNITS), 2, 2
_UNIT = 60
"""Scores are kept in bytes, as so many parts of 1."""


def example(seed: int, material: Material) -> tuple[np.ndarray, tuple[int, ...]]:
    """The score of one clip; and its entrance, its unit, whether it blurs in and whether it comes out of a mask."""
    [kind] = random.Random(-seed - 10**6).choices(list(KINDS), list(KINDS.values()))
    clip = draw_clip(seed, material, kind)
    score = arrival_score(clip.glimpses, clip.rect, clip.text, clip.shade)
    return np.rint(score * _UNIT).astype(np.int8), (
        ENTRANCES.index(kind[0]),
        UNITS.index(kind[1]),
        clip.blurs,
        clip.masked,
    )


def _layer(before: int, after: int, side: int, stride: int | tuple[int, int] = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(before, after, side, stride, side // 2, bias=False), nn.BatchNorm2d(after), nn.ReLU()
    )


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(PLANES, 16, 1),
            _layer(16, 32, 3, (1, 2)),
            _layer(32, 48, 3, 2),
            _layer(48, 64, 3, 2),
            _layer(64, 64, 3),
        )
        self.head = nn.Sequential(nn.Dropout(0.15), nn.Linear(128, 96), nn.ReLU(), nn.Linear(96, sum(_HEADS)))

    def forward(self, score: torch.Tensor) -> torch.Tensor:
        seen = self.layers(score)
        return self.head(torch.cat([seen.amax((2, 3)), seen.mean((2, 3))], 1))


def fit(examples: list[tuple[np.ndarray, tuple[int, ...]]], out: Path) -> None:
    torch.manual_seed(0)
    scores, truths = (torch.from_numpy(np.array(column)) for column in zip(*examples, strict=True))
    held, model = len(examples) // 20, Network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.008, total_steps=UPDATES, pct_start=0.15)
    for _ in range(UPDATES):
        picks = torch.randint(held, len(examples), (BATCH,))
        batch = scores[picks].to(torch.bfloat16, memory_format=torch.channels_last)
        # Real lines match their own poses less evenly than drawn ones.
        batch *= (1 + 0.1 * torch.randn(BATCH, PLANES, 1, 1)) / _UNIT
        with torch.autocast("cpu", torch.bfloat16):
            heads = model(batch).float().split(_HEADS, 1)
        pairs = zip(heads, truths[picks].T, strict=True)
        optimiser.zero_grad()
        sum(nn.functional.cross_entropy(head, truth, label_smoothing=0.03) for head, truth in pairs).backward()
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        heads = model.eval()(scores[:held] / _UNIT).split(_HEADS, 1)
    for name, head, truth in zip(("entrance", "unit", "blur", "mask"), heads, truths[:held].T, strict=True):
        print(f"{name}: {(head.argmax(1) == truth).float().mean():.1%} of {held} clips held back")
    torch.onnx.export(model, (torch.zeros(1, PLANES, STEPS, CELLS),), out, input_names=["x"], dynamo=False)


if __name__ == "__main__":
    options = arguments(__doc__, NETWORK_PATH).parse_args()
    material = Material(options.fonts, options.pictures)
    fit([example(seed, material) for seed in range(CLIPS)], options.out)
