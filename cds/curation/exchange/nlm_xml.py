"""NLM's ClinicalQuestions: whole documents one after another, or the `ROW`s of Jindal's Appendix A."""

import html
import re
from collections.abc import Iterator

from lxml import etree

from cds.curation.exchange.rows import Row, plain_name, row_of
from medtext.errors import CurbsideError

RECORDS = ("clinical_question", "row")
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
                if words := " ".join("".join(map(str, element.itertext())).split()):
                    fields.setdefault(_name(element), html.unescape(MANGLED_APOSTROPHE.sub("'", words)))
            yield row_of(record.sourceline or 0, fields)  # type: ignore[arg-type]  # its stubs mistype the line


def _name(element: etree._Element) -> str:
    return plain_name(etree.QName(element).localname)
