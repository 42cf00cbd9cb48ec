"""Checks a typed text, and makes it readable without moving any character."""

import html
import re

from medtext.errors import CurbsideError
from medtext.message import Message

MAX_LENGTH = 4000

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
TAG = re.compile(
    r"</?(?:a|b|i|u|p|br|em|strong|span|div|script|style|img|svg|iframe|h[1-6]|ul|ol|li|sub|sup|font|table|t[rdh])"
    r"(?:\s[^<>]{0,200})?/?>",
    re.IGNORECASE,
)
ENTITY = re.compile(r"&(?:[a-z]{2,6}|#\d{2,5});")
INVISIBLE = re.compile(
    "[\x01-\x09\x0b-\x1f\x7f-\xa0\xad\u2000-\u200f\u2028-\u202f\u2060-\u206f\ufeff\ufffd\\[\\]{}*_|]"
)
PLAIN_MARKS = str.maketrans("’‘`´“”‐‑–？", "''''\"\"---?")
PMID_LABEL = r"(?:\bpmids?|\bpubmed(?: ids?)?)[\s:#=]{0,4}|pubmed\.ncbi\.nlm\.nih\.gov/|ncbi\.nlm\.nih\.gov/pubmed/"
LABELLED_PMIDS = re.compile(rf"(?:{PMID_LABEL})(\d{{1,9}}\b(?:(?:\s?[,;]\s?| and | )\d{{5,9}}\b)*)", re.IGNORECASE)
ONLY_PMIDS = re.compile(r"[1-9]\d{3,7}(?:[\s,;]+[1-9]\d{4,7})*[.?]?", re.ASCII)
MAX_PMIDS = 20


class BadQuestion(CurbsideError):
    """A text that cannot be taken as a question."""


def checked(text: str) -> str:
    """The text with a stand-in for each character that no database or JSON file can hold."""
    if len(text) > MAX_LENGTH:
        raise BadQuestion(str(Message("The question is longer than 4,000 characters. Please shorten it.")))
    text = UNSTORABLE.sub("\ufffd", text)
    if not readable(text).strip():
        raise BadQuestion(str(Message("The question is empty. Please type a clinical question.")))
    return text


def readable(text: str) -> str:
    """Markup and invisible characters become spaces, and typographic marks plain ones."""
    text = TAG.sub(lambda tag: " " * len(tag[0]), text)
    text = ENTITY.sub(lambda entity: html.unescape(entity[0]).ljust(len(entity[0])), text)
    return INVISIBLE.sub(" ", text).translate(PLAIN_MARKS)


def find_pmids(text: str) -> tuple[str, ...]:
    """Numbers labelled as PMIDs, or a text of nothing else. A bare number in a story may be a record number."""
    text = text.strip()
    listed = text if ONLY_PMIDS.fullmatch(text) else " ".join(LABELLED_PMIDS.findall(text))
    pmids = tuple(dict.fromkeys(str(int(number)) for number in re.findall(r"\d+", listed)))
    if len(pmids) > MAX_PMIDS:
        raise BadQuestion(str(Message("The question lists more than 20 PMIDs. Please ask for fewer at a time.")))
    return pmids
