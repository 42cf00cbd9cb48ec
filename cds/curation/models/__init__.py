from cds.curation.models.judging import Judgment, PooledRecord, QuestionSet, Topic
from cds.curation.models.knowledge import Edition, LocalTerm, TemplateEdit, TrainedModel, WarningEdit
from cds.curation.models.questions import Change, Label, PendingImport, Sample

__all__ = [
    "Change",
    "Edition",
    "Judgment",
    "Label",
    "LocalTerm",
    "PendingImport",
    "PooledRecord",
    "QuestionSet",
    "Sample",
    "TemplateEdit",
    "Topic",
    "TrainedModel",
    "WarningEdit",
]
