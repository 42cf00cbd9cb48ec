"""What must be said beside a true quotation, so that it does no harm to this patient."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from urllib.parse import urlencode

from classifier.question import Exclusion, ExclusionReason, Group, Question, Term
from evidence.answer import Drug, Notice
from evidence.compose.cues import mixed_classes
from evidence.compose.sources import Source, Statement, falls_under
from evidence.policy import DrugWarning, Policy
from medtext.concept import Kind, Mention
from medtext.message import Message
from medtext.vocabulary import Vocabulary
from retrieval.citation import Standing
from retrieval.publication_types import PREPRINT

LABEL_SEARCH = "https://dailymed.nlm.nih.gov/dailymed/search.cfm?"
GROUP_CONCEPTS = {
    Group.PREGNANCY: "pregnancy",
    Group.BREASTFEEDING: "breast feeding",
    Group.INFANT: "infant",
    Group.CHILD: "child",
    Group.ADOLESCENT: "adolescent",
}
NOT_COVERED = {
    Group.PREGNANCY: Message("This study does not say that it covered pregnancy."),
    Group.BREASTFEEDING: Message("This study does not say that it covered breastfeeding."),
    Group.INFANT: Message("This study does not say that it covered infants."),
    Group.CHILD: Message("This study does not say that it covered children."),
    Group.ADOLESCENT: Message("This study does not say that it covered adolescents."),
    Group.OLDER: Message("This study does not say that it covered older people."),
    Group.KIDNEY: Message("This study does not say that it covered kidney failure."),
    Group.LIVER: Message("This study does not say that it covered liver failure."),
}
YOUNG = frozenset({Group.INFANT, Group.CHILD, Group.ADOLESCENT})


@lru_cache(maxsize=2)
def _resolved(
    warnings: tuple[DrugWarning, ...], vocabulary: Vocabulary
) -> dict[str, list[tuple[DrugWarning, frozenset[str]]]]:
    """Each warning under its drug's id, with the ids of the conditions that it is limited to."""
    by_drug: dict[str, list[tuple[DrugWarning, frozenset[str]]]] = {}
    for warning in warnings:
        if drug := vocabulary.lookup(warning.drug):
            conditions = frozenset(found.id for found in map(vocabulary.lookup, warning.only_for) if found)
            by_drug.setdefault(drug.id, []).append((warning, conditions))
    return by_drug


