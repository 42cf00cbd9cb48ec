""" "Can A cause B?" asks of an effect, even when the case has told of B already or A is only "it"."""

from collections.abc import Sequence

from msgspec.structs import replace

from classifier.frame.stretches import Stretch
from classifier.frame.tokens import Setting
from classifier.words import cue


def with_the_effect_as_outcome(setting: Setting, found: list[Stretch]) -> list[Stretch]:
    """Otherwise "He has a cough. Can lisinopril cause cough?" asks about lisinopril for people who cough."""
    asked, text = cue("asks_if_it_causes").search(setting.whole.joined(setting.asked).text), setting.whole.text
    agents = (one.of(text).lower() for one in found if one.slot == "intervention")
    if not asked or not any(agent in asked["cause"].lower() for agent in agents):
        return found
    effects = [one for one in found if one.slot == "problem" and one.of(text).lower() in asked["effect"].lower()]
    return [replace(one, slot="outcome") if one in effects else one for one in found]


def with_the_earlier_problem(setting: Setting, found: list[Stretch], earlier: Sequence[Stretch]) -> list[Stretch]:
    """A problem that MeSH lacks is no referent until it has been tagged: "What is a floating kidney? Can it...?"."""
    asked = cue("asks_what_it_leads_to").search(setting.whole.joined(setting.asked).text)
    is_of_one_problem = [one.slot for one in earlier] == ["problem"]
    if not (asked and is_of_one_problem) or any(one.named.term == earlier[0].named.term for one in found):
        return found
    own = [one for one in found if any(map(one.overlaps, setting.asked))]
    if not asked["causes"]:
        return [replace(one, is_joint=False) for one in (*earlier, *own)]
    effects = [replace(one, slot="outcome") if one.slot == "problem" else one for one in own]
    return [replace(earlier[0], slot="intervention"), *effects]
