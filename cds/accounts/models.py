from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Token(models.Model):
    """A program's credential. Its secret is shown once and never stored."""

    class Purpose(models.TextChoices):
        API = "api", _("API and CDS Hooks")
        # The standard puts this one in an address, so it must be good for nothing else.
        INFOBUTTON = "infobutton", _("Infobutton only")

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens", verbose_name=_("owner"))
    name = models.CharField(_("name"), max_length=80)
    purpose = models.CharField(_("purpose"), max_length=12, choices=Purpose, default=Purpose.API)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    used_on = models.DateField(_("last used"), null=True, editable=False)

    class Meta:
        verbose_name = _("token")
        verbose_name_plural = _("tokens")

    def __str__(self) -> str:
        return self.name


class Tally(models.Model):
    """How often something has been done in its current period. Every process and host counts here."""

    key = models.CharField(max_length=64, primary_key=True)  # a keyed hash: people type passwords as user names
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
