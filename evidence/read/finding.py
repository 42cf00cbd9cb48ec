"""Which sentences sum a record up, and what a reader of one alone must be told."""

import math
from collections.abc import Sequence

from evidence.read.cues import Cues
from evidence.read.lines import Line
from evidence.reading import PicoSpan, Role, Sentence
from medtext.words import is_stop_word, stem

CUES = Cues("finding")
MAX_WORDS = 75
# Log odds that a sentence with the cue is the one to quote.
_WORTH = {"effect": 1.0, "compared": 0.4, "estimate": 0.5, "tested": 0.3, "main": 0.5, "future": -3.0, "aside": -0.8}
_WORTH_QUOTING = 0.15


def content_stems(words: Sequence[str]) -> set[str]:
    return {stem(word) for word in words if word[0].isalpha() and not is_stop_word(word)}


def summary_weights(lines: Sequence[Line], quotable: Sequence[bool]) -> list[float]:
    """From 0 to 1. The first sentence of each kind that states an effect on the record's topic scores most."""
    topic = content_stems([word for line in lines if line.role is Role.TITLE for word in line.words])
    topic = topic or content_stems([word for line in lines if line.role is Role.AIM for word in line.words])
    earlier = {Role.RESULTS: 0, Role.CONCLUSION: 0}
    weights = []
    for line, is_finding in zip(lines, quotable, strict=True):
        if not is_finding:
            weights.append(0.0)
            continue
        cues = {cue for cue in _WORTH if CUES.has(cue, line.plain)}
        odds = sum(worth for cue, worth in _WORTH.items() if cue in cues) + (
            -0.6 if line.role is Role.CONCLUSION else -2.4
        )
        odds += 2.0 * len(topic & content_stems(line.words)) / max(len(topic), 3)
        odds -= 0.35 * min(earlier[line.role], 3) + 0.5 * (len(line.words) < 9)
        if "estimate" not in cues and CUES.has("housekeeping", line.plain):
            odds -= 1.5
        elif "future" not in cues:
            earlier[line.role] += 1
        weights.append(round(1 / (1 + math.exp(-odds)), 3))
    return weights


def choose_finding(text: str, sentences: Sequence[Sentence]) -> tuple[int, ...]:
    """The best sentence, then the best of the other kind, then others worth quoting, while they fit."""
    ranked = sorted((at for at, s in enumerate(sentences) if s.is_finding), key=lambda at: -sentences[at].weight)
    if not ranked:
        return ()
    best, *rest = ranked
    chosen, room = [best], MAX_WORDS - len(sentences[best].of(text).split())
    rest = [at for at in rest if sentences[at].weight >= _WORTH_QUOTING]
    for at in sorted(rest, key=lambda at: sentences[at].role is sentences[best].role):
        if (length := len(sentences[at].of(text).split())) <= room:
            chosen.append(at)
            room -= length
    return tuple(sorted(chosen))


def states_harm(line: Line, title: str) -> bool:
    """Bleeding that rose is a harm, unless bleeding is what the study set out to treat."""
    if CUES.has("harm", line.plain):
        return True
    injuries = CUES["injury"].findall(line.plain)
    return any(injury not in title for injury in injuries) and CUES.has("more", line.plain)


def refers_back(line: Line) -> bool:
    return CUES.has("refers_back", line.plain)


def is_patient_oriented(lowered: str, lines: Sequence[Line], pico: Sequence[PicoSpan]) -> bool | None:
    """From the outcomes alone: "patients with stroke" does not make blood pressure matter to them."""
    outcomes = " ; ".join(span.of(lowered) for span in pico if span.label == "O")
    felt, surrogates = (len(CUES[key].findall(outcomes)) for key in ("patient_outcome", "surrogate"))
    if felt and 3 * felt >= surrogates:
        return True
    results = " ".join(line.plain for line in lines if line.role is Role.RESULTS)
    return False if surrogates > 1 and not felt and not CUES.has("patient_outcome", results) else None
