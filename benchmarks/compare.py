"""Scores clips against their re-encodes and against each other: python -m benchmarks.compare CLIP_FOLDER

Needs the ffmpeg program. Each re-encode is H.264 at 70% of the size and CRF 28, with 64 kbit/s AAC.
"""

import subprocess
import sys
import tempfile
from itertools import combinations
from pathlib import Path
from statistics import median

from refstudy.analyzers.reuse import find_copied
from refstudy.briefs.compare.profile import profile_of
from refstudy.briefs.compare.scoring import judge, overall
from refstudy.briefs.models.comparison import CopiedPictures
from refstudy.pipeline import Study, study_reference

from .video_speed import clips_in

_ENCODING = ["-vf", "scale=trunc(iw*sar*0.35)*2:trunc(ih*0.35)*2,setsar=1", "-pix_fmt", "yuv420p", "-c:v", "libx264"]
_ENCODING += ["-preset", "veryfast", "-crf", "28", "-c:a", "aac", "-b:a", "64k"]


def verdict(theirs: Study, mine: Study) -> tuple[float, bool]:
    """The score at `close`, and whether footage was flagged."""
    found = find_copied(theirs, theirs.folder, mine, mine.folder)
    flagged = any(isinstance(each, CopiedPictures) and each.source == "footage" for each in found)
    return overall(judge(profile_of(theirs), profile_of(mine), "close")), flagged


def main(folder: Path, scratch: Path) -> None:
    originals, copies = [], []
    for clip in clips_in(folder):
        subprocess.run(
            ["ffmpeg", "-v", "fatal", "-i", clip, *_ENCODING, copy := scratch / f"{clip.stem}.mp4"], check=True
        )
        originals.append(original := study_reference(clip, kind="video", out=scratch / clip.stem))
        copies.append(verdict(original, study_reference(copy, out=scratch / f"{clip.stem}-copy")))
        print(f"{clip.name:28} {copies[-1][0]:.2f} {'flagged' if copies[-1][1] else 'NOT FLAGGED'}", flush=True)
    pairs = {(one.title, other.title): verdict(one, other) for one, other in combinations(originals, 2)}
    print(
        *(
            f"{names}: {score:.2f}{' flagged' * flagged}"
            for names, (score, flagged) in pairs.items()
            if score > 0.6 or flagged
        ),
        sep="\n",
    )
    for name, verdicts in (("Re-encodes", copies), ("Other clips", list(pairs.values()))):
        scores = sorted(score for score, _ in verdicts)
        spread = f"{scores[0]:.2f} to {scores[-1]:.2f}, median {median(scores):.2f}"
        print(f"{name}: {spread}; {sum(flagged for _, flagged in verdicts)} of {len(scores)} flagged")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
