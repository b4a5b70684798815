"""Embeds phrases.toml as analyzers/vision/picture_kinds.npz: python -m training.site_pictures

Needs the `train` extra, downloads the whole of SigLIP (813 MB), and takes under a minute. No picture is used.
"""

import argparse
import tomllib
from pathlib import Path

import numpy as np
from refstudy.analyzers.vision.picture_kinds import PHRASES_PATH

from ..terms.__main__ import embedded


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "--out", type=Path, default=PHRASES_PATH, help="where to write (default: over the shipped file)"
    )
    out = parser.parse_args().out
    kinds = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))
    rows = [(kind, subject, phrases.split("|")) for kind in kinds for subject, phrases in kinds[kind].items()]
    each = iter(embedded([f"{phrase}." for *_, phrases in rows for phrase in phrases]))
    vectors = np.array([np.mean([next(each) for _ in phrases], axis=0) for *_, phrases in rows])
    np.savez_compressed(
        out,
        allow_pickle=False,
        kind=np.array([kind for kind, *_ in rows]),
        subject=np.array(["" if subject.startswith("_") else subject for _, subject, _ in rows]),
        vector=(vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float16),
    )


if __name__ == "__main__":
    main()
