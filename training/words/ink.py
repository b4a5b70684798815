"""Trains analyzers/ocr/ink.onnx, which marks a line's letters: python -m training.words.ink FONTS PICTURES"""

import random
from pathlib import Path

import cv2
import numpy as np
import torch
from refstudy.analyzers.ocr.ink import SEEN_HEIGHT_PX, ink_planes
from refstudy.analyzers.ocr.networks import INK_PATH
from torch import nn

from .lines import Crop, draw_line
from .material import Material, arguments, sized

LINES, STEPS, BATCH, WIDTH_PX = 16000, 7500, 16, 96


def _layer(before: int, after: int, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, 3, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU())


class Network(nn.Module):
    """A small U-Net. It works at half size and unfolds its answer, as layers at full size would cost the most."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(nn.Conv2d(3, 24, 4, 2, 1, bias=False), nn.BatchNorm2d(24), nn.ReLU())
        self.coarse = nn.Sequential(_layer(24, 32, 2), _layer(32, 32), _layer(32, 32, dilation=2))
        self.whole, self.back = nn.Conv2d(32, 16, 1), nn.Conv2d(32, 16, 1)
        self.near = nn.Conv2d(24, 16, 1)
        self.last = nn.Sequential(nn.ReLU(), _layer(16, 16), nn.Conv2d(16, 4, 1), nn.PixelShuffle(2))

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        fine = self.fine(planes)
        coarse = self.coarse(fine)
        context = self.back(coarse) + self.whole(coarse.mean((2, 3), keepdim=True))
        return self.last(self.near(fine) + nn.functional.interpolate(context, scale_factor=2.0))


def _reshaped(dice: random.Random, cover: np.ndarray) -> np.ndarray:
    """Now and then, what else the detector outlines: two tight rows, ideographs, very heavy letters and icons."""
    height, chance = len(cover), dice.random()
    if chance < 0.06:
        rows = np.flatnonzero(cover.any(axis=1))
        lower = np.roll(cover[max(0, rows[0] - dice.randint(1, 4)) :], 11, 1)
        return cv2.resize(np.vstack([cover[: rows[-1] + 1], lower]), None, fx=dice.uniform(0.5, 1), fy=0.7)
    if chance < 0.11:
        return np.maximum(cover, np.roll(cover[:, ::-1], 5, 1))
    if chance < 0.17:
        return cv2.dilate(cover, np.ones((dice.randint(2, 5), dice.randint(2, 5))))
    if chance < 0.2:
        icons = np.zeros_like(cover)
        for x in range(height // 2, max(height, cover.shape[1]), round(height * dice.uniform(1, 2))):
            corners = [(x + dice.uniform(-0.35, 0.35) * height, dice.uniform(0.15, 0.85) * height) for _ in range(9)]
            cv2.fillConvexPoly(icons, cv2.convexHull(np.array(corners, np.int32)), 1)
        return icons if icons.any() else cover
    return cover


def crop_of(seed: int, material: Material) -> Crop:
    dice = random.Random(seed)
    font = sized(dice.choice(material.usual_faces), dice.choice((40, 40, 64)))
    return draw_line(dice, font, material.pictures, dice.choice((1, 2, 2, 3)), dice.uniform(0.3, 1), _reshaped)


def _example(crop: Crop) -> np.ndarray:
    """The three planes and the truth, repeated across where the line is short."""
    planes = ink_planes(crop.rgb)
    both = np.concatenate([planes, cv2.resize(crop.cover, planes.shape[:0:-1])[None]]).astype(np.float16)
    return np.tile(both, 1 + WIDTH_PX // both.shape[2])


def train(examples: list[np.ndarray]) -> Network:
    torch.manual_seed(0)
    dice, model = random.Random(0), Network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.015, total_steps=STEPS, pct_start=0.1)
    for _ in range(STEPS):
        picks = (each[..., dice.randint(0, each.shape[2] - WIDTH_PX) :] for each in dice.choices(examples, k=BATCH))
        batch = torch.from_numpy(np.stack([each[..., :WIDTH_PX] for each in picks])).float()
        with torch.autocast("cpu", torch.bfloat16):
            logits = model(batch[:, :3].contiguous(memory_format=torch.channels_last)).float()
        # Thin strokes cover no pixel fully, and still count as letters.
        truth = (batch[:, 3:] / batch[:, 3:].amax((2, 3), keepdim=True).clamp(min=0.3) * 2.5 - 0.6).clamp(0, 1)
        loss = nn.functional.binary_cross_entropy_with_logits(logits, truth)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return model.eval()


def main(fonts: Path, pictures: Path, out: Path) -> None:
    material = Material(fonts, pictures)
    model = train([_example(crop_of(seed, material)) for seed in range(LINES)])
    sample, free_axes = torch.zeros(1, 3, SEEN_HEIGHT_PX, WIDTH_PX), {"x": {3: "width"}}
    torch.onnx.export(model, (sample,), out, input_names=["x"], dynamic_axes=free_axes, dynamo=False, opset_version=13)


if __name__ == "__main__":
    main(**vars(arguments(__doc__, INK_PATH).parse_args()))
