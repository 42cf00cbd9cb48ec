"""Following NLM's baseline and update files."""

import logging
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from cds.harvest import actions
from cds.harvest.fetching import Outcome
from cds.harvest.models import AppliedFile, Mirror
from cds.jobs import Progress
from cds.library.actions import make_searchable
from cds.library.loading import load_file
from medtext.errors import CurbsideError
from medtext.message import Message
from retrieval.bulk_files import BulkFile, list_files, verified
from retrieval.readers import BadFile

log = logging.getLogger(__name__)


def mirror_files(mirror: Mirror, progress: Progress) -> Outcome:
    progress(Message("Listing the files"))
    offered = list_files(mirror.location)
    if not offered:
        raise CurbsideError(_("%(place)s holds no file named like pubmed26n0001.xml.gz.") % {"place": mirror.location})
    applied = set(AppliedFile.objects.values_list("year", "number"))
    due, outcome = _due(offered, applied), Outcome()
    scratch = settings.CURBSIDE_HOME / "downloads" / str(mirror.pk)
    shutil.rmtree(scratch, ignore_errors=True)  # what a killed run left
    scratch.mkdir(parents=True)
    try:
        for done, file in enumerate(due):
            _refuse_gap(file, applied)
            progress(Message("Applying %(file)s", {"file": file.name}), done=done, total=len(due))
            _apply(file, outcome, progress, scratch)
            applied.add((file.year, file.number))
    except CurbsideError:
        make_searchable()
        raise
    progress(done=len(due))
    make_searchable()
    outcome.report = _("Files applied: %(count)d. Records: %(tally)s.") % {"count": len(due), "tally": outcome.tally}
    actions.finish_mirroring(mirror=mirror, report=outcome.report)
    return outcome


def _due(offered: Sequence[BulkFile], applied: set[tuple[int, int]]) -> list[BulkFile]:
    """Everything from the first file not yet applied. The year in hand is finished before a new baseline is begun."""
    first_year = max(applied)[0] if applied else offered[-1].year
    files = [file for file in offered if file.year in (first_year, max(first_year, offered[-1].year))]
    new = [file for file in files if (file.year, file.number) not in applied]
    return files[files.index(new[0]) :] if new else []


def _refuse_gap(file: BulkFile, applied: set[tuple[int, int]]) -> None:
    earlier = [number for year, number in applied if year == file.year and number < file.number]
    if earlier and max(earlier) + 1 != file.number:
        raise CurbsideError(
            _("%(missing)s is missing, so %(file)s and later files were not applied.")
            % {"missing": AppliedFile(year=file.year, number=max(earlier) + 1), "file": file.name}
        )


def _apply(file: BulkFile, outcome: Outcome, progress: Progress, scratch: Path) -> None:
    with verified(file, scratch, progress) as (path, md5):
        actions.begin_file(year=file.year, number=file.number)
        try:
            load_file(
                path=path,
                tally=outcome.tally,
                on_skipped=partial(log.warning, "%s: %s", file.name),
                on_progress=lambda position: progress(),
            )
        except BadFile as error:
            raise CurbsideError(f"{file.name}: {error}.") from None
    del outcome.tally.pmids[:]  # all of PubMed's would not fit in memory
    actions.finish_file(year=file.year, number=file.number, md5=md5)
