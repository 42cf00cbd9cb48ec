"""The permissions, and the ready-made group that holds them."""

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connection, transaction

REVIEW = "curation.review_questions"
EDIT_SEARCHING = "curation.edit_searching"
EDIT_WARNINGS = "curation.edit_warnings"
RETRAIN = "curation.retrain"
JUDGE = "curation.judge"

LIBRARIANS = "Librarians"
LIBRARIANS_APPS = ("curation", "library", "harvest")


@transaction.atomic
def create_librarians() -> None:
    """A group that the operator has already shaped is left as it is."""
    if Group._meta.db_table not in connection.introspection.table_names():
        return
    group, is_new = Group.objects.get_or_create(name=LIBRARIANS)
    if is_new:
        create_permissions(apps.get_app_config("curation"), verbosity=0)  # Django's own receiver runs after ours
        group.permissions.set(Permission.objects.filter(content_type__app_label__in=LIBRARIANS_APPS))
