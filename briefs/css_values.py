"""CSS values, written from numbers so that they hold nothing of the reference's own text."""

from collections.abc import Sequence

from .models.site_style import ShadowLayer

# CSS Easing Functions Level 1.
NAMED_EASINGS: dict[str, tuple[float, float, float, float]] = {
    "linear": (0, 0, 1, 1),
    "ease": (0.25, 0.1, 0.25, 1),
    "ease-in": (0.42, 0, 1, 1),
    "ease-out": (0, 0, 0.58, 1),
    "ease-in-out": (0.42, 0, 0.58, 1),
}


def with_alpha(hex_color: str, alpha: float) -> str:
    return hex_color + f"{round(255 * alpha):02x}".removeprefix("ff")


def shadow_css(layers: Sequence[ShadowLayer]) -> str:
    return ", ".join(
        f"{'inset ' * layer.inset}{layer.x_px:g}px {layer.y_px:g}px {layer.blur_px:g}px {layer.spread_px:g}px "
        + with_alpha(layer.color, layer.alpha)
        for layer in layers
    )
