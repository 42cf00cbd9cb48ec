"""Citation files sent through the admin."""

from functools import partial

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from cds import jobs
from cds.library.models import Upload, UploadPart

JOB = "load_upload"
MAX_UPLOAD_MEGABYTES = 200
PART_BYTES = 2 * 2**20


@transaction.atomic
def accept_upload(*, upload: Upload, file: "UploadedFile[bytes]") -> None:
    upload.name, upload.size = file.name or "", file.size or 0
    upload.save()
    file.seek(0)
    for content in iter(partial(file.read, PART_BYTES), b""):
        UploadPart.objects.create(upload=upload, content=content)
    jobs.enqueue(kind=JOB, subject_id=upload.pk)
