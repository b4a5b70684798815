"""Brings a linked picture onto this machine."""

from contextlib import AbstractContextManager
from pathlib import Path

from ...net.download import download_file
from ..request import StudyRequest


def download_picture(url: str, request: StudyRequest) -> AbstractContextManager[tuple[Path, str]]:
    """Downloads a link, and yields the file, which stays until the block ends, and its name in the link."""
    accept = "image/*,*/*;q=0.8"
    return download_file(url, request.guard, request.settings, request.progress, fresh=request.fresh, accept=accept)
