"""Fits briefs/compare/weights.json, the weight of each facet: python -m training.compare JOBS

JOBS holds what `python -m benchmarks.copies` studied. The references that are held back are left out. Each copy is
pulled inside its bound, and each triple apart, while the weights are held near one common value.
"""

import argparse
import json
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from refstudy.briefs.compare.facet import UNFITTED_WEIGHT, WEIGHTS_PATH, fitted_weights
from scipy.optimize import minimize

from benchmarks.compare import KEPT, SPOILED, Pair, copies, judged, ranked, report, triples

_INSIDE, _APART = 0.25, 0.1  # of the room between a bound and a score of 1; and in score
_SHRINKAGE = 0.012
# Left free, a facet that happens to move with a spoiled copy, like a cramped page's length, takes all its blame.
_LOG_RATIOS = (-0.9, 1.75)


def examples(jobs: Path) -> tuple[list[tuple[Pair, float, int]], list[tuple[Pair, Pair]]]:
    """Pairs with a bound and its side, 1 for a least score; and pairs of pairs, the nearer first."""
    bounds, orders = [], list(ranked(jobs, "train"))
    for sort in KEPT:
        for pairs in copies(jobs, sort, "train"):
            for side, table in ((1, KEPT[sort]), (-1, SPOILED[sort])):
                inside = {name: bound + side * _INSIDE * (1 - bound) for name, bound in table.items() if name in pairs}
                bounds += [(pairs[name], bound, side) for name, bound in inside.items()]
            orders += [(pairs[nearer], pairs[further]) for nearer, further in triples(pairs, sort)]
            # At `faithful`, other hues are a fault.
            same = pairs["smaller" if sort == "clips" else "other words"]._replace(closeness="faithful")
            bounds += [(same, 0.92, 1), (pairs["other hues"]._replace(closeness="faithful"), 0.75, -1)]
    return bounds, orders


def fit(jobs: Path) -> dict[str, float]:
    bounds, orders = examples(jobs)
    rows = {pair: at for at, pair in enumerate(dict.fromkeys([*(pair for pair, *_ in bounds), *chain(*orders)]))}
    facets = [list(chain(*judged(pair).values())) for pair in rows]
    names = sorted({each.name for own in facets for each in own})
    present, scores = np.zeros((2, len(rows), len(names)))
    for row, own in enumerate(facets):
        for each in own:
            present[row, names.index(each.name)], scores[row, names.index(each.name)] = each.presence, each.score
    bounded, limits, sides = map(np.array, zip(*((rows[pair], *rest) for pair, *rest in bounds), strict=True))
    nearer, further = np.array([(rows[one], rows[other]) for one, other in orders]).T

    def loss(log_ratios: NDArray[np.float64]) -> float:
        weights = UNFITTED_WEIGHT * np.exp(log_ratios)
        breadth = present @ weights
        overall = ((present * scores) @ weights / breadth) ** np.maximum(1, breadth)
        outside = (sides * (limits - overall[bounded])).clip(0)
        crossed = (_APART - overall[nearer] + overall[further]).clip(0)
        # A good copy that is marked down misleads most, and there are fewer of them.
        misses = (np.where(sides > 0, 4, 1) * outside**2).sum() + len(bounded) * (crossed**2).mean()
        return float(misses + _SHRINKAGE * (log_ratios**2).sum())

    fitted = minimize(loss, np.zeros(len(names)), method="L-BFGS-B", bounds=[_LOG_RATIOS] * len(names)).x
    return {name: round(UNFITTED_WEIGHT * float(np.exp(each)), 4) for name, each in zip(names, fitted, strict=True)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("jobs", type=Path)
    jobs = parser.parse_args().jobs
    WEIGHTS_PATH.write_text(json.dumps(fit(jobs), indent=1) + "\n", "utf-8")
    fitted_weights.cache_clear()
    report(jobs, "train")
