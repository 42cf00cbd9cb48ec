"""Plain text from a title or abstract with inline markup."""

import html
import re

from lxml.etree import _Element

from retrieval.readers.fields import tidy

MATHML = "{http://www.w3.org/1998/Math/MathML}"
RAISED = str.maketrans("0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾")
LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
HAS_SMALL_FORM = re.compile(r"[0-9+\-−–=() ]+")
BLOCKS = {"p", "br", "AbstractText", "DispFormula"}
# Only these are tags: "<5 mg or >10 mg" is not.
HTML = re.compile(
    r"<(?P<small>sub|sup|inf)>(?P<inner>[^<>]{0,100})</(?P=small)>"
    r"|</?(?:[biu]|em|strong|sc|span(?: \w+=[^<>]{0,200})?)>"
    r"|(?P<block></?(?:p|br|h\d) ?/?>)|(?P<entity>&#?\w{1,10};)",
    re.IGNORECASE,
)


def text_of(element: _Element | None) -> str:
    if element is None:
        return ""
    return tidy(_flatten(element) if len(element) else element.text or "")


def without_html(text: str) -> str:
    """Reference managers keep the markup and entities of the publisher's page."""

    def plain(found: re.Match[str]) -> str:
        if found["small"]:
            inner = html.unescape(found["inner"])
            before = text[found.start() - 1 : found.start()]
            return _raised(inner, before) if found["small"].lower() == "sup" else _lowered(inner)
        return html.unescape(found["entity"] or "") or (" " if found["block"] else "")

    return tidy(HTML.sub(plain, text))


def _flatten(element: _Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        if child.tag in ("sub", "sup", "inf"):
            before = pieces[-1].rstrip()
            if "\n" in pieces[-1][len(before) :]:  # only an editor's indentation
                pieces[-1] = before
            inner = _flatten(child)
            pieces.append(_raised(inner, pieces[-1]) if child.tag == "sup" else _lowered(inner))
        elif child.tag == f"{MATHML}math":
            pieces.append(_formula(child))
        else:
            pieces.append(f" {_flatten(child)} " if child.tag in BLOCKS else _flatten(child))
        if child.tail:
            pieces.append(child.tail)
    return "".join(pieces)


def _raised(text: str, before: str) -> str:
    """Run together, 10 and its exponent 6 would read as 106."""
    if HAS_SMALL_FORM.fullmatch(text):
        return text.translate(RAISED)
    joins_number = before[-1:].isdigit() and (text[:1].isdigit() or text[:1] in ("-", "−", "–", "+"))
    return f"^{text}" if joins_number else text


def _lowered(text: str) -> str:
    return text.translate(LOWERED) if HAS_SMALL_FORM.fullmatch(text) else text


def _formula(element: _Element) -> str:
    name = element.tag.removeprefix(MATHML)
    if name.startswith("annotation"):
        return ""
    parts = [_formula(child) for child in element]
    match name, parts:
        case "msup", [base, power]:
            return base + _raised(power, base)
        case "msub", [base, index]:
            return base + _lowered(index)
        case "msubsup", [base, index, power]:
            return base + _lowered(index) + _raised(power, base)
        case "mfrac", [_, _]:
            return "/".join(part if part.replace(".", "").isalnum() else f"({part})" for part in parts)
        case "msqrt", _:
            return f"√({''.join(parts)})"
        case "mover", [base, _]:  # a dot or bar above; as text it would end the sentence
            return base
        case "mspace", _:
            return " "
        case "mtext", []:
            return element.text or ""
    return "".join(parts) if parts else (element.text or "").strip()
