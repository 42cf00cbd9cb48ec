"""The concepts and single words that a frame may be built from. Nothing private gets past this point."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from classifier.passage import Phrase, Role
from classifier.privacy.lexicon import (
    Standing,
    is_descriptor,
    is_generic,
    is_known_eponym,
    is_listed_name,
    standing,
)
from classifier.privacy.spelling import Speller
from classifier.question import Term
from classifier.words import cue, cue_after, cue_before, word_list
from medtext.concept import DISORDERS, Kind, Mention, Span
from medtext.lexicon import headings
from medtext.phrases import phrase_key
from medtext.words import base_form, fold, words

ROLES = {
    Kind.DISEASE: Role.CONDITION,
    Kind.SYMPTOM: Role.CONDITION,
    Kind.DRUG: Role.AGENT,
    Kind.TEST: Role.AGENT,
    Kind.PROCEDURE: Role.AGENT,
    Kind.DEVICE: Role.AGENT,
    Kind.FOOD: Role.AGENT,
    Kind.POPULATION: Role.POPULATION,
}
FORMS = {"disease_form": Kind.DISEASE, "procedure_form": Kind.PROCEDURE, "drug_form": Kind.DRUG}
GROUPS = ("pregnancy_word", "breastfeeding", "infant", "child", "adolescent", "older")


def find_units(
    text: str, mentions: Sequence[Mention], private: Sequence[Span], speller: Speller, confirmed: Collection[str]
) -> list[Phrase]:
    """One phrase for each concept and for each other word that is not filler, in order."""
    unlisted = [*_unlisted_conditions(text, mentions, private), *_swallowed_objects(text, private)]
    mentions = [mention for mention in mentions if not any(map(mention.overlaps, unlisted))]
    units = [*unlisted, *(unit for mention in mentions for unit in _concept_units(text, mention, speller))]
    taken = {at for span in (*mentions, *private, *unlisted) for at in range(span.start, span.end)}
    for span in words(text):
        if span.start not in taken and (role := _word_role(text, span, speller, confirmed)):
            word = span.of(text).removesuffix("'s")
            kind = next((kind for form, kind in FORMS.items() if len(word) > 6 and cue(form).fullmatch(word)), None)
            role = ROLES[kind] if kind and role is Role.TOPIC else role
            negated = bool(cue_before("denied", text, span.start, 30)) and text[span.start - 1] != "-"
            units.append(Phrase(span.start, span.end, role, Term(word, kind=kind or Kind.OTHER), negated=negated))
    return _with_injuries_joined(text, sorted((_as_complaint(text, unit) for unit in units), key=lambda u: u.start))


def _with_injuries_joined(text: str, units: Sequence[Phrase]) -> list[Phrase]:
    """ "Torn meniscus" is one condition, so that no "torn" is treated by "meniscus surgery"."""
    joined: list[Phrase] = []
    for unit in units:
        is_a_part = unit.term.kind is Kind.ANATOMY or base_form(unit.term.text) in word_list("body")
        harm = cue_before("injured", text, unit.start) if is_a_part and unit.role is Role.TOPIC else None
        words_of_it = [one for one in joined[-2:] if harm and one.start >= harm.start()]
        if (
            harm
            and words_of_it
            and all(one.role in (Role.TOPIC, Role.ORDINARY, Role.DESCRIPTOR) for one in words_of_it)
        ):
            term, negated = Term(text[harm.start() : unit.end], kind=Kind.DISEASE), words_of_it[0].negated
            joined[-len(words_of_it) :] = [Phrase(harm.start(), unit.end, Role.CONDITION, term, negated=negated)]
        else:
            joined.append(unit)
    return joined


def _unlisted_conditions(text: str, mentions: Sequence[Mention], private: Sequence[Span]) -> Iterator[Phrase]:
    """Names that MeSH lacks and that would fall apart into filler: "anemia of chronic disease"."""
    for found in cue("unlisted_condition").finditer(text):
        span = Span(*found.span())
        within = [mention for mention in mentions if mention.overlaps(span)]
        if all(map(span.holds, within)) and not any(map(span.overlaps, private)):
            negated = any(mention.negated for mention in within) or bool(cue_before("denied", text, span.start))
            yield Phrase(span.start, span.end, Role.CONDITION, Term(found[0], kind=Kind.DISEASE), negated=negated)


def _swallowed_objects(text: str, private: Sequence[Span]) -> Iterator[Phrase]:
    for found in cue("swallowed_object").finditer(text):
        if not any(map(Span(*found.span()).overlaps, private)):
            thing = Term(found["object"].lower())
            term = Term(f"swallowed {thing.text}", "D005547", "Foreign Bodies", Kind.DISEASE, (thing,))
            yield Phrase(*found.span(), Role.CONDITION, term, negated=bool(cue_before("denied", text, found.start())))


def _as_complaint(text: str, unit: Phrase) -> Phrase:
    is_plain = unit.role in (Role.TOPIC, Role.ORDINARY) and not cue_after("tested_after", text, unit.end)
    is_complaint = is_plain and base_form(unit.term.text) in word_list("complaints")
    return replace(unit, role=Role.CONDITION) if is_complaint else unit


def _concept_units(text: str, mention: Mention, speller: Speller) -> Iterator[Phrase]:
    typed = mention.of(text)
    parts = [fold(word.of(typed)) for word in words(typed)]
    is_shorthand = typed.isupper() and not text.isupper() and len(typed) < 5
    vague = [is_generic(part) or is_descriptor(part) or part in ("of", "and", "to", "the") for part in parts]
    role = ROLES.get(mention.kind, Role.TOPIC)
    if any(cue(group).fullmatch(typed) for group in GROUPS):
        role = Role.POPULATION
    elif role is Role.POPULATION and cue("professional").fullmatch(typed):
        return
    elif cue("umbrella").fullmatch(typed):  # no study of yoga calls it nonpharmacologic, so it cannot be required
        role = Role.DESCRIPTOR
    elif all(vague) and not is_shorthand and not _is_specific(typed, mention):
        if not all(map(is_descriptor, parts)):
            return
        role = Role.DESCRIPTOR
    elif role is Role.TOPIC and mention.kind is Kind.OTHER and cue("procedure_form").fullmatch(typed.split()[-1]):
        role = Role.AGENT  # MeSH files "tonometry" among the laboratory's methods
    unbracketed = cue("brackets").sub(" ", typed) if " (" in typed else typed
    end, term = mention.end, Term(" ".join(unbracketed.split()), mention.id, mention.name, mention.kind)
    # MeSH has some drug allergies whole, but the drug must stand alone to become an exclusion.
    allergy = cue("allergy_after").search(typed)
    if allergy and (drug := speller.vocabulary.lookup(typed[: allergy.start()])) and drug.kind is Kind.DRUG:
        end, role = mention.start + allergy.start(), Role.AGENT
        term = Term(typed[: allergy.start()], drug.id, drug.name, drug.kind)
    yield Phrase(mention.start, end, role, term, (), mention.negated, mention.historical or mention.family)


def _is_specific(typed: str, mention: Mention) -> bool:
    """Of a concept whose words are all vague: "heavy periods", "Still's disease", "the pill"."""
    is_listed = phrase_key(typed) in headings() and mention.kind in DISORDERS
    return (is_listed and " " in typed) or "'s " in typed or bool(cue("specific_phrase").fullmatch(typed))


def _word_role(text: str, span: Span, speller: Speller, confirmed: Collection[str]) -> Role | None:
    word = span.of(text)
    judged = standing(word, speller.vocabulary)
    if cue("lettered").match(text, span.start):  # "U waves", "QT interval"
        return Role.TOPIC
    is_numbered = word.isupper() and cue_after("numbered", text, span.end) and speller.vocabulary.knows_word(word)
    if is_known_eponym(text, span) or (is_numbered and judged is not Standing.FILLER):  # "Wells score", "COX-2"
        return Role.TOPIC
    if cue("latin_form").fullmatch(word) and judged is Standing.UNKNOWN and speller.vocabulary.knows_word(word):
        return Role.TOPIC  # "keratosis pilaris"
    if word.istitle() and judged is Standing.ORDINARY and _is_asked_to_be_defined(text, span):
        return Role.TOPIC if fold(word) in confirmed else Role.UNKNOWN  # "What is Spark?" asks about some product
    if word.istitle() and cue_after("syndrome_after", text, span.end) and is_listed_name(word):  # "Brown syndrome"
        return Role.TOPIC if speller.vocabulary.knows_word(word) else Role.UNKNOWN
    if fold(word) in confirmed and (judged is not Standing.FILLER or is_listed_name(word)):
        return Role.TOPIC
    if judged is Standing.FILLER:
        return None
    if judged is Standing.CLINICAL:
        if any(cue(group).fullmatch(word) for group in GROUPS):
            return Role.POPULATION
        return Role.DESCRIPTOR if is_descriptor(word) or cue("umbrella").fullmatch(word) else Role.TOPIC
    if judged is Standing.ORDINARY and cue("umbrella").fullmatch(word):
        return Role.DESCRIPTOR
    if judged is Standing.ORDINARY:
        return Role.ORDINARY if word.islower() else None
    if judged is Standing.COINED and speller.is_new_word(word):
        return Role.TOPIC
    if word.isupper() and text[span.start - 1 : span.start] == "(" and text[span.end : span.end + 1] == ")":
        return None  # the short form of the words before it
    is_eponym = cue_after("eponym_after", text, span.end) and not (word.endswith("'s") and is_listed_name(word))
    return Role.TOPIC if is_eponym and speller.vocabulary.knows_word(word) else Role.UNKNOWN


def _is_asked_to_be_defined(text: str, span: Span) -> bool:
    return bool(cue_before("what_is", text, span.start)) and text[span.end : span.end + 1] in ("?", "")
