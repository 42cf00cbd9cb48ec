"""Semantic classes. NLM's XML has none, so they are derived from tree numbers and pharmacological actions."""

from collections.abc import Iterable, Mapping
from functools import cache

from medtext.concept import Concept, Kind
from medtext.datafiles import table, word_set

# Which kind wins when a concept sits in several branches.
PRECEDENCE = (
    *(Kind.SYMPTOM, Kind.DISEASE, Kind.DRUG, Kind.DEVICE, Kind.PROCEDURE, Kind.TEST, Kind.FOOD, Kind.SUBSTANCE),
    *(Kind.ORGANISM, Kind.ANATOMY, Kind.POPULATION, Kind.BEHAVIOUR, Kind.PHYSIOLOGY, Kind.PLACE, Kind.OTHER),
)


def kind_of(concept: Concept, descriptors: Mapping[str, Concept]) -> Kind:
    if listed := _exceptions().get(concept.id):
        return listed
    if concept.trees:
        kind = _kind_of_trees(concept.trees)
    else:
        parents = [descriptors[parent] for parent in concept.mapped_to if parent in descriptors]
        kind = _kind_of_record(concept, parents)
    if kind in (Kind.SUBSTANCE, Kind.FOOD):
        actions = [descriptors[action] for action in concept.actions if action in descriptors]
        if any(_kind_of_trees(action.trees) is Kind.DRUG for action in actions) or _has_generic_name(concept):
            return Kind.DRUG
    return kind


def _kind_of_record(record: Concept, parents: list[Concept]) -> Kind:
    kind = _kind_of_trees(tree for parent in parents for tree in parent.trees)
    if record.name.endswith((" protocol", " regimen")):
        return Kind.PROCEDURE
    return Kind.DISEASE if kind is Kind.SYMPTOM else kind


def _has_generic_name(concept: Concept) -> bool:
    """New drugs wait years for an action, but their names end in the WHO's stems."""
    first, *rest = concept.name.lower().split()
    return len(rest) < 2 and first.isalpha() and first.endswith(_drug_stems()) and "protein" not in rest


def _kind_of_trees(trees: Iterable[str]) -> Kind:
    return min(map(_kind_of_tree, trees), key=PRECEDENCE.index, default=Kind.OTHER)


@cache
def _kind_of_tree(tree: str) -> Kind:
    if tree in _branches() or len(tree) == 1:
        return _branches().get(tree, Kind.OTHER)
    return _kind_of_tree(tree.rpartition(".")[0] or tree[0])


@cache
def _branches() -> dict[str, Kind]:
    return {branch: Kind(kind) for kind, branches in table("kinds.tsv") for branch in branches.split()}


@cache
def _exceptions() -> dict[str, Kind]:
    return {concept_id: Kind(kind) for concept_id, _name, kind in table("kind_exceptions.tsv")}


@cache
def _drug_stems() -> tuple[str, ...]:
    return tuple(word_set("drug_stems.txt"))
