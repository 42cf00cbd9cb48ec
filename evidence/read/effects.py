"""The statements of effect in a sentence: what rose, fell, helped or made no difference, and whether that is denied."""

import re
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from evidence.read.cues import Cues
from evidence.read.lines import Line
from medtext.words import stem

CUES = Cues("effects")
KINDS = ("unsure", "same", "useless", "safe", "good", "bad", "up", "down", "link")
SIZED = ("up", "down", "good", "bad")
_MORE_OF = ("more", "greater", "larger", "higher", "highest", "increased")
_LESS_OF = ("less", "smaller", "lower")
_OPPOSITE = {"up": "down", "down": "up", "good": "bad", "bad": "good"}
_NEGATION_REACH = 50
_P_VALUE = re.compile(r"\bp(?:[ -]?values?)? ?(<or=|< or =|[<>=≤≥]=?) ?(0?\.\d+|1(?:\.0+)?)")


class Effect(NamedTuple):
    kind: str
    start: int  # in the sentence
    end: int
    negated: bool
    clause: int  # where its clause begins
    in_doubt: bool  # a denial stands before it, too far off to tell whether it applies

    @property
    def is_null(self) -> bool:
        return self.kind == "same" if not self.negated else self.kind in (*SIZED, "link")


@cache
def _any_effect() -> re.Pattern[str]:
    return re.compile(r"\b(?:" + "|".join(f"(?P<{kind}>{CUES.sources[kind]})" for kind in KINDS) + r")\b")


def effects(text: str) -> list[Effect]:
    """`text` is one plain sentence."""
    starts = clause_starts(text)
    denials = [word.end() for word in CUES["negator"].finditer(text)]
    found: list[Effect] = []
    for match in _any_effect().finditer(text):
        kind, start = str(match.lastgroup), match.start()
        if kind in SIZED and _only_names(text, match):
            continue
        clause = max(at for at in starts if at <= start)
        denial = max((at for at in denials if clause <= at <= start and kind != "unsure"), default=None)
        negated = (denial is not None and _reaches(text, denial, start)) or text.startswith(" no ", match.end())
        if found and kind in SIZED and start - found[-1].end < 22 and _is_noun(match[0]):
            # "a greater reduction" is a reduction, and "a smaller increase" is a fall.
            degree = text[found[-1].start : found[-1].end]
            if degree in _MORE_OF or degree in _LESS_OF:
                kind, start = kind if degree in _MORE_OF else _OPPOSITE[kind], found.pop().start
        elif (noun := _changed_by_degree(text, found, match, clause)) is not None:
            kind = noun.kind if match[0] in _MORE_OF else _OPPOSITE[noun.kind]
            found.remove(noun)
        found.append(Effect(kind, start, match.end(), negated, clause, denial is not None and not negated))
    return found


def clause_starts(text: str) -> list[int]:
    """The "and" that closes a list of short items begins no clause."""
    marks = sorted([*CUES["boundary"].finditer(text), *re.finditer(";", text)], key=re.Match.start)
    marks = [mark for mark in marks if not _in_brackets(text, mark.start())]
    return [0, *(m.start() for m in marks if m[0] != "and" or text.count(",", max(m.start() - 32, 0), m.start()) < 2)]


def p_values(text: str) -> list[tuple[int, bool]]:
    """Where each P value stands, and whether it is below 0.05."""
    return [
        (
            match.start(),
            match[1][0] not in ">≥" and (float(match[2]) < 0.05 or (float(match[2]) == 0.05 and match[1] != "=")),
        )
        for match in _P_VALUE.finditer(text)
    ]


def places(line: Line, stems: Collection[str]) -> list[int]:
    """Where in the sentence these words stand."""
    return [start - line.start for word, (start, _) in zip(line.words, line.spans, strict=True) if stem(word) in stems]


def _changed_by_degree(text: str, found: list[Effect], word: re.Match[str], clause: int) -> Effect | None:
    """In "the fall in pain was greater", the fall."""
    if word[0] not in (*_MORE_OF, *_LESS_OF) or not CUES.has("copula", text[max(word.start() - 36, 0) : word.start()]):
        return None
    sized = [effect for effect in found if effect.clause == clause and effect.kind in SIZED]
    return next((effect for effect in sized[-1:] if _is_noun(text[effect.start : effect.end])), None)


def _only_names(text: str, word: re.Match[str]) -> bool:
    """ "For diminished libido" and "the potential benefits of" state nothing, and nor does "lipid-lowering"."""
    before = text[max(word.start() - 24, 0) : word.start()]
    if before.endswith(("-", "cost ", "all ")) or CUES.exactly("part_of_name").match(text, word.end()):
        return True
    if word[0].startswith("benefit"):
        return CUES.has("definite", before)
    if word[0] in ("increasing", "decreasing", "gain"):
        return before.endswith(("with ", "weight "))
    return word[0].endswith("ed") and CUES.has("attributive", before)


def _reaches(text: str, denial: int, start: int) -> bool:
    """ "No evidence that" and "neither" reach to the end of their clause, a plain "not" only a few words."""
    if text.endswith(("neither", "nor"), 0, denial) or CUES.exactly("that").match(text, denial):
        return True
    return start - denial <= _NEGATION_REACH and not CUES.exactly("pause").search(text, denial, start)


def _is_noun(word: str) -> bool:
    return word.removesuffix("s").endswith(("tion", "ease", "ment", "line", "gain", "drop", "rise", "ening", "ering"))


def _in_brackets(text: str, at: int) -> bool:
    return text.count("(", 0, at) + text.count("[", 0, at) > text.count(")", 0, at) + text.count("]", 0, at)
