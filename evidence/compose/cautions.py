"""What must be said beside a true quotation, so that it does no harm to this patient."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from classifier.patient.others import is_anothers
from classifier.question import Exclusion, ExclusionReason, Question, Term
from evidence.answer import Drug, Notice
from evidence.compose.coverage import Coverage
from evidence.compose.cues import DATA, mixed_classes, says
from evidence.compose.sources import Source, Statement, falls_under
from evidence.policy import DrugWarning, Policy
from medtext.concept import Kind, Mention
from medtext.datafiles import lists, table
from medtext.message import Message
from medtext.vocabulary import Vocabulary
from retrieval.citation import Standing
from retrieval.publication_types import PREPRINT

LABEL_SEARCH = "https://dailymed.nlm.nih.gov/dailymed/search.cfm?"
FORM_REACH = 40  # characters
MAY_STILL_BE_TAKEN = (ExclusionReason.FAILED, ExclusionReason.MENTIONED)


class Resolved(NamedTuple):
    """A warning, with the ids of what it names."""

    warning: DrugWarning
    only_for: frozenset[str]
    not_for: frozenset[str]


@lru_cache(maxsize=2)
def _resolved(warnings: tuple[DrugWarning, ...], vocabulary: Vocabulary) -> dict[str, list[Resolved]]:
    """Under their drugs' ids."""

    def ids(names: Iterable[str]) -> frozenset[str]:
        return frozenset(found.id for found in map(vocabulary.lookup, names) if found)

    by_drug: dict[str, list[Resolved]] = {}
    for warning in warnings:
        if drug := vocabulary.lookup(warning.drug):
            by_drug.setdefault(drug.id, []).append(Resolved(warning, ids(warning.only_for), ids(warning.not_for)))
    return by_drug


@lru_cache(maxsize=1)
def _kindred(vocabulary: Vocabulary) -> list[set[str]]:
    return [{found.id for found in map(vocabulary.lookup, names) if found} for names in table(DATA / "kindred.tsv")]


class Cautions(Coverage):
    """Exclusions and drug warnings, for one text."""

    def __init__(self, question: Question, policy: Policy, vocabulary: Vocabulary) -> None:
        super().__init__(question)
        self.vocabulary = vocabulary
        self._warnings = _resolved(policy.drug_warnings, vocabulary)
        self._excluded = [(exclusion, self._family(exclusion)) for exclusion in question.patient.exclusions]

    def _family(self, exclusion: Exclusion) -> set[str | None]:
        concept_id = exclusion.term.concept_id
        if concept_id is None or exclusion.reason is ExclusionReason.UNWANTED:
            return {concept_id}
        nearest = self.vocabulary.drug_classes(concept_id)[:1]
        family: set[str | None] = {concept_id, *(found.id for found in nearest if found.name not in mixed_classes())}
        return family.union(*(kin for kin in _kindred(self.vocabulary) if concept_id in kin))

    @cached_property
    def _patients_own(self) -> list[Mention]:
        question = self.question
        return [one for one in question.concepts if not (one.negated or is_anothers(question.text, one.start))]

    @cached_property
    def _situation(self) -> frozenset[str]:
        """The patient's conditions and groups, and all that they fall under."""
        ids = {mention.id for mention in self._patients_own if mention.kind is not Kind.DRUG}
        ids.update(one.term.concept_id for one in self.question.patient.qualifiers if one.term.concept_id)
        return self._with_broader(ids)

    @cached_property
    def _drugs_given(self) -> set[str]:
        """Those that the patient takes, or is to take together. A rival is not one."""
        frames = (one.pico for one in self.question.questions)
        joint = (term for frame in frames if frame.together for term in frame.intervention)
        patient = self.question.patient
        lately = (one.term for one in patient.exclusions if one.reason in MAY_STILL_BE_TAKEN)
        return {term.concept_id for term in (*patient.drugs, *lately, *joint) if term.concept_id}

    def _with_broader(self, ids: set[str]) -> frozenset[str]:
        return frozenset(ids).union(*map(self.vocabulary.broader, ids))

    def exclusion_of(self, concept_id: str) -> Exclusion | None:
        """The exclusion that covers a drug, or one of the drugs that a combination is made of."""
        return next((one for one, family in self._excluded if falls_under(concept_id, family, self.vocabulary)), None)

    def warnings_on(self, concept_id: str, said: Statement | None = None) -> list[DrugWarning]:
        names = self._with_broader({concept_id})
        situation = self._situation | self._with_broader(self._drugs_given - {concept_id})
        holding = [
            warning
            for drug in sorted(names & self._warnings.keys())
            for warning, only_for, not_for in self._warnings[drug]
            if (not warning.only_for or only_for & situation) and not not_for & (self._situation | names)
            if not (warning.systemic and self._is_applied_locally(concept_id, said))
        ]
        # A drug can be in two classes that bear one warning. The stricter entry stands.
        return list({one.text: one for one in sorted(holding, key=lambda one: not one.still_advised)}.values())

    def _is_applied_locally(self, concept_id: str, said: Statement | None) -> bool:
        """Whether the sentence or its title, or else the question, names it as a cream, say, and never as a tablet."""
        text = said.source.text if said else self.question.text
        mentions = [*drugs_in(said), *drugs_in(said.source.title)] if said else self.question.concepts
        near = [_with_its_form(text, one) for one in mentions if one.id == concept_id]
        return any(says("applied_locally", one) for one in near) and not any(says("swallowed", one) for one in near)

    def bars(self, concept_id: str) -> bool:
        """Whether a drug may not lead: it is excluded, withdrawn, or warned against for just this use or patient."""
        warned = any(one.withdrawn or (one.only_for and not one.still_advised) for one in self.warnings_on(concept_id))
        return warned or self.exclusion_of(concept_id) is not None

    def on_drug(self, concept_id: str, name: str, said: Statement | None = None) -> tuple[Notice, ...]:
        notices = [self._warning_notice(warning) for warning in self.warnings_on(concept_id, said)]
        if exclusion := self.exclusion_of(concept_id):
            notices.insert(0, _excluded_notice(name, exclusion))
        return tuple(notices)

    def drug(self, concept_id: str, name: str) -> Drug:
        name = _label_name(name)
        return Drug(name, self._label_url(concept_id, name), self.on_drug(concept_id, name))

    def offered_in(self, statement: Statement) -> list[Mention]:
        """The drugs that it names. One that failed the patient is no offer where it had failed, or was the control."""

        def is_past(drug: Mention) -> bool:
            return statement.has_as_tried(drug) or statement.follows("comparator", drug)

        return [drug for drug in drugs_in(statement) if not (self._has_failed(drug.id) and is_past(drug))]

    def _has_failed(self, concept_id: str) -> bool:
        exclusion = self.exclusion_of(concept_id)
        return exclusion is not None and exclusion.reason is ExclusionReason.FAILED

    def on_statements(self, statements: Iterable[Statement]) -> tuple[Notice, ...]:
        named = ((drug, said) for said in statements for drug in self.offered_in(said))
        return tuple(unique(notice for drug, said in named for notice in self.on_drug(drug.id, drug.name, said)))

    def on_quoted(self, statement: Statement, shown: Iterable[Statement]) -> tuple[Notice, ...]:
        """The other arms of a trial are in its title, and say nothing of this sentence unless they are withdrawn."""
        title = statement.source.title
        is_withdrawn = any(warning.withdrawn for one in drugs_in(title) for warning in self.warnings_on(one.id))
        return self.on_statements(one for one in shown if one is not title or is_withdrawn or leans_on_title(statement))

    def on_drugs_named(self) -> list[Notice]:
        """Any drug of the patient's that is withdrawn, or warned against for just this patient."""
        named = (mention for mention in self._patients_own if not self.exclusion_of(mention.id))
        warnings = (warning for mention in named for warning in self.warnings_on(mention.id))
        return [self._warning_notice(warning) for warning in warnings if warning.withdrawn or warning.only_for]

    def _warning_notice(self, warning: DrugWarning) -> Notice:
        drug = self.vocabulary.lookup(warning.drug)
        url = self._label_url(drug.id, warning.drug) if drug and drug.kind is Kind.DRUG else ""
        return warning_notice(warning, url)

    def _label_url(self, concept_id: str, name: str) -> str:
        """Empty for a class of drugs, which has no label."""
        return "" if self.vocabulary.is_class(concept_id) else label_url(name)


