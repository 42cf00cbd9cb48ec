from django.db import models
from django.utils.translation import gettext_lazy as _


class Job(models.Model):
    """One row for each kind and subject, used again each time that work is asked for."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        PAUSED = "paused", _("Paused")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    kind = models.CharField(max_length=100)
    subject_id = models.CharField(max_length=100, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    again = models.BooleanField(default=False, help_text=_("Asked for again while it was running."))
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)

    due_at = models.DateTimeField()
    sent_at = models.DateTimeField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    lease = models.CharField(max_length=32, blank=True)
    holder = models.CharField(max_length=300, blank=True)
    renewed_at = models.DateTimeField(null=True, blank=True)

    note = models.JSONField(null=True, blank=True)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(null=True, blank=True)
    furthest = models.JSONField(default=dict, help_text=_("The highest count that any attempt reached in each stage."))
    rate = models.FloatField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "subject_id"], name="one_job_per_subject")]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject_id}".strip()


class Presence(models.Model):
    """A worker or a scheduler saying that it is alive."""

    holder = models.CharField(max_length=300, primary_key=True)
    part = models.CharField(max_length=20)
    renewed_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.part} {self.holder}"


class RateWindow(models.Model):
    """The one row of `cds.jobs.ledgers.PostgresLedger`."""

    state = models.BinaryField()

    def __str__(self) -> str:
        return "PubMed rate limit"
