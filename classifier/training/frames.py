"""Rebuild the weights that review a question's PICO frame.

    python -m classifier.training.frames MODELS_FOLDER QUESTIONS_FOLDER

The questions are from NLM's ClinicalQuestions Collection (Ely, D'Alessandro and colleagues), from Ben Abacha and
colleagues, and from OHSUMED (Hersh and colleagues). Their frames are model-labelled.
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.optimize import minimize

from classifier.decomposition import decompose, focus, sentences
from classifier.ely import ElyClassifier
from classifier.ely.outright import with_stated_type
from classifier.enquiry import Enquiry
from classifier.frame import review
from classifier.frame.candidates import INTERVENTION, NO_SLOT, SLOTS, Candidate, Setting, find_candidates
from classifier.frame.lists import identity
from classifier.frame.roles import build_frame
from classifier.frame.unknown import unknown_subjects
from classifier.linear_head import LinearHead
from classifier.question import INTERACTION, Corrections, Frame
from classifier.training.fitting import common_keys, cue_head, cue_matrix
from classifier.training.frame_labels import Labelled, Wanted, labelled_questions, wanted_terms
from medtext.toolkit import Toolkit

PENALTY = 0.05


class Case(Struct, frozen=True):
    """The first question of a text, as the rules leave it."""

    setting: Setting
    ruled: Frame
    is_held_back: bool  # its subject is, so the model is not asked
    candidates: list[Candidate]
    wanted: list[Wanted]


def case_of(labelled: Labelled, toolkit: Toolkit, ely: ElyClassifier) -> Case:
    enquiry = Enquiry(labelled.text, toolkit, Corrections())
    passage, wanted = enquiry.passage, wanted_terms(labelled.labels, enquiry)
    central = focus.find_focus(passage, enquiry.parse.identifiers, focus.shipped_head())
    parts = decompose(passage, central, sentences.shipped_head())
    question = passage.joined(parts.questions[0])
    evidence = passage if len(parts.questions) == 1 else question
    typed = with_stated_type(ely.classify(evidence.text, evidence.mentions), question.text)
    ruled = build_frame(question, is_interaction=typed.types[0].code == INTERACTION)
    setting, is_held_back = parts.setting(0, passage), bool(unknown_subjects(question, ruled, enquiry.speller, ()))
    return Case(setting, ruled, is_held_back, [] if is_held_back else find_candidates(setting, ruled), wanted)


def fit_slots(cases: Sequence[Case]) -> LinearHead:
    """Maximises the share of each term's softmax that falls on a right slot, starting from the rules' verdict."""
    examples = [
        (one, _right_slots(identity(one.phrase.term), case.wanted)) for case in cases for one in case.candidates
    ]
    features = [one.features for one, _ in examples]
    keys = common_keys(features, at_least=3)
    matrix = cue_matrix(features, keys)
    prior = review.PRIOR * np.array([[slot == one.ruled for slot in SLOTS] for one, _ in examples])
    is_right = np.array([[slot in right for slot in SLOTS] for _, right in examples])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        powers = np.exp(matrix @ weights.reshape(-1, len(SLOTS)) + prior)
        total, on_right = powers.sum(axis=1, keepdims=True), (powers * is_right).sum(axis=1, keepdims=True)
        slope = matrix.T @ (powers / total - powers * is_right / on_right)
        return float(
            np.log(total / on_right).sum() + PENALTY * weights @ weights / 2
        ), slope.ravel() + PENALTY * weights

    fitted = minimize(loss, np.zeros(len(keys) * len(SLOTS)), jac=True, method="L-BFGS-B", options={"maxiter": 60})
    return cue_head(SLOTS, keys, fitted.x.reshape(-1, len(SLOTS)), [0] * len(SLOTS))


def _right_slots(term: str, wanted: Sequence[Wanted]) -> set[str]:
    """Of terms that stand for each other, the first is taught."""
    named = [(INTERVENTION if one.slot == "comparison" else one.slot, one) for one in wanted if term in one.terms]
    required = {slot for slot, one in named if one.is_required and one.terms[0] == term}
    return required or {NO_SLOT, *(slot for slot, _ in named)}


def main(models: Path, folder: Path) -> None:
    questions = labelled_questions(lambda name: list(map(json.loads, (folder / name).read_bytes().splitlines())))
    toolkit = Toolkit(models)
    ely = ElyClassifier(toolkit)
    cases = [case_of(labelled, toolkit, ely) for labelled in questions]
    review.WEIGHTS.write_bytes(fit_slots(cases).to_bytes())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
