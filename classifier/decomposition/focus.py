"""The central condition of a text: a linear ranker over every stretch of words that could name one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from classifier.linear_head import Features, LinearHead
from classifier.passage import Passage, Phrase, Role
from classifier.privacy.lexicon import in_literature, is_descriptor, is_generic
from classifier.words import cue, cue_before
from medtext.concept import Kind, Span
from medtext.words import fold, is_everyday_word, is_stop_word, words

WEIGHTS = Path(__file__).with_name("focus.npz")
BREAK = re.compile(r"[.?!;/]\S* |\n")
LONGEST = 9
MOST_CANDIDATES = 400
NAMING_ROLES = (Role.CONDITION, Role.TOPIC, Role.UNKNOWN)
# The training texts are patients' letters about one rare disease. A clinician's note lists old conditions first.
PRESENTING_BONUS = 4.0


@cache
def shipped_head() -> LinearHead:
    return LinearHead.from_bytes(WEIGHTS.read_bytes())


def find_focus(passage: Passage, private: Sequence[Span], head: LinearHead) -> Span | None:
    def score(candidate: tuple[Span, Features]) -> float:
        span, features = candidate
        presenting = cue_before("presenting_before", passage.text, span.start) and passage.usable(
            Role.CONDITION, within=span
        )
        return float(head.scores(features)[0]) + PRESENTING_BONUS * bool(presenting)

    best = max(focus_candidates(passage, private), key=score, default=None)
    return best[0] if best else None


def focus_candidates(passage: Passage, private: Sequence[Span]) -> list[tuple[Span, Features]]:
    reader = _Reader(passage, private)
    return [reader.describe(*stretch) for stretch, _ in zip(reader.stretches(), range(MOST_CANDIDATES), strict=False)]


class _Reader:
    def __init__(self, passage: Passage, private: Sequence[Span]) -> None:
        self.passage, self.text = passage, passage.text
        self.spans = words(self.text)
        self.words = [fold(span.of(self.text)) for span in self.spans]
        self.counts = Counter(self.words)
        phrase_at = {at: phrase for phrase in passage.phrases for at in range(phrase.start, phrase.end)}
        self.phrases: list[Phrase | None] = [phrase_at.get(span.start) for span in self.spans]
        self.mention_at = {at: mention for mention in passage.mentions for at in range(mention.start, mention.end)}
        self.hidden = {at for span in private for at in range(span.start, span.end)}
        self.classes = [self._class(at) for at in range(len(self.spans))]
        self.first_use = {word: at for at, word in reversed(list(enumerate(self.words)))}
        self.conditions = [phrase.start for phrase in passage.usable(Role.CONDITION)]
        self.names_a_disease = any(mention.kind is Kind.DISEASE for mention in passage.mentions)
        self.stand_ins = {
            match.span() for name in ("stands_for_condition", "pronoun") for match in cue(name).finditer(self.text)
        }

    def stretches(self) -> Iterator[tuple[int, int]]:
        for first, span in enumerate(self.spans):
            names_something, function_words = False, 0
            for last in range(first, min(first + LONGEST, len(self.spans))):
                phrase = self.phrases[last]
                if self.spans[last].start in self.hidden or (last > first and BREAK.search(self._gap(last))):
                    break
                if phrase and phrase.negated and last > first:
                    break
                names_something |= bool(phrase and phrase.role in NAMING_ROLES and phrase.is_usable)
                function_words += self.classes[last] == "stop"
                if (span.start, self.spans[last].end) in self.stand_ins:
                    yield first, last
                elif function_words > 2 or (self.classes[first] == "stop" and last > first + 2):
                    break
                elif names_something and self._is_edge(first, -1) and self._is_edge(last, 1):
                    yield first, last

    def describe(self, first: int, last: int) -> tuple[Span, Features]:
        start, end = self.spans[first].start, self.spans[last].end
        if self.text.count("(", start, end) > self.text.count(")", start, end) and self.text[end : end + 1] == ")":
            end += 1
        inside = range(first, last + 1)
        held = {self.mention_at[at] for i in inside if (at := self.spans[i].start) in self.mention_at}
        before, after = self._gap(first).strip()[-1:], self.text[end : end + 2].strip()[:1]
        after = "" if after.isalnum() else after
        left, right = before or self._class_at(first - 1), after or self._class_at(last + 1)
        opening, closing = self.classes[first], self.classes[last]
        cues = [
            f"length {len(inside)}",
            f"first {self.words[first]}",
            f"last {self.words[last]}",
            f"before {self._word(first - 1)}{before}",
            f"two before {self._word(first - 2)} {self._word(first - 1)}",
            f"after {after or self._word(last + 1)}",
            f"two after {after}{self._word(last + 1)} {self._word(last + 2)}",
            f"left {left}",
            f"right {right}",
            f"left edge {left} {opening}",
            f"right edge {closing} {right}",
            f"right gap {after} {self._class_at(last + 1)} {self._word(last + 1).isdigit()}",
            f"glued {self._gap(first) == '-'} {self._gap(last + 1) == '-'}",
            f"brackets {self.text.count('(', start, end)} {self.text.count(')', start, end)}",
            f"short form follows {after == '(' and self.text[end + 2 : end + 4].isupper()}",
            f"conditions before {min(sum(at < start for at in self.conditions[:4]), 3)}",
            f"said before {self.first_use[self.words[first]] < first}",
            f"repeated {min(min(self.counts[self.words[at]] for at in inside), 3)}",
            f"concepts {min(len(held), 3)} {any(m.start == start and m.end == end for m in held)}",
            f"cuts {any(m.start < start or m.end > end for m in held)}",
            f"stands in {(start, end) in self.stand_ins} {bool(self.conditions)}",
            f"stands in for a disease {(start, end) in self.stand_ins} {self.names_a_disease} {len(inside) > 1}",
            f"position {min(first // 4, 6)} {bool(held)}",
            f"longest name {max((m.end - m.start for m in held), default=0) // 8}",
            f"cue {self._word(first - 1)} {self.classes[last]}",
            f"ending {self.words[last][-3:]}",
            *(f"concept {mention.kind} {mention.id[0]}" for mention in held),
            *(f"class {self.classes[at]}" for at in inside),
            *(f"inner {self.words[at]}" for at in inside[1:-1] if self.classes[at] in ("stop", "generic")),
            *(f"gap {self._gap(at).strip()} {self.classes[at]}" for at in inside[1:]),
        ]
        return Span(start, end), Features.of(cues)

    def _class(self, at: int) -> str:
        word, typed = self.words[at], self.spans[at].of(self.text)
        mention, phrase = self.mention_at.get(self.spans[at].start), self.phrases[at]
        if (
            is_stop_word(word)
            and not (mention and not typed.islower())
            and not (len(typed) == 1 and typed.isupper() and typed != "I")
        ):
            return "stop"
        if mention and phrase:
            return phrase.role.name
        if not word.isalpha() or typed.isupper():
            return "code"
        if is_generic(word) or is_descriptor(word):
            return "generic" if is_generic(word) else "descriptor"
        rarity = "everyday" if is_everyday_word(word) else "technical" if in_literature(word) else "rare"
        return f"{rarity} {typed.istitle()}"

    def _is_edge(self, at: int, step: int) -> bool:
        """A candidate neither starts nor ends on a function word or inside a concept."""
        mention = self.mention_at.get(self.spans[at].start)
        is_inside = mention and 0 <= at + step < len(self.spans) and mention.holds(self.spans[at + step])
        return self.classes[at] != "stop" and not is_inside

    def _gap(self, at: int) -> str:
        return self.text[self.spans[at - 1].end : self.spans[at].start] if 0 < at < len(self.spans) else "."

    def _word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def _class_at(self, at: int) -> str:
        return self.classes[at] if 0 <= at < len(self.words) else ""
