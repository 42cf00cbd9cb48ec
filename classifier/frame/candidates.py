"""The terms of a whole text that might fill a slot of one of its questions, each described for the slot model."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from classifier.frame.lists import identity
from classifier.frame.phrases import is_broad
from classifier.frame.problems import is_long_standing
from classifier.frame.roles import counts
from classifier.linear_head import Features
from classifier.passage import Passage, Phrase, Piece, Role
from classifier.privacy.names import may_be_somebody
from classifier.question import Frame
from classifier.words import cue, cue_before
from medtext.concept import Span
from medtext.words import is_everyday_word

# A comparison counts as an intervention.
SLOTS = NO_SLOT, PROBLEM, INTERVENTION, OUTCOME, POPULATION = "none", "problem", "intervention", "outcome", "population"
SUBJECTS = (PROBLEM, INTERVENTION, OUTCOME)
TOKEN = re.compile(r"[a-z]+|\d[\d.]*\d|\d|[.?,;:()/]")
ARTICLES = frozenset(["a", "an", "the"])
REACH = 50  # characters each side of a phrase
MOST_CANDIDATES = 24
MOST_ASKING_WORDS = 25


class Setting(Struct, frozen=True):
    """One question in its text."""

    whole: Passage
    pieces: Sequence[Piece]  # what the question is made of, referents included
    sentence: Span  # where it is asked
    other_sentences: Sequence[Span]  # where the text's other questions are
    focus: Span | None


class Candidate(Struct, frozen=True):
    phrase: Phrase  # its mention in the question, or else the nearest
    ruled: str  # the slot that the rules gave it
    is_in_question: bool
    is_listed: bool  # with another term of that slot
    features: Features


def find_candidates(setting: Setting, ruled: Frame) -> list[Candidate]:
    """In the order of the text. What is denied, excluded or held back is never among them."""
    reader = _Reader(setting, ruled)
    return [
        Candidate(
            phrase, reader.ruled[at], reader.is_in_question[at], reader.is_listed(at), Features.of(reader.cues(at))
        )
        for at, phrase in enumerate(reader.phrases)
    ]


class _Reader:
    def __init__(self, setting: Setting, ruled: Frame) -> None:
        self.setting, self.text, self.frame = setting, setting.whole.text, ruled
        self.spans = [piece for piece in setting.pieces if isinstance(piece, Span)]
        slots = {identity(term): slot for slot in SLOTS[:0:-1] for term in getattr(ruled, slot)}
        slots = {identity(term): INTERVENTION for term in ruled.comparison} | slots
        self.mentions: dict[str, list[Phrase]] = {}
        for phrase in sorted(setting.whole.phrases, key=self._distance):
            key = identity(phrase.term)
            has_room = key in self.mentions or len(self.mentions) < MOST_CANDIDATES
            if counts(self.text, phrase) and (key in slots or (has_room and self._may_join(phrase))):
                self.mentions.setdefault(key, []).append(phrase)
        self.phrases = sorted((found[0] for found in self.mentions.values()), key=lambda phrase: phrase.start)
        self.ruled = [slots.get(identity(phrase.term), NO_SLOT) for phrase in self.phrases]
        self.is_in_question = [any(map(phrase.overlaps, self.spans)) for phrase in self.phrases]
        self.places = [self._place(at) for at in range(len(self.phrases))]
        self.filled = "".join(slot[0] for slot in SUBJECTS if slot in self.ruled)
        self.asking = _tokens(" ".join(span.of(self.text) for span in self.spans if setting.sentence.overlaps(span)))
        self.has_question_mark = "?" in setting.sentence.of(self.text)

    def cues(self, at: int) -> Iterator[str]:
        phrase, slot, place = self.phrases[at], self.ruled[at], self.places[at]
        before = ["", "", "", *_tokens(self.text[max(0, phrase.start - REACH) : phrase.start])][::-1]
        after = [*_tokens(self.text[phrase.end : phrase.end + REACH]), "", ""]
        inside, role = _tokens(phrase.of(self.text)) or [""], phrase.role.name
        for trait in (f"before {before[0]}", f"after {after[0]}", *self._own_traits(at), *self._among_others(at)):
            yield from (trait, f"{trait} as {role}", f"{trait} in {slot}")
        yield f"{slot} {role} {place} {self.filled}"
        yield from (f"two before {before[1]} {before[0]}", f"two after {after[0]} {after[1]}")
        yield from (f"first {inside[0]}", f"last {inside[-1]}", f"ending {inside[-1][-3:]}")
        yield f"opens {' '.join(self.asking[:2])} {role}"
        yield from (f"near before {word}" for word in before[:4])
        yield from (f"near after {word}" for word in after[:3])
        yield from (f"asks {word} {role} {place == 'asked'}" for word in self.asking[:MOST_ASKING_WORDS])

    def is_listed(self, at: int) -> bool:
        lefts = range(max(at - 1, 0), min(at + 1, len(self.phrases) - 1))
        return any(self.ruled[left] == self.ruled[left + 1] and self._gap(left) == "listed" for left in lefts)

    def _own_traits(self, at: int) -> Iterator[str]:
        phrase, focus = self.phrases[at], self.setting.focus
        term, mentions = phrase.term, self.mentions[identity(phrase.term)]
        yield "any"
        yield f"kind {term.kind} {term.concept_id is None}"
        yield f"place {self.places[at]} {self.has_question_mark}"
        yield f"repeated {min(len(mentions), 3)}"
        yield f"focus {bool(focus and any(map(focus.overlaps, mentions)))}"
        yield f"past {phrase.background}"
        yield f"broad {is_broad(phrase)} plain {' ' not in term.text and is_everyday_word(term.text)}"
        yield f"letters {min(len(term.text) // 4, 5)}"
        yield f"capital {term.text[:1].isupper()} {term.text.isupper()}"
        yield f"modified {bool(phrase.modifiers)}"
        yield f"bracketed {self.text.rfind('(', 0, phrase.start) > self.text.rfind(')', 0, phrase.start)}"

    def _among_others(self, at: int) -> Iterator[str]:
        phrase, count = self.phrases[at], len(self.phrases)
        peers = [other for other in range(count) if self.phrases[other].role is phrase.role]
        yield from (f"filled {self.filled}", f"filled {self.filled} {self.places[at]}", f"among {min(count, 8) // 2}")
        yield f"sharing {min(self.ruled.count(self.ruled[at]), 3)}"
        yield f"peers before {min(peers.index(at), 2)} {peers[-1] == at}"
        if at > 0:
            yield f"left {self._gap(at - 1)} {self.ruled[at - 1]}"
        if at + 1 < count:
            yield f"right {self._gap(at)} {self.ruled[at + 1]}"
        rivals = {(self.ruled[o], self.places[o] == "asked", o in peers) for o in range(count) if o != at}
        yield from (f"rival {slot} {is_asked} {is_peer}" for slot, is_asked, is_peer in rivals)

    def _may_join(self, phrase: Phrase) -> bool:
        """Another question's terms, other people's diseases and comorbidity come in only as the rules' referents."""
        if phrase.role in (Role.ORDINARY, Role.DESCRIPTOR) or may_be_somebody(self.text, phrase):
            return False
        if any(map(phrase.overlaps, self.spans)):
            return True
        relatives = (mention for mention in self.setting.whole.mentions if mention.family)
        if any(map(phrase.overlaps, (*self.setting.other_sentences, *relatives))):
            return False
        return not (is_long_standing(phrase) and self.frame.problem) and not cue_before(
            "about_another", self.text, phrase.start
        )

    def _distance(self, phrase: Phrase) -> tuple[bool, int]:
        sentence = self.setting.sentence
        gap = max(sentence.start - phrase.start, phrase.end - sentence.end, 0)
        return not any(map(phrase.overlaps, self.spans)), gap

    def _place(self, at: int) -> str:
        phrase, sentence = self.phrases[at], self.setting.sentence
        if self.is_in_question[at]:
            return "asked" if sentence.overlaps(phrase) else "referent"
        return "before" if phrase.start < sentence.start else "after"

    def _gap(self, at: int) -> str:
        start, end = self.phrases[at].end, self.phrases[at + 1].start
        return (
            "touching" if end - start <= 1 else "listed" if cue("listed").fullmatch(self.text, start, end) else "apart"
        )


def _tokens(text: str) -> list[str]:
    return ["0" if token[0].isdigit() else token for token in TOKEN.findall(text.lower()) if token not in ARTICLES]
