"""Whether the sentences quoted answer the question: `python -m benchmarks.bottom_line [--train]`.

The questions are the sixth of the model-labelled ones that the network never saw. The baseline quotes the two sentences
that sum up the best-ranked relevant study. `--train` first fits the weights that ship: the guesses from signals on the
network's own questions, and the 24 that combine them with the network on the held-out ones.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.inquiries import inside, library_site, parser
from evidence.compose.candidates import candidates
from evidence.compose.cautions import Cautions
from evidence.compose.inquiry import Inquiry
from evidence.compose.judge.examples import Labelled, labelled
from evidence.compose.judge.model import FOLDER, Guess, read
from evidence.compose.judge.pairs import Pairs, case_of
from evidence.compose.part import compose_part
from evidence.compose.sources import Statement
from evidence.compose.whole import view_of
from evidence.pipeline import Options

COLLECTIONS = ("indexed", "crowd")
MISLEADS, HELPS = 0, 2
Shown = list[int | None]  # the labels of one answer's quotations


class Row(NamedTuple):
    label: int
    signals: dict[str, float]
    logits: list[float]  # only if it is held out


def inquiries(collection: str, *, held_out: bool) -> Iterator[tuple[Labelled, Inquiry]]:
    from cds import engine

    pipeline = engine.pipeline()
    for one in labelled():
        if one.collection == collection and one.is_held_out == held_out:
            question = engine.analyser().analyse(one.question)
            found, *more = pipeline.find(question, Options(source="library"))
            if not more:
                view = view_of(found.question, pipeline.templates, question.emergency)
                cautions = Cautions(question, pipeline.policy, pipeline.toolkit.vocabulary)
                yield one, Inquiry(found, view, cautions, pipeline.toolkit)


def label_of(statement: Statement, one: Labelled) -> int | None:
    """By where it ends, since a stray heading may have been cut from its start."""
    place = (statement.source.citation.pmid, statement.sentence.end)
    return next((label for (pmid, span), label in one.labels.items() if (pmid, span.end) == place), None)


def rows(collection: str, held_out: bool) -> list[Row]:
    from cds import engine

    made = []
    for one, inquiry in inquiries(collection, held_out=held_out):
        pairs = Pairs(case_of(inquiry.cautions.question, inquiry.question, inquiry.tried), engine.toolkit())
        for statement in candidates(inquiry):
            if (label := label_of(statement, one)) is not None:
                source = statement.source
                inputs = pairs.inputs(source.citation, source.reading.concepts, statement.sentence)
                made.append(Row(label, inquiry.signals(statement), read([inputs])[0] if held_out else []))
    return made


def fitted(seen: Sequence[Row], held_out: Sequence[Row]) -> str:
    def signals(some: Sequence[Row]) -> np.ndarray:
        return np.array([list(row.signals.values()) for row in some], dtype=float)

    labels = np.array([row.label for row in seen])
    guesses = [LogisticRegression(max_iter=2000).fit(signals(seen), y) for y in (labels >= HELPS, labels == MISLEADS)]
    inputs = np.c_[[row.logits for row in held_out], *(one.decision_function(signals(held_out)) for one in guesses)]
    combined = LogisticRegression(max_iter=2000).fit(inputs, [row.label for row in held_out])
    lines = ["# Fitted by `python -m benchmarks.bottom_line --train` to labels.tsv."]
    lines.append(f"combined = {np.c_[combined.coef_, combined.intercept_].round(3).tolist()}")
    for name, model in zip(Guess._fields, guesses, strict=True):
        weights = {"bias": model.intercept_[0], **dict(zip(seen[0].signals, model.coef_[0], strict=True))}
        lines += [f"\n[{name}]", *(f"{signal} = {weight:.3f}" for signal, weight in weights.items())]
    return "\n".join(lines) + "\n"


def shown(collection: str) -> list[tuple[Shown, Shown]]:
    """For each question, what Curbside and the baseline quote."""
    from cds import engine

    both = []
    for one, inquiry in inquiries(collection, held_out=True):
        statements = {(s.source.citation.pmid, s.text): s for source in inquiry.relevant for s in source.statements}
        part = compose_part(inquiry, engine.pipeline().templates, 10, Options().this_year)
        ours = [statements[quote.pmid, quote.text] for quote in part.bottom_line]
        plain = next((source.summary[:2] for source in inquiry.sources if source.ranked.relevant), [])
        both.append(([label_of(s, one) for s in ours], [label_of(s, one) for s in plain]))
    return both


def report(name: str, answers: Sequence[Shown]) -> None:
    """An answer misleads if any of its quotations could, and otherwise helps if any does."""
    misleading = sum(MISLEADS in labels for labels in answers)
    helping = sum(MISLEADS not in labels and any((one or 0) >= HELPS for one in labels) for labels in answers)
    declined, unlabelled = sum(not labels for labels in answers), sum(labels.count(None) for labels in answers)
    beside = len(answers) - misleading - helping - declined
    print(f"{name:<12}{helping:>7}{beside:>8}{misleading:>10}{declined:>10}{unlabelled:>24}")


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--train", action="store_true")
    options = arguments.parse_args()
    sites = {name: library_site(options.homes, name) for name in COLLECTIONS}
    if options.train:
        parts = ([row for name in sites for row in inside(sites[name], rows, name, held)] for held in (False, True))
        (FOLDER / "weights.toml").write_text(fitted(*parts), "utf-8")
    ours, plain = zip(*(pair for name, site in sites.items() for pair in inside(site, shown, name)), strict=True)
    print(f"{len(ours)} questions\n{'':12}  helps  beside  misleads  declined  quotations not labelled")
    report("Curbside", ours)
    report("Baseline", plain)


if __name__ == "__main__":
    main()
