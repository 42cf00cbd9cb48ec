from typing import Any

from django.conf import settings
from django.db import models


def erase_unless_cleared(collector: Any, field: Any, samples: Any, using: str) -> None:
    """However a user's question is deleted, its copies go too, except what staff redacted and accepted for training."""
    models.CASCADE(collector, field, samples.filter(cleared=False), using)
    models.SET_NULL(collector, field, samples.filter(cleared=True), using)


class Sample(models.Model):
    """A question that staff can label: a user's whole text, a later question within it, or a row of an import."""

    asked = models.ForeignKey(
        "answers.AskedQuestion", null=True, on_delete=erase_unless_cleared, related_name="samples"
    )
    position = models.PositiveSmallIntegerField(default=0)
    imported = models.BooleanField(default=False)
    source_id = models.CharField(max_length=100, blank=True)
    text = models.TextField()  # empty once staff remove it: the row then only stops it being taken in again
    fingerprint = models.CharField(max_length=64, db_index=True)
    cleared = models.BooleanField(default=False)  # redacted, and accepted as training data

    # What its labels come to; `reclassify.standing` works these out.
    code = models.CharField(max_length=12, blank=True)
    labellers = models.PositiveSmallIntegerField(default=0)  # with two or more and no code, they disagree
    overruled = models.CharField(max_length=12, blank=True)  # the model's guess when staff last labelled it
    labelled_at = models.DateTimeField(null=True)

    # What the live model makes of it.
    assessed_with = models.CharField(max_length=40, blank=True, db_index=True)
    guess = models.CharField(max_length=12, blank=True)
    confidence = models.FloatField(null=True)
    guesses = models.JSONField(default=list)  # three of [code, probability]
    concepts = models.JSONField(default=list)
    subject_vector = models.BinaryField(null=True)
    wording_vector = models.BinaryField(null=True)

    spans = models.JSONField(null=True)  # of {label, start, end}; null until it is annotated
    answer_type = models.CharField(max_length=12, blank=True)
    medical_type = models.CharField(max_length=12, blank=True)

    class Meta:
        default_permissions = ()
        permissions = [
            ("review_questions", "Can read users' questions, and label, annotate, redact, import and export them")
        ]
        constraints = [models.UniqueConstraint(fields=["asked", "position"], name="one_sample_a_question")]

    def __str__(self) -> str:
        # The admin lists this when an account is deleted, so it must not tell which question was whose.
        return "A copy for review"


class Change(models.Model):
    """One thing that a member of staff did. It never holds a question's text."""

    class Kind(models.TextChoices):
        OPINION = "opinion", "Labelled"  # without seeing anyone else's label
        RECODING = "recoding", "Recoded"
        SETTLEMENT = "settlement", "Settled"
        IMPORT = "import", "Imported"
        QUESTION = "question", "Questions"
        TERM = "term", "Local terms"
        TEMPLATE = "template", "Templates"
        WARNING = "warning", "Drug warnings"
        MODEL = "model", "Model"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    author = models.CharField(max_length=150)  # outlasts the account
    kind = models.CharField(max_length=12, choices=Kind)
    summary = models.TextField()
    made_at = models.DateTimeField(auto_now_add=True)
    undone_by = models.CharField(max_length=150, blank=True)
    undone_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.summary


class Label(models.Model):
    change = models.ForeignKey(Change, on_delete=models.CASCADE, related_name="labels")
    sample = models.ForeignKey(Sample, on_delete=models.CASCADE, related_name="labels")
    code = models.CharField(max_length=12)
    previous = models.CharField(max_length=12, blank=True)
    guess = models.CharField(max_length=12, blank=True)  # the model's, if the labeller saw it

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "A label"


class PendingImport(models.Model):
    """An uploaded file between its preview and the decision to store it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)
    content = models.BinaryField()
    uploaded_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
