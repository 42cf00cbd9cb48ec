"""Rebuild the tagger that gives a question its PICO frame. Needs PyTorch and the onnx package.

    python -m classifier.training.frames MODELS_FOLDER QUESTIONS_FOLDER

The real questions are from NLM's ClinicalQuestions Collection (Ely, D'Alessandro and colleagues), from Ben Abacha and
colleagues, and from OHSUMED (Hersh and colleagues). The others are model-written, and all frames are model-labelled.
"""

import json
import sys
from pathlib import Path
from typing import Any

from classifier.frame.tagger import FOLDER, Tag
from classifier.training.frame_labels import (
    EVERYDAY_EXAMPLES,
    FOLDS,
    KEYWORD_EXAMPLES,
    Labelled,
    marked_questions,
    real_questions,
    written_questions,
)
from classifier.training.frame_targets import example_of
from classifier.training.frame_variants import other_forms, variants
from medtext.pieces import encoder_table
from medtext.toolkit import Toolkit

COPIES = 2  # variants of each question


def training_questions(folder: Path) -> list[Labelled]:
    def read(name: str) -> list[Any]:
        return list(map(json.loads, (folder / name).read_bytes().splitlines()))

    written = (*written_questions(), *marked_questions(EVERYDAY_EXAMPLES, is_for_testing=False))
    labelled = (*real_questions(read), *written)
    tested = {one.text.lower() for one in labelled if one.is_for_testing}
    questions = [one for one in labelled if not one.is_for_testing]
    rows = [row for line, row in enumerate(read("ely.jsonl")) if line % FOLDS != FOLDS - 1]  # one is spare
    forms = {row["original"]: dict.fromkeys((row["short"], row["general"])) for row in rows}
    shortened = [form for one in questions for form in other_forms(one, filter(None, forms.get(one.text, ())))]
    every = (*questions, *shortened, *variants(questions, COPIES), *keyword_questions())
    return [one for one in every if one.text.lower() not in tested]


def keyword_questions() -> list[Labelled]:
    """Only its terms tell "statin myalgia" from "statin angina", so harms and conditions never trade places."""
    questions = marked_questions(KEYWORD_EXAMPLES, is_for_testing=False)
    harms = [one for one in questions if any(label.tag is Tag.OUTCOME for label in one.labels)]
    others = [one for one in questions if one not in harms]
    return [*questions, *variants(harms, COPIES), *variants(others, COPIES)]


def main(models: Path, folder: Path) -> None:
    from classifier.training.frame_network import train

    toolkit = Toolkit(models)
    train([example_of(one, toolkit) for one in training_questions(folder)], encoder_table(models), FOLDER)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
