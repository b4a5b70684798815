"""Which kind of reference a zip or a saved page holds."""

from pathlib import Path

from ...briefs.models.brief import Kind
from ..core.errors import InputError
from .content_kind import Packing
from .kinds import KINDS
from .zips import opened_zip


def kind_of_packed(path: Path, name: str, packing: Packing, asked: Kind | None) -> Kind:
    """Raises InputError for one that cannot be studied, or not as the kind that was asked for."""
    if packing == "mhtml":
        if asked not in (None, "site"):
            raise InputError(f"{name} is a saved web page, not a {asked}. Leave out --kind.")
        return "site"
    with opened_zip(path, name) as found:
        if asked and KINDS[asked].is_one_file:
            raise InputError(f"{name} is a zip, not a {asked}. Unpack it, and give what it holds.")
        return asked or found.kind()
