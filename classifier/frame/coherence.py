"""The tagger judges each token alone. These rules make one question of its verdicts, erring on the narrow side."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from classifier.frame.lists import distinct
from classifier.frame.stretches import Stretch, is_a_measure, narrowed
from classifier.passage import Role
from classifier.patient.qualifiers import group_named
from classifier.question import ADVERSE_EFFECT, Term
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind, Span

ABOUT_A_TEST = ("1.3.1.", "1.3.2.")  # Ely types
ANOTHER = 0.6  # the chance that a second term needs, since each one changes the search


def coherent(text: str, stretches: Sequence[Stretch], code: str) -> list[Stretch]:
    stretches = _with_sites_joined(text, stretches)
    found = _believed(text, [_in_a_fitting_slot(text, one, stretches) for one in stretches])
    found = [_with_its_flare(text, one, found) for one in found]
    found = _with_the_harm_as_outcome(text, found) if code == ADVERSE_EFFECT else found
    if _named(found, "problem"):
        found = [one for one in found if not _only_showed_it(text, one)]
        found = _with_drugs_aside(text, found) if code.startswith(ABOUT_A_TEST) else found
    for step in (_with_the_cause_first, _with_problems_joined, _with_outcomes_placed, _with_agents_joined):
        found = step(text, found)
    return _without_stray_rivals(text, found)


def are_joint(stretches: Sequence[Stretch], slot: str) -> bool:
    votes = [one.is_joint for one in _named(stretches, slot)]
    return 2 * sum(votes) >= len(votes) > 1


def _in_a_fitting_slot(text: str, stretch: Stretch, others: Sequence[Stretch]) -> Stretch:
    """Mortality is nobody's problem, and a condition is an intervention only beside what it causes or helps.

    Kidney failure beside another problem only says in whom.
    """
    problems = _named(others, "problem")
    groups = [one for one in problems if _says_in_whom(text, one, problems)]
    if stretch in groups and len(groups) < len(problems):
        return replace(stretch, slot="population")
    if cue("a_pregnant_woman").fullmatch(stretch.of(text)):
        return replace(stretch, slot="population")
    if is_a_measure(text, stretch) or _is_prevented_in_another(text, stretch, problems):
        return replace(stretch, slot="outcome")
    if _is_what_drugs_differ_in(text, stretch) or _is_a_procedure_spared(text, stretch, others):
        return replace(stretch, slot="outcome")
    if stretch.slot == "intervention" and cue_after("patient_after", text, stretch.end):
        return replace(stretch, slot="problem", is_joint=False)  # "a hysterectomy patient"
    is_a_cause = any(other.slot in ("outcome", "problem") for other in others)
    if stretch.slot == "intervention" and stretch.role is Role.CONDITION and not is_a_cause:
        return replace(stretch, slot="problem", is_joint=False)
    return stretch


def _with_sites_joined(text: str, stretches: Sequence[Stretch]) -> list[Stretch]:
    """The scalp of "ringworm on scalp" is no treatment. It narrows the problem."""
    found = list(stretches)
    for left, right in pairwise(stretches):
        problem, site = left.named.term, right.named.term
        is_misread = (left.slot, right.slot) == ("problem", "intervention") and site and site.kind is Kind.ANATOMY
        if problem and site and is_misread and cue("at_the_site").fullmatch(text, left.end, right.start):
            found[found.index(left)] = replace(narrowed(left, site, f"{site.text} {problem.text}"), end=right.end)
            found.remove(right)
    return found


def _with_its_flare(text: str, stretch: Stretch, others: Sequence[Stretch]) -> Stretch:
    """Stable COPD and its exacerbations are treated differently."""
    term = stretch.named.term
    flare = cue_after("flare_after", text, stretch.end) or cue_before("flare_before", text, stretch.start)
    if stretch.slot != "problem" or not (flare and term and term.concept_id):
        return stretch
    word = Span(*flare.span("flare"))
    if any(word.overlaps(one) for one in others if one.named.term):
        return stretch
    widened = replace(stretch, start=min(stretch.start, word.start), end=max(stretch.end, word.end))
    return narrowed(widened, Term(flare["flare"].lower()), f"{term.text} {flare['flare']}")


def _is_what_drugs_differ_in(text: str, stretch: Stretch) -> bool:
    """ "Easier on the stomach than naproxen", "which is less sedating"."""
    term = stretch.named.term
    if term and term.kind is Kind.ANATOMY:
        return bool(cue_before("acts_upon", text, stretch.start))
    return bool(term and not term.concept_id and cue_before("more_or_less", text, stretch.start))


def _is_a_procedure_spared(text: str, stretch: Stretch, others: Sequence[Stretch]) -> bool:
    """The surgery of "does finasteride help men avoid surgery"."""
    is_a_procedure = stretch.named.term and stretch.named.term.kind is Kind.PROCEDURE
    follows_a_treatment = any(one.end < stretch.start for one in _named(others, "intervention"))
    return bool(is_a_procedure and follows_a_treatment and cue_before("spares", text, stretch.start))


def _with_the_harm_as_outcome(text: str, found: list[Stretch]) -> list[Stretch]:
    """Nobody gives sertraline for the hyponatremia of "hyponatremia from sertraline"."""
    problems, agents = _named(found, "problem"), _named(found, "intervention")
    if len(problems) != 1 or len(agents) != 1 or _named(found, "outcome"):
        return found
    is_treated = cue_before("cared_for", text, problems[0].start)
    is_its_harm = not is_treated and cue("blamed_on").fullmatch(text, problems[0].end, agents[0].start)
    return [replace(one, slot="outcome") if is_its_harm and one in problems else one for one in found]


def _is_prevented_in_another(text: str, stretch: Stretch, problems: Sequence[Stretch]) -> bool:
    """The stroke of "prevent stroke in atrial fibrillation"."""
    if len(problems) != 2 or stretch != problems[0] or group_named(problems[1].of(text)):
        return False
    is_in_it = cue("in_those_with").fullmatch(text, stretch.end, problems[1].start)
    return bool(is_in_it and cue_before("prevents", text, stretch.start))


def _says_in_whom(text: str, stretch: Stretch, problems: Sequence[Stretch]) -> bool:
    """Also the loose words of "children with anatomic abnormalities", and the asthma of "no NSAIDs due to asthma"."""
    reason = cue_before("because_of", text, stretch.start)
    if reason and not any(0 <= reason.start() - one.end <= 1 for one in problems):
        return True
    is_loose = stretch.named.term and not stretch.named.term.concept_id
    return bool(group_named(stretch.of(text)) or (is_loose and cue_before("group_with", text, stretch.start)))


def _believed(text: str, stretches: Sequence[Stretch]) -> list[Stretch]:
    """Even in doubt, no study may pass without the question's held-back word, its drug or the stated cause."""
    named = [one for one in stretches if one.named.term or one.named.unknown]
    best = {one.slot: one for one in sorted(named, key=lambda one: one.chance)}.values()
    drugs = [one for one in named if one.named.term and one.named.term.kind is Kind.DRUG]
    drugs = [one for one in drugs if not cue_before("taking_before", text, one.start)]
    causes = [right for left, right in pairwise(named) if cue("owing_to").fullmatch(text, left.end, right.start)]
    telling = [one for one in named if one.is_own and (one.named.unknown or one in (*drugs, *causes))]
    telling += [one for one in named if one.slot == "problem" and one.is_joint]
    return [one for one in stretches if one.chance >= ANOTHER or one in (*best, *telling) or one not in named]


