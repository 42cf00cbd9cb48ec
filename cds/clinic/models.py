import uuid

from django.db import models
from django.utils.translation import gettext_lazy as _

from cds.answers.models import AskedQuestion, CitedRecord


class Share(models.Model):
    """An address of its own, so that unsharing ends it for good and the owner's address is never passed round."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    question = models.OneToOneField(AskedQuestion, models.CASCADE, related_name="share")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "A shared answer"


class Follow(models.Model):
    """Reruns never touch the saved answer: someone may have acted on it."""

    question = models.OneToOneField(AskedQuestion, models.CASCADE, related_name="follow")
    due_at = models.DateTimeField(db_index=True)
    checked_at = models.DateTimeField(null=True)
    failed = models.BooleanField(default=False)  # the last attempt
    # What the next rerun is compared with, while the question is still at this revision.
    revision = models.PositiveIntegerField(default=0)
    latest = models.BinaryField(null=True)  # an `Answer`, as JSON
    known = models.JSONField(default=list)  # PMIDs that any rerun has listed

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "A followed answer"


class Lapse(models.Model):
    """A cited record that has stopped being evidence. It goes when the question is answered afresh."""

    cited = models.OneToOneField(CitedRecord, models.CASCADE, related_name="lapse")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "A lapsed source"


class Update(models.Model):
    """One thing that has changed since one revision of an answer was saved."""

    question = models.ForeignKey(AskedQuestion, models.CASCADE, related_name="updates")
    revision = models.PositiveIntegerField()
    change = models.JSONField()  # a `living.changes.Change`
    made_at = models.DateTimeField(auto_now_add=True)
    read = models.BooleanField(default=False)
    mailed = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "An update"


class Launch(models.Model):
    """A health record's question, waiting for whoever opens its link. It keeps the patient out of that link."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    text = models.TextField()  # emptied once opened
    type = models.CharField(max_length=12)
    vouched = models.BooleanField()  # otherwise any web page could have sent it, and the user is asked first
    question = models.ForeignKey(AskedQuestion, models.CASCADE, null=True, related_name="launches")
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "A question from a health record"


class RecordSystem(models.Model):
    name = models.CharField(_("name"), max_length=80)
    issuer = models.CharField(_("issuer"), max_length=300, unique=True, help_text=_("Exactly as in its JWTs’ iss."))
    keys = models.TextField(_("public keys"), help_text=_("Its JWK Set. Curbside never fetches keys."))
    active = models.BooleanField(_("active"), default=True)

    class Meta:
        verbose_name = _("health record system")
        verbose_name_plural = _("health record systems")

    def __str__(self) -> str:
        return self.name


class CardOutcome(models.Model):
    """CDS Hooks feedback. A clinician's comment is not kept, since it may be about the patient."""

    card = models.UUIDField(_("card"))
    caller = models.CharField(_("caller"), max_length=320)
    service = models.CharField(_("service"), max_length=40)
    outcome = models.CharField(
        _("outcome"), max_length=12, choices=[("accepted", _("Accepted")), ("overridden", _("Overridden"))]
    )
    received_at = models.DateTimeField(_("received"), auto_now=True)

    class Meta:
        verbose_name = _("card outcome")
        verbose_name_plural = _("card outcomes")
        constraints = [models.UniqueConstraint(fields=["card", "caller"], name="one_outcome_a_card")]

    def __str__(self) -> str:
        return self.outcome
