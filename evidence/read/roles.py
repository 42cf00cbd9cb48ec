"""The role of each sentence: a linear-chain CRF, held to the section headings where there are any."""

from collections.abc import Sequence

import numpy as np

from classifier.linear_head import Floats
from evidence.read.cues import Cues
from evidence.read.linear import LinearModel, with_pairs
from evidence.read.lines import MAX_STATEMENT, Line
from evidence.reading import Role

CUES = Cues("roles")
ORDER = (Role.TITLE, Role.BACKGROUND, Role.AIM, Role.METHODS, Role.RESULTS, Role.CONCLUSION)
REPORTING = (Role.RESULTS, Role.CONCLUSION)
FORBIDDEN = -60.0
SURE = {Role.RESULTS: 0.8, Role.CONCLUSION: 0.65}
_OPENING = frozenset({Role.BACKGROUND, Role.AIM})
_SHORT = 25


def assign_roles(lines: Sequence[Line], model: LinearModel) -> None:
    body = [line for line in lines if not is_boilerplate(line)]
    if not body:
        return
    allowed = allowed_roles(body)
    scores = np.where(allowed, 0, FORBIDDEN).astype(np.float32)
    for place, roles in enumerate(allowed):
        if sum(roles) > 1:
            scores[place] += model.scores(role_features(body, place))
    shares = marginals(scores[None], model.transitions)[0][0]
    for line, share in zip(body, shares.tolist(), strict=True):
        line.role = ORDER[share.index(max(share))]
        line.reports = share[-2] + share[-1]
        if not line.announced and line.role is not Role.TITLE and CUES.has("advises", line.plain):
            line.role, line.reports = Role.CONCLUSION, 1.0


def is_boilerplate(line: Line) -> bool:
    if Role.TITLE in line.announced:
        return False
    if line.announced == {Role.OTHER} or CUES["boilerplate"].match(line.plain):
        return True
    return len(line.words) < _SHORT and CUES.has("imprint", line.plain)


def is_finding(line: Line) -> bool:
    """Surely this record's own result or conclusion, and a whole sentence."""
    if (
        line.role not in REPORTING
        or line.reports < SURE[line.role]
        or len(line.words) < 4
        or len(line.text) > MAX_STATEMENT
    ):
        return False
    ends = line.text.rstrip("\"'”’)] ").endswith((".", "!")) and not line.text.endswith("...")
    closed = line.text.count("(") <= line.text.count(")")
    if CUES.has("procedure", line.plain) and not CUES.has("outcome", line.plain):
        return False
    return ends and closed and not CUES.has("announces", line.plain) and not CUES["hearsay"].match(line.plain)


def role_features(lines: Sequence[Line], place: int) -> list[str]:
    words = lines[place].shapes[:120]
    return [
        *with_pairs(["^", *words, "$"]),
        f"opens={' '.join(words[:3])}",
        f"from start={min(place, 4)}",
        f"from end={min(len(lines) - 1 - place, 4)}",
        f"tenth={10 * place // len(lines)}",
        f"length={min(len(words) // 6, 8)}",
        f"numbers={min(words.count('0'), 5)}",
    ]


def allowed_roles(lines: Sequence[Line]) -> list[list[bool]]:
    # Nothing marks the end of the last section: the rest of the abstract may follow it without headings.
    rows, last = [], lines[-1].section
    runs_on = sum(line.section == last for line in lines) > 4
    for place, line in enumerate(lines):
        roles = set(line.announced) - {Role.OTHER}
        if not roles:
            roles = set(ORDER[bool(place) :])
        elif roles & _OPENING:
            roles |= _OPENING
        if line.announced and Role.TITLE not in roles and line.section == last and (Role.RESULTS in roles or runs_on):
            roles.update(ORDER[min(map(ORDER.index, roles)) :])
        rows.append([role in roles for role in ORDER])
    return rows


def marginals(scores: Floats, transitions: Floats) -> tuple[Floats, Floats]:
    """Forward-backward over chains of one length: each label's probability, and the expected transitions."""
    emit = np.exp((scores - scores.max(axis=2, keepdims=True)).astype(np.float64))
    step = np.exp(transitions.astype(np.float64))
    forward, backward = emit.copy(), np.ones_like(emit)
    length = scores.shape[1]
    for at in range(length):
        if at:
            forward[:, at] *= forward[:, at - 1] @ step
        forward[:, at] /= forward[:, at].sum(axis=1, keepdims=True)
    counts = np.zeros_like(step)
    for at in range(length - 2, -1, -1):
        ahead = emit[:, at + 1] * backward[:, at + 1]
        behind = ahead @ step.T
        total = (forward[:, at] * behind).sum(axis=1, keepdims=True)
        backward[:, at] = behind / total
        counts += (forward[:, at] / total).T @ ahead * step
    return (forward * backward).astype(np.float32), counts.astype(np.float32)