def _only_showed_it(text: str, stretch: Stretch) -> bool:
    """ "A nodule found on x-ray" and "pain with a normal x-ray" are no questions about x-rays."""
    term = stretch.named.term
    if stretch.slot != "intervention" or term is None or term.kind not in (Kind.TEST, Kind.PROCEDURE):
        return False
    starts = (stretch.start, stretch.start + len(stretch.of(text).partition(" ")[0]) + 1)
    is_normal = any(cue_before("normal_before", text, start) for start in starts)
    return bool(
        is_normal or cue_before("shown_before", text, stretch.start) or cue_after("normal_after", text, stretch.end)
    )


def _with_drugs_aside(text: str, found: list[Stretch]) -> list[Stretch]:
    """ "The best test for H pylori on a PPI" is no question about PPIs."""
    drugs = [one for one in found if one.named.term and one.named.term.kind is Kind.DRUG]
    taken = [one for one in drugs if one.slot == "intervention" and cue_before("taking_before", text, one.start)]
    return [replace(one, slot="population") if one in taken else one for one in found]


def _with_the_cause_first(text: str, found: list[Stretch]) -> list[Stretch]:
    """In "Would A cause it?" the effect was named earlier, and the tagger reads in the order of the text."""
    causes = [one for one in found if cue("causes_it").match(text, one.end + 1)]
    earlier = [one for one in found if causes and one.end < causes[0].start and one.role is Role.CONDITION]
    slots = {causes[0]: "intervention", earlier[-1]: "outcome"} if earlier else {}
    return [replace(one, slot=slots.get(one, one.slot)) for one in found]


