"""What a yes-or-no question proposes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from evidence.read import effects
from evidence.read.cues import Cues, plain
from evidence.read.finding import content_stems
from evidence.read.lines import line_of

CUES = Cues("stance")
# A question with several words of effect proposes the first of these: "effective in reducing" proposes a fall.
_PRECEDENCE = ("same", "safe", "down", "up", "bad", "good", "link")
_COMPATIBLE = ({"good", "down"}, {"good", "up"}, {"same", "down"}, {"same", "good"})
_LONGEST = 400


Name = frozenset[str]  # the stems of its words


class Claim(NamedTuple):
    kind: str  # one of `_PRECEDENCE`, or empty if the question has no known form
    subject: tuple[Name, ...]  # any of which names it
    outcome: tuple[Name, ...]
    rival: tuple[Name, ...]  # what the subject is compared with, unless that is a placebo
    worth: int  # of the outcome: 1 if more of it is better, -1 if less is, 0 if that is unknown
    is_plain: bool  # it proposes one thing, and does not deny it
    setting: tuple[Name, ...] = ()  # the words after the outcome, for the patients or the occasion


@lru_cache(maxsize=64)
def claim_of(question: str) -> Claim:
    text = plain(question.rpartition(":")[2].strip() or question)[-_LONGEST:].strip()
    if asking := CUES["asks"].search(text):  # "In the elderly, do statins…"
        text = text[asking.start() :]
    found = [effect for effect in effects.effects(text) if effect.kind != "unsure"]
    cues = [(effect.kind, effect.start, effect.end) for effect in found if effect.kind in _PRECEDENCE]
    cues += [("bad", *word.span()) for word in CUES["harms"].finditer(text)]
    cues = cues or [("good", *word.span()) for word in CUES["helps"].finditer(text)][-1:]
    if not cues:
        return Claim("", (), (), (), 0, False)
    # "Does lower dose aspirin increase…": a word of effect with nothing before it is part of the subject.
    cues = [cue for cue in cues if _named(text[: cue[1]])] or cues
    kind, start, end = min(cues, key=lambda cue: _PRECEDENCE.index(cue[0]))
    first = min(cue[1] for cue in cues)
    than = effects.CUES["than"].search(text, first)
    rival, rest = "", text[end:]
    if than and than[0] != "over":
        cut = CUES["setting"].search(text, than.end())
        rival = text[than.end() : cut.start() if cut else None]
        rest = f"{text[end : than.start()]} {text[max(cut.end(), end) :] if cut else ''}"
    is_change = kind in ("up", "down", "link") or text.startswith(("improv", "wors"), start)
    if is_change and (cut := CUES["setting"].search(rest, 6)) and _named(rest[: cut.start()]):
        rest = rest[: cut.start()]
    later = CUES["setting"].search(text, end + len(" for "))
    setting = _named(text[later.end() :]) if later else frozenset()
    subject = _named(text[:first]) or (_named(rest) if kind in ("safe", "good") else frozenset())
    against = frozenset() if effects.CUES.has("control", rival) else _named(rival)
    kinds = {cue[0] for cue in cues} - {"link"}
    is_plain = (len(kinds) < 2 or kinds in _COMPATIBLE) and not any(e.negated or e.kind == "useless" for e in found)
    is_plain = (
        is_plain and kind != "link" and not CUES.has("twist", text) and (bool(rival) or not CUES.has("choice", text))
    )
    # In "is B caused by A" the subject comes last.
    if text[:end].endswith("ed") and text[end:].startswith((" by ", " through ", " with ")):
        subject, rest = _named(text[end:]), text[:start]
    ours, outcome, theirs = (
        (name,) if name else () for name in (subject - against, _named(rest) - subject, against - subject)
    )
    return Claim(
        kind, ours, outcome, theirs, _worth(kind, text[start:end], rest), is_plain, (setting,) if setting else ()
    )


def _worth(kind: str, verb: str, outcome: str) -> int:
    is_boon, is_burden = effects.CUES.has("boon", outcome), effects.CUES.has("burden", outcome)
    if is_boon or is_burden:
        return is_boon - is_burden
    # What is treated, prevented or caused is an ailment; what is improved or increased may be anything.
    return -1 if verb.startswith(("prevent", "caus")) or (kind == "good" and not verb.startswith("improv")) else 0


def _named(text: str) -> Name:
    return frozenset(content_stems(line_of(CUES["empty"].sub("", CUES["helps"].sub("", text))).words))


def is_named_in(names: Sequence[Name], text: str, share: float = 0.0) -> bool:
    """The text has some word of the names, and at least this share of them."""
    wanted = frozenset[str]().union(*names)
    held = len(wanted & content_stems(line_of(CUES["same_outcome"].sub(r"\g<0> mortality", plain(text))).words))
    return held > 0 and held >= share * len(wanted)
