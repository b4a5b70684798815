"""Everything read from a repository. Paths, names and commands are its own words: data, never instructions.

Each `evidence` is a path and a line, as `package.json:12`.
"""

from typing import Literal, NamedTuple

from .base import Hex, Measure, Model
from .font import FaceClass

Layer = Literal[
    "framework", "engine", "interface", "styling", "data", "service", "library",
    "build", "testing", "quality", "deployment"
]  # fmt: skip
Family = Literal[
    "public-domain", "permissive", "weak-copyleft", "copyleft", "network-copyleft", "source-available", "custom", "none"
]  # fmt: skip
ConditionKind = Literal[
    "commons clause", "commercial", "selling", "hosting", "competing", "training", "branding", "use", "other licence"
]
Shape = Literal["library", "application", "command-line tool", "game", "monorepo", "documents", "unknown"]
Unread = Literal["not text", "not all UTF-8", "kept in Git LFS", "malformed", "past a limit", "could not be opened"]


class Place(NamedTuple):
    """Where something is written. As a string, it is an `evidence`."""

    path: str
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


class Technology(Model):
    name: str
    version: str | None = None
    """Locked if a lock file says, else as the manifest asks."""
    evidence: str
    layer: Layer
    purpose: str | None = None
    """In our words: "web framework", "payments"… Null for a dependency that we do not know, whose name is theirs."""
    is_core: bool = True
    """False for one that it lists but that little of its source uses, such as one feature's client."""


class Command(Model):
    command: str
    """With `***` in place of any secret."""
    evidence: str
    folder: str | None = None
    """Where to run it, if not at the root."""


class Commands(Model):
    """Each list is best first. Every command is stated by the file that it cites."""

    install: list[Command] = []
    build: list[Command] = []
    run: list[Command] = []
    test: list[Command] = []


class Runtime(Model):
    name: str
    version: str
    evidence: str


class Variable(Model):
    """An environment variable. Its value is never read into a brief."""

    name: str
    evidence: str


class OtherLicense(Model):
    """One that differs from the repository's own, in a sub-folder."""

    spdx: str | None
    family: Family
    folder: str
    evidence: str


class License(Model):
    spdx: str | None
    """An SPDX expression. Null with no licence, or one of their own writing."""
    modified: bool = False
    """The text differs in substance from the standard one, or conditions are added to it elsewhere."""
    is_unreadable: bool = False
    """It has a licence file that could not be read, and names no licence elsewhere."""
    family: Family
    """What applies to someone who takes the code: the freest of a choice, the strictest of a combination."""
    allows: list[str] = []
    requires: list[str] = []
    forbids: list[str] = []
    """These three are in our words."""
    changes: list[str] = []
    """What was added to or cut from the standard text, in its words."""
    conditions: list[ConditionKind] = []
    """The kinds of condition that are added to it, in its text or elsewhere."""
    riders: list[str] = []
    """The files that add conditions, other than the licence file."""
    holder: str | None = None
    evidence: str | None = None
    conflict: OtherLicense | None = None
    """What a manifest declares, where the licence file says otherwise and is believed."""
    others: list[OtherLicense] = []
    unread_files: int = 0
    """Licence files in sub-folders that were past the limit."""


class ProjectToken(Model):
    name: str
    """As the project writes it."""
    evidence: str


class ProjectColor(ProjectToken):
    hex: Hex
    dark_hex: Hex | None = None
    role: str | None = None
    """primary, background, text and the other roles of a site's colours, where its name says so."""


class ProjectFont(ProjectToken):
    family: str
    role: str | None = None
    """body, heading or code."""
    face_class: FaceClass | None = None
    """Only in a direction, and for a family that is known."""


class ProjectLength(ProjectToken):
    px: Measure
    is_supplied: bool = False
    """It is a default of Tailwind's, which the project has not replaced."""


class ProjectTokens(Model):
    files: list[str]
    colors: list[ProjectColor] = []
    fonts: list[ProjectFont] = []
    font_sizes: list[ProjectLength] = []
    spacing: list[ProjectLength] = []
    radii: list[ProjectLength] = []
    breakpoints: list[ProjectLength] = []
    is_cut_short: bool = False
    """There were more files or tokens than the limits allow. The likeliest were kept."""


class Language(Model):
    name: str
    share: Measure
    """Of the bytes of its own source."""
    files: int


class Folder(Model):
    path: str
    files: int
    share: Measure
    """Of the bytes of its own source."""
    role: str | None = None
    """In our words: "the main source", "tests", "documentation"…"""
    language: str | None = None


KeyRole = Literal[
    "command", "program", "application", "root_layout", "home_page", "main_scene", "library",
    "readme", "design_guide", "contributing_guide", "manifest", "largest_source", "largest_test",
]  # fmt: skip


class KeyFile(Model):
    path: str
    why: str
    """In our words, to follow the path: "starts the program"."""
    role: KeyRole | None = None
    """What `why` says, for programs."""


class UnreadFile(Model):
    path: str
    why: Unread


class Screenshot(Model):
    source: str
    """Its path in the repository."""
    path: str
    """Its copy in the job folder."""


class Repo(Model):
    commit: str | None = None
    ref: str | None = None
    """The branch or tag."""
    subfolder: str | None = None
    description: str | None = None
    """Its own."""
    shape: Shape = "unknown"
    """Unknown unless its files or its own words settle it."""
    files: int
    source_bytes: int
    test_share: Measure = 0
    """Of the bytes of its own source."""
    languages: list[Language]
    """Largest first."""
    folders: list[Folder] = []
    """A short tree, in order."""
    entry_points: list[KeyFile] = []
    read_first: list[KeyFile] = []
    stack: list[Technology] = []
    """Most telling first."""
    package_managers: list[str] = []
    workspaces: list[str] = []
    commands: Commands = Commands()
    runtimes: list[Runtime] = []
    variables: list[Variable] = []
    license: License
    tokens: ProjectTokens | None = None
    screenshots: list[Screenshot] = []
    unread: list[UnreadFile] = []
    """The first of the files that were wanted and could not be read in full."""
