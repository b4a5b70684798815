"""Writes a board: for a person, for an agent and for programs."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..aspects import VOCABULARIES
from ..color_words import Tint
from ..files import json_text, write_texts
from ..html import render_page
from ..models.board import Board, Card, Failure
from ..models.brief import Closeness
from ..quoting import one_line
from .markdown import board_markdown, summary_of, why_no_outlier
from .survey import survey_of


def write_board(
    title: str,
    cards: Sequence[Card],
    failed: Sequence[Failure],
    skipped: Sequence[Failure],
    closeness: Closeness,
    folder: Path,
) -> Board:
    """Writes a board's page, brief and JSON. The same cards in the same order give the same files."""
    kinds = Counter(card.kind for card in cards).most_common()
    board = Board(
        title=one_line(title, 160),
        closeness=closeness,
        surveys=[survey_of([card for card in cards if card.kind == kind], closeness) for kind, _ in kinds],
        cards=list(cards),
        failed=_printable(failed),
        skipped=_printable(skipped),
    )
    page = render_page(
        "board",
        closeness,
        board=board,
        cards={card.folder: card for card in cards},
        summary=summary_of(board),
        kind_names={kind: vocabulary.nouns for kind, vocabulary in VOCABULARIES.items()},
        why_no_outlier=why_no_outlier,
        color_words=lambda color: f"{Tint.of(color).name} {Tint.of(color).shade}",
    )
    write_texts(folder, {"index.json": json_text(board), "brief.md": board_markdown(board), "index.html": page})
    return board


def _printable(failures: Sequence[Failure]) -> list[Failure]:
    """A file's name can hold bytes that are not text."""
    return [Failure(label=one_line(each.label, 500), reason=one_line(each.reason, 500)) for each in failures]
