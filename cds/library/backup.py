"""Backing up and restoring every app's tables."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from cds.jobs.holders import parts_present
from cds.library.backup_file import Frame, Header, Table, read_frames, write_frames
from cds.library.locks import indexer_turn
from medtext.batches import batched
from medtext.errors import CurbsideError

INDEX_STATE = "library.indexstate"
# True only of the running site, or rebuilt after a restore.
LEFT_OUT = {INDEX_STATE, "library.unindexed", "sessions.session", "jobs.presence", "jobs.ratewindow"}
# A site that nobody has used has rows in these too.
SCAFFOLDING = LEFT_OUT | {
    "contenttypes.contenttype",
    "auth.permission",
    "auth.group",
    "auth.group_permissions",
    "jobs.job",
}
ROWS_AT_ONCE = 50
MISFITS = (LookupError, ValueError, TypeError, OverflowError, FieldDoesNotExist, ValidationError)

Progress = Callable[[int], None]


def back_up(*, path: Path, on_progress: Progress = lambda rows: None) -> None:
    """Write the data as it was at one moment, while the site goes on writing."""
    with _snapshot():
        write_frames(path, _frames(on_progress))


def row_count() -> int:
    return sum(model._base_manager.count() for model in _models(apps, without=LEFT_OUT))


def restore(*, path: Path, replace: bool = False, on_progress: Progress = lambda position: None) -> None:
    """All of the backup or none of it. Call `rebuild_index` afterwards."""
    if parts_present():
        raise CurbsideError("The site is running. Stop it first; on another host, that takes a minute to show.")
    if not replace and any(model._base_manager.exists() for model in _models(apps, without=SCAFFOLDING)):
        raise CurbsideError("This site already holds data. Add --replace to erase it and restore the backup instead.")
    deque(read_frames(path), maxlen=0)  # a damaged file is found before the long work begins
    frames = read_frames(path, on_progress)
    try:
        # SQLite changes tables inside a transaction only if its checks were put off before it began.
        with indexer_turn(None), connection.constraint_checks_disabled(), transaction.atomic():
            _replace_rows(next(frames), frames)
    except (*MISFITS, IntegrityError, DataError) as error:
        raise CurbsideError(f"{path} holds rows that do not fit their tables. Nothing was changed.") from error


def _replace_rows(header: Frame, frames: Iterator[Frame]) -> None:
    """The tables go back to how they were when the backup was made, and then migrate forward with its rows."""
    if not isinstance(header, Header):
        raise ValueError
    then = _migrate_back(header)
    models = _models(then, without={INDEX_STATE})
    _execute(connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]))
    _insert(frames, then)
    _execute(connection.ops.sequence_reset_sql(no_style(), models))
    then.get_model(INDEX_STATE)._base_manager.update(generation="")
    connection.check_constraints()
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _frames(on_progress: Progress) -> Iterator[Frame]:
    yield Header(sorted(MigrationRecorder(connection).applied_migrations()))
    done = 0
    for model in _models(apps, without=LEFT_OUT):
        fields = [field.attname for field in model._meta.local_concrete_fields]
        yield Table(model._meta.label_lower, fields)
        for row in model._base_manager.order_by("pk").values_list(*fields).iterator(ROWS_AT_ONCE):
            yield list(row)
            on_progress(done := done + 1)


def _insert(frames: Iterator[Frame], then: Apps) -> None:
    """In plain SQL, since the ORM would stamp today's date on every `auto_now` field."""
    quote, table = connection.ops.quote_name, Table("", [])
    for is_heading, group in groupby(frames, lambda frame: isinstance(frame, Table)):
        if is_heading:
            table = [frame for frame in group if isinstance(frame, Table)][-1]  # those before it were empty
            continue
        options = then.get_model(table.model)._meta
        fields: list[Any] = [options.get_field(name) for name in table.fields]
        columns = ", ".join(quote(field.column) for field in fields)
        statement = f"INSERT INTO {quote(options.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
        rows = (_prepared(row, fields) for row in group if isinstance(row, list))
        with connection.cursor() as cursor:
            for batch in batched(rows, ROWS_AT_ONCE):
                cursor.executemany(statement, batch)


def _prepared(row: list[Any], fields: list[Any]) -> list[Any]:
    return [
        field.get_db_prep_save(field.to_python(value), connection) for field, value in zip(fields, row, strict=True)
    ]


@contextmanager
def _snapshot() -> Iterator[None]:
    connection.ensure_connection()
    with ExitStack() as stack:
        if connection.vendor == "sqlite":  # the site's usual BEGIN IMMEDIATE would hold up every writer
            stack.callback(setattr, connection, "transaction_mode", "IMMEDIATE")
            connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
        stack.enter_context(transaction.atomic())
        if connection.vendor == "postgresql":
            _execute(["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"])
        yield


def _migrate_back(header: Header) -> Apps:
    executor = MigrationExecutor(connection)
    graph, made_at = executor.loader.graph, set(header.migrations)
    if not made_at <= graph.nodes.keys():
        raise CurbsideError("This backup was made by a later version of Curbside. Upgrade first.")
    everything = executor.migration_plan(graph.leaf_nodes(), clean_start=True)
    if since := [(step, True) for step, _ in reversed(everything) if (step.app_label, step.name) not in made_at]:
        executor.migrate([], plan=since)
    return executor.loader.project_state(sorted(made_at)).apps


def _models(registry: Apps, without: set[str]) -> list[type[Model]]:
    return [
        model
        for model in registry.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy and model._meta.label_lower not in without
    ]


def _execute(statements: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
