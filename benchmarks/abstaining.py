"""Knowing when not to answer, with `indexed` as the library: `python -m benchmarks.abstaining`.

The Clinical Inquiries should be answered. GARD's requests should be declined when no record names their disease.
The rules were written on every second question of each set; the other half is the one to quote.
"""

from collections.abc import Sequence

from benchmarks.bm25 import BM25
from benchmarks.data import rows
from benchmarks.inquiries import ask, inside, library_site, parser, topics
from evidence.answer import Status
from evidence.pipeline import Options
from medtext.errors import CurbsideError
from medtext.words import WORD, base_form
from retrieval.citation import Citation


def spaced(text: str) -> str:
    return f" {' '.join(map(base_form, WORD.findall(text)))} "


def absent_requests(citations: Sequence[Citation]) -> list[str]:
    """Those whose marked diseases, and the short names given for them, are in no title, abstract or heading."""
    library = "|".join(spaced(" ".join([one.text, *(heading.name for heading in one.headings)])) for one in citations)
    absent = []
    for request in rows("questions/gard_requests.jsonl"):
        names = [name for start, end in request["focus"] for name in request["text"][start:end].split("(")]
        if names and not any(spaced(name) in library for name in names):
            absent.append(request["text"])
    return absent


def are_answered(texts: Sequence[str]) -> list[bool]:
    def is_answered(text: str) -> bool:
        try:
            return ask(text, Options(source="library")).status is Status.ANSWERED
        except CurbsideError:
            return False

    return list(map(is_answered, texts))


def main() -> None:
    site = library_site(parser(__doc__).parse_args().homes, "indexed")
    baseline = BM25("indexed")
    inquiries, absent = list(topics().values()), absent_requests(baseline.citations)
    outcomes = {
        "Curbside": inside(site, are_answered, [*inquiries, *absent]),
        "BM25, any hit": [bool(baseline.search(text, 1)) for text in (*inquiries, *absent)],
    }
    print(f"{len(inquiries)} inquiries, {len(absent)} requests on absent diseases\n{'':34}answered  declined")
    for name, answered in outcomes.items():
        for half, part in (("held-back half", slice(1, None, 2)), ("all", slice(None))):
            good, bad = answered[: len(inquiries)][part], answered[len(inquiries) :][part]
            print(f"{name:<16}{half:<18}{sum(good) / len(good):8.3f}{1 - sum(bad) / len(bad):10.3f}")


if __name__ == "__main__":
    main()
