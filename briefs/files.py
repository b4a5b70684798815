"""Writes a job's text files."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel


def json_text(model: BaseModel) -> str:
    return model.model_dump_json(indent=1) + "\n"


def write_texts(folder: Path, texts: Mapping[str, str]) -> None:
    """Writes each text at its relative path, in UTF-8 and with the same line ends on every system."""
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="")