def is_doubtful(source: Source) -> bool:
    return source.citation.standing is Standing.CONCERN or PREPRINT in source.citation.types


def leans_on_title(statement: Statement) -> bool:
    """Whether it leaves it to its study's title to say what was given."""
    return statement.sentence.refers_back or not statement.treatments


def _with_its_form(text: str, drug: Mention) -> str:
    """The word before a drug and the two after it: "topical ketoconazole", "ketoconazole 2% shampoo"."""
    before, after = text[max(0, drug.start - FORM_REACH) : drug.start], text[drug.end : drug.end + FORM_REACH]
    return " ".join([*before.split()[-1:], drug.of(text), *after.split()[:2]])


def drugs_in(statement: Statement) -> list[Mention]:
    return statement.named({Kind.DRUG, Kind.FOOD, Kind.SUBSTANCE, Kind.ORGANISM, Kind.PROCEDURE})


def _label_name(name: str) -> str:
    combined = name.removesuffix(" Drug Combination")
    usual = name if combined == name else combined.replace(", ", " and ")
    return lists(DATA / "label_names.tsv").get(name, [usual])[0]


def label_url(name: str) -> str:
    return LABEL_SEARCH + urlencode({"labeltype": "human", "query": name})


def unique(notices: Iterable[Notice]) -> list[Notice]:
    return list({(notice.kind, str(notice.message)): notice for notice in notices}.values())


def asked_drugs(terms: Iterable[Term]) -> list[tuple[str, str]]:
    return [(term.concept_id, term.name) for term in terms if term.concept_id and term.kind is Kind.DRUG]


def warning_notice(warning: DrugWarning, url: str = "") -> Notice:
    values: dict[str, str | int] = {"drug": warning.drug.capitalize(), "year": warning.year, "text": warning.text}
    return Notice("drug_warning", Message("%(drug)s, since %(year)s: %(text)s", values), url)


def _excluded_notice(name: str, exclusion: Exclusion) -> Notice:
    values: dict[str, str | int] = {"drug": _label_name(name), "stated": exclusion.term.text}
    message = {
        ExclusionReason.ALLERGY: Message("Excluded: %(drug)s (allergy to %(stated)s).", values),
        ExclusionReason.CONTRAINDICATION: Message("Excluded: %(drug)s (the patient cannot have %(stated)s).", values),
        ExclusionReason.FAILED: Message("Excluded: %(drug)s (already tried: %(stated)s).", values),
        ExclusionReason.UNWANTED: Message("Excluded: %(drug)s (you asked for other than %(stated)s).", values),
        ExclusionReason.MENTIONED: Message("Not suggested: %(drug)s (see what you wrote of %(stated)s).", values),
    }[exclusion.reason]
    return Notice("exclusion", message)
