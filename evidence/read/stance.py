"""Whether a study's conclusion answers a yes-or-no question with yes, no or maybe."""

from collections.abc import Sequence

from evidence.read import effects, finding
from evidence.read.claim import CUES, Claim, claim_of, is_named_in
from evidence.read.cues import plain
from evidence.read.linear import LinearModel, shipped
from evidence.read.lines import MAX_STATEMENT, Line, line_of
from evidence.read.stated_effects import Wording
from evidence.read.verdict import Stance, Vote, bare_lines, verdict, votes
from evidence.read.votes import MAYBE, YES


def stance(
    question: str, sentences: Sequence[str], wording: Wording | None = None, model: LinearModel | None = None
) -> Stance:
    """The rules' verdict, which is sure; failing that, the model's guess, which is not."""
    claim, wording = claim_of(question), wording or Wording()
    sentences = [_on_the_outcome(sentence[:MAX_STATEMENT], claim, wording) for sentence in sentences]
    if not (lines := bare_lines(sentences)):
        return Stance(MAYBE, False)
    cast = votes(claim, lines, wording)
    shares = (model or shipped("stance")).probabilities(_features(question, claim, lines, cast))
    guess = max(shares, key=shares.__getitem__)
    found = verdict(claim, sentences, cast)
    # The model knows nothing of polarity, so it is a second opinion only on a claim that something helps.
    if found and (found.label != YES or guess == YES or claim.kind != "good" or claim.rival):
        return found
    return Stance(guess, False)


def _on_the_outcome(sentence: str, claim: Claim, wording: Wording) -> str:
    """Asked about bleeding, "it reduced bleeding but did not affect survival" is a plain yes."""
    rest = CUES.exactly("unchanged").search(plain(sentence))
    if not rest or claim.kind not in ("up", "down") or not claim.outcome:
        return sentence
    is_on_it = is_named_in(claim.outcome, rest[0]) or any(plain(words) in rest[0] for words in wording.outcome)
    return sentence if is_on_it else sentence[: rest.start()] + "."


def stance_features(question: str, sentences: Sequence[str]) -> list[str]:
    claim, lines = claim_of(question), bare_lines(sentences)
    return _features(question, claim, lines, votes(claim, lines, Wording()))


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
