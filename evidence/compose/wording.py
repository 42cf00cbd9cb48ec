"""What the reader must be told of a sentence before it can say which way that points."""

from collections.abc import Sequence

from classifier.question import Term
from evidence.compose.sources import CONDITIONS, TREATMENTS, Statement
from evidence.read.cues import plain
from evidence.read.finding import CUES
from evidence.read.statements import Wording
from evidence.reading import Role


def wording(statement: Statement, subject: Sequence[str], rival: Sequence[Term], outcome: Sequence[Term]) -> Wording:
    rivals, text = statement.words_for(rival), statement.source.text
    treatments = {mention.id for mention in statement.named(TREATMENTS)}
    return Wording(
        subject=[word for word in subject if word not in rivals],
        rival=rivals,
        outcome=statement.words_for(outcome),
        treatments=[mention.of(text) for mention in statement.mentions if mention.id in treatments],
        ailments=[mention.of(text) for mention in statement.mentions if mention.kind in CONDITIONS],
    )


def is_untested(statement: Statement) -> bool:
    """A bare result, such as "scores fell by 13 points", may be a change from baseline, or chance."""
    is_result = statement.sentence.role is Role.RESULTS and any(map(str.isdigit, statement.text))
    return is_result and not any(CUES.has(cue, plain(statement.text)) for cue in ("tested", "estimate", "compared"))
