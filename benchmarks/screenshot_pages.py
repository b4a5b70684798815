"""Renders pages on loopback into screenshots, each beside what the page itself says that it shows.

python -m benchmarks.screenshot_pages CORPUS_FOLDER SHOTS [--sites FOLDER ...] [--split tuned|held]

The pages are the labelled templates, generated ones, and each FOLDER/SPLIT/NAME/index.html that
benchmarks.character_sites prepared. Each gives its first screen and a longer part, one at device scale 1 and one at 2,
one as PNG and one as JPEG. A page that SHOTS/SPLIT already holds is not rendered again.
"""

import argparse
import json
import random
import sys
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Error, sync_playwright

from benchmarks import character_sites, site_serving

SCREEN_PX, LONG_PX, WIDTHS_PX = 900, 2400, (1280, 1440, 1536)
JPEG_QUALITY = 82
GENERATED = 4
CLOSED = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
FACTS = Path(__file__).with_name("screenshot_facts.js").read_text("utf-8")
# Scrolling reveals what waits for it. Then the page is stopped, so that its facts and its picture are of one moment.
SETTLE = """async (bottom) => {
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  await document.fonts.ready;
  for (const top of [bottom / 3, (2 * bottom) / 3, 0]) { scrollTo({ top, behavior: "instant" }); await pause(400); }
  await pause(1500);
  window.requestAnimationFrame = () => 0;
  for (let id = setTimeout(() => {}); id; id--) clearTimeout(id);
  for (const each of document.getAnimations()) try { each.finish(); } catch { each.pause(); }
  return document.documentElement.scrollHeight;
}"""


class Site(NamedTuple):
    name: str
    split: str
    primary: list[str]
    serve: Callable[[], str]


def generated_page(seed: int) -> str:
    """A landing page whose colours, corners, columns, face and sizes are drawn at random."""
    pick = random.Random(seed).choice
    ground, ink, card = pick([("#fff", "#222", "#f3f4f6"), ("#0b0c10", "#ddd", "#15171d"), ("#faf7f0", "#321", "#fff")])
    outline = pick(["", "border:1px solid #8884", "box-shadow:0 4px 18px #0002"])
    words = "Bread is baked each night by hand and brought to your door by eight, while the crust is still warm."
    cards = f"<div><h3>Baked tonight</h3><p>{words}</p></div>" * (columns := pick([2, 3, 4]))
    return f"""<!doctype html><style>
      body {{ margin:0 9%; background:{ground}; color:{ink};
        font:{pick([14, 16, 18])}px/1.5 {pick(["sans-serif", "serif", "system-ui"])} }}
      h1 {{ font-size:{pick([44, 56, 72])}px; line-height:1.1; margin:90px 0 0; max-width:11em }}
      header {{ margin-bottom:130px }} header p {{ max-width:30em }}
      a {{ display:inline-block; padding:12px 26px; color:#fff; border-radius:{pick([0, 4, 8, 12, 99])}px;
        background:{pick(["#635bff", "#d9480f", "#0b7285", "#c2255c"])} }}
      main {{ display:grid; grid-template-columns:repeat({columns}, 1fr); gap:24px; margin-bottom:120px }}
      main div {{ padding:24px; background:{card}; border-radius:{pick([0, 6, 12, 24])}px; {outline} }}
    </style><header><h1>Fresh bread on your step every morning</h1><p>{words}</p><a href=#>Order a loaf</a></header>
    <main>{cards * 2}</main>"""


def sites(corpus: Path, prepared: list[Path], shots: Path) -> Iterator[Site]:
    def served(folder: Path, entry: str = "index.html") -> str:
        return site_serving.corpus_server(corpus).serve(folder) + entry

    ours = [site_serving.LabelledSite("ours", label) for label in json.loads(site_serving.OUR_LIST.read_bytes())]
    for site in site_serving.corpus_sites(corpus) + ours:
        split = "held" if site.label.get("held_back") else "tuned"
        yield Site(site.name, split, site.label.get("primary", []), partial(site_serving.serve_site, corpus, site))
    labels = {label["name"]: label for label in json.loads(character_sites.OUR_LIST.read_bytes())}
    for page in sorted(page for folder in prepared for page in folder.glob("*/*/index.html")):
        name, split = page.parent.name, "held" if page.parent.parent.name == "held" else "tuned"
        primary = labels.get(name, {}).get("primary")
        yield Site(name, split, [primary] if primary else [], partial(served, page.parent))
    (generated := shots / "generated").mkdir(parents=True, exist_ok=True)
    for seed in range(GENERATED):
        (generated / f"{seed}.html").write_text(generated_page(seed), "utf-8")
        yield Site(f"generated{seed}", "tuned", [], partial(served, generated, f"{seed}.html"))


def render(browser: Browser, site: Site, folder: Path) -> None:
    lot = zlib.crc32(site.name.encode())
    width = WIDTHS_PX[lot % len(WIDTHS_PX)]
    scales, formats = (1, 2)[:: 1 if lot & 8 else -1], ("png", "jpeg")[:: 1 if lot & 16 else -1]
    with browser.new_context(viewport={"width": width, "height": SCREEN_PX}, device_scale_factor=2) as context:
        page = context.new_page()
        page.set_default_timeout(90_000)
        page.goto(site.serve())
        long_px = min(LONG_PX, max(SCREEN_PX, page.evaluate(SETTLE, LONG_PX)))
        for part, height, scale, kind in zip(("first", "long"), (SCREEN_PX, long_px), scales, formats, strict=True):
            facts = page.evaluate(FACTS, height) | {"scale": scale, "primary": site.primary}
            page.screenshot(
                path=folder / f"{site.name}.{part}.{kind}",
                full_page=part == "long",
                clip={"x": 0, "y": 0, "width": width, "height": height},
                scale="css" if scale == 1 else "device",
                quality=JPEG_QUALITY if kind == "jpeg" else None,
            )
            (folder / f"{site.name}.{part}.json").write_text(json.dumps(facts), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Renders pages into screenshots, each with its truth.")
    parser.add_argument("corpus", type=Path, metavar="CORPUS_FOLDER")
    parser.add_argument("shots", type=Path, metavar="SHOTS")
    parser.add_argument("--sites", type=Path, nargs="+", default=[], metavar="FOLDER")
    parser.add_argument("--split", choices=("tuned", "held"))
    parser.add_argument("--browser", type=Path, help="by default, Playwright's own Chromium")
    asked = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=asked.browser, args=CLOSED)
        for site in sites(asked.corpus, asked.sites, asked.shots):
            folder = asked.shots / site.split
            if asked.split in (None, site.split) and not (folder / f"{site.name}.long.json").exists():
                try:
                    render(browser, site, folder)
                except Error as error:
                    print(f"{site.name} was not rendered: {error.message.splitlines()[0]}", file=sys.stderr)


if __name__ == "__main__":
    main()
