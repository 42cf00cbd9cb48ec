import uuid

from django.conf import settings
from django.db import models


class AskedQuestion(models.Model):
    """A text that someone asked, with its answers. Reach it only through `cds.answers.access`."""

    class State(models.TextChoices):
        SEARCHING = "searching"
        DONE = "done"
        FAILED = "failed"  # never stored: `stored.state_of` tells it from the job

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, related_name="questions")
    text = models.TextField()
    corrections = models.JSONField(default=dict)
    options = models.JSONField(default=dict)
    predicted_type = models.CharField(max_length=12)
    confidence = models.FloatField()
    state = models.CharField(max_length=12, choices=State)
    # Counts corrections, so that a worker still busy with an earlier form cannot overwrite the answer.
    revision = models.PositiveIntegerField(default=0)
    provisional = models.BinaryField(null=True)  # each an `Answer`, as JSON
    final = models.BinaryField(null=True)
    status = models.CharField(max_length=20, blank=True)  # of the answer shown
    helpful = models.BooleanField(null=True)
    asked_at = models.DateTimeField(auto_now_add=True, db_index=True)
    updated_at = models.DateTimeField()  # the date of the answer shown

    def __str__(self) -> str:
        return str(self.id)


class CitedRecord(models.Model):
    """A record that a saved answer names, so that a later retraction can find the answer."""

    question = models.ForeignKey(AskedQuestion, on_delete=models.CASCADE, related_name="cited")
    pmid = models.CharField(max_length=12, db_index=True)

    def __str__(self) -> str:
        return self.pmid


class TypeSuggestion(models.Model):
    """A user's correction of a type. It changes their answer only; staff decide whether it trains the classifier."""

    question = models.ForeignKey(AskedQuestion, on_delete=models.CASCADE, related_name="type_suggestions")
    position = models.PositiveSmallIntegerField()
    text = models.TextField()  # the sub-question, in English
    chosen_type = models.CharField(max_length=12)
    suggested_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "position"], name="one_suggestion_a_question")]

    def __str__(self) -> str:
        return self.chosen_type
