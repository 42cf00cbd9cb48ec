"""Whether a study's conclusion answers a yes-or-no question with yes, no or maybe."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from evidence.read import effects, finding
from evidence.read.claim import CUES, Claim, Name, claim_of
from evidence.read.linear import LinearModel, shipped
from evidence.read.lines import MAX_STATEMENT, Line, line_of
from evidence.read.statements import Statement, statements
from evidence.read.votes import MAYBE, YES, vote

MAX_SENTENCES = 6

Vote = tuple[Statement, str | None]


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
    claim = claim._replace(
        subject=(*claim.subject, *_names(subject_names)), outcome=(*claim.outcome, *_names(outcome_names))
    )
    lines = _lines(sentences)
    if not lines:
        return Stance(MAYBE, False)
    cast = _votes(claim, lines)
    shares = (model or shipped("stance")).probabilities(_features(question, claim, lines, cast))
    guess = max(shares, key=shares.__getitem__)
    label = _verdict(claim, lines, cast)
    # The model knows nothing of polarity, so it is a second opinion only on whether something helps.
    if label and (label in (guess, MAYBE) or claim.kind != "good" or claim.rival):
        return Stance(label, True)
    return Stance(guess, False)


def stance_features(question: str, sentences: Sequence[str]) -> list[str]:
    claim, lines = claim_of(question), _lines(sentences)
    return _features(question, claim, lines, _votes(claim, lines))


def _lines(sentences: Sequence[str]) -> list[Line]:
    return [line_of(sentence[:MAX_STATEMENT]) for sentence in sentences[:MAX_SENTENCES] if sentence.strip()]


def _names(names: Iterable[str]) -> list[Name]:
    return [stems for name in sorted(set(names)) if (stems := frozenset(finding.content_stems(line_of(name).words)))]


def _votes(claim: Claim, lines: Sequence[Line]) -> list[Vote]:
    """A call for more research says nothing either way, and nor does what follows "it is unclear whether"."""
    cast = []
    for line in lines:
        if not finding.CUES.has("future", line.plain):
            made = statements(claim, line)
            doubted = {said.effect.clause for said in made if said.effect.kind == "unsure"}
            cast += [(s, vote(claim, s)) for s in made if s.effect.kind == "unsure" or s.effect.clause not in doubted]
    return cast


def _verdict(claim: Claim, lines: Sequence[Line], cast: Sequence[Vote]) -> str | None:
    labels = {label for _, label in cast if label}
    is_direct = labels == {MAYBE} or any(
        label and (said.side > 0 or (said.side and claim.rival)) for said, label in cast
    )
    if not claim.is_plain or len(labels) != 1 or not is_direct or any(said.effect.in_doubt for said, _ in cast):
        return None
    label = labels.pop()
    silent = [said for said, label in cast if not label and said.side >= 0]
    if claim.kind in ("safe", "bad"):
        is_against = (label == YES) == (claim.kind == "safe") and any(CUES.has("avoid", line.plain) for line in lines)
    elif label == YES:
        is_against = any(not said.on_danger and _is_discouraging(said) for said in silent)
    else:
        is_against = any(said.gain > 0 and not said.effect.negated and not said.on_danger for said in silent) and (
            claim.kind != "up" or claim.worth >= 0
        )
    is_divided = any(
        CUES.has("divided", line.plain) for line in lines if label == YES or "should not" not in line.plain
    )
    return None if is_against or is_divided else label


def _is_discouraging(said: Statement) -> bool:
    return said.gain >= 0 if said.effect.negated else said.gain < 0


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
    labels = [label for _, label in cast if label]
    features += [*(f"first vote={label}" for label in labels[:1]), *(f"vote={label}" for label in labels)]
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
