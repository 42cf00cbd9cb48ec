"""The filter on a table's options: `python -m benchmarks.appraisals`. With `--train`, it rebuilds the weights.

Five folds by question. The baseline keeps every row, and every tag that the rules give.
"""

import argparse
from pathlib import Path

from benchmarks.page_labels import Case, cases
from benchmarks.readings import shown
from evidence.compose.views.appraisal import BESIDE, Appraisal, features
from evidence.compose.views.offers import worth_of
from evidence.read.linear import LinearModel
from evidence.read.train.fitting import fit_classes, folds


def features_of(case: Case) -> list[str]:
    frame, ours = case.inquiry.frame, [one for one in case.statement.mentions if one.id == case.option]
    return features(case.statement, ours, (*frame.problem, *frame.outcome))


def train(labelled: list[Case]) -> LinearModel:
    return fit_classes(map(features_of, labelled), [case.fair[0] for case in labelled], penalty=8, min_count=5)


def report(every: list[Case]) -> None:
    appraised: list[tuple[Case, Appraisal]] = []
    for _, held_out in folds(list(dict.fromkeys(case.inquiry.question.english for case in every))):
        model = train([case for case in every if case.inquiry.question.english not in held_out])
        unseen = (case for case in every if case.inquiry.question.english in held_out)
        appraised += [(case, Appraisal(model.probabilities(features_of(case)))) for case in unseen]
    useful = [case.fair != [BESIDE] for case, _ in appraised]
    shown("Rows to the point", [not one.is_beside or None for _, one in appraised], useful)
    shown("Baseline", [True] * len(useful), useful)
    tags = [worth_of(case.option, case.statement, case.inquiry) for case, _ in appraised]
    right = [tag in case.fair for tag, (case, _) in zip(tags, appraised, strict=True)]
    kept = [
        None if one.is_beside else one.allowing(tag, case.statement.sentence.role)
        for tag, (case, one) in zip(tags, appraised, strict=True)
    ]
    shown("Tags", kept, right)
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
