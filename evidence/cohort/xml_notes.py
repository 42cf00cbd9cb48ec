"""A note in HTML, or in XML of any schema, whose tags may name sections."""

import html
import re
from collections.abc import Iterator

from lxml import etree

from evidence.cohort.sections import Section, role_of, split_sections

CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])|[_-]")
# Exports often hold a bare "<" or "&" ("BP < 140", "A&P") or HTML's entities, and a forgiving parser would drop words.
LOOSE = re.compile(
    r"(?P<sound><!\[CDATA\[.*?(?:\]\]>|\Z)|&(?:amp|lt|gt|quot|apos);)"
    r"|&#?\w{1,30};|&|<(?![A-Za-z_/!?])|[\x01-\x08\x0b-\x1f]",
    re.DOTALL,
)
# What follows these does not run on from the word before. The names are HTML's and CDA's.
BLOCKS = ("p", "paragraph", "div", "item", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6")
BREAKS = {"br": "\n", "td": " ", "th": " "} | dict.fromkeys(BLOCKS, "\n\n")


def xml_sections(text: str) -> tuple[Section, ...]:
    """Raises `etree.XMLSyntaxError`."""
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True)
    return tuple(_sections(etree.fromstring(LOOSE.sub(_escaped, text).strip().encode(), parser), "other"))


def html_sections(text: str) -> tuple[Section, ...]:
    page = etree.fromstring(f"<html>{text}".encode(), etree.HTMLParser(encoding="utf-8", remove_comments=True))
    etree.strip_elements(page, "head", "style", "script", with_tail=False)
    return tuple(split_sections(_prose(page).replace("\xa0", " ")))


def _escaped(loose: re.Match[str]) -> str:
    meant = html.unescape(loose[0]) if not loose["sound"] else ""
    return loose["sound"] or (html.escape(meant) if meant.isprintable() else "\n" if meant in "\r\n" else " ")


def _sections(element: etree._Element, inherited: str) -> Iterator[Section]:
    """A tag, a `name` or `title` attribute, or a `<title>` child can name a section."""
    tag = CAMEL_CASE.sub(" ", _name(element))
    titles = (tag, element.get("name"), element.get("title"), element.findtext("{*}title"))
    own = next(filter(None, (role_of(title.strip()) for title in titles if title)), "other")
    role = inherited if own == "other" or inherited in ("family", "allergies") else own
    for name, value in element.attrib.items():
        attribute_role = role_of(CAMEL_CASE.sub(" ", str(name)))
        if attribute_role == "demographics" or (attribute_role == "codes" and role in ("codes", "problems")):
            yield Section(attribute_role, str(value), str(name))
    is_prose = any(text and text.strip() for text in (element.text, *(child.tail for child in element)))
    if is_prose and role == "demographics":
        yield Section(role, _prose(element), tag)
    elif is_prose and tag != "title":
        yield from split_sections(_prose(element), role)
    else:
        for child in element.iterchildren("*"):
            yield from _sections(child, role)


def _prose(element: etree._Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        gap = BREAKS.get(_name(child).lower(), "")
        inside = _prose(child)
        pieces += [gap, inside, gap if inside else "", child.tail or ""]
    return "".join(pieces)


def _name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]
