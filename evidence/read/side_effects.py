"""The harms that a sentence lays to one treatment. Only a few plain wordings count: any other gives nothing."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from evidence.read.cues import Cues, plain
from evidence.read.lines import MAX_STATEMENT
from evidence.read.lists import items_after, items_before, marked, masked
from evidence.read.places import Place, any_begins_in

CUES = Cues("side_effects")
MOST_WORDS = 5


class Named(NamedTuple):
    """Where a sentence names things."""

    ours: Sequence[Place]
    others: Sequence[Place]  # other treatments
    ailments: Sequence[Place]


def stated_side_effects(sentence: str, named: Named, *, is_implied: bool, is_of_harms: bool) -> list[Place]:
    """With `is_implied`, the study gave nothing else, so a clause that names no treatment is of this one."""
    if len(sentence) > MAX_STATEMENT:
        return []
    text = marked(masked(CUES.exactly("headed").sub(_unbracketed, plain(sentence))), named.ours)
    cuts = [0, *(cut.end() for cut in CUES.exactly("clause_ends").finditer(text)), len(text)]
    found: list[Place] = []
    for start, end in pairwise(cuts):
        clause = " " * start + text[start:end].rstrip(";")
        if not CUES.has("no_commoner", clause) and _is_ours(clause, named, is_implied and not named.others):
            found += (harm for listed in _lists(clause, is_of_harms) for harm in _harms(listed, clause, named))
    return sorted(set(found))


def _unbracketed(headed: re.Match[str]) -> str:
    """Only the harms, where they stood."""
    return f"{headed['harms']} ".rjust(len(headed[0]))


def may_list_harms(text: str) -> bool:
    """A quick look, since few of a question's hundreds of sentences do."""
    return CUES.exactly("hint").search(text) is not None


def induced(title: str, named: Named) -> list[Place]:
    """The ailment in "clozapine-induced agranulocytosis"."""
    starts = {cue.end() for cue in CUES["it_induces"].finditer(marked(plain(title), named.ours))}
    return [place for place in named.ailments if place[0] in starts]


def _is_ours(clause: str, named: Named, is_implied: bool) -> bool:
    """Any other treatment that it names is only what this one is compared with."""
    than = CUES["than"].search(clause)
    subject = clause[: than.start() if than else None]
    if any(start < len(subject) and subject[start].isalnum() for start, _ in named.others):
        return False
    return "§" in subject or (is_implied and "§" not in clause and not CUES.has("control", subject))


def _lists(clause: str, is_of_harms: bool) -> Iterator[list[Place]]:
    for cue in _cues(clause, "before_list", "it_causes"):
        if not CUES.has("denied", clause[: cue.end()]) and not CUES["denied"].match(clause, cue.end()):
            yield items_after(clause, cue.end())
    for cue in _cues(clause, "raised_with_it"):
        if not CUES.has("denied", clause[: cue.start()]):
            yield items_after(clause[: cue.end("harms")], cue.start("harms"))
    for cue in _cues(clause, "after_list", "commoner_with_it", *["befell"] * is_of_harms):
        if not CUES.has("denied", clause[: cue.end()]):
            yield items_before(clause, cue.start())


def _cues(clause: str, *names: str) -> Iterator[re.Match[str]]:
    return (cue for name in names for cue in CUES[name].finditer(clause))


def _harms(listed: list[Place], clause: str, named: Named) -> list[Place]:
    """MeSH lacks many harms, such as "abnormal dreams": they count in a list that is mostly of known ones."""
    items = [(grade.end(), end) for start, end in listed if (grade := CUES.exactly("grade").match(clause, start, end))]
    items = [
        (start, end)
        for start, end in items
        if 0 < len(clause[start:end].split()) <= MOST_WORDS and not CUES.has("no_harm", clause[start:end])
    ]
    if any(CUES.has("endpoint", clause[slice(*item)]) for item in items) and "placebo" not in clause:
        return []
    known = [item for item in items if any_begins_in(named.ailments, item) or CUES.has("ailment", clause[slice(*item)])]
    return items if 2 * len(known) > len(items) else known
