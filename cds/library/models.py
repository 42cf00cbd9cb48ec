"""The library's tables. The index is derived from them."""

from datetime import timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

from retrieval.citation import Standing

UNREAD = 0
FRESH_ENOUGH = timedelta(days=1)  # a record fetched within this time is not fetched again


class Record(models.Model):
    """`cds.library.rows` reads and writes these in bulk."""

    # Never generated; as an automatic field it is SQLite's row id, and needs no index of its own.
    pmid = models.BigAutoField("PMID", primary_key=True)
    standing = models.CharField(_("standing"), max_length=12, choices=[(kind.value, kind.value) for kind in Standing])
    reader_version = models.PositiveIntegerField(default=UNREAD)
    checked_at = models.DateTimeField(_("last checked at PubMed"), null=True, blank=True)
    vector = models.BinaryField(null=True)
    citation = models.BinaryField()
    reading = models.BinaryField(null=True)  # null beside a reader version: that reader failed on it

    class Meta:
        verbose_name = _("record")
        verbose_name_plural = _("records")
        indexes = [
            models.Index(fields=["reader_version", "pmid"], name="library_by_reader"),
            models.Index(fields=["checked_at", "pmid"], name="library_by_check"),
            models.Index(fields=["standing"], name="library_by_standing"),
        ]

    def __str__(self) -> str:
        return f"PMID {self.pmid}"


class Notice(models.Model):
    """What one record says of another, which may not have arrived yet."""

    paper = models.BigIntegerField()
    notice = models.BigIntegerField(db_index=True)
    kind = models.CharField(max_length=40)  # the link that the paper should carry

    class Meta:
        constraints = [models.UniqueConstraint(fields=["paper", "notice", "kind"], name="library_notice_once")]

    def __str__(self) -> str:
        return f"{self.paper} {self.kind} {self.notice}"


class Unindexed(models.Model):
    """A change that the index has yet to see. Each change has its own row, so clearing one cannot lose a later one."""

    pmid = models.BigIntegerField()

    def __str__(self) -> str:
        return f"PMID {self.pmid}"


class IndexState(models.Model):
    """One row: the index that matches this database. Any other found in its place is rebuilt."""

    site = models.CharField(max_length=16)  # keeps apart the sites that share a search server
    generation = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.generation


class Upload(models.Model):
    """A citation file sent through the admin."""

    name = models.CharField(_("file"), max_length=255)
    size = models.BigIntegerField(_("size"))
    created_at = models.DateTimeField(_("sent"), auto_now_add=True)
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)
    failed = models.BooleanField(default=False)
    report = models.TextField(_("report"), blank=True)

    class Meta:
        verbose_name = _("uploaded file")
        verbose_name_plural = _("uploaded files")

    def __str__(self) -> str:
        return self.name


class UploadPart(models.Model):
    """The file waits in the database, since the worker may be on another host."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"{self.upload_id}/{self.pk}"
