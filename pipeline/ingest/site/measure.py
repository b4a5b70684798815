"""Measures a site. Each part of the work is imported while the browser is busy with the part before."""

import asyncio
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from functools import partial
from importlib import import_module
from pathlib import Path

from playwright.async_api import Browser

from ....briefs.models.base import Model
from ....briefs.models.brief import Findings
from ....briefs.write import prepare_brief
from ...browser.driver import run_blocking
from ...browser.launch import launched_browser
from ...browser.pool import browser_pool
from ...core.settings import Settings
from ...core.warmup import import_in_background
from ..request import StudyRequest
from ..stages import StageRunner
from .table import SITE_STAGES


def measure_site(request: StudyRequest, folder: Path) -> Findings:
    """Crawls and measures a site, writing only under `folder`/pictures. Raises InputError for an unfit entry page."""
    if pool := browser_pool():
        return pool.run(_measure(request, folder, pool.browser(request.settings, request.progress)))
    return run_blocking(_measure(request, folder, launched_browser(request.settings, request.progress)))


async def _measure(request: StudyRequest, folder: Path, launching: AbstractAsyncContextManager[Browser]) -> Findings:
    runner = StageRunner((), request.progress)
    request.progress("pages", 0, request.scope.pages)
    in_thread = partial(asyncio.get_running_loop().run_in_executor, None)
    importing = import_in_background(".crawl", __package__)
    importing.add_done_callback(lambda _: import_in_background(".visit", __package__))
    async with AsyncExitStack() as stack:
        with runner.step("launch", is_vital=True):
            browser = await stack.enter_async_context(launching)
        await asyncio.wrap_future(importing)
        from .crawl import crawl_site

        visits = await crawl_site(
            browser, request, folder, runner, loaded=lambda: in_thread(_prepare_writing, request.settings)
        )
        from .findings import findings_of

        analysing = in_thread(findings_of, visits, runner, request.source.label, folder, request.settings)
    return await analysing


def _prepare_writing(settings: Settings) -> None:
    """Loading a page takes two cores, and what follows only one."""
    from ....briefs.models.site import Site

    import_module(".findings", __package__)
    for stage in SITE_STAGES:
        import_module(f"refstudy.{stage.runs.partition(':')[0]}")
    prepare_brief("site", Site, settings.templates_dir)
    for model in (one for one in Model.__subclasses__() if ".models.site" in one.__module__):
        model.model_rebuild()
    import_module(".imagery", __package__).preload_model(settings)
