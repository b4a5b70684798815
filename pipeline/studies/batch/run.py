"""From a folder or a list to a board: find the references, study those not yet studied, and lay them out."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from ....briefs.models.base import Model
from ....briefs.models.brief import Closeness
from ....briefs.phrasing import counted
from ...core.progress import Progress, no_progress
from ...core.settings import load_settings
from ...core.tool import Result, tool
from ...ingest.scope import Listed
from ...source.recognise import AskedKind

_MOST_SKIPPED = 20


class Studied(Model):
    source: str
    folder: Path


class LeftOut(Model):
    source: str
    reason: str


class Batch(Result):
    folder: Path
    studied: int
    """How many references are on the board."""
    reused: int
    """How many of those an earlier run had finished."""
    failed: list[LeftOut]
    gaps: list[LeftOut]
    """References that are on the board although a stage failed."""
    kept: list[LeftOut]
    """References that are on the board from an earlier run, although they are away or failed this time."""
    jobs: list[Studied]
    skipped: list[LeftOut]

    def text(self) -> str:
        counts = f"Studied {counted(self.studied, 'reference')} ({self.reused} from an earlier run)."
        return f"{(self.folder / 'brief.md').read_text(encoding='utf-8')}\n{counts}\nBoard folder: {self.folder}"

    def printed(self) -> list[str]:
        more = len(self.skipped) - _MOST_SKIPPED
        return [
            f"Studied {counted(self.studied, 'reference')} ({self.reused} from an earlier run). "
            f"{len(self.failed)} failed, {len(self.skipped)} skipped.",
            *(f"  Failed: {each.source}" for each in self.failed),
            *(f"  Kept from an earlier run: {each.source}" for each in self.kept),
            *(f"  Skipped: {each.source}: {each.reason}" for each in self.skipped[:_MOST_SKIPPED]),
            *([f"  Skipped {more} more, which index.json lists."] if more > 0 else []),
            "",
            f"Brief:  {self.folder / 'brief.md'}",
            f"Board:  {self.folder / 'index.html'}",
            f"Folder: {self.folder}",
        ]

    def shortfalls(self) -> list[str]:
        return [f"Failed: {each.source}: {each.reason}" for each in self.failed] + [
            f"{each.source} has a gap in {each.reason}" for each in self.gaps
        ]


@tool
def study_batch(
    source: str | Path,
    *,
    out: str | Path | None = None,
    workers: Annotated[int, Field(ge=1, le=64)] | None = None,
    scheduler: str | None = None,
    stall_s: Annotated[float, Field(ge=1, le=86_400)] = 300,
    closeness: Closeness | None = None,
    ask: str | None = None,
    focus: Listed = None,
    only: Listed = None,
    kind: AskedKind | None = None,
    pages: int | None = None,
    from_: str | float | None = None,
    to: str | float | None = None,
    fresh: bool = False,
    cookies: str | Path | None = None,
    allow_host: Listed = None,
    offline: bool | None = None,
    progress: Progress = no_progress,
) -> Batch:
    """Study a folder or list of references, and lay them out on one board.

    The board groups them by likeness, and says what they share, where they differ and which is the outlier. The same
    call again studies only what is new or changed.

    Args:
        source: A folder, walked recursively, or a file of links and paths: text, CSV or exported bookmarks.
        out: The board's folder. By default, one in refstudy's own folder.
        workers: How many references to study at once. By default, as many as the cores and memory allow.
        scheduler: The address of a Dask scheduler, whose workers then do the studying.
        stall_s: Give up on a reference that makes no progress for this many seconds: 300 by default.
        closeness: How near to stay: principles, structure (close, the default) or exact values.
        ask: What you want, in your own words. Sets closeness and focus where it plainly says so.
        focus: Aspects to advise on, such as pacing,color. Each applies to the kinds that have it.
        only: Stages to measure, such as shots,palette. Each applies to the kinds that have it.
        kind: What every reference is, where their content misleads. Give product to look up a list's names.
        pages: How many pages of each site to study. By default, 5.
        from_: Where to start in each video: 90, 1:30, 1:02:03.5 or 1m30s.
        to: Where to stop in each video.
        fresh: Download and measure again, whatever is stored.
        cookies: A Netscape cookies file, for sites that need a login.
        allow_host: A local HOST or HOST:PORT to open. A local link in a list is closed without it.
        offline: Close every host that is not allowed or configured.
        progress: Called with a task's name, the amount done and the total. Raising cancels the batch.

    Raises:
        InputError: The call is wrong, the source holds no reference, or `out` holds another source's board.
        RefstudyError: Anything else that stopped the whole batch. A reference that failed is in `failed` instead.
    """
    from .board import BoardFolder
    from .options import Options

    settings = load_settings(cookies=cookies, allow_host=allow_host, offline=offline)
    options = Options(closeness, ask, tuple(focus or ()), tuple(only or ()), kind, pages, from_, to).checked()
    with BoardFolder.opened(source, out, options, settings, fresh=fresh, progress=progress) as board:
        if tasks := board.unstudied():
            from .dispatch import study_all

            study_all(tasks, board, progress, workers=workers, scheduler=scheduler, stall_s=stall_s)
        board.publish()
    outcomes = board.outcomes()
    jobs = [Studied(source=task.label, folder=task.folder) for task, outcome in outcomes if outcome.card]
    jobs += [Studied(source=card.source, folder=board.folder / card.folder) for card in board.earlier_cards]
    return Batch(
        folder=board.folder,
        studied=len(jobs),
        reused=board.reused + len(board.earlier_cards),
        kept=[LeftOut(source=card.source, reason=card.kept or "") for card in board.earlier_cards],
        jobs=jobs,
        failed=[LeftOut(source=task.label, reason=outcome.failure) for task, outcome in outcomes if outcome.failure],
        gaps=[LeftOut(source=task.label, reason=gap) for task, outcome in outcomes for gap in outcome.gaps],
        skipped=[LeftOut(source=each.label, reason=each.reason) for each in board.skipped],
    )
