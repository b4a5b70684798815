"""Placeholder pictures: plain drawings of our own, in the shape and the few colours of theirs."""

from collections.abc import Callable
from typing import Literal

from coloraide import Color

from ...color_math import contrast, distance
from ...models.site_pieces import Tones
from ...models.words import Box

Motif = Literal["scene", "interface", "figure", "diagram", "emblem", "wordmark"]
_OTHER_DISTANCE = 10


def mixed(one: str, other: str, share: float) -> str:
    return Color(one).mix(other, share, space="srgb").to_string(hex=True)


def drawing(motif: Motif, size: tuple[int, int], within: Box, tones: Tones, ground: str | None) -> str:
    """`within` is the part of it to draw in."""
    left, top, width, height = within
    shapes = _MOTIFS[motif](max(1, width), max(1, height), tones.model_copy(update={"ground": ground or tones.ground}))
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}">',
        *([f"  {_box(0, 0, *size, ground)}"] if ground else []),
        f'  <g transform="translate({left} {top})">',
        *(f"    {shape}" for shape in shapes),
        "  </g>",
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _box(left: float, top: float, width: float, height: float, fill: str, radius: float = 0) -> str:
    place = f'x="{left:.0f}" y="{top:.0f}" width="{max(1, width):.0f}" height="{max(1, height):.0f}"'
    return f'<rect {place} rx="{radius:.0f}" fill="{fill}"/>'


def _disc(across: float, down: float, radius: float, fill: str) -> str:
    return f'<circle cx="{across:.0f}" cy="{down:.0f}" r="{radius:.1f}" fill="{fill}"/>'


def _ring(across: float, down: float, radius: float, line: float, color: str) -> str:
    place = f'cx="{across:.0f}" cy="{down:.0f}" r="{radius:.1f}"'
    return f'<circle {place} fill="none" stroke="{color}" stroke-width="{line:.1f}"/>'


def _three(tones: Tones) -> list[str]:
    return [*tones.colors, tones.accent, tones.accent, tones.accent][:3]


def _scene(width: float, height: float, tones: Tones) -> list[str]:
    """Hills under a sun. They lie otherwise for other colours, so that neighbours differ."""
    sky, far, near = _three(tones)
    turn = int(tones.accent[1:7], 16) % 4
    rises = ((0.62, 0.3, 0.7, 0.5), (0.45, 0.75, 0.3, 0.6), (0.7, 0.5, 0.35, 0.62), (0.5, 0.35, 0.75, 0.55))

    def hill(rise: tuple[float, ...], drop: float, fill: str) -> str:
        start, one, other, end = (round(height * (share + drop)) for share in rise)
        curve = f"C{0.35 * width:.0f} {one} {0.6 * width:.0f} {other} {width} {end}"
        return f'<path d="M0 {start}{curve}V{height}H0z" fill="{fill}"/>'

    stops = f'<stop stop-color="{sky}"/><stop offset="1" stop-color="{mixed(sky, far, 0.55)}"/>'
    return [
        f'<linearGradient id="sky" x2="0" y2="0.7">{stops}</linearGradient>',
        _box(0, 0, width, height, "url(#sky)"),
        _disc(width * (0.74, 0.26)[turn % 2], 0.3 * height, 0.1 * min(width, height), tones.accent),
        hill(rises[turn], 0, far),
        hill(rises[turn - 1], 0.22, near),
    ]


