"""Semantic classes. NLM's XML has none, so they are derived from tree numbers and pharmacological actions."""

from collections.abc import Iterable, Mapping
from functools import cache

from msgspec.structs import replace

from medtext.concept import Concept, Kind
from medtext.datafiles import lines, table, word_set

# Which kind wins when a concept sits in several branches.
PRECEDENCE = (
    *(Kind.SYMPTOM, Kind.DISEASE, Kind.DRUG, Kind.DEVICE, Kind.PROCEDURE, Kind.TEST, Kind.FOOD, Kind.SUBSTANCE),
    *(Kind.ORGANISM, Kind.ANATOMY, Kind.POPULATION, Kind.BEHAVIOUR, Kind.PHYSIOLOGY, Kind.PLACE, Kind.OTHER),
)


class KindAssigner:
    """Completes MeSH records with their kind, and new drugs with the class that their name declares."""

    def __init__(self, descriptors: Mapping[str, Concept]) -> None:
        self._descriptors = descriptors
        ids = {concept.name: concept.id for concept in descriptors.values()}
        classes = table("drug_classes.tsv")
        self._class_stems = {
            stem: ids[name] for name, *stems in classes if name in ids for stem in "".join(stems).split()
        }
        self._stems = (*word_set("drug_stems.txt"), *self._class_stems)
        self._medicines = {row[0].lower() for row in (*classes, *table("brands.tsv"))}
        self._exceptions = {n: Kind(kind) for kind, names in table("kind_exceptions.tsv") for n in names.split("|")}
        vague = set(lines("vague_actions.txt"))
        self._medical_actions = {
            one.id for one in descriptors.values() if _kind_of_trees(one.trees) is Kind.DRUG and one.name not in vague
        }

    def complete(self, concept: Concept) -> Concept:
        kind = self._exceptions.get(concept.name) or self._kind(concept)
        actions = concept.actions
        if kind is Kind.DRUG:
            named = [one for stem, one in self._class_stems.items() if _generic_name(concept).endswith(stem)]
            actions = tuple(dict.fromkeys((*actions, *named)))
        return replace(concept, kind=kind, actions=actions)

    def _kind(self, concept: Concept) -> Kind:
        if concept.name.endswith((" protocol", " regimen")):
            return Kind.PROCEDURE
        parents = [self._descriptors[one] for one in concept.mapped_to if one in self._descriptors]
        kind = _kind_of_trees(tree for one in (concept, *parents) for tree in one.trees)
        if kind is Kind.SYMPTOM and _is_named_disease(concept):
            return Kind.DISEASE
        if kind in (Kind.SUBSTANCE, Kind.FOOD, Kind.OTHER) and self._is_medicine(concept, kind):
            return Kind.DRUG
        return kind

    def _is_medicine(self, concept: Concept, kind: Kind) -> bool:
        return (
            not self._medical_actions.isdisjoint(concept.actions)
            or not self._medicines.isdisjoint(map(str.lower, concept.terms))
            or (kind is Kind.SUBSTANCE and _generic_name(concept).endswith(self._stems))
        )


def _is_named_disease(concept: Concept) -> bool:
    """MeSH files many diseases under their main sign as well."""
    systems = {tree[:3] for tree in concept.trees} - {"C23", "F01"}
    return not concept.trees or len(systems) > 2 or concept.name.endswith(("Syndrome", "Disease"))


def _generic_name(concept: Concept) -> str:
    """The name without its salt. New drugs wait years for an action, but their names end in the WHO's stems."""
    first, *rest = concept.name.lower().split()
    return first if first.isalpha() and len(rest) < 2 and "protein" not in rest else ""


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
