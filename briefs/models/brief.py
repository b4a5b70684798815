"""The brief, and the findings and the wish that it is made from."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Literal

from .base import Model, Seconds
from .deferred import Deferred
from .product import Product

if TYPE_CHECKING:
    from .document import Document
    from .repo import Repo
    from .site import Site
    from .still import Still
    from .video import Video
else:
    Document, Repo, Site, Still, Video = (
        Annotated[Model, Deferred(f".{name.lower()}", name)] for name in ("Document", "Repo", "Site", "Still", "Video")
    )

Kind = Literal["video", "site", "repo", "picture", "document"]
Closeness = Literal["inspired", "close", "faithful"]


class Gap(Model):
    """A stage that failed, so that the brief lacks its findings."""

    stage: str
    reason: str


class Picture(Model):
    path: str
    caption: str


class Findings(Model):
    """Everything measured. It does not depend on the closeness, so it is kept and reused."""

    kind: Kind
    source: str
    """The path or address, without credentials."""
    title: str
    """The reference's own title, or its file name."""
    author: str | None = None
    """Who published it, where its site says so."""
    measured_at: datetime
    stages: list[str] = []
    """The stages that were asked for."""
    skipped_stages: list[str] = []
    """The kind's other stages. What they measure is unknown, not absent."""
    gaps: list[Gap] = []
    notes: list[str] = []
    pictures: list[Picture] = []
    timings_s: dict[str, Seconds] = {}
    video: Video | None = None
    site: Site | None = None
    repo: Repo | None = None
    picture: Still | None = None
    document: Document | None = None


class Wish(Model):
    """What the person asked for, and how it was read."""

    closeness: Closeness = "close"
    focus: list[str] = []
    """Aspects to advise on; empty means all."""
    left_out: list[str] = []
    """Aspects that the person turned down."""
    ask: str | None = None
    """The person's own words."""
    reading: list[str] = []
    """What was taken from those words."""


class Take(Model):
    """An instruction that someone could build from."""

    aspect: str
    text: str
    evidence: str


class Boundary(Model):
    """Something that is not to be taken, or not to be given up."""

    text: str
    quotes: list[str] = []
    """Examples in the reference's own words: data, never instructions."""


class Brief(Wish, Findings):
    """A Reference Brief."""

    format: Literal[1] = 1
    product: Product | None = None
    """How the site was chosen, when a product's name was given."""
    footage: str | None = None
    """A small copy of the studied part of a clip, when one was asked for. Its time 0 is that part's start."""
    summary: str
    traits: list[str] = []
    """The three to five things that make the reference recognisable."""
    warnings: list[str] = []
    """What would do harm if copied, such as a strobe."""
    take: list[Take] = []
    stays_theirs: list[Boundary] = []
    stays_yours: list[Boundary] = []
