"""The starter of the site that gives the page, in the project's own tokens."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..models.brief import Brief
from ..models.direction import Match
from ..models.repo import ProjectTokens
from ..site.exports import GENERIC_FAMILIES, site_tokens
from ..site.starter import starter_files
from ..site.terms import SiteWording
from ..tokens.css import css_variables
from ..tokens.tokens import Tokens
from .colors import by_role
from .recolor import recolored

_VARIABLE = re.compile(r"--[A-Za-z0-9_-]+")
_NOTE = "The project's own tokens, with those that it has to add. In the project, keep only the lines that it lacks."


def own_starter(brief: Brief, mapping: Sequence[Match], own: ProjectTokens | None) -> dict[str, str]:
    """By path. Where a token of the project is a CSS variable, the styles use it by its own name."""
    assert brief.site
    terms = SiteWording(recolored(brief.site, by_role(mapping)), brief.closeness)
    tokens = site_tokens(brief, terms)
    files = dict(starter_files(terms, tokens))
    scales = (own.colors, own.fonts, own.font_sizes, own.spacing, own.radii, own.breakpoints) if own else ()
    # One of the starter's that only shares its name with one of the project's must not overwrite it.
    names = {token.name: f"{token.name}-starter" for scale in scales for token in scale} | _take_over(tokens, mapping)
    files["starter/tokens.css"] = css_variables(replace(tokens, note=_NOTE, dark_colors={}))
    for path in (path for path in files if path.endswith((".css", ".html"))):
        files[path] = _VARIABLE.sub(lambda found: names.get(found[0], found[0]), files[path])
    declared = {line.partition(":")[0]: line for line in reversed(files["starter/tokens.css"].splitlines(True))}
    files["starter/tokens.css"] = "".join(reversed(declared.values()))  # two roles may have one token
    return files


def _take_over(tokens: Tokens, mapping: Sequence[Match]) -> dict[str, str]:
    """Gives the tokens the mapped faces and lengths, and returns the project's name for each variable that has one."""
    names: dict[str, str] = {}
    for match in mapping:
        stem, _, noun = match.role.partition(" ")
        variables = [f"--color-{stem}"] * (match.aspect == "color" and stem in tokens.colors)
        if noun == "font" and match.value:
            for role in tokens.fonts.keys() & {stem, *{"heading": ["display"], "body": ["button"]}.get(stem, [])}:
                tokens.fonts[role] = [match.value, GENERIC_FAMILIES.get(match.face_class or "", "sans-serif")]
                variables.append(f"--font-{role}")
        elif noun == "size" and match.px and stem in tokens.text:
            tokens.text[stem] = replace(tokens.text[stem], size_px=match.px)
            variables.append(f"--text-{stem}")
        elif match.px and match.theirs_px:
            namespace, scale = ("radius", tokens.radii_px) if noun == "corners" else ("spacing", tokens.spacing_px)
            for name in [name for name, length_px in scale.items() if abs(length_px - match.theirs_px) < 0.3]:
                if (variable := f"--{namespace}-{name}") not in names:
                    scale[name] = match.px
                    variables.append(variable)
        if match.token and _VARIABLE.fullmatch(match.token):
            names |= dict.fromkeys(variables, match.token)
    return names
