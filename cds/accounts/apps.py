from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "cds.accounts"
    verbose_name = _("Access for programs")

    def ready(self) -> None:
        from cds.accounts.first_account import inherit_questions

        post_save.connect(inherit_questions, sender=settings.AUTH_USER_MODEL)
