"""Lays out the generated and the labelled pages in a browser."""

import asyncio
import json
from pathlib import Path
from typing import Any

from playwright.async_api import Browser
from refstudy.analyzers.site.view import View
from refstudy.pipeline.browser.context import guarded_context
from refstudy.pipeline.browser.loading import load
from refstudy.pipeline.ingest import site
from refstudy.pipeline.net.guard import Guard

from benchmarks import character_sites, site_serving

from .examples import Examples, examples_of, labelled_truth, marked_truth
from .pages import landing_page

LABELLED = json.loads(Path(__file__).with_name("pages.json").read_bytes())
_UNFOLD = Path(site.__file__).with_name("unfold.js")


async def generated(browser: Browser, count: int) -> list[Examples]:
    pages = []
    async with guarded_context(browser, Guard(offline=True)) as context, context.tab() as tab:
        for seed in range(count):
            await tab.page.set_content(landing_page(seed))
            pages.append(examples_of(await tab.view(), marked_truth))
    return pages


async def labelled(browser: Browser, page: dict[str, Any], corpus: Path, clones: Path, scratch: Path) -> Examples:
    return examples_of(await _view(browser, _address(page, corpus, clones, scratch)), labelled_truth(page["sections"]))


def _address(page: dict[str, Any], corpus: Path, clones: Path, scratch: Path) -> str:
    """A page with no origin of its own is one of the benchmarks'."""
    templates = [site_serving.LabelledSite("tuned", label) for label in json.loads(site_serving.OUR_LIST.read_bytes())]
    for template in site_serving.corpus_sites(corpus) + templates:
        if template.name == page["name"]:
            return site_serving.serve_site(corpus, template)
    known = {label["name"]: label for label in json.loads(character_sites.OUR_LIST.read_bytes())}
    label = (page if "origin" in page else known[page["name"]]) | {"split": "sections"}
    character_sites.prepare(corpus, scratch, clones, label)
    return character_sites.serve_site(corpus, scratch, label)


async def _view(browser: Browser, url: str) -> View:
    async with guarded_context(browser, Guard(offline=True).opened_for(url)) as context, context.tab() as tab:
        await load(tab, url)
        await tab.call(_UNFOLD, "scrollThrough", 0, 24_000, 12_000)
        await asyncio.sleep(0.7)  # for what fades in
        for step in ("backToTop", "unroll", "showAll"):
            await tab.call(_UNFOLD, step)
        return await tab.view()
