"""What a section's heading, ids and class names suggest that it is for."""

import re
from collections.abc import Iterable

from ....briefs.models.site_sections import SectionRole
from ..view import Element
from .blocks import names_of

# For each role, what its ids and class names say, and what its heading does.
_HINTS: dict[SectionRole, tuple[str, str]] = {
    "hero": (r"hero|masthead|jumbotron|splash", r"^(?:hello|hi|welcome)\b"),
    "logos": (
        r"logos|clients?|brands?|partners?|sponsors?|trust(?:ed)?",
        r"trusted|used by|partners?\b|sponsors|^(?:our )?clients$|backed by|seen (?:in|on)|featured in|powered by"
        r"|works? with|brands",
    ),
    "features": (
        r"features?|services?|benefits?|bento|capabilit[a-z]+|solutions?|advantages?|why",
        r"features|services|what (?:we (?:do|offer|build)|you get|it does)|^why (?:choose|us)|benefits|capabilities"
        r"|everything you|expertise|solutions|use cases|funktionen|leistungen|servicios|serviços",
    ),
    "gallery": (
        r"gallery|portfolio|projects?|(?<!it-)works?|showcase|products|cases|collection",
        r"gallery|portfolio|projects|(?:our|my|recent|selected|featured|past) work|^works?$|showcase|case studies"
        r"|collection|arrivals|products|screenshots|galer[ií]|proyectos|projets|projekte",
    ),
    "stats": (r"stats?|counters?|facts|numbers|metrics?", r"in numbers|by the numbers|our impact|figures"),
    "steps": (
        r"steps?|timeline|process|how|roadmap",
        r"^how (?:it|to|does|we)|steps|process|roadmap|timeline|c[oó]mo funciona|proceso",
    ),
    "testimonials": (
        r"testi[a-z]*|reviews?|quotes?",
        r"testimoni|reviews|\bsay(?:ing)?\b|\bloved? (?:by|us)|kind words|of love|témoignages|stimmen|opiniones",
    ),
    "pricing": (r"pricing|prices?|plans?", r"pricing|\bplans?\b|packages|membership|preise|tarifs|precios|planes"),
    "team": (r"team|staff|members?|speakers", r"(?:the|our) (?:\w+ )?team|our people|speakers|founders|équipe|equipo"),
    "faq": (r"faqs?|accordion", r"\bfaq|questions|asked|fragen|preguntas|perguntas"),
    "posts": (
        r"blog|posts?|news|articles|journal",
        r"\bblog|\bposts\b|\bnews\b|articles|stories|journal|insights|events?\b|episodes|podcast",
    ),
    "cta": (
        r"cta|call-to-action|download|get-started|join",
        r"get started|^ready\b|^start |^let.?s |in mind|^join |^download|^try |^get |^book |^install"
        r"|together|today|\bnow\b",
    ),
    "form": (
        r"contact|newsletter|subscribe|signup|waitlist",
        r"conta[ck]t|newsletter|subscribe|in touch|waitlist|in the loop",
    ),
    "content": (
        r"about|intro|story|mission|manifesto|statement",
        r"^about|our (?:story|mission|vision)|who we are|manifesto|philosophy|^what is|the problem"
        r"|^sobre|über uns|propos",
    ),
    "footer": (r"foot(?:er)?|colophon", r"©|copyright|rights reserved"),
}
_NAME_HINTS = {role: re.compile(rf"(?<![a-z])(?:{name})(?![a-z])") for role, (name, _) in _HINTS.items()}
_HEADING_HINTS = {role: re.compile(heading) for role, (_, heading) in _HINTS.items()}
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
HINTED_ROLES = tuple(_HINTS)


def named_roles(elements: Iterable[Element]) -> set[str]:
    names = _CAMEL_HUMP.sub("-", " ".join(names_of(element)[:200] for element in elements)).lower()
    return {role for role, hint in _NAME_HINTS.items() if hint.search(names)}


def worded_roles(titles: Iterable[str]) -> set[str]:
    return {role for title in titles for role, hint in _HEADING_HINTS.items() if hint.search(title.lower())}
