"""Fits analyzers/video/words/captions.npz to generated timelines: python -m training.words.captions"""

import argparse
from statistics import mean

import numpy as np
from refstudy.analyzers.video.words.captions import WEIGHTS
from refstudy.analyzers.video.words.slots import described_slots

from .fitting import committee
from .timelines import timeline

TIMELINES = 4000

if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    slots, rows = zip(*(each for seed in range(TIMELINES) for each in described_slots(*timeline(seed))), strict=True)
    classes = [int(mean(block.lines[0].role == "caption" for block in slot) > 0.5) for slot in slots]
    np.savez_compressed(WEIGHTS, **committee(rows, classes, np.ones(len(rows)), members=3, dropped=0.05))
