"""The views of the listed pictures, and the frames composed from them."""

from collections.abc import Iterator
from pathlib import Path

from .composed import composed
from .elements import Kit
from .example import Example
from .views import below_the_chin, drawn, view

_COMPOSED, _DRAWN = 2400, 300


def training_frames(pictures: list[Example], fonts: list[Path]) -> Iterator[Example]:
    kit = Kit(0, pictures, fonts)
    for example in pictures:
        yield view(example, kit)
        yield view(example, kit)
        if example.faces or example.medium == "animation":
            yield view(example, kit, zoom=kit.dice.uniform(1.2, 2))
    for example in kit.dice.sample(kit.pictures["filmed"], _DRAWN):
        yield view(drawn(example, kit.dice), kit)
    for _ in range(_COMPOSED):
        yield composed(kit)
    yield from close_views(pictures, Kit(1, pictures, fonts))


def close_views(pictures: list[Example], kit: Kit) -> Iterator[Example]:
    """Video goes nearer to things than photographs do."""
    for example in pictures:
        if example.subject == "object" or example.medium == "screen":
            yield view(example, kit, zoom=kit.dice.uniform(1.3, 2.2))
        elif example.faces and example.people == 1 and (body := below_the_chin(example, kit.dice)):
            yield view(body, kit)
