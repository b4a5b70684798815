"""The terms that the lexicon weighs: those in a box's tag and attributes, and those that open a block.

A page's terms are cut out all at once, as numbers: a term is a run of letters, digits or marks, up to its eighth byte.
"""

import string
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .blocks import Boxes

Indices = NDArray[np.intp]
Numbers = NDArray[np.uint64]

OPENING_CHARS = 80
_NAME_CHARS = 160
_NAMING = ("id", "role", "itemprop", "data-testid", "data-component")
_GAP, _END, _MARK, _DIGIT, _CAPITAL, _SMALL = 0, 1, 4, 7, 16, 18  # only a small letter is two more than a capital
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_ROW_BITS = np.uint64(0xFFFFFF)
_FOLDED = bytes.maketrans(f"{string.ascii_uppercase}123456789".encode(), f"{string.ascii_lowercase}000000000".encode())


def _kinds(members: dict[int, str]) -> bytes:
    kinds = {ord(member): kind for kind, group in members.items() for member in group}
    return bytes(kinds.get(byte, _GAP if byte < 128 else _SMALL) for byte in range(256))


NAME_KINDS = _kinds({_END: "\0", _SMALL: string.ascii_lowercase, _CAPITAL: string.ascii_uppercase + "<"})
TEXT_KINDS = _kinds({_END: "\0", _SMALL: string.ascii_letters, _DIGIT: string.digits, _MARK: string.punctuation})


class Terms(NamedTuple):
    """Each term of each text once, in order of its number."""

    number: Numbers
    row: Indices
    rows: int


class Names(NamedTuple):
    """Boxes repeat their names, so each distinct name is read once."""

    text: list[str]
    terms: Terms
    of_box: Indices


class Vocabulary:
    """Gives each known term its value, and any other 0."""

    def __init__(self, values: dict[str, int]) -> None:
        numbers = numbered(
            np.array([int.from_bytes(term.encode("latin-1")[:8], "little") for term in values], np.uint64)
        )
        order = numbers.argsort()
        self._numbers, self._values = numbers[order], np.array([*values.values()])[order]

    def values(self, terms: Terms) -> Indices:
        at = self._numbers[:-1].searchsorted(terms.number)
        return self._values[at] * (self._numbers[at] == terms.number)


def names_of(boxes: Boxes) -> Names:
    names = [
        f"<{tag} {found['class']}" if len(found) == 1 and "class" in found else _name(tag, found)
        for tag, found in zip(boxes.tag, boxes.attributes, strict=True)
    ]
    numbers, distinct = numbering(names)
    text = [name[:_NAME_CHARS] for name in distinct]
    return Names(text, terms_of(text, NAME_KINDS), numbers)


def _name(tag: str, found: dict[str, str | None]) -> str:
    name = "<" + tag
    if not found:
        return name
    if "hidden" in found or found.get("aria-hidden") == "true" or ("style" in found and _hides(found["style"] or "")):
        name += " <hidden"
    for attribute in _NAMING:
        if attribute in found:
            name = f"{name} {found[attribute]}"
    return f"{name} {found.get('class') or ''}"


def _hides(style: str) -> bool:
    style = style.replace(" ", "")
    return "display:none" in style or "visibility:hidden" in style


def numbering(texts: Sequence[str]) -> tuple[Indices, Iterable[str]]:
    """A number for each text, which its copies share, and the distinct texts in that order."""
    distinct = dict.fromkeys(texts)
    numbers = dict(zip(distinct, range(len(distinct)), strict=True))
    return np.fromiter(map(numbers.__getitem__, texts), np.intp, len(texts)), distinct


def openings(texts: Iterable[str]) -> list[str]:
    return [text[:OPENING_CHARS].lower() for text in texts]


def terms_of(texts: Sequence[str], kinds: bytes) -> Terms:
    spellings, rows = spelled(texts, kinds)
    pairs = numbered(spellings) | rows.astype(np.uint64)
    pairs.sort()
    pairs = np.concatenate((pairs[:1], pairs[1:][pairs[1:] != pairs[:-1]]))
    return Terms(pairs & ~_ROW_BITS, (pairs & _ROW_BITS).astype(np.intp), len(texts))


def spelled(texts: Sequence[str], kinds: bytes) -> tuple[Numbers, Indices]:
    """Splits texts into terms: each one's bytes, and which text has it. The parser leaves no null character."""
    joined = "\0".join([" ", *texts, " " * 8]).encode()
    kind = np.frombuffer(joined.translate(kinds), np.int8)
    step = kind[1:] - kind[:-1]
    edges = np.flatnonzero((step != 0) & (step != _SMALL - _CAPITAL)) + 1
    starts, sizes = edges[:-1], edges[1:] - edges[:-1]
    kind = kind[starts]
    rows = (sizes * (kind == _END)).cumsum() - 1
    wanted = np.flatnonzero(kind > _END)
    eights = np.ndarray(len(joined) - 7, "<u8", joined.translate(_FOLDED), strides=(1,))
    return eights[starts[wanted]] & _MASKS.take(sizes[wanted], mode="clip"), rows[wanted]


def numbered(spellings: Numbers) -> Numbers:
    """Numbers the terms, leaving the low bits free for the row."""
    return (spellings ^ (spellings >> np.uint64(29))) * _MIXER & ~_ROW_BITS
