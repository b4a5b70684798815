"""Fits where a page's sections begin, and their roles.

python -m training.sections CORPUS_FOLDER CLONES [--validate]

The material is pages that pages.py makes up, and the model-labelled ones of pages.json, which gives each one's maker
and licence. CLONES holds a git clone, named OWNER+NAME, of each that is on GitHub (benchmarks/labels has the origins
not given there); the others come from npm and Debian. A label is each section's top in pixels, then its role.
"""

import argparse
import asyncio
import tempfile
from pathlib import Path

import numpy as np
from refstudy.analyzers.site.sections import boundaries, roles
from refstudy.pipeline.browser.launch import launched_browser
from refstudy.pipeline.core.settings import Settings

from .examples import Examples
from .fitting import fit, validate
from .material import LABELLED, generated, labelled

_GENERATED_PAGES = 700


async def gather(corpus: Path, clones: Path) -> tuple[list[Examples], list[Examples]]:
    with tempfile.TemporaryDirectory() as scratch:
        async with launched_browser(Settings()) as browser:
            real = [await labelled(browser, page, corpus, clones, Path(scratch)) for page in LABELLED]
            return await generated(browser, _GENERATED_PAGES), real


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, metavar="CORPUS_FOLDER")
    parser.add_argument("clones", type=Path, metavar="CLONES")
    parser.add_argument("--validate", action="store_true", help="also score each page with its maker left out")
    arguments = parser.parse_args()
    made_up, real = asyncio.run(gather(arguments.corpus, arguments.clones))
    for path, weights in zip((boundaries.WEIGHTS, roles.WEIGHTS), fit(made_up, real), strict=True):
        np.savez_compressed(path, allow_pickle=False, **weights)
    if arguments.validate:
        print(validate(made_up, real, [page["maker"] for page in LABELLED]))


if __name__ == "__main__":
    main()
