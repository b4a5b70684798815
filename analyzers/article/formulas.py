"""Turns each formula of a page into one piece of TeX, in place of the two or three copies that renderers leave."""

import re
from collections.abc import Sequence

from selectolax.lexbor import LexborHTMLParser, LexborNode

from .nesting import replace_by

_PICTURED = "img:is(.math, .latex, .tex)"  # Sphinx, WordPress and older wikis
_MATHML, _DRAWN = r"math, mml\:math, m\:math", ".katex-html"
_RENDERING = re.compile(r"(?:^| )(?:katex|mwe-math-element|MathJax\w*)(?: |$)")
_MOST_WRAPPERS = 4
_MOST_DEPTH = 60
_LAYOUTS = {
    "msup": "{0}^{1}",
    "msub": "{0}_{1}",
    "msubsup": "{0}_{1}^{2}",
    "munder": "{0}_{1}",
    "munderover": "{0}_{1}^{2}",
}
_JOINTS = {"mtable": r" \\ ", "mtr": " & ", "mlabeledtr": " & "}
_STACKS = frozenset(["mfrac", "msupsub", "sqrt", "op-limits"])
_UNSHOWN = ("annotation", "annotation-xml", "mphantom", "none", "mprescripts")
_INVISIBLE_OPERATORS = re.compile("[\u2061-\u2064]")


def rewrite_formulas(tree: LexborHTMLParser, scripts: Sequence[LexborNode]) -> None:
    """Rewrites each formula as `<code>$TeX$</code>`, so that Markdown leaves its signs alone."""
    # MathJax 2 keeps the source, and draws before it.
    for script in (each for each in scripts if (each.attrs.get("type") or "").lower().startswith("math/tex")):
        while (drawn := script.prev) is not None and _is_rendering(drawn):
            drawn.decompose()
        _put(tree, script, script.text())
    if tree.css_first(f"{_PICTURED}, {_MATHML}, {_DRAWN}") is None:  # one search, on most pages
        return
    for picture in tree.css(_PICTURED):
        _put(tree, picture, picture.attrs.get("alt") or "")
    for formula in reversed(tree.css(_MATHML)):  # an inner one first
        source = formula.css_first('annotation[encoding*="tex" i]')
        tex = source.text() if source is not None else formula.attrs.get("alttext") or _tex(formula)
        _put(tree, _with_its_rendering(formula), tex)
    for drawn in reversed(tree.css(_DRAWN)):  # those that are left came with no MathML
        _put(tree, drawn, _drawn_tex(drawn))


def _put(tree: LexborHTMLParser, node: LexborNode, tex: str) -> None:
    tex = " ".join(tex.split()).strip("$")
    if wrapped := re.fullmatch(r"\{\\(?:display|text)style (.*)\}", tex):  # MediaWiki's
        tex = wrapped[1]
    replace_by(tree, node, "code", f"${tex}$" if tex else "")


def _is_rendering(node: LexborNode) -> bool:
    return node.is_element_node and (
        node.tag == "mjx-container" or bool(_RENDERING.search(node.attrs.get("class") or ""))
    )


def _with_its_rendering(formula: LexborNode) -> LexborNode:
    node: LexborNode | None = formula
    for _ in range(_MOST_WRAPPERS):
        if (node := node.parent) is None:
            break
        if _is_rendering(node):
            return node
    return formula


def _tex(node: LexborNode, depth: int = 0) -> str:
    """Presentation MathML as TeX. Symbols stay the characters that they are."""
    tag = (node.tag or "").rpartition(":")[2]
    children = [child for child in node.iter() if child.is_element_node]
    if tag in _UNSHOWN:
        return ""
    if not children or depth > _MOST_DEPTH:
        text = _INVISIBLE_OPERATORS.sub("", node.text())
        if tag == "mtext" and text.strip():
            return rf"\text{{{text}}}"
        text = re.sub(r"[{}%&#_$]", r"\\\g<0>", text.strip())
        return f" {text} " if tag == "mspace" or (tag != "mn" and len(text) > 1 and text.isalpha()) else text
    spaced = [_tex(child, depth + 1) for child in children]
    parts = [part.strip() for part in spaced]
    if tag in _LAYOUTS and len(parts) == _LAYOUTS[tag].count("{"):
        return _LAYOUTS[tag].format(*(part if len(part) == 1 else f"{{{part}}}" for part in parts)) + " "
    match tag, parts:
        case "mfrac", [above, below] if not re.fullmatch(r"0\D*", node.attrs.get("linethickness") or "1"):
            return rf"\frac{{{above}}}{{{below}}}"
        case "mfrac", [above, below]:
            return rf"{{{above} \atop {below}}}"
        case "mroot", [base, index]:
            return rf"\sqrt[{index}]{{{base}}}"
        case "mover", [base, mark]:
            return rf"\overset{{{mark}}}{{{base}}}"
        case "msqrt", _:
            return rf"\sqrt{{{' '.join(parts)}}}"
        case "mfenced", _:
            return f"{node.attrs.get('open', '(') or ''}{', '.join(parts)}{node.attrs.get('close', ')') or ''}"
        case "mtable", _:
            return rf"\begin{{matrix}}{_JOINTS[tag].join(parts)}\end{{matrix}}"
        case "mmultiscripts", [base, *scripts]:
            split = next((at for at, child in enumerate(children[1:]) if child.tag == "mprescripts"), len(scripts))
            return _scripts(scripts[split + 1 :]) + base + _scripts(scripts[:split])
    return _JOINTS.get(tag, "").join(spaced)


def _drawn_tex(node: LexborNode, depth: int = 0) -> str:
    """KaTeX's boxes as TeX. It stacks the parts of a fraction, and scripts, from the bottom up."""
    if not node.is_element_node or depth > _MOST_DEPTH:
        return node.text().replace("\u200b", "")
    kinds = (node.attrs.get("class") or "").split()
    stack = node.css_first(".vlist") if _STACKS.intersection(kinds) else None
    parts = [_drawn_tex(child, depth + 1) for child in (stack or node).iter(include_text=True)]
    if stack is None:
        return "".join(parts)
    match [part for part in parts if part.strip()]:
        case [below, above] if "mfrac" in kinds:
            return rf"\frac{{{above}}}{{{below}}}"
        case [*_, base] if "sqrt" in kinds:
            return rf"\sqrt{{{base}}}"
        case [below, above] if "msupsub" in kinds:
            return _scripts([below, above])
        case [script] if "msupsub" in kinds:
            # A stack that reaches under the line has a second row to hold that depth.
            hangs = any("vlist-t2" in (child.attrs.get("class") or "") for child in node.iter())
            return _scripts([script] if hangs else ["", script])
        case [below, base, above] if "op-limits" in kinds:
            return base + _scripts([below, above])
    return " ".join(parts)


def _scripts(parts: list[str]) -> str:
    """Subscripts and superscripts by turns."""
    return "".join(f"{'_^'[at % 2]}{{{part}}}" for at, part in enumerate(parts) if part)
