from typing import ClassVar

from django.db import models
from django.utils.translation import gettext_lazy as _

LONGEST_QUERY = 2000


class Source(models.Model):
    """Something that the library follows. Its progress and errors are on its job."""

    class Every(models.IntegerChoices):
        MANUALLY = 0, _("Only when asked")
        DAY = 1, _("Daily")
        WEEK = 7, _("Weekly")
        MONTH = 30, _("Monthly")

    JOB: ClassVar[str]

    every_days = models.PositiveSmallIntegerField(_("schedule"), choices=Every, default=Every.WEEK)
    finished_at = models.DateTimeField(_("last finished"), null=True, editable=False)
    report = models.TextField(_("last result"), blank=True, editable=False)

    class Meta:
        abstract = True


class Topic(Source):
    JOB = "harvest"

    name = models.CharField(_("name"), max_length=200, blank=True)
    query = models.TextField(_("PubMed query"), max_length=LONGEST_QUERY, unique=True)
    # Both are times at which a run began: the run that is unfinished, and the last that missed nothing.
    began_at = models.DateTimeField(null=True, editable=False)
    caught_up_to = models.DateTimeField(_("complete up to"), null=True, editable=False)

    class Meta:
        verbose_name = _("topic")
        verbose_name_plural = _("topics")

    def __str__(self) -> str:
        return self.name or self.query


class Mirror(Source):
    JOB = "mirror"

    location = models.CharField(_("folder or address"), max_length=500, unique=True)

    class Meta:
        verbose_name = _("mirror")
        verbose_name_plural = _("mirrors")

    def __str__(self) -> str:
        return self.location


class AppliedFile(models.Model):
    """One of NLM's files that is wholly in the library, from whichever mirror."""

    year = models.PositiveSmallIntegerField()
    number = models.PositiveIntegerField()
    md5 = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["year", "number"], name="harvest_file_once")]

    def __str__(self) -> str:
        return f"pubmed{self.year:02}n{self.number:04}.xml.gz"
