"""Population, intervention, comparator and outcome spans, from the tagger's probabilities."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from classifier.linear_head import Floats
from evidence.read import size
from evidence.read.cues import Cues
from evidence.read.lines import Line
from evidence.read.numbers import counts
from evidence.read.tagger import LABELS
from evidence.reading import PicoSpan, Role
from medtext.words import is_stop_word

CUES = Cues("pico")
# A token is tagged from this probability; a span is sure from this mean probability.
TAGGED = 0.3
SURE = {"P": 0.75, "I": 0.8, "O": 0.8}
_LOOK_BACK = 30
_MOST_WORDS = {"P": 22, "I": 7, "O": 12}
_DESCRIBING = {
    "P": (Role.TITLE, Role.AIM, Role.METHODS, Role.RESULTS),
    "I": (Role.TITLE, Role.AIM, Role.METHODS),
    "O": (Role.TITLE, Role.AIM, Role.METHODS, Role.RESULTS),
}
_JOINTS = ("versus", "vs", "or", "than", "compared")


def tagged_lines(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.role is not Role.OTHER and line.words]


def pico_spans(lines: Sequence[Line], shares: Floats) -> tuple[PicoSpan, ...]:
    found: list[tuple[Line, PicoSpan]] = []
    at = 0
    for line in lines:
        found += [(line, span) for span in _line_spans(line, shares[at : at + len(line.words)])]
        at += len(line.words)
    treatments = [(line, span, _words(line, span)) for line, span in found if span.label == "I"]
    comparators = {words for _, _, words in treatments if CUES.has("control", words) and " plus " not in words}
    if not comparators:
        # "A versus B" makes B the comparator everywhere, unless the text also has it the other way round.
        second = {words for line, span, words in treatments if _follows_versus(line, span)}
        comparators = second - {words for _, _, words in treatments[:1]}
    return tuple(
        PicoSpan(span.start, span.end, "C", span.sure)
        if span.label == "I" and _words(line, span) in comparators
        else span
        for line, span in found
    )


def _line_spans(line: Line, shares: Floats) -> Iterator[PicoSpan]:
    best, top = shares.argmax(axis=1).tolist(), shares.max(axis=1).tolist()
    labels = [LABELS[column] if share >= TAGGED else "" for column, share in zip(best, top, strict=True)]
    for at, word in enumerate(line.words):
        if labels[at] == "I" and word in _JOINTS:
            labels[at] = ""
    for label, run in groupby(range(len(labels)), labels.__getitem__):
        if label and (kept := _trimmed(line.words, list(run))):
            start, end = line.spans[kept[0]][0], line.spans[kept[-1]][1]
            is_likely = sum(top[at] for at in kept) / len(kept) >= SURE[label]
            yield PicoSpan(start, end, label, is_likely and _can_stand_alone(line, kept, label))


def _can_stand_alone(line: Line, kept: Sequence[int], label: str) -> bool:
    """A card shows the span without its sentence, so it must be a whole phrase that names something."""
    start, end = line.spans[kept[0]][0] - line.start, line.spans[kept[-1]][1] - line.start
    words, span = line.plain[start:end], line.span(start, end)
    cuts_concept = any(mention.overlaps(span) and not span.holds(mention) for mention in line.mentions)
    if cuts_concept or words.count("(") != words.count(")") or line.plain[:start].endswith(("-", "/")):
        return False
    if CUES.exactly("goes_on").match(line.plain, end) or CUES["generic"].fullmatch(words) or CUES.has("clause", words):
        return False
    if len(words.split()) > _MOST_WORDS[label] or line.role not in _DESCRIBING[label]:
        return False
    if label == "O":
        return not CUES["result"].match(words)
    if label == "I":
        return not CUES.has("listed", words)
    is_cut = any(
        word.isalpha() and not _is_padding(word) and not word.endswith("ed")
        for word in line.words[kept[-1] + 1 : kept[-1] + 2]
    )
    is_cut = is_cut or any(count.first < kept[0] < count.after for count in counts(line))
    return not is_cut and size.CUES.has("people", words) and not CUES.has("not_people", words)


def _trimmed(words: Sequence[str], run: list[int]) -> list[int]:
    content = [at for at in run if words[at][0].isalnum() and not _is_padding(words[at])]
    if words[run[0] : run[0] + 2] == ["total", "of"] or words[run[0] : run[0] + 3] == ["a", "total", "of"]:
        content = content[1:]
    if not content:
        return []
    kept = list(range(content[0], content[-1] + 1))
    is_open = [words[at] for at in kept].count("(") > [words[at] for at in kept].count(")")
    return [*kept, kept[-1] + 1] if is_open and words[kept[-1] + 1 : kept[-1] + 2] == [")"] else kept


@lru_cache(maxsize=20_000)
def _is_padding(word: str) -> bool:
    """A span neither begins nor ends with one of these."""
    return word != "no" and (is_stop_word(word) or CUES["padding"].fullmatch(word) is not None)


def _words(line: Line, span: PicoSpan) -> str:
    return line.plain[span.start - line.start : span.end - line.start]


def _follows_versus(line: Line, span: PicoSpan) -> bool:
    start = span.start - line.start
    return line.role in (Role.TITLE, Role.AIM) and CUES.has("against", line.plain[max(start - _LOOK_BACK, 0) : start])
