"""Which chemicals a whole record blames for which diseases: a model of each pair that share a sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from evidence.read.linear import LinearModel, with_pairs
from evidence.read.lines import MAX_STATEMENT, Line
from evidence.read.predications import AILMENTS, CHEMICALS, CUES
from evidence.reading import Predication, Role
from medtext.concept import Mention

LIKELY = 0.3
_MOST_MEETINGS = 150


class Pair(NamedTuple):
    chemical: str
    disease: str
    sentence: int
    features: list[str]


def with_drug_causes(
    lines: Sequence[Line], stated: Sequence[Predication], model: LinearModel
) -> tuple[Predication, ...]:
    """Adds what the model infers, as not sure, where no sentence says so outright."""
    known = {(claim.subject, claim.object) for claim in stated if claim.predicate == "CAUSES"}
    inferred = [
        Predication(pair.chemical, "CAUSES", pair.disease, pair.sentence, sure=False)
        for pair in candidate_pairs(lines, stated)
        if (pair.chemical, pair.disease) not in known and model.probabilities(pair.features)["causes"] >= LIKELY
    ]
    return (*stated, *inferred)


def candidate_pairs(lines: Sequence[Line], stated: Sequence[Predication]) -> Iterator[Pair]:
    meetings: dict[tuple[str, str], list[tuple[int, Mention, Mention]]] = {}
    for place, chemical, disease in islice(_meetings(lines), _MOST_MEETINGS):
        meetings.setdefault((chemical.id, disease.id), []).append((place, chemical, disease))
    if not meetings:
        return
    uses = Counter(mention.id for line in lines for mention in line.mentions)
    chemicals = Counter(mention.id for line in lines for mention in line.mentions if mention.kind in CHEMICALS)
    titled = {mention.id for mention in lines[0].mentions}
    for (chemical_id, disease_id), met in meetings.items():
        causal = [place for place, _, _ in met if CUES.has("causal", lines[place].plain)]
        if not causal:
            continue
        features = [
            f"meetings={min(len({place for place, _, _ in met}), 4)}",
            f"chemical uses={min(uses[chemical_id] // 2, 4)}",
            f"disease uses={min(uses[disease_id], 4)}",
            f"main chemical={uses[chemical_id] == max(chemicals.values())} of {min(len(chemicals), 4)}",
            f"titled={chemical_id in titled} {disease_id in titled}",
        ]
        for claim in stated:
            if claim.subject == chemical_id or claim.object == disease_id:
                features.append(
                    f"{claim.predicate} {claim.subject == chemical_id} {claim.object == disease_id} {claim.negated}"
                )
        features = [f"{feature} {copy}" for feature in features for copy in range(3)]
        features += [
            f"chemical={chemical_id}",
            f"disease={disease_id}",
            *(f"title {word}" for word in lines[0].words[:40]),
        ]
        for place, chemical, disease in met[:4]:
            features += _wording(lines[place], chemical, disease)
        yield Pair(chemical_id, disease_id, causal[-1], features)


def _meetings(lines: Sequence[Line]) -> Iterator[tuple[int, Mention, Mention]]:
    for place, line in enumerate(lines):
        if line.role is not Role.OTHER and len(line.text) <= MAX_STATEMENT:
            diseases = [mention for mention in line.mentions if mention.kind in AILMENTS]
            yield from ((place, m, disease) for m in line.mentions if m.kind in CHEMICALS for disease in diseases)


def _wording(line: Line, chemical: Mention, disease: Mention) -> list[str]:
    words = line.shapes.copy()
    for mention in line.mentions:
        if mention.kind in CHEMICALS | AILMENTS:
            for at in line.positions(mention):
                words[at] = "CHEMICAL" if mention.kind in CHEMICALS else "DISEASE"
    ours, theirs = line.positions(chemical), line.positions(disease)
    order = "then" if ours.start < theirs.start else "after"
    between = words[min(ours.stop, theirs.stop) : max(ours.start, theirs.start)]
    features = [f"{order} apart={min(len(between) // 3, 6)}", f"role={line.role}", f"negated={disease.negated}"]
    if len(between) < 12:
        features += with_pairs(["^", *between, "$"], f"{order} ")
    for name, at in (("chemical", ours), ("disease", theirs)):
        features += with_pairs(words[max(at.start - 3, 0) : at.start], f"before {name} ")
        features += with_pairs(words[at.stop : at.stop + 2], f"after {name} ")
    return features
