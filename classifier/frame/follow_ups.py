"""A question that names nothing of its own goes on from the one before: "Does A cause B, and is it reversible?"."""

from collections.abc import Sequence

from msgspec.structs import replace

from classifier.frame.stretches import Stretch, narrowed
from classifier.frame.tokens import Setting
from classifier.passage import Passage, Role
from classifier.patient.qualifiers import group_named
from classifier.question import ADVERSE_EFFECT
from classifier.words import cue
from medtext.concept import Kind, Span


def carried_over(setting: Setting, found: list[Stretch], earlier: Sequence[Stretch], code: str) -> list[Stretch]:
    """Its stretches, with the subjects of the question before, of Ely type `code`, if that had an intervention."""
    asked = setting.whole.joined(setting.asked)
    own = [
        one for one in found if any(map(one.overlaps, setting.asked)) and not group_named(one.of(setting.whole.text))
    ]
    agents = [one for one in earlier if one.slot == "intervention" or one.cause]
    if not agents or not _goes_on(asked, own):
        return found
    kept = [one for one in own if one.slot not in ("problem", "intervention")]
    if cue("of_the_drug_itself").search(asked.text):
        return [*agents, *kept]
    harm = _as_a_problem(earlier) if code == ADVERSE_EFFECT else None
    if harm and not cue("about_a_drug").search(asked.text):
        return [harm, *kept]
    if cue("of_the_condition_itself").search(asked.text):
        return found
    return [*(one for one in earlier if all(one.slot != other.slot for other in kept)), *kept]


def _goes_on(asked: Passage, own: Sequence[Stretch]) -> bool:
    """ "What ointment?" has a subject, if no term. The test of "at what eGFR should I stop?" is not its subject."""
    roles = {one.role for one in asked.phrases if one.is_usable and not group_named(one.term.text)}
    if roles & {Role.CONDITION, Role.UNKNOWN} or cue("something_else").search(asked.text):
        return False
    has_a_subject = Role.AGENT in roles or any(one.slot in ("problem", "intervention") for one in own)
    is_on_another_thing = roles & {Role.TOPIC, Role.DESCRIPTOR} and not cue("refers_back").search(asked.text)
    return not (has_a_subject or is_on_another_thing) or bool(cue("stops_or_starts").search(asked.text))


def _as_a_problem(subjects: Sequence[Stretch]) -> Stretch | None:
    """After "does lithium cause tremor", the problem is lithium-induced tremor."""
    if sorted(one.slot for one in subjects) != ["intervention", "outcome"]:
        return None
    cause, effect = sorted(subjects, key=lambda one: one.slot)
    drug, harm = cause.named.term, effect.named.term
    if not (drug and harm and drug.kind is Kind.DRUG and effect.role is Role.CONDITION):
        return None
    induced = narrowed(effect, drug, f"{drug.text}-induced {harm.text}")
    return replace(induced, slot="problem", cause=Span(cause.start, cause.end))
