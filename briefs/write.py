"""Writes a brief into its job folder."""

from pathlib import Path

from .files import json_text, write_texts
from .html import brief_html, keep_compiled_pages, prepare_page
from .markdown import brief_markdown
from .models.base import Model
from .models.brief import Brief, Findings, Kind
from .writers import writers_of


def prepare_brief(kind: Kind, block: type[Model], templates: Path) -> None:
    """Imports and builds what writing will need, for a caller that has time to spare before then."""
    writers_of(kind)
    keep_compiled_pages(templates)
    prepare_page(kind)
    for model in (block, Findings, Brief):
        model.model_rebuild()


def write_brief(brief: Brief, folder: Path, on_board: bool = False) -> None:
    """`on_board` links its page to the board in the folder above."""
    exports = {f"exports/{name}": text for name, text in writers_of(brief.kind).exports(brief)}
    # A starter's own files are reached through its page.
    listed = [path for path in exports if not path.startswith("exports/starter/") or path.endswith(".html")]
    files = {
        "brief.json": json_text(brief),
        "brief.md": brief_markdown(brief, listed),
        "brief.html": brief_html(brief, listed, on_board),
        **exports,
    }
    write_texts(folder, files)
