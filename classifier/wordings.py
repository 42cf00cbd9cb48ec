"""What studies call a thing that MeSH lacks under the asker's words: "broken rib", "bed alarm"."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from msgspec.structs import replace

from classifier.question import Frame, Term
from classifier.words import FOLDER
from medtext.concept import DISORDERS, Kind
from medtext.datafiles import table
from medtext.vocabulary import Vocabulary
from medtext.words import WORD, base_form

MOST_WORDINGS = 9  # each lengthens the query
AGENTS = (Kind.DEVICE, Kind.FOOD, Kind.PROCEDURE, Kind.TEST)
FITTING_KINDS = {"problem": DISORDERS, "outcome": DISORDERS, "intervention": AGENTS, "comparison": AGENTS}


def other_wordings(text: str) -> list[str]:
    wordings = map(" ".join, product(*_choices(WORD.findall(text))))
    return list(islice(wordings, 1, MOST_WORDINGS + 1))


def with_concepts_found(frame: Frame, vocabulary: Vocabulary) -> Frame:
    """A "broken rib" is MeSH's "rib fracture". The term keeps the asker's words."""
    slots = {
        slot: tuple(_with_its_concept(term, kinds, vocabulary) for term in getattr(frame, slot))
        for slot, kinds in FITTING_KINDS.items()
    }
    return replace(frame, **slots)


def _with_its_concept(term: Term, kinds: tuple[Kind, ...], vocabulary: Vocabulary) -> Term:
    """A lone word is left alone: the "cryotherapy" that may stand for "icing" is not all that MeSH means by it."""
    if term.concept_id or " " not in term.text:
        return term
    for wording in other_wordings(term.text):
        first, _, rest = wording.partition(" ")
        concept = vocabulary.lookup(wording) or vocabulary.lookup(f"{rest} {first}")
        if rest and concept and concept.kind in kinds:
            return Term(term.text, concept.id, concept.name, concept.kind)
    return term


def _choices(words: list[str]) -> Iterator[tuple[str, ...]]:
    """For each word, or the longest listed phrase that it opens, that as typed and then what may stand for it."""
    while words:
        keys = (tuple(map(base_form, words[:length])) for length in range(len(words), 0, -1))
        key = next((key for key in keys if key in _table()), ())
        length = len(key) or 1
        yield " ".join(words[:length]), *_table().get(key, ())
        words = words[length:]


@cache
def _table() -> dict[tuple[str, ...], list[str]]:
    rows = table(FOLDER / "other_wordings.tsv")
    return {
        tuple(map(base_form, typed.split())): [one for one in written.split("|") if one != typed]
        for forms, written in rows
        for typed in forms.split("|")
    }
