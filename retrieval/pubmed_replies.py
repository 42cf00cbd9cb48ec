"""What the E-utilities send back, including the failures that arrive with status 200."""

import re

from lxml import etree
from msgspec import Struct

from medtext.errors import CurbsideError
from retrieval.citation import Citation, is_pmid

PASSING_TROUBLE = re.compile(
    r"backend|temporar|time[d ]*out|unavailable|try again|rate limit|forwarding|proxy_stream|failed to connect", re.I
)
ERROR = re.compile(rb"<ERROR>(.*?)(?:</ERROR>|\Z)", re.DOTALL)
NO_VALID_PMID = b"<ERROR>ID list is empty"
KEY_REFUSED = re.compile(rb"API key (?:invalid|not well)", re.I)
QUOTED_WORD = re.compile(r'"?(\w+)"?\s?(?:\[(?:tiab|title/abstract|tw|text word|all|all fields)\])?', re.I)


class SearchResult(Struct, frozen=True):
    count: int
    pmids: tuple[str, ...] = ()
    not_found: tuple[str, ...] = ()  # terms and field tags that PubMed dropped: `count` is for the rest of the query
    loosened: tuple[str, ...] = ()  # quoted phrases that it did not know, and searched word by word


class Fault(Exception):
    """One failed attempt. `reason` is our own wording; `detail` is PubMed's, and may repeat the query or the key."""

    def __init__(self, reason: str, *, detail: str = "", tries: int | None = None, wait: float = 0) -> None:
        super().__init__(reason)
        self.reason = reason
        self.detail = detail
        self.tries = tries  # how often this fault is worth meeting; None for as long as patience lasts
        self.wait = wait


def check_status(status: int, body: bytes, retry_after: str) -> None:
    said = body[:300] if body.lstrip().startswith(b"{") else b""
    if status == 429 or b"rate limit" in said:
        raise Fault("too many requests", wait=max(1, float(retry_after)) if retry_after.isdecimal() else 1)
    if KEY_REFUSED.search(said):
        raise Fault("NCBI_API_KEY was not accepted", tries=1)
    if 300 <= status < 400:  # following it would hand the key and the query to whoever it names
        raise Fault(f"a redirect ({status}): NCBI blocks this address, or CURBSIDE_EUTILS_URL is wrong", tries=1)
    # EFetch also sends its own back end's failures as a 400, which the body tells apart.
    if status != 200 and not (status == 400 and ERROR.search(body)):
        # A valid request gets an occasional 400.
        raise Fault(f"HTTP status {status}", tries=None if status >= 500 or status == 408 else 1 + (status == 400))


def read_search(body: bytes) -> SearchResult:
    _refuse_errors(body)
    try:
        root = etree.fromstring(body, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError:
        raise Fault("a reply that is cut short or is not XML") from None
    count = root.findtext("Count", "")
    pmids = _texts(root, "IdList/Id")
    if root.tag != "eSearchResult" or not (count == "0" or is_pmid(count)) or not all(map(is_pmid, pmids)):
        raise Fault("a reply that is not a search result")
    # An unknown word in quotes is only warned of, as a phrase would be; but it has no parts to search for instead.
    quoted = {phrase: QUOTED_WORD.fullmatch(phrase) for phrase in _texts(root, "WarningList/QuotedPhraseNotFound")}
    return SearchResult(
        count=int(count),
        pmids=pmids,
        not_found=(*_texts(root, "ErrorList/*"), *(word[1] for word in quoted.values() if word)),
        loosened=tuple(phrase for phrase, word in quoted.items() if not word),
    )


def read_records(body: bytes) -> list[Citation]:
    from retrieval.readers.pubmed_xml import parse_records

    if NO_VALID_PMID in body:
        return []
    _refuse_errors(body)
    try:
        return parse_records(body)
    except CurbsideError:
        raise Fault("a reply that is cut short or holds no records") from None


def _refuse_errors(body: bytes) -> None:
    """Found without parsing, since PubMed may put a whole HTML page inside one."""
    if said := "; ".join(filter(None, (error.decode(errors="replace").strip() for error in ERROR.findall(body)))):
        raise Fault("an error in the reply", detail=said, tries=None if PASSING_TROUBLE.search(said) else 2)


def _texts(root: etree._Element, path: str) -> tuple[str, ...]:
    return tuple(text for found in root.iterfind(path) if (text := (found.text or "").strip()))
