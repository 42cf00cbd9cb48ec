"""Whether a word that is also a name stands for somebody: "honey" does in "can honey take it", not in "is honey safe".

Three things are weighed: how likely a person is in the word's place, which a linear model reads from its neighbours;
how common the word is as a name against how common it is in medical writing; and whether anything else is asked about.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from classifier.linear_head import Features, Floats, LinearHead
from classifier.privacy.lexicon import (
    is_a_namesake,
    is_a_world_name,
    is_descriptor,
    is_given_name,
    is_known_eponym,
    is_listed_name,
    name_odds,
)
from classifier.privacy.wording import Word, Wording
from classifier.words import cue_after, cue_before, word_list
from medtext.concept import DISORDERS, Kind
from medtext.encoder import Encoder
from medtext.words import fold

WEIGHTS = Path(__file__).with_name("persons.npz")
# All are logarithms of odds.
DOUBTFUL, SURE = -3.0, 2.0
HARDLY_A_NAME = -3.0  # "pain" is left to the rules of `names.py`, but not a surname as common as Bone
CAPITAL = 3.0
FLOWER = -1.5  # a plant or a food that the census lacks: Juniper, Saffron
ONLY_A_NAME, WORLD_NAME, STRANGE = 3.5, 2.0, -2.5  # a word in no list may as well be a brand, with a capital or without
RARE_SURNAME = -2.0  # Smoker, Swimmer
ASKED_ABOUT = -2.5  # the text's only condition, or its only remedy
OF_THE_BODY = -2.0  # questions name rashes and gums more often than abstracts do
REMEDIES = (Kind.DRUG, Kind.FOOD, Kind.SUBSTANCE, Kind.ORGANISM, Kind.DEVICE, Kind.TEST, Kind.PROCEDURE)
REACH, ENCODED_REACH = 3, 6  # words on each side
STATE_SCALE = 0.25
MOST_WORDS = 40  # each costs a run of the encoder; any more are withheld unread


def named_and_doubtful(wording: Wording, encoder: Encoder) -> tuple[list[Word], list[Word]]:
    """The words that are surely names, and those that may be and would otherwise be sent."""
    if len(wording.words) == 1 and wording.words[0].mention:
        return [], []  # "ginger", typed in a slot, is what is asked about
    judged = list(person_odds(wording, encoder))
    likely = {fold(word.text) for word, odds in judged if odds > 0}  # and so in doubt wherever they recur
    doubtful = [word for word, odds in judged if odds > DOUBTFUL or fold(word.text) in likely]
    known = [word for word in doubtful if word.mention or name_odds(word.text) is not None]
    return [word for word, odds in judged if odds > SURE], known


def person_odds(wording: Wording, encoder: Encoder) -> Iterator[tuple[Word, float]]:
    """For each word that may be either. Two in a row may be one name, so they are also judged together."""
    words = wording.words
    kinds = Counter(kind for _, kind in {(word.mention.id, word.mention.kind) for word in words if word.mention})
    lone = {kind for group in (DISORDERS, REMEDIES) if sum(kinds[one] for one in group) == 1 for kind in group}
    either = [(at, odds) for at, word in enumerate(words) if (odds := _own_odds(wording.text, word)) is not None]
    for at, odds in either[:MOST_WORDS]:
        first, last = at - _are_one_name(wording, at - 1), at + _are_one_name(wording, at)
        places = (place_features(wording, *place, encoder) for place in {(at, at), (first, at), (at, last)})
        mention = words[at].mention
        is_asked_about = mention is not None and mention.kind in lone
        yield words[at], odds + ASKED_ABOUT * is_asked_about + max(float(_head().scores(one)[0]) for one in places)
    yield from ((words[at], SURE) for at, _ in either[MOST_WORDS:])


def place_features(wording: Wording, first: int, last: int, encoder: Encoder) -> Features:
    """What stands round these words, and nothing of the words themselves."""
    before, after = _side(wording, first, -1), _side(wording, last, 1)
    cues = [f"{before[0][0]} _ {after[0][1]} 2", f"{before[0][1]} _ {after[0][0]} 3"]
    for level in (0, 1):
        (a, b, c), (x, y, z) = ([one[level] for one in side] for side in (before, after))
        left = (f"{a} _", f"{b} * _", f"{c} * * _", f"{b} {a} _", f"{c} {b} {a} _")
        right = (f"_ {x}", f"_ * {y}", f"_ * * {z}", f"_ {x} {y}", f"_ {x} {y} {z}")
        cues += [f"{level} {one}" for one in (*left, *right, f"{a} _ {x}", f"{b} {a} _ {x}", f"{a} _ {x} {y}")]
    return Features.of(cues, _state_of_a_stand_in(wording, first, last, encoder))


def _state_of_a_stand_in(wording: Wording, first: int, last: int, encoder: Encoder) -> Floats:
    """The encoder's reading of "it" in the words' place, which carries over to neighbours that no example had."""
    words, text = wording.words, wording.text
    before = text[words[max(0, first - ENCODED_REACH)].start : words[first].start]
    after = text[words[last].end : words[min(len(words) - 1, last + ENCODED_REACH)].end + 1]
    at = len(encoder.tokenizer.encode(before, padding=None, truncation=None).ids) - 1
    state: Floats = STATE_SCALE * encoder.token_states(f"{before}it{after}").take([at], axis=0, mode="clip")[0]
    return state


def _own_odds(text: str, word: Word) -> float | None:
    """Before its place is read. None if that is not worth reading."""
    kind = word.mention.kind if word.mention else None
    is_shorthand = kind is not None and word.text.isupper() and len(word.text) < 4  # ANA
    if word.is_plain or word.in_longer_term or word.is_possessive or word.is_a_role or is_shorthand:
        return None
    if is_known_eponym(text, word):
        return None
    odds = name_odds(word.text)
    if odds is None and kind:
        odds = (
            FLOWER if kind in (Kind.ORGANISM, Kind.FOOD) and word.text.istitle() and is_a_namesake(word.text) else None
        )
    elif odds is None and word.could_be_name and len(word.text) > 2 and not _may_be_an_eponym(text, word):
        unlisted = WORLD_NAME if is_a_world_name(word.text) else STRANGE
        odds = ONLY_A_NAME if is_listed_name(word.text) else unlisted - CAPITAL * word.is_capital
    elif odds is not None and not is_listed_name(word.text):
        odds += RARE_SURNAME
    if odds is None or is_a_common_noun(text, word):
        return None
    is_of_the_body = kind in (*DISORDERS, Kind.ANATOMY) and not (is_given_name(word.text) or word.text.istitle())
    odds += CAPITAL * word.is_capital + OF_THE_BODY * is_of_the_body
    return odds if odds > HARDLY_A_NAME or (is_listed_name(word.text) and not is_descriptor(word.text)) else None


def _may_be_an_eponym(text: str, word: Word) -> bool:
    """ "Lucey-Driscoll syndrome" is left unknown, so that it can be confirmed."""
    return fold(word.text) in word_list("eponyms") or bool(cue_after("ends_as_an_eponym", text, word.end))


def is_a_common_noun(text: str, word: Word) -> bool:
    """Or an adjective. Grammar leaves no room for a name in "a rose thorn" or "young woman"."""
    is_shown = cue_before("never_before_a_name", text, word.start) or cue_after("never_after_a_name", text, word.end)
    return bool(is_shown) and not word.is_capital


def _are_one_name(wording: Wording, at: int) -> bool:
    """A given name, and a surname after it."""
    if at < 0 or not wording.is_joined(at):
        return False
    first, last = wording.words[at : at + 2]
    is_first = is_given_name(first.text) or (first.could_be_name and name_odds(first.text) is None)
    return is_first and last.could_be_name and not (first.is_plain or last.is_plain or last.in_longer_term)


def _side(wording: Wording, at: int, step: int) -> list[tuple[str, str]]:
    """The nearest words and marks in the sentence, each as itself and as its class."""
    words = wording.words
    found: list[tuple[str, str]] = []
    while len(found) < REACH and 0 <= at + step < len(words):
        left, right = sorted((at, at + step))
        gap = wording.text[words[left].end : words[right].start]
        if any(mark in gap for mark in ".?!\n"):
            break
        if gap.strip():
            found.append((gap[:3], ","))
        at += step
        found.append(("0", "0") if words[at].text[0].isdigit() else (fold(words[at].text), _class(words[at])))
    return [*found, *[(".", ".")] * REACH][:REACH]


def _class(word: Word) -> str:
    text = fold(word.text)
    if word.mention and not word.is_plain:
        return word.mention.kind.upper()
    if word.is_plain and len(text) < 5:
        return text
    ending = next((ending for ending in ("ing", "ed", "ly", "s") if text.endswith(ending)), "")
    return f"-{ending} {word.is_plain}"


@cache
def _head() -> LinearHead:
    return LinearHead.from_bytes(WEIGHTS.read_bytes())
