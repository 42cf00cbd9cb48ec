import gc
import sys
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from cds import command
from cds.library.actions import index_pending, read_pending
from cds.library.loading import Tally, files_in, load_file
from cds.library.parallel import available_cores
from cds.library.progress import progress_bar
from cds.library.reading import default_readers, unread_among
from medtext.errors import CurbsideError
from retrieval.index import IndexUnavailable
from retrieval.readers import BadFile, NotCitations


class Command(command.Command):
    help = "Add citation files or folders to the library. Takes PubMed XML, PubMed's .nbib or .txt export, and RIS."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--defer", action="store_true", help="make them searchable now; a worker reads them later")
        parser.add_argument("--processes", type=command.positive, metavar="N", help="how many cores to use")

    def handle(self, *, paths: list[Path], defer: bool, processes: int | None, **options: Any) -> None:
        files = [(file, file == path) for path in map(Path, paths) for file in _files(path)]
        tally = Tally()
        gc.freeze()  # or each collection walks all of Django again
        failures = _load(files, tally, processes or available_cores())
        self.stdout.write(f"{tally}.")
        try:
            index_pending()
            if not defer and (waiting := sum(1 for _ in unread_among(tally.pmids))):
                with progress_bar(f"Reading {waiting:,} records", waiting) as advance:
                    read_pending(pmids=tally.pmids, processes=processes or default_readers(), on_progress=advance)
        except IndexUnavailable as error:
            failures.append(f"{error} The records are stored; the worker or the next load will make them searchable.")
        if failures:
            raise CurbsideError("\n".join(failures))


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise CurbsideError(f"{path} does not exist. Nothing was loaded.")
    files = files_in(path) if path.is_dir() else [path]
    if not files:
        raise CurbsideError(f"{path} holds no .xml, .gz, .nbib, .txt or .ris file. Nothing was loaded.")
    return files


def _load(files: list[tuple[Path, bool]], tally: Tally, processes: int) -> list[str]:
    """Each file comes with whether it was named itself. One that fails does not stop the rest; returns why each did."""
    failures, done, passed_over = [], 0, 0
    label = f"Loading {files[0][0].name if len(files) == 1 else f'{len(files):,} files'}"
    with progress_bar(label, sum(path.stat().st_size for path, _ in files)) as advance:
        for path, named in files:
            before = tally.records
            try:
                load_file(
                    path=path,
                    tally=tally,
                    processes=processes,
                    on_skipped=partial(_warn, path),
                    on_progress=lambda position: advance(done + position),  # noqa: B023  (called within the turn)
                )
            except BadFile as error:
                if isinstance(error, NotCitations) and not named:
                    passed_over += 1
                    _warn(path, f"passed over, as {error}")
                else:
                    kept = tally.records - before
                    failures.append(f"{path}: {error}." + (f" Whole records kept: {kept:,}." if kept else ""))
            done += path.stat().st_size
    return ["No file there holds citations."] if passed_over == len(files) else failures


def _warn(path: Path, warning: object) -> None:
    print(f"{path}: {warning}", file=sys.stderr)  # looked up now: the progress bar puts its own in place
