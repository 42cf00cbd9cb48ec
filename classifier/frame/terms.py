"""The words of one tagged stretch as a term. `privacy/outgoing.py` then decides which of them may be sent."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from classifier.frame.lists import distinct
from classifier.frame.phrases import is_broad
from classifier.frame.tokens import Token
from classifier.passage import Phrase, Role
from classifier.patient.qualifiers import group_named
from classifier.privacy.lexicon import is_generic, is_listed_name
from classifier.question import Term
from classifier.words import cue, word_list
from medtext.concept import Kind
from medtext.words import is_stop_word

MOST_WORDS = 4  # a longer term would be a piece of the question itself
NAMEABLE = (Kind.ORGANISM, Kind.SUBSTANCE, Kind.TEST, Kind.PROCEDURE, Kind.BEHAVIOUR)


class Named(Struct, frozen=True):
    term: Term | None
    modifiers: tuple[Term, ...] = ()
    unknown: tuple[str, ...] = ()  # its held-back words


def name_of(stretch: Sequence[Token], slot: str) -> Named:
    """A concept stands for the whole if it can, and the other words then narrow it. If not, the words are the term."""
    role = Role.AGENT if slot in ("intervention", "comparison") else Role.CONDITION
    unknown = tuple(token.text.removesuffix("'s") for token in stretch if _is_held_back(token))
    words = [token for token in stretch if token.unit or _is_filler(token)]
    words = words[1:] if len(words) > 1 and cue("doing_it").fullmatch(words[0].text) else words
    if slot == "population":  # "women" get there by themselves
        words = [token for token in words if not (token.unit and token.unit.role in (Role.POPULATION, Role.UNKNOWN))]
    head = _head(words, role)
    loose = [token for at, token in enumerate(words) if token is not head and _is_loose(words, at, head)]
    kept = _trimmed([token for token in words if token not in loose], head)
    if not head and (_names_nothing(words) or _names_nothing(kept)):
        loose, kept = words, []
    loose += [token for token in kept if head and _gives_a_result(token, head)]
    return Named(_term(kept, head, role), tuple(token.unit.term for token in loose if token.unit), unknown)


def starts_another(words: Sequence[Token], following: Token) -> bool:
    """A term stops at a mark, and at a second condition."""
    if any(cue("parts_terms").fullmatch(token.text) for token in (words[-1], following)):
        return True
    is_a_second = _can_head(following, Role.CONDITION) and any(_can_head(token, Role.CONDITION) for token in words)
    return is_a_second and not gives_its_kind(words[-1], following)


def gives_its_kind(word: Token, condition: Token) -> bool:
    """The first word of "diabetic gastroparesis" or "opioid constipation"."""
    is_a_noun = _can_head(condition, Role.CONDITION) and not cue("describing").fullmatch(condition.text)
    describes = is_a_drug(word) or cue("kind_of_a_condition").fullmatch(word.text)
    return is_a_noun and bool(describes) and word.end + 1 == condition.start


def opens_with_its_use(words: Sequence[Token]) -> bool:
    """A "bedwetting alarm" is an alarm for bedwetting, which studies may call enuresis."""
    first, *rest = words
    is_plain = bool(rest) and all(one.unit and not one.unit.term.concept_id for one in rest)
    return is_plain and _can_head(first, Role.CONDITION) and not first.has_hyphen


def is_a_drug(token: Token) -> bool:
    """One that has a name, unlike "eye drops"."""
    return bool(token.unit and token.unit.term.kind is Kind.DRUG and not cue("drug_or_form").fullmatch(token.text))


def _term(words: Sequence[Token], head: Token | None, role: Role) -> Term | None:
    units = [token.unit for token in words if token.unit]
    if not units and len(words) < 2:  # "group visits" are made of filler alone
        return None
    if len(words) == 1:
        # Its phrase may know better: "the reflux" is the vesicoureteral reflux that was named before.
        phrase = words[0].phrase
        return phrase.term if phrase and words[0].holds(phrase) else units[0].term
    gaps = ["-" if left.has_hyphen and left.end + 1 == right.start else " " for left, right in pairwise(words)]
    name = "".join(
        gap + (one.unit.term.text if one.unit else one.text) for gap, one in zip(["", *gaps], words, strict=True)
    )
    if head and head.unit:
        required = [token for token in words if not _gives_a_result(token, head)]
        return replace(head.unit.term, text=name, narrowed_by=_narrowing(required, head.unit.term))
    is_condition = role is Role.CONDITION and any(one.phrase and one.phrase.role is role for one in words)
    return Term(name, kind=Kind.DISEASE if is_condition else Kind.OTHER)


def _can_head(token: Token, role: Role) -> bool:
    unit = token.unit
    return bool(unit and unit.role is role and unit.term.concept_id and not is_broad(unit))


def _head(words: Sequence[Token], role: Role) -> Token | None:
    """None if the concepts are only parts of another thing's name: "calcium score", "jaw tremor"."""
    units = [(token, token.unit) for token in words if token.unit]
    heads = [(token, unit) for token, unit in units if _can_head(token, role)]
    heads = heads or [(token, unit) for token, unit in units[-1:] if _names_a_thing(token, unit)]
    heads = heads or (units[-1:] if role is Role.CONDITION and _is_only_described(words) else [])
    if not heads:
        return None
    head, unit = next((pair for pair in heads if is_a_drug(pair[0])), heads[-1])
    return None if len(words) > 1 and _is_part_of_a_name(head, unit, words[-1]) else head


def _is_only_described(words: Sequence[Token]) -> bool:
    """A broad condition heads "small abscess", though not "skin abscess"."""
    *before, last = (token.unit for token in words) if words else (None,)
    is_a_condition = bool(last and last.role is Role.CONDITION and last.term.concept_id)
    return is_a_condition and all(unit and cue("grading").fullmatch(unit.term.text) for unit in before)


