"""A named value, whichever format it was written in."""

import re
from typing import NamedTuple

from ....briefs.models.repo import Place

ROOT_SIZE = "font-size"  # the name under which the size of a rem is declared
STRING = r"""(?<!\\)(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""


class Declaration(NamedTuple):
    name: str
    """As it is referred to: `--brand`, `$brand`, `@brand` or `color.brand`."""
    value: str
    """As CSS, with any references still in it."""
    place: Place
    is_dark: bool = False
    is_default: bool = False
    """It gives way to any other of its name."""
    kind: str = ""
    """What the format itself says that it is."""
    is_supplied: bool = False
    """By the project's framework."""

    @property
    def key(self) -> str:
        """The name as lower-case words joined by hyphens."""
        words = re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "-", self.name).lower())
        return "-".join(word for word in words if word not in ("default", "root"))
