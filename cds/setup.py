"""Making the site ready: its tables, its vocabulary and its models. Quick when there is nothing to do."""

import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils.module_loading import import_string

from medtext.errors import CurbsideError

MIGRATION_LOCK = 0x63757262  # any number that nothing else in the database locks


def set_up(*, models: bool = True) -> None:
    if not database_is_current():
        with _one_at_a_time(), _one_host_at_a_time():
            if connection.vendor == "sqlite":  # it will hold questions, and the folder may be open to others
                Path(connection.settings_dict["NAME"]).touch(mode=0o600)
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    if models:
        _prepare_models()


def database_is_current() -> bool:
    """Compares file names with Django's own record, which is far quicker than planning a migration."""
    file = Path(connection.settings_dict["NAME"])
    if connection.vendor == "sqlite" and not (file.exists() and file.stat().st_size):
        return False  # connecting would race with whoever is creating it
    with connection.cursor() as cursor:
        if "django_migrations" not in connection.introspection.table_names(cursor):
            return False
        cursor.execute("SELECT app, name FROM django_migrations")
        applied = set(cursor.fetchall())
    known = {
        (app.label, migration.name)
        for app in apps.get_app_configs()
        for migration in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }
    if applied - known:  # writing to tables that this version does not know could lose what they hold
        raise CurbsideError("The database belongs to a later version of Curbside. Upgrade this one.")
    return known <= applied


def _prepare_models() -> None:
    if settings.CURBSIDE_DEMO:
        with _one_at_a_time():
            import_string("cds.demo.install_demo")()
        return
    from medtext.toolkit import prepare_toolkit

    prepare_toolkit(settings.CURBSIDE_MODELS, settings.CURBSIDE_MESH)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    from filelock import FileLock

    with FileLock(settings.CURBSIDE_HOME / "setup.lock"):
        yield


@contextmanager
def _one_host_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        yield
    finally:
        connection.close()  # which releases the lock