def _with_problems_joined(text: str, found: list[Stretch]) -> list[Stretch]:
    """ "A, B or C" and "treatment of A and B" ask about each, and a bare "A and B" about the two together."""
    problems = _named(found, "problem")
    gaps = "".join(text[left.end : right.start] for left, right in pairwise(problems))
    if cue("either_or").fullmatch(gaps) and not cue("contrast").search(text):
        return [replace(one, is_joint=True) if one in problems else one for one in found]
    if gaps != " and " or cue("contrast").search(text):
        return found
    is_either = bool(cue_before("object_before", text, problems[0].start))
    return [replace(one, is_joint=is_either) if one in problems else one for one in found]


def _with_outcomes_placed(text: str, found: list[Stretch]) -> list[Stretch]:
    """Any one outcome satisfies a search, so the diabetes of "does A cause B in diabetes" must not be one.

    What is to be prevented is the problem if there is no other, and so is an effect with no cause.
    """
    outcomes = [one for one in _named(found, "outcome") if not is_a_measure(text, one)]
    if settings := outcomes[_listed(text, outcomes) :]:
        return [replace(one, slot="problem", is_joint=False) if one in settings else one for one in found]
    if not outcomes or _named(found, "problem"):
        return found
    before, after = text[: outcomes[0].start][-30:], text[outcomes[0].end :][:20].partition("?")[0]
    if cue("prevents").search(f"{before} {after}") or not any(one.slot == "intervention" for one in found):
        return [replace(one, slot="problem", is_joint=True) if one in outcomes else one for one in found]
    return found


def _with_agents_joined(text: str, found: list[Stretch]) -> list[Stretch]:
    """Agents that are not in a list are all required. A plain list for one problem asks about each."""
    agents = _named(found, "intervention")
    is_a_list = all(cue("plainly_listed").fullmatch(text, left.end, right.start) for left, right in pairwise(agents))
    if _listed(text, agents) < len(agents):
        return [replace(one, is_joint=True) if one in agents else one for one in found]
    if is_a_list and _named(found, "problem") and not cue("combined").search(text):
        return [replace(one, is_joint=False) if one in agents else one for one in found]
    return found


def _without_stray_rivals(text: str, found: list[Stretch]) -> list[Stretch]:
    """A second comparison must be listed with the first, or be a treatment."""
    rivals = _named(found, "comparison")
    strays = [one for one in rivals[_listed(text, rivals) :] if one.role is not Role.AGENT]
    return [one for one in found if one not in strays]


def _named(stretches: Sequence[Stretch], slot: str) -> list[Stretch]:
    return [one for one in stretches if one.slot == slot and one.named.term]


def _listed(text: str, stretches: Sequence[Stretch]) -> int:
    """How many of them, from the first, are in one list or name the same thing."""
    for count, (left, right) in enumerate(pairwise(stretches), start=1):
        terms = filter(None, (left.named.term, right.named.term))
        if len(distinct(terms)) > 1 and not cue("lists_them").search(text, left.end, right.start):
            return count
    return len(stretches)
