"""What a figure is about. Each function gives nothing unless the wording leaves one choice."""

from collections.abc import Sequence

from evidence.read import finding, size
from evidence.read.cues import Cues
from evidence.read.lines import Line
from evidence.read.lists import masked
from medtext.concept import DISORDERS, Kind, Span

CUES = Cues("subjects")
_MAX_WORDS = 9


def outcome_within(line: Line, start: int, end: int, outcomes: Sequence[Span]) -> Span | None:
    """The outcome of one clause: "reduced the risk of stroke in women", or "stroke occurred in"."""
    start = max([start, *(mark.end() for mark in CUES["clause"].finditer(masked(line.plain, " "), start, end))])
    anything = [line.span(start, end)]  # whatever follows "the risk of" is an outcome
    named = {
        outcome_from(line, cue.end(), end, anything if CUES["surely_governs"].fullmatch(cue[0]) else outcomes)
        for cue in CUES["governs"].finditer(line.plain, start, end)
    }
    phrases = sorted(filter(None, named), key=lambda span: span.start)
    if phrases:
        # "the risk of stroke" holds "stroke"; two separate phrases leave a doubt.
        return phrases[-1] if phrases[0].end == phrases[-1].end else None
    if verb := CUES["happened"].search(line.plain, start, end):
        comma = line.plain.rfind(", ", start, verb.start())
        if comma < 0 or line.plain[start:comma].lstrip().startswith(("in ", "at ", "after ", "compared ", "however")):
            return outcome_from(line, max(start, comma + 1), verb.start(), outcomes)
    return None


def outcome_from(line: Line, start: int, limit: int, outcomes: Sequence[Span]) -> Span | None:
    """The phrase that begins here, if it names an outcome."""
    span = _phrase(line, start, limit, "ends")
    if span is None:
        return None
    words = line.plain[span.start - line.start : span.end - line.start]
    if size.CUES["people"].fullmatch(words.split()[-1]) or words.startswith(("their ", "its ")):
        return None
    if CUES["unnamed"].fullmatch(words) or any(m.kind is Kind.ANATOMY and m.holds(span) for m in line.mentions):
        return None  # "hip (RR 1.5) and vertebral (RR 1.4) fractures"
    is_outcome = (
        any(span.overlaps(mention) for mention in line.mentions if mention.kind in DISORDERS)
        or finding.CUES.has("patient_outcome", words)
        or any(span.overlaps(outcome) for outcome in outcomes)
    )
    return span if is_outcome and not any(span.overlaps(m) for m in line.mentions if m.kind is Kind.DRUG) else None


def test_named(line: Line, start: int, end: int) -> Span | None:
    """The test in "the sensitivity of X for Y": `start` and `end` enclose the words after "sensitivity"."""
    word, _, _ = line.plain[start:end].partition(" ")
    span = _phrase(line, start + len(word), end, "test_ends") if word in ("of", "for") else None
    if span and word == "for" and not any(span.overlaps(m) for m in line.mentions if m.kind is Kind.TEST):
        return None
    return _unless_vague(line, span)


def test_before(line: Line, start: int, end: int) -> Span | None:
    """The test in "X had a sensitivity of", or in ", X (sensitivity"."""
    if verb := CUES["had"].search(line.plain, start, end):
        opening = max(start, *(line.plain.rfind(mark, start, verb.start()) + 1 for mark in (", ", "; ", ": ")))
        is_list = line.plain[opening:].lstrip().startswith(("and ", "or ")) and opening > start
        return None if is_list else _unless_vague(line, _phrase(line, opening, verb.start(), "test_ends"))
    if fronted := CUES.exactly("fronted").search(line.plain[:end], start):
        span = line.span(*fronted.span("test"))
        return span if any(span.overlaps(m) for m in line.mentions if m.kind is Kind.TEST) else None
    if item := CUES.exactly("item").search(line.plain[start:end]):
        return _unless_vague(
            line, line.span(start + item.start("item"), start + item.start("item") + len(item["item"].rstrip()))
        )
    return None


def _unless_vague(line: Line, span: Span | None) -> Span | None:
    return span if span and not CUES.has("vague", line.plain[span.start - line.start : span.end - line.start]) else None


def _phrase(line: Line, start: int, limit: int, ends: str) -> Span | None:
    text = line.plain[:limit]
    start += len(text[start:]) - len(text[start:].lstrip())
    if determiner := CUES.exactly("determiner").match(text, start):
        start = determiner.end()
    words = (
        word.start() for word in CUES[ends].finditer(text, start) if "-" not in text[word.start() - 1 : word.end() + 1]
    )
    end = min([next(words, limit), *(at for mark in "([;" if (at := text.find(mark, start)) >= 0)])
    phrase = text[start:end].rstrip(" ,:")
    # A comma may hide the rest of a composite outcome.
    if not phrase[:1].isalnum() or "," in phrase or ")" in phrase or len(phrase.split()) > _MAX_WORDS:
        return None
    return line.span(start, start + len(phrase))
