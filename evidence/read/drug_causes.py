"""Which chemicals a whole record blames for which diseases: a linear model of each pair."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from evidence.read.linear import LinearModel, with_pairs
from evidence.read.lines import MAX_STATEMENT, Line
from evidence.read.predications import AILMENTS, CHEMICALS
from evidence.reading import Predication, Role
from medtext.concept import Mention
from medtext.vocabulary import Vocabulary

LIKELY = 0.28
_MOST_LINES, _MOST_MEETINGS = 40, 100


class Pair(NamedTuple):
    chemical: str
    disease: str
    sentence: int
    features: list[str]


def with_drug_causes(
    lines: Sequence[Line], stated: Sequence[Predication], vocabulary: Vocabulary, model: LinearModel
) -> tuple[Predication, ...]:
    """Adds what the model infers, as not sure, where no sentence says so outright."""
    known = {(claim.subject, claim.object) for claim in stated if claim.predicate == "CAUSES"}
    inferred = [
        Predication(pair.chemical, "CAUSES", pair.disease, pair.sentence, sure=False)
        for pair in candidate_pairs(lines, stated, vocabulary)
        if (pair.chemical, pair.disease) not in known and model.probabilities(pair.features)["causes"] >= LIKELY
    ]
    return (*stated, *inferred)


def candidate_pairs(lines: Sequence[Line], stated: Sequence[Predication], vocabulary: Vocabulary) -> Iterator[Pair]:
    """Pairs that share a sentence, and the record's main chemicals with every disease."""
    chemicals = Counter(mention.id for line in lines for mention in line.mentions if mention.kind in CHEMICALS)
    uses: dict[str, list[tuple[int, Mention]]] = {}
    for place, line in enumerate(lines[:_MOST_LINES] if chemicals else ()):
        for mention in line.mentions:
            if mention.kind in AILMENTS and line.role is not Role.OTHER and len(line.text) <= MAX_STATEMENT:
                uses.setdefault(mention.id, []).append((place, mention))
    if not uses:
        return
    meetings: dict[tuple[str, str], list[tuple[int, Mention, Mention]]] = {}
    for place, chemical, disease in islice(_meetings(lines[:_MOST_LINES]), _MOST_MEETINGS):
        meetings.setdefault((chemical.id, disease.id), []).append((place, chemical, disease))
    titled = {mention.id for mention in lines[0].mentions}
    main = [id for id, _ in chemicals.most_common(2) if id in titled] or [chemicals.most_common(1)[0][0]]
    meetings |= {(id, disease): meetings.get((id, disease), []) for id in main for disease in islice(uses, 20)}
    general = {broader for id in (*islice(uses, 40), *islice(chemicals, 40)) for broader in vocabulary.broader(id)}
    genre = [f"title {word}" for word in lines[0].shapes[:40]]
    for (chemical_id, disease_id), met in meetings.items():
        features = [
            f"meetings={min(len({place for place, _, _ in met}), 4)}",
            f"chemical uses={min(chemicals[chemical_id] // 2, 4)}",
            f"disease uses={min(len(uses[disease_id]), 4)}",
            f"main={chemical_id in main} of {min(len(chemicals), 4)}",
            f"main={chemical_id in main} met={bool(met)} titled={disease_id in titled}",
            f"titled={chemical_id in titled} {disease_id in titled}",
            f"general={chemical_id in general} {disease_id in general}",
            f"diseases={min(len(uses) // 2, 4)}",
            *(f"disease in {lines[place].role}" for place, _ in uses[disease_id]),
            *(
                f"{claim.predicate} {claim.subject == chemical_id} {claim.object == disease_id} {claim.negated}"
                for claim in stated[:_MOST_MEETINGS]
                if claim.subject == chemical_id or claim.object == disease_id
            ),
        ]
        features = [f"{feature} {copy}" for feature in features for copy in range(2)]
        features += [f"chemical={chemical_id}", f"disease={disease_id}", f"{chemical_id} {disease_id}", *genre]
        for place, disease in uses[disease_id][:3]:
            features += _around(lines[place], disease, "disease")
        for place, chemical, disease in met[:3]:
            features += _wording(lines[place], chemical, disease)
        yield Pair(chemical_id, disease_id, (met or uses[disease_id])[-1][0], features)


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
    features = [f"{order} apart={min(len(between) // 3, 6)}", f"role={line.role}"]
    if len(between) < 12:
        features += with_pairs(["^", *between, "$"], f"{order} ")
    return [*features, *_around(line, chemical, "chemical")]


def _around(line: Line, mention: Mention, name: str) -> list[str]:
    at = line.positions(mention)
    before, after = line.shapes[max(at.start - 4, 0) : at.start], line.shapes[at.stop : at.stop + 3]
    return [
        *with_pairs(before, f"before {name} "),
        *with_pairs(after, f"after {name} "),
        f"{name} denied={mention.negated}",
    ]
