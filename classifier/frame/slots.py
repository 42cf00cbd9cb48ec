"""The frame that a question's tagged stretches describe."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from classifier.frame.coherence import are_joint, coherent
from classifier.frame.effects import with_the_earlier_problem, with_the_effect_as_outcome
from classifier.frame.follow_ups import carried_over
from classifier.frame.lists import distinct
from classifier.frame.routes import with_routes_compared
from classifier.frame.stretches import Stretch, find_stretches
from classifier.frame.tagger import Tag, Tagging
from classifier.frame.tokens import Setting, Token
from classifier.passage import Phrase, Role
from classifier.patient.qualifiers import group_named
from classifier.privacy.names import may_be_somebody
from classifier.question import INTERACTION, SUBJECT_SLOTS, Frame, Term
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind
from medtext.words import is_everyday_word

MOST_PROBLEMS, MOST_ALTERNATIVES, MOST_AGENTS, MOST_GROUPS, MOST_MODIFIERS = 2, 3, 6, 3, 6
SURE = 0.8
FAMILY_HISTORY = Term("family history")


class Framed(Struct, frozen=True):
    frame: Frame
    stretches: list[Stretch]  # those of its subject, held-back words included
    code: str  # its Ely type


def framed(setting: Setting, tokens: Sequence[Token], tagging: Tagging, code: str, earlier: Framed | None) -> Framed:
    """`earlier` is the question just before it."""
    text, is_interaction = setting.whole.text, code == INTERACTION
    found = coherent(text, find_stretches(text, tokens, tagging), code)
    if earlier:
        found = carried_over(setting, found, earlier.stretches, earlier.code)
        found = with_the_earlier_problem(setting, found, earlier.stretches)
    found = with_the_effect_as_outcome(setting, found)
    is_either = are_joint(found, "problem")
    problem = _terms(found, "problem", MOST_ALTERNATIVES if is_either else MOST_PROBLEMS)
    outcome = distinct(_terms(found, "outcome", MOST_ALTERNATIVES), unless=problem)
    intervention = distinct(_terms(found, "intervention", MOST_AGENTS), unless=(*problem, *outcome))
    # One concept may stand on both sides: MeSH does not tell an inhaler from a nebulizer.
    said = {term.text.lower() for term in (*problem, *intervention)}
    comparison = tuple(term for term in _terms(found, "comparison", MOST_AGENTS) if term.text.lower() not in said)
    if not intervention and not any(cue("no_treatment").fullmatch(term.text) for term in comparison[:1]):
        intervention, comparison = comparison[:1], comparison[1:]
    subjects = (*problem, *intervention, *comparison, *outcome)
    # Qualifiers are read from the whole text, so the "older" of "older women" is none of these.
    unqualified = [one for one in found if not group_named(one.of(text))]
    groups = [*_groups(tokens, subjects), *_terms(unqualified, "population", MOST_GROUPS)]
    population = (*distinct(groups, unless=subjects)[:MOST_GROUPS], *_family_history(setting))
    loose = [*(term for one in found for term in one.named.modifiers), *_other_words(text, tokens, tagging, found)]
    frame = Frame(
        problem=problem,
        population=population,
        intervention=intervention,
        comparison=comparison,
        outcome=outcome,
        modifiers=distinct(loose, unless=(*subjects, *population))[:MOST_MODIFIERS] if subjects else (),
        either_problem=is_either and len(problem) > 1,
        together=len(intervention) > 1 and (are_joint(found, "intervention") or (is_interaction and not comparison)),
    )
    frame = with_routes_compared(setting.whole.joined(setting.own).text, frame)
    return Framed(frame, [one for one in found if one.slot in SUBJECT_SLOTS], code)


def _terms(stretches: Sequence[Stretch], slot: str, most: int) -> tuple[Term, ...]:
    """The likeliest, in the order of the text."""
    found = [(one.named.term, one.chance) for one in stretches if one.slot == slot and one.named.term]
    found = [(term, chance) for term, chance in found if not any(_is_short_for(term, other) for other, _ in found)]
    kept = distinct(term for term, _ in sorted(found, key=lambda pair: -pair[1]))[:most]
    return distinct(term for term, _ in found if term in kept)


def _is_short_for(term: Term, other: Term) -> bool:
    """ "These lesions" are the "toe lesions" of the sentence before."""
    return other.text.lower().endswith(f" {term.text.lower()}")


def _groups(tokens: Sequence[Token], subjects: Sequence[Term]) -> Iterator[Term]:
    """Not the donors of "donor milk"."""
    for unit, token in _own_units(tokens):
        is_a_word_of_one = any(unit.term in term.narrowed_by for term in subjects)
        if token.phrase and unit.role is token.phrase.role is Role.POPULATION and not is_a_word_of_one:
            yield unit.term


def _family_history(setting: Setting) -> tuple[Term, ...]:
    """Studies of people who have a disease do not answer for those whose relative has it."""
    question = setting.whole.joined(setting.own)
    is_a_relatives = any(mention.family and mention.kind is Kind.DISEASE for mention in question.mentions)
    return (FAMILY_HISTORY,) if is_a_relatives and cue("about_own_risk").search(question.text) else ()


def _other_words(text: str, tokens: Sequence[Token], tagging: Tagging, used: Sequence[Stretch]) -> Iterator[Term]:
    """The question's other clinical words, but not the conditions and drugs that are only part of the case."""
    asides = {token for token, row in zip(tokens, tagging.chances, strict=True) if row[Tag.NONE] > SURE}
    for unit, token in _own_units(tokens):
        phrase = token.phrase
        if phrase is None or unit.role in (Role.ORDINARY, Role.UNKNOWN) or any(map(token.overlaps, used)):
            continue
        if token in asides and _is_a_verb(unit, used):
            continue
        is_of_the_case = phrase.role is Role.CONDITION or phrase.term.kind is Kind.DRUG
        is_aside = is_of_the_case and not any(map(phrase.overlaps, used))
        is_aside = is_aside and (token in asides or bool(cue_before("taking_before", text, token.start)))
        if not (
            is_aside or phrase.background or may_be_somebody(text, unit) or cue_after("grades_risk", text, unit.end)
        ):
            yield unit.term
    yield from (Term(one.text.lower()) for one in tokens if one.is_own and cue("purpose").fullmatch(one.text))


def _is_a_verb(unit: Phrase, used: Sequence[Stretch]) -> bool:
    """An everyday word straight after a term, and no part of it: "do steroids beat...", "help stones pass"."""
    is_plain = unit.role is Role.TOPIC and not unit.term.concept_id and is_everyday_word(unit.term.text)
    return is_plain and any(one.end + 1 == unit.start for one in used)


def _own_units(tokens: Sequence[Token]) -> Iterator[tuple[Phrase, Token]]:
    return ((one.unit, one) for one in tokens if one.is_own and one.unit and one.phrase and one.phrase.is_usable)
