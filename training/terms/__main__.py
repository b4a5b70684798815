"""Embeds the vocabulary in contrasts.toml as analyzers/vision/terms.npz: python -m training.terms

Needs the `train` extra, downloads the whole of SigLIP (813 MB), and takes about two minutes. No picture is used.
"""

import argparse
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from refstudy.analyzers.vision.naming import TERMS_PATH
from refstudy.analyzers.vision.scene import MEDIA, SUBJECTS
from refstudy.pipeline.models.download import PINNED_COMMITS
from refstudy.pipeline.models.naming_model import NAMING_MODEL

_TOKENS = 64  # the model was trained on texts padded to this
_BATCH = 16
_FLOOR = 0.05


def embedded(texts: Sequence[str]) -> NDArray[np.float32]:
    import torch
    from transformers import AutoTokenizer, SiglipTextModel

    name = NAMING_MODEL.repository
    tokenizer = AutoTokenizer.from_pretrained(name, revision=PINNED_COMMITS[name])
    model = SiglipTextModel.from_pretrained(name, revision=PINNED_COMMITS[name])
    tokens = tokenizer(list(texts), padding="max_length", max_length=_TOKENS, return_tensors="pt").input_ids
    with torch.inference_mode():
        vectors = torch.cat([model(batch).pooler_output for batch in tokens.split(_BATCH)])
    return torch.nn.functional.normalize(vectors).numpy()


def vocabulary(embed: Callable[[Sequence[str]], NDArray[np.float32]]) -> dict[str, NDArray]:
    """A row for each term or distractor of each contrast."""
    contrasts = tomllib.loads(Path(__file__).with_name("contrasts.toml").read_text(encoding="utf-8"))
    rows, texts = [], []
    for name, contrast in contrasts.items():
        broader = {part: whole for whole, parts in contrast.get("broader", {}).items() for part in parts}
        asked = _asked(contrast) | _asked(contrast.get("also", {"media": []}))
        own = [(term, one) for term, some in contrast["terms"].items() for one in np.atleast_1d(some).tolist()]
        for term, phrases in [*own, *(("", other) for other in contrast["others"])]:
            texts.append([form.format(phrase) for phrase in phrases.split("|") for form in contrast["templates"]])
            row = {"contrast": name, "group": contrast["group"], "shift": contrast.get("shift", 0.0), "asked": asked}
            rows.append(row | {"term": term, "broader": broader.get(term, ""), "floor": contrast.get("floor", _FLOOR)})
    distinct = sorted({text for own in texts for text in own})
    by_text = dict(zip(distinct, embed(distinct), strict=True))
    vectors = np.array([np.mean([by_text[text] for text in own], axis=0) for own in texts])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return {column: np.array([row[column] for row in rows]) for column in rows[0]} | {
        "vector": vectors.astype(np.float16)
    }


def _asked(where: dict[str, list[str]]) -> NDArray[np.bool_]:
    """By medium, then by subject."""
    return np.outer(np.isin(MEDIA, where["media"]), np.isin(SUBJECTS, where.get("subjects", list(SUBJECTS))))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, default=TERMS_PATH, help="where to write (default: over the shipped file)")
    # Compressed, it is a fifth smaller and takes ten times as long to load.
    np.savez(parser.parse_args().out, allow_pickle=False, **vocabulary(embedded))
