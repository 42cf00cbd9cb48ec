"""The filter on a table's options: `python -m benchmarks.appraisals`. With `--train`, it rebuilds the weights.

Five folds by question. The baseline keeps every row, and every tag that the rules give.
"""

import argparse
from pathlib import Path

from benchmarks.page_labels import Case, cases
from benchmarks.readings import shown
from classifier.question import Term
from evidence.compose.sources import Statement
from evidence.compose.views.appraisal import BESIDE, Appraisal, appraise, features
from evidence.compose.views.offers import worth_of
from evidence.read.linear import LinearModel
from evidence.read.train.fitting import fit_classes, folds
from evidence.read.worth import Worth
from medtext.concept import Mention


def parts(case: Case) -> tuple[Statement, list[Mention], tuple[Term, ...]]:
    frame, ours = case.inquiry.frame, [one for one in case.statement.mentions if one.id == case.option]
    return case.statement, ours, (*frame.problem, *frame.outcome)


def train(labelled: list[Case]) -> LinearModel:
    examples = (features(*parts(case)) for case in labelled)
    return fit_classes(examples, [case.fair[0] for case in labelled], penalty=8, min_count=5)


def report(every: list[Case]) -> None:
    appraised: list[tuple[Case, Appraisal]] = []
    for _, held_out in folds(list(dict.fromkeys(case.inquiry.question.english for case in every))):
        model = train([case for case in every if case.inquiry.question.english not in held_out])
        unseen = (case for case in every if case.inquiry.question.english in held_out)
        appraised += [(case, appraise(*parts(case), model)) for case in unseen]
    useful = [case.fair != [BESIDE] for case, _ in appraised]
    shown("Rows to the point", [not one.is_beside or None for _, one in appraised], useful)
    shown("Baseline", [True] * len(useful), useful)
    tags = [worth_of(case.option, case.statement, case.inquiry) for case, _ in appraised]
    right = [tag in case.fair for tag, (case, _) in zip(tags, appraised, strict=True)]
    kept = [tag if one.confirms(tag) else None for tag, (_, one) in zip(tags, appraised, strict=True)]
    shown("Tags", kept, right)
    for worth in Worth:
        shown(f"   {worth}", [tag if tag is worth else None for tag in kept], right)
    shown("Baseline", tags, right)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--train", action="store_true")
    labelled = cases(Path(__file__).with_suffix(".tsv"))
    every = [case for case in labelled if any(one.id == case.option for one in case.statement.mentions)]
    if parser.parse_args().train:
        train(every).save("appraisal")
    report(every)


if __name__ == "__main__":
    main()
