"""Opens a job's page in the browser. The page holds no folder of this machine, so it is told where its clip is."""

import html
import sys
import webbrowser
from pathlib import Path
from urllib.parse import quote

from ..core.files import write_atomically
from ..core.settings import Settings, load_settings
from ..jobs.manifest import read_manifest
from ..jobs.origins import unchanged_source
from .console import warn


def open_page(page: Path) -> bool:
    """False, with a warning, where there is no browser."""
    opened = webbrowser.open(_address(page, load_settings()))
    if not opened:
        warn(f"No browser could be started. Open {page} yourself.")
    return opened


def _address(page: Path, settings: Settings) -> str:
    job = read_manifest(page.parent)
    if not (job and job.kind == "video" and (clip := unchanged_source(job.measurement, settings))):
        return page.as_uri()
    address = f"{page.as_uri()}#clip={quote(clip.as_uri(), safe='')}"
    if sys.platform not in ("darwin", "win32"):
        return address
    # There a file's address is opened as a path, which loses the fragment.
    launcher = settings.home / "open.html"
    write_atomically(launcher, f'<meta http-equiv="refresh" content="0;url={html.escape(address)}">'.encode())
    return launcher.as_uri()