class Cautions:
    """Exclusions, drug warnings and special populations, for one text."""

    def __init__(self, question: Question, policy: Policy, vocabulary: Vocabulary) -> None:
        self.question, self.vocabulary = question, vocabulary
        self.groups = tuple(dict.fromkeys(qualifier.group for qualifier in question.patient.qualifiers))
        self._warnings = _resolved(policy.drug_warnings, vocabulary)
        self._excluded = [(exclusion, self._family(exclusion)) for exclusion in question.patient.exclusions]

    def _family(self, exclusion: Exclusion) -> set[str | None]:
        concept_id = exclusion.term.concept_id
        if concept_id is None or exclusion.reason is ExclusionReason.UNWANTED:
            return {concept_id}
        nearest = self.vocabulary.drug_classes(concept_id)[:1]
        return {concept_id, *(found.id for found in nearest if found.name not in mixed_classes())}

    @cached_property
    def _situation(self) -> frozenset[str]:
        """The patient's conditions and groups, and all that they fall under."""
        groups = (self.vocabulary.lookup(GROUP_CONCEPTS[group]) for group in self.groups if group in GROUP_CONCEPTS)
        ids = {mention.id for mention in self.question.concepts if not mention.negated}
        ids.update(found.id for found in groups if found)
        return frozenset(ids).union(*map(self.vocabulary.broader, ids))

    def exclusion_of(self, concept_id: str) -> Exclusion | None:
        """The exclusion that covers a drug, or one of the drugs that a combination is made of."""
        return next((one for one, family in self._excluded if falls_under(concept_id, family, self.vocabulary)), None)

    def warnings_on(self, concept_id: str) -> list[DrugWarning]:
        drugs = sorted({concept_id, *self.vocabulary.broader(concept_id)} & self._warnings.keys())
        by_text = {  # a drug can be in two classes that bear one warning
            warning.text: warning
            for drug in drugs
            for warning, conditions in self._warnings[drug]
            if not warning.only_for or not conditions.isdisjoint(self._situation)
        }
        return list(by_text.values())

    def bars(self, concept_id: str) -> bool:
        """Whether a drug may not lead: it is excluded, withdrawn, or warned against for just this use or patient."""
        warned = any(one.withdrawn or (one.only_for and not one.still_advised) for one in self.warnings_on(concept_id))
        return warned or self.exclusion_of(concept_id) is not None

    def on_drug(self, concept_id: str, name: str) -> tuple[Notice, ...]:
        notices = [_warning_notice(warning) for warning in self.warnings_on(concept_id)]
        if exclusion := self.exclusion_of(concept_id):
            notices.insert(0, _excluded_notice(name, exclusion))
        return tuple(notices)

    def drug(self, concept_id: str, name: str) -> Drug:
        return Drug(name, label_url(name), self.on_drug(concept_id, name))

    def on_statements(self, statements: Iterable[Statement]) -> tuple[Notice, ...]:
        mentions = (mention for statement in statements for mention in drugs_in(statement))
        return tuple(unique(notice for mention in mentions for notice in self.on_drug(mention.id, mention.name)))

    def on_drugs_named(self) -> list[Notice]:
        """Any drug in the text that is withdrawn, or warned against for just this patient."""
        named = (
            mention for mention in self.question.concepts if not mention.negated and not self.exclusion_of(mention.id)
        )
        warnings = (warning for mention in named for warning in self.warnings_on(mention.id))
        return [_warning_notice(warning) for warning in warnings if warning.withdrawn or warning.only_for]

    def uncovered(self, source: Source) -> list[Group]:
        named = (
            one.group
            for one in self.question.patient.qualifiers
            if one.term.kind is Kind.DISEASE and source.title.names(one.term)
        )
        studied = (*source.reading.groups, *named)
        return [
            group
            for group in self.groups
            if group not in studied and not (group is Group.OLDER and source.reading.adults and not studied)
        ]

    def other_population(self, source: Source) -> Message | None:
        """Whom a study is confined to, when the patient is not said to be among them."""
        studied, title, sex = source.reading.groups, source.title, self.question.patient.sex
        if sex == "male" and title.says("of_women") and not title.says("of_men"):
            return Message("Studied in women.")
        if sex == "female" and title.says("of_men") and not title.says("of_women"):
            return Message("Studied in men.")
        if Group.PREGNANCY in studied and not self.groups and title.says("of_pregnancy"):
            return Message("Studied in pregnancy.")
        if source.reading.adults or not YOUNG.isdisjoint(self.groups):
            return None
        if Group.CHILD in studied:
            return Message("Studied in children.")
        return Message("Studied in infants.") if Group.INFANT in studied else None

    def misses_the_patient(self, source: Source) -> bool:
        """The text says who the patient is, and the study was of others."""
        patient = self.question.patient
        is_described = patient.sex is not None or patient.age_years is not None
        return bool(self.uncovered(source)) or (is_described and self.other_population(source) is not None)

    def on_study(self, source: Source) -> tuple[Notice, ...]:
        messages = [*(NOT_COVERED[group] for group in self.uncovered(source)), self.other_population(source)]
        return tuple(Notice("population", message) for message in messages if message)


def is_doubtful(source: Source) -> bool:
    return source.citation.standing is Standing.CONCERN or PREPRINT in source.citation.types


def drugs_in(statement: Statement) -> list[Mention]:
    return statement.named({Kind.DRUG, Kind.FOOD, Kind.SUBSTANCE, Kind.ORGANISM, Kind.PROCEDURE})


def label_url(name: str) -> str:
    return LABEL_SEARCH + urlencode({"labeltype": "human", "query": name})


def unique(notices: Iterable[Notice]) -> list[Notice]:
    return list({(notice.kind, str(notice.message)): notice for notice in notices}.values())


def asked_drugs(terms: Iterable[Term]) -> list[tuple[str, str]]:
    return [(term.concept_id, term.name) for term in terms if term.concept_id and term.kind is Kind.DRUG]


def _warning_notice(warning: DrugWarning) -> Notice:
    values: dict[str, str | int] = {"drug": warning.drug.capitalize(), "year": warning.year, "text": warning.text}
    return Notice("drug_warning", Message("%(drug)s, since %(year)s: %(text)s", values), label_url(warning.drug))


def _excluded_notice(name: str, exclusion: Exclusion) -> Notice:
    values: dict[str, str | int] = {"drug": name, "stated": exclusion.term.text}
    message = {
        ExclusionReason.ALLERGY: Message("%(drug)s is excluded: allergy to %(stated)s.", values),
        ExclusionReason.CONTRAINDICATION: Message("%(drug)s is excluded: the patient cannot have %(stated)s.", values),
        ExclusionReason.FAILED: Message("%(drug)s is excluded: %(stated)s was already tried.", values),
        ExclusionReason.UNWANTED: Message("%(drug)s is excluded: you asked for other than %(stated)s.", values),
    }[exclusion.reason]
    return Notice("exclusion", message)
