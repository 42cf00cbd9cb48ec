"""Whether a study's conclusion answers a yes-or-no question with yes, no or maybe."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from evidence.read import effects, finding
from evidence.read.claim import CUES, Claim, claim_of
from evidence.read.linear import LinearModel, shipped
from evidence.read.lines import MAX_STATEMENT, Line, line_of
from evidence.read.votes import MAYBE, NO, YES, Vote, votes

MAX_SENTENCES = 6


class Stance(NamedTuple):
    label: str  # yes, no or maybe
    sure: bool  # if not, a page says "unclear"


def stance(
    question: str,
    sentences: Sequence[str],
    subject_names: Iterable[str] = (),
    outcome_names: Iterable[str] = (),
    model: LinearModel | None = None,
) -> Stance:
    """The names are the study's own words for the question's subject and outcome: "atorvastatin" for "statins".

    It is sure only when every statement that bears on the question agrees, and one of them names its subject.
    """
    claim = claim_of(question)
    claim = claim._replace(subject=claim.subject | _stems(subject_names), outcome=claim.outcome | _stems(outcome_names))
    lines = _lines(sentences)
    if not lines:
        return Stance(MAYBE, False)
    cast = _votes(claim, lines)
    if label := _verdict(claim, lines, cast):
        return Stance(label, True)
    shares = (model or shipped("stance")).probabilities(_features(question, claim, lines, cast))
    return Stance(max(shares, key=shares.__getitem__), False)


def stance_features(question: str, sentences: Sequence[str]) -> list[str]:
    claim, lines = claim_of(question), _lines(sentences)
    return _features(question, claim, lines, _votes(claim, lines))


def _lines(sentences: Sequence[str]) -> list[Line]:
    return [line_of(sentence[:MAX_STATEMENT]) for sentence in sentences[:MAX_SENTENCES] if sentence.strip()]


def _stems(names: Iterable[str]) -> set[str]:
    return finding.content_stems([word for name in names for word in line_of(name).words])


def _votes(claim: Claim, lines: Sequence[Line]) -> list[Vote]:
    """A call for more research says nothing either way."""
    stating = [line for line in lines if not finding.CUES.has("future", line.plain)] if claim.kind else []
    return [vote for line in stating for vote in votes(claim, line)]


def _verdict(claim: Claim, lines: Sequence[Line], cast: Sequence[Vote]) -> str | None:
    labels = {vote.label for vote in cast}
    if not claim.is_plain or len(labels) != 1 or not any(vote.is_direct for vote in cast):
        return None
    label = labels.pop()
    return None if label == YES and any(_has_loose_denial(line) for line in lines) else label


def _has_loose_denial(line: Line) -> bool:
    """A "not" that no statement accounts for, as in "A helped but B did not"."""
    denials = len(effects.CUES["negator"].findall(line.plain))
    return effects.CUES.has("retraction", line.plain) or (
        denials > 0 and not any(e.negated for e in effects.effects(line.plain))
    )


def _features(question: str, claim: Claim, lines: Sequence[Line], cast: Sequence[Vote]) -> list[str]:
    asked = line_of(question[-MAX_STATEMENT:])
    topic = finding.content_stems(asked.words)
    nearest = max(lines, key=lambda line: len(topic & finding.content_stems(line.words)))
    form = (
        "same"
        if claim.kind == "same"
        else "differs"
        if claim.kind in ("link", "up", "down") or claim.rival
        else "other"
    )
    features = ["always", f"claim={claim.kind}", f"needs={CUES.has('needs', asked.plain)}"]
    features += [f"first vote={cast[0].label}"] if cast else []
    features += [f"vote={label}" for label in (YES, NO, MAYBE) if any(vote.label == label for vote in cast)]
    for name, chosen in (("first", lines[:1]), ("nearest", [nearest]), ("any", lines)):
        for line in chosen:
            features += [
                f"{name} {key}" for key in ("hedge", "contrast", "praise", "scorn") if CUES.has(key, line.plain)
            ]
            for effect in effects.effects(line.plain):
                said = "null" if effect.is_null else f"{effect.kind} {effect.negated}"
                features += [f"{name} {said}", f"{name} {said} {form}"] if said == "null" else [f"{name} {said}"]
            for denial in effects.CUES["negator"].finditer(line.plain):
                denied = finding.content_stems(line_of(line.plain[denial.end() : denial.end() + 50]).words)
                is_first = not CUES.has("contrast", line.plain[1 : denial.start()])
                features += [
                    f"{name} denial",
                    f"{name} denial of topic={bool(denied & topic)}",
                    f"{name} denial first={is_first}",
                ]
    words = [*(word for line in lines for word in line.shapes), *(f"asked {word}" for word in asked.words)]
    # Repeated, so that the penalty on their weights is lighter than on a word's.
    return [*(f"{feature} {copy}" for feature in features for copy in range(3)), *words]
