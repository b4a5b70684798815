"""The folder of a user's project, which is read and never written to."""

from pathlib import Path

from ..core.errors import InputError
from ..core.paths import require_readable
from ..core.settings import Settings
from ..core.typed_paths import storable, typed_path, unquoted


def project_folder(project: str | Path, out: str | Path | None, settings: Settings) -> Path:
    named = typed_path(project)
    require_readable(named, settings)
    if not unquoted(project) or not named.is_dir():
        raise InputError(f"There is no folder {storable(named)}. Give the project's folder, which may be empty.")
    root = named.resolve()

    def is_inside(path: Path) -> bool:
        """Tell whether a path lies in a folder, by identity, since a file system may ignore case."""
        return any(each.exists() and each.samefile(root) for each in (path.resolve(), *path.resolve().parents))

    if out and (is_inside(typed_path(out)) or is_inside(typed_path(out) / "pictures")):
        raise InputError("Nothing is written into the project. Give --out a folder outside it, or leave it out.")
    if is_inside(settings.home):
        raise InputError("refstudy's own folder is inside the project. Set REFSTUDY_HOME to a folder outside it.")
    return root
