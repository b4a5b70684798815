"""Unpacks a zip or a saved page, so that it is measured as the folder that it holds, under its own name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ...briefs.phrasing import counted
from ..core.endings import PAGE_ENDING
from ..core.errors import InputError
from ..core.typed_paths import storable
from ..source.zips import opened_zip
from .request import StudyRequest


@contextmanager
def unpacked(request: StudyRequest, folder: Path) -> Iterator[tuple[StudyRequest, list[str]]]:
    """The same request of a folder that lasts until the block ends, and notes on what that lacks."""
    source = request.source
    if isinstance(source.location, Path):
        at_hand = nullcontext((source.location, storable(source.location.name)))
    else:
        from ..net.download import download_file

        is_fresh = request.fresh and source.packing != "zip"  # a zip has just been downloaded, to be recognised
        at_hand = download_file(source.location, request.guard, request.settings, request.progress, fresh=is_fresh)
    with TemporaryDirectory(dir=folder) as scratch:
        with at_hand as (path, name):
            if source.packing == "zip":
                root, notes = _unzipped(path, name, Path(scratch), request)
            else:
                from .site.mhtml import unpack_mhtml

                root, notes = Path(scratch), unpack_mhtml(path, source.label, Path(scratch))
                request = replace(request, scope=replace(request.scope, pages=1))
        try:
            yield replace(request, source=replace(source, location=root, unpacked_from=source.label)), notes
        except InputError as error:
            if (place := storable(root.resolve())) not in str(error):
                raise
            raise InputError(str(error).replace(place, source.label)) from error


def _unzipped(path: Path, name: str, scratch: Path, request: StudyRequest) -> tuple[Path, list[str]]:
    with opened_zip(path, request.source.label) as found:
        if request.source.kind == "site" and not any(map(PAGE_ENDING.search, found.top_names)):
            raise InputError(f"There is no page at the top of {found.name}. Leave out --kind, or zip the built site.")
        # A repository with no manifest goes by its folder's name.
        root = scratch / (re.sub(r"[^\w. -]+", "-", found.top or Path(name).stem)[:60].strip(". ") or "files")
        root.mkdir()
        found.unpack(root, request.progress)
        return root, [f"Left out {counted(found.links, 'symbolic link')} of the zip."] * bool(found.links)