def _names_a_thing(token: Token, unit: Phrase) -> bool:
    """In any slot: a condition may be a cause, and a drug somebody's problem."""
    is_nameable = bool(unit.term.concept_id) and unit.term.kind in NAMEABLE
    return is_nameable or _can_head(token, Role.CONDITION) or _can_head(token, Role.AGENT)


def _is_part_of_a_name(head: Token, unit: Phrase, last: Token) -> bool:
    if unit.role is Role.CONDITION:
        only_describes = head is not last and cue("describing").fullmatch(head.text)  # "metastatic cancer"
        return bool(only_describes or (head.phrase and head.phrase.term.concept_id is None))
    is_renamed = head is not last and unit.term.kind is not Kind.TEST and cue("renames_an_agent").fullmatch(last.text)
    return bool(is_renamed or cue("vaccine").fullmatch(head.text))


def _names_nothing(words: Sequence[Token]) -> bool:
    """No study of yoga calls it nonpharmacologic, so that word cannot be required. Nor can "early" alone."""
    is_empty = cue("names_no_thing").fullmatch(" ".join(token.text for token in words))
    if is_empty or any(cue("umbrella").fullmatch(token.text) for token in words):
        return True
    are_descriptors = all(token.unit and token.unit.role is Role.DESCRIPTOR for token in words)
    return are_descriptors and not any(cue("dosage_form").fullmatch(token.text) for token in words)


def _is_loose(words: Sequence[Token], at: int, head: Token | None) -> bool:
    """ "Severe" only grades a thing. It is otherwise with "high dose", "blue toes" and "congenital"."""
    unit, word = words[at].unit, words[at].text.lower()
    if unit is None or len(words) == 1 or cue("defining").fullmatch(word):
        return False
    if head and cue("flare").fullmatch(word):
        return False
    if head and head.start < unit.start and is_broad(unit) and _can_head(head, Role.CONDITION):
        return True  # "osteoarthritis pain" is about osteoarthritis
    if head and head.start < unit.start and is_a_drug(head) and cue("form_or_handling").fullmatch(word):
        return not head.has_hyphen
    if head and ((group_named(word) and "trimester" not in word) or cue("seldom_said").fullmatch(word)):
        return True
    if head and (cue("deciding").fullmatch(word) or _gives_a_result(words[at], head)):
        return False
    grades_filler = at + 1 < len(words) and not words[at + 1].unit and is_generic(words[at + 1].text)
    is_inside = all(any(map(_is_telling, side)) for side in (words[:at], words[at + 1 :]))  # "wet to dry dressings"
    if unit.role is not Role.DESCRIPTOR or grades_filler or is_inside or (at and words[at - 1].text.lower() == "false"):
        return False
    return bool(head) or not (word in word_list("abnormal") or cue("dosage_form").fullmatch(word))


def _gives_a_result(token: Token, head: Token) -> bool:
    """The "high" of "high TSH". It is shown with its term, but studies have too many words for it to be required."""
    is_measured = head.unit is not None and head.unit.role is not Role.CONDITION and token.end + 1 == head.start
    return is_measured and bool(cue("direction").fullmatch(token.text))


def _is_telling(token: Token) -> bool:
    return bool(token.unit and token.unit.role is not Role.DESCRIPTOR)


def _trimmed(words: list[Token], head: Token | None) -> list[Token]:
    """Without the filler at its ends. "Heart score" and "single dose amoxicillin" need theirs."""
    if head:
        before, after = words[: words.index(head)], words[words.index(head) + 1 :]
        words = [*(before if _says_something(before) else ()), head, *(after if _says_something(after) else ())]
    while len(words) > 1 and _adds_nothing(words[-1], words[-2]):
        words = words[:-1]
    while sum(not _is_stop_word(token) for token in words) > MOST_WORDS or (words and _is_stop_word(words[0])):
        words = words[:-1] if words[0] is head else words[1:]
    return words


def _adds_nothing(last: Token, before: Token) -> bool:
    """The noun of "prokinetic agents", but not of "sleep medications"."""
    only_carries_it = (
        cue("any_remedy").fullmatch(last.text) and before.unit and cue("describing").fullmatch(before.text)
    )
    return bool(_is_stop_word(last) or cue("adds_nothing").fullmatch(last.text) or only_carries_it)


def _says_something(words: Sequence[Token]) -> bool:
    return any(token.unit for token in words) or sum(not _is_stop_word(token) for token in words) > 1


def _narrowing(words: Sequence[Token], whole: Term) -> tuple[Term, ...]:
    """Each other concept, and each run of other words, that the concept's own name lacks."""

    def is_apart(token: Token) -> bool:
        is_a_link = _is_stop_word(token) or cue("linking").fullmatch(token.text)
        return bool(is_a_link or (token.unit and token.unit.term.concept_id))

    concepts = [token.unit.term for token in words if token.unit and token.unit.term.concept_id]
    runs = [list(run) for apart, run in groupby(words, is_apart) if not apart]
    found = [*concepts, *(Term(" ".join(token.text for token in run)) for run in runs if _says_something(run))]
    return distinct((term for term in found if term.text.lower() not in whole.name.lower()), unless=[whole])


def _is_held_back(token: Token) -> bool:
    return bool(token.unit and token.unit.role is Role.UNKNOWN)


def _is_filler(token: Token) -> bool:
    word = token.text
    is_plain = is_stop_word(word) or is_generic(word) or (len(word) == 1 and word.isalnum())
    return is_plain and not (word.istitle() and is_listed_name(word))


def _is_stop_word(token: Token) -> bool:
    return not token.unit and is_stop_word(token.text)
