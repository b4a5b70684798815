"""Scenes of promos, rendered in Chromium, whose terms and layout are known by construction."""

import base64
import io
from collections.abc import Iterator
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright
from refstudy.analyzers.vision.regions import COPY, PICTURE

from .devices import Devices, tag
from .example import Example
from .views import compressed

_WIDE, _TALL = (640, 360), (360, 640)
_TYPE = "logo logo logo button button big_number big_number quote copy copy copy copy copy"
_INTERFACE = """terminal terminal code_editor chat chat prompt_box form table dashboard landing_page app_window
phone_mockup phone_mockup laptop_mockup card card cards cards cards"""
_GRAPHIC = "list list pills icons flow_diagram bar_chart line_chart ring_chart"
_WINDOWS = ("app_window", "phone_mockup", "laptop_mockup")
_TEXT_FACES = ("inter", "inter", "inter", "montserrat", "space-grotesk", "jetbrains-mono")
# Scales each block into the room that it was given, and returns their boxes.
_FIT = """async html => {
  document.body.innerHTML = html;
  const blocks = [...document.querySelectorAll("[data-room]")];
  for (const block of blocks) {
    const [width, height] = block.dataset.room.split(" ");
    block.style.zoom = Math.min(width * innerWidth / block.offsetWidth, height * innerHeight / block.offsetHeight, 2.6);
  }
  return blocks.map(block => [Number(block.dataset.region), block.getBoundingClientRect().toJSON()]);
}"""


def slides(count: int, fonts: list[Path]) -> Iterator[Example]:
    faces = sorted({path.name.split("-latin")[0] for path in fonts if "-latin" in path.name})
    css = Path(__file__).with_name("slides.css").read_text(encoding="utf-8") + "".join(map(_font_face, fonts))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch().new_page()
        page.set_content(f"<!doctype html><style>{css}</style>")
        page.evaluate("Promise.all([...document.fonts].map(font => font.load())).then(() => 0)")
        for seed in range(count):
            slide = _Slide(Random(seed), faces)
            page.set_viewport_size({"width": slide.size[0], "height": slide.size[1]})
            regions = Image.new("L", slide.size)
            for region, box in page.evaluate(_FIT, slide.html):
                ImageDraw.Draw(regions).rectangle([box[side] for side in ("left", "top", "right", "bottom")], region)
            picture = compressed(Image.open(io.BytesIO(page.screenshot(type="jpeg", quality=95))), slide.dice)
            terms = frozenset(slide.devices.terms)
            yield Example(picture, "", slide.medium, slide.subject, None, "", slide.layout, (), regions, terms)


def _font_face(path: Path) -> str:
    family, _, variant = path.stem.partition("-latin-")
    weight, style, *_ = (variant or "400-normal").split("-")
    source = f"url(data:font/woff;base64,{base64.b64encode(path.read_bytes()).decode()})"
    return f"@font-face{{font-family:{family};font-weight:{weight};font-style:{style};src:{source}}}"


