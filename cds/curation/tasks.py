"""Each imports its work when it runs, since every worker loads this file."""

from cds.jobs import BULK, Progress, enqueue, job, periodic


@periodic(60, at_once=False)
def gather_questions() -> None:
    from cds.curation.exchange.importing import drop_stale_uploads
    from cds.curation.reclassify import intake

    intake.take_in_questions()
    drop_stale_uploads()
    if intake.unassessed().exists():
        enqueue(kind=intake.JOB)


@job("assess_questions", BULK)
def assess_questions(_subject_id: str, progress: Progress) -> None:
    from cds.curation.edits import look_again
    from cds.curation.reclassify.intake import assess_sample, unassessed

    look_again()
    ids = list(unassessed().values_list("id", flat=True))
    for done, sample_id in enumerate(ids, start=1):
        for sample in unassessed().filter(id=sample_id):
            assess_sample(sample=sample)
        progress(done=done, total=len(ids))


@job("retrain", BULK)
def retrain(subject_id: str, progress: Progress) -> None:
    from cds.curation.retrain.training import train_model

    train_model(model_id=int(subject_id), progress=progress)


@job("pool", BULK)
def pool(subject_id: str, progress: Progress) -> None:
    from cds.curation.judge.pooling import pool_set

    pool_set(set_id=int(subject_id), progress=progress)
