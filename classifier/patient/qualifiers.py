"""Pregnancy, age and organ failure: states in which evidence from the general adult population may not hold."""

import re
from collections.abc import Iterator

from classifier.patient.history import is_so
from classifier.patient.informants import is_asked_about
from classifier.question import Group, Qualifier, Term
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind, Span

TERMS = {
    Group.PREGNANCY: Term("pregnancy", "D011247", "Pregnancy", Kind.POPULATION),
    Group.BREASTFEEDING: Term("breastfeeding", "D001942", "Breast Feeding", Kind.POPULATION),
    Group.INFANT: Term("infant", "D007223", "Infant", Kind.POPULATION),
    Group.CHILD: Term("child", "D002648", "Child", Kind.POPULATION),
    Group.ADOLESCENT: Term("adolescent", "D000293", "Adolescent", Kind.POPULATION),
    Group.OLDER: Term("elderly", "D000368", "Aged", Kind.POPULATION),
    Group.KIDNEY: Term("renal impairment", "D051437", "Renal Insufficiency", Kind.DISEASE),
    Group.LIVER: Term("liver disease", "D008107", "Liver Diseases", Kind.DISEASE),
}
YOUNGEST_MOTHER, OLDEST_MOTHER = 9, 50
AGE_GROUPS = (Group.INFANT, Group.CHILD, Group.ADOLESCENT, Group.OLDER)


def find_qualifiers(text: str, age_years: float | None) -> tuple[Qualifier, ...]:
    stated = {group for group in Group if any(_applies(text, group, match) for match in _statements(text, group))}
    if age_years is not None:  # a stated age outranks words such as "girl" and "baby"
        stated = stated - set(AGE_GROUPS) | _age_groups(age_years)
        # Neither "born at 34 weeks' gestation" nor "G3P2, aged 60" is a pregnancy.
        if not YOUNGEST_MOTHER <= age_years <= OLDEST_MOTHER and "pregnan" not in text.lower():
            stated.discard(Group.PREGNANCY)
    elif Group.PREGNANCY in stated:
        stated.discard(Group.INFANT)  # "is it safe for the baby?"
    is_only_a_sex = all(cue("boy_or_girl").fullmatch(one[0]) for one in _statements(text, Group.CHILD))
    if Group.ADOLESCENT in stated and is_only_a_sex:
        stated.discard(Group.CHILD)  # "a teenage girl"
    return tuple(Qualifier(group, TERMS[group]) for group in Group if group in stated)


def group_named(words: str) -> Group | None:
    """The qualifier that a population phrase names, if any."""
    return next((group for group in Group if cue(group.value).search(words)), None)


def _age_groups(years: float) -> set[Group]:
    for below, group in ((1, Group.INFANT), (13, Group.CHILD), (18, Group.ADOLESCENT)):
        if years < below:
            return {group}
    return {Group.OLDER} if years >= 65 else set()


def _statements(text: str, group: Group) -> Iterator[re.Match[str]]:
    yield from cue(group.value).finditer(text)
    if group is Group.PREGNANCY and not cue("against_pregnancy").search(text):
        yield from cue("hints_at_pregnancy").finditer(text)
    if group in (Group.KIDNEY, Group.LIVER) and not cue("about_the_finding").search(text):
        hints = cue(f"hints_at_{group.value}").finditer(text)
        yield from (hint for hint in hints if not cue_before("aimed_at", text, hint.start()))
    if group in (Group.KIDNEY, Group.LIVER) and not _is_about_transplantation(text):
        yield from cue(f"{group.value}_transplant").finditer(text)


def _is_about_transplantation(text: str) -> bool:
    is_of_somebody = any(cue(name).search(text) for name in ("he_or_him", "she_or_her", "an_age", "asks_of_safety"))
    return not is_of_somebody and bool(cue("about_the_transplant").search(text))


def _applies(text: str, group: Group, statement: re.Match[str]) -> bool:
    start, end = statement.span()
    if cue_before("denied", text, start) or cue_after("denied_after", text, end):
        return False
    is_for_her_baby = group is Group.BREASTFEEDING and cue_before("the_mother_is", text, start)
    if not (is_for_her_baby or is_so(text, Span(start, end))):
        return False
    if (
        cue_before("whose", text, start)
        and cue_after("other_person_after", text, end)
        and not is_asked_about(text, start)
    ):
        return False
    if group in (Group.PREGNANCY, Group.BREASTFEEDING) and cue_after("is_over", text, end):
        return False
    if group is Group.PREGNANCY:
        return not cue_before("not_a_pregnancy", text, start)
    if group is Group.BREASTFEEDING and cue_before("gave_up", text, start):
        return False
    if group in AGE_GROUPS:
        return not (cue_before("not_the_child", text, start) or _are_only_the_askers_children(text, statement))
    return not (cue_before("is_an_effect", text, start) or cue_before("works_in", text, start))


def _are_only_the_askers_children(text: str, statement: re.Match[str]) -> bool:
    are_heirs = cue("heirs").fullmatch(statement[0]) and cue("heredity").search(text)
    is_a_source = cue_after("brings_it_home", text, statement.end())
    return bool(cue_before("my_or_our", text, statement.start()) and (are_heirs or is_a_source))