class _Slide:
    def __init__(self, dice: Random, faces: list[str]) -> None:
        self.dice, self.devices, self.medium = dice, Devices(dice), "graphics"
        self.size = _TALL if dice.random() < 0.15 else _WIDE
        kinds = {"type": _TYPE, "interface": _INTERFACE, "graphic": _GRAPHIC}
        self.subject, kind = dice.choice([(subject, kind) for subject, own in kinds.items() for kind in own.split()])
        flow, blocks = self._type(kind) if self.subject == "type" else self._device(kind)
        self.html = f'<div id="frame" style="{self._theme(faces)};{flow}">{self._ground()}{blocks}</div>'

    def _type(self, kind: str) -> tuple[str, str]:
        between = self.dice.uniform
        body = self.devices.copy(self.dice.randint(1, 3)) if kind == "copy" else getattr(self.devices, kind)()
        if self.size == _WIDE and kind in ("copy", "quote", "big_number") and self.dice.random() < 0.4:
            self.layout = "off_centre"
            margin, align = between(5, 11), self.dice.choice(("start", "center", "center", "end"))
            flow = f"justify-content:start;padding:9% {margin}%;align-items:{align}"
            return flow, _block(tag("column", body), between(0.25, 0.52), 0.5, COPY)
        self.layout = "centred"
        width = between(0.5, 0.9) if self.size == _TALL else between(0.2, 0.75)
        return "", _block(tag("column middle", body), width, between(0.25, 0.55), COPY)

    def _device(self, kind: str) -> tuple[str, str]:
        between, pick, body = self.dice.uniform, self.dice.choice, getattr(self.devices, kind)()
        if kind in ("list", "pills", "cards"):
            self.subject = ""
        self.layout = pick(("centred", "stacked", "stacked" if self.size == _TALL else "side_by_side"))
        if self.layout == "side_by_side":
            copy = _block(tag("column", self.devices.copy(self.dice.randint(2, 3))), between(0.22, 0.38), 0.5, COPY)
            flow = f"--gap:{between(4, 14)}%;flex-direction:{pick(('row', 'row', 'row-reverse'))}"
            return flow, copy + _block(body, between(0.3, 0.46), between(0.5, 0.85), PICTURE)
        width = between(0.7, 0.92) if self.size == _TALL else between(0.35, 0.88)
        if self.layout == "stacked":
            align = pick(("center", "center", "start"))
            copy = _block(
                tag(f"column {'middle' * (align == 'center')}", self.devices.copy(1)), width, between(0.08, 0.2), COPY
            )
            gap, direction = between(4, 12), pick(("column",) * 3 + ("column-reverse",))
            flow = f"--gap:{gap}%;flex-direction:{direction};align-items:{align};padding:0 6%"
            self.layout = "" if kind in ("cards", "icons") else self.layout  # a grid under a headline is either
            return flow, copy + _block(body, width, between(0.35, 0.62), PICTURE)
        if kind in _WINDOWS:
            self.layout, width = "window", max(width, 0.6)
        elif kind in ("cards", "icons"):
            self.layout = "grid"
        elif kind in ("dashboard", "landing_page", "terminal", "code_editor") and width > 0.6:
            self.layout = ""
        if kind in ("app_window", "dashboard", "landing_page", "terminal", "code_editor") and width > 0.7:
            self.medium = ""  # as a recording on a wallpaper looks
        return "", _block(body, width, between(0.7, 0.9) if kind in _WINDOWS else between(0.4, 0.85), PICTURE)

    def _theme(self, faces: list[str]) -> str:
        pick, hue = self.dice.choice, self.dice.randint(0, 360)
        light = pick((0, 3, 5, 7, 10, 13, 93, 96, 100, self.dice.randint(25, 75)))
        is_dark, is_plain = light < 55, not 20 < light < 80
        is_panel_dark = is_dark == (self.dice.random() < 0.85)
        ground, ink = (
            f"hsl({hue} {pick((0, 15, 40)) if is_plain else 75}% {light}%)",
            "#f4f4f6" if is_dark else "#16161a",
        )
        accent = f"hsl({pick((hue, self.dice.randint(0, 360)))} 85% 56%)" if is_plain else ink
        x, y, strength = self.dice.randint(0, 100), self.dice.randint(0, 100), self.dice.randint(10, 40)
        glow = f"radial-gradient(at {x}% {y}%,color-mix(in srgb,{accent} {strength}%,{ground}),{ground} 65%)"
        gradient = f"linear-gradient({hue}deg,{ground},hsl({hue + 50} 70% {28 if is_dark else 78}%))"
        background = pick((ground,) * 4 + (glow, glow, gradient))
        values = {
            "ink": ink,
            "accent": accent,
            "on-accent": pick(("#fff", "#fff", "#111")) if is_plain else ground,
            "panel": f"hsl({hue} 12% {min(light, 10) + self.dice.randint(3, 8)}%)" if is_panel_dark else "#fff",
            "panel-ink": "#eee" if is_panel_dark else "#1a1a1e",
            "border": pick(("none", "1px solid #8884", "1px solid #8884", f"1px solid {accent}")),
            "shadow": pick(("none", "0 8px 24px #0003", f"0 0 26px color-mix(in srgb,{accent} 35%,#0000)")),
            "radius": f"{pick((0, 5, 8, 12, 16))}px",
            "text": pick(_TEXT_FACES),
            "display": pick((pick(faces), pick(_TEXT_FACES))),
            "weight": pick((400, 700, 700)),
            "case": pick(("none", "none", "none", "uppercase")),
            "tracking": pick(("0", "-.03em")),
            "emphasis": pick(("normal", "normal", "italic")),
        }
        return f"background:{background};" + ";".join(f"--{name}:{value}" for name, value in values.items())

    def _ground(self) -> str:
        between, kind = self.dice.uniform, self.dice.choice(("",) * 12 + ("grid_lines", "particles", "shapes"))
        if not kind:
            return ""
        self.devices.terms.add(kind)
        if kind == "grid_lines":
            lines = ",".join(f"linear-gradient({turn}deg,var(--line) 1px,#0000 0)" for turn in (0, 90))
            side_px = self.dice.randint(18, 60)
            return tag(
                "behind",
                style=f"inset:0;opacity:{between(0.4, 1)};background:{lines};background-size:{side_px}px {side_px}px",
            )

        def spot() -> str:
            side_px = between(1, 4) if kind == "particles" else between(25, 130)
            fill = self.dice.choice(
                ("var(--accent)", "var(--ink)" if kind == "particles" else f"hsl({between(0, 360)} 80% 62%)")
            )
            x = between(0, 100) if kind == "particles" else self.dice.choice((between(-8, 10), between(80, 98)))
            corner = 50 if kind == "particles" else self.dice.choice((50, 50, 0, 15))
            return tag(
                "behind",
                style=f"left:{x}%;top:{between(-5, 95)}%;"
                f"width:{side_px}px;height:{side_px}px;border-radius:{corner}%;background:{fill}",
            )

        return "".join(
            spot() for _ in range(self.dice.randint(30, 140) if kind == "particles" else self.dice.randint(3, 7))
        )


def _block(html: str, width: float, height: float, region: int) -> str:
    return f'<div data-room="{width} {height}" data-region="{region}">{html}</div>'
