"""NLM's ClinicalQuestions: whole documents one after another, or the `ROW`s of Jindal's Appendix A."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache

from lxml import etree

from cds.curation.exchange.rows import CODE_NAMES, ID_NAMES, TEXT_NAMES, Row, plain_name, row_of
from medtext.errors import CurbsideError

RECORDS = ("clinical_question", "row")
FIELDS = {*TEXT_NAMES, *CODE_NAMES, *ID_NAMES}
PROLOGUE = re.compile(r"<\?xml[^<>]{0,200}>|<!DOCTYPE[^<>\[]{0,400}>")
# The row form leaves the ampersands of its addresses bare, and has "What's#39;s" for "What's".
BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});)")
MANGLED_APOSTROPHE = re.compile(r"'s?#39;")


def read_xml(text: str) -> Iterator[Row]:
    body = BARE_AMPERSAND.sub("&amp;", PROLOGUE.sub(lambda found: "\n" * found[0].count("\n"), text))
    try:
        root = etree.fromstring(f"<file>{body}</file>", etree.XMLParser(resolve_entities=False, remove_comments=True))
    except etree.XMLSyntaxError as error:
        raise CurbsideError(f"Line {error.lineno}: the XML is damaged or cut off here.") from error
    for record in root.iter("{*}*"):
        if _name(record) in RECORDS and not any(_name(above) in RECORDS for above in record.iterancestors()):
            fields: dict[str, str] = {}
            for element in record.iterdescendants("{*}*"):
                is_wanted = (name := _name(element)) in FIELDS and name not in fields
                if is_wanted and (words := " ".join("".join(map(str, element.itertext())).split())):
                    fields[name] = html.unescape(MANGLED_APOSTROPHE.sub("'", words))
            yield row_of(record.sourceline or 0, fields)  # type: ignore[arg-type]  # its stubs mistype the line


def _name(element: etree._Element) -> str:
    return _plain_tag(element.tag)


@lru_cache(maxsize=200)
def _plain_tag(tag: str) -> str:
    return plain_name(tag.rpartition("}")[2])
