"""A closer look at what a job studied. A kind that allows one has a module of its name here, with `look_at`."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from pydantic import Field

from ....briefs.aspects import VOCABULARIES
from ...core.errors import InputError
from ...core.progress import Progress, no_progress
from ...core.settings import load_settings
from ...core.tool import tool
from ...source.kinds import KINDS
from .part import Part
from .result import CloserLook

MAX_FRAMES = 30  # six to a sheet, where a wide frame is still half a sheet across


@tool
def look_closer(
    job: str | Path,
    *,
    from_: str | float | None = None,
    to: str | float | None = None,
    frames: Annotated[int, Field(ge=1, le=MAX_FRAMES)] | None = None,
    page: Annotated[int, Field(ge=1)] | None = None,
    section: str | int | None = None,
    box: str | list[int] | None = None,
    phone: bool = False,
    progress: Progress = no_progress,
) -> CloserLook:
    """See frames of a studied video, or a full-size part of a page or picture.

    Use it after study_reference, to check a detail.
    A range of up to 24 frames gives every one, which shows how a cut or a move is made.

    Args:
        job: The job's folder or name.
        from_: Where to start in a video or an animation: 90, 1:30, 1:02:03.5 or 1m30s.
        to: Where to stop. By default, where the study did.
        frames: How many, evenly spaced. By default, all of a range that has up to 24, or else 5.
        page: Which page of a site or document, counted from 1. By default, the first.
        section: A section of that page, by its number from 1 or by its role, such as hero.
        box: A part of the page, picture or frames, in pixels from the top left: x,y,width,height. A PDF's
            are in points.
        phone: Show the page at a phone's width.
        progress: Called with a task's name, the amount done and the total. Raising cancels the call.
    """
    from .crops import read_box
    from .studied import open_job

    studied = open_job(str(job), load_settings(), progress)
    kind = studied.brief.kind
    part = Part(from_, to, frames, page or 1, section, None if box is None else read_box(box), phone)
    if not find_spec(f"{__name__}.{kind}"):
        noun = VOCABULARIES[kind].nouns[0]
        raise InputError(f"A {noun}'s job has nothing to look closer at. Read its brief.md, or the files it names.")
    if not getattr(studied.brief, kind):
        raise InputError("This job's page did not arrive whole, so it has no pictures. Study it again.")
    if part.is_timed and not studied.brief.video:
        raise InputError(f"This job's {kind} has no times. Leave out from, to and frames.")
    record = KINDS[kind]
    if (section is not None or phone or (page and not record.has_pages)) and not record.takes_pages:
        unused = "section and phone" if record.has_pages else "page, section and phone"
        raise InputError(f"This job is of a {kind}, not a site. Leave out {unused}.")
    return import_module(f"{__name__}.{kind}").look_at(studied, getattr(studied.brief, kind), part)
