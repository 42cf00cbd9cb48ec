"""Choose the few sentences that answer the question."""

from typing import NamedTuple

from evidence.compose.agreement import others_on
from evidence.compose.inquiry import DIRECT, Inquiry
from evidence.compose.sources import Statement, Verdict
from evidence.compose.usefulness import SENTENCE_TOKENS, usefulness
from evidence.reading import Role
from medtext.encoder import Encoder
from retrieval.templates import View

MOST_QUOTES = 3
FINALISTS = 8  # sentences that are worth the encoder's time
USELESS, DOUBTFUL = 0.3, 0.5  # of model-labelled sentences, one in six was of use below the first
ASIDE = 0.35  # a cosine with the question; only a study that is plainly about it can carry such a sentence
MEANING = 1.5  # weight of a sentence's cosine with the question
WORST_SHORTFALL = 1.2  # a sentence this far below the best one would only pad the answer
REPETITION_ALLOWED = 0.3


class BottomLine(NamedTuple):
    statements: tuple[Statement, ...] = ()
    is_disputed: bool = False  # good studies disagree, and both sides are among the statements
    doubtful: frozenset[Statement] = frozenset()  # may state no claim, or miss the point: no grade


def choose(inquiry: Inquiry, both_sides: list[Statement], encoder: Encoder) -> BottomLine:
    """`both_sides` are sentences of good studies that are already known to disagree."""
    pool = [statement for statement in inquiry.quotable if inquiry.may_lead(statement)]
    pool = [statement for statement in pool if not inquiry.cautions.misses_the_patient(statement.source)] or pool
    if not pool:
        return BottomLine()
    scores, doubtful = _read_closely(pool[:FINALISTS], inquiry, encoder)
    scores = {statement: score for statement, score in scores.items() if statement not in doubtful} or scores
    floor = max(scores.values(), default=0.0) - WORST_SHORTFALL
    is_disputed = len(both_sides) == 2 and all(statement in pool for statement in both_sides)
    chosen = inquiry.best_first(both_sides) if is_disputed else []
    while len(chosen) < MOST_QUOTES - inquiry.is_indirect:
        left = [s for s in scores if scores[s] >= floor and s not in chosen and not (chosen and s in doubtful)]
        worth = {statement: scores[statement] - _repetition(statement, chosen, inquiry) for statement in left}
        best = max(worth, key=worth.__getitem__, default=None)
        if best is None or worth[best] < floor - REPETITION_ALLOWED:
            break
        chosen.append(best)
        opposing = [other for other in others_on(best, inquiry)[1] if other in pool]
        if opposing and not is_disputed and inquiry.is_good(best.source):
            is_disputed = True
            if opposing[0] not in chosen:
                chosen = [*chosen[:-1][: MOST_QUOTES - 2], best, opposing[0]]
    if dissent := _dissent(chosen, pool, inquiry) or _warning(chosen, pool, inquiry):
        chosen = [*chosen[: MOST_QUOTES - 1], dissent]
    return BottomLine(tuple(chosen), is_disputed, doubtful)


def _dissent(chosen: list[Statement], pool: list[Statement], inquiry: Inquiry) -> Statement | None:
    """Praise for what was asked about does not stand alone while a good study found no benefit."""
    verdicts = {statement.verdict for statement in chosen}
    if inquiry.view is not View.OPTIONS or not inquiry.asked or Verdict.BENEFIT not in verdicts:
        return None
    quoted = {statement.source for statement in chosen}
    dissenting = (
        statement
        for statement in pool
        if statement.verdict is Verdict.NO_BENEFIT
        and statement.sentence.role is Role.CONCLUSION
        and statement.source not in quoted
        and not statement.source.ranked.missing
        and inquiry.is_good(statement.source)
    )
    return None if Verdict.NO_BENEFIT in verdicts else next(dissenting, None)


def _warning(chosen: list[Statement], pool: list[Statement], inquiry: Inquiry) -> Statement | None:
    """Reassurance does not stand alone while a study of the same question sums up with a harm."""
    if inquiry.view is not View.HARMS or not chosen or not all(statement.says("reassures") for statement in chosen):
        return None
    summing_up = (one for one in pool if one in one.source.summary and not one.source.ranked.missing)
    return next((one for one in summing_up if one.says("ill_effect") and not one.says("reassures")), None)


def _read_closely(
    finalists: list[Statement], inquiry: Inquiry, encoder: Encoder
) -> tuple[dict[Statement, float], frozenset[Statement]]:
    """New scores for those that say something, and which of them may not."""
    question, *vectors = encoder.encode_all([inquiry.question.english, *(s.text for s in finalists)], SENTENCE_TOKENS)
    scores, doubtful = {}, set()
    for statement, vector in zip(finalists, vectors, strict=True):
        use, nearness = usefulness(statement.text, vector), float(vector @ question)
        is_aside = nearness < ASIDE and (inquiry.is_indirect or statement.source.ranked.closeness < DIRECT)
        if (use >= USELESS and not is_aside) or inquiry.named_records:
            scores[statement] = inquiry.score(statement) + use + MEANING * nearness
        if use < DOUBTFUL or inquiry.misses_a_detail(statement.source):
            doubtful.add(statement)
    return scores, frozenset(doubtful)


def _repetition(statement: Statement, chosen: list[Statement], inquiry: Inquiry) -> float:
    subjects = {mention.id for mention in inquiry.subjects(statement)}
    worst = 0.0
    for earlier in chosen:
        shared = len(statement.stems & earlier.stems) / max(len(statement.stems | earlier.stems), 1)
        same_subject = bool(subjects) and subjects <= {mention.id for mention in inquiry.subjects(earlier)}
        worst = max(
            worst,
            (10.0 if shared > 0.7 else shared)
            + 0.5 * (statement.source is earlier.source)
            + 0.4 * (same_subject and not inquiry.asked),
        )
    return worst
