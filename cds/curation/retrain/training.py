"""From a site's accepted labels to a candidate model, with its score on labels that no model was fitted to."""

import msgspec
from django.db.models import QuerySet

from cds import engine
from cds.curation.edits import head_of, live_model_id
from cds.curation.models import Sample, TrainedModel
from cds.curation.reclassify.intake import in_english
from cds.curation.reclassify.samples import samples
from cds.jobs import Progress
from medtext.errors import CurbsideError
from medtext.message import Message

JOB = "retrain"
FEWEST_TO_FIT, FEWEST_HELD_BACK = 10, 3


def training_data() -> QuerySet[Sample]:
    return samples().filter(cleared=True).exclude(code="")


def is_held_back(fingerprint: str) -> bool:
    """One in five, by the text alone: a question and its repeats stay on one side, in every training."""
    return int(fingerprint, 16) % 5 == 0


def split_labels() -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """Texts with their codes, to fit and to hold back. A repeat counts once, under its newest label."""
    rows = training_data().order_by("labelled_at", "id").values_list("fingerprint", "text", "code")
    newest = {fingerprint: (text, code) for fingerprint, text, code in rows}
    fit = [row for fingerprint, row in newest.items() if not is_held_back(fingerprint)]
    return fit, [row for fingerprint, row in newest.items() if is_held_back(fingerprint)]


def check_enough(fit: int, held_back: int) -> None:
    if fit < FEWEST_TO_FIT or held_back < FEWEST_HELD_BACK:
        raise CurbsideError(
            f"Retraining needs {FEWEST_TO_FIT} questions to learn from and {FEWEST_HELD_BACK} to hold back, and there "
            f"are {fit} and {held_back}. Label more, and accept them under Redact."
        )


def train_model(*, model_id: int, progress: Progress) -> None:
    """Always from the shipped weights, so that a label since corrected or removed leaves no trace."""
    from classifier.ely.retraining import Labelled, compare, retrain

    unfinished = TrainedModel.objects.filter(id=model_id, comparison__isnull=True)
    if not unfinished.exists():
        return
    progress(Message("Reading the questions"))
    fit, held_back = ([Labelled(in_english(text), code) for text, code in rows] for rows in split_labels())
    check_enough(len(fit), len(held_back))
    toolkit, learning = engine.local_toolkit(), Message("Learning")
    head = retrain(toolkit, fit, progress=lambda done, total: progress(learning, done=done, total=total))
    progress(Message("Comparing it with the live model"))
    live = live_model_id()
    comparison = compare(toolkit, held_back, head_of(live), head)
    unfinished.update(head=head, trained_on=len(fit), compared_with=live, comparison=msgspec.to_builtins(comparison))
