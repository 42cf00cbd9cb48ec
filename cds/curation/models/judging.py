from django.conf import settings
from django.db import models

from cds.curation.models.questions import Sample


class QuestionSet(models.Model):
    name = models.CharField(max_length=100)
    searches_pubmed = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        permissions = [("judge", "Can read the questions in judging sets, judge citations and compare rankers")]

    def __str__(self) -> str:
        return self.name


class Topic(models.Model):
    """A question in a set. A user's question is never copied here, so deleting it leaves nothing behind."""

    question_set = models.ForeignKey(QuestionSet, on_delete=models.CASCADE, related_name="topics")
    sample = models.ForeignKey(Sample, null=True, on_delete=models.CASCADE, related_name="topics")
    typed = models.TextField(blank=True)
    runs = models.JSONField(null=True)  # each ranker's PMIDs, best first; null until it is pooled

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "A question to judge"


class PooledRecord(models.Model):
    """All that a judge may see of a citation. Rows are made in shuffled order."""

    topic = models.ForeignKey(Topic, on_delete=models.CASCADE, related_name="records")
    pmid = models.CharField(max_length=15)
    title = models.TextField()
    abstract = models.TextField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "A pooled citation"


class Judgment(models.Model):
    class Grade(models.IntegerChoices):
        A = 2, "Leads to an answer"
        B = 1, "Might lead to an answer"
        C = 0, "Not relevant"

    record = models.ForeignKey(PooledRecord, on_delete=models.CASCADE, related_name="judgments")
    judge = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    author = models.CharField(max_length=150)
    grade = models.PositiveSmallIntegerField(choices=Grade)
    reason = models.TextField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["record", "judge"], name="one_judgment_a_judge")]

    def __str__(self) -> str:
        return "A judgment"
