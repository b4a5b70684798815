"""Words that stand out in a text: emphasised, in a gradient or outlined."""

from ...models.site_pieces import Lettering, Stress
from .draft import Draft
from .lettering import family
from .markup import Tag
from .sheet import EFFECTS

_HEADLINE_PX = 24


def stressed(words: str, lettering: Lettering, draft: Draft) -> list[Tag | str]:
    """Each stress takes the same part of the placeholder, in whole words."""
    listed, written, done = words.split(), [], 0
    for stress in lettering.stresses:
        start = max(done, min(max(round(stress.start * len(listed)), stress.start > 0), len(listed) - 1))
        end = max(start + 1, min(round(stress.end * len(listed)), len(listed) - (stress.end < 1)))
        is_partial = stress.end - stress.start < 1
        if start >= len(listed) or (is_partial and len(listed) == 1 and not (stress.gradient or stress.outline_px)):
            break
        if tag := _marked(stress, " ".join(listed[start:end]), lettering, draft):
            written += [" " * bool(done) + "".join(f"{word} " for word in listed[done:start]), tag]
            done = end
    written.append(" " * (0 < done < len(listed)) + " ".join(listed[done:]))
    return [part for part in written if part]


def _marked(stress: Stress, words: str, lettering: Lettering, draft: Draft) -> Tag | None:
    theme, kinds = draft.theme, {effect.kind for effect in draft.effects}
    color, gradient = theme.value(stress.color, ink=True), "gradient_text" in kinds and theme.value(stress.gradient)
    look = {
        "color": color,
        "font-family": stress.font and family(stress.font, draft),
        "font-style": "italic" * stress.italic,
        "font-weight": stress.weight and str(stress.weight),
        "text-decoration": "underline" * stress.underlined,
        "background": theme.value(stress.fill),
        "padding-inline": "0.1em" * bool(stress.fill),
    }
    kind, name = "inline_emphasis", "emphasis"
    if gradient:
        kind, name = "gradient_text", "gradient-text"
        look |= {"color": "transparent", "background": gradient, "background-clip": "text"}
    elif stress.outline_px and color:
        kind, name = "outline_text", "outline-text"
        look |= {"color": "transparent", "-webkit-text-stroke": f"{stress.outline_px:g}px {color}"}
    if not (worn := draft.sheet.class_for(EFFECTS, name, {key: value or None for key, value in look.items()})):
        return None
    draft.counts[kind] += lettering.size_px >= _HEADLINE_PX
    return Tag("em" if name == "emphasis" else "span", [worn], [words])
