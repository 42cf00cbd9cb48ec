"""Rebuild the tagger that gives a question its PICO frame. Needs PyTorch and the onnx package.

    python -m classifier.training.frames MODELS_FOLDER QUESTIONS_FOLDER

The real questions are from NLM's ClinicalQuestions Collection (Ely, D'Alessandro and colleagues), from Ben Abacha and
colleagues, and from OHSUMED (Hersh and colleagues). The others are model-written, and all frames are model-labelled.
"""

import json
import sys
from pathlib import Path

from classifier.frame.tagger import FOLDER
from classifier.training.frame_labels import real_questions, written_questions
from classifier.training.frame_network import train
from classifier.training.frame_targets import example_of
from classifier.training.frame_variants import variants
from medtext.pieces import encoder_table
from medtext.toolkit import Toolkit

COPIES = 4  # variants of each question


def main(models: Path, folder: Path) -> None:
    real = real_questions(lambda name: list(map(json.loads, (folder / name).read_bytes().splitlines())))
    questions = [one for one in (*real, *written_questions()) if not one.is_for_testing]
    toolkit = Toolkit(models)
    examples = [example_of(one, toolkit) for one in (*questions, *variants(questions, COPIES))]
    train(examples, encoder_table(models), FOLDER)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
