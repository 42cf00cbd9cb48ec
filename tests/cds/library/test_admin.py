import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from cds.jobs import run_now
from cds.library import uploads
from cds.library.actions import index_pending, store_citations
from cds.library.models import Upload, UploadPart
from tests.cds.library.test_commands import found
from tests.records import article_set, citation, record_xml

pytestmark = pytest.mark.usefixtures("toolkit")


def send(client, content):
    return client.post(reverse("admin:library_upload_add"), {"file": SimpleUploadedFile("RECORDS.XML.GZ", content)})


def page(client, name, *arguments, **query):
    return client.get(reverse(f"admin:library_{name}", args=arguments), query)


def test_an_upload_is_loaded_by_a_worker_and_reported(admin_client, monkeypatch):
    monkeypatch.setattr(uploads, "PART_BYTES", 100)
    send(admin_client, gzip.compress(article_set(citation(1, "Gout"), record_xml("x"))))
    waiting = page(admin_client, "upload_changelist")
    assert "Waiting for a worker" in waiting.text and waiting["Refresh"] and UploadPart.objects.count() > 1
    run_now(kind=uploads.JOB, subject_id=Upload.objects.get().pk)
    finished = page(admin_client, "upload_changelist")
    assert "Loaded: 1 added" in finished.text and "Refresh" not in finished
    assert "record 2 was skipped" in page(admin_client, "upload_change", Upload.objects.get().pk).text
    assert found("gout") == ["1"] and not UploadPart.objects.exists()


def test_a_cut_off_upload_keeps_what_was_whole_and_is_shown_as_failed(admin_client):
    send(admin_client, article_set(citation(1, "Gout"), citation(2))[:-60])
    run_now(kind=uploads.JOB, subject_id=Upload.objects.get().pk)
    assert "Failed: RECORDS.XML.GZ: it is cut off" in page(admin_client, "upload_changelist").text
    assert found("gout") == ["1"]


def test_an_upload_over_the_limit_is_refused(admin_client, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_UPLOAD_MEGABYTES", 1)
    assert "The limit is 1 MB" in send(admin_client, bytes(2**20 + 1)).text
    assert not Upload.objects.exists()


def test_only_staff_can_upload(client, django_user_model):
    client.force_login(django_user_model.objects.create(username="clinician"))
    send(client, article_set(citation(1)))
    assert not Upload.objects.exists()


def test_a_record_can_be_found_and_removed_but_not_edited(admin_client):
    store_citations(citations=[citation(1, "Gout <script>"), citation(2, "Gout again")])
    listed = page(admin_client, "record_changelist", q="PMID: 1, 77").text
    assert "Gout &lt;script&gt;" in listed and "Gout again" not in listed
    assert "Gout &lt;script&gt;" in page(admin_client, "record_change", 1).text
    assert admin_client.post(reverse("admin:library_record_change", args=[1])).status_code == 403
    admin_client.post(reverse("admin:library_record_delete", args=[1]), {"post": "yes"})
    index_pending()
    assert found("gout") == ["2"]


def test_records_can_be_found_by_their_words(admin_client):
    store_citations(citations=[citation(1, "Gout in winter"), citation(2, "Type 1 gout"), citation(3, "Asthma")])
    index_pending()
    for words, pmids in (("gout", [2, 1]), ("type 1", [2]), ("gout, WINTERS", [1]), ("+", [])):
        assert [row.pmid for row in page(admin_client, "record_changelist", q=words).context["cl"].result_list] == pmids
