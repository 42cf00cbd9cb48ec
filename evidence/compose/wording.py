"""What the reader must be told of a sentence before it can say which way that points."""

from collections.abc import Sequence

from classifier.question import Term
from evidence.compose.naming import places_of
from evidence.compose.sources import CONDITIONS, TREATMENTS, Statement, Verdict
from evidence.read import finding
from evidence.read.claim import CUES
from evidence.read.stated_effects import Wording
from evidence.reading import Role


def wording(
    statement: Statement,
    subject: Sequence[str],
    rival: Sequence[Term],
    outcome: Sequence[Term],
    *,
    is_tested: bool = False,
) -> Wording:
    rivals, text = statement.words_for(rival), statement.source.text
    treatments = {mention.id for mention in statement.named(TREATMENTS)}
    if is_tested:  # "ziprasidone is an antipsychotic that…" names one treatment
        treatments -= {wider for one in treatments for wider in statement.source.vocabulary.broader(one)}
    return Wording(
        subject=tuple(word for word in subject if word not in rivals),
        rival=tuple(rivals),
        outcome=tuple(statement.text[slice(*place)] for place in places_of(outcome, statement)),
        treatments=tuple(mention.of(text) for mention in statement.mentions if mention.id in treatments),
        ailments=tuple(mention.of(text) for mention in statement.mentions if mention.kind in CONDITIONS),
        is_tested=is_tested,
    )


def is_unproven(statement: Statement) -> bool:
    """Its good news is only a hope, or is a side result of a study that missed its aim or sums up with no benefit."""
    source = statement.source
    if statement.says("speculates") or statement.says("only_hopes") or is_a_side_result(statement):
        return True
    if any(one.says("missed_its_aim") for one in source.findings):
        return True
    is_a_result = statement.sentence.role is not Role.CONCLUSION
    return is_a_result and any(one.verdict is Verdict.NO_BENEFIT for one in source.summary)


def is_a_side_result(statement: Statement) -> bool:
    return CUES.has("side_results", statement.plain) and not CUES.has("main_result", statement.plain)


def is_untested(statement: Statement) -> bool:
    """A bare result, such as "scores fell by 13 points", may be a change from baseline, or chance."""
    is_result = statement.sentence.role is Role.RESULTS and any(map(str.isdigit, statement.text))
    return is_result and not any(finding.CUES.has(cue, statement.plain) for cue in ("tested", "estimate", "compared"))