def _interface(width: float, height: float, tones: Tones) -> list[str]:
    """A title, tiles and a chart; beside a menu where it is wide, and over a list where it is tall."""
    ground = tones.ground or tones.colors[0]
    ink = max(("#ffffff", "#000000"), key=lambda color: contrast(color, ground))
    tile, line, unit = mixed(ground, ink, 0.07), mixed(ground, ink, 0.28), min(width, height) / 20
    left = 0.22 * width if width > 1.25 * height else unit
    inner, foot = width - left - unit, min(height - unit, 19 * unit)
    edge = f'<rect width="{width}" height="{height}" fill="none" stroke="{mixed(ground, ink, 0.14)}" stroke-width="3"/>'
    shapes = [edge, _box(left, 1.4 * unit, 0.35 * inner, 0.8 * unit, mixed(ground, ink, 0.6), unit / 3)]
    for at in range(5) if left > unit else ():
        fill = line if at else tones.accent
        shapes.append(_box(unit, (1.5 + 2 * at) * unit, (left - 2 * unit) * (1, 0.7, 0.85)[at % 3], unit / 2, fill, 2))
    for at in range(3):
        start = left + at * (inner + unit / 2) / 3
        shapes.append(_box(start, 3.6 * unit, (inner - unit) / 3, 4 * unit, tile, unit / 2))
        shapes.append(_box(start + 0.7 * unit, 4.5 * unit, inner / 6, 0.4 * unit, line, 2))
        shapes.append(_box(start + 0.7 * unit, 5.7 * unit, inner / 10, unit, line if at else tones.accent, 2))
    shapes.append(_box(left, 8.2 * unit, inner, foot - 8.2 * unit, tile, unit / 2))
    for at, share in enumerate((3, 5, 4, 6.5, 5, 8, 6, 7)):
        fill = tones.accent if at % 3 == 2 else mixed(tile, tones.accent, 0.35)
        shapes.append(
            _box(left + inner * (0.07 + 0.11 * at), foot - (1 + share) * unit, inner / 14, share * unit, fill)
        )
    for at in range(min(8, int((height - foot - unit) / (3 * unit)))):
        shapes.append(_box(left, foot + (0.6 + 3 * at) * unit, inner, 2.4 * unit, tile, unit / 2))
        shapes.append(_box(left + unit, foot + (1.6 + 3 * at) * unit, inner * (0.5, 0.35)[at % 2], 0.4 * unit, line, 2))
    return shapes


def _figure(width: float, height: float, tones: Tones) -> list[str]:
    """An arch, a ball and a small sun, for something that is cut out."""
    main, second, _ = _three(tones)
    second = second if distance(main, second) > _OTHER_DISTANCE else mixed(main, tones.ground or "#808080", 0.4)
    radius = min(0.3 * width, 0.42 * height)
    left, top = 0.42 * width - radius, 0.1 * height
    arch = f"M{left:.0f} {height}V{top + radius:.0f}a{radius:.0f} {radius:.0f} 0 0 1 {2 * radius:.0f} 0V{height}z"
    return [
        _disc(min(left + 2.1 * radius, width - 0.4 * radius), 0.4 * radius, 0.36 * radius, tones.accent),
        f'<path d="{arch}" fill="{main}"/>',
        _disc(min(left + 2.2 * radius, width - 0.7 * radius), height - 0.7 * radius, 0.7 * radius, second),
    ]


def _diagram(width: float, height: float, tones: Tones) -> list[str]:
    main, second, _ = _three(tones)
    unit = min(width, height) / 10
    nodes = [(width * across, height * down) for across in (0.12, 0.88) for down in (0.15, 0.85)]
    spokes = "".join(f"M{width / 2:.0f} {height / 2:.0f}H{across:.0f}V{down:.0f}" for across, down in nodes)
    return [
        f'<path d="{spokes}" fill="none" stroke="{main}" stroke-width="2"/>',
        *(
            _box(across - 1.2 * unit, down - 0.7 * unit, 2.4 * unit, 1.4 * unit, (main, second)[at % 2], unit / 3)
            for at, (across, down) in enumerate(nodes)
        ),
        _disc(width / 2, height / 2, 1.4 * unit, tones.accent),
        _ring(width / 2, height / 2, 2.3 * unit, 2, tones.accent),
    ]


def _emblem(width: float, height: float, tones: Tones) -> list[str]:
    radius = min(width, height) / 2
    return [
        _ring(width / 2, height / 2, 0.82 * radius, 0.2 * radius, tones.colors[0]),
        _disc(width / 2, height / 2, 0.38 * radius, tones.accent),
    ]


def _wordmark(width: float, height: float, tones: Tones) -> list[str]:
    size = min(max(height, 22), width / 3.5)
    left = (width - 3.5 * size) / 2
    face = f'font-family="Helvetica, Arial, sans-serif" font-weight="700" font-size="{0.95 * size:.0f}"'
    place = f'x="{left + 1.15 * size:.0f}" y="{height / 2 + 0.3 * size:.0f}"'
    return [
        _ring(left + size / 2, height / 2, 0.33 * size, 0.2 * size, tones.accent),
        f'<text {place} {face} fill="{tones.colors[0]}">Logo</text>',
    ]


_MOTIFS: dict[Motif, Callable[[float, float, Tones], list[str]]] = {
    "scene": _scene,
    "interface": _interface,
    "figure": _figure,
    "diagram": _diagram,
    "emblem": _emblem,
    "wordmark": _wordmark,
}
