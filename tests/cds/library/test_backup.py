import copy
import json
import os
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from secrets import token_hex
from urllib.parse import urlsplit

import psycopg
import pytest
from django.conf import settings
from django.contrib.auth.models import Permission, User
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from cds.jobs.holders import report_presence
from cds.library.actions import delete_citations, read_pending, store_citations
from cds.library.backup import back_up, restore
from cds.library.backup_file import Header, Table, read_frames, write_frames
from cds.library.models import Record, Upload
from cds.library.store import StoredLibrary
from medtext.errors import CurbsideError
from tests.cds.library.test_commands import found, run
from tests.records import citation

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("toolkit")]


@pytest.fixture
def backup(tmp_path):
    store_citations(citations=[citation(1, "Gout"), citation(9, links=[("RetractionOf", "2")])], checked=True)
    read_pending()
    User.objects.create(username="staff").user_permissions.add(Permission.objects.get(codename="add_upload"))
    Upload.objects.create(name="é.xml", size=1)
    Upload.objects.update(created_at=datetime(2020, 1, 2, 3, 4, 5, 678901, UTC))
    run("backup", tmp_path / "backup")
    return tmp_path / "backup"


def test_a_restore_brings_back_every_row_and_the_index(backup, tmp_path):
    studies = StoredLibrary().studies(["1"])
    delete_citations(pmids=["1"])
    store_citations(citations=[citation(3, "Gout")])
    User.objects.all().delete()
    run("restore", "--replace", backup)
    run("backup", tmp_path / "again")
    assert list(read_frames(tmp_path / "again")) == list(read_frames(backup))
    assert found("gout") == ["1"] and StoredLibrary().studies(["1"]) == studies
    assert User.objects.get().has_perm("library.add_upload") and Upload.objects.get().created_at.microsecond == 678901
    assert User.objects.create(username="next").pk


def test_nothing_is_overwritten_unasked_and_only_the_owner_can_read_a_backup(backup):
    with pytest.raises(CommandError, match="already holds data"):
        run("restore", backup)
    with pytest.raises(CommandError, match="already exists"):
        run("backup", backup)
    assert backup.stat().st_mode & 0o777 == 0o600


def test_a_site_that_is_only_set_up_needs_no_replace(backup):
    run("flush", "--no-input")
    run("restore", backup)
    assert found("gout") == ["1"]


def test_a_damaged_backup_changes_nothing(backup):
    whole = backup.read_bytes()
    store_citations(citations=[citation(3)])
    for damaged in (b"", b"a letter", whole[:-3], whole[:-8] + bytes(4) + whole[-4:], whole[: len(whole) // 2]):
        backup.write_bytes(damaged)
        with pytest.raises(CommandError, match="not a whole Curbside backup"):
            run("restore", "--replace", backup)
    assert Record.objects.count() == 3


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(backup):
    def write():
        store_citations(citations=[citation(3)])
        connection.close()

    with ThreadPoolExecutor() as pool:
        back_up(path=backup, on_progress=lambda rows: rows == 1 and pool.submit(write).result(timeout=20))
    assert Record.objects.count() == 3
    run("restore", "--replace", backup)
    assert Record.objects.count() == 2


def test_an_earlier_versions_backup_is_migrated_and_a_later_ones_refused(backup):
    header, *frames = read_frames(backup)
    write_frames(backup, [Header([step for step in header.migrations if step[0] != "sessions"]), *frames])
    run("restore", "--replace", backup)
    assert sorted(MigrationRecorder(connection).applied_migrations()) == header.migrations and found("gout") == ["1"]
    write_frames(backup, [Header([*header.migrations, ("library", "9999_future")]), *frames])
    with pytest.raises(CommandError, match="later version"):
        run("restore", "--replace", backup)


def test_a_restore_that_fails_after_going_back_to_older_tables_loses_nothing(backup):
    header, *frames = read_frames(backup)
    Session.objects.create(session_key="kept", expire_date=datetime.now(UTC))
    older = Header([step for step in header.migrations if step[0] != "sessions"])
    write_frames(backup, [older, *frames, ["one cell too few"]])
    with pytest.raises(CommandError, match="Nothing was changed"):
        run("restore", "--replace", backup)
    assert Session.objects.get().session_key == "kept" and found("gout") == ["1"]


def test_a_whole_file_with_wrong_frames_is_restored_or_changes_nothing(backup, tmp_path):
    sound, chance, refused = list(read_frames(backup)), random.Random(1), 0
    wrong = [None, -1, 2**63, "x", b"x", [], {"a": 1}, 1.5]
    for _ in range(20):
        frames, before = copy.deepcopy(sound), dump(tmp_path)
        frame = frames[at := chance.choice([0, 1, 2, 3, chance.randrange(len(frames))])]
        if isinstance(frame, list):
            frame[chance.randrange(len(frame))] = chance.choice(wrong)
        else:
            frames[at] = chance.choice([Header([]), Table("library.record", ["x"]), Table("no.such", []), wrong])
        write_frames(backup, frames)
        try:
            restore(path=backup, replace=True)
        except CurbsideError:
            refused += 1
            assert dump(tmp_path) == before
    assert refused > 10


def dump(folder):
    back_up(path=folder / "dump")
    return list(read_frames(folder / "dump"))


def test_a_running_site_is_not_restored_over_nor_its_key_backed_up_over(backup):
    report_presence(part="bulk")
    with pytest.raises(CommandError, match="Stop it first"):
        run("restore", "--replace", backup)
    with pytest.raises(CommandError, match="part of the site"):
        run("backup", "--replace", settings.CURBSIDE_HOME / "secret_key")


def test_a_later_version_s_database_is_left_alone(backup):
    recorder = MigrationRecorder(connection)
    recorder.record_applied("library", "9999_future")
    try:
        with pytest.raises(CommandError, match="later version"):
            run("status")
    finally:
        recorder.record_unapplied("library", "9999_future")


@pytest.mark.servers
def test_a_site_moves_from_sqlite_to_postgresql(own_site):
    url = os.environ.get("TEST_DATABASE_URL") or pytest.skip("TEST_DATABASE_URL is not set")
    name, before, after = f"moved_{token_hex(4)}", own_site.folder / "before", own_site.folder / "after"
    own_site.load(citation(1, "Aspirin for migraine", "Aspirin relieved migraine better than placebo."))
    question = ("ask", "Does aspirin help migraine?", "--source", "library", "--json")
    cited = json.loads(own_site.run(*question).stdout)["citations"]
    own_site.run("backup", before)
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            own_site.environment["DATABASE_URL"] = urlsplit(url)._replace(path=f"/{name}").geturl()
            own_site.run("restore", before)
            own_site.run("backup", after)
            assert list(read_frames(after)) == list(read_frames(before))
            assert cited and json.loads(own_site.run(*question).stdout)["citations"] == cited
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
