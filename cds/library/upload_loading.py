"""Loading a file that was sent through the admin."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from cds.jobs import Progress
from cds.library.indexing import make_searchable
from cds.library.loading import Tally, load_file
from cds.library.models import Upload, UploadPart
from retrieval.readers import BadFile, Skipped

SKIPS_LISTED = 100


def load_upload(*, upload_id: int, progress: Progress) -> None:
    upload = Upload.objects.filter(pk=upload_id, finished_at=None).first()
    if upload is None:
        return
    tally, failure = Tally(), ""
    skips: list[str] = []

    def note(skipped: Skipped) -> None:
        if len(skips) < SKIPS_LISTED:
            skips.append(str(skipped))

    with TemporaryDirectory(dir=settings.CURBSIDE_HOME, prefix="upload-") as folder:
        path = Path(folder, "citations")
        with path.open("wb") as file:
            for part in list(upload.parts.order_by("pk").values_list("pk", flat=True)):
                file.write(UploadPart.objects.get(pk=part).content)
        try:
            load_file(
                path=path, tally=tally, on_skipped=note, on_progress=lambda done: progress(done=done, total=upload.size)
            )
        except BadFile as error:
            failure = f"{upload.name}: {error}."
    make_searchable()
    _finish(upload=upload, failed=bool(failure), report="\n".join(filter(None, [failure, str(tally), *skips])))


@transaction.atomic
def _finish(*, upload: Upload, failed: bool, report: str) -> None:
    Upload.objects.filter(pk=upload.pk).update(finished_at=timezone.now(), failed=failed, report=report)
    upload.parts.only("pk").delete()
