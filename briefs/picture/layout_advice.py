"""The advice rules for a screenshot: bands, margins, spacing and shapes."""

from collections import Counter
from statistics import median_low

from ..advice import Advice
from ..color_words import Tint
from ..models.still import Still
from ..models.still_layout import PageLayout
from ..phrasing import ALIGN_WORDS, PILL_PX, corners, counted, listed, percent, px, some_of

MEASURED = "pictures/measured.jpg"
_LEAST_PADDING_PX = 8  # less is a band that was cut through its content


def advise(still: Still, layout: PageLayout, advice: Advice) -> None:
    def length(length_px: float) -> str:
        return f"{percent(length_px / still.width)} of the width" if advice.loose else px(length_px / layout.scale)

    left, right = layout.margins_px
    is_even = abs(left - right) <= 0.01 * still.width
    margins = length(left) if is_even else f"{length(left)} at the left and {length(right)} at the right"
    if bands := [band for band in layout.bands if band.padding_px != (0, 0)]:  # an empty band has no padding
        align, count = Counter(band.align for band in bands).most_common(1)[0]
        where = f" in {some_of(count, len(bands))} bands" if len(bands) > 1 else ""
        advice.take("layout", f"Keep margins of {margins}, with the content {ALIGN_WORDS[align]}{where}.", MEASURED)
        if (padding := median_low(band.padding_px[0] for band in bands)) >= _LEAST_PADDING_PX * layout.scale:
            advice.take("spacing", f"Pad each band by about {length(padding)}.", f"the median of {len(bands)}")
    if grids := [band for band in bands if band.columns > 1]:
        columns = listed([str(count) for count in sorted({band.columns for band in grids})[:3]], joiner="or")
        gutters = [band.gutter_px for band in grids if band.gutter_px]
        apart = f", {length(median_low(gutters))} apart" if gutters else ""
        advice.take("layout", f"Divide {counted(len(grids), 'band')} into {columns} columns{apart}.", MEASURED)
    if layout.gaps_px and not advice.loose:
        gaps = listed([str(round(gap / layout.scale)) for gap in layout.gaps_px])
        unit = f", on a unit of {length(layout.base_px)}" if layout.base_px else ""
        advice.take("spacing", f"Space things by {gaps} px{unit}.", "the gaps that recur between what is painted")
    widest = {shape.kind: shape for shape in sorted(layout.shapes, key=lambda shape: shape.count * shape.box[2])}
    for shape in widest.values():
        size = "" if advice.loose else f" {round(shape.box[2] / layout.scale)}×{round(shape.box[3] / layout.scale)},"
        radius = shape.radius_px if shape.radius_px >= PILL_PX else shape.radius_px / layout.scale
        alike = [one for one in layout.shapes if one.kind == shape.kind]
        fills = listed(
            [*dict.fromkeys(Tint.of(one.fill).shade for one in alike if one.fill and not one.is_outlined)][:3]
        )
        ways = [f"filled {fills}"] * bool(fills) + ["with only a thin outline"] * any(one.is_outlined for one in alike)
        fill = f" Theirs has {', '.join([str(sum(one.count for one in alike)), *ways])}."
        evidence = f"{shape.count} at {shape.box[0]},{shape.box[1]}"
        advice.take("shape", f"Make {shape.kind}s{size} {corners(radius)}.{fill}", evidence)
